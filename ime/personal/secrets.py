"""Recognises sentences that must not be learned, by themselves and by what stands before them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from unicodedata import normalize

from ime.core.scripts import DEVANAGARI, SENTENCE_ENDS

REACH = 200
"""Characters before a text that it is judged with: the sentence it is in, and the one before."""

_STOP = r"(?<!नं)(?<!सं)(?<!डॉ)\.(?=\s|\Z)"
"""A full stop, which is none inside a word or after the abbreviations that addresses have."""
_SENTENCE = re.compile(rf"\n|.+?(?:(?:[{SENTENCE_ENDS}!?]|{_STOP})+|$)", re.M)
_FINISHED = re.compile(rf"(?:[{SENTENCE_ENDS}!?]|(?<!\.){_STOP})\s*\Z")
_SECRET = (
    r"密[码碼钥鑰]|口令|身份[证證]|[验驗][证證][码碼]|助[记記][词詞]"
    r"|pass ?(?:word|wd|code|phrase)|(?<![a-z])(?:pwd|pin|otp|cvv)(?:s|code)?(?![a-z])"
    r"|पास ?(?:वर्ड|कोड)|कूट ?शब्द|गुप्त ?(?:शब्द|कोड)|ओ[. ]?टी[. ]?पी|सीवीवी|पिन ?कोड"
    rf"|(?<![{DEVANAGARI}])पिन(?![{DEVANAGARI}])"
)
_NAMES_SECRET = re.compile(_SECRET)
_PRIVATE = re.compile(
    r"\d(?:[ -]?\d){4}|\w@\w|://|www\."
    r"|[\d一二三四五六七八九十] ?(?:[号號][楼樓院]|[室栋棟幢弄]|单元|單元)"
    r"|[路街巷道] ?[\d一二三四五六七八九十百零]+ ?[号號]"
    rf"|(?:मकान|फ्लैट|फ़्लैट|गली|प्लॉट|सेक्टर|खाता|आधार) ?(?:नं|संख्या|\d)|{_SECRET}"
)
"""Long numbers, street, mail and web addresses, and talk of passwords."""
_LEADS_ON = re.compile(
    r"(?:[是为為:]|如下|是(?:什[么麼]|多少|啥)|क्या है|(?:यह|ये) (?:है|रहा)|^है|\bis)"
    rf"[\s{SENTENCE_ENDS}!?.]{{0,9}}\Z"
)
"""The end of a sentence that leaves what it speaks of to the next one."""
_LETTER = re.compile(r"[^\W_]")


def is_private(text: str, before: str = "") -> bool:
    """Whether any sentence of the text must not be learned, after what stood `before` it."""
    return any(private for _, private in sentences(text, before))


def last_sentence(text: str) -> str:
    """As `sentences` would cut it, without the spaces before it."""
    return "".join(_SENTENCE.findall(text[-REACH:])[-1:]).lstrip()


def names_secret(text: str) -> bool:
    """Whether it speaks of a password or the like."""
    return bool(_NAMES_SECRET.search(_folded(text)))


def sentences(text: str, before: str = "") -> Iterator[tuple[str, bool]]:
    """The text's sentences and line breaks, and whether each sentence is private.

    The first may have begun `before`. A line that speaks of a password and does not end as a
    sentence, or a sentence that leads on to one, makes the next sentence private too.
    """
    before = before[-REACH:]
    announced = False
    for found in _SENTENCE.finditer(before + text):
        sentence = _folded(found[0])
        private = announced or bool(_PRIVATE.search(sentence))
        if private and _NAMES_SECRET.search(sentence):
            announced = bool(_LEADS_ON.search(sentence) or not _FINISHED.search(sentence))
        elif announced and _LETTER.search(sentence):
            announced = bool(_LEADS_ON.search(sentence))
        if found.end() > len(before):
            own = found[0][max(0, len(before) - found.start()) :]
            yield own, private and not own.isspace()


def _folded(text: str) -> str:
    """Without capitals, and without full-width letters, digits and marks."""
    return normalize("NFKC", text).lower().strip(" \t\r")
