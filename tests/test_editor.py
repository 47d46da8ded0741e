"""The typing cases that concern the editor, the popup and the clipboard."""

import random
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QTextDocument

from ime import Assistant
from ime.config.settings import Profile
from ime.core import paths
from ime.personal.store import Store
from ime.session.source import Rect
from ime.ui.editor.document import File
from ime.ui.messages import Button
from ime.ui.popup import placement


def test_tab_takes_the_grey_text_and_one_undo_removes_just_that(program):
    program.write("我去图书")
    assert (program.candidates()[0], program.box.ghost()) == ("馆", "馆")
    program.press("Tab")
    assert program.session.waiting, "the next candidates are on their way"
    program.type("1")
    for text in ("我去图书馆1", "我去图书馆", "我去图书"):
        assert program.text == text
        program.press("Ctrl+Z")


def test_predictions_leave_digits_space_and_enter_alone(program):
    program.write("我去图书")
    assert program.candidates()
    program.type("2027 ")
    program.press("Return", "Tab")
    assert program.text == "我去图书2027 \n\t"


def test_escape_closes_the_popup(program):
    program.write("我去图书")
    program.wait(program.popup.isVisible)
    program.press("Esc")
    program.wait(program.popup.isHidden)
    assert program.text == "我去图书"


def test_backspace_brings_back_the_same_candidates(program):
    program.write("测")
    fresh = program.candidates()
    program.write("试")
    program.settle()
    program.press("Backspace")
    assert program.candidates() == fresh != []


def test_nothing_is_inserted_for_an_old_position(program):
    program.write("我去图书")
    program.settle()
    program.press("Left", "Tab")
    assert program.text == "我去图\t书"


def test_a_stuck_model_holds_up_no_key(program, monkeypatch):
    go, predict, asked = threading.Event(), Assistant.predict, []
    monkeypatch.setattr(
        Assistant,
        "predict",
        lambda self, text, limit: (asked.append(text), go.wait(), predict(self, text, limit))[-1],
    )
    for character in "这个周末我想和朋友去图书":
        program.write(character)
    assert program.text == "这个周末我想和朋友去图书"
    go.set()
    assert program.candidates()[0] == "馆"
    assert len(asked) <= 2


def test_the_editor_works_and_says_so_while_a_model_loads(program, monkeypatch):
    go, make = threading.Event(), Assistant.__init__
    monkeypatch.setattr(Assistant, "__init__", lambda *a, **k: go.wait() and make(*a, **k))
    program.menu("हिन्दी")
    program.wait(lambda: "Loading" in program.editor.status.text())
    program.type("2027 namaste ")
    assert (program.text, program.session.view.letters) == ("2027 ", "namaste ")
    go.set()
    program.wait(lambda: program.text == "2027 नमस्ते ")


def test_a_missing_model_is_named_and_typing_goes_on(program, tmp_path):
    program.change(profiles=(Profile("mine", model=str(tmp_path)),))
    program.type("nihao ")
    program.wait(lambda: program.text == "nihao")
    program.wait(lambda: "network.safetensors is missing" in program.editor.banner.notice.text())


def test_another_input_method_is_left_to_compose(program):
    program.write("我去图书")
    program.settle()
    program.compose("gu")
    assert program.candidates() == []
    program.compose("", "馆")
    assert program.text == "我去图书馆"


def test_hindi_spacing_after_an_emoji(program):
    program.write("😀 OK भार")
    program.click(program.candidates().index("भारत"))
    assert program.text == "😀 OK भारत "
    program.write("।")
    assert (program.text, program.box.hasFocus()) == ("😀 OK भारत।", True)


def test_a_pick_before_a_space_adds_no_second_one(program):
    program.write(" में")
    program.press("Home")
    program.write("भार")
    program.click(program.candidates().index("भारत"))
    assert program.text == "भारत में"


def test_pinyin_is_shown_underlined_and_is_not_in_the_text(program):
    program.type("nihao")
    layout = program.box.textCursor().block().layout()
    assert (program.text, layout.preeditAreaText()) == ("", "nihao")
    assert layout.formats()[0].format.fontUnderline()
    program.type(" ")
    program.wait(lambda: program.text == "你好")


def test_only_what_was_typed_and_kept_is_learned(program, tmp_path):
    (tmp_path / "old.txt").write_text("骆驼", "utf-8")
    program.editor.open(tmp_path / "old.txt")
    program.press("End")
    QGuiApplication.clipboard().setText("斑马。")
    program.press("Ctrl+V")
    program.write("图书")
    program.settle()
    program.press("Tab", "Ctrl+Z")
    program.write("。")
    program.change(private=True)
    program.write("熊猫。")
    program.controller.close()
    assert [word for word, _ in Store().words("zh")] == ["图书"]


def test_a_word_is_forgotten_from_the_popup(program):
    program.write("我去图书")
    program.settle()
    program.press("Alt+Del")
    assert "馆" not in program.candidates()


def copy(text, *marks):
    data = QMimeData()
    data.setText(text)
    for mark in marks:
        data.setData(mark, b"secret")
    QGuiApplication.clipboard().setMimeData(data)


def test_the_clipboard_is_watched_only_when_asked_and_never_learned(program):
    copy("我去图书")
    assert program.candidates() == []
    program.menu("Watch the clipboard")
    copy("我去图书", "x-kde-passwordManagerHint")
    assert program.candidates() == []
    copy("他说。我去图书")
    program.click(program.candidates().index("馆"))
    assert QGuiApplication.clipboard().text() == "他说。我去图书馆"
    program.controller.close()
    QGuiApplication.clipboard().clear()
    assert not paths.personal_file().exists()


@given(
    st.lists(
        st.sampled_from(
            ["\ufeff", "\r\n", "\n", "\r", "\u2028", "\u2029", "\xa0", "好", "😀", "\u095c", "\t"]
        )
    )
)
def test_a_file_is_saved_as_it_came(qapp, tmp_path, pieces):
    path, document = tmp_path / "a.txt", QTextDocument()
    path.write_bytes("".join(pieces).encode())
    File.open(path, document).save(tmp_path / "b.txt", document)
    assert (tmp_path / "b.txt").read_bytes() == path.read_bytes()


def test_new_lines_get_the_files_own_ending(program, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbf1\r\n2")
    program.editor.open(tmp_path / "a.txt")
    program.press("End", "Return", "Ctrl+S")
    assert (tmp_path / "a.txt").read_bytes() == b"\xef\xbb\xbf1\r\n\r\n2"


def test_a_file_that_is_not_text_is_refused_with_the_cause(program, prompts, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    program.editor.open(tmp_path / "a.txt")
    assert "a.txt is damaged, is not text" in prompts[0]
    assert program.editor.file.path is None


def test_unsaved_text_is_not_lost(program, prompts, tmp_path):
    program.write("你好")
    program.menu("Quit")
    assert (len(prompts), program.text, program.editor.isVisible()) == (1, "你好", True)
    prompts.answer, program.editor.file.path = Button.Save, tmp_path / "gone" / "a.txt"
    assert not program.editor.close()
    assert "Cannot save" in prompts[-1]


def test_zoom(program):
    program.press("Ctrl+=")
    assert program.box.font().pointSize() == 16


@given(
    scale=st.sampled_from([1, 1.5, 2]),
    screen=st.sampled_from([Rect(0, 0, 1280, 800), Rect(-2560, -300, 1280, 800)]),
    x=st.sampled_from([0, 1279]) | st.integers(0, 1279),
    y=st.sampled_from([0, 780]) | st.integers(0, 780),
)
def test_the_popup_is_beside_the_caret_and_on_its_screen(scale, screen, x, y):
    screens = [(Rect(0, 0, 1280, 800), scale), (Rect(-2560, -300, 1280, 800), scale)]
    device = Rect(screen.x + int(x * scale), screen.y + int(y * scale), 1, int(20 * scale))
    caret = placement.to_logical(device, screens)
    assert (caret.x, caret.y) == (screen.x + x, screen.y + y)
    popup = placement.place(
        caret, 300, 60, screens[placement.nearest(caret, [s for s, _ in screens])][0]
    )
    assert screen.x <= popup.x <= min(caret.x, screen.x + 980) and popup.x + 300 >= caret.x
    assert popup.y == (caret.y + 24 if y + 84 <= 800 else caret.y - 64)


@pytest.mark.parametrize("select", [["Ctrl+A"], ["Shift+Home"], ["Home", "Shift+End"]])
def test_typing_replaces_the_selection(program, select):
    program.write("今天天气很好")
    program.press(*select)
    program.type("nihao shijie ")
    program.wait(lambda: program.text == "你好世界")


def test_shift_enter_writes_a_newline(program):
    program.press("Shift+Return")
    assert program.box.document().toRawText() == "\u2029"


_EDITING_KEYS = ["Return", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+A", "PgUp", "Down", "Left", "Del"]


@pytest.mark.parametrize("seed", range(6))
def test_keys_held_for_a_slow_model_give_the_same_text(program, monkeypatch, seed):
    keys = ["Return", "a", "Ctrl+Z", "PgUp", "1", "Down", "Del"]
    keys += random.Random(seed).choices([*"nihao1 ,", "Backspace", *_EDITING_KEYS], k=60)

    def play(after_each):
        program.editor.box.document().setModified(False)
        program.editor.new()
        for key in [*keys, "Return"]:
            (program.type if len(key) == 1 else program.press)(key)
            after_each()

    play(program.settle)
    expected, go, convert = program.text, threading.Event(), Assistant.convert
    monkeypatch.setattr(Assistant, "convert", lambda *asked: go.wait() and convert(*asked))
    play(lambda: None)
    go.set()
    program.settle()
    assert program.text == expected


@pytest.mark.parametrize("interruption", ["click", "save"])
def test_a_click_or_a_save_keeps_the_words_that_wait(program, monkeypatch, tmp_path, interruption):
    convert = Assistant.convert
    monkeypatch.setattr(Assistant, "convert", lambda *asked: time.sleep(0.2) or convert(*asked))
    program.editor.open(path := tmp_path / "a.txt")
    program.type("nihao ")
    program.press("Return")
    program.type("shijie ni")
    assert program.text == ""
    if interruption == "click":
        program.qtbot.mouseClick(program.box.viewport(), Qt.MouseButton.LeftButton)
    else:
        program.editor.save()
        assert path.read_text("utf-8") == "你好\n世界ni"
    assert program.text == "你好\n世界ni"


def test_a_related_word_replaces_the_whole_word_around_the_caret(program):
    program.write("यह किताब नई है")
    program.press(*["Left"] * 6, "Ctrl+Alt+R")
    assert program.box.before() == "यह किता"
    assert program.candidates()[0] == "पुस्तक"
    program.press("Tab")
    assert program.text == "यह पुस्तक नई है"
