"""What a key can be bound to."""

from enum import StrEnum, auto


class Command(StrEnum):
    """Those down to PAUSE are also the names in the settings' `[keys]` table."""

    ACCEPT = auto()
    NEXT = auto()
    PREVIOUS = auto()
    NEXT_PAGE = auto()
    PREVIOUS_PAGE = auto()
    CLOSE = auto()
    FORGET = auto()
    RELATED = auto()
    SWITCH = auto()
    PAUSE = auto()

    SELECT = auto()
    """Take the candidate that the key's digit names."""
    INSERT = auto()
    """Add the key's letter to the composition."""
    BACKSPACE = auto()
    DELETE = auto()
    CARET_LEFT = auto()
    CARET_RIGHT = auto()
    CARET_HOME = auto()
    CARET_END = auto()
    COMMIT_RAW = auto()
    """Put the composition into the text as it was typed."""
    COMMIT_RAW_AND_PASS = auto()
    """Then the key goes on to the application."""
    LEAVE_AND_PASS = auto()
    """The same, except that a word which was opened again and not changed is put back."""
    REOPEN = auto()
    """Turn the word before the caret back into its letters."""
    ACCEPT_AND_RETYPE = auto()
    """Take the highlighted conversion, and then treat the key anew."""
    ABBREVIATE = auto()
    """Write the letters and the key's mark as an abbreviation."""
    BEGIN_ADDRESS = auto()
    """Take the last keys for the start of a web or mail address, and then treat the key anew."""
    PUNCTUATE = auto()
    TOGGLE_ENGLISH = auto()


GLOBAL = (Command.RELATED, Command.SWITCH, Command.PAUSE)
"""The commands that work whether or not the popup shows."""
