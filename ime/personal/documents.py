"""The paragraphs of a user's own writing: plain text, Markdown, .docx and .odt."""

from __future__ import annotations

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from ime.core import textfile
from ime.core.errors import ImeError

MOST_BYTES = 200_000_000
_BODIES = {".docx": "word/document.xml", ".odt": "content.xml"}
_BREAKS = {"tab": " ", "s": " ", "br": "\n", "cr": "\n", "line-break": "\n"}
_NOT_WRITING = {
    "del",
    "moveFrom",
    "instrText",
    "tracked-changes",
    "annotation",
    "note-citation",
    "Fallback",
}
_MARKDOWN = [
    (re.compile(r"\A---\n.*?\n---$|^(```|~~~).*?^\1|<!--.*?-->", re.M | re.S), ""),
    (re.compile(r"!?\[([^\[\]\n]*)\]\([^()\n]*\)"), r"\1"),
    (re.compile(r"^(?:#+|>+|[-+*]|\d+[.)]) +|`[^`\n]*`|</?[a-z][^<>\n]*>|[*_~]+", re.M), ""),
]


def paragraphs(path: Path) -> list[str]:
    suffix = path.suffix.lower()
    with textfile.reading(path):
        _check_size(path, path.stat().st_size)
        text = (
            _office(path, _BODIES[suffix]) if suffix in _BODIES else "\n".join(textfile.lines(path))
        )
    if suffix in (".md", ".markdown"):
        for pattern, kept in _MARKDOWN:
            text = pattern.sub(kept, text)
    return list(filter(None, map(str.strip, text.split("\n"))))


def _check_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise ImeError(
            f"{path} holds more than {MOST_BYTES // 10**6} MB. Split it into smaller files."
        )


def _office(path: Path, body: str) -> str:
    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(path, archive.getinfo(body).file_size)
            return "".join(_text(ElementTree.fromstring(archive.read(body))))
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        RuntimeError,
        ElementTree.ParseError,
    ) as error:
        cause = f"is damaged, locked with a password, or not a {path.suffix} document"
        raise ImeError(f"{path} {cause}.") from error


def _text(element: ElementTree.Element) -> Iterator[str]:
    tag = element.tag.rpartition("}")[2]
    if tag not in _NOT_WRITING:
        yield _BREAKS.get(tag) or element.text or ""
        for child in element:
            yield from _text(child)
            yield child.tail or ""
        if tag in ("p", "h"):
            yield "\n"
