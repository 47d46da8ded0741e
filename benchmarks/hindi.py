"""How often a misspelling gets its correction, how often a right word gets one, and synonyms."""

import argparse
import random
from pathlib import Path

from ime import Assistant
from ime.core.scripts import DEVANAGARI_WORD
from ime.core.textfile import lines, rows
from ime.languages.hindi.text import normalise

EVERYDAY = (
    "पानी घर खुश सुंदर दोस्त किताब मदद गुस्सा डर सवाल जवाब रास्ता कोशिश मुश्किल आसान जल्दी बीमारी पैसा"
    " सपना शहर आदमी छुट्टी ज़रूरी प्यार मेहनत"
)
"""Picked before the related words were worked on. Whether an answer is usable is for a reader."""

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("shared", type=Path)
parser.add_argument("--places", type=int, default=750, help="In each development file.")
options = parser.parse_args()
corpus, assistant = options.shared / "corpus/hi", Assistant("hi", personal=False)


def outcomes(before, word, limit):
    """What the word at the caret would become."""
    found = assistant.suggest(before + word, limit)
    return [normalise(c.apply(before + word)[len(before) :]).strip() for c in found]


for path in sorted(corpus.glob("eval/misspellings_*")):
    corrected = []
    for written, _, *edits in rows(path):
        starts = {found[0]: found.start() for found in DEVANAGARI_WORD.finditer(written)}
        for wrong, _, right in (edit.partition(">") for edit in " ".join(edits).split()):
            before = written[: starts.get(wrong, 0)]
            corrected.append(normalise(right) in outcomes(before, wrong, 3))
    print(f"{path.name}: {100 * sum(corrected) / len(corrected):.1f}% of {len(corrected)} in three")

for path in sorted(corpus.glob("dev/*.txt")):
    words = [(line, found) for line in lines(path) for found in DEVANAGARI_WORD.finditer(line)]
    changed = 0
    for line, found in random.Random(0).sample(words, options.places):
        first = outcomes(line[: found.start()], found[0], 1)
        changed += any(not outcome.startswith(normalise(found[0])) for outcome in first)
    print(f"{path.name}: {100 * changed / options.places:.1f}% get a correction in first place")

for word in EVERYDAY.split():
    print(word, "→", *(candidate.label for candidate in assistant.related(word, 5)))
