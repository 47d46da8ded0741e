"""The runtimes agree with the network as torch defines it, and the right one is chosen."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch

from ime import Assistant, ImeError, ModelError
from ime.core import paths
from ime.lm import backends
from ime.lm.backends import graphs, torch_backend
from ime.lm.backends.torch_backend import TorchBackend
from ime.lm.predictor import Predictor
from ime.lm.weights import FILE, Weights

TEXTS = {
    "zh": list("今天的天气很好，我们一起去"),
    "hi": ["वह", "कल", "सुबह", "स्कूल"],
    "tang": list("5白日依山尽，黄河"),
}


def on_torch(language, device):
    predictor = Predictor(paths.MODELS / language, "cpu")
    predictor.backend = TorchBackend(Weights.load(paths.MODELS / language / FILE), device)
    return predictor


def answers(predictor, tokens):
    """What each operation gives."""
    prefix = predictor.context(tokens, 32, 80)
    outputs = predictor.outputs([prefix])
    found = [predictor.probabilities(outputs)[0], predictor.passes(prefix)[-1][0]]
    if predictor.shape.word_ends:
        found.append(predictor.word_ends(outputs.repeat(3, 0), np.array([5, 50, 500])))
    return found


@pytest.mark.parametrize("language", TEXTS)
def test_the_shipped_graphs_stay_close_to_torch(language):
    exact = answers(on_torch(language, "cpu"), TEXTS[language])
    quick = answers(Predictor(paths.MODELS / language, "cpu"), TEXTS[language])
    assert max(np.abs(a - b).sum() for a, b in zip(exact, quick, strict=True)) < 0.15


def test_a_rows_result_does_not_depend_on_its_batch():
    together, alone = (Predictor(paths.MODELS / "zh", "cpu") for _ in range(2))
    stem = together.context("今天", 32, 80)
    prefixes = [stem + together.encode(character) for character in "的我天是在"]
    together.outputs([stem])
    singly = np.concatenate([alone.outputs([prefix]) for prefix in prefixes])
    assert np.allclose(together.outputs(prefixes), singly, atol=1e-4)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
def test_cuda_agrees_with_the_processor():
    cpu, cuda = (answers(on_torch("zh", device), TEXTS["zh"]) for device in ("cpu", "cuda"))
    assert all(np.allclose(a, b, atol=2e-3) for a, b in zip(cpu, cuda, strict=True))


@pytest.mark.parametrize(
    ("gpu", "device", "runtime"),
    [
        ("cpu", "auto", "torch"),
        ("cpu", "cpu", "onnxruntime"),
        ("meta", "auto", "onnxruntime"),
        ("meta", "cuda", "onnxruntime"),
    ],
)
def test_a_gpu_is_used_unless_it_fails_a_trial(monkeypatch, gpu, device, runtime):
    """The processor stands in for a GPU that works, and torch's meta device for one that fails."""
    monkeypatch.setattr(backends, "has_nvidia_driver", lambda: True)
    monkeypatch.setattr(torch_backend, "cuda_available", lambda: True)
    monkeypatch.setattr(torch_backend, "GPU", gpu)
    assert runtime in Predictor(paths.MODELS / "tang", device).backend.description


def test_asking_for_cuda_without_it_is_an_error(monkeypatch):
    monkeypatch.setattr(backends, "has_nvidia_driver", lambda: False)
    with pytest.raises(ImeError, match="CUDA is not available"):
        Assistant(device="cuda")


def test_a_damaged_graph_is_named(tmp_path):
    folder = shutil.copytree(paths.MODELS / "tang", tmp_path / "tang")
    (folder / graphs.FILE).write_bytes((folder / graphs.FILE).read_bytes()[:5000])
    with pytest.raises(ModelError, match=graphs.FILE):
        Predictor(folder, "cpu")


def test_typing_imports_no_torch_and_switches_off_onnxruntimes_reports(monkeypatch):
    script = """
import os, sys
def audit(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ["ORT_DISABLE_TELEMETRY"])
sys.addaudithook(audit)
from ime import Assistant
for language in "zh", "hi", "tang":
    for text in "明月", "nihao", "वह ":
        Assistant(language, device="cpu").suggest(text)
print({"torch", "onnx", "gensim"} & set(sys.modules))
"""
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "1\nset()\n", done.stderr


def test_int8_sums_are_exact_at_their_extremes_on_this_processor():
    """Without VNNI, full eight-bit products would saturate and make these two tokens equal."""
    weights = Weights.load(paths.MODELS / "tang" / FILE)
    width = weights.shape.width
    table, bias = weights.arrays["tokens.weight"], weights.arrays["bias"]
    table[0], table[1], bias[:2], bias[2:] = 127, 126, 0, -1000
    weights.arrays["tokens.weight:scale"][:] = 1 / width
    backend = backends.open_backend(paths.MODELS / "tang", weights, "cpu")
    first, second = backend.run("probabilities", np.ones((1, width), np.float32))[0, :2]
    assert np.log(first / second) == pytest.approx(1, abs=1e-3)
