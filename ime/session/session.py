"""The typing state: what each key does, and which candidates show. One for all text sources."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from ime.config.settings import EAGERNESS, GLOBAL, Profile, Settings
from ime.core import limits
from ime.core.candidate import Candidate
from ime.core.keys import Key
from ime.session import punctuation as writing
from ime.session.journal import Journal, Lesson, Pick
from ime.session.source import Access, Context, TextSource, View

_COMPOSING = {
    "Space": "accept", "Up": "previous", "Left": "previous", "Down": "next", "Right": "next",
    "-": "previous_page", "PgUp": "previous_page", "=": "next_page", "PgDown": "next_page",
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Request:
    kind: Literal["predict", "convert", "related"]
    profile: Profile
    text: str
    letters: str
    limit: int


class Host(Protocol):
    """What the session needs of the program around it."""

    def ask(self, request: Request) -> None:
        """Call `Session.answer` later. An earlier request need not be answered any more."""

    def learn(self, profile: Profile, lesson: Lesson) -> None: ...

    def forget(self, profile: Profile, word: str) -> None: ...

    def select(self, profile: Profile) -> None:
        """Make this the current profile, and call `Session.configure`."""

    def pick_refused(self) -> None:
        """A pick could not be put into the text."""

    def state_changed(self) -> None:
        """`paused` or `english` has changed."""


class Session:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host, self.settings = host, settings
        self._actions = settings.keys.actions()
        self.paused = self.english = False
        self.source: TextSource | None = None
        self.view = View()
        self._context = Context()
        self._journal = Journal(lambda lesson: host.learn(self.settings.current, lesson))
        self._letters = ""
        self._candidates: list[Candidate] = []
        self._highlighted = 0
        self._request: Request | None = None
        self.waiting = False
        self._held: deque[Key] = deque()
        """Keys typed ahead of the conversions that they choose from."""
        self._pick: Pick | None = None
        self._spaced = ""
        """The end of the text, if its last space came with a pick."""
        self._absorbs = writing.CLOSERS
        self._shift_alone = False

    def configure(self, settings: Settings) -> None:
        if settings.private:
            self._journal.discard()
        if settings.current != self.settings.current:
            self.settle()
            self._journal.flush()
            self.english = False
        self.settings, self._actions = settings, settings.keys.actions()

    def pause(self, paused: bool) -> None:
        self.settle()
        self.leave(self.source)
        self.paused = paused
        self._host.state_changed()

    def observe(self, source: TextSource, context: Context) -> None:
        """The text or the caret has changed. A source reports its own edits this way too."""
        if source is not self.source:
            self.leave(self.source)
            self.source = source
        pick, self._pick = self._pick, None
        spaced, self._spaced = self._spaced, ""
        if self.paused or not context.access:
            context, self._letters = Context(access=Access.NOTHING), ""
        if self.settings.private:
            context = replace(context, access=min(context.access, Access.PREDICT))
        self._context = context
        following = (
            context.edited and not pick and self.settings.follow_script and not self._letters
        )
        profile = following and writing.profile_for(self.settings, context.before)
        if profile and profile != self.settings.current:
            self._host.select(profile)
        self._journal.observe(context, pick if pick and pick.text.endswith(context.typed) else None)
        if pick and context.before.endswith(pick.text) and pick.text.endswith(" "):
            self._spaced = context.before[-20:]
        if spaced and context.typed in self._absorbs and context.before[:-1].endswith(spaced):
            self._clear()
            source.apply(Candidate(context.typed, 2), context.before)
        elif self._letters:
            self._ask("convert")
        elif (
            context.edited
            and not context.selecting
            and context.access >= Access.PREDICT
            and writing.ends_in(self.settings.current.language, context.before)
        ):
            self._ask("predict")
        else:
            self._clear()

    def leave(self, source: TextSource | None) -> None:
        """The source has lost the focus."""
        if source is self.source:
            self._journal.flush()
            self._letters, self._pick, self._spaced = "", None, ""
            self._held.clear()
            self._clear()
            self.source, self._context = None, Context()

    def settle(self) -> None:
        """Put what is being composed into the text as typed, and close the popup."""
        letters = self._letters + "".join(key.character for key in self._held)
        self._letters = ""
        self._held.clear()
        self._clear()
        if letters:
            self._type(letters)

    def dismiss(self) -> None:
        """Close predictions that show. An answer that is on its way still comes."""
        if not self._letters and not self.waiting:
            self._clear()

    def answer(self, request: Request, candidates: list[Candidate]) -> None:
        if request is not self._request:
            return
        profile = request.profile
        likely = sum(c.probability for c in candidates[:5]) >= EAGERNESS[profile.eagerness]
        if request.kind == "convert":
            candidates = candidates or [Candidate(request.letters, len(request.letters))]
        self._candidates = candidates if likely or request.kind != "predict" else []
        self._highlighted = max(0, min(self._highlighted, len(self._candidates) - 1))
        self.waiting = False
        while self._held and not self._must_wait(self._held[0]):
            if not self._press(key := self._held.popleft()) and self.source:
                self.source.replay(key)
        self._show()

    def key(self, source: TextSource, key: Key) -> bool:
        """Whether the session took the key. If not, it belongs to the application."""
        tapped = self._shift_alone and key.released and key.name == "Shift"
        self._shift_alone = (
            key.name == "Shift" and not key.released and not key.modifiers - {"Shift"}
        )
        if tapped and source is self.source and self._can_compose():
            self._held.append(
                replace(key, released=False)
            ) if self._held else self._toggle_english()
        if key.released or key.is_modifier:
            return False
        if (action := self._actions.get(key.chord)) in GLOBAL:
            self.command(str(action))
            return True
        if source is not self.source:
            return False
        if self._held or self._must_wait(key):
            self._held.append(key)
            self._show()
            return True
        return self._press(key)

    def takes(self) -> list[str]:
        """The chords that the session would take now, outside a composition."""
        if not self.view.page:
            return []
        digits = [f"Alt+{n + 1}" for n in range(len(self.view.page))]
        return digits + [
            chord for chord in self._actions if self._action(chord) not in (None, *GLOBAL)
        ]

    def command(self, action: str) -> None:
        """Do what the key of this name in the settings does."""
        size, profiles = self.settings.current.candidates, self.settings.profiles
        steps = {"next": 1, "previous": -1, "next_page": size, "previous_page": -size}
        if action in steps:
            self._move(steps[action])
        elif action == "accept":
            self.pick(self._highlighted % size)
        elif action == "close":
            self._letters = ""
            self._clear()
        elif action == "forget":
            self._host.forget(self.settings.current, self._candidates[self._highlighted].label)
            self._ask(self._request.kind if self._request else "predict")
        elif action == "related" and not self._letters and self._context.access >= Access.PREDICT:
            if (profile := self.settings.profile_for("hi")) and not self._context.selecting:
                self._ask("related", profile=profile)
        elif action == "switch":
            self._host.select(profiles[(profiles.index(self.settings.current) + 1) % len(profiles)])
        elif action == "pause":
            self.pause(not self.paused)

    def pick(self, place: int, by_space: bool = False) -> None:
        """Take a candidate of the page that shows."""
        size = self.settings.current.candidates
        index = self._highlighted // size * size + place
        if self.waiting or not 0 <= place < size or index >= len(self._candidates):
            return
        candidate, letters = self._candidates[index], self._letters
        text, removed = candidate.converted, 0 if letters else candidate.replace
        if text.endswith(" ") and self._context.after == " ":
            text = text[:-1]
        self._letters = candidate.text[len(candidate.converted) :]
        spelling = letters[: len(letters) - candidate.pending].strip("'") * (
            index > 0 and not text.isascii()
        )
        self._pick = Pick(text, 0 if letters else max(0, len(text) - removed - 1), spelling)
        self._absorbs = writing.CLOSERS if by_space else writing.CLOSERS | {" "}
        self._clear()
        if letters:
            self._type(text)
        elif not self._apply(Candidate(text, removed)):
            self._pick = None
            self._host.pick_refused()

    def _action(self, chord: str) -> str | None:
        if chord in ("Tab", "Shift+Tab") and not self._context.multiline:
            return None  # what is typed next may be meant for a password field
        return self._actions.get(chord)

    def _can_compose(self) -> bool:
        offered = bool(self.source and self.source.composes and self._context.access)
        return offered and self.settings.current.latin_input and not self.paused

    def _toggle_english(self) -> None:
        held, self._held = self._held, deque()
        self.settle()
        self._held, self.english = held, not self.english
        self._host.state_changed()

    def _extends(self, key: Key) -> bool:
        language = self.settings.current.language
        divides = key.character == "'" and language != "hi" and bool(self._letters)
        return (divides or writing.starts_composition(language, key.character)) and len(
            self._letters
        ) < limits.LETTERS

    def _must_wait(self, key: Key) -> bool:
        editing = self._extends(key) or key.chord in ("Backspace", "Return", "Esc", "Shift")
        return bool(self._letters) and self.waiting and not editing

    def _press(self, key: Key) -> bool:
        if key.name == "Shift":
            self._toggle_english()
            return True
        composing = self._can_compose() and not self.english
        if composing and self._extends(key):
            self._letters += key.character
            self._ask("convert")
            return True
        action = self._action(key.chord)
        digit = (
            key.name.isascii()
            and key.name.isdigit()
            and (key.modifiers == {"Alt"} or bool(self._letters and key.character))
        )
        if self._letters and not digit and not action:
            return self._press_composing(key)
        if self._candidates and action:
            self.command(action)
        elif self._letters and key.chord == "Esc":
            self.command("close")
        elif digit and (self._letters or 0 < int(key.name) <= len(self.view.page)):
            self.pick(int(key.name) - 1)
        else:
            return bool(key.character) and self._punctuate(key.character, composing)
        return True

    def _punctuate(self, character: str, composing: bool) -> bool:
        """Write the script's own mark for a key, and close the gap that a pick left before it."""
        language, before = self.settings.current.language, self._context.before
        mark = (composing and writing.mark(language, character, before)) or character
        absorbs = bool(self._spaced) and mark in self._absorbs
        if taken := absorbs or mark != character:
            self._spaced = ""
            if not (absorbs and self._apply(Candidate(mark, 1))):
                self._type(mark)
        return taken

    def _press_composing(self, key: Key) -> bool:
        if key.chord == "Space":
            self.pick(self._highlighted % self.settings.current.candidates, by_space=True)
        elif key.chord in _COMPOSING:
            self.command(_COMPOSING[key.chord])
        elif key.chord in ("Backspace", "Esc"):
            self._letters = self._letters[:-1] if key.chord == "Backspace" else ""
            self._ask("convert") if self._letters else self._clear()
        elif (
            key.character and not key.character.isupper()
        ):  # punctuation, or a letter past the limit
            self._held.appendleft(key)
            self.command("accept")
            if not self._letters:
                return self._press(self._held.popleft())
        else:
            letters, self._letters = self._letters, ""
            self._clear()
            self._type(letters)
            return key.chord == "Return"
        return True

    def _move(self, step: int) -> None:
        size, target = self.settings.current.candidates, self._highlighted + step
        request, last = self._request, len(self._candidates) - 1
        if target >= 0 and target // size <= last // size:
            self._highlighted = min(target, last)
        if (
            request
            and request.kind == "convert"
            and last + 1 == request.limit < min(target + 2 * size, limits.CANDIDATES)
        ):
            self._ask("convert", limit=min(4 * request.limit, limits.CANDIDATES))
        self._show()

    def _ask(
        self,
        kind: Literal["predict", "convert", "related"],
        profile: Profile | None = None,
        limit: int = 0,
    ) -> None:
        profile = profile or self.settings.current
        if not limit:
            self._highlighted = 0
        if (
            kind != "convert"
        ):  # a composition's list stays up until the new one comes, but is not picked from
            self._candidates = []
        limit = limit or profile.candidates * 3
        self._request, self.waiting = (
            Request(kind, profile, self._context.before, self._letters, limit),
            True,
        )
        self._show()
        self._host.ask(self._request)

    def _apply(self, edit: Candidate) -> bool:
        return bool(self.source and self.source.apply(edit, self._context.before))

    def _type(self, text: str) -> None:
        """What the user's own keys wrote goes in at the caret, whatever stands before it now."""
        if self.source:
            self.source.apply(Candidate(text), "")

    def _clear(self) -> None:
        self._request, self.waiting, self._candidates, self._highlighted = None, False, [], 0
        self._show()

    def _show(self) -> None:
        size = self.settings.current.candidates
        first = self._highlighted // size * size
        view = View(
            self._letters + "".join(key.character for key in self._held),
            tuple(self._candidates[first : first + size]),
            self._highlighted - first,
            first > 0,
            first + size < len(self._candidates),
            next((chord for chord in self._actions if self._action(chord) == "accept"), ""),
        )
        if view != self.view:
            self.view = view
            if self.source:
                self.source.show(view)
