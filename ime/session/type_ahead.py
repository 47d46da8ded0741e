"""Keys that were typed ahead of the conversions that they choose from."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator

from ime.core.keys import Key


class TypeAhead:
    def __init__(self) -> None:
        self._keys: deque[Key] = deque()

    def __bool__(self) -> bool:
        return bool(self._keys)

    @property
    def text(self) -> str:
        """What the keys would type. It shows after the composition, so that typing never lags."""
        return "".join(key.character for key in self._keys)

    def hold(self, key: Key) -> None:
        self._keys.append(key)

    def put_back(self, key: Key) -> None:
        self._keys.appendleft(key)

    def release(self, must_wait: Callable[[Key], bool]) -> Iterator[Key]:
        """The keys in order, up to one that must wait again."""
        while self._keys and not must_wait(self._keys[0]):
            yield self._keys.popleft()

    def clear(self) -> str:
        """Returns what the keys would have typed."""
        text = self.text
        self._keys.clear()
        return text
