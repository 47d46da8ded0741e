"""Works out which text the user really wrote and kept, so that only that is learned."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ime.core.scripts import SENTENCE_ENDS
from ime.session.source import Access, Context

_LEAD = 30
"""Characters before the sentence, enough to recognise its place again."""
_LONGEST = 400
"""Text without a sentence end is learned at this length, well before it leaves the context."""
_FINISHED = re.compile(rf"[{SENTENCE_ENDS}\n]|[.!?|]\s")


@dataclass(frozen=True)
class Pick:
    text: str
    saved: int
    """How many keys it saved."""
    letters: str = ""
    """The spelling, if the user preferred this to the first conversion."""


@dataclass
class CommittedText:
    lead: str = ""
    """What stood before. It only serves to recognise the place, and is never learned."""
    text: str = ""
    picks: dict[int, Pick] = field(default_factory=dict)
    """By where in `text` each ends."""


class Journal:
    """Holds back the sentence being written. What is deleted or undone before it ends is lost."""

    def __init__(self, learn: Callable[[CommittedText], None]) -> None:
        self._learn = learn
        self._pending = CommittedText()

    def observe(self, context: Context, pick: Pick | None) -> None:
        if context.access < Access.LEARN:
            self._pending = CommittedText()
            return
        pending, stem = self._pending, context.before[: len(context.before) - len(context.typed)]
        # With no lead, it began the text.
        matches = stem.endswith if pending.lead else stem.__eq__
        kept = next(
            (
                n
                for n in range(len(pending.text), -1, -1)
                if matches(pending.lead + pending.text[:n])
            ),
            None,
        )
        if kept is not None and (context.edited or kept == len(pending.text)):
            pending.text = pending.text[:kept]
            pending.picks = {
                end: pick
                for end, pick in pending.picks.items()
                if end <= kept or (end == kept + 1 and pick.text.endswith(" "))
            }
        else:
            self.flush()
            pending = self._pending = CommittedText(stem[-_LEAD:])
        pending.text += context.typed
        if pick:
            pending.picks[len(pending.text)] = pick
        if (
            _FINISHED.search(pending.text[-len(context.typed) - 1 :])
            or len(pending.text) > _LONGEST
        ):
            self.flush()

    def flush(self) -> None:
        pending = self._pending
        self._pending = CommittedText((pending.lead + pending.text)[-_LEAD:])
        if pending.text.strip():
            self._learn(pending)

    def discard(self) -> None:
        self._pending = CommittedText()
