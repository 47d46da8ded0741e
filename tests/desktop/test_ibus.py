"""Real keys in GTK and Qt editors, through the IBus engines."""

import time

import pytest

from tests.desktop.editors import EDITORS, writing
from tests.desktop.harness import IME, wait

pytestmark = pytest.mark.desktop
each_editor = pytest.mark.parametrize("editor", EDITORS)


@pytest.fixture(scope="module")
def desktop(boot_with_ime):
    return boot_with_ime(ibus=True)


def use(desktop, language):
    desktop.use_engine(f"ime-{language}")
    desktop.idle(desktop.ime)


@each_editor
def test_chinese(desktop, editor):
    with writing(desktop, editor, "今天") as text:
        use(desktop, "zh")
        desktop.type("woqutushu ")
        desktop.settled_popup()
        desktop.press("Tab")
        desktop.type(",2027 nihao")
        desktop.press("Return", "Shift")
        desktop.type(" ok")
        desktop.press("Shift")
        assert text.holds("我去图书馆，2027 nihao ok")


@each_editor
def test_the_text_before_the_caret_ranks_hindi(desktop, editor):
    with writing(desktop, editor, "उसने कहा ") as text:
        use(desktop, "hi")
        desktop.type("ki bharat ki rajdhani hai.")
        assert text.holds("कि भारत की राजधानी है।")


@each_editor
def test_typing_ahead_loses_nothing_and_a_click_picks(desktop, editor):
    with writing(desktop, editor, "") as text:
        use(desktop, "zh")
        desktop.type("zhongguo,beijing.xiexie", pause=0.004)
        desktop.click(desktop.settled_popup(), 25, 20)
        assert text.holds("中国，北京。谢谢")


@each_editor
def test_editing_capitals_numbers_and_addresses(desktop, editor):
    with writing(desktop, editor, "今天") as text:
        use(desktop, "zh")
        desktop.type("wobeijing")
        desktop.press(*["Left"] * 7)
        desktop.type("qu kanNBA,piaojia 3.5.lianxi:lina@example.org")
        desktop.press("Return")
        assert text.holds("我去北京看NBA，票价3.5。联系：lina@example.org")


def test_the_space_after_a_pick_and_related_words(desktop):
    with writing(desktop, "gtk", "") as text:
        use(desktop, "hi")
        desktop.type("ghar ")
        desktop.settled_popup()
        desktop.press("Backspace", " ")
        desktop.type("par  2027 pooja ")
        desktop.settled_popup()
        desktop.press("Ctrl+Alt+R", pause=1)
        desktop.settled_popup()
        desktop.press("Tab")
        assert text.holds("घर पर  2027 आराधना ")


@each_editor
def test_hindi_hyphens_stops_and_going_back(desktop, editor):
    with writing(desktop, editor, "") as text:
        use(desktop, "hi")
        desktop.type("dr. sharma ke mata-pita aur ladka ")
        desktop.press("Backspace", "Backspace")
        desktop.type("i... jay||")
        assert text.holds("डॉ. शर्मा के माता-पिता और लड़की... जय॥")


def test_a_related_word_replaces_the_word_around_the_caret(desktop):
    with writing(desktop, "gtk", "यह किताब") as text:
        use(desktop, "hi")
        desktop.press("Left", "Ctrl+Alt+R", pause=1)
        desktop.settled_popup()
        desktop.press("Tab")
        text.lead = "यह "
        assert text.holds("पुस्तक")


def test_our_own_editor_converts_once(desktop):
    use(desktop, "zh")
    path = desktop.root / "own.txt"
    earlier = desktop.active()
    desktop.run(*IME, "edit", str(path))
    wait(lambda: desktop.active() not in (0, earlier), "the editor")
    desktop.idle(desktop.ime)
    desktop.type("nihao.")
    path.touch()
    assert desktop.saved(path, "你好。") == "你好。"
    desktop.press("Ctrl+W")


def test_install_lets_ibus_start_us_and_remove_undoes_it(desktop):
    desktop.stop(desktop.ime)
    desktop.run(*IME, "ibus", "install")
    desktop.stop(desktop.ibus)
    desktop.start_ibus()
    with writing(desktop, "gtk", "") as text:
        desktop.use_engine("ime-zh")
        desktop.type("nihao")
        desktop.settled_popup()
        desktop.type(" ")
        assert text.holds("你好")

    path = desktop.root / "open.txt"
    desktop.run(*IME, "edit", str(path))
    editor = wait(desktop.active, "the editor")
    desktop.run("ibus", "exit")  # as `ibus restart` does, it ends all that it started
    desktop.ibus.wait(30)
    time.sleep(1)
    assert desktop.active() == editor
    desktop.run(*IME, "ibus", "remove")
    desktop.stop(desktop.ibus)
    desktop.start_ibus()
    assert "ime-zh" not in desktop.run("ibus", "list-engine")
