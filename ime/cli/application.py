"""Commands that start the program and fit it into the desktop."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ime.cli.common import Code

commands = typer.Typer()
ibus = typer.Typer(help="Install or remove the IBus engines for this user.", no_args_is_help=True)
commands.add_typer(ibus, name="ibus")


def start(
    context: typer.Context,
    language: Annotated[
        Code | None, typer.Option("--language", "-l", help="The profile to start in.")
    ] = None,
    background: Annotated[
        bool, typer.Option("--background", help="Do not open the editor.")
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        from ime.app.launch import LaunchRequest, launch

        raise typer.Exit(launch(LaunchRequest(not background, language and language.value)))


@commands.command()
def edit(file: Annotated[Path | None, typer.Argument(help="A UTF-8 text file.")] = None) -> None:
    """Open a file in the editor."""
    from ime.app.launch import LaunchRequest, launch

    raise typer.Exit(launch(LaunchRequest(file=str(file.absolute()) if file else None)))


@commands.command()
def doctor() -> None:
    """Check the desktop and the models, and say how to mend each fault."""
    from ime.app import doctor

    faults = 0
    for finding in doctor.examine():
        print(f"{'FAULT' if finding.remedy else 'ok':5}  {finding.subject}: {finding.state}")
        if finding.remedy:
            print(f"       {finding.remedy}")
            faults += 1
    raise typer.Exit(int(faults > 0))


@ibus.command()
def install() -> None:
    """Add the Chinese and Hindi engines to your input sources."""
    from ime.platforms.linux.ibus import setup as ibus_setup

    print(ibus_setup.install())


@ibus.command()
def remove() -> None:
    """Take the engines out again."""
    from ime.platforms.linux.ibus import setup as ibus_setup

    print(ibus_setup.remove())


@ibus.command(hidden=True)
def component(command: str) -> None:
    """Print the component file that a system package installs."""
    from ime.platforms.linux.ibus import setup as ibus_setup

    print(ibus_setup.component(command))
