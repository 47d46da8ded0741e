"""Commands that start the program and fit it into the desktop."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from ime.cli.common import PATH, language_option


@click.group(invoke_without_command=True)
@language_option(None, "The profile to start in.")
@click.option("--background", is_flag=True, help="Do not open the editor.")
@click.pass_context
def start(context: click.Context, language: str | None, background: bool) -> None:
    """An offline typing assistant for Chinese and Hindi. With no command, it opens its window."""
    if context.invoked_subcommand is None:
        from ime.app.launch import LaunchRequest, launch

        sys.exit(launch(LaunchRequest(editor=not background, language=language)))


@click.command()
@click.argument("file", type=PATH, required=False)
def edit(file: Path | None) -> None:
    """Open a UTF-8 text file in the editor."""
    from ime.app.launch import LaunchRequest, launch

    sys.exit(launch(LaunchRequest(file=str(file.absolute()) if file else None)))


@click.command()
def doctor() -> None:
    """Check the desktop and the models, and say how to mend each fault."""
    from ime.app.doctor import examine

    faulty = False
    for finding in examine():
        print(f"{'FAULT' if finding.remedy else 'ok':5}  {finding.subject}: {finding.state}")
        if finding.remedy:
            print(f"       {finding.remedy}")
            faulty = True
    sys.exit(1 if faulty else 0)


@click.group()
def ibus() -> None:
    """Install or remove the IBus engines for this user."""


@ibus.command()
def install() -> None:
    """Add the Chinese and Hindi engines to your input sources."""
    from ime.platforms.linux.ibus import setup

    print(setup.install())


@ibus.command()
def remove() -> None:
    """Take the engines out again."""
    from ime.platforms.linux.ibus import setup

    print(setup.remove())


@ibus.command(hidden=True)
@click.argument("command")
def component(command: str) -> None:
    """Print the component file that a system package installs."""
    from ime.platforms.linux.ibus import setup

    print(setup.component(command))


COMMANDS = [edit, doctor, ibus]
