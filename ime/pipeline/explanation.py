"""What the network looked at, and where recursive association leads."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ime.core import limits
from ime.core.arrays import largest
from ime.lm.shape import WINDOW
from ime.pipeline.pipeline import Pipeline
from ime.pipeline.query import Kind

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


def explain(pipeline: Pipeline, text: str) -> Explanation:
    text, predictor = text[-limits.CONTEXT :], pipeline.model.predictor

    def name(token: int) -> str:
        return _SYMBOLS.get(predictor.vocabulary[token], predictor.vocabulary[token])

    with pipeline.model.lock:
        prefix = pipeline.model.prefix(pipeline.in_model_script(text))
        passes = predictor.passes(prefix)
    tokens = [name(ord(token)) for token in prefix[1:][-WINDOW:]]
    steps = [
        Pass(
            attention[-len(tokens) :].tolist(),
            [(name(i), float(probabilities[i])) for i in largest(probabilities, 4)],
        )
        for attention, probabilities in passes
    ]
    return Explanation(tokens, steps, _grow(pipeline, text, (3, 2, 2)))


def _grow(pipeline: Pipeline, text: str, widths: tuple[int, ...]) -> list[Branch]:
    if not widths:
        return []
    return [
        Branch(c.label, c.probability, _grow(pipeline, c.apply(text), widths[1:]))
        for c in pipeline.answer(Kind.PREDICT, text, widths[0], phrases=False)
    ]


def _outline(branches: list[Branch], indent: str) -> Iterator[str]:
    for branch in branches:
        yield f"{indent}{branch.word} {branch.probability:.3f}"
        yield from _outline(branch.branches, indent + "    ")
