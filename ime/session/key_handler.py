"""Decides what a key means where it is pressed, and carries that out in its turn."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ime.core import addresses
from ime.core.candidate import Candidate
from ime.core.commands import Command
from ime.core.keys import Key
from ime.session.address_keys import Address
from ime.session.composition import EDITS
from ime.session.editing import Editing
from ime.session.host import Host
from ime.session.journal import Pick
from ime.session.keymap import State
from ime.session.type_ahead import Actions, TypeAhead

SHIFT_TAP = Key("Shift")
_NEED_NO_CANDIDATES = (
    *EDITS,
    Command.INSERT,
    Command.ABBREVIATE,
    Command.COMMIT_RAW,
    Command.CLOSE,
    Command.TOGGLE_ENGLISH,
)
_PRESS_AGAIN = (Command.ACCEPT_AND_RETYPE, Command.BEGIN_ADDRESS)


class Owner(NamedTuple):
    """What the session does for the keys."""

    converting: Callable[[], bool]
    run: Callable[[Command], None]
    passed: Callable[[Key], None]
    """Hears of a key that has no command, and goes to the application."""


class KeyHandler:
    def __init__(self, host: Host, editing: Editing, owner: Owner) -> None:
        self._editing, self._owner = editing, owner
        actions = Actions(
            self._must_wait, self._press, self._replay, editing.commit_raw, editing.show
        )
        self.type_ahead = TypeAhead(host, editing.menu, actions)
        """Keys come in through this."""

    def _command(self, key: Key) -> Command | None:
        if key is SHIFT_TAP:
            return Command.TOGGLE_ENGLISH
        editing, composition = self._editing, self._editing.composition
        language = editing.profile.typed_language
        caps_lock = key.character.isupper() and not key.modifiers
        if self._owner.converting() and not (caps_lock and language.is_pinyin and not composition):
            if not composition and self._goes_back(key):
                return Command.REOPEN
            if composition.accepts(key.character, language, editing.profile.spelling):
                return Command.INSERT
            if self._addresses_shown_by(key):
                return Command.BEGIN_ADDRESS
        if composition.is_address and key.chord == "Space" and language.gap:
            return Command.COMMIT_RAW_AND_PASS
        command = editing.keymap.command(editing.state, key, editing.context.multiline)
        if command is Command.ACCEPT_AND_RETYPE and editing.abbreviation(key.character):
            return Command.ABBREVIATE
        return command

    def _goes_back(self, key: Key) -> bool:
        """Into a converted word: Backspace after it, or a letter that would touch it."""
        profile, deletes = self._editing.profile, key.chord == "Backspace"
        if not deletes and not profile.typed_language.composes(key.character, "", profile.spelling):
            return False
        converted = self._editing.converted_word()
        return converted is not None and (deletes or not converted.space)

    def _must_wait(self, key: Key) -> bool:
        pending = self._editing.state is State.COMPOSING and self._editing.menu.waiting
        return pending and self._command(key) not in _NEED_NO_CANDIDATES

    def _replay(self, key: Key) -> None:
        if self._editing.source and key is not SHIFT_TAP:
            self._editing.source.replay(key)

    def _press(self, key: Key) -> bool:
        editing, marks = self._editing, self._editing.marks
        if marks.waiting and key.chord in ("Backspace", "Esc"):
            self._owner.run(Command.CLOSE)
            return True
        if marks.waiting:
            editing.commit(marks.settle(key.character, editing.context.before, editing.profile))
        elif revised := marks.revised(key.character, editing.context.before, editing.profile):
            editing.apply(revised)
        command = self._command(key)
        if command not in _PRESS_AGAIN:
            editing.address_keys.pressed(key, editing.composition)
        return self._carry_out(command, key)

    def _press_again(self, key: Key) -> bool:
        if not self._must_wait(key):
            return self._press(key)
        self.type_ahead.put_back(key)
        return True

    def _carry_out(self, command: Command | None, key: Key) -> bool:
        editing = self._editing
        match command:
            case None:
                self._owner.passed(key)
                return False
            case Command.INSERT:
                editing.marks.own_keyboard = False
                editing.composition.insert(key.character)
                editing.convert()
            case Command.REOPEN:
                return self._reopen(key)
            case Command.SELECT:
                if not editing.composition and not 0 < int(key.name) <= len(editing.menu.page):
                    return False
                editing.pick(int(key.name) - 1)
            case Command.ACCEPT:
                editing.accept(key if key.chord == "Space" else None)
            case Command.ACCEPT_AND_RETYPE:
                editing.accept(key)
                return self._press_again(key)
            case Command.ABBREVIATE:
                editing.commit_converted(Pick(editing.abbreviation(key.character), 0))
            case Command.BEGIN_ADDRESS:
                return self._begin_address(key)
            case Command.COMMIT_RAW_AND_PASS:
                editing.commit_raw()
                return False
            case Command.LEAVE_AND_PASS:
                editing.put_back()
                editing.commit_raw()
                return False
            case Command.PUNCTUATE:
                return self._punctuate(key.character)
            case _:
                self._owner.run(command)
        return True

    def _reopen(self, key: Key) -> bool:
        """Backspace first deletes the word's space, if it has one."""
        editing, converted = self._editing, self._editing.converted_word()
        reopened = converted is not None and editing.reopen(converted)
        if key.character:
            return self._carry_out(Command.INSERT, key)
        if converted and reopened:
            if not converted.space:
                editing.composition.edit(Command.BACKSPACE)
            editing.convert()
        return reopened

    def _addresses_shown_by(self, key: Key) -> list[Address]:
        editing, composition = self._editing, self._editing.composition
        if composition.is_address or composition.caret < len(composition.letters):
            return []
        return editing.address_keys.shown_by(key, composition.letters, editing.context.before)

    def _begin_address(self, key: Key) -> bool:
        """Take back what its first keys wrote, where the text source lets us."""
        editing, shown = self._editing, self._addresses_shown_by(key)
        editing.address_keys.forget()
        for keys, converted in shown:
            if not converted or editing.apply(Candidate("", len(converted))):
                if keys != editing.composition.letters:  # its digits may have picked a part
                    editing.composition.clear()
                belongs = addresses.may_hold(key.character)
                editing.composition.become_address(keys + key.character if belongs else keys)
                editing.convert()
                return belongs or self._press(key)
        return self._press_again(key)

    def _punctuate(self, character: str) -> bool:
        """Write the script's own mark for a key, and close the gap that a pick left before it."""
        editing, mark, before = self._editing, character, self._editing.context.before
        if self._owner.converting():
            mark = editing.marks.written(character, before, editing.profile)
        closes = editing.picked_space.give_way(editing.marks.waiting or mark, before)
        if closes and editing.apply(Candidate(mark, len(" "))):
            editing.marks.space_taken()
            return True
        if mark != character:
            editing.commit(mark)
        return mark != character
