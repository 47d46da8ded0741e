"""The network, the n-gram and their files."""

import os
import shutil

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from ime import Assistant, ModelError
from ime.core import paths
from ime.languages.hindi.text import paragraphs
from ime.lm.document import DocumentReader
from ime.lm.network import AttentionLSTM
from ime.lm.ngram import NGram
from ime.lm.predictor import REMEMBERED
from ime.lm.shape import WINDOW, Shape
from ime.lm.vocabulary import Vocabulary
from ime.training import kneser_ney, tagging
from ime.training.corpus import Corpus


def test_all_positions_at_once_equal_one_at_a_time():
    torch.manual_seed(0)
    network = AttentionLSTM(Shape(20, 32, 16, pairs=7)).initialise(torch.full([20], 0.05))
    context = torch.randn(2, WINDOW + 5, 16)
    singly = [network.decode(context[:, i : i + WINDOW]) for i in range(6)]
    assert torch.allclose(network.decode(context), torch.cat(singly, 1), atol=1e-5)
    assert not torch.allclose(network.decode(context, drop=0.5), network.decode(context))


def chances(predictor, text):
    return predictor.probabilities(predictor.outputs([predictor.context(text, 32, 80)]))[0]


def test_states_stay_right_when_old_ones_are_dropped(chinese):
    predictor = chinese.pipeline.model.predictor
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
    whole = model.distribution(state, model.words.starting(""))
    assert whole.sum() == pytest.approx(1, abs=0.12)  # each factor is rounded to a byte
    assert np.allclose(model.advance(np.tile(state, (len(every), 1)), every)[0], whole)
    states = model.advance(np.tile(state, (len(every), 1)), every)[1]
    singly = [model.distribution(state, slice(1, 4)) for state in states]
    assert np.allclose(model.distributions(states, slice(1, 4)), singly)


def test_the_tagger_uses_context_and_endings(hindi):
    tags = hindi.pipeline.model.reranker.tagger.tag(
        ["वह", "कल", "नए", "स्कूल", "में", "टिमटिमाएगा", "।"]
    )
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


@given(st.text("我们去图书馆，。\n 2027a.", max_size=40), st.text("है भारत।\n 3.5a", max_size=30))
def test_reading_clause_by_clause_equals_reading_it_all(chinese, han, devanagari):
    segmenter = chinese.pipeline.model.segmenter
    for tokenize, marks, text in (segmenter.tokens, "\n，。", han), (paragraphs, "\n।", devanagari):
        reader = DocumentReader(tokenize, marks)
        for end in range(len(text) + 1):
            assert reader.words(text[:end]) == ["\n", *tokenize(text[:end])]


@pytest.mark.parametrize("harm", ["emptied", "cut short", "not writable"])
def test_the_cache_holds_nothing_that_cannot_be_made_again(tmp_path, monkeypatch, harm):
    monkeypatch.setattr(paths, "cache_folder", lambda: tmp_path / "cache")
    path = paths.MODELS / "zh/ngram.npz"
    keys = NGram.load(path).keys.copy()
    assert isinstance(NGram.load(path).keys.base, np.memmap)
    (copy,) = (tmp_path / "cache").rglob("ngram.keys.*")
    if harm == "cut short":
        os.truncate(copy, 1000)
    else:
        shutil.rmtree(tmp_path / "cache")
    if harm == "not writable":
        (tmp_path / "cache").touch()
    assert np.array_equal(NGram.load(path).keys, keys)


@given(st.sets(st.text("\n*a好है😀", min_size=1, max_size=3)), st.text("a好है😀", max_size=2))
def test_the_vocabulary_answers_as_a_sorted_list_would(words, prefix):
    listed = sorted(words)
    vocabulary = Vocabulary.of(listed)
    assert list(vocabulary) == listed
    assert vocabulary.numbers([*listed, "other"], -1) == [*range(len(listed)), -1]
    assert listed[vocabulary.starting(prefix)] == [w for w in listed if w.startswith(prefix)]


def test_reading_ahead_spares_every_key_a_long_read(chinese, monkeypatch):
    pipeline, reads = chinese.pipeline, []
    text = "这个周末我们打算去爬山，如果天气不好就在家里看电影，顺便把下周要用的材料整理一下。" * 5
    chinese.predict(text[:70])
    run = pipeline.model.predictor.backend.run

    def counting(operation, *arguments):
        if operation == "advance":
            reads.append(arguments[1].shape[1] - 1)
        return run(operation, *arguments)

    for end in range(70, len(text)):
        pipeline.read_ahead(text[:end])
        with monkeypatch.context() as patch:
            patch.setattr(pipeline.model.predictor.backend, "run", counting)
            chinese.predict(text[: end + 1])
    assert 0 < max(reads) < 16
