"""Commands that build and measure models."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import ime
from ime.cli.common import (
    DEFAULT_CODE,
    FolderArgument,
    LanguageOption,
    ModelOption,
    print_table,
    progress_bar,
)
from ime.languages import table
from ime.languages.hindi.language import HINDI

commands = typer.Typer()
experiment = typer.Typer(help="Run one of the papers' experiments.", no_args_is_help=True)
commands.add_typer(experiment, name="experiment")

Files = Annotated[list[Path], typer.Argument(help="UTF-8 text, a paragraph a line.")]
Samples = Annotated[int, typer.Option(min=1, help="Words tried in each file.")]
Hidden = Annotated[int, typer.Option(min=80, help="Units in each LSTM layer.")]
Updates = Annotated[int, typer.Option(min=1, help="Of 1,536 characters each.")]


@commands.command()
def train(
    folder: FolderArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder to make.")],
    language: LanguageOption = DEFAULT_CODE,
    minutes: Annotated[
        float, typer.Option(min=0.01, help="The most time to train the network.")
    ] = 60,
    work: Annotated[
        Path | None, typer.Option(help="For checkpoints. By default, OUTPUT/work.")
    ] = None,
    mix: Annotated[
        Path | None, typer.Option(help="TOML that says how much each file counts.")
    ] = None,
    tune: Annotated[
        list[Path] | None, typer.Option(exists=True, help="Held-out text to fit the blend on.")
    ] = None,
    treebank: Annotated[
        Path | None, typer.Option(exists=True, help="Hindi: word<TAB>tag lines.")
    ] = None,
    pairs: Annotated[
        list[Path] | None, typer.Option(exists=True, help="Hindi: latin<TAB>devanagari lines.")
    ] = None,
    start: Annotated[
        Path | None, typer.Option("--from", exists=True, help="A model folder to go on from.")
    ] = None,
) -> None:
    """Build a model from a folder of text files. Run the same command again to resume."""
    from ime.training.job import Job

    with progress_bar() as progress:
        job = Job(
            language=table.by_code(language),
            folder=folder,
            output=output,
            work=work or output / "work",
            minutes=minutes,
            progress=progress,
            mix=mix,
            tune=tune or (),
            treebank=treebank,
            pairs=pairs or (),
            start=start,
        )
        job.run()


@commands.command()
def evaluate(
    files: Files,
    language: LanguageOption = DEFAULT_CODE,
    samples: Samples = 500,
    model: ModelOption = None,
    personal: Annotated[bool, typer.Option(help="Use what was learned from you.")] = False,
) -> None:
    """Report hit rates and keys saved, in per cent."""
    from ime.training import evaluation

    assistant = ime.Assistant(language.value, model=model, personal=personal)
    pipeline, engines = assistant.pipeline, {"": assistant.predict}
    with progress_bar() as progress:
        results = evaluation.evaluate(
            pipeline.language, pipeline.model, files, samples, engines, progress
        )
    print_table({"file": name, **figures.per_cent(1)} for name, figures in results[""].items())


@experiment.command()
def passes(folder: FolderArgument, hidden: Hidden = 256, updates: Updates = 600) -> None:
    """The regular LSTM against the attention LSTM with one to four passes."""
    from ime.training import experiments

    with progress_bar() as progress:
        print_table(experiments.passes(folder, hidden, updates, progress))


@experiment.command()
def dropcontext(folder: FolderArgument, hidden: Hidden = 256, updates: Updates = 400) -> None:
    """DropContext at 0, 0.2, 0.4 and 0.6, on text small enough to overfit."""
    from ime.training import experiments

    with progress_bar() as progress:
        print_table(experiments.drop_context(folder, hidden, updates, progress))


@experiment.command()
def poems(folder: FolderArgument) -> None:
    """How many lines of 100 poems are copied from the poems in the folder."""
    from ime.training import experiments

    with progress_bar() as progress:
        print_table(experiments.poems(folder, progress))


@experiment.command()
def vectors(
    folder: FolderArgument,
    analogies: Annotated[Path, typer.Option(exists=True, help="Lines of four words.")],
    similarity: Annotated[Path, typer.Option(exists=True, help="word<TAB>word<TAB>score lines.")],
    characters: Annotated[
        int, typer.Option(min=1000, help="The most text to compare on.")
    ] = 40_000_000,
    model: ModelOption = None,
) -> None:
    """Hindi analogies and similarity, and CBOW beside skip-gram."""
    from ime.languages.hindi.model import HindiModel
    from ime.training import experiments

    hindi = HindiModel(model or HINDI.shipped_model, "cpu")
    with progress_bar() as progress:
        print_table(experiments.vectors(hindi, folder, characters, analogies, similarity, progress))


@experiment.command()
def reranker(files: Files, samples: Samples = 1500, model: ModelOption = None) -> None:
    """Hindi next words by the paper's method, the n-gram, and the product less each part."""
    from ime.languages.hindi.model import HindiModel
    from ime.training import experiments

    hindi = HindiModel(model or HINDI.shipped_model, "auto")
    with progress_bar() as progress:
        print_table(experiments.reranker(hindi, files, samples, progress))
