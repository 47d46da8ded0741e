"""Numbers in Chinese characters: `v123` is 壹佰贰拾叁."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ime.core.candidate import Candidate

KEY = "v"
REQUEST = re.compile(r"[vV][0-9]{1,16}(?:\.[0-9]{0,8})?")
"""Sixteen digits reach thousands of 万亿."""
AT_END = re.compile(rf"(?<![A-Za-z0-9]){REQUEST.pattern}\Z")
LONGEST = 32
_DIGITS = "零一二三四五六七八九"
_CAPITALS = str.maketrans("一二三四五六七八九十百千两〇", "壹贰叁肆伍陆柒捌玖拾佰仟贰零")
_TAIWAN = str.maketrans("贰叁陆万亿点", "貳參陸萬億點")
_NUMBER = re.compile("(?=.*[十百千万亿])[零一二两三四五六七八九十百千万亿]{2,}(?:元整?)?")


def written(request: str, script: str | None) -> Iterator[Candidate]:
    whole, _, fraction = request[1:].partition(".")
    decimals = f"点{digit_by_digit(fraction)}" if fraction else ""
    in_full = _in_full(int(whole))
    forms = [
        (in_full + decimals).translate(_CAPITALS),
        _amount(int(whole), fraction).translate(_CAPITALS),
        plain(int(whole)) + decimals,
        digit_by_digit(whole).replace("零", "〇") + decimals,
    ]
    if fraction:  # who types decimals for capitals is writing a sum of money
        forms[:2] = forms[1::-1]
    for form in filter(None, forms):
        text = form.translate(_TAIWAN) if script == "traditional" else form
        yield Candidate(text, len(request), verbatim=True)


def in_capitals(text: str, taiwan: bool) -> str:
    """A number that was typed in pinyin, as a cheque has it. Empty for any other text."""
    if not _NUMBER.fullmatch(text):
        return ""
    capitals = re.sub("^十", "一十", text).translate(_CAPITALS)
    return capitals.translate(_TAIWAN) if taiwan else capitals


def plain(number: int) -> str:
    return re.sub("^一十", "十", _in_full(number))


def digit_by_digit(digits: str) -> str:
    return "".join(_DIGITS[int(digit)] for digit in digits)


def _in_full(number: int) -> str:
    """One 零 stands for any zeros between two other digits."""
    for size, name in ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十")):
        if number >= size:
            many, rest = divmod(number, size)
            gap = "零" if 0 < rest < size // 10 else ""
            return _in_full(many) + name + gap + (_in_full(rest) if rest else "")
    return _DIGITS[number]


def _amount(yuan: int, fraction: str) -> str:
    """Empty if it has parts of a fen, which rounding would change."""
    if len(fraction.rstrip("0")) > 2:
        return ""
    jiao, fen = map(int, fraction.ljust(2, "0")[:2])
    text = _in_full(yuan) + "元" if yuan or not (jiao or fen) else ""
    if jiao:
        text += _DIGITS[jiao] + "角"
    elif fen and yuan:
        text += "零"
    if fen:
        return text + _DIGITS[fen] + "分"
    return text if jiao else text + "整"
