"""`deckcheck event`: copying an event, and purging it."""

from pathlib import Path
from typing import Annotated

import typer

from checker import UsageError
from checker.cli.event.common import (
    EventFile,
    command_line,
    open_event,
)

app = typer.Typer()


@app.command()
def backup(
    file: EventFile, copy: Annotated[Path, typer.Argument(metavar="COPY", help="The new file to copy it to.")]
) -> None:
    """Copy the event to a new file, even while others work on it."""
    open_event(file).backup(copy)
    print(f"Wrote {copy}.")


@app.command()
def purge(
    file: EventFile,
    yes: Annotated[bool, typer.Option("--yes", help="Purge without asking first.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Purge even if some penalties have not been exported.")
    ] = False,
) -> None:
    """Remove all photos and personal data from the event for good.

    Verdicts and cards stay, tied to nobody.
    """
    event = open_event(file)
    details = event.details
    copy = ", a copy restored from a backup" if details.copied_at else ""
    named = f"“{details.name}” of {details.date} ({file}{copy})"
    if not force and (waiting := event.penalties.unexported()):
        command = command_line("penalties", file, "--output", "penalties.csv")
        raise UsageError(f"Penalties not yet exported: {waiting}. Purge with --force, or first run: {command}")
    if not yes:
        typer.confirm(f"Remove every photo, name and penalty from {named} for good?", abort=True)
    event.purge(force)
    print(
        f"Purged. {named} now names nobody. Other copies, backups and exports are not touched: delete those yourself."
    )
