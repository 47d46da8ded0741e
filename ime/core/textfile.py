"""Reading the user's text files, in whichever encoding they came."""

from __future__ import annotations

import io
import lzma
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from ime.core import encoding, limits
from ime.core.errors import ImeError

_LONGEST_LINE = 100_000
"""Characters. A longer line comes in pieces, since cutting one into words takes 300 bytes each."""
_LINE = re.compile(rf"\S.{{0,{_LONGEST_LINE - 1}}}")
_BLOCK = 1 << 20


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read into an error that names the file and the cause."""
    try:
        yield
    except UnicodeError as error:
        cause = "is damaged, is not text, or has an encoding that ime cannot tell"
        raise ImeError(f"{path} {cause}. Save it as UTF-8 and try again.") from error
    except MemoryError as error:
        raise ImeError(f"There is not enough memory to read {path}.") from error
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise ImeError(
            f"Cannot read {path}: {getattr(error, 'strerror', None) or error}."
        ) from error


def check_size(path: Path, size: int, most: int) -> None:
    if size > most:
        raise ImeError(f"{path} holds more than {most // 10**6} MB. Split it into smaller files.")


def read(path: Path) -> str:
    """The whole text of a file, which may be compressed with xz."""
    with reading(path), _unpacked(path) as file:
        # Seeking in an xz file unpacks it without keeping anything.
        file.seek(limits.FILE_BYTES)
        check_size(path, limits.FILE_BYTES + len(file.read(1)), limits.FILE_BYTES)
        file.seek(0)
        return decode(file)


def decode(file: IO[bytes]) -> str:
    """Without its BOM, and with \\n for every line ending."""
    with _as_text(file) as text:
        return text.read()


def lines(path: Path) -> Iterator[str]:
    """The stripped lines of a file of any size, which may be compressed with xz."""
    with reading(path), _unpacked(path) as file, _as_text(file) as text:
        yield from map(str.strip, iter(partial(text.readline, _LONGEST_LINE), ""))


def split(text: str) -> Iterator[tuple[int, str]]:
    """Where each line that is not blank starts, and the line stripped, one at a time."""
    return ((line.start(), line[0].rstrip()) for line in _LINE.finditer(text))


def files_in(folder: Path, endings: tuple[str, ...]) -> list[Path]:
    """At any depth, without hidden files and folders, and without Word's lock files."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.name.lower().endswith(endings)
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        and path.is_file()
    )


@contextmanager
def _unpacked(path: Path) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        file: IO[bytes] = stack.enter_context(path.open("rb"))
        if not path.is_file():  # a pipe, which cannot be read twice
            pipe, file = file, io.BytesIO()
            while block := pipe.read(_BLOCK):
                check_size(path, file.tell() + file.write(block), limits.FILE_BYTES)
            file.seek(0)
        yield stack.enter_context(lzma.open(file)) if path.suffix.lower() == ".xz" else file


def _as_text(file: IO[bytes]) -> IO[str]:
    codec = encoding.of(file)
    bom = "\ufeff".encode(codec, "ignore")
    if file.read(len(bom)) != bom:
        file.seek(0)
    return io.TextIOWrapper(file, codec)


def rows(path: Path) -> Iterator[list[str]]:
    """The cells of each line of a table, without comments and headers."""
    return (line.split("\t") for line in lines(path) if "\t" in line and not line.startswith("#"))
