"""Commands that teach the assistant, and that show or erase what it learned."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import ime
from ime.cli.common import DEFAULT_CODE, Code, LanguageOption, ModelOption, progress_bar, warn
from ime.core.errors import ImeError, StoreError
from ime.languages import table
from ime.personal import exchange
from ime.personal.store import Store

commands = typer.Typer()
learned = typer.Typer(
    help="Browse, export, import or erase what was learned.", no_args_is_help=True
)
commands.add_typer(learned, name="learned")


@commands.command()
def learn(
    files: Annotated[
        list[Path], typer.Argument(help="Plain text, Markdown, .docx, .odt or word lists.")
    ],
    language: LanguageOption = DEFAULT_CODE,
    model: ModelOption = None,
) -> None:
    """Learn from your own writing."""
    assistant = ime.Assistant(language.value, model=model, personal=Store(warn=warn), device="cpu")
    results, failed = [], False
    with progress_bar() as progress:
        for path in files:
            try:
                count = assistant.learn_file(path, partial(progress, f"Learning {path.name}"))
                results.append(f"{path}: {count} new paragraphs")
            except StoreError:
                raise
            except ImeError as error:
                warn(str(error))
                failed = True
    for result in results:
        print(result)
    raise typer.Exit(int(failed))


@commands.command()
def forget(
    words: Annotated[list[str], typer.Argument(help="Words or phrases.")],
    language: Annotated[
        Code | None, typer.Option("--language", "-l", help="By default, by script.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Let them be offered again.")] = False,
) -> None:
    """Erase what was learned of these words, and never offer them again."""
    store = Store(warn=warn)
    languages = [table.by_code(language).base if language else table.of_word(w) for w in words]
    forms = [(of.code, of.stored_form(word)) for of, word in zip(languages, words, strict=True)]
    change = store.allow if undo else store.forget
    for code, word in forms:
        change(code, word)


@learned.command("list")
def list_words(
    containing: Annotated[str, typer.Argument(help="Only words that hold this.")] = "",
    language: Annotated[
        Code | None, typer.Option("--language", "-l", help="By default, both.")
    ] = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1)] = 100,
) -> None:
    """Print learned words with their counts, which fade with time."""
    store = Store(warn=warn)
    for listed in [table.by_code(language).base] if language else table.BASES:
        for word, uses in store.words(listed.code, containing, limit):
            print(f"{word}\t{uses:.1f}")


@learned.command()
def export(file: Path) -> None:
    """Write everything that was learned to a JSON file."""
    exchange.export(Store(warn=warn), file)


@learned.command("import")
def import_(file: Path) -> None:
    """Add an export to what was learned here."""
    exchange.merge(Store(warn=warn), file)


@learned.command()
def erase(yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False) -> None:
    """Erase everything that was learned."""
    if not yes:
        typer.confirm("Erase everything that ime has learned from you?", abort=True)
    Store(warn=warn).erase()
