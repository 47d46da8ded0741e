"""Where the popup goes. Pure arithmetic on rectangles."""

from __future__ import annotations

from collections.abc import Sequence

from ime.session.source import Rect

GAP = 4


def nearest(caret: Rect, screens: Sequence[Rect]) -> int:
    def distance(screen: Rect) -> int:
        return abs(caret.x - _clamp(caret.x, screen.x, screen.width - 1)) + abs(
            caret.y - _clamp(caret.y, screen.y, screen.height - 1)
        )

    return min(range(len(screens)), key=lambda i: distance(screens[i]))


def to_logical(caret: Rect, screens: Sequence[tuple[Rect, float]]) -> Rect:
    """From device pixels, given each screen and its scale. Qt leaves a screen's corner unscaled."""
    devices = [
        Rect(s.x, s.y, round(s.width * scale), round(s.height * scale)) for s, scale in screens
    ]
    screen, scale = screens[nearest(caret, devices)]
    x, y = screen.x + (caret.x - screen.x) / scale, screen.y + (caret.y - screen.y) / scale
    return Rect(round(x), round(y), round(caret.width / scale), round(caret.height / scale))


def place(caret: Rect, width: int, height: int, screen: Rect) -> Rect:
    """Below the caret's line, or above it where there is no room, and wholly on the screen."""
    y = caret.y + caret.height + GAP
    if y + height > screen.y + screen.height:
        y = caret.y - GAP - height
    return Rect(
        _clamp(caret.x, screen.x, screen.width - width),
        _clamp(y, screen.y, screen.height - height),
        width,
        height,
    )


def _clamp(value: int, start: int, room: int) -> int:
    return max(start, min(value, start + room))


def squeeze(widths: list[int], favoured: int, room: int) -> list[int]:
    """Narrows the widest cells until the row fits. The favoured one keeps up to half of it."""
    if sum(widths) <= room:
        return widths
    narrowed = list(widths)
    narrowed[favoured] = min(widths[favoured], room // 2)
    others = sorted(set(range(len(widths))) - {favoured}, key=widths.__getitem__)
    room -= narrowed[favoured]
    for done, cell in enumerate(others):
        narrowed[cell] = min(widths[cell], room // (len(others) - done))
        room -= narrowed[cell]
    narrowed[favoured] = min(widths[favoured], narrowed[favoured] + room)
    return narrowed
