"""Changes the text, the composition and the list, and tells the text source what to show."""

from __future__ import annotations

from collections.abc import Callable

from ime.config.settings import Profile, Settings
from ime.core import addresses
from ime.core.candidate import Candidate
from ime.core.commands import Command
from ime.pipeline.query import Kind
from ime.session.address_keys import AddressKeys
from ime.session.composition import Composition
from ime.session.host import Host
from ime.session.journal import Pick
from ime.session.keymap import Keymap, State
from ime.session.menu import FIRST_PAGES, Menu, Request
from ime.session.punctuation import Marks, PickedSpace
from ime.session.source import Context, TextSource, View


class Editing:
    def __init__(self, host: Host, settings: Settings, held: Callable[[], str | None]) -> None:
        """`held` gives what the keys that wait for an answer would type, if there are any."""
        self._host, self._held = host, held
        self.source: TextSource | None = None
        self.context, self.view = Context(), View()
        self.composition, self.menu = Composition(), Menu(settings.current.candidates)
        self.marks, self.picked_space, self.address_keys = Marks(), PickedSpace(), AddressKeys()
        self.unreported: Pick | None = None
        """A pick that the source has been given, and has not reported yet."""
        self._last_edit_picked = False
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        self.profile, self.keymap = settings.current, Keymap(settings)
        self.menu.page_size = settings.current.candidates

    @property
    def state(self) -> State:
        if self.composition:
            return State.COMPOSING
        return State.PREDICTING if self.menu.candidates else State.IDLE

    # The list.

    def ask(self, kind: Kind, profile: Profile | None = None, more: int = 0) -> None:
        """With `more`, ask for that many of the same candidates, and keep the highlight."""
        profile, composition = profile or self.profile, self.composition
        if not more:
            self.menu.highlighted = 0
        limit = more or FIRST_PAGES * profile.candidates
        text, letters = self.context.before + composition.chosen, composition.letters
        request = Request(kind, profile, text, letters, limit, composition.convert_up_to)
        self.menu.expect(request)
        self._host.ask(request)
        self.show()

    def convert(self) -> None:
        if self.composition and not self.composition.is_address:
            self.ask(Kind.CONVERT)
        else:
            self.close_menu()

    def move(self, step: int) -> None:
        if more := self.menu.move(step):
            self.ask(Kind.CONVERT, more=more)
        self.show()

    def close_menu(self) -> None:
        self.menu.clear()
        self.show()

    def show(self) -> None:
        menu, composition, held = self.menu, self.composition, self._held()
        keys = self.keymap.menu_keys(self.context.multiline)
        text, caret = composition.text, len(composition.chosen) + composition.caret
        typed = self.marks.waiting + (held or "")
        breaks = menu.breaks(composition.letters) if caret == len(text) or not typed else []
        view = View(
            letters=text[:caret] + typed + text[caret:],
            after_caret=len(text) - caret,
            breaks=tuple(len(composition.chosen) + at for at in breaks),
            page=tuple(menu.page),
            highlighted=menu.highlighted - menu.page_start,
            earlier=menu.page_start > 0,
            later=menu.page_start + menu.page_size < len(menu.candidates),
            accept=next((c for c in keys if keys[c] is Command.ACCEPT and menu.candidates), ""),
            holding=held is not None,
        )
        if view != self.view:
            self.view = view
            if self.source:
                self.source.show(view)

    # Picks.

    def pick(self, place: int, by_space_key: bool = False) -> None:
        if self.menu.waiting or not 0 <= place < len(self.menu.page):
            return
        candidate = self.menu.page[place]
        self.picked_space.picked(by_space_key)
        if self.composition:
            self._choose(candidate, preferred=self.menu.page_start + place > 0)
            return
        text = self._before_next(candidate.converted)
        self.unreported = Pick(text, max(0, len(text) - candidate.replace - 1))
        self.close_menu()
        if not self.apply(Candidate(text, candidate.replace), picked=True):
            self.edit_refused()

    def accept(self, by_space_key: bool = False) -> None:
        """Take the highlighted candidate. An address has none, and is taken as it is."""
        if self.composition.is_address:
            self.commit_raw()
        else:
            self.pick(self.menu.highlighted - self.menu.page_start, by_space_key)

    def _choose(self, candidate: Candidate, preferred: bool) -> None:
        composition = self.composition
        composition.choose(candidate, preferred)
        if composition:
            self.convert()
            return
        text = self._before_next(composition.chosen)
        self.unreported, quoted = composition.as_pick(text), composition.keys.endswith("'")
        composition.clear()
        self.commit(text)
        if quoted and (quote := self.marks.closing_quote(self.context.before, self.profile)):
            self.commit(quote)

    def _before_next(self, text: str) -> str:
        """Without its space, if one follows the caret."""
        return text.removesuffix(" ") if self.context.after == " " else text

    # The text.

    def apply(self, edit: Candidate, picked: bool = False) -> bool:
        self._last_edit_picked = picked
        return bool(self.source and self.source.apply(edit, self.context.before))

    def edit_refused(self) -> None:
        """A space left before a mark is not worth a word to the user."""
        self.unreported = None
        if self._last_edit_picked:
            self._host.pick_refused()

    def commit(self, text: str) -> None:
        """What the user's own keys wrote goes in at the caret, whatever stands before it now."""
        self.close_menu()
        if text and self.source:
            self.source.apply(Candidate(text), "")

    def commit_raw(self) -> None:
        text = self.composition.text + self.marks.waiting
        self.drop_underlined()
        self.commit(text)

    def drop_underlined(self) -> None:
        self.composition.clear()
        self.marks.waiting = ""
        self.address_keys.forget()

    def resume(self, underlined: str) -> None:
        """Letters are converted again. What was picked before them goes into the text."""
        if underlined.isascii() and addresses.ends_in_one(underlined):
            self.composition.become_address(underlined)
        else:
            language, spelling = self.profile.typed_language, self.profile.spelling
            letters = language.composition_at_end(underlined, spelling)
            self.commit(underlined.removesuffix(letters))
            self.composition.insert(letters)
        self.convert()
