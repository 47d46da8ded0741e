"""The candidates, their pages and the highlight, and the request that they answer."""

from __future__ import annotations

from dataclasses import dataclass
from os.path import commonprefix

from ime.config.settings import Profile
from ime.core import limits
from ime.core.candidate import Candidate
from ime.pipeline import eagerness
from ime.pipeline.query import Kind

FIRST_PAGES = 3
"""Asked for at first. Few people page further, and then more are fetched."""
_GROWTH = 4


@dataclass(frozen=True, eq=False)
class Request:
    kind: Kind
    profile: Profile
    text: str
    letters: str
    limit: int
    caret: int | None = None
    """In the letters, if only those up to it are to be converted."""
    earlier_pick: str = ""
    """Is highlighted, if it is among the candidates."""
    covers: str = ""
    """The end of `text` that lies after the caret."""
    wanted: bool = False
    """Whether the user has shown that they want predictions, so that less likely ones will do."""


class Menu:
    def __init__(self, page_size: int) -> None:
        self.page_size = page_size
        self.clear()

    def clear(self) -> None:
        self.request: Request | None = None
        self.waiting = False
        self.candidates: list[Candidate] = []
        self.withheld: list[Candidate] = []
        """Predictions that are worth showing only if the user stops typing."""
        self.highlighted = 0
        self._converted = ""
        """The letters that the candidates are for."""

    def expect(self, request: Request) -> None:
        """Conversions stay up until the new ones come, so that the list does not flicker."""
        self.request, self.waiting, self.withheld = request, True, []
        if request.kind is not Kind.CONVERT:
            self.candidates = []

    def fill(self, request: Request, candidates: list[Candidate]) -> None:
        if request.kind is Kind.CONVERT and not candidates:  # the model failed
            candidates = [Candidate(request.letters, len(request.letters))]
        if request.kind is Kind.PREDICT:
            judged = candidates, request.profile.typed_language, request.profile.eagerness
            if not eagerness.opens(*judged, request.wanted):
                self.withheld = candidates if eagerness.opens(*judged, wanted=True) else []
                candidates = []
        self.candidates, self.waiting, self._converted = candidates, False, request.letters
        labels = [candidate.label for candidate in candidates] if request.earlier_pick else []
        if request.earlier_pick in labels:
            self.highlighted = labels.index(request.earlier_pick)
        self.highlighted = max(0, min(self.highlighted, len(candidates) - 1))

    def reveal(self) -> None:
        self.candidates, self.withheld = self.withheld, []

    @property
    def page_start(self) -> int:
        return self.highlighted // self.page_size * self.page_size

    @property
    def page(self) -> list[Candidate]:
        return self.candidates[self.page_start : self.page_start + self.page_size]

    def breaks(self, letters: str) -> list[int]:
        """Between the syllables of the highlighted conversion, as far as it is of these letters."""
        conversions = [*self.candidates[self.highlighted :][:1], *self.candidates]
        breaks = next((candidate.breaks for candidate in conversions if candidate.breaks), ())
        return [at for at in breaks if at < len(commonprefix([letters, self._converted]))]

    def move(self, step: int) -> int | None:
        """Move the highlight. Returns how many conversions to ask for, if they are running out."""
        target, last = self.highlighted + step, len(self.candidates) - 1
        if target >= 0 and target // self.page_size <= last // self.page_size:
            self.highlighted = min(target, last)
        request = self.request
        if not request or request.kind is not Kind.CONVERT or last + 1 != request.limit:
            return None
        if request.limit >= min(target + 2 * self.page_size, limits.CANDIDATES):
            return None
        return min(_GROWTH * request.limit, limits.CANDIDATES)
