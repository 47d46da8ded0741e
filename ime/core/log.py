"""Reports our own faults by where they happened. An exception's message may hold typed text."""

from __future__ import annotations

import logging
import sys
import threading
import traceback
from pathlib import Path

logger = logging.getLogger("ime")


def log_internal_error(error: BaseException) -> None:
    frames = traceback.walk_tb(error.__traceback__)
    places = [f"{Path(*Path(f.f_code.co_filename).parts[-3:])}:{line}" for f, line in frames]
    logger.error("Internal error: %s at %s", type(error).__name__, ", from ".join(places[::-1]))


def log_uncaught_errors() -> None:
    """In place of Python's tracebacks, on every thread and in Qt's slots."""
    sys.excepthook = lambda kind, error, trace: log_internal_error(error)
    threading.excepthook = lambda thread: log_internal_error(thread.exc_value or thread.exc_type())
