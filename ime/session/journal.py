"""Works out which text the user really wrote and kept, so that only that is learned."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ime.core.scripts import SENTENCE_ENDS
from ime.personal.secrets import is_private
from ime.session.source import Access, Context

_RECOGNISED_BY = 30
"""Characters before the sentence, enough to recognise its place again."""
_LEAD = 200
"""Characters before the sentence, enough to see whether it goes on with a private one."""
_LONGEST = 400
"""Text without a sentence end is learned at this length, well before it leaves the context."""
_PLACES = 8
"""How many of the places where typing broke off are remembered: a few looks at other windows."""
_FINISHED = re.compile(rf"[{SENTENCE_ENDS}\n]|[.!?|]\s")


@dataclass(frozen=True)
class Pick:
    text: str
    saved: int
    """How many keys it saved."""
    letters: str = ""
    """The spelling, if the user preferred this to the first conversion."""
    predicted: bool = False


@dataclass
class CommittedText:
    lead: str = ""
    """What stood before. It serves to recognise and to judge the place, and is never learned."""
    text: str = ""
    picks: dict[int, Pick] = field(default_factory=dict)
    """By where in `text` each ends."""
    taken_back: bool = False
    """Whether it was learned before, and is now to be unlearned."""

    @property
    def ending(self) -> str:
        """What stands before the caret, while that is where the typing stopped."""
        return self.lead[-_RECOGNISED_BY:] + self.text

    def kept_in(self, before: str) -> int | None:
        """How much of the text a caret after `before` follows. None if it is somewhere else."""
        if self.text and before.endswith(self.ending):
            return len(self.text)
        lead = self.lead[-_RECOGNISED_BY:]
        matches = before.endswith if lead else before.__eq__  # with no lead, it began the text
        lengths = range(len(self.text), -1, -1)
        return next((n for n in lengths if matches(lead + self.text[:n])), None)

    def cut(self, length: int) -> None:
        self.text = self.text[:length]
        self.picks = {
            end: pick
            for end, pick in self.picks.items()
            if end <= length or (end == length + 1 and pick.text.endswith(" "))
        }


class Journal:
    """Holds back the sentence being written. What is deleted or undone before it ends is lost."""

    def __init__(self, learn: Callable[[CommittedText], None]) -> None:
        self._learn = learn
        self._pending = CommittedText()
        self._finished: CommittedText | None = None
        """The sentence before it, which has been learned."""
        self._maybe_selected = False
        """Whether the next thing typed could replace the sentence."""
        self._broke_off: deque[str] = deque(maxlen=_PLACES)
        """How the text ended at each. Not every application tells what stands before the caret."""

    def observe(self, context: Context, pick: Pick | None) -> None:
        if context.access < Access.LEARN:
            self.discard()
        elif context.edited:
            self._follow_edit(context, pick)
            self._maybe_selected = False
        self._maybe_selected |= context.selecting

    def place_lost(self) -> None:
        self._maybe_selected = True

    def flush(self) -> CommittedText | None:
        """Returns what was learned."""
        pending = self._pending
        is_learned = pending.text.strip() and not is_private(pending.text, self._likely_lead())
        if is_learned:
            self._learn(pending)
        self.discard()
        return pending if is_learned else None

    def discard(self) -> None:
        self._finished = None
        if self._pending.text:
            self._broke_off.append((self._likely_lead() + self._pending.text)[-_LEAD:])
        self._pending = CommittedText()

    def _likely_lead(self) -> str:
        """The sentence may go on from any place that fits. A private one is assumed."""
        lead, text = self._pending.lead, self._pending.text
        fitting = (end for end in self._broke_off if end.endswith(lead))
        return next((end for end in fitting if is_private(text, end)), lead)

    def _follow_edit(self, context: Context, pick: Pick | None) -> None:
        stem = context.before[: len(context.before) - len(context.typed)]
        if not context.typed:
            self._go_back(stem)
        if (kept := self._pending.kept_in(stem)) is not None:
            self._pending.cut(kept)
        elif self._pending.ending in stem or (context.typed and not self._maybe_selected):
            self.flush()
        else:
            self.discard()
        pending = self._pending
        pending.lead = stem[: len(stem) - len(pending.text)][-_LEAD:]
        pending.text += context.typed
        if pick:
            pending.picks[len(pending.text)] = pick
        finished = _FINISHED.search(pending.text[-len(context.typed) - 1 :])
        if finished or len(pending.text) > _LONGEST:
            self._finished = self.flush()

    def _go_back(self, stem: str) -> None:
        """A deletion in the last sentence opens that again. An emptied box may have been sent."""
        finished = self._finished
        if finished and 0 < (finished.kept_in(stem) or 0) < len(finished.text):
            self._learn(replace(finished, taken_back=True))
            self._pending, self._finished = replace(finished), None
