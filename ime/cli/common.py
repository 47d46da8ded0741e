"""Options and output that several commands share."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from ime.core.progress import Progress
from ime.languages import table

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
PATH, EXISTING = click.Path(path_type=Path), click.Path(exists=True, path_type=Path)
files_argument = click.argument("files", type=PATH, nargs=-1, required=True)
folder_argument = click.argument(
    "folder", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
model_option = click.option("--model", type=PATH, help="A model folder made by `ime train`.")


def language_option(
    default: str | None = table.DEFAULT.code, meaning: str = "Chinese, Hindi or Tang verse."
) -> Decorator:
    codes = click.Choice(list(table.LANGUAGES))
    return click.option("--language", "-l", type=codes, default=default, help=meaning)


def limit_option(default: int) -> Decorator:
    return click.option("--limit", "-n", default=default, help="The most candidates to print.")


def personal_option(default: bool = True) -> Decorator:
    meaning = "Use what was learned from you."
    return click.option("--personal/--no-personal", default=default, help=meaning)


def samples_option(default: int) -> Decorator:
    meaning = "Words tried in each file."
    return click.option("--samples", type=click.IntRange(1), default=default, help=meaning)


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
            print("| " + " | ".join(row) + " |")
            print("|---" * len(row) + "|")
        print("| " + " | ".join(map(str, row.values())) + " |")
