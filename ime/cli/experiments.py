"""Commands that repeat the papers' experiments."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import click

from ime.cli.common import (
    EXISTING,
    Decorator,
    files_argument,
    folder_argument,
    model_option,
    print_table,
    progress_bar,
    samples_option,
)
from ime.languages.hindi.language import HINDI

_hidden_option = click.option(
    "--hidden", type=click.IntRange(80), default=256, help="Units in each LSTM layer."
)


def _updates_option(default: int) -> Decorator:
    return click.option(
        "--updates", type=click.IntRange(1), default=default, help="Of 1,536 characters each."
    )


def _report(run: Callable[..., Iterable[Mapping[str, object]]], *arguments: object) -> None:
    with progress_bar() as progress:
        print_table(run(*arguments, progress))


@click.group()
def experiment() -> None:
    """Run one of the papers' experiments."""


@experiment.command()
@folder_argument
@_hidden_option
@_updates_option(600)
def passes(folder: Path, hidden: int, updates: int) -> None:
    """The regular LSTM against the attention LSTM with one to four passes."""
    from ime.training import experiments

    _report(experiments.passes, folder, hidden, updates)


@experiment.command()
@folder_argument
@_hidden_option
@_updates_option(400)
def dropcontext(folder: Path, hidden: int, updates: int) -> None:
    """DropContext at 0, 0.2, 0.4 and 0.6, on text small enough to overfit."""
    from ime.training import experiments

    _report(experiments.drop_context, folder, hidden, updates)


@experiment.command()
@folder_argument
def poems(folder: Path) -> None:
    """How many lines of 100 poems are copied from the poems in the folder."""
    from ime.training import experiments

    _report(experiments.poems, folder)


@experiment.command()
@folder_argument
@click.option("--analogies", type=EXISTING, required=True, help="Lines of four words.")
@click.option("--similarity", type=EXISTING, required=True, help="word<TAB>word<TAB>score lines.")
@click.option(
    "--characters", type=click.IntRange(1000), default=40_000_000, help="The most text to use."
)
@model_option
def vectors(
    folder: Path, analogies: Path, similarity: Path, characters: int, model: Path | None
) -> None:
    """Hindi analogies and similarity, and CBOW beside skip-gram."""
    from ime.training import experiments

    hindi = HINDI.create_model(model or HINDI.shipped_model, "cpu")
    _report(experiments.vectors, hindi, folder, characters, analogies, similarity)


@experiment.command()
@files_argument
@samples_option(1500)
@model_option
def reranker(files: Sequence[Path], samples: int, model: Path | None) -> None:
    """Hindi next words by the paper's method, the n-gram, and the product less each part."""
    from ime.training import experiments

    hindi = HINDI.create_model(model or HINDI.shipped_model, "auto")
    _report(experiments.reranker, hindi, files, samples)


COMMANDS = [experiment]
