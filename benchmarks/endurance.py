"""Sends random real keys to our editor, and through IBus to a GTK box, and watches the memory.

It fails if the program ends, logs an error, or no longer converts a word afterwards.
"""

import argparse
import random
import time

from benchmarks import resident
from tests.desktop.editors import form
from tests.desktop.harness import Desktop

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--editor", type=int, default=100_000, help="keys to send to the editor")
parser.add_argument("--ibus", type=int, default=20_000, help="keys to send through IBus")
parser.add_argument("--rate", type=int, default=100, help="keys a second")
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()
WORDS = ["wo", "de", "ni", "hao", "shi", "zhong", "guo", "ming", "tian", "hai", "ghar", "kya"]
CHORDS = [*"abcdefghijklmnopqrstuvwxyzA12345,.?-='@:", "Return", "Backspace", "Del", "Esc", "Tab"]
CHORDS += ["Left", "Right", "Up", "Down", "Home", "End", "PgUp", "PgDown", "Shift", "Shift+Left"]
CHORDS += ["Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+X", "Ctrl+V", "Shift+Return", "Alt+1", "Alt+2"]
SELDOM = ["Ctrl+A", "Ctrl+Alt+Space", "Ctrl+Alt+R", "Alt+Del"]


def random_keys(chance):
    while True:
        yield from chance.choice(WORDS) + " " * chance.randrange(2)
        yield from chance.choices(CHORDS, k=chance.randrange(6))
        if chance.random() < 0.02:
            yield chance.choice(SELDOM)


def warm_up(desktop, ime):
    """Load the model of each default profile."""
    for _ in range(4):
        desktop.press(*"ni ", "Ctrl+Alt+Space")
        desktop.idle(ime)


def hammer(name, desktop, ime, count, path):
    keys = random_keys(random.Random(options.seed))
    for tenth in range(1, 11):
        desktop.press(*(next(keys) for _ in range(count // 10)), pause=1 / options.rate)
        desktop.press("Ctrl+S", pause=2)
        assert ime.poll() is None, f"ime ended with {ime.returncode}"
        sizes = f"{resident(ime.pid)} MB resident, {len(path.read_text('utf-8'))} characters"
        print(f"{name}, after {tenth * count // 10} keys: {sizes}", flush=True)
    assert "Traceback" not in desktop.log() and "Internal error" not in desktop.log(), desktop.log()


def check_conversion(desktop, path):
    """In whichever profile and mode the keys have left it."""
    time.sleep(15)  # at such a rate, keys may be that far behind
    texts = []
    for _ in range(2):
        desktop.press("Esc", "Ctrl+A", "Del", *"hao ", "Return", "Ctrl+S", "Shift", pause=0.3)
        time.sleep(1)
        texts.append(path.read_text("utf-8"))
    assert any(not text.isascii() and len(text) < 9 for text in texts), [t[-40:] for t in texts]


if options.editor:
    with Desktop() as desktop:
        desktop.settings("")
        ime = desktop.start_ime("edit", path := desktop.root / "random.txt")
        warm_up(desktop, ime)
        hammer("editor", desktop, ime, options.editor, path)
        check_conversion(desktop, path)

if options.ibus:
    with Desktop(ibus=True) as desktop:
        desktop.settings("")
        ime = desktop.start_ime("--background")
        with form(desktop, "gtk3") as box:
            desktop.use_engine("ime-zh")
            warm_up(desktop, ime)
            hammer("IBus", desktop, ime, options.ibus, box.path)
            check_conversion(desktop, box.path)
