"""The fixed letter scheme, by which any word can be forced. `docs/hindi.md` has its tables."""

from __future__ import annotations

import re
import string


def _table(rows: str) -> dict[str, str]:
    return dict(row.split(":") for row in rows.split())


CONSONANTS = _table(
    "k:क kh:ख g:ग gh:घ NG:ङ c:च ch:च chh:छ j:ज jh:झ NY:ञ T:ट Th:ठ D:ड Dh:ढ N:ण t:त th:थ d:द dh:ध"
    " n:न p:प ph:फ b:ब bh:भ m:म y:य r:र l:ल L:ळ v:व w:व sh:श Sh:ष s:स h:ह x:क्ष GY:ज्ञ"
    " q:क़ Kh:ख़ G:ग़ z:ज़ Zh:झ़ f:फ़ R:ड़ Rh:ढ़"
)
VOWELS = _table(
    "a:अ aa:आा A:आा i:इि ii:ईी ee:ईी I:ईी u:उु uu:ऊू oo:ऊू U:ऊू RRi:ऋृ e:एे ai:ऐै o:ओो au:औौ E:ऍॅ O:ऑॉ"
)
"""Each is the letter, then its sign."""
SIGNS = {"M": "\u0902", "MM": "\u0901", "H": "\u0903", "V": "ऽ"}
STOP = "X"
"""After a consonant it is a virama. After a vowel it only keeps the next vowel apart."""
_VIRAMA = "\u094d"
_KEYS = [*CONSONANTS, *VOWELS, *SIGNS, STOP]
_KEY = re.compile("|".join([*sorted(_KEYS, key=len, reverse=True), "[A-Z]h*"]))

_NAMES = (
    "ए बी सी डी ई एफ जी एच आई जे के एल एम एन ओ पी क्यू आर एस टी यू वी डब्ल्यू एक्स वाई जेड".split()  # noqa: SIM905
)
LETTER_NAMES = dict(zip(string.ascii_lowercase, _NAMES, strict=True))
"""Of the Latin letters, as initials are written."""
_ALIKE = _table(
    "a:अ,आ aa:आ i:इ,ई ii:ई ee:ई u:उ,ऊ uu:ऊ oo:ऊ e:ए,ऐ,ऍ ai:ऐ o:ओ,ऑ au:औ,ऑ ou:औ ri:ऋ ru:ऋ"
    " an:अं,अँ am:अं ah:अः aha:अः k:क,क़ kh:ख,ख़ g:ग,ग़ gh:घ,ग़ ng:ङ ch:च,छ j:ज,ज़ ny:ञ nj:ञ"
    " t:त,ट th:थ,ठ tt:ट d:द,ड,ड़ dh:ध,ढ,ढ़ dd:ड n:न,ण,ङ,ञ nn:ण ph:फ,फ़ f:फ,फ़ r:र,ड़,ऋ rh:ढ़ l:ल,ळ"
    " sh:श,ष s:स,श,ष ksh:क्ष tr:त्र gy:ज्ञ jn:ज्ञ shr:श्र"
)
_RETROFLEX = {"T": "टठ", "D": "डढ", "N": "ण", "S": "ष", "R": "\u093cृऋ"}


def written(letters: str) -> str:
    """A capital that the scheme does not use counts as its small letter."""
    letters = _KEY.sub(lambda key: key[0] if key[0] in _KEYS else _regular(key[0]), letters)
    keys = _KEY.findall(letters)
    text = ""
    for earlier, key in zip(["", *keys], keys, strict=False):
        joined = _VIRAMA if earlier in CONSONANTS else ""
        if key in VOWELS:
            text += VOWELS[key][1:] if joined else VOWELS[key][0]
        elif key in SIGNS:
            text += SIGNS[key]
        else:
            text += joined + CONSONANTS.get(key, "")
    return text + _VIRAMA if letters in CONSONANTS else text


def _regular(key: str) -> str:
    return key if key[0] in _KEYS else key.lower()


def as_initials(letters: str) -> str:
    return "".join(LETTER_NAMES[letter] for letter in letters.lower())


def single_letters(letters: str) -> list[str]:
    """The letters of the alphabet that sound like these, with or without an `a`."""
    sound = letters.lower()
    alike = _ALIKE.get(sound) or _ALIKE.get(sound.removesuffix("a"))
    return alike.split(",") if alike else []


def asked_for_by_capitals(letters: str) -> re.Pattern[str] | None:
    """Matches the words that have the retroflex letters. Only ट and ड start many words."""
    first = f"[{_RETROFLEX[letters[0]]}]" if letters[0] in "TD" else ""
    later = "".join(f".*[{_RETROFLEX[key]}]" for key in letters[1:] if key in _RETROFLEX)
    return re.compile(first + later) if first or later else None
