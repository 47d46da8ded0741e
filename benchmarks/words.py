"""How often a term of THUOCL's lists comes first by its pinyin, with no text before it.

It uses only the documented API, so PYTHONPATH can point it at another release.
"""

import argparse
import lzma
import random
from collections import defaultdict
from pathlib import Path

from pypinyin import lazy_pinyin

from ime import Assistant

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("shared", type=Path)
parser.add_argument("--words", type=int, default=1500)
options = parser.parse_args()

fields = defaultdict(list)
with lzma.open(
    options.shared / "corpus/zh/lexicon/words_thuocl.tsv.xz", "rt", encoding="utf-8"
) as rows:
    for word, _, documents, _, field in (row.rstrip().split("\t") for row in rows if row[0] != "#"):
        fields[field].append((-int(documents), word))

assistant = Assistant("zh", personal=False)
for commonest in (300, 1000, 3000):
    pool = [word for field in fields.values() for _, word in sorted(field)[:commonest]]
    words = random.Random(12).sample(pool, options.words)
    first = sum(assistant.suggest("".join(lazy_pinyin(word)))[0].text == word for word in words)
    print(f"of each field's {commonest} commonest: {100 * first / len(words):.1f}%")
