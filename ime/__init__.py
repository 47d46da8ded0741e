"""An offline typing assistant for Chinese and Hindi."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ime.core.candidate import Candidate
from ime.core.errors import ImeError, ModelError, StoreError

if TYPE_CHECKING:
    from ime.assistant import Assistant

__all__ = ["Assistant", "Candidate", "ImeError", "ModelError", "StoreError"]


def __getattr__(name: str) -> object:
    """`Assistant` brings numpy with it, which the tray and the key grabber do without."""
    if name == "Assistant":
        from ime.assistant import Assistant

        return Assistant
    raise AttributeError(f"module 'ime' has no attribute {name!r}")
