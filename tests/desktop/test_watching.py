"""Real keys in GTK and Qt editors, watched over AT-SPI."""

import signal
import time

import pytest

from tests.desktop.editors import EDITORS, writing
from tests.desktop.harness import wait

pytestmark = pytest.mark.desktop
each_editor = pytest.mark.parametrize("editor", EDITORS)


@pytest.fixture(scope="module")
def desktop(boot_with_ime):
    return boot_with_ime()


@each_editor
def test_chinese(desktop, editor):
    with writing(desktop, editor, "我去图") as text:
        assert desktop.stays_closed(0.5), "moving the caret is not typing"
        desktop.type("书")
        desktop.settled_popup()
        desktop.press("Tab")
        assert text.holds("书馆")


@each_editor
def test_hindi_with_alt_digit_and_danda(desktop, editor):
    with writing(desktop, editor, "संयुक्त राज्य अम") as text:
        desktop.type("े")
        desktop.settled_popup()
        desktop.press("Alt+1")
        desktop.settled_popup()
        desktop.type("।")
        assert text.holds("ेरिका।")


@each_editor
def test_keys_that_belong_to_the_application(desktop, editor):
    with writing(desktop, editor, "我去图") as text:
        desktop.type("书")
        desktop.settled_popup()
        desktop.type("2027 ")
        assert desktop.stays_closed(0.5)
        desktop.press("Tab")
        desktop.type("图书")
        desktop.settled_popup()
        desktop.press("Esc")
        assert desktop.stays_closed(0.5)
        desktop.press("Tab")
        assert text.holds("书2027 \t图书\t")


@each_editor
def test_nothing_is_inserted_for_an_old_position(desktop, editor):
    with writing(desktop, editor, "我去图") as text:
        desktop.type("书")
        desktop.settled_popup()
        desktop.press("Left", "Tab", pause=0)
        assert text.holds("\t书")


@each_editor
def test_200_characters_and_a_click(desktop, editor):
    with writing(desktop, editor, "") as text:
        typed = "我去图书, abc " * 20 + "我去图书"
        desktop.type(typed, pause=0.03)
        desktop.click(desktop.settled_popup(), 25, 20)
        assert text.holds(typed + "馆")


def test_related_words_replace_the_word_around_the_caret(desktop):
    with writing(desktop, "gtk", "वे पूजा") as text:
        desktop.press("Left", "Ctrl+Alt+R")
        desktop.settled_popup()
        desktop.press("Tab")
        text.lead = "वे "
        assert text.holds("आराधना")


def test_the_pause_key_works_from_another_application(desktop):
    with writing(desktop, "gtk", "我去图") as text:
        desktop.press("Ctrl+Alt+P", pause=1)
        desktop.type("书")
        assert desktop.stays_closed()
        desktop.press("Ctrl+Alt+P", "Backspace", pause=1)
        desktop.type("书")
        desktop.settled_popup()
        desktop.press("Tab")
        assert text.holds("书馆")


def test_tab_reaches_the_application_while_we_hang(desktop):
    with writing(desktop, "gtk", "我去图") as text:
        desktop.type("书")
        desktop.settled_popup()
        desktop.ime.send_signal(signal.SIGSTOP)
        try:
            desktop.press("Tab")
            desktop.type("ok")
            assert text.holds("书\tok")
        finally:
            desktop.ime.send_signal(signal.SIGCONT)
        assert desktop.stays_closed()
        assert text.holds("书\tok")


def test_a_shortcut_counts_though_we_are_busy(desktop):
    with writing(desktop, "gtk", "我去图") as text:
        desktop.ime.send_signal(signal.SIGSTOP)
        desktop.press("Ctrl+Alt+P", pause=1)
        desktop.ime.send_signal(signal.SIGCONT)
        time.sleep(0.5)
        desktop.type("书")
        paused = desktop.stays_closed()
        desktop.press("Ctrl+Alt+P", pause=1)
        assert paused and text.holds("书")


def test_a_frozen_application_does_not_stop_us(desktop):
    with writing(desktop, "qt", "我去图") as frozen:
        desktop.type("书")
        desktop.settled_popup()
        frozen.process.send_signal(signal.SIGSTOP)
        desktop.press("Tab")
        window = desktop.active()
        with writing(desktop, "gtk", "我去图") as text:
            time.sleep(1)
            desktop.type("书")
            desktop.settled_popup()
            desktop.press("Tab")
            assert text.holds("书馆")
        frozen.process.send_signal(signal.SIGCONT)
        wait(lambda: desktop.active() == window, "the focus to return")
        time.sleep(0.5)


def test_keys_work_after_we_are_killed(desktop):
    with writing(desktop, "gtk", "我去图") as text:
        desktop.type("书")
        desktop.settled_popup()
        desktop.ime.kill()
        assert desktop.stays_closed()
        desktop.press("Tab")
        assert text.holds("书\t")
