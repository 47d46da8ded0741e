"""The time that an answer takes through the Python API, on one thread.

It uses only the documented API, so PYTHONPATH can point it at another release.
"""

import argparse
import gc
import re
import tempfile
from itertools import cycle, islice
from pathlib import Path

from pypinyin import lazy_pinyin

from benchmarks import resident, timed
from ime import Assistant
from ime.personal.store import Store

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("language", choices=["zh", "hi"])
parser.add_argument("text", type=Path)
parser.add_argument("--learned", type=Path, help="learn this file first, into a throwaway store")
parser.add_argument("--keys", type=int, help="only type this many keys, and watch the memory")
options = parser.parse_args()
ROMANISED = ["namaste", "zindagi", "computer", "pradhanmantri", "nahin", "vishvavidyalay", "kya"]


def compositions(text):
    """Pairs of a context and the letters that follow it."""
    if options.language == "hi":
        places = range(500, 20_000, 300)
        return [(text[:at] + " ", word) for at, word in zip(places, cycle(ROMANISED))]
    clauses = list(re.finditer("(?<=[，。])[\u4e00-\u9fff]{4,14}(?=[，。])", text))[::3][:150]
    return [(text[: clause.start()], "".join(lazy_pinyin(clause[0]))) for clause in clauses]


def watch_memory(assistant, text):
    for key, at in enumerate(islice(cycle(range(1, len(text))), options.keys + 1)):
        assistant.suggest(text[max(0, at - 1000) : at])
        if key % (options.keys // 10) == 0:
            print(f"after {key} keys: {resident()} MB", flush=True)


def time_answers(assistant, text):
    places = range(200, len(text), len(text) // 300)
    timed("typing", assistant.predict, [text[:at] for at in range(5000, 5600)])
    timed("cold, 200 characters", assistant.predict, [text[at - 200 : at] for at in places])
    typed = compositions(text)
    keys = [
        before + letters[: n + 1] for before, letters in typed[:30] for n in range(len(letters))
    ]
    timed("a key of a composition", assistant.suggest, keys)
    timed("a composition from cold", assistant.suggest, map("".join, typed))
    large = text * (10**7 // len(text.encode()))
    timed("typing after 10 MB", assistant.predict, (large + text[:at] for at in range(5000, 5300)))
    timed("10,000 letters", assistant.suggest, ["a" * 10_000] * 20)


with tempfile.TemporaryDirectory() as scratch:
    store = Store(Path(scratch, "personal.sqlite"))
    assistant = Assistant(options.language, personal=store, device="cpu")
    if options.learned:
        assistant.learn_file(options.learned)
    assistant.suggest("a")
    gc.freeze()  # as the tray and the stream do
    (watch_memory if options.keys else time_answers)(assistant, options.text.read_text("utf-8"))
