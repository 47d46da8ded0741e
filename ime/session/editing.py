"""Changes the text, the composition and the list, and tells the text source what to show."""

from __future__ import annotations

from collections.abc import Callable

from ime.config.settings import Profile, Settings
from ime.core import addresses
from ime.core.candidate import Candidate
from ime.core.commands import Command
from ime.core.keys import Key
from ime.pipeline.query import Kind
from ime.session.address_keys import AddressKeys
from ime.session.composition import Composition
from ime.session.host import Host
from ime.session.journal import Pick
from ime.session.keymap import Keymap, State
from ime.session.menu import FIRST_PAGES, Menu, Request
from ime.session.punctuation import Marks, PickedSpace
from ime.session.reopening import Converted, RecentWords
from ime.session.source import Context, TextSource, View


class Editing:
    def __init__(self, host: Host, settings: Settings, held: Callable[[], str | None]) -> None:
        """`held` gives what the keys that wait for an answer would type, if there are any."""
        self._host, self._held = host, held
        self.source: TextSource | None = None
        self.context, self.view = Context(), View()
        self.composition, self.menu = Composition(), Menu(settings.current.candidates)
        self.marks, self.picked_space, self.address_keys = Marks(), PickedSpace(), AddressKeys()
        self.recent_words = RecentWords()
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

    def ask(
        self, kind: Kind, profile: Profile | None = None, more: int = 0, wanted: bool = False
    ) -> None:
        """With `more`, ask for that many of the same candidates, and keep the highlight."""
        profile, composition = profile or self.profile, self.composition
        if not more:
            self.menu.highlighted = 0
        limit = more or FIRST_PAGES * profile.candidates
        rest = profile.typed_language.word.match(self.context.after)
        covers = rest[0] if rest and kind is Kind.RELATED else ""
        request = Request(
            kind,
            profile,
            self.context.before + covers + composition.chosen,
            composition.letters,
            limit,
            composition.convert_up_to,
            earlier_pick="" if more else composition.reopened,
            covers=covers,
            wanted=wanted,
        )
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

    def pick(self, place: int, key: Key | None = None) -> None:
        """`key` is one that takes the candidate on its way to writing something itself."""
        if self.menu.waiting or not self.menu.request or not 0 <= place < len(self.menu.page):
            return
        candidate, covers = self.menu.page[place], self.menu.request.covers
        by_space_key = bool(key and key.chord == "Space")
        self.picked_space.picked(by_space_key)
        if self.composition:
            preferred = self.menu.page_start + place > 0
            self._choose(candidate, preferred, spaced=by_space_key or not key)
            return
        text = self._before_next(candidate.converted)
        self.unreported = Pick(text, max(0, len(text) - candidate.replace - 1), predicted=True)
        self.close_menu()
        if not self.apply(Candidate(text, candidate.replace - len(covers), covers=covers), True):
            self.edit_refused()

    def accept(self, key: Key | None = None) -> None:
        """Take the highlighted candidate. An address has none, and is taken as it is."""
        if self.composition.is_address:
            self.commit_raw()
        else:
            self.pick(self.menu.highlighted - self.menu.page_start, key)

    def abbreviation(self, mark: str) -> str:
        """What the letters and the mark write together, unless the user has chosen a word."""
        composition, language = self.composition, self.profile.typed_language
        if composition.is_address or composition.reopened or self.menu.highlighted:
            return ""
        return language.abbreviation(composition.letters, mark, self.context.before)

    def _choose(self, candidate: Candidate, preferred: bool, spaced: bool) -> None:
        composition = self.composition
        composition.choose(candidate, preferred)
        if composition:
            self.convert()
            return
        word, quoted = composition.chosen.removesuffix(" "), composition.keys.endswith("'")
        if self.profile.typed_language.gap:
            self.recent_words.add(word, composition.keys)
        text = self._before_next(composition.chosen) if spaced else word
        self.commit_converted(composition.as_pick(text))
        if quoted and (quote := self.marks.closing_quote(self.context.before, self.profile)):
            self.commit(quote)

    def commit_converted(self, pick: Pick) -> None:
        self.unreported = pick
        self.composition.clear()
        self.commit(pick.text)

    def _before_next(self, text: str) -> str:
        """Without its space, if one follows the caret."""
        return text.removesuffix(" ") if self.context.after.startswith(" ") else text

    # Going back into a word.

    def converted_word(self) -> Converted | None:
        return self.recent_words.at_caret(self.context, self.profile.typed_language)

    def reopen(self, converted: Converted) -> bool:
        """False if the text source does not let us take the word out of the text."""
        self.address_keys.forget()
        if not self.apply(Candidate("", len(converted.word + converted.space))):
            return False
        self.composition.reopen(converted.word, converted.letters)
        return True

    def put_back(self) -> None:
        """Going back into a word must not lose it, if its letters were not changed."""
        if word := self.composition.reopened:
            self.commit_converted(Pick(word, 0))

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
