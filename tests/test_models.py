"""The network, the n-gram and their files."""

import shutil

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from ime import Assistant, ModelError
from ime.core import paths
from ime.lm import int8
from ime.lm.network import WINDOW, AttentionLSTM, Shape
from ime.lm.ngram import NGram
from ime.lm.predictor import REMEMBERED, Predictor
from ime.training import kneser_ney, tagging
from ime.training.corpus import Corpus


def test_all_positions_at_once_equal_one_at_a_time():
    torch.manual_seed(0)
    network = AttentionLSTM(Shape(20, 32, 16, pairs=7)).prime(torch.full([20], 0.05))
    context = torch.randn(2, WINDOW + 5, 16)
    singly = [network.decode(context[:, i : i + WINDOW]) for i in range(6)]
    assert torch.allclose(network.decode(context), torch.cat(singly, 1), atol=1e-5)
    assert not torch.allclose(network.decode(context, drop=0.5), network.decode(context))


def chances(predictor, text):
    return predictor.chances(predictor.outputs([predictor.context(text, 32, 80)]))[0]


@pytest.mark.skipif(not int8.supported(), reason="needs AVX2")
@pytest.mark.parametrize("vnni", [True, False])
def test_int8_stays_close_to_float(monkeypatch, vnni):
    monkeypatch.setattr(torch.cpu, "_is_vnni_supported", lambda: vnni)
    exact, quick = (Predictor(paths.MODELS / "zh", "cpu", quantised) for quantised in (False, True))
    text = "今天的天气很好，我们一起去"
    assert np.abs(chances(exact, text) - chances(quick, text)).sum() < 0.15


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
def test_cuda_agrees_with_the_processor():
    cpu, cuda = (Predictor(paths.MODELS / "zh", device, False) for device in ("cpu", "cuda"))
    assert np.allclose(chances(cpu, "今天的天气"), chances(cuda, "今天的天气"), atol=2e-3)


def test_states_stay_right_when_old_ones_are_dropped(chinese):
    predictor = chinese.model.predictor
    first, key = chances(predictor, "今天"), predictor.context("今", 32, 80)
    for start in range(0, 2 * REMEMBERED, 32):
        predictor.outputs([key + chr(token) for token in range(start, start + 32)])
    assert np.allclose(chances(predictor, "今天"), first, atol=2e-3)


@given(st.lists(st.integers(0, 5), min_size=8, max_size=200), st.sampled_from([10, 10_000]))
def test_the_ngram_is_a_distribution_pruned_or_not(tmp_path, ids, size):
    corpus = Corpus(list("\nabcde"), np.array(ids), np.array([0, len(ids)]), np.ones(1, "f4"))
    kneser_ney.estimate(corpus, 4, size).save(tmp_path / "ngram.npz")
    model = NGram.load(tmp_path / "ngram.npz")
    state, every = model.state([corpus.words[i] for i in ids[:3]]), np.arange(len(model.words))
    whole = model.distribution(state, model.starting(""))
    assert whole.sum() == pytest.approx(1, abs=0.12)  # each factor is rounded to a byte
    assert np.allclose(model.advance(np.tile(state, (len(every), 1)), every)[0], whole)


def test_the_tagger_uses_context_and_endings(hindi):
    tags = hindi.model.tagger.tag(["वह", "कल", "नए", "स्कूल", "में", "टिमटिमाएगा", "।"])
    assert tags == ["PRP", "NN", "JJ", "NN", "PSP", "VM", "SYM"]
    sentences = [[("a", "X"), ("b", "Y")], [("c", "Z"), ("b", "X")]] * 9
    assert tagging.accuracy(tagging.train(sentences), sentences) == 1


@pytest.mark.parametrize("name", ["network.safetensors", "pinyin.npz", "blend.json"])
@pytest.mark.parametrize("harm", ["missing", "cut short", "altered"])
def test_a_bad_model_file_is_named(tmp_path, name, harm):
    folder = shutil.copytree(paths.MODELS / "zh", tmp_path / "zh")
    data = (folder / name).read_bytes()
    half = data[: len(data) // 2]
    (folder / name).unlink()
    if harm != "missing":
        (folder / name).write_bytes(
            half if harm == "cut short" else half + b"\xff" * 9 + data[len(half) + 9 :]
        )
    with pytest.raises(ModelError, match=name):
        Assistant("zh", model=folder)
