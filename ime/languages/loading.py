"""Loads each model once, however many assistants use it."""

from __future__ import annotations

import threading
from pathlib import Path
from weakref import WeakValueDictionary

from ime.core import limits, paths
from ime.languages.model import Language

_loaded: WeakValueDictionary[tuple[str, Path, str], Language] = WeakValueDictionary()
_lock = threading.Lock()


def load(language: str, folder: Path | None = None, device: str = "auto") -> Language:
    limits.check_choice("language", language, limits.LANGUAGES)
    limits.check_choice("device", device, limits.DEVICES)
    key = language, (folder or paths.MODELS / language).expanduser().absolute(), device
    with _lock:
        model = _loaded[key] = _loaded.get(key) or kind(language)(*key[1:])
    return model


def kind(language: str) -> type[Language]:
    """Imported only when needed, since each brings its own libraries."""
    if language == "hi":
        from ime.languages.hindi.model import Hindi

        return Hindi
    if language == "tang":
        from ime.languages.chinese.poems import Tang

        return Tang
    from ime.languages.chinese.model import Chinese

    return Chinese
