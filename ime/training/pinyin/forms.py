"""Learns which Traditional form each character takes, from Taiwan's text and word lists."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

import numpy as np
import torch
from opencc import OpenCC

from ime.core.arrays import Array
from ime.core.scripts import HAN_RUN
from ime.languages.chinese.forms import windows
from ime.languages.chinese.lexicon import STEPS_PER_NAT
from ime.languages.chinese.traditional import to_simplified
from ime.lm import tables
from ime.training.pinyin import frequencies
from ime.training.pinyin.lists import Lists

Example = tuple[str, str, float]
"""Simplified text, its Traditional form, and how many uses it counts for."""
_MOST_FORMS = 5
_LEAST_PAIRS = 3
"""Fewer uses of one character for another are typing mistakes."""
_LEAST_WINDOW = 1.5
"""Uses. A window that the text has once says little, and there are millions of them."""
_LISTED, _NAME = 2.0, 2.0
"""The uses that a word of a list, and a surname with a title, count for at the least."""
_COMMON = 30
"""Uses in Taiwan's list."""
_PENALTY = 0.1
"""On the square of each weight, so that a window seen once is not taken for a rule."""
_ROUNDS = 150
_LEAST_WEIGHT = 2
"""In steps. A window that changes less is left out."""


def build(lists: Lists, lines: Iterable[str], path: Path) -> None:
    examples = [*_from_text(lines), *_from_lists(lists), *_false_words(lists)]
    forms = _forms(examples)
    cases: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for simplified, traditional, uses in examples:
        for at, (character, form) in enumerate(zip(simplified, traditional, strict=True)):
            if len(choices := forms.get(character, "")) > 1 and form in choices:
                cases[form, tuple(windows(simplified, at))] += uses  # type: ignore[assignment]
    seen: defaultdict[str, float] = defaultdict(float)
    for (_, found), uses in cases.items():
        for window in found:
            seen[window] += uses
    known = sorted(window for window, uses in seen.items() if uses >= _LEAST_WINDOW)
    weights = _fit(cases, forms, {window: row for row, window in enumerate(known)})
    steps = np.rint(weights * STEPS_PER_NAT).clip(-127, 127).astype(np.int8)
    kept = np.flatnonzero(np.abs(steps).max(1) >= _LEAST_WEIGHT)
    tables.save(
        path,
        forms=tables.pack(c + forms[c] for c in sorted(forms) if forms[c] != c),
        windows=tables.pack(known[row] for row in kept),
        weights=steps[kept],
    )


def _from_text(lines: Iterable[str]) -> Iterator[Example]:
    """Without the lines that hold a Simplified character, as those of a shared pad may."""
    for line in dict.fromkeys(lines):
        characters = "".join(HAN_RUN.findall(line))
        if characters and all(map(_in_big5, characters)):
            simplified = to_simplified(line)
            if len(simplified) == len(line):
                yield simplified, line, 1


def _from_lists(lists: Lists) -> Iterator[Example]:
    for simplified, traditional, uses in {
        (w.simplified, w.traditional, w.uses) for w in lists.taiwan
    }:
        if len(simplified) == len(traditional) > 1:
            yield simplified, traditional, _LISTED + math.sqrt(uses)
    surnames: dict[str, str] = {}
    for traditional, simplified, _, meaning in lists.cedict:
        if len(simplified) == len(traditional) > 1 and "variant of" not in meaning[:20]:
            yield simplified, traditional, _LISTED
        elif meaning.startswith("surname") and surnames.get(simplified) != simplified:
            surnames[simplified] = traditional
    to_taiwan = OpenCC("s2tw").convert
    for name in [*frequencies.titled(lists), *("姓" + surname for surname in surnames)]:
        at = name.startswith("姓")
        if name[at] in surnames:
            yield name, name[:at] + surnames[name[at]] + to_taiwan(name[at + 1 :]), _NAME


def _false_words(lists: Lists) -> Iterator[Example]:
    """Two words that meet as if in a third, as 抬頭 and 發現 do. Text has too few of them."""
    words = {(w.simplified, w.traditional, w.uses) for w in lists.taiwan}
    common = [w for w in sorted(words) if len(w[0]) == len(w[1]) == 2 and w[2] >= _COMMON]
    ending, starting = defaultdict(list), defaultdict(list)
    for word in common:
        ending[word[0][1]].append(word)
        starting[word[0][0]].append(word)
    for joint, written, _ in common:
        for one, other in product(ending[joint[0]], starting[joint[1]]):
            if one[1][1] + other[1][0] != written:
                yield one[0] + other[0], one[1] + other[1], _LISTED


def _forms(examples: list[Example]) -> dict[str, str]:
    """Each character's forms that Big5 has, commonest first. Failing those, OpenCC's."""
    pairs: Counter[tuple[str, str]] = Counter()
    for simplified, traditional, _ in examples:
        pairs.update(zip(simplified, traditional, strict=True))
    characters = HAN_RUN.findall(" ".join(map(chr, range(0x3400, 0x32400))))
    to_taiwan = OpenCC("s2tw").convert
    for character in filter(_in_big5, characters):
        for simplified in {character, to_simplified(character)}:
            pairs[simplified, character] += _LEAST_PAIRS
    forms: defaultdict[str, str] = defaultdict(str)
    for (simplified, form), uses in pairs.most_common():
        if uses >= _LEAST_PAIRS and HAN_RUN.match(simplified) and _in_big5(form):
            forms[simplified] += form
    for character in characters:
        if character not in forms and to_simplified(character) == character:
            forms[character] = to_taiwan(character)
    return {character: found[:_MOST_FORMS] for character, found in forms.items()}


def _fit(
    cases: Counter[tuple[str, tuple[str, ...]]], forms: dict[str, str], rows: dict[str, int]
) -> Array:
    """A row a window, and a column for each form of its character."""
    choices = [forms[found[0][1]] for _, found in cases]
    wanted = torch.tensor([c.index(form) for c, (form, _) in zip(choices, cases, strict=True)])
    absent = torch.arange(_MOST_FORMS) >= torch.tensor(list(map(len, choices)))[:, None]
    bags = [[rows[window] for window in found if window in rows] for _, found in cases]
    offsets = torch.tensor([0, *map(len, bags[:-1])]).cumsum(0)
    flat, uses = torch.tensor([row for bag in bags for row in bag]), torch.tensor([*cases.values()])
    weights = torch.zeros(len(rows), _MOST_FORMS, requires_grad=True)
    optimiser = torch.optim.Adam([weights], lr=0.3)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _ROUNDS)
    for _ in range(_ROUNDS):
        scores = torch.nn.functional.embedding_bag(flat, weights, offsets, mode="sum")
        losses = torch.nn.functional.cross_entropy(
            scores.masked_fill(absent, -math.inf), wanted, reduction="none"
        )
        optimiser.zero_grad()
        ((losses * uses).sum() + _PENALTY * weights.square().sum()).backward()
        optimiser.step()
        schedule.step()
    return weights.detach().numpy()


def _in_big5(character: str) -> bool:
    return bool(character.encode("big5", "ignore"))
