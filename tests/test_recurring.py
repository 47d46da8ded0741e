"""Names and sentences that come again are brought back, and a correction is unlearned."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ime import Assistant
from ime.personal.store import Store

SENTENCES = {
    "zh": ("样品已经", "寄出，收到以后请帮忙确认一下数量。"),
    "hi": ("सामान भेज दिया ", "गया है, माता-पिता के लिए गिनती बता दीजिए। "),
}


def outcomes(assistant, text, limit=3):
    return [candidate.apply(text) for candidate in assistant.suggest(text, limit)]


def rows():
    with Store().database.reading() as connection:
        return connection.execute("SELECT history, word, round(weight, 2) FROM grams").fetchall()


@pytest.mark.parametrize("language", SENTENCES)
@pytest.mark.parametrize("from_a_file", [False, True])
def test_a_sentence_written_three_times_is_offered_to_its_end(language, from_a_file, tmp_path):
    assistant, (start, rest) = Assistant(language), SENTENCES[language]
    for times in (2, 1):
        assert start + rest not in outcomes(assistant, start)
        if from_a_file:
            paragraphs = [f"{times}{n}! {start}{rest}" for n in range(times)]
            (tmp_path / "mail.txt").write_text("\n".join(paragraphs), "utf-8")
            assistant.learn_file(tmp_path / "mail.txt")
        else:
            for _ in range(times):
                assistant.learn(start + rest)
    for typed in (start, start.strip(), start + rest[:1], "ok!\n" + start):
        assert typed.partition(start.strip())[0] + start + rest in outcomes(assistant, typed)


def test_a_sentence_is_offered_only_up_to_its_number():
    assistant = Assistant("zh")
    for day in (3, 14, 25):
        assistant.learn(f"本月的水电费请务必在{day}日之前缴清。")
    assert "本月的水电费请务必在" in outcomes(assistant, "本月的水电费")


def test_a_sentence_written_once_is_not_kept_whole():
    Assistant("zh").learn("".join(SENTENCES["zh"]))
    assert max(history.count("\t") for history, *_ in rows()) == 1


@pytest.mark.parametrize(("language", "word"), [("zh", "数量"), ("zh", "请"), ("hi", "गिनती")])
def test_forgetting_a_word_deletes_its_sentences(language, word):
    assistant = Assistant(language)
    for _ in range(3):
        assistant.learn("".join(SENTENCES[language]))
    assistant.forget(word)
    assert word not in str(rows())


@pytest.mark.parametrize(
    ("name", "letters", "initials"),
    [
        ("陈语棠", "chenyutang", "cyt"),
        ("欧阳珞", "ouyangluo", "oyl"),
        ("唐果儿", "tangguoer", "tge"),
    ],
)
def test_a_name_written_twice(name, letters, initials):
    assistant = Assistant("zh")
    assistant.learn(f"请把材料转给{name}。{name}明天下午来开会。")
    assert outcomes(assistant, letters, 1) == [name]
    assert name in outcomes(assistant, initials, 5)


def test_a_name_assembled_once_from_picks():
    assistant = Assistant("zh")
    assistant.learn("莫问是我的同事。莫言知也是。", [("moyanzhi", "莫言知")])
    assert outcomes(assistant, "moyanzhi", 1) == ["莫言知"]
    assert "莫言知" in outcomes(assistant, "myz", 5)


def test_two_uses_do_not_follow_every_common_word():
    assistant = Assistant("zh")
    assistant.learn("下周的评审会推迟了。昨天的评审会很顺利。")
    assert "一只很可爱的评审会" not in outcomes(assistant, "一只很可爱的", 1)


@given(st.lists(st.sampled_from(["陈语棠", "明天", "来", "开会", "，", "。", "的"]), max_size=9))
def test_unlearning_leaves_the_counts_as_they_were(words):
    assistant = Assistant("zh")
    Store().erase()
    assistant.learn("陈语棠明天来开会。")
    before, lesson = rows(), ("".join(words), [("kaihui", "开会")])
    assistant.learn(*lesson)
    assistant.unlearn(*lesson)
    assert rows() == before


def test_a_hindi_word_has_one_slot_in_the_users_spelling():
    assistant, text = Assistant("hi"), "वह कल दिल्ली चली "
    assert [text + "गई "] == [
        o for o in outcomes(assistant, text, 9) if o.endswith(("गई ", "गयी "))
    ]
    assert outcomes(assistant, "बस आ गयी। " + text, 1)[0].endswith("गयी ")
    assistant.learn("बस आ गयी।")
    assert outcomes(assistant, text, 1) == [text + "गयी "]
