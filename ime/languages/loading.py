"""The only cache of loaded models. A model is shared for as long as anything uses it."""

from __future__ import annotations

import threading
from pathlib import Path
from weakref import WeakValueDictionary

from ime.core import limits
from ime.languages.language import Language
from ime.languages.model import LanguageModel

_loaded: WeakValueDictionary[tuple[Language, Path, str], LanguageModel] = WeakValueDictionary()
_lock = threading.RLock()  # one model may load another


def load_model(
    language: Language, folder: Path | None = None, device: str = "auto"
) -> LanguageModel:
    limits.check_choice("device", device, limits.DEVICES)
    folder = (folder or language.shipped_model).expanduser().absolute()
    key = language, folder, device
    with _lock:
        model = _loaded[key] = _loaded.get(key) or language.create_model(folder, device)
    return model
