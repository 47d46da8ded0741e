"""How a user spells."""

from __future__ import annotations

from dataclasses import dataclass

NO_SHUANGPIN = "none"


@dataclass(frozen=True)
class Spelling:
    script: str | None = None
    """That candidates are shown in. Words and readings differ with it too."""
    fuzzy: frozenset[str] = frozenset()
    shuangpin: str = NO_SHUANGPIN
    correct_slips: bool = True

    def mode_key(self, letter: str) -> str:
        """No full pinyin starts with this letter. Shuangpin does, so there it takes a capital."""
        return letter if self.shuangpin == NO_SHUANGPIN else letter.upper()
