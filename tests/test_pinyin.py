"""What letters convert to, with the shipped models."""

import random
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ime import Assistant
from ime.core import limits
from ime.core.keyboard import beside
from ime.languages.chinese import numerals
from ime.languages.chinese.spellers import shuangpin


def offered(assistant, text, limit=5):
    return [candidate.label for candidate in assistant.suggest(text, limit)]


def pairs(text):
    return pytest.mark.parametrize(("text", "wanted"), [row.split("=") for row in text.split()])


@pairs(
    """jintiantianqihenhao=今天天气很好 我们要保护公民的合法quanli=权利
    这次比赛我一定会竭尽quanli=全力
    tanchu=弹出 shizhijiaobi=失之交臂 neibianju=内边距 zhaojingli=赵经理 yidianr=一点儿 ng=嗯
    zhegebugwomingtianxiu=这个bug我明天修 wozaiyongChatGPTxiedaima=我在用ChatGPT写代码
    wojiaoOkafor=我叫Okafor gengxiniOSxitong=更新iOS系统 upan=U盘 Txu=T恤 github=GitHub
    qingchashou=请查收 uniuniuniu=犇 uhspn=木 v123=壹佰贰拾叁 v10203.05=壹万零贰佰零叁元零伍分"""
)
def test_first(chinese, text, wanted):
    assert offered(chinese, text)[0] == wanted


@pairs(
    """我住在bj=北京 我住在beij=北京 xi'an=西安 xian=西安 zhonggu=中国 lv=绿 celue=策略 yinhang=银行
    chongqing=重庆 shei=谁 gaogouli=高句丽 gaojuli=高句丽 ok=ok like=like hi=hi xiongmao=🐼
    pingfangmi=㎡ yibaiershisan=壹佰贰拾叁 dengwoyixia=等我 Nihao=你好"""
)
def test_on_the_first_page(chinese, text, wanted):
    assert wanted in offered(chinese, text)


@pytest.mark.parametrize(
    "letters",
    [
        "womenmingtiankaihyi",
        "womenmingtainkaihui",
        "womenmingtiaknaihui",
        "wmoenmingtiankaihui",
        "womenmingtiankahui",
        "womenmmingtiankaihui",
    ],
)
def test_a_slip_is_corrected_unless_that_is_off(chinese, letters):
    assert offered(chinese, letters)[0] == "我们明天开会"
    plain = Assistant("zh", personal=False, correct_slips=False)
    assert offered(plain, letters)[0] != "我们明天开会"


def test_most_slips_anywhere_in_a_clause_are_corrected(chinese):
    letters, chance = "qingdajiazhunshicanjiahuiyi", random.Random(0)
    slipped = [
        letters[:i] + chance.choice(beside(c)) + letters[i + 1 :] for i, c in enumerate(letters)
    ]
    assert sum(offered(chinese, text)[0] == "请大家准时参加会议" for text in slipped) >= 20


def test_one_right_syllable_is_not_taken_for_a_slip(chinese):
    assert "的" not in offered(chinese, "se", 10)


def test_a_slip_does_not_reach_an_offensive_word(chinese):
    assert "白痴" not in offered(chinese, "baichii", 30)


def test_partial_conversions_end_on_syllables(chinese):
    found = chinese.suggest("dengwoyixia", 200)
    assert found[0].breaks == (4, 6, 8, 11)
    assert {candidate.pending for candidate in found} <= {0, 1, 3, 5, 7}
    assert "等位" not in [candidate.label for candidate in found]
    part = next(candidate for candidate in found if candidate.pending)
    assert (part.text, part.replace, part.pending) == ("等我yixia", 11, 5)


@pytest.mark.parametrize(
    ("caret", "text"), [(5, "我们yiqiqu"), (4, "我们yiqiqu"), (2, "我menyiqiqu")]
)
def test_candidates_follow_the_caret(chinese, caret, text):
    assert chinese.pipeline.convert_up_to(caret, "", 5, "womenyiqiqu")[0].text == text


def test_paging_reaches_characters_outside_the_vocabulary(chinese):
    assert "龘" not in chinese.pipeline.model.predictor.vocabulary
    assert "龘" in offered(chinese, "da", limits.CANDIDATES)


def test_fuzzy_pairs_are_options(chinese):
    assert offered(chinese, "sanhai")[0] != "上海"
    fuzzy = Assistant("zh", fuzzy=["s/sh", "an/ang"], personal=False)
    assert "上海" in offered(fuzzy, "sanhai")


def test_symbols_and_dates_never_come_first(chinese):
    today = date.today()
    assert offered(chinese, "meigui")[0] == "玫瑰"
    for letters in ("riqi", "rq", "jintian"):
        assert offered(chinese, letters).index(f"{today.year}年{today.month}月{today.day}日") > 0


@pytest.mark.parametrize("text", ["见https://example.org/women", "lina@women", "www.women"])
def test_the_end_of_an_address_is_not_converted(chinese, text):
    assert offered(chinese, text) == ["women"]


@pytest.mark.parametrize(
    ("layout", "keys"),
    [
        ("microsoft", "womfm;tmqubzj;oa"),
        ("sogou", "womfm;tmqubzj;oa"),
        ("xiaohe", "womfmktmqubwjkaa"),
        ("ziranma", "womfmytmqubzjyaa"),
    ],
)
def test_shuangpin(layout, keys):
    assistant = Assistant("zh", shuangpin=layout, personal=False)
    assert offered(assistant, keys)[0] == "我们明天去北京啊"
    assert [offered(assistant, text)[0] for text in ("vsgo", "nih", "V8")] == ["中国", "你好", "捌"]


@pytest.mark.parametrize("layout", shuangpin.layouts())
def test_every_syllable_has_keys_in_every_layout(chinese, layout):
    pinyin = chinese.pipeline.model._converter.pinyin
    speller = shuangpin.ShuangpinSpeller(pinyin, pinyin, shuangpin.layouts()[layout])
    keys = "abcdefghijklmnopqrstuvwxyz;"
    reached = {edge.first for a in keys for b in keys for edge in speller.edges(a + b, False)}
    assert reached == {pinyin.edges(syllable, False)[0].first for syllable in pinyin.whole}


@pairs(
    """0=零元整 10=壹拾元整 1005=壹仟零伍元整 100500=壹拾万零伍佰元整 0.5=伍角
    100000001=壹亿零壹元整
    16409.02=壹万陆仟肆佰零玖元零贰分 325.45=叁佰贰拾伍元肆角伍分"""
)
def test_sums_of_money(text, wanted):
    assert wanted in [candidate.text for candidate in numerals.written("v" + text, None)]


@given(
    st.integers(0, 10**16 - 1)
    | st.lists(st.sampled_from("001"), max_size=15).map(lambda d: int("1" + "".join(d)))
)
def test_a_number_in_characters_reads_back(number):
    def value(text):
        for name, size in zip("亿万千百十", [10**8, 10**4, 1000, 100, 10], strict=True):
            if name in text:
                many, rest = text.rsplit(name, 1)
                return (value(many) if many else 1) * size + value(rest.lstrip("零"))
        return "零一二三四五六七八九".index(text) if text else 0

    assert value(numerals.plain(number)) == number
    assert "零零" not in numerals.plain(number)


PIECES = [*"aeinguvxG'", "ni", "hao", "zhong", "shi", "OK", "bug", "gn", "xian"]


@given(
    st.lists(st.sampled_from(PIECES), max_size=12), st.lists(st.sampled_from(PIECES), max_size=4)
)
def test_conversions_are_sound_and_do_not_depend_on_the_way_there(chinese, pieces, detour):
    letters = "wo" + "".join(pieces)
    chinese.convert("另外", "a")
    cold = chinese.convert("", letters, 30)
    for length in range(1, len(letters)):
        chinese.convert("", letters[:length] + "".join(detour))
        chinese.convert("", letters[:length])
    assert [c.text for c in chinese.convert("", letters, 30)][:2] == [c.text for c in cold][:2]
    assert [c.probability for c in cold] == sorted((c.probability for c in cold), reverse=True)
    for candidate in cold:
        assert candidate.replace == len(letters) > candidate.pending
        assert candidate.label and letters.endswith(candidate.text[len(candidate.converted) :])
        assert all(0 < at <= len(letters) for at in candidate.breaks)
