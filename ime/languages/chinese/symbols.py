"""Emoji, signs, dates and times, by their Chinese names."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta

from ime.languages.chinese import numerals
from ime.languages.chinese.lexicon import FOLDER
from ime.lm import index

FILE = "symbols.npz"
"""By name: its symbols, with spaces between them."""
_INITIALS = {"rq": "日期", "sj": "时间", "xq": "星期", "date": "日期", "time": "时间"}
_DAYS = {"日期": 0, "今天": 0, "今日": 0, "明天": 1, "昨天": -1, "后天": 2}
_WEEKDAYS = "一二三四五六日"


def named(letters: str, words: Sequence[str], taiwan: bool) -> list[str]:
    found: list[str] = []
    for name in filter(None, [_INITIALS.get(letters), *words]):
        found += _moments(name, datetime.now(), taiwan)
        found += [
            numerals.in_capitals(name, taiwan),
            *" ".join(index.shipped(FOLDER / FILE).values(name)).split(),
        ]
    return list(dict.fromkeys(filter(None, found)))


def _moments(name: str, now: datetime, taiwan: bool) -> list[str]:
    if name in _DAYS:
        day = now + timedelta(_DAYS[name])
        year = numerals.digit_by_digit(str(day.year)).replace("零", "〇")
        month_and_day = f"{day.month}月{day.day}日"
        in_words = f"{year}年{numerals.plain(day.month)}月{numerals.plain(day.day)}日"
        republic = [f"民國{day.year - 1911}年{month_and_day}"] if taiwan else []
        return [f"{day.year}年{month_and_day}", f"{day:%Y-%m-%d}", *republic, in_words]
    if name in ("时间", "现在"):
        hour = "點" if taiwan else "点"
        return [f"{now:%H:%M}", f"{now.hour}{hour}{now:%M}分", f"{now:%Y-%m-%d %H:%M}"]
    if name == "星期":
        return [week + _WEEKDAYS[now.weekday()] for week in ("星期", "週" if taiwan else "周")]
    return []
