"""The Hindi paper's CBOW cosines and part-of-speech rules each have a say."""

import json
import shutil

import pytest

from ime import Assistant
from ime.core import paths


@pytest.fixture
def leaning_on(tmp_path):
    """The shipped model, with one feature of the re-ranker made decisive."""

    def load(feature, weight):
        folder = shutil.copytree(paths.MODELS / "hi", tmp_path / "hi")
        blend = json.loads((folder / "blend.json").read_text())
        blend["features"] = dict.fromkeys(blend["features"], 0.0) | {feature: weight}
        (folder / "blend.json").write_text(json.dumps(blend))
        return Assistant("hi", model=folder, personal=False)

    return load


def labels(assistant, text):
    return [candidate.label for candidate in assistant.predict(text, 3, phrases=False)]


def test_the_cosine_with_the_last_word_ranks(hindi, leaning_on):
    text, near = "वे मंदिर में पूजा ", {"पूजा", "अर्चना", "आराधना"}
    assert labels(hindi, text)[0] not in near
    assert labels(leaning_on("cbow_last_word", 60), text)[0] in near


def test_the_cosine_with_the_topic_ranks(hindi, leaning_on):
    text = "बल्लेबाज ने शतक लगाया और गेंदबाज ने विकेट लिए। यह एक "
    cricket = {"बल्लेबाज", "गेंदबाज", "मैच", "विकेट", "रन", "पारी", "टेस्ट", "गेंद", "ओवर"}
    assert labels(hindi, text)[0] not in cricket
    assert labels(leaning_on("cbow_topic", 60), text)[0] in cricket


def test_a_rule_lifts_nouns_after_an_adjective(hindi, leaning_on):
    text = "यह बहुत अच्छा "
    assert labels(hindi, text)[0] == "है"
    assert not {"है", "था", "होगा"} & set(labels(leaning_on("pos_rule", 20), text))


def test_related_words_that_a_rule_names_come_before_nearer_ones(hindi):
    reranker = hindi.pipeline.model.reranker
    found = reranker.related(["वह", "अच्छा"])
    tags = reranker.tagger.tag_next([], [next(iter(found)), max(found, key=found.get)])
    assert tags[0] in ("NN", "NNP") and tags[1] == "JJ"
