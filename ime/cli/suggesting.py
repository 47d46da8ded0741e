"""Commands that print candidates."""

from __future__ import annotations

import gc
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import ime
from ime.cli.common import PATH, language_option, limit_option, model_option, personal_option, warn
from ime.core.errors import ImeError
from ime.languages import table
from ime.languages.chinese.language import TANG
from ime.languages.hindi.language import HINDI
from ime.personal.store import Store

if TYPE_CHECKING:
    from ime.assistant import Assistant


@click.command()
@click.argument("text", required=False)
@language_option()
@limit_option(5)
@click.option("--stream", is_flag=True, help="Answer JSON lines from standard input.")
@personal_option()
@click.option("--script", default="auto", help="auto, simplified or traditional.")
@click.option("--fuzzy", multiple=True, help="A pinyin pair to merge, such as z/zh.")
@click.option("--shuangpin", default=table.SHUANGPIN[0], help=", ".join(table.SHUANGPIN) + ".")
@click.option("--correct-slips/--no-correct-slips", default=True, help="In full pinyin.")
@model_option
@click.option("--device", default="auto", help="auto, cpu or cuda.")
def suggest(
    text: str | None, language: str, limit: int, stream: bool, personal: bool, **options: Any
) -> None:
    """Print what could come after TEXT. Latin letters at its end are converted."""
    if stream == (text is not None):
        raise ImeError("Give either a text or --stream.")
    assistant = ime.Assistant(language, personal=personal and Store(warn=warn), **options)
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
        found, show = assistant.offer(request["text"], limit)
    except ImeError as error:
        return {"error": str(error)}
    return {
        "candidates": [
            {"text": c.text, "replace": c.replace, "probability": c.probability} for c in found
        ],
        "show": show,
    }


def _print(candidates: list[ime.Candidate]) -> None:
    for candidate in candidates:
        print(f"{candidate.text.strip()}\t{candidate.probability:.3f}")


@click.command()
@click.argument("word")
@language_option(HINDI.code)
@limit_option(10)
@personal_option()
@model_option
def related(word: str, language: str, limit: int, personal: bool, model: Path | None) -> None:
    """Print Hindi words related to this one, with their cosines."""
    if not table.by_code(language).has_related_words:
        raise ImeError("Related words exist only for Hindi.")
    assistant = ime.Assistant(language, model=model, personal=personal and Store(warn=warn))
    if not (found := assistant.related(word.strip(), limit)):
        raise ImeError(
            "The model has no vector for that word. It must be in Devanagari, and not rare."
        )
    _print(found)


@click.command()
@click.argument("opening")
@click.option("--form", default=5, help="Characters a line: 5 or 7.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Another seed, another poem.")
@model_option
def poem(opening: str, form: int, seed: int, model: Path | None) -> None:
    """Write a quatrain in the Tang style that starts with OPENING."""
    from ime.languages.chinese.poems import Poet

    poet = Poet(model or TANG.shipped_model, "auto")
    verse = "\n".join(poet.poem(TANG.to_model_script(opening, "traditional"), form, seed))
    print(TANG.forms(verse, "", ())[0][0] if TANG.has_forms(TANG.script_of(opening)) else verse)


@click.command()
@click.argument("text")
@language_option()
@click.option("--output", "-o", type=PATH, default="explain.png", help="The PNG picture.")
@model_option
def explain(text: str, language: str, output: Path, model: Path | None) -> None:
    """Draw the attention and the leading tokens at each pass, and the tree of associations."""
    from ime.pipeline import explanation
    from ime.ui.dialogs import explanation as picture

    assistant = ime.Assistant(language, model=model, personal=False)
    found = explanation.explain(assistant.pipeline, text)
    picture.save(found, output)
    print(*found.lines(), f"The picture is in {output}.", sep="\n")


COMMANDS = [suggest, related, poem, explain]
