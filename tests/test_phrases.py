"""The user's own words and shortcuts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ime import Assistant, ImeError
from ime.core import paths
from ime.personal.phrases import MOST_BYTES, Phrase, PhraseFile
from ime.personal.store import Store
from tests.test_pinyin import offered

ADDRESS = Phrase("北京市海淀区学院路5号", "dz")


def write(text, encoding="utf-8"):
    paths.phrases_file().parent.mkdir(parents=True, exist_ok=True)
    paths.phrases_file().write_bytes(text.encode(encoding))


@pytest.mark.parametrize(
    "line",
    [
        "dz {}",
        "dz\t{}",
        " DZ　{} ",
        "dz={}",
        "dz = {}",
        "dz,1={}",
        "dz，{}",
        "{}\tdz\t1",
        "ｄｚ {}",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_line_as_people_write_it(line, encoding):
    write(f"# 这是我自己常用的短语\r\n\r\n{line.format(ADDRESS.text)}\r\n", encoding)
    assert PhraseFile().read() == ([ADDRESS], [])


@given(st.text(min_size=1, max_size=20), st.sampled_from(["a", "dz", "x'y"]))
def test_what_is_added_is_read_back(text, shortcut):
    write("# mine\n")
    try:
        phrase = Phrase.checked(text, shortcut)
    except ImeError:
        return
    file = PhraseFile()
    file.add(phrase)
    assert file.read() == ([phrase], [])
    file.remove({phrase})
    assert file.path.read_text() == "# mine\n"


def test_shortcuts_come_first_as_written_and_edits_apply_at_once():
    chinese, hindi = Assistant("zh", script="traditional"), Assistant("hi")
    assert offered(chinese, "dz")[0] != ADDRESS.text
    write(f"dz {ADDRESS.text}\nyx li@example.org\nqm 此致\\n敬礼\ndh धन्यवाद जी\n")
    assert [offered(chinese, k)[0] for k in ("dz", "yx", "qm")] == [
        ADDRESS.text,
        "li@example.org",
        "此致\n敬礼",
    ]
    assert [offered(hindi, k)[0] for k in ("yx", "dh")] == ["li@example.org", "धन्यवाद जी"]
    assert "धन्यवाद जी" not in offered(chinese, "dh")
    assert offered(Assistant("zh", personal=False), "dz")[0] != ADDRESS.text


def test_a_word_converts_alone_by_initials_within_a_clause_and_in_shuangpin():
    write("乌沐辰\nshan yu tong 单雨桐\n")
    assistant = Assistant("zh")
    assert offered(assistant, "wumuchen")[0] == "乌沐辰"
    assert "单雨桐" in offered(assistant, "syt")
    assert offered(assistant, "qingshanyutonglaikaihui")[0] == "请单雨桐来开会"
    assert offered(Assistant("zh", shuangpin="xiaohe"), "qkujyutsldkdhv")[0] == "请单雨桐来开会"


def test_an_assembled_word_is_learned_whole():
    assistant = Assistant("zh")
    assistant.learn("乌沐辰。", [("wmc", "乌沐辰")])
    assert [offered(assistant, letters)[0] for letters in ("wmc", "wumuchen")] == ["乌沐辰"] * 2
    assert "乌沐辰" in dict(Store().words("zh"))


def test_a_bad_line_is_named_without_its_text_and_kept():
    write(f"dz {ADDRESS.text}\n123 机密\n")
    warnings = []
    assert offered(Assistant("zh", personal=Store(warn=warnings.append)), "dz")[0] == ADDRESS.text
    assert ["line 2" in text and "机密" not in text for text in warnings] == [True]
    PhraseFile().add(Phrase("乌沐辰"))
    assert "123 机密" in paths.phrases_file().read_text("utf-8")


def test_a_file_that_cannot_be_read_is_not_overwritten():
    write("a b\n" * MOST_BYTES)
    assert "more than 1 MB" in PhraseFile().read().problems[0]
    with pytest.raises(ImeError):
        PhraseFile().add(ADDRESS)
    assert paths.phrases_file().stat().st_size == 4 * MOST_BYTES


def test_add_a_word_from_the_menu(program):
    program.write("乌沐辰")
    program.press("Ctrl+A")
    program.menu("Add a word…")
    page = program.controller.windows.open_settings().phrases
    assert page.text.toPlainText() == "乌沐辰"
    page.shortcut.setText("5")
    page.shortcut.returnPressed.emit()
    assert "Latin letters" in page.note.text()
    page.shortcut.setText("wu")
    page.shortcut.returnPressed.emit()
    assert offered(Assistant("zh"), "wu")[0] == "乌沐辰"
    page.list.selectAll()
    page.remove_button.click()
    assert PhraseFile().read().phrases == []


def test_a_further_column_is_not_taken_for_text():
    write("ty\tThank you\tchecked\nThank you\tty\n")
    phrases, (problem,) = PhraseFile().read()
    assert (phrases, "line 1" in problem) == ([Phrase("Thank you", "ty")], True)
