"""The clauses that people write again and again, such as 在吗 and 请查收."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ime.core import textfile
from ime.core.scripts import HAN
from ime.training.corpus import Mix

_EDGE = "\n，。？！；：、“”,?!"
_CLAUSE = re.compile(f"(?<=[{_EDGE}])[{HAN}]{{2,8}}(?=[{_EDGE}])")
_PAIR = re.compile(f"(?<=[{_EDGE}])(?=([{HAN}]{{3,7}}，[{HAN}]{{3,8}})[{_EDGE}])")
_LEAST_USES = 5
"""Weighted. So a clause of a letter counts at once, and one of a statute must come very often."""
_LEAST_FILES = 2
"""Two clauses that stand together in so many sources may be a saying."""
_DAMPING = 0.7
"""The power to which a file's count is raised, since a source repeats itself."""


@dataclass
class Clauses:
    uses: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    pair_files: Counter[str] = field(default_factory=Counter)
    texts: list[str] = field(default_factory=list)

    @classmethod
    def count(cls, paths: Iterable[Path], mix: Mix) -> Clauses:
        clauses = cls()
        for path in filter(mix.weight, paths):
            lines = dict.fromkeys(textfile.lines(path))
            kept = (line for line in lines if not any(name in line for name in mix.overused))
            text, weight = "\n".join(["", *kept, ""]), mix.weight(path)
            for clause, count in Counter(_CLAUSE.findall(text)).items():
                clauses.uses[clause] += weight * count**_DAMPING
            clauses.pair_files.update(set(_PAIR.findall(text)))
            clauses.texts.append(text)
        return clauses

    def common(self) -> dict[str, float]:
        """With each one's share of all clauses."""
        total = sum(self.uses.values())
        return {clause: uses / total for clause, uses in self.uses.items() if uses >= _LEAST_USES}

    def sayings(self) -> list[str]:
        return [pair for pair, files in self.pair_files.items() if files >= _LEAST_FILES]
