"""The Unicode ranges of the scripts, for use inside a pattern's brackets, and sentence ends."""

import re

HAN = "\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U000323af"
DEVANAGARI = "\u0900-\u0963"
"""Letters and signs, without the dandas and digits. `\\w` would leave out the vowel signs."""
JOINERS = "\u200c\u200d"
NUKTA = "\u093c"
SENTENCE_ENDS = "。！？।"
"""The marks that always end a sentence. ASCII marks do so only before a space."""

HAN_RUN = re.compile(f"[{HAN}]+")
DEVANAGARI_WORD = re.compile(f"[{DEVANAGARI}{JOINERS}]+")
