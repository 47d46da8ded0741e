"""A text file in the editor. It is saved with the BOM and the line endings that it came with."""

from __future__ import annotations

import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtGui import QTextDocument

from ime.core import textfile
from ime.core.errors import ImeError

MOST_BYTES = 50_000_000
_ENDINGS = ["\r\n", "\n", "\r", "\u2029", "\ufdd0", "\ufdd1"]
"""All that Qt takes for the end of a paragraph."""
_ENDING = re.compile("|".join(_ENDINGS))


@dataclass
class File:
    path: Path | None = None
    bom: str = ""
    ending: str = os.linesep
    mixed: bool = False
    """If so, each paragraph's user state says which ending it had."""
    stamp: int | None = None

    @classmethod
    def open(cls, path: Path, document: QTextDocument) -> File:
        with textfile.reading(path):
            status = path.stat()
            if status.st_size > MOST_BYTES:
                raise ImeError(
                    f"{path} is larger than the editor's limit of {MOST_BYTES // 10**6} MB."
                )
            text = path.read_bytes().decode()
        endings = _ENDING.findall(text)
        counts = Counter(endings)
        usual = max(counts, key=counts.__getitem__, default=os.linesep)
        bom = "\ufeff" if text.startswith("\ufeff") else ""
        file = cls(path, bom, usual, len(counts) > 1, status.st_mtime_ns)
        document.setPlainText(text.removeprefix("\ufeff"))
        for number, ending in enumerate(endings) if file.mixed else ():
            if ending != usual:
                document.findBlockByNumber(number).setUserState(_ENDINGS.index(ending))
        document.setModified(False)
        return file

    def changed_elsewhere(self) -> bool:
        return bool(
            self.path
            and self.path.exists()
            and self.stamp not in (None, self.path.stat().st_mtime_ns)
        )

    def save(self, path: Path, document: QTextDocument) -> None:
        *lines, last = document.toRawText().split("\u2029")
        states = (
            document.findBlockByNumber(n).userState() if self.mixed else -1
            for n in range(len(lines))
        )
        text = "".join(
            line + [*_ENDINGS, self.ending][state]
            for line, state in zip(lines, states, strict=True)
        )
        textfile.replace(path, (self.bom + text + last).encode(errors="replace"), 0o644)
        self.path, self.stamp = path, path.stat().st_mtime_ns
        document.setModified(False)
