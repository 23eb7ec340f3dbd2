"""`deckcheck event`: the event as a whole, its roster, and lists in bulk."""

import getpass
import json
import math
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from checker import Document, Player, UsageError
from checker.cli.common import (
    Column,
    Format,
    Jobs,
    chosen_columns,
    exit_status,
    progress_bar,
    tally,
    tell_columns,
    write_file,
)
from checker.event import Event, results, results_csv, summary, write_results
from checker.output import plural

app = typer.Typer()
EventFile = Annotated[Path, typer.Argument(metavar="EVENT", help="The event's file.")]
Judge = Annotated[str | None, typer.Option(envvar="DECKCHECK_JUDGE", help="Who does this. By default, your login.")]
PLAYER_HELP = "A Player ID, a name, or # and the number in the roster."
BAR_WIDTH = 40


def who(judge: str | None) -> str:
    """The name to record with a change: --judge, or else the user's login."""
    try:
        return judge or getpass.getuser()
    except (KeyError, OSError):
        return "command line"


def save(path: Path, content: bytes) -> None:
    """Write an export, but never over an event file."""
    if path.is_file() and path.stat().st_size and _is_database(path):
        raise UsageError(f"{path} is an event or another database, and was not replaced. Give another name.")
    write_file(path, content)
    print(f"Wrote {path}.", file=sys.stderr)


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(6) == b"SQLite"


@app.command()
def new(
    file: EventFile,
    format: Format,
    date: Annotated[str | None, typer.Option(help="The event's date, YYYY-MM-DD. Today if not given.")] = None,
    name: str | None = None,
    tournament_id: Annotated[str | None, typer.Option(help="For the Penalty Summary.")] = None,
    tier: Annotated[str | None, typer.Option(help="The kind of event, such as cup or regional.")] = None,
    zone: Annotated[str | None, typer.Option(help="The rating zone, such as europe.")] = None,
    country: str | None = None,
) -> None:
    """Make an event."""
    event = Event.create(
        file, format, date, name=name, tournament_id=tournament_id, tier=tier, zone=zone, country=country
    )
    print(f"Made {file}: {event.checker.format.name} on {event.details.date}.")
    if behind := event.checker.catalogue_behind:
        advice = "Run `deckcheck db update` while you have internet."
        print(f"Warning: the card catalogue is behind: {behind}. {advice}", file=sys.stderr)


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
            event.uploads.read_waiting(progress=progress)
        else:
            added = event.add(inputs, who(judge), player=number, columns=columns, jobs=jobs, progress=progress)
    statuses = {stored.number: stored.status for stored in event.lists}
    verdicts = Counter[str](statuses.get(upload.list or 0, "error") for upload in added)
    for upload in added:
        tell_columns(upload.preview)
        if upload.list is None or statuses[upload.list] == "error":
            problem = upload.problem or (event.lists.result(upload.list or 0) or {}).get("message")
            print(f"{upload.origin}: {problem}", file=sys.stderr)
    new = sum(upload.new for upload in added)
    known = sum(upload.list is not None for upload in added) - new
    print(f"{tally(verdicts)}. {new} new, {known} there already.")
    raise typer.Exit(exit_status(verdicts))


@app.command()
def export(
    file: EventFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each stored list.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .csv, .xlsx or .json file.")] = None,
) -> None:
    """Give the results. With no option, they are printed as CSV."""
    event = Event(file)
    if output:
        save(output, write_results(event, output.suffix[1:].lower()))
    if as_json:
        for result in results(event):
            print(json.dumps(result))
    elif not output:
        print(results_csv(event).replace("\r\n", "\n"), end="")


@app.command()
def roster(
    file: EventFile,
    players: Annotated[Path | None, typer.Argument(help="A CSV, XLSX or .tdf file to import.")] = None,
    search: Annotated[str, typer.Option(help="Part of a name or an ID.", show_default=False)] = "",
    show: Annotated[str | None, typer.Option(help="missing, duplicated, review, illegal, legal, deck-checked.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each player.")] = False,
    column: Column = None,
    judge: Judge = None,
) -> None:
    """Import players, or show them."""
    event = Event(file)
    if players:
        document, columns = Document.from_path(players), chosen_columns(column)
        new, known = event.roster.import_file(document, who(judge), columns=columns)
        tell_columns(event.roster.preview(document, columns))
        print(f"{plural(new, 'new player')}, {known} there already.", file=sys.stderr if as_json else sys.stdout)
        if not as_json:
            return
    for entry in event.roster.search(search, show):
        if as_json:
            state = {key: getattr(entry, key) for key in ("number", "status", "list", "duplicated", "deck_checked")}
            print(json.dumps({key: value for key, value in vars(entry.player).items() if key != "format"} | state))
        else:
            marks = [entry.player.division, entry.list and f"list {entry.list}", *entry.marks]
            print(f"#{entry.number:<5}{entry.status:<9}{entry.player}  {', '.join(map(str, filter(None, marks)))}")


@app.command()
def player(
    file: EventFile,
    which: Annotated[str | None, typer.Argument(metavar="[PLAYER]", help=f"Whom to change. {PLAYER_HELP}")] = None,
    name: str | None = None,
    player_id: Annotated[str | None, typer.Option("--id")] = None,
    birth_year: Annotated[int | None, typer.Option(min=1900, max=2100)] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the player off the roster.")] = False,
    judge: Judge = None,
) -> None:
    """Add one player, or change or remove one."""
    event, given = Event(file), Player(name, player_id, birth_year)
    entry = event.roster.one(which) if which else None
    if entry and remove:
        event.roster.remove(entry.number, who(judge))
    elif entry:
        event.roster.change(entry.number, given.over(entry.player), who(judge))
    else:
        print(f"#{event.roster.add(given, who(judge))} {given}")


@app.command()
def status(file: EventFile) -> None:
    """Show the verdicts, the commonest faults and the deck checks."""
    event = Event(file)
    details, totals = event.details, summary(event)
    state = "purged" if details.purged_at else "lists locked" if details.locked_at else "lists open"
    print(f"{details.name}: {event.checker.format.name} on {details.date}, {state}")
    for chart in (totals.verdicts, totals.faults):
        print()
        for label, count in chart.items():
            print(f"{label:<22}{count:>6} {'#' * math.ceil(BAR_WIDTH * count / max(*chart.values(), 1))}")
    print(f"\n{event.deck_checks.coverage()}")


@app.command()
def recheck(file: EventFile, jobs: Jobs = None) -> None:
    """Read and judge every list again with today's catalogue. Corrections and accepted findings stay."""
    with progress_bar("Re-checking") as progress:
        changed = Event(file).recheck(jobs, progress=progress)
    for stored in changed:
        print(f"List {stored.number} is now {stored.status}: {stored.title}")
    print(f"Verdicts that changed: {len(changed)}.")


@app.command()
def lock(
    file: EventFile, undo: Annotated[bool, typer.Option("--undo", help="Unlock them.")] = False, judge: Judge = None
) -> None:
    """Lock the lists. From then on, changing a deck is an amendment."""
    Event(file).lists.lock(who(judge), not undo)
    print("The lists are open." if undo else "The lists are locked.")


@app.command()
def backup(file: EventFile, copy: Annotated[Path, typer.Argument(help="A new file.")]) -> None:
    """Copy the event, also while others work on it."""
    Event(file).backup(copy)
    print(f"Wrote {copy}.")


@app.command()
def purge(
    file: EventFile,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Even with penalties not yet exported.")] = False,
) -> None:
    """Remove all photos and personal data for good. Verdicts and cards stay, tied to nobody."""
    event = Event(file)
    if not yes:
        typer.confirm(f"Remove every photo, name and penalty from {file} for good?", abort=True)
    event.purge(force)
    print("Purged. Backups and exports are not touched: delete those yourself.")
