"""The typing cases about text, with the shipped models."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypinyin import lazy_pinyin

from ime import Assistant, ImeError
from ime.pipeline.explanation import explain


@pytest.fixture(scope="module")
def poet():
    return Assistant("tang", personal=False).pipeline.model.poet


def labels(candidates):
    return [candidate.label for candidate in candidates]


def test_a_half_typed_chinese_word_is_completed(chinese):
    assert "馆" in labels(chinese.suggest("我去图书"))
    assert "馆" in labels(chinese.suggest("😀 OK，我去图书"))


def test_the_script_follows_the_text(chinese):
    assert "館" in labels(chinese.suggest("我們去圖書"))
    assert labels(chinese.suggest("我們的toufa"))[0] == "頭髮"
    assert (
        labels(Assistant("zh", script="traditional", personal=False).suggest("women"))[0] == "我們"
    )


def test_a_likely_phrase_is_offered(hindi):
    assert any(" " in label for label in labels(hindi.suggest("मैं आपसे बात करना ")))


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("他不管三七", "二十一"),
        ("白日依山尽，", "黄河入海流"),
        ("俗话说，活到老,", "学到老"),
        ("己所不欲，", "勿施於人"),
    ],
)
def test_a_set_phrase_comes_whole(text, rest):
    assistant = Assistant(
        "zh", script="traditional" if "於" in rest else "simplified", personal=False
    )
    assert labels(assistant.predict(text))[0] == rest
    assert not [label for label in labels(assistant.predict(text)) if label[:-1] == rest]


def test_candidates_do_not_depend_on_what_was_asked_before(chinese):
    text = (
        "这个周末我们打算去爬山，如果天气不好就在家里看电影，顺便把下周要用的材料整理一下。" * 3
        + "测"
    )
    cold = chinese.suggest(text)
    for length in range(len(text) - 40, len(text)):
        chinese.suggest(text[:length])
    chinese.suggest(text + "试")
    assert labels(chinese.suggest(text)) == labels(cold)


def test_hindi_spacing_is_part_of_the_edit(hindi):
    assert "भारत " in [c.apply("भार") for c in hindi.suggest("भार")]
    assert "वह कल स्कूल में " in [c.apply("वह कल स्कूल") for c in hindi.suggest("वह कल स्कूल", 10)]
    assert all(c.text.startswith(" ") for c in hindi.suggest("वह घर गया।"))
    assert hindi.pipeline.model.words("कोशिश दुनिया") == ["कोशिश", "दुनिया"]


@pytest.mark.parametrize("typed", ["ल\u095c", "लड\u093c", "ल\u200dड\u093c", "लड\u093c\u200c"])
def test_every_encoding_of_a_word_gets_the_same_endings(hindi, typed):
    endings = [
        c.apply("वह " + typed).removeprefix("वह " + typed) for c in hindi.suggest("वह " + typed)
    ]
    assert endings == [c.text[3:] for c in hindi.suggest("वह लड\u093c")]


@pytest.mark.parametrize("mark", ".|")
def test_other_marks_end_a_hindi_sentence(hindi, mark):
    assert hindi.suggest(f"वह घर गया{mark} ") == hindi.suggest("वह घर गया। ")


def test_related_words_are_the_papers(hindi):
    papers = {"उपासना", "आराधना", "वंदना", "प्रार्थना", "पूजन", "स्तुति"}
    found = hindi.related("वे पूजा ")
    assert len(papers & set(labels(found))) >= 4
    assert found[0].apply("वे पूजा ") == f"वे {found[0].label} "


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("namaste", "नमस्ते"),
        ("kya", "क्या"),
        ("nahi", "नहीं"),
        ("nahin", "नहीं"),
        ("वे घर पर hain", "हैं"),
        ("school", "स्कूल"),
        ("उसने कहा ki", "कि"),
        ("भारत ki", "की"),
        ("main", "मैं"),
        ("वह घर main", "में"),
    ],
)
def test_the_first_hindi_conversion(hindi, text, wanted):
    assert labels(hindi.suggest(text))[0] == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("aankh", "आँख"),
        ("zindagi", "ज़िंदगी"),
        ("jindagi", "जिंदगी"),
        ("computer", "कंप्यूटर"),
        ("pradhanm", "प्रधानमंत्री"),
        ("tanvika", "तन्विका"),
    ],
)
def test_hindi_spellings_completions_and_names(hindi, text, wanted):
    assert wanted in labels(hindi.suggest(text))


def test_letters_can_always_stay_as_typed(chinese):
    assert chinese.suggest("好ivivi", 5000)[-1].text == "ivivi"
    assert [(c.text, c.replace) for c in chinese.suggest("好" + "a" * 10_000)] == [
        ("a" * 10_000, 10_000)
    ]


def test_offensive_words_are_typed_but_not_volunteered(chinese, hindi):
    assert "妈的" not in labels(chinese.suggest("真是太他", 30))
    assert "逼" not in labels(chinese.suggest("你这个傻", 30))
    assert "的" in labels(chinese.suggest("这是我妈妈", 10))
    assert "白痴" in labels(chinese.suggest("baichi"))
    assert not [label for label in labels(hindi.suggest("हराम", 30)) if label.startswith("हरामज")]


pieces = st.sampled_from(
    [*"我们去學校，。\n 1aiz'😀\ud800\0", "है", "भार", "्", "\u200d", "।", "ni", "sh"]
)


@given(st.lists(pieces | st.text(max_size=2), max_size=12).map("".join))
def test_any_text_gets_sound_edits(chinese, hindi, text):
    for assistant in (chinese, hindi):
        found = assistant.suggest(text)
        chances = [c.probability for c in found]
        assert chances == sorted(chances, reverse=True)
        assert len({c.text for c in found}) == len(found) <= 5
        assert all(
            c.text and 0 <= c.replace <= len(text) and 0 <= c.probability <= 1 for c in found
        )


@pytest.mark.parametrize(
    "options",
    [
        {"language": "fr"},
        {"script": "x"},
        {"fuzzy": ["a/b"]},
        {"device": "tpu"},
        {"shuangpin": "abc"},
    ],
)
def test_wrong_options_are_named(options):
    with pytest.raises(ImeError, match=next(iter(options))):
        Assistant(**options)


@pytest.mark.parametrize("form", [5, 7])
def test_a_poem_has_its_form_and_its_opening(poet, form):
    lines = poet.poem("明月", form)
    assert lines[0].startswith("明月")
    assert [(len(line) - 1, line[-1]) for line in lines] == [(form, mark) for mark in "，。，。"]


def test_the_tang_profile_finishes_the_line():
    found = Assistant("tang", personal=False).suggest("白日依山尽，黄河")
    assert {(len(c.text), c.text[-1]) for c in found} == {(4, "。")}


def test_an_explanation_has_three_passes_and_a_tree(chinese):
    found = explain(chinese.pipeline, "我去图书")
    assert found.tokens[-4:] == list("我去图书")
    assert [step.leaders[0][0] for step in found.passes][2:] == ["馆"]
    assert (found.tree[0].word, len(found.tree[0].branches)) == ("馆", 2)


@pytest.mark.parametrize("opening", ["明月", "春风", "白云", "江南", "秋水", "青山"])
def test_the_second_and_fourth_lines_rhyme(poet, opening):
    second, fourth = (lazy_pinyin(line[-2])[0] for line in poet.poem(opening)[1::2])
    finals = [re.sub("^[^aeiouv]*(?:[iuv](?=[aeo]))?", "", s) for s in (second, fourth)]
    assert len({{"ui": "ei", "iu": "ou"}.get(final, final) for final in finals}) == 1
