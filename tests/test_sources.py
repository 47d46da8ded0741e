"""The parts of the desktop sources that need no desktop."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ime.core import limits
from ime.core.candidate import Candidate
from ime.platforms.focus import Focus
from ime.platforms.linux.atspi.accessible import Application, Box
from ime.platforms.linux.atspi.other_method import OtherMethod
from ime.platforms.policy import Field, FieldKind
from ime.platforms.surroundings import BYTES, CODE_POINTS, UNITS, Surroundings

texts = st.text("a好😀है ", max_size=8)


@pytest.mark.parametrize(
    ("field", "kind"),
    [
        (Field(("mousepad",), FieldKind.TEXT), FieldKind.TEXT),
        (Field(("keepassxc",), FieldKind.TEXT), FieldKind.SECRET),
        (Field(("diary",), FieldKind.SECRET), FieldKind.SECRET),
        (Field(("x", "diary"), FieldKind.TEXT), FieldKind.EXCLUDED),
        (Field(("xterm",)), FieldKind.TERMINAL),
        (Field(("gnome-terminal-server",), FieldKind.TEXT), FieldKind.TERMINAL),
        (Field(("something",)), FieldKind.UNKNOWN),
    ],
)
def test_fields_are_judged_by_role_and_application(field, kind):
    assert field.judged(["Diary"]) is kind


@given(texts, texts, st.sampled_from(list(UNITS)))
def test_the_caret_is_found_in_a_known_unit(before, after, unit):
    known = Surroundings((unit,))
    known.report(before + after, len(before.encode(unit)) // UNITS[unit])
    assert (known.before, known.after) == (before, after[: limits.AFTER_CARET])


@given(texts, texts, st.sampled_from(list(UNITS)))
def test_in_an_unknown_unit_the_reading_and_a_deletion_are_right_or_absent(before, after, unit):
    known = Surroundings(tuple(UNITS))
    known.report(before + after, len(before.encode(unit)) // UNITS[unit])
    assert known.before in (before, "")
    last = known.before[-2:]
    assert known.deletion(last) in (len(last.encode(unit)) // UNITS[unit], None)


def test_a_late_report_does_not_undo_what_was_typed_since():
    known = Surroundings((CODE_POINTS, BYTES))
    known.report("😀我", 7)
    known.change(0, "去")
    known.change(0, "图书")
    assert not known.report("😀我去", 10)
    assert known.deletion("书") is None
    assert not known.report("😀我去图书了", 16)
    assert (known.before, known.after, known.deletion("书")) == ("😀我去图书", "了", 3)
    assert known.report("别处", 3)


def test_only_what_went_in_order_is_deleted_without_a_report():
    known = Surroundings((CODE_POINTS,))
    known.report("वह", 2)
    known.change(0, " ")
    known.change(0, "है", in_order=True)
    assert (known.deletion("है"), known.deletion(" है")) == (2, None)
    known.change(0, "?")
    assert known.deletion("?") is None


@given(texts, texts, st.integers(0, 8))
def test_a_trimmed_edit_gives_the_same_text(before, text, replace):
    edit = Candidate(text, min(replace, len(before)))
    assert edit.trimmed(before).apply(before) == edit.apply(before)


@pytest.mark.parametrize(
    ("seen", "declared", "kind"),
    [
        (Field(kind=FieldKind.TEXT), Field(kind=FieldKind.TEXT), FieldKind.TEXT),
        (Field(kind=FieldKind.LINE), Field(kind=FieldKind.TEXT), FieldKind.LINE),
        (Field(), Field(kind=FieldKind.TEXT), FieldKind.UNKNOWN),
        (Field(kind=FieldKind.SECRET), Field(kind=FieldKind.TERMINAL), FieldKind.SECRET),
        (Field(kind=FieldKind.TEXT), Field(kind=FieldKind.SECRET), FieldKind.SECRET),
        (
            Field(kind=FieldKind.TEXT, window=("gone",)),
            Field(kind=FieldKind.TEXT, window=("next",)),
            FieldKind.UNKNOWN,
        ),
    ],
)
def test_a_field_is_trusted_only_as_far_as_both_descriptions_allow(seen, declared, kind):
    assert Focus(seen, object(), declared).merged.kind is kind


class Display:
    list_open = False

    def popup_beside(self, caret):
        return self.list_open


def test_another_input_method_is_known_by_its_list_or_its_zhuyin():
    other = OtherMethod(display := Display())
    for text, inserted, display.list_open, composing in [
        ("好", True, False, False),
        ("ni", True, True, True),
        ("你", True, False, False),
        ("ㄏㄠ", True, False, True),
        ("ㄏㄠ", False, False, True),
        ("好", True, False, True),
        ("好", False, False, True),
        ("好", True, False, False),
    ]:
        other.note_change(text, inserted)
        assert other.is_composing(None) is composing, text


class Tree:
    """The accessibility bus, with one focused and editable box, and its parent."""

    def __init__(self, role, multiline, parent_role):
        self.roles = {"/box": role, "/parent": parent_role}
        self.states = 1 << 7 | 1 << 12 | multiline << 17

    def get(self, target, name):
        return "app", "/parent"

    def call_all(self, target, *calls):
        answers = {"GetRole": self.roles[target[1]], "GetState": [self.states, 0]}
        return [answers[call.method.rpartition(".")[2]] for call in calls]


PASSWORD, TABLE_CELL, TEXT, PARAGRAPH, DOCUMENT = 40, 56, 61, 73, 94


@pytest.mark.parametrize(
    ("tree", "toolkit", "kind", "watchable"),
    [
        (Tree(PARAGRAPH, True, DOCUMENT), ("vcl", "7"), FieldKind.TEXT, True),
        (Tree(PARAGRAPH, True, TABLE_CELL), ("vcl", "7"), FieldKind.LINE, True),
        (Tree(PASSWORD, False, None), ("gtk", "3.24"), FieldKind.SECRET, False),
        (Tree(TEXT, False, None), ("gtk", "3.24"), FieldKind.LINE, True),
        (Tree(TEXT, False, None), ("gtk", "4.8"), FieldKind.LINE, False),
        (Tree(TEXT, True, None), ("gtk", "4.8"), FieldKind.TEXT, True),
    ],
)
def test_a_box_is_judged_without_reading_its_text(tree, toolkit, kind, watchable):
    box = Box.focused(tree, ("app", "/box"), Application(1, (), *toolkit))
    field = Field(kind=box.kind, may_be_hidden=box.may_be_hidden)
    assert (field.kind, field.watchable) == (kind, watchable)
