"""The command line. Commands import what they need when they run, so that the tray starts fast."""

from __future__ import annotations

import io
import sys

from ime.cli import application, experiments, personal, suggesting, training
from ime.core.errors import ImeError
from ime.core.log import log_internal_error

app = application.start
for module in (suggesting, personal, training, experiments, application):
    for command in module.COMMANDS:
        app.add_command(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="ime", show_default=True, windows_expand_args=False)
    except (ImeError, OSError) as error:
        sys.exit(f"ime: {error}")
    except Exception as error:
        log_internal_error(error)
        sys.exit(1)
