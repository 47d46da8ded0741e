"""A composition in the editor and its popup, with the shipped models."""

from hypothesis import given
from hypothesis import strategies as st

from ime.ui.popup import placement


def underlined(program):
    program.settle()
    return program.box.textCursor().block().layout().preeditAreaText()


def test_syllables_show_apart_and_a_partial_pick_stays_until_the_end(program):
    program.type("womenyiqiqu")
    assert underlined(program) == "wo men yi qi qu"
    program.click(program.candidates().index("我们"))
    assert (program.text, underlined(program)) == ("", "我们yi qi qu")
    program.press("Backspace")
    assert underlined(program) == "wo men yi qi qu"
    program.press(*["Left"] * 6)
    assert (program.candidates()[0], program.session.view.spaced()[1]) == ("我们", 6)
    program.type("  ")
    program.wait(lambda: program.text == "我们一起去")
    program.press("Ctrl+Z")
    assert program.text == ""


def test_a_waiting_mark_is_saved(program, tmp_path):
    program.editor.open(path := tmp_path / "a.txt")
    program.type("jiage 429.")
    program.editor.save()
    assert path.read_text("utf-8") == "价格429。"


def test_the_list_keeps_its_orientation_through_a_composition(program):
    for vertical in (False, True):
        program.change(vertical_list=vertical)
        for letter in "womenmingtianxiawuzaigongsikaihuitaolunzhegexiangmudejinzhanqingkuang":
            program.type(letter)
            program.settle()
            first, *_, last = program.popup.cells
            assert (first.top() != last.top()) == vertical
            assert program.popup.width() <= program.popup.screen().geometry().width()
        program.press("Esc")


@given(st.lists(st.integers(20, 900), min_size=1, max_size=9), st.integers(300, 2000))
def test_a_squeezed_row_fits(widths, room):
    squeezed = placement.squeeze(widths, 0, room)
    assert sum(squeezed) <= room
    assert all(0 < new <= old for new, old in zip(squeezed, widths, strict=True))
    assert squeezed[0] >= min(widths[0], room // 2)
