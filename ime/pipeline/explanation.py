"""What the network looked at, and where recursive association leads."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ime.assistant import Assistant
from ime.core import limits
from ime.lm.network import WINDOW
from ime.lm.tables import largest

_SYMBOLS = {"\n": "¶", "A": "abc", "0": "123", "Y": "2000"}


@dataclass
class Pass:
    attention: list[float]
    leaders: list[tuple[str, float]]


@dataclass
class Branch:
    word: str
    probability: float
    branches: list[Branch]


@dataclass
class Explanation:
    tokens: list[str]
    """The window that the decoder attends to."""
    passes: list[Pass]
    tree: list[Branch]

    def lines(self) -> Iterator[str]:
        for number, step in enumerate(self.passes, 1):
            looked = zip(self.tokens, step.attention, strict=True)
            yield f"Pass {number} looks at  " + "  ".join(f"{t} {a:.2f}" for t, a in looked)
            yield "       and expects  " + "  ".join(f"{t} {p:.3f}" for t, p in step.leaders)
        yield from _outline(self.tree, "")


def explain(assistant: Assistant, text: str) -> Explanation:
    text, predictor = text[-limits.CONTEXT :], assistant.model.predictor

    def name(token: int) -> str:
        return _SYMBOLS.get(predictor.vocabulary[token], predictor.vocabulary[token])

    with assistant.model.turn():
        key = assistant.model.key(assistant.plain(text))
        passes = predictor.passes(key)
    tokens = [name(ord(token)) for token in key[1:][-WINDOW:]]
    steps = [
        Pass(
            attention[-len(tokens) :].tolist(),
            [(name(i), float(chances[i])) for i in largest(chances, 4)],
        )
        for attention, chances in passes
    ]
    return Explanation(tokens, steps, _grow(assistant, text, (3, 2, 2)))


def _grow(assistant: Assistant, text: str, widths: tuple[int, ...]) -> list[Branch]:
    if not widths:
        return []
    return [
        Branch(c.label, c.probability, _grow(assistant, c.apply(text), widths[1:]))
        for c in assistant.predict(text, widths[0], phrases=False)
    ]


def _outline(branches: list[Branch], indent: str) -> Iterator[str]:
    for branch in branches:
        yield f"{indent}{branch.word} {branch.probability:.3f}"
        yield from _outline(branch.branches, indent + "    ")
