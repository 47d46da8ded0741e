"""Unsaved text outlives the program."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from ime.core import paths
from ime.ui.editor.document import File
from ime.ui.editor.draft import DraftKeeper, abandoned_drafts, read_draft
from ime.ui.messages import Button
from tests.program import Program


@pytest.fixture
def restart(qtbot, program):
    """Ends the program as SIGTERM does, and starts another."""
    started = [program]

    def again(file=None):
        started[-1].controller.close()
        started[-1].editor.hide()
        started.append(Program(qtbot, file))
        return started[-1]

    yield again
    for each in started[1:]:
        each.close()


def test_text_and_pending_letters_come_back_until_they_are_discarded(program, restart, prompts):
    program.write("你好\n")
    program.type("shij")
    second = restart()
    assert (second.text, second.editor.isWindowModified()) == ("你好\nshij", True)
    (draft,) = abandoned_drafts()
    assert [path.stat().st_mode & 0o77 for path in (draft, draft.parent)] == [0, 0]
    prompts.answer = Button.Discard
    second.editor.close()
    assert (restart().text, abandoned_drafts()) == ("", [])


def test_a_draft_is_offered_beside_another_file_and_saved_to_its_own(program, restart, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"1\r\n2")
    program.editor.open(tmp_path / "a.txt")
    program.write("好")
    second = restart(tmp_path / "b.txt")
    assert second.text == ""
    second.editor.banner.restore_button.click()
    second.press("Ctrl+S")
    assert (tmp_path / "a.txt").read_bytes() == "好1\r\n2".encode()
    second.wait(lambda: not abandoned_drafts())


def test_a_revision_cut_short_loses_only_itself():
    paths.drafts_folder().mkdir(parents=True)
    path = paths.drafts_folder() / "1.jsonl"
    path.write_bytes('{}\n[0, 0, "你好"]\n[2, 0, "世界'.encode()[:-1])
    assert read_draft(path)[1] == "你好"


_edits = st.tuples(
    st.floats(0, 1), st.integers(0, 3), st.text("好😀\na", max_size=3), st.booleans()
)


@given(st.lists(_edits, max_size=12))
def test_the_revisions_add_up_to_the_text(qapp, edits):
    box = QPlainTextEdit()
    keeper = DraftKeeper(box.document())
    move = QTextCursor.MoveOperation.NextCharacter
    for where, removed, text, revise in [(0, 0, "😀今天\n天气", True), *edits]:
        cursor = QTextCursor(box.document())
        cursor.movePosition(move, n=int(where * len(box.toPlainText())))
        cursor.movePosition(move, QTextCursor.MoveMode.KeepAnchor, removed)
        cursor.insertText(text)
        if revise:
            keeper.flush()
    keeper.flush()
    assert read_draft(abandoned_drafts()[0])[1] == box.document().toRawText()
    keeper.follow(File())
    keeper.flush()
