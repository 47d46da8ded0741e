"""The text, the preedit and the list that an engine sends to the application."""

from __future__ import annotations

from collections.abc import Callable

from ime.core.candidate import Candidate
from ime.core.keys import Key
from ime.platforms.linux.ibus import protocol
from ime.platforms.linux.ibus.client import Client
from ime.session.source import View
from ime.session.worker import Post

Emit = Callable[..., None]
"""Sends a signal: its name, its signature, and its arguments."""


class Output:
    """All that one event brings goes in one commit: on Wayland, a second replaces the first."""

    def __init__(self, emit: Emit, post: Post, written: Callable[[], None]) -> None:
        self._emit, self._post, self._written = emit, post, written
        self.space = ""
        """A pick's last space waits in the preedit, so that punctuation need not delete it."""
        self.underlined = ""
        self.client = Client()
        self._letters = self._unsent = ""
        self._after_caret = self._sent_caret = 0
        self._listing = False

    def delete(self, back: int, forward: int = 0) -> None:
        self._send()
        self._emit("DeleteSurroundingText", "iu", -back, back + forward)

    def edit(self, edit: Candidate, hold_space: bool) -> None:
        """Whatever it replaces besides the waiting space must have been deleted."""
        text = edit.text if edit.replace else self.space + edit.text
        self.space = " " if hold_space and text.endswith(" ") else ""
        self._unsent += text.removesuffix(self.space)
        self._post(self._send)

    def compose(self, view: View) -> None:
        """Without spaces between the syllables, since a click puts the preedit into the text."""
        self._letters, self._after_caret = view.letters, view.after_caret
        self._post(self._send)

    def list_candidates(self, view: View) -> None:
        """Show the page in the desktop's own list, or hide that list."""
        if view.page or self._listing:
            self._listing = bool(view.page)
            labels = [f"{'' if view.letters else 'Alt+'}{n + 1}" for n in range(len(view.page))]
            table = protocol.lookup_table([c.label for c in view.page], labels, view.highlighted)
            self._emit("UpdateLookupTable", "vb", table, self._listing)
            spelled = _with_caret(view) if view.page else ""
            self._emit("UpdateAuxiliaryText", "vb", protocol.text(spelled), bool(spelled))

    def hand_over(self, key: Key) -> bool:
        """Send everything before the application gets a key. True if the key deleted the space."""
        deleted = bool(self.space) and key.chord == "Backspace"
        self._unsent += "" if deleted else self.space
        self.space = ""
        self._send()
        return deleted

    def drop_preedit(self) -> None:
        """The application has put it into its text, or has emptied the box."""
        self.space = self._letters = ""
        self._send()

    def _send(self) -> None:
        if text := self._unsent:
            self._unsent = ""
            self._underline("")
            self._emit("CommitText", "v", protocol.text(text))
            self._written()
        self._underline(self.space + self._letters)

    def _underline(self, text: str) -> None:
        caret = max(0, len(text) - self._after_caret)
        if (text, caret) != (self.underlined, self._sent_caret):
            self.underlined, self._sent_caret = text, caret
            preedit = protocol.text(text, underlined=True), caret, bool(text)
            self._emit("UpdatePreeditText", "vubu", *preedit, self.client.preedit_mode)
            self._written()


def _with_caret(view: View) -> str:
    letters, caret = view.spaced()
    return f"{letters[:caret]}|{letters[caret:]}" if view.after_caret else letters
