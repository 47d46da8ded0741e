"""The words that take a full stop, and not a danda."""

from __future__ import annotations

from ime.languages.hindi.scheme import LETTER_NAMES


def _by_spelling(rows: str) -> dict[str, str]:
    entries = (row.split(":") for row in rows.split())
    return {letters: word for word, spellings in entries for letters in spellings.split(",")}


SPELLED = _by_spelling(
    "डॉ:dr,do,doc,daa प्रो:pro,prof पं:pt,pan,pam रु:rs,ru श्रीमती:smt मि:mr,mi मिसेज:mrs कु:ku"
    " स्व:sw,sv,swa,sva क्र:kr,kra सं:sn,san,sam नं:no,nan,nam मो:mo,mob,md,mohd लि:ltd प्रा:pvt,pra"
    " पृ:pri,pg प्र:pr उदा:uda इं:er किमी:km किग्रा:kg"
)
"""By the letters that are typed for each."""
_TITLES = frozenset("डॉ डा प्रो पं श्री श्रीमती सुश्री मि मिसेज कु स्व मो".split())  # noqa: SIM905
_ALWAYS = frozenset(
    "रु रू क्र सं नं लि प्रा पृ प्र उ म उदा इं किमी किग्रा सेमी मिमी मी ग्रा पू दि जि पो अनु वि हि ई".split()  # noqa: SIM905
)
_ALSO_WORDS = frozenset({"जी", "आई", "पी", "ओ"})
"""Names of letters that often end a sentence."""
_WORDS_FIRST = frozenset({"do", "daa", "no", "kr", "kra", "pan", "nam", "pr", "h"})
"""Letters that spell a word that often ends a sentence. Before a name they are abbreviations."""
_NAMES_SPELLED = _by_spelling(
    "ए:ae बी:bi,bee सी:si,see डी:dee एफ:ef एच:ech जे:je के:ke एल:el एम:em एन:en आर:ar,aar एस:es"
    " टी:ti,tee यू:yu वी:vi,vee"
)
_NAMES_AMONG_INITIALS = _by_spelling("डी:di जी:ji आई:ai,aai पी:pi")


def meant(letters: str, earlier: str) -> str:
    """The abbreviation that the letters stand for before a full stop, if any.

    `earlier` is the word before them, with its full stop, and is empty at the start of a sentence.
    """
    small = letters.lower()
    before_name = earlier.endswith(".") or earlier in _TITLES
    if small == "e" and letters.islower():  # as it sounds. The letter E is `E`, or `ee`
        return LETTER_NAMES["a"]
    if small in _WORDS_FIRST and earlier and not before_name and letters.islower():
        return ""
    among_initials = _NAMES_AMONG_INITIALS if before_name else {}
    tables = LETTER_NAMES, SPELLED, _NAMES_SPELLED, among_initials
    return next((table[small] for table in tables if small in table), "")


def takes_full_stop(word: str, earlier: str, following: str) -> bool:
    """`following` is the next key's character, if there is one yet."""
    if word in _ALSO_WORDS:
        return earlier.endswith(".") or (following.isascii() and following.isalpha())
    return word in _TITLES or word in _ALWAYS or word in LETTER_NAMES.values()
