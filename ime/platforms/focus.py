"""What the text sources in other applications share, and which of them may act."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from ime.config.settings import Profile
from ime.platforms.policy import Field, Kind
from ime.session.session import Session
from ime.session.source import Rect, View
from ime.session.worker import Post

if TYPE_CHECKING:
    from ime.platforms.linux.x11.display import Screen
    from ime.platforms.linux.x11.keyboard import Keyboard


class Present(Protocol):
    def __call__(self, view: View, caret: Rect | None, grab: bool = False) -> None:
        """Show our popup at a caret given in device pixels. `grab` takes its keys from X11."""


@dataclass
class Stage:
    session: Session
    post: Post
    present: Present
    select: Callable[[Profile], None]
    own_window_active: Callable[[], bool]
    listeners: list[Callable[[], None]] = field(default_factory=list)
    """Told when the focus, or what is known of it, changes."""
    screen: Screen | None = None
    keyboard: Keyboard | None = None
    """These two exist on X11 only."""
    accessible: Field = field(default_factory=Field)
    """The focus as AT-SPI sees it."""
    engaged: Field | None = None
    """The focus as our IBus engine sees it, while that engine has it."""
    reachable: bool = True
    """Whether the accessibility bus is there."""

    def judge(self, place: Field) -> Kind:
        return place.judged(self.session.settings.excluded)

    def may_watch(self) -> bool:
        """The watcher stands back for the engine, so that only one acts on a text box."""
        wanted = self.session.settings.watch_applications and not self.session.paused
        return wanted and self.engaged is None and self.keyboard is not None

    def focused(self, place: Field) -> None:
        self.accessible = place
        self.changed()

    def watching(self, reachable: bool) -> None:
        self.reachable = reachable
        self.focused(Field())

    def changed(self) -> None:
        for listener in self.listeners:
            listener()
