"""Commands that print candidates."""

from __future__ import annotations

import gc
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import ime
from ime.cli.common import (
    DEFAULT_CODE,
    Code,
    DeviceOption,
    LanguageOption,
    ModelOption,
    PersonalOption,
    warn,
)
from ime.core.errors import ImeError
from ime.languages import table
from ime.languages.chinese.language import TANG
from ime.languages.hindi.language import HINDI
from ime.personal.store import Store

if TYPE_CHECKING:
    from ime.assistant import Assistant

commands = typer.Typer()
_HINDI = Code(HINDI.code)
Limit = Annotated[int, typer.Option("--limit", "-n", help="The most candidates to print.")]


@commands.command()
def suggest(
    text: Annotated[str | None, typer.Argument(help="The text before the caret.")] = None,
    language: LanguageOption = DEFAULT_CODE,
    limit: Limit = 5,
    stream: Annotated[
        bool, typer.Option("--stream", help="Answer JSON lines from standard input.")
    ] = False,
    personal: PersonalOption = True,
    script: Annotated[str, typer.Option(help="auto, simplified or traditional.")] = "auto",
    fuzzy: Annotated[
        list[str] | None, typer.Option(help="A pinyin pair to merge, such as z/zh.")
    ] = None,
    model: ModelOption = None,
    device: DeviceOption = "auto",
) -> None:
    """Print what could come next. Latin letters at the end of the text are converted."""
    if stream == (text is not None):
        raise ImeError("Give either a text or --stream.")
    assistant = ime.Assistant(
        language.value,
        script=script,
        model=model,
        personal=personal and Store(warn=warn),
        device=device,
        fuzzy=fuzzy or (),
    )
    if text is not None:
        _print(assistant.suggest(text, limit))
        return
    gc.freeze()
    for line in sys.stdin.buffer:
        print(json.dumps(_reply(assistant, line, limit), ensure_ascii=False), flush=True)


def _reply(assistant: Assistant, line: bytes, limit: int) -> dict[str, object]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        return {"error": "The line is not JSON in UTF-8."}
    if not isinstance(request, dict) or not isinstance(request.get("text"), str):
        return {"error": 'Expected an object whose "text" is a string.'}
    limit = request.get("limit", limit)
    if type(limit) is not int:
        return {"error": '"limit" must be a whole number.'}
    try:
        found = assistant.suggest(request["text"], limit)
    except ImeError as error:
        return {"error": str(error)}
    return {
        "candidates": [
            {"text": c.text, "replace": c.replace, "probability": c.probability} for c in found
        ]
    }


def _print(candidates: list[ime.Candidate]) -> None:
    for candidate in candidates:
        print(f"{candidate.text.strip()}\t{candidate.probability:.3f}")


@commands.command()
def related(
    word: Annotated[str, typer.Argument(help="A Hindi word, or text that ends with one.")],
    language: LanguageOption = _HINDI,
    limit: Limit = 10,
    personal: PersonalOption = True,
    model: ModelOption = None,
) -> None:
    """Print Hindi words related to this one, with their cosines."""
    if not table.by_code(language).has_related_words:
        raise ImeError("Related words exist only for Hindi.")
    assistant = ime.Assistant(language.value, model=model, personal=personal and Store(warn=warn))
    if not (found := assistant.related(word.strip(), limit)):
        raise ImeError(
            "The model has no vector for that word. It must be in Devanagari, and not rare."
        )
    _print(found)


@commands.command()
def poem(
    opening: Annotated[str, typer.Argument(help="The first words.")],
    form: Annotated[int, typer.Option(help="Characters a line: 5 or 7.")] = 5,
    seed: Annotated[int, typer.Option(min=0, help="Another seed writes another poem.")] = 0,
    model: ModelOption = None,
) -> None:
    """Write a quatrain in the Tang style."""
    from ime.languages.chinese.poems import Poet

    poet = Poet(model or TANG.shipped_model, "auto", TANG.base.shipped_model)
    verse = "\n".join(poet.poem(TANG.to_model_script(opening, "traditional"), form, seed))
    print(TANG.from_model_script(verse, TANG.script_of(opening)))


@commands.command()
def explain(
    text: Annotated[str, typer.Argument(help="The text before the caret.")],
    language: LanguageOption = DEFAULT_CODE,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PNG picture.")] = Path(
        "explain.png"
    ),
    model: ModelOption = None,
) -> None:
    """Draw the attention and the leading tokens at each pass, and the tree of associations."""
    from ime.pipeline import explanation
    from ime.ui.dialogs import explanation as picture

    assistant = ime.Assistant(language.value, model=model, personal=False)
    found = explanation.explain(assistant.pipeline, text)
    picture.save(found, output)
    print(*found.lines(), f"The picture is in {output}.", sep="\n")
