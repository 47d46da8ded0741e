"""Options and output that several commands share."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ime.core.progress import Progress
from ime.languages import table

if TYPE_CHECKING:

    class Code(StrEnum): ...

else:
    Code = StrEnum("Code", list(table.LANGUAGES))  # typer takes its choices from an enum


DEFAULT_CODE = Code(table.DEFAULT.code)
LanguageOption = Annotated[
    Code, typer.Option("--language", "-l", help="Chinese, Hindi or Tang verse.")
]
ModelOption = Annotated[Path | None, typer.Option(help="A model folder made by `ime train`.")]
DeviceOption = Annotated[str, typer.Option(help="auto, cpu or cuda.")]
PersonalOption = Annotated[bool, typer.Option(help="Use what was learned from you.")]
FolderArgument = Annotated[
    Path, typer.Argument(exists=True, file_okay=False, help="Of text files.")
]


def warn(message: str) -> None:
    print(f"ime: {message}", file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal. Elsewhere, a line for each step and each tenth of it."""
    from rich import progress as rich
    from rich.console import Console

    console = Console(stderr=True)
    label = rich.TextColumn("{task.description}", markup=False)
    columns = label, rich.BarColumn(), rich.TaskProgressColumn(), rich.TimeElapsedColumn()
    said: set[tuple[str, int]] = set()
    with rich.Progress(
        *columns, console=console, disable=not console.is_terminal, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=1)

        def report(doing: str, done: float | None) -> None:
            bar.update(task, description=doing, completed=done or 0)
            step = doing.partition(":")[0], int(10 * (done or 0))
            if step not in said and (not console.is_terminal or done == 1):
                said.add(step)
                console.print(
                    doing + (f" ({done:.0%})" if done and done < 1 else ""),
                    markup=False,
                    highlight=False,
                    soft_wrap=True,
                )

        yield report


def print_table(rows: Iterable[Mapping[str, object]]) -> None:
    """As Markdown."""
    for number, row in enumerate(list(rows)):
        if not number:
            print("| " + " | ".join(row) + " |\n" + "|---" * len(row) + "|")
        print("| " + " | ".join(map(str, row.values())) + " |")
