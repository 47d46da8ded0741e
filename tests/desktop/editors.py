"""A document in another application, with the caret after an emoji in the middle of it."""

from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from tests.desktop.harness import Desktop

EDITORS = {"gtk": ["mousepad", "--disable-server"], "qt": ["featherpad", "--standalone"]}
_numbers = count()


@dataclass
class Writing:
    desktop: Desktop
    path: Path
    process: object
    lead: str

    def holds(self, written):
        expected = f"first 😀\n😀 {self.lead}{written}\nlast"
        saved = self.desktop.saved(self.path, expected)
        assert saved == expected, f"{saved!r} is not {expected!r}"
        return True


@contextmanager
def writing(desktop, editor, lead):
    path = desktop.root / f"letter{next(_numbers)}.txt"
    path.write_text(f"first 😀\n😀 {lead}\nlast", "utf-8")
    process = desktop.open(*EDITORS[editor], path)
    try:
        desktop.press("Ctrl+Home", "Down", "End")
        window, focus = desktop.active(), desktop.x.get_input_focus().focus
        yield Writing(desktop, path, process, lead)
        assert (desktop.active(), desktop.x.get_input_focus().focus) == (window, focus)
    finally:
        desktop.stop(process)
