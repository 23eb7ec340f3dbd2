"""What the commands of `deckcheck event` share."""

import getpass
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO

import typer

from checker import EventError
from checker.cli.messages import progress_bar
from checker.event import Event, Imported, StoredList
from checker.output import plural

PLAYER_HELP = 'Give a name, a Player ID, or the number on the roster in quotes, as in "#3".'
EventFile = Annotated[Path, typer.Argument(metavar="EVENT", help="The event's file, such as cup.sqlite.")]
OnePlayer = Annotated[str, typer.Argument(metavar="PLAYER", help=f"The player that it is about. {PLAYER_HELP}")]
Judge = Annotated[
    str | None,
    typer.Option(envvar="DECKCHECK_JUDGE", help="The name to record with the change. By default it is your login."),
]
Reason = Annotated[
    str | None, typer.Option(help="Why you make this change. After the lock, most changes need a reason.")
]
Division = Annotated[str | None, typer.Option(help="Keep to this age division, such as junior.")]
_ENDINGS_OF_INPUTS = (".csv", ".xlsx", ".tdf", ".txt", ".json", ".pdf", ".zip", ".jpg", ".jpeg", ".png", ".heic")


def open_event(file: Path) -> Event:
    """The event in this file. The error points out arguments in the wrong order, or an ending that was left off."""
    try:
        return Event(file)
    except EventError as error:
        if os.path.isdir(file) or file.suffix.lower() in _ENDINGS_OF_INPUTS:  # noqa: PTH112 - it never raises
            raise EventError(
                f"{file} is no event file. Give the event's file first, right after the command."
            ) from error
        if not os.path.exists(file) and os.path.isfile(f"{file}.sqlite"):  # noqa: PTH110, PTH113
            raise EventError(f"There is no event file {file}. Did you mean {file}.sqlite?") from error
        raise


def who(judge: str | None) -> str:
    """The name to record with a change: --judge, or else the user's login."""
    try:
        return judge or getpass.getuser()
    except (KeyError, OSError):
        return "command line"


def was_given(context: typer.Context, option: str) -> bool:
    """Whether the user gave this option, even with its default value."""
    source = context.get_parameter_source(option)
    return source is not None and source.name != "DEFAULT"


def command_line(*words: object) -> str:
    """A command of `deckcheck event`, quoted so that it can be pasted into this system's shell."""
    typed = ["deckcheck", "event", *map(str, words)]
    return subprocess.list2cmdline(typed) if os.name == "nt" else shlex.join(typed)


@contextmanager
def reading(event: Event, what: str) -> Iterator[Callable[[int, int | None], None]]:
    """A progress bar for reading lists. After Ctrl+C, it says what is left and how to go on."""
    try:
        with progress_bar(what) as progress:
            yield progress
    except KeyboardInterrupt:
        print("Stopped. Nothing that was stored is lost.", file=sys.stderr)
        tell_unread(event)
        raise


def tell_unread(event: Event) -> None:
    """Say how many lists still wait to be read or re-checked, if any do."""
    if left := sum(stored.status == "reading" or stored.to_recheck for stored in event.lists):
        command = command_line("recheck", event.path)
        print(f"Still to be read: {plural(left, 'list')}. To go on, run: {command}", file=sys.stderr)


def tell_new_verdicts(changed: Sequence[StoredList]) -> None:
    """Name the lists whose verdict a re-check changed."""
    for stored in changed:
        print(f"List {stored.number} is now {stored.status}: {stored.title}")
    print(f"Verdicts that changed: {len(changed)}.")


def tell_coverage(event: Event, division: str | None = None) -> None:
    """Print how many decks were checked: in one division, or in all and then in each."""
    print(event.deck_checks.coverage(division))
    by_division = {} if division else event.deck_checks.coverage_by_division()
    if len(by_division) > 1:
        for name, coverage in by_division.items():
            print(f"{name}: {coverage}")


def tell_import(imported: Imported, output: TextIO) -> None:
    """Say what the import of a roster did. Its warnings go to standard error."""
    print(f"{plural(imported.new, 'new player')}, {imported.known} there already.", file=output)
    if imported.summary:
        print(imported.summary, file=output)
    for warning in imported.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
