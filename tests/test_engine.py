"""The IBus engine against applications that behave as the real toolkits do."""

import time

import pytest

from ime.core.keys import Key
from ime.platforms.linux.x11.display import Window
from ime.platforms.policy import FieldKind
from tests.ibus_clients import Gnome45, Gnome46, Gtk3, Gtk4, Qt

each_toolkit = pytest.mark.parametrize("client", [Gtk3, Gtk4, Qt])
DIGITS, NUMBER, PHONE, URL, EMAIL, PASSWORD, TERMINAL = 2, 3, 4, 5, 6, 8, 10
HIDDEN_TEXT = 1 << 12


def steps(application, *pairs):
    for keys, shown in pairs:
        application.press(*keys.split())
        assert application.shown == shown, keys


def learned(application):
    application.leave()
    return [lesson.text for lesson in application.lessons]


@each_toolkit
def test_keys_typed_while_the_model_loads_keep_their_order(client):
    box = client(slow=True).enter()
    box.press(*"nihao", "Space", "Return", *"hao", "Space", "Return")
    box.press(*"nihao", "Space", "Backspace", *"hao.")
    assert box.text == ""
    box.settle()
    assert (box.shown, box.unanswered) == ("你好\n好\n你好。", [])


def test_gtk4_is_given_time_for_a_return_that_newer_keys_bury():
    box = Gtk4(slow=True).enter()
    box.press(*"ni", "Space", "Return", "h")
    box.answer()
    for key in "aonihaonihao" * 2:  # with no gap between them in which it could act
        box.engine.process_key(Key(key), lambda taken: None)
        box.around.let_pass(0.02)
    assert box.shown == "你"
    box.settle()
    assert box.shown == "你\n[haonihaonihaoaonihaonihao]"


def test_keys_that_come_faster_than_anyone_types_are_answered_before_ibus_gives_up():
    box = Gtk3(slow=True).enter()
    box.press(*["Left", "a", "Esc"] * 200)
    box.around.let_pass(15)
    assert box.unanswered == []


def test_a_caret_that_never_rests_holds_no_key_for_long():
    box = Gtk3(slow=True).enter()
    box.press(*"ni", "Space", "7", "h")
    box.answer()
    for x in range(210):
        box.engine.handle("SetCursorLocation", (x, 10, 1, 20))
        box.around.let_pass(0.005)
    assert box.unanswered == []


@each_toolkit
def test_a_mark_does_not_overtake_the_same_mark_that_was_passed_on(client):
    box = client(slow=True).enter()
    box.press("3", ",", ",")
    box.settle()
    assert box.shown == "3,，"


@each_toolkit
@pytest.mark.parametrize(
    ("profile", "keys", "kept"),
    [("简体中文", "n i h a o", "nihao"), ("हिन्दी", "h a i Space", "है ")],
)
def test_a_click_leaves_the_preedit_exactly_once(client, profile, keys, kept):
    box = client(profile, "x ").enter()
    box.press(*keys.split())
    box.click(0)
    assert box.shown == f"x {kept}"
    steps(box, ("7", f"7x {kept}"))


@pytest.mark.parametrize(("client", "back", "after"), [(Gtk3, "ni", "ni好"), (Qt, "[ni]", "你好")])
def test_letters_survive_a_look_at_another_window(client, back, after):
    box = client().enter()
    steps(box, ("n i", "[ni]"))
    box.leave()
    assert box.enter().shown == back
    steps(box, ("h a o Space", after))


@each_toolkit
def test_a_space_survives_it_too(client):
    box = client("हिन्दी").enter()
    steps(box, ("m a i n Space", "मैं[ ]"))
    box.leave()
    steps(box.enter(), ("h a i .", "मैं है।"))


@each_toolkit
def test_letters_do_not_come_back_into_an_emptied_box(client):
    box = client().enter()
    steps(box, ("n i", "[ni]"))
    box.empty()
    steps(box, ("", ""), ("h a o", "[hao]"), ("Space", "好"))


@pytest.mark.parametrize("client", [Gtk3, Qt, Gnome45, Gnome46])
@pytest.mark.parametrize("caret", [5, 14])
def test_a_related_word_replaces_the_right_letters_or_none(client, caret):
    text = "मंदिर में पूजा।"
    box = client("हिन्दी", text).enter()
    box.click(caret)
    box.press("Shift", "Shift", "Ctrl+Alt+R", "Alt+1")
    right = "मन्दिर में पूजा।" if caret == 5 else "मंदिर में मन्दिर।"
    assert box.shown in ([right] if client.on_x11 else [right, text])


@pytest.mark.parametrize("client", [Gtk3, Gtk4, Qt, Gnome45, Gnome46])
def test_a_word_is_opened_again_or_else_only_its_space_goes(client):
    box = client("हिन्दी", "वे घर ").enter()
    box.press(*"hai", "Space", "Backspace", "n", "Space", "?")
    assert box.shown in (["वे घर हैं?"] if client.on_x11 else ["वे घर हैं?", "वे घर हैn?"])


@each_toolkit
def test_a_mark_is_revised_though_its_keys_were_typed_ahead(client):
    box = client("हिन्दी", "वह ", slow=True).enter()
    box.press(*"hai...", "Space", *"hai||")
    box.settle()
    assert box.shown == "वह है... है॥"


@pytest.mark.parametrize("client", [Gtk3, Qt])
def test_a_related_word_replaces_the_word_around_the_caret(client):
    box = client("हिन्दी", "वे पूजा में हैं").enter()
    box.click(5)
    box.press("Shift", "Shift", "Ctrl+Alt+R", "Alt+1")
    assert box.shown == "वे मन्दिर में हैं"


def test_an_offset_that_fits_two_units_deletes_nothing():
    box = Gnome46("हिन्दी", "मंदिर में पूजा।").enter()  # 15 characters, and मंदिर is 15 bytes
    box.press("Ctrl+Alt+R", "Alt+1")
    assert box.shown == "मंदिर में पूजा।"


@pytest.mark.parametrize("purpose", [DIGITS, NUMBER, PHONE, URL, EMAIL])
def test_an_address_or_a_number_gets_plain_keys(purpose):
    box = Gtk3(purpose=purpose).enter()
    steps(box, ("n i . 2", "ni.2"), ("Shift n i Space", "ni.2你"))
    assert (box.session.view.page, learned(box)) == ((), [])
    box.content_type = (0, 0)
    steps(box.enter(), ("n i Space", "ni.2你你"))


def test_shift_with_a_click_changes_no_mode(monkeypatch):
    box = Gtk3(text="好好").enter()
    steps(box, ("n i Space", "好好你"))
    box.send(Key("Shift"))
    box.click(0)
    box.send(Key("Shift", released=True))
    steps(box, ("n i Space", "你好好你"))

    box.send(Key("Shift"))  # held for a second, while the mouse selects without a word to us
    later = time.monotonic() + 1
    monkeypatch.setattr(time, "monotonic", lambda: later)
    box.send(Key("Shift", released=True))
    assert not box.session.english


@pytest.mark.parametrize(("purpose", "window"), [(TERMINAL, "editor"), (0, "xterm")])
def test_a_terminal_starts_in_english_at_each_focus_and_each_enter(purpose, window):
    box = Gtk3(purpose=purpose)
    box.around.window, box.accessible = Window((window,), 1), None
    steps(
        box.enter(),
        ("n i", "ni"),
        ("Shift n i", "ni[ni]"),
        ("Space Return h a o", "ni你\nhao"),
        ("Shift h a o Space", "ni你\nhao好"),
    )
    assert learned(box) == []
    steps(box.enter(), ("n i", "ni你\nhao好ni"))


@pytest.mark.parametrize(
    "secret", [{"purpose": PASSWORD}, {"hints": HIDDEN_TEXT}, {"text": "x"}], ids=str
)
def test_a_hidden_entry_gets_plain_keys(secret):
    box = Gtk4(**secret)
    box.masked, box.accessible = True, FieldKind.LINE
    typed = box.enter().text
    for key in "nihao.":
        typed += key
        steps(box, (key, typed))
        assert not box.session.view.page
    assert learned(box) == []


@pytest.mark.parametrize(
    ("kind", "lessons"), [(FieldKind.TEXT, ["你好。"]), (FieldKind.LINE, []), (None, [])]
)
def test_only_a_box_known_to_hold_several_lines_is_learned_from(kind, lessons):
    box = Gtk3()
    box.accessible = kind
    steps(box.enter(), ("n i h a o .", "你好。"))
    assert learned(box) == lessons


@pytest.mark.parametrize("window", ["editor", "next"])
def test_a_dead_applications_field_vouches_for_no_other(window):
    box = Gtk3().enter()
    assert box.focus.kind is FieldKind.TEXT
    box.around.window, box.accessible = Window((window,), 2), None
    steps(box.enter(), ("n i h a o .", "你好。"))
    assert (box.focus.kind, learned(box)) == (FieldKind.UNKNOWN, [])


@each_toolkit
def test_keys_get_through_at_their_deadline(client):
    box = client(slow=True).enter()
    box.press(*"ni", "Space", "Return")
    box.deadlines.pop()()
    box.around.run_posted()
    while box.act():
        pass
    assert (box.shown, box.unanswered) == ("ni \n", [])


@pytest.mark.parametrize("client", [Gtk3, Qt])
def test_no_key_is_left_unanswered_when_the_focus_goes(client):
    box = client(slow=True).enter()
    box.press(*"ni", "Space", "Return", "7")
    box.leave()
    assert box.unanswered == []
    assert box.text.endswith("\n7")


@each_toolkit
def test_a_composition_is_edited_and_a_mark_waits_for_the_next_key(client):
    box = client().enter()
    steps(
        box,
        ("h a o Home n i", "[nihao]"),
        ("2", "[你hao]"),
        ("Backspace", "[nihao]"),
        ("Space 3 .", "你好3[。]"),
        ("5 .", "你好3.5[。]"),
        ("Return", "你好3.5。\n"),
    )
