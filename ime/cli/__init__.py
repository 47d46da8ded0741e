"""The command line. Commands import what they need when they run, so that the tray starts fast."""

from __future__ import annotations

import io
import sys

import typer

from ime.cli import application, personal, suggesting, training
from ime.core.errors import ImeError
from ime.core.log import log_internal_error

app = typer.Typer(
    help="An offline typing assistant for Chinese and Hindi. With no command, it opens its window.",
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, and with them typed text
    rich_markup_mode=None,
)
app.callback(invoke_without_command=True)(application.start)
for group in (suggesting, personal, training, application):
    app.add_typer(group.commands)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="ime")
    except (ImeError, OSError) as error:
        sys.exit(f"ime: {error}")
    except Exception as error:
        log_internal_error(error)
        sys.exit(1)
