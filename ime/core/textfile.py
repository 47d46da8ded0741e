"""Reading and safely writing the user's text files."""

from __future__ import annotations

import lzma
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ime.core.errors import ImeError


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read into an error that names the file and the cause."""
    try:
        yield
    except UnicodeError as error:
        raise ImeError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from error
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise ImeError(
            f"Cannot read {path}: {getattr(error, 'strerror', None) or error}."
        ) from error


def lines(path: Path) -> Iterator[str]:
    """The stripped lines of a UTF-8 file, which may be compressed with xz."""
    opener = lzma.open if path.suffix == ".xz" else open
    with reading(path), opener(path, "rt", encoding="utf-8-sig") as file:
        yield from map(str.strip, file)


def replace(path: Path, data: bytes, mode: int = 0o600) -> None:
    """Write the whole file or leave it as it was. It keeps its mode, and a link stays a link."""
    target = path.resolve()
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(0, "the file is read-only")
        handle, name = tempfile.mkstemp(dir=target.parent, prefix=".ime-")
        partial = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(handle)
            if target.exists():
                shutil.copymode(target, partial)
            else:
                partial.chmod(mode)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise ImeError(f"Cannot save {path}: {error.strerror}.") from error
