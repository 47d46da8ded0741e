"""The Traditional profile, with the shipped models."""

from collections import defaultdict

import pytest
from pypinyin import lazy_pinyin

from ime import Assistant
from ime.core import limits
from ime.personal.store import Store
from tests.test_pinyin import offered, pairs


@pytest.fixture(scope="module")
def taiwan():
    return Assistant("zh", script="traditional", personal=False)


@pairs(
    """haokunnan=好困難 toufa=頭髮 taitoufaxian=抬頭發現 huanghou=皇后 yihou=以後 gongli=公里
    zheli=這裡 ganjing=乾淨 yizhimao=一隻貓 taiwan=台灣 lese=垃圾 ruanti=軟體 v23=貳拾參"""
)
def test_first(taiwan, text, wanted):
    assert offered(taiwan, text)[0] == wanted


@pairs("taiwan=臺灣 yuxiansheng=余先生 一zhi=隻 guaniu=蝸牛 baogua=包括")
def test_on_the_first_page(taiwan, text, wanted):
    assert wanted in offered(taiwan, text)


def test_taiwans_readings_do_not_crowd_the_mainlands(chinese):
    assert "和" not in offered(chinese, "han", 10)


def test_every_common_character_of_big5_can_be_typed(taiwan):
    seconds = [*range(0x40, 0x7F), *range(0xA1, 0xFF)]
    codes = [bytes([first, second]) for first in range(0xA4, 0xC7) for second in seconds]
    by_syllable = defaultdict(set)
    for character in b"".join(code for code in codes if code <= b"\xc6\x7e").decode("big5"):
        by_syllable[lazy_pinyin(character)[0]].add(character)
    assert sum(map(len, by_syllable.values())) == 5401
    for syllable, characters in by_syllable.items():
        assert characters <= set(offered(taiwan, syllable, limits.CANDIDATES))


def test_a_picked_form_is_learned_for_its_script_alone_and_can_be_forgotten():
    assistant = Assistant("zh", script="traditional")
    assistant.learn("臺灣。", [("taiwan", "臺灣")])
    assert offered(assistant, "taiwan")[:2] == ["臺灣", "台灣"]
    assert offered(assistant, "wozhuzaitaiwan")[0] == "我住在臺灣"
    assert offered(Assistant("zh", script="simplified"), "taiwan")[0] == "台湾"
    assistant.forget("臺灣")
    assert "臺灣".encode() not in Store().database.path.read_bytes()


def test_the_form_of_one_character_leaves_words_alone():
    assistant = Assistant("zh", script="traditional")
    assistant.learn("后。", [("hou", "后")])
    assert [offered(assistant, letters)[0] for letters in ("hou", "yihou")] == ["后", "以後"]
