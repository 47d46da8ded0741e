"""Finds names that the models lack, in text that was cut into the words that they have."""

from __future__ import annotations

from collections.abc import Iterator, Set

from ime.core.scripts import HAN_RUN
from ime.languages.chinese.segmenter import guess_words

_SURNAMES = {
    *"王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖萧田董袁潘蒋蔡余杜叶程苏魏吕丁任",
    *"沈姚卢姜崔钟谭陆汪范金石廖贾夏韦傅方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵钱严覃武戴莫孔汤",
    *"康易乔赖文施洪辛柯庄温俞章鲁葛伍申尤毕聂焦柳邢岳齐梅殷颜倪翟牛樊兰安路耿詹纪舒祁蓝虞凌霍欧童苗",
    *(
        "欧阳",
        "司马",
        "上官",
        "诸葛",
        "皇甫",
        "司徒",
        "令狐",
        "慕容",
        "夏侯",
        "尉迟",
        "端木",
        "东方",
    ),
}
"""The commonest, less those that are mostly prepositions, such as 于 and 向."""
_NO_GIVEN_NAME = frozenset(
    "的了是在和与跟把被给对说也都就要会有不没来去这那你我他她它们吗呢吧啊很个些到等得地着过"
)
_COUNTING = frozenset("0一二两三四五六七八九十百千万几每这那半上下本很最更较太")
"""After these, 张, 周 and 高 are no surnames."""


def unknown_names(words: list[str], common: Set[str]) -> Iterator[tuple[int, str]]:
    """With the token where each starts. `common` words side by side are just words."""
    yield from dict.fromkeys(
        [*_in_single_characters(words, common), *_after_surnames(words, common)]
    )


def _in_single_characters(words: list[str], common: Set[str]) -> Iterator[tuple[int, str]]:
    def may_be_name(characters: str) -> bool:
        return len(characters) > 1 and not all(character in common for character in characters)

    loose = "".join([word if len(word) == 1 else " " for word in words])
    for run in HAN_RUN.finditer(loose):
        start = run.start()
        for word in guess_words(run[0]) if may_be_name(run[0]) else ():
            if may_be_name(word):
                yield start, word
            start += len(word)


def _after_surnames(words: list[str], common: Set[str]) -> Iterator[tuple[int, str]]:
    """If a second character is a common word, the name may end before it or after it."""
    for start, surname in enumerate(words):
        if surname not in _SURNAMES or (start and words[start - 1][-1] in _COUNTING):
            continue
        first, second = [*words[start + 1 : start + 3], "", ""][:2]
        is_longer = _may_be_given(first + second) and bool(second)
        if is_longer:
            yield start, surname + first + second
        if _may_be_given(first) and (not is_longer or second in common):
            yield start, surname + first


def _may_be_given(name: str) -> bool:
    return len(name) <= 2 and bool(HAN_RUN.fullmatch(name)) and _NO_GIVEN_NAME.isdisjoint(name)
