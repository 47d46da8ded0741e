"""Start-up, memory, and the time from a real key to the painted popup, on a throwaway desktop."""

import argparse
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from Xlib import X, error

from benchmarks import report, resident
from tests.desktop.editors import writing
from tests.desktop.harness import IME, Desktop, wait

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("language", choices=["zh", "hi"])
parser.add_argument("text", type=Path)
options = parser.parse_args()
TEXT = options.text.read_text("utf-8")
KEYS = {"zh": "我们今天下午一起去图书馆看书然后回家", "hi": "हम आज शाम घर पर खाना खा कर"}[
    options.language
]
LETTERS = "wmjtxyqskr"
SETTINGS = f'[[profiles]]\nname = "a"\nlanguage = "{options.language}"\neagerness = "eager"'
CLOCK = """
import time
from PySide6.QtWidgets import QApplication, QLineEdit
application, field = QApplication([]), QLineEdit()
field.textEdited.connect(lambda: print(time.monotonic(), flush=True))
field.show()
application.exec()
"""


def painted(window):
    with suppress(error.XError):  # it is not on the screen yet
        return any(window.get_image(2, 2, 1, 1, X.ZPixmap, 2**24 - 1).data)


def key_to_popup(desktop, name, keys=KEYS):
    desktop.type(keys)
    popup, seconds = desktop.settled_popup(), []
    for character in keys * (100 // len(keys)):
        if desktop.popup():
            desktop.press("Esc")
            wait(lambda: not desktop.popup(), "the popup to close")
        start = time.monotonic()
        desktop.type(character, pause=0)
        with suppress(AssertionError):  # half a word may have no completion
            wait(lambda: painted(popup), "the popup", seconds=0.5, pause=0.0005)
            seconds.append(time.monotonic() - start)
        time.sleep(0.05)
    report(f"key to popup, {name} ({len(seconds)} keys)", seconds)


def passed_on(desktop, name):
    clock, seconds = desktop.open(sys.executable, "-c", CLOCK, stdout=subprocess.PIPE), []
    for _ in range(100):
        start = time.monotonic()
        desktop.type("7", pause=0)
        seconds.append(float(clock.stdout.readline()) - start)
        time.sleep(0.02)
    desktop.stop(clock)
    report(f"a key that is passed on, {name}", seconds)


with Desktop() as desktop:
    desktop.settings(SETTINGS)
    start = time.monotonic()
    ime = desktop.start(*IME)
    wait(desktop.active, "the editor")  # the tray icon is shown before it
    print(f"tray and editor: {time.monotonic() - start:.2f} s")
    desktop.type("a")
    wait(desktop.popup, "the first suggestion")
    print(f"first suggestion: {time.monotonic() - start:.2f} s")
    desktop.press("Esc")
    key_to_popup(desktop, "editor")
    key_to_popup(desktop, "a composition's first letter, editor", LETTERS)
    helpers = Path(f"/proc/{ime.pid}/task/{ime.pid}/children")
    extra = sum(map(resident, helpers.read_text().split())) if helpers.exists() else "?"
    print(f"resident: {resident(ime.pid)} MB, and the key grabber {extra} MB")
    desktop.press("Esc")
    with writing(desktop, "gtk", ""):
        key_to_popup(desktop, "Mousepad over AT-SPI")
    time.sleep(1)
    before = desktop.ticks(ime)
    time.sleep(5)
    print(f"processor time while idle for 5 s: {(desktop.ticks(ime) - before) * 10} ms")
    desktop.stop(ime)

    (desktop.root / "large.txt").write_text(TEXT * (10**7 // len(TEXT.encode()) + 1), "utf-8")
    ime = desktop.start_ime("edit", desktop.root / "large.txt")
    desktop.press("Ctrl+End")
    key_to_popup(desktop, "editor with 10 MB")

with Desktop() as desktop:
    desktop.settings("")
    ime, sizes = desktop.start_ime(), []
    for _ in range(4):
        for _ in range(4):  # the default profiles
            desktop.type("nihao ")
            desktop.press("Ctrl+Alt+Space")
            desktop.idle(ime)
        sizes.append(resident(ime.pid))
    print(f"resident after each round of all profiles: {sizes} MB")

with Desktop(ibus=True) as desktop:
    desktop.settings(SETTINGS)
    passed_on(desktop, "plain IBus keyboard")
    desktop.start_ime("--background")
    desktop.use_engine(f"ime-{options.language}")
    passed_on(desktop, "our engine")
    with writing(desktop, "gtk", ""):
        key_to_popup(desktop, "Mousepad through IBus")
        key_to_popup(desktop, "a composition's first letter, through IBus", LETTERS)
