"""The application's text box as an engine knows and edits it."""

from __future__ import annotations

from ime.core.candidate import Candidate
from ime.core.keys import Key
from ime.platforms.linux.ibus.client import Client
from ime.platforms.linux.ibus.output import Output
from ime.platforms.surroundings import Surroundings

_CHECKED = 20
"""Characters before the caret that must agree for an edit. Some report only the sentence."""


class TextBox:
    def __init__(self, output: Output) -> None:
        self.output = output
        self.text = Surroundings(output.client.units)
        self.holds_preedit = False
        """Whether its last report showed that it has put the preedit into its text."""

    def serve(self, client: Client) -> None:
        self.output.client = client
        if client.units != self.text.units:
            self.text = Surroundings(client.units)

    def report(self, text: str, caret: int) -> bool:
        """Returns whether it shows a change that was not ours."""
        preedit = self.output.underlined
        self.holds_preedit = bool(preedit) and text[:caret].endswith(preedit)
        return self.text.report(text, caret, preedit)

    def edit(self, edit: Candidate, before: str) -> Candidate | None:
        """Returns the change that was made, or None if the text could not be checked."""
        if not self.text.before.endswith(before[-_CHECKED:]):
            return None
        change = edit.trimmed(before)
        if change.replace > len(self.output.space) or change.covers:
            replaced = self.text.before[len(self.text.before) - change.replace :]
            back = self.text.deletion(replaced.removesuffix(self.output.space))
            forward = self.text.deletion(change.covers)
            if back is None or forward is None or not self.text.after.startswith(change.covers):
                return None
            self.output.delete(back, forward)
        self.output.edit(change, hold_space=bool(edit.text.strip()))
        # A Wayland compositor measures a deletion by the last report. On X11 the application does.
        self.text.change(change.replace, change.text, change.covers, self.output.client.on_x11)
        return change

    def imitate(self, key: Key) -> None:
        """Do what the application would with a character, Return or Backspace."""
        if key.name == "Backspace":
            self.output.delete(1)
        else:
            self.output.edit(Candidate(key.character or "\n"), hold_space=False)

    def keep_space(self) -> None:
        """Show a pick's last space again, which the application never put into its text."""
        self.output.edit(Candidate(" "), hold_space=True)
        self.text.change(0, " ")
