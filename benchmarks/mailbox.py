"""What comes back from a mailbox of invented names and recurring sentences, once it is learned.

The names, their romanisations and the sentences are model-written.
"""

import argparse
import os
import random
import tempfile
from pathlib import Path
from typing import NamedTuple

from pypinyin import lazy_pinyin

from ime import Assistant
from ime.core.textfile import lines
from ime.personal.store import Store


class Mailbox(NamedTuple):
    names: dict[str, list[str]]
    """With the ways to type each in full."""
    frames: list[str]
    sentences: list[str]
    """A bar marks the end of the first few words."""
    twice: list[str]
    term: str
    """It is used twice, after a common word."""
    elsewhere: list[str]
    """Texts that end in that common word, where the term does not fit."""


CHINESE_NAMES = (
    "郗砚舟 邝芷萌 蔺昊宸 冼嘉澍 谌若汐 欧阳珞 王皓翊 李沐苒 张启铎 陈语棠 刘星屿 杨知远 赵可为"
    " 周念安 黄一苇 孙明轩 吴海岚 徐立冬 马文笙 林小满 高岚 何田 罗翀 唐果儿"
)
HINDI_NAMES = (
    "ढौंडियाल:dhaundiyal,dhoundiyal घिल्डियाल:ghildiyal,ghildiyaal तन्विषा:tanvisha,tanwisha"
    " वृषांक:vrishank,vrushank कुंतलिका:kuntalika,kuntlika ओजस्विता:ojasvita,ojaswita"
    " भट्टोवाल:bhattowal,bhattoval छिंदवानी:chhindwani,chindvani झुनझुनिया:jhunjhuniya,jhunjhunia"
    " निमिषेश:nimishesh फुलोरिया:phuloriya,fuloria सेमवालकर:semwalkar,semvalkar"
    " इरावंती:iravanti,irawanti रुद्राक्षी:rudrakshi,rudraakshee खड़कवाल:khadakwal,kharakwal"
)
MAILBOXES = {
    "zh": Mailbox(
        {name: ["".join(lazy_pinyin(name))] for name in CHINESE_NAMES.split()},
        [
            "请把材料转给{}。",
            "{}明天下午来开会。",
            "这件事由{}负责。",
            "我已经和{}谈过了。",
            "谢谢{}的帮助。",
            "{}，你好！",
        ],
        [
            "请各位在|周五下班之前把周报发到部门邮箱。",
            "请各位注意|保管好自己的门禁卡和工牌。",
            "如果时间上有|冲突，麻烦提前跟前台说一声。",
            "报销单据|请贴好以后交到三楼财务室。",
            "本周的例会|改到周四上午在小会议室举行。",
            "样品已经|寄出，收到以后请帮忙确认一下数量。",
        ],
        ["下周的评审会推迟了。", "昨天的评审会很顺利。"],
        "评审会",
        ["我最喜欢的", "这是他妈妈的", "今天的", "中国的", "一只很可爱的", "窗外的", "你的"],
    ),
    "hi": Mailbox(
        {row.split(":")[0]: row.split(":")[1].split(",") for row in HINDI_NAMES.split()},
        [
            "यह पत्र {} को दे दीजिए।",
            "{} कल दफ़्तर आएँगे।",
            "यह काम {} जी देख रहे हैं।",
            "मैंने {} से बात कर ली है।",
        ],
        [
            "कृपया अपनी साप्ताहिक |रिपोर्ट शुक्रवार शाम तक विभाग को भेज दें।",
            "कृपया अपनी गाड़ी |पीछे वाले फाटक के पास ही खड़ी करें।",
            "अगले महीने की |बैठक के लिए सभी सदस्य अपने सुझाव तैयार रखें।",
            "सामान भेज दिया |गया है, मिलने पर गिनती के लिए मुझे बता दीजिए।",
            "किसी भी जानकारी |के लिए तीसरी मंज़िल पर लेखा शाखा में आइए।",
        ],
        ["सोमवार की समीक्षा टल गई।", "कल की समीक्षा अच्छी रही।"],
        "समीक्षा",
        ["राम की ", "मेरे दोस्त की ", "भारत की ", "उसने बच्चों की ", "आज रात की ", "चाय की "],
    ),
}


def written(mailbox, other_text):
    chance = random.Random(0)
    paragraphs = [
        f.format(name) for name in mailbox.names for f in chance.sample(mailbox.frames, 2)
    ]
    paragraphs += [sentence.replace("|", "") for sentence in mailbox.sentences] * 3
    paragraphs += mailbox.twice + other_text
    chance.shuffle(paragraphs)
    return paragraphs


def measure(assistant, mailbox):
    def offered(text, limit):
        return [candidate.apply(text).strip() for candidate in assistant.suggest(text, limit)]

    checks = {
        "names first": [
            offered(letters, 1) == [name]
            for name, ways in mailbox.names.items()
            for letters in ways
        ],
        "sentences among three": [
            sentence.replace("|", "") in offered(sentence.partition("|")[0], 3)
            for sentence in mailbox.sentences
        ],
        "the term first where it does not fit": [
            offered(text, 1) == [text + mailbox.term] for text in mailbox.elsewhere
        ],
    }
    if mailbox is MAILBOXES["zh"]:
        checks["names among five by initials"] = [
            name in offered("".join(syllable[0] for syllable in lazy_pinyin(name)), 5)
            for name in mailbox.names
        ]
    return ", ".join(f"{name} {sum(found)} of {len(found)}" for name, found in checks.items())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("language", choices=MAILBOXES)
    parser.add_argument("--other", type=Path, help="a text whose first 300 paragraphs are mixed in")
    options = parser.parse_args()
    mailbox = MAILBOXES[options.language]
    paragraphs = written(mailbox, list(lines(options.other))[:300] if options.other else [])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        typed, from_file = (
            Assistant(options.language, personal=Store(Path(folder, name))) for name in "ab"
        )
        print("before:", measure(typed, mailbox))
        for paragraph in paragraphs:
            typed.learn(paragraph)
        print("typed:", measure(typed, mailbox))
        Path(folder, "mail.txt").write_text("\n".join(paragraphs), "utf-8")
        from_file.learn_file(Path(folder, "mail.txt"))
        print("from a file:", measure(from_file, mailbox))
