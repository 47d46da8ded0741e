"""The two things that we ask of glibc's allocator. Elsewhere they do nothing."""

import ctypes
import sys

_TRIM_THRESHOLD, _MMAP_MAX = -1, -4


def release_freed_memory() -> None:
    """Loading a model frees large buffers, which would otherwise stay resident."""
    _call("malloc_trim", 0)


def keep_freed_memory() -> None:
    """Each large tensor would go back to the kernel, and faulting it in again slows training."""
    _call("mallopt", _TRIM_THRESHOLD, 2**31 - 1)
    _call("mallopt", _MMAP_MAX, 0)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
