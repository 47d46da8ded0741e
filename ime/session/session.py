"""The typing state, as text sources and the program see it. One serves all text sources."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from ime.config.settings import Settings
from ime.core.candidate import Candidate
from ime.core.commands import Command
from ime.core.keys import Key
from ime.pipeline import eagerness
from ime.pipeline.query import Kind
from ime.session.composition import EDITS
from ime.session.editing import Editing
from ime.session.following import profile_for_text
from ime.session.host import Host
from ime.session.journal import Journal
from ime.session.key_handler import SHIFT_TAP, KeyHandler, Owner
from ime.session.keymap import Keymap
from ime.session.menu import Request
from ime.session.mode import Mode, ShiftTap
from ime.session.source import Access, Context, TextSource, View


class Session:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host, self.settings = host, settings
        self.paused = False
        self._editing = Editing(host, settings, self._held_text)
        owner = Owner(lambda: self.converting, self.run, self._key_passed)
        self._type_ahead = KeyHandler(host, self._editing, owner).type_ahead
        self._mode = Mode()
        self._shift_tap = ShiftTap()
        self._journal = Journal(lambda committed: host.learn(self.settings.current, committed))

    @property
    def source(self) -> TextSource | None:
        return self._editing.source

    @property
    def view(self) -> View:
        """What `source` was last told to show. Nothing else keeps a copy to act on."""
        return self._editing.view

    @property
    def keymap(self) -> Keymap:
        return self._editing.keymap

    @property
    def english(self) -> bool:
        return self._mode.english

    @property
    def converting(self) -> bool:
        return self._can_compose() and not self.english

    @property
    def waiting(self) -> bool:
        return self._editing.menu.waiting

    def configure(self, settings: Settings) -> None:
        if settings.private:
            self._journal.discard()
        if settings.current != self.settings.current:
            self.finish()
            self._journal.flush()
            self._mode.profile_changed()
        self.settings = settings
        self._editing.configure(settings)

    # What text sources and the worker report.

    def observe(self, source: TextSource, context: Context) -> None:
        """The text or the caret has changed. A source reports its own edits this way too."""
        editing = self._editing
        if source is not self.source:
            self.finish()
            self.leave(self.source)
            editing.source = source
        pick, editing.unreported = editing.unreported, None
        if self.paused or not context.access:
            context = Context(access=Access.NOTHING)
            editing.drop_underlined()
        if self.settings.private:
            context = replace(context, access=min(context.access, Access.PREDICT))
        self._enter(context)
        if context.edited and not pick and not editing.composition:
            self._follow_script()
        self._journal.observe(context, pick if pick and pick.text.endswith(context.typed) else None)
        editing.address_keys.observe(context)
        if editing.profile.typed_language.word.match(context.typed) and not pick:
            editing.marks.own_keyboard = True
        if editing.picked_space.observe(context, pick):
            editing.close_menu()
            editing.apply(Candidate(context.typed, len(" " + context.typed)))
        elif editing.composition:
            editing.convert()
        elif context.edited and self._may_predict() and self._ends_in_language():
            editing.ask(Kind.PREDICT, wanted=context.copied or bool(pick and pick.predicted))
        else:
            editing.close_menu()

    def caret_moved(self, source: TextSource) -> None:
        """The caret has gone somewhere unknown. The application has seen to any letters."""
        if source is self.source:
            self._journal.place_lost()
            self._editing.drop_underlined()
            self._type_ahead.clear()
            self._editing.picked_space.forget()
            self._shift_tap.cancel()
            self._editing.close_menu()

    def resume(self, underlined: str) -> None:
        """Go on with what the source showed when it lost the focus."""
        self._editing.resume(underlined)

    def clicked(self) -> None:
        """If Shift is down, it is for the mouse."""
        self._shift_tap.cancel()

    def leave(self, source: TextSource | None) -> None:
        """The source has lost the focus."""
        if source and source is self.source:
            self.caret_moved(source)
            self._journal.flush()
            self._editing.recent_words.clear()
            self._mode.restart_field()
            self._enter(Context())
            self._editing.source = self._editing.unreported = None

    def edit_refused(self) -> None:
        """The last edit could not be made."""
        self._editing.edit_refused()

    def answer(self, request: Request, candidates: list[Candidate]) -> None:
        self._type_ahead.model_answered()
        if request is self._editing.menu.request and self.waiting:
            self._editing.menu.fill(request, candidates)
            if self._editing.menu.withheld:
                self._host.later(eagerness.PAUSE, partial(self._typing_stopped, request))
            self._type_ahead.release()

    def key(self, source: TextSource, key: Key) -> bool:
        """Whether the session took the key. If not, it belongs to the application."""
        if self._shift_tap.completed_by(key) and source is self.source and self._can_compose():
            self._type_ahead.press(SHIFT_TAP)
        if not key.pressed:
            return False
        if key.chord == "Esc" and source is self.source:
            self._editing.menu.withheld = []
        if command := self.keymap.global_keys.get(key.chord):
            self.run(command)
            return True
        return source is self.source and self._type_ahead.press(key)

    def grabbed_chords(self) -> list[str]:
        """The chords that the session would take now, outside a composition."""
        if not self.view.page:
            return []
        digits = [f"Alt+{n + 1}" for n in range(len(self.view.page))]
        return [*digits, *self.keymap.menu_keys(self._editing.context.multiline)]

    # Commands, from keys or from clicks.

    def run(self, command: Command) -> None:
        """Carry out a command that needs no key."""
        editing, menu, profiles = self._editing, self._editing.menu, self.settings.profiles
        match command:
            case Command.NEXT | Command.PREVIOUS:
                editing.move(1 if command is Command.NEXT else -1)
            case Command.NEXT_PAGE | Command.PREVIOUS_PAGE:
                editing.move(menu.page_size if command is Command.NEXT_PAGE else -menu.page_size)
            case _ if command in EDITS:
                editing.composition.edit(command)
                editing.convert()
            case Command.CLOSE:
                editing.put_back()
                editing.drop_underlined()
                editing.close_menu()
            case Command.COMMIT_RAW:
                editing.commit_raw()
            case Command.FORGET if menu.request and not menu.candidates[menu.highlighted].verbatim:
                self._host.forget(self.settings.current, menu.candidates[menu.highlighted].label)
                editing.ask(menu.request.kind, wanted=True)
            case Command.RELATED if not editing.composition and self._may_predict():
                if profile := self.settings.profile_with_related_words():
                    editing.ask(Kind.RELATED, profile)
            case Command.SWITCH:
                following = profiles.index(self.settings.current) + 1
                self._host.select(profiles[following % len(profiles)])
            case Command.TOGGLE_ENGLISH:
                editing.commit_raw()
                self._mode.toggle()
                self._host.state_changed()
            case Command.PAUSE:
                self.finish()
                self.leave(self.source)
                self.paused = not self.paused
                self._host.state_changed()

    def pick(self, place: int) -> None:
        """Take a candidate of the page that shows, for a click on it."""
        self._editing.address_keys.forget()
        self._editing.pick(place)

    def finish(self) -> None:
        """For a click, a save and the like, which cannot wait in line behind the keys.

        It waits for the answers that held keys need, and puts in the letters left over as typed.
        """
        self._shift_tap.cancel()
        self._type_ahead.wait()
        self._editing.put_back()
        self._editing.commit_raw()

    def dismiss(self) -> None:
        """Close predictions that show. An answer that is on its way still comes."""
        if not self._editing.composition and not self.waiting:
            self._editing.close_menu()

    def _typing_stopped(self, request: Request) -> None:
        if request is self._editing.menu.request and self._editing.menu.withheld:
            self._editing.menu.reveal()
            self._editing.show()

    def _held_text(self) -> str | None:
        return self._type_ahead.text if self._type_ahead else None

    def _key_passed(self, key: Key) -> None:
        if key.name == "Return" and self._mode.starts_plain:
            self._mode.restart_field()
            self._host.state_changed()

    def _enter(self, context: Context) -> None:
        self._editing.context = context
        if context.starts_plain != self._mode.starts_plain:
            self._mode.starts_plain = context.starts_plain
            self._host.state_changed()

    def _can_compose(self) -> bool:
        offered = bool(self.source and self.source.composes and self._editing.context.access)
        return offered and self.settings.current.latin_input and not self.paused

    def _may_predict(self) -> bool:
        context = self._editing.context
        return context.access >= Access.PREDICT and not context.selecting

    def _ends_in_language(self) -> bool:
        return self.settings.current.typed_language.ends(self._editing.context.before)

    def _follow_script(self) -> None:
        if self.settings.follow_script:
            profile = profile_for_text(self.settings, self._editing.context.before)
            if profile and profile != self.settings.current:
                self._host.select(profile)
