"""What the session needs of the program around it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from ime.config.settings import Profile
from ime.core.candidate import Candidate
from ime.session.journal import CommittedText
from ime.session.menu import Request


class Host(Protocol):
    def ask(self, request: Request) -> None:
        """Call `Session.answer` later. An earlier request need not be answered any more."""

    def wait_for(self, request: Request) -> list[Candidate] | None:
        """Block until the newest request is answered. None once that has taken too long."""

    def when_overdue(self, request: Request, task: Callable[[], None]) -> None:
        """Run the task when keys have waited as long for this answer as they should."""

    def later(self, seconds: float, task: Callable[[], None]) -> None:
        """Run the task on the session's thread."""

    def learn(self, profile: Profile, committed: CommittedText) -> None: ...

    def forget(self, profile: Profile, word: str) -> None: ...

    def select(self, profile: Profile) -> None:
        """Make this the current profile, and call `Session.configure`."""

    def pick_refused(self) -> None:
        """A pick could not be put into the text."""

    def state_changed(self) -> None:
        """`paused` or `english` has changed."""
