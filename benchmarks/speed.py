"""The time that an answer takes through the Python API, on one thread."""

import argparse
import gc
import os
import re
from itertools import cycle, islice
from pathlib import Path

from benchmarks import resident, timed

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("language", choices=["zh", "hi"])
parser.add_argument("text", type=Path)
parser.add_argument("--arithmetic", choices=["int8", "avx2", "float32", "bfloat16"], default="int8")
parser.add_argument("--keys", type=int, help="only type this many keys, and watch the memory")
options = parser.parse_args()
if options.arithmetic == "avx2":  # as on a processor without AVX-512, VNNI or bf16
    os.environ |= {
        "ONEDNN_MAX_CPU_ISA": "AVX2",
        "FBGEMM_ENABLE_INSTRUCTIONS": "AVX2",
        "ATEN_CPU_CAPABILITY": "avx2",
    }


def load():
    import torch

    from ime import Assistant
    from ime.lm import int8

    if options.arithmetic == "avx2":
        torch.cpu._is_vnni_supported = lambda: False
    elif options.arithmetic != "int8":
        int8.supported = lambda: False
    torch.set_num_threads(1)
    assistant = Assistant(options.language, personal=False, device="cpu")
    if options.arithmetic == "bfloat16":
        predictor = assistant.model.predictor
        for part in predictor.network.modules():
            if isinstance(part, torch.nn.Linear | torch.nn.LSTM):
                part.bfloat16()
                part.register_forward_pre_hook(lambda _, x: cast(x, torch.bfloat16))
                part.register_forward_hook(lambda _, x, y: cast(y, torch.float32))
    assistant.suggest("a")
    gc.freeze()
    return assistant


def cast(value, kind):
    return tuple(cast(part, kind) for part in value) if isinstance(value, tuple) else value.to(kind)


def compositions(text):
    """Pairs of a context and the letters that follow it."""
    if options.language == "hi":
        words = [
            "namaste",
            "zindagi",
            "computer",
            "pradhanmantri",
            "nahin",
            "vishvavidyalay",
            "kya",
        ]
        return [(text[:at] + " ", word) for at, word in zip(range(500, 20_000, 300), cycle(words))]
    from pypinyin import lazy_pinyin

    clauses = list(re.finditer("(?<=[，。])[\u4e00-\u9fff]{4,14}(?=[，。])", text))[::3][:150]
    return [(text[: clause.start()], "".join(lazy_pinyin(clause[0]))) for clause in clauses]


assistant, text = load(), options.text.read_text("utf-8")
if options.keys:
    for key, at in enumerate(islice(cycle(range(1, len(text))), options.keys + 1)):
        assistant.suggest(text[max(0, at - 1000) : at])
        if key % (options.keys // 10) == 0:
            print(f"after {key} keys: {resident()} MB", flush=True)
else:
    places = range(200, len(text), len(text) // 300)
    timed("typing", assistant.predict, [text[:at] for at in range(5000, 5600)])
    timed("cold, 200 characters", assistant.predict, [text[at - 200 : at] for at in places])
    if options.arithmetic in ("int8", "avx2"):
        typed = compositions(text)
        keys = [
            before + letters[: n + 1] for before, letters in typed[:30] for n in range(len(letters))
        ]
        timed("a key of a composition", assistant.suggest, keys)
        timed("a composition from cold", assistant.suggest, map("".join, typed))
        large = text * (10**7 // len(text.encode()))
        timed(
            "typing after 10 MB", assistant.predict, (large + text[:at] for at in range(5000, 5600))
        )
        timed("10,000 letters", assistant.suggest, ["a" * 10_000] * 20)
