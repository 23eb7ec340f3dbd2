"""`deckcheck event`: the roster, and the state of the event."""

import json
import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from checker import Document, Player, UsageError
from checker.cli.common import Column, chosen_columns, tell_columns
from checker.cli.event.common import PLAYER_HELP, Division, EventFile, Judge, tell_coverage, tell_import, who
from checker.event import Event, person_key, summary

app = typer.Typer()
BAR_WIDTH = 40
_JSON_FIELDS: tuple[str, ...] = ("number", "status", "list", "duplicated", "deck_checked", "list_status", "deck_check")
_JSON_FIELDS += ("dropped", "table", "top_cut")
_SHOWS = "missing, duplicated, review, illegal, legal, deck-checked, dropped, top-cut."


@app.command()
def roster(
    file: EventFile,
    players: Annotated[Path | None, typer.Argument(help="A CSV, XLSX or .tdf file to import.")] = None,
    search: Annotated[str, typer.Option(help="Part of a name or an ID.", show_default=False)] = "",
    show: Annotated[str | None, typer.Option(help=_SHOWS)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each player.")] = False,
    division: Division = None,
    force: Annotated[bool, typer.Option("--force", help="Follow an older .tdf file, or another tournament's.")] = False,
    column: Column = None,
    judge: Judge = None,
) -> None:
    """Import players, or show them."""
    event = Event(file)
    if players:
        document, columns = Document.from_path(players), chosen_columns(column)
        imported = event.roster.take_in(document, who(judge), columns=columns, force=force)
        tell_columns(event.roster.preview(document, columns))
        tell_import(imported, sys.stderr if as_json else sys.stdout)
        if not as_json:
            return
    for entry in event.roster.search(search, show, division=division):
        if as_json:
            state = {key: getattr(entry, key) for key in _JSON_FIELDS}
            print(json.dumps({key: value for key, value in vars(entry.player).items() if key != "format"} | state))
        else:
            places = [entry.list and f"list {entry.list}", entry.table and f"table {entry.table}"]
            shown = entry.shown_status
            marks = [entry.player.division, *places, *(mark for mark in entry.marks if mark != shown)]
            print(f"#{entry.number:<5}{shown:<9}{entry.player}  {', '.join(map(str, filter(None, marks)))}")


@app.command()
def player(
    file: EventFile,
    which: Annotated[str | None, typer.Argument(metavar="[PLAYER]", help=f"Whom to change. {PLAYER_HELP}")] = None,
    name: str | None = None,
    player_id: Annotated[str | None, typer.Option("--id")] = None,
    birth_year: Annotated[int | None, typer.Option(min=1900, max=2100)] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the player off the roster.")] = False,
    restore: Annotated[
        bool, typer.Option("--restore", help="Put a removed player back. With no PLAYER, show who was removed.")
    ] = False,
    judge: Judge = None,
) -> None:
    """Add one player, or change, remove or restore one."""
    event, given = Event(file), Player(name, player_id, birth_year)
    if restore and (remove or given != Player()):
        raise UsageError("--restore takes no other change.")
    if remove and not which:
        raise UsageError("Say whom to remove, as PLAYER: a Player ID, a name, or # and the number in the roster.")
    if restore:
        _restore(event, which, who(judge))
        return
    entry = event.roster.one(which) if which else None
    if entry and remove:
        event.roster.remove(entry.number, who(judge))
        print(f'Removed {entry.player}. To undo that, give --restore "#{entry.number}".')
    elif entry:
        event.roster.change(entry.number, given.over(entry.player), who(judge))
    else:
        print(f"#{event.roster.add(given, who(judge))} {given}")


def _restore(event: Event, which: str | None, judge: str) -> None:
    removed = event.roster.removed()
    if not which:
        print("\n".join(f"#{number:<5}{player}" for number, player in removed.items()) or "Nobody has been removed.")
        return
    fitting = [
        number
        for number, player in removed.items()
        if which.casefold() in (f"#{number}", (player.id or "").casefold())
        or person_key(which) == person_key(player.name) != ""
    ]
    if len(fitting) != 1:
        choices = "; ".join(f"#{number} {removed[number]}" for number in fitting or removed) or "nobody"
        raise UsageError(f"{which!r} is not the number, ID or whole name of one removed player. Removed: {choices}.")
    event.roster.restore(fitting[0], judge)
    print(f"#{fitting[0]} {removed[fitting[0]]} is on the roster again.")


@app.command()
def status(file: EventFile) -> None:
    """Show the verdicts, the commonest faults and the deck checks."""
    event = Event(file)
    details, totals = event.details, summary(event)
    locked = f"lists locked by {details.locked_by}" if details.locked_by else "lists locked"
    state = "purged" if details.purged_at else locked if details.locked_at else "lists open"
    print(f"{details.name}: {event.checker.format.name} on {details.date}, {state}")
    if standing := event.tournament.summary():
        print(standing)
    for change in event.lists.locks():
        print(change)
    for chart in (totals.verdicts, totals.faults):
        print()
        for label, count in chart.items():
            print(f"{label:<22}{count:>6} {'#' * math.ceil(BAR_WIDTH * count / max(*chart.values(), 1))}")
    print()
    tell_coverage(event)
    for entry in event.roster.search(show="deck-checked"):
        if entry.deck_check != "legal":
            print(f"Deck check {entry.deck_check}: #{entry.number} {entry.player}")


@app.command()
def lock(
    file: EventFile, undo: Annotated[bool, typer.Option("--undo", help="Unlock them.")] = False, judge: Judge = None
) -> None:
    """Lock the lists. From then on, changing a deck is an amendment."""
    Event(file).lists.lock(who(judge), not undo)
    print("The lists are open." if undo else "The lists are locked.")


@app.command()
def purge(
    file: EventFile,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Even with penalties not yet exported.")] = False,
) -> None:
    """Remove all photos and personal data for good. Verdicts and cards stay, tied to nobody."""
    event = Event(file)
    details = event.details
    copy = ", a copy restored from a backup" if details.copied_at else ""
    named = f"“{details.name}” of {details.date} ({file}{copy})"
    if not yes:
        typer.confirm(f"Remove every photo, name and penalty from {named} for good?", abort=True)
    event.purge(force)
    print(
        f"Purged. {named} now names nobody. Other copies, backups and exports are not touched: delete those yourself."
    )
