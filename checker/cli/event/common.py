"""`deckcheck event`: making and copying an event, and lists in bulk."""

import getpass
import sys
from collections import Counter
from pathlib import Path
from typing import IO, Annotated, TextIO

import typer

from checker import UsageError
from checker.cli.common import (
    Column,
    Jobs,
    chosen_columns,
    exit_status,
    progress_bar,
    tally,
    tell_catalogue,
    tell_columns,
    with_hint,
    write_file,
)
from checker.event import Added, Event, Imported, StoredList, create_from_tdf
from checker.output import plural

app = typer.Typer()
EventFile = Annotated[Path, typer.Argument(metavar="EVENT", help="The event's file.")]
Judge = Annotated[str | None, typer.Option(envvar="DECKCHECK_JUDGE", help="Who does this. By default, your login.")]
Division = Annotated[str | None, typer.Option(help="Only this age division, such as junior.")]
PLAYER_HELP = "A Player ID, a name, or # and the number in the roster."


def who(judge: str | None) -> str:
    """The name to record with a change: --judge, or else the user's login."""
    try:
        return judge or getpass.getuser()
    except (KeyError, OSError):
        return "command line"


def save(path: Path, content: bytes | IO[bytes]) -> None:
    """Write an export, and say so."""
    write_file(path, content)
    print(f"Wrote {path}.", file=sys.stderr)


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


@app.command()
def new(
    file: EventFile,
    tdf: Annotated[
        Path | None, typer.Argument(help="A .tdf file, which gives the name, date, ID, tier and players.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(
            "--format", "-f", help="An id from `deckcheck formats`, or a TOML file. A .tdf file suggests one."
        ),
    ] = None,
    date: Annotated[str | None, typer.Option(help="The event's date, YYYY-MM-DD. Today if not given.")] = None,
    name: str | None = None,
    tournament_id: Annotated[
        str | None, typer.Option(help="The tournament's ID, for Pokémon's Penalty Summary.")
    ] = None,
    tier: Annotated[str | None, typer.Option(help="The kind of event, such as cup or regional.")] = None,
    zone: Annotated[str | None, typer.Option(help="The rating zone, such as europe.")] = None,
    country: str | None = None,
    set: Annotated[str | None, typer.Option(help="The set that a Limited event opens, such as JTG.")] = None,
    judge: Judge = None,
) -> None:
    """Make an event. What you give wins over what a .tdf file says."""
    details = {"name": name, "tournament_id": tournament_id, "tier": tier, "zone": zone, "country": country, "set": set}
    imported = None
    if tdf:
        event, imported = create_from_tdf(file, tdf, format, date, judge=who(judge), **details)
    elif format:
        event = Event.create(file, format, date, **details)
    else:
        raise UsageError("Give --format, with an id from `deckcheck formats`, or a .tdf file after the event's.")
    print(f"Made {file}: {event.checker.format.name} on {event.details.date}.")
    if imported:
        if not format:
            print("A .tdf file names no format, so this is the usual one. For another, give --format.")
        tell_import(imported, sys.stdout)
    tell_catalogue(event.checker)


@app.command()
def add(
    file: EventFile,
    inputs: Annotated[list[str], typer.Argument(help="Photos, PDFs, typed lists, forms, folders or zips.")],
    player: Annotated[str | None, typer.Option(help=f"Whose list it is. {PLAYER_HELP}")] = None,
    one_list: Annotated[bool, typer.Option("--one-list", help="All inputs together are one list.")] = False,
    column: Column = None,
    jobs: Jobs = None,
    judge: Judge = None,
) -> None:
    """Store lists, then read them. Run it again to resume; nothing is added twice. Exits as `check` does."""
    event = Event(file)
    number = event.roster.one(player).number if player else None
    columns = chosen_columns(column)
    if columns and one_list:
        raise UsageError("--column is for a form, which holds a list in each row. Leave out --one-list.")
    with progress_bar("Reading") as progress:
        if one_list:
            added = [event.uploads.store_as_one(inputs, who(judge), number)]
            event.uploads.read_waiting(jobs=jobs, progress=progress)
        else:
            added = event.add(inputs, who(judge), player=number, columns=columns, jobs=jobs, progress=progress)
    raise typer.Exit(exit_status(_tell_what_became_of(added, event)))


def _tell_what_became_of(added: list[Added], event: Event) -> Counter[str]:
    """Name what could not be read and what does not count, then sum up. Gives the verdicts."""
    lists: dict[int | None, StoredList] = {stored.number: stored for stored in event.lists}
    verdicts, fates = Counter[str](), Counter[str]()
    for upload in added:
        tell_columns(upload.preview)
        stored = lists.get(upload.list)
        if stored is None or stored.status in ("error", "reading"):
            result = event.lists.result(stored.number) if stored else None
            problem = upload.problem or (result or {}).get("message") or "It is stored, but not yet read."
            print(f"{upload.origin}: {with_hint(problem)}", file=sys.stderr)
            verdicts["error"] += 1
            continue
        verdicts[stored.status] += 1
        fates["new" if upload.new else "known"] += 1
        if not stored.counts and (stored.late or not upload.new):
            why = "is withdrawn" if stored.withdrawn else "is late" if stored.late else "was replaced by a later one"
            print(f"{upload.origin}: List {stored.number} {why}, and does not count.", file=sys.stderr)
    unread = f", {verdicts['error']} not read" if verdicts["error"] else ""
    print(f"{tally(verdicts)}. {fates['new']} new, {fates['known']} there already{unread}.")
    return verdicts


@app.command()
def recheck(file: EventFile, jobs: Jobs = None) -> None:
    """Read and judge every list again with today's catalogue. Corrections and accepted findings stay."""
    with progress_bar("Re-checking") as progress:
        changed = Event(file).recheck(jobs, progress=progress)
    for stored in changed:
        print(f"List {stored.number} is now {stored.status}: {stored.title}")
    print(f"Verdicts that changed: {len(changed)}.")


@app.command()
def backup(file: EventFile, copy: Annotated[Path, typer.Argument(help="A new file.")]) -> None:
    """Copy the event, also while others work on it."""
    Event(file).backup(copy)
    print(f"Wrote {copy}.")
