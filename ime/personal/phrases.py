"""The user's list of words and shortcuts, in a plain file that they may edit."""

from __future__ import annotations

import re
from collections.abc import Set
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ime.core import limits, paths, saving, textfile
from ime.core.errors import ImeError
from ime.core.scripts import DEVANAGARI_WORD, HAN_RUN

MOST_BYTES = 1_000_000
"""About 40,000 lines. A dictionary is for `ime learn`."""
LONGEST = 1000
"""Characters in a phrase."""
_HEADER = "# A line holds a shortcut, a space and its text, or just a word. \\n is a line break.\n"
_SHORTCUT = re.compile(f"[a-z][a-z';]{{0,{limits.LETTERS - 1}}}")
_LETTERS = "[A-Za-zＡ-Ｚａ-ｚ][A-Za-zＡ-Ｚａ-ｚ';]*"
_PINYIN = f"{_LETTERS}(?: {_LETTERS})*"
_WEIGHT = r"(?:\t+\d+)?"
_FORMS = [
    re.compile(
        rf"(?P<keys>{_SHORTCUT.pattern}) *\t+(?P<text>[^\t]+){_WEIGHT}"
    ),  # as `add` writes it
    re.compile(rf"(?P<text>[^\t]+)\t+(?P<keys>{_PINYIN}){_WEIGHT}"),  # as Rime does
    re.compile(r"(?P<keys>[a-z']+(?: [a-z']+)+)\s+(?P<text>[^\x00-\x7f]+)"),  # shan yu tong 单雨桐
    re.compile(rf"(?P<keys>{_LETTERS})(?:,\d+=|\s*[=＝]\s*|[,，]\s*|\s+)(?P<text>[^\t]+)"),
    re.compile(rf"(?P<text>[^\x00-\x7f]+)[ ,=]+(?P<keys>{_PINYIN})"),
    re.compile(r"(?P<keys>)(?P<text>\S+)"),
]
"""The first that fits a line reads it."""
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\t": "\\t"}
_UNESCAPED = {escape: character for character, escape in _ESCAPES.items()}


class Phrase(NamedTuple):
    text: str
    shortcut: str = ""
    """Without one, it is a word, and is typed by its sounds."""

    @classmethod
    def checked(cls, text: str, shortcut: str) -> Phrase:
        text = "\n".join(normalize("NFC", text).strip().splitlines())
        shortcut = "".join(normalize("NFKC", shortcut).lower().split())
        if not 0 < len(text) <= LONGEST:
            raise ImeError(f"A phrase must have from 1 to {LONGEST} characters.")
        if shortcut and not _SHORTCUT.fullmatch(shortcut):
            raise ImeError("A shortcut must be Latin letters.")
        if not shortcut and not (HAN_RUN.fullmatch(text) or DEVANAGARI_WORD.fullmatch(text)):
            raise ImeError("This needs a shortcut, since it is not one Chinese or Hindi word.")
        return cls(text, shortcut)

    @property
    def line(self) -> str:
        text = self.text.translate(str.maketrans(_ESCAPES))
        return f"{self.shortcut}\t{text}".lstrip()


class Contents(NamedTuple):
    phrases: list[Phrase]
    problems: list[str]
    """One for each line that could not be read. It is left as it is."""


class PhraseFile:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or paths.phrases_file()

    def version(self) -> object:
        """Something that changes whenever the file does."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    def read(self) -> Contents:
        try:
            lines = self._lines()
        except ImeError as error:
            return Contents([], [str(error)])
        phrases, problems = [], []
        for number, line in enumerate(lines, 1):
            try:
                if phrase := _parse(line):
                    phrases.append(phrase)
            except ImeError as error:
                problems.append(f"{self.path}, line {number}: {error}")
        return Contents(list(dict.fromkeys(phrases)), problems)

    def add(self, phrase: Phrase) -> None:
        if phrase not in self.read().phrases:
            self._write([*(self._lines() or _HEADER.splitlines()), phrase.line])

    def remove(self, phrases: Set[Phrase]) -> None:
        if phrases:
            self._write([line for line in self._lines() if not _holds(line, phrases)])

    def _lines(self) -> list[str]:
        if not self.path.exists():
            return []
        with textfile.reading(self.path):
            textfile.check_size(self.path, self.path.stat().st_size, MOST_BYTES)
        return textfile.read(self.path).splitlines()

    def _write(self, lines: list[str]) -> None:
        data = "".join(line + "\n" for line in lines).encode()
        textfile.check_size(self.path, len(data), MOST_BYTES)
        with suppress(OSError):  # then saving says why
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        saving.replace(self.path, data)


def _parse(line: str) -> Phrase | None:
    if not (line := line.strip()) or line.startswith(("#", ";")):
        return None
    if len(line) > 2 * LONGEST + limits.LETTERS:
        raise ImeError(f"A phrase must have from 1 to {LONGEST} characters.")
    found = next(filter(None, (form.fullmatch(line) for form in _FORMS)), None)
    if not found:
        raise ImeError("A line must hold a shortcut of Latin letters, then its text, and no more.")
    text = re.sub(r"\\[nt\\]", lambda escape: _UNESCAPED[escape[0]], found["text"])
    return Phrase.checked(text, found["keys"])


def _holds(line: str, phrases: Set[Phrase]) -> bool:
    try:
        return _parse(line) in phrases
    except ImeError:
        return False
