"""Works out which text the user really wrote and kept, so that only that is learned."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ime.session.source import Access, Context

_LEAD, _LONGEST = 30, 400
_FINISHED = re.compile(r"[。！？।\n]|[.!?|]\s")


@dataclass(frozen=True)
class Pick:
    text: str
    saved: int
    """Keys."""
    letters: str = ""
    """The spelling, if the user preferred this to the first conversion."""


@dataclass
class Lesson:
    lead: str = ""
    """What stood before. It only serves to recognise the place, and is never learned."""
    text: str = ""
    picks: dict[int, Pick] = field(default_factory=dict)
    """By where in `text` each ends."""


class Journal:
    """Holds back the sentence being written. What is deleted or undone before it ends is lost."""

    def __init__(self, learn: Callable[[Lesson], None]) -> None:
        self._learn = learn
        self._lesson = Lesson()

    def observe(self, context: Context, pick: Pick | None) -> None:
        if context.access < Access.LEARN:
            self._lesson = Lesson()
            return
        lesson, stem = self._lesson, context.before[: len(context.before) - len(context.typed)]
        # With no lead, the lesson began the text.
        matches = stem.endswith if lesson.lead else stem.__eq__
        kept = next(
            (n for n in range(len(lesson.text), -1, -1) if matches(lesson.lead + lesson.text[:n])),
            None,
        )
        if kept is not None and (context.edited or kept == len(lesson.text)):
            lesson.text = lesson.text[:kept]
            lesson.picks = {
                end: p for end, p in lesson.picks.items() if end <= kept + p.text.endswith(" ")
            }
        else:
            self.flush()
            lesson = self._lesson = Lesson(stem[-_LEAD:])
        lesson.text += context.typed
        if pick:
            lesson.picks[len(lesson.text)] = pick
        if _FINISHED.search(lesson.text[-len(context.typed) - 1 :]) or len(lesson.text) > _LONGEST:
            self.flush()

    def flush(self) -> None:
        lesson = self._lesson
        self._lesson = Lesson((lesson.lead + lesson.text)[-_LEAD:])
        if lesson.text.strip():
            self._learn(lesson)

    def discard(self) -> None:
        self._lesson = Lesson()
