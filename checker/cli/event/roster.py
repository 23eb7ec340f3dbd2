"""`deckcheck event`: the players."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from checker import Document, Player, UsageError
from checker.cli.event.common import (
    PLAYER_HELP,
    Division,
    EventFile,
    Judge,
    OnePlayer,
    Reason,
    open_event,
    tell_import,
    who,
)
from checker.cli.files import named, source_of
from checker.cli.messages import tell_columns
from checker.cli.options import (
    Column,
    JsonObject,
    chosen_columns,
)
from checker.event import (
    Event,
    Pool,
)
from checker.output import plural

app = typer.Typer()
_JSON_FIELDS: tuple[str, ...] = ("number", "status", "list", "duplicated", "deck_checked", "list_status", "deck_check")
_JSON_FIELDS += ("dropped", "table", "top_cut")
_SHOWS = "Show only one group: missing, duplicated, review, illegal, legal, deck-checked, dropped or top-cut."


@app.command()
def roster(
    file: EventFile,
    players: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A CSV, XLSX or .tdf file to import.")
    ] = None,
    search: Annotated[
        str, typer.Option(help="Show only the players whose name or ID holds this.", show_default=False)
    ] = "",
    show: Annotated[str | None, typer.Option(help=_SHOWS)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each player.")] = False,
    division: Division = None,
    force: Annotated[bool, typer.Option("--force", help="Follow an older .tdf file, or another tournament's.")] = False,
    column: Column = None,
    judge: Judge = None,
) -> None:
    """Import the players from a file, or show the roster."""
    event = open_event(file)
    if players:
        with named(players):
            document, columns = Document.from_path(players), chosen_columns(column)
            imported = event.roster.take_in(document, who(judge), columns=columns, force=force)
        tell_columns(event.roster.preview(document, columns))
        tell_import(imported, sys.stderr if as_json else sys.stdout)
        if not as_json:
            return
    entries = event.roster.search(search, show, division=division)
    if not entries and not as_json:
        print("No player fits." if event.roster.count() else "The roster is empty.", file=sys.stderr)
    for entry in entries:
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
    which: Annotated[
        str | None, typer.Argument(metavar="[PLAYER]", help=f"The player to change. {PLAYER_HELP}")
    ] = None,
    name: Annotated[str | None, typer.Option(help="The player's whole name.")] = None,
    player_id: Annotated[str | None, typer.Option("--id", help="The player's Player ID.")] = None,
    birth_year: Annotated[int | None, typer.Option(min=1900, max=2100, help="The player's year of birth.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the player off the roster.")] = False,
    restore: Annotated[
        bool, typer.Option("--restore", help="Put a removed player back. With no PLAYER, show who was removed.")
    ] = False,
    judge: Judge = None,
) -> None:
    """Add one player to the roster, or change, remove or restore one."""
    event, given = open_event(file), Player(name, player_id, birth_year)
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
    elif entry and given == Player():
        print(f"#{entry.number} {entry.player}")
    elif entry:
        event.roster.change(entry.number, given.over(entry.player), who(judge))
        print(f"#{entry.number} {event.roster.get(entry.number).player}")
    else:
        print(f"#{event.roster.add(given, who(judge))} {given}")


def _restore(event: Event, which: str | None, judge: str) -> None:
    removed = event.roster.removed()
    if not which:
        print("\n".join(f"#{number:<5}{player}" for number, player in removed.items()) or "Nobody has been removed.")
        return
    event.roster.restore(number := event.roster.one_removed(which), judge)
    print(f"#{number} {removed[number]} is on the roster again.")


@app.command()
def email(
    file: EventFile,
    which: OnePlayer,
    address: Annotated[
        str | None, typer.Argument(metavar="[ADDRESS]", help='The new e-mail address, or "" for none.')
    ] = None,
    judge: Judge = None,
) -> None:
    """Show or change the e-mail address that a player's reply goes to."""
    event = open_event(file)
    entry = event.roster.one(which)
    if address is not None:
        event.contacts.set_address(entry.number, address, who(judge))
    contact = event.contacts.of_players().get(entry.number)
    print(f"{entry.player}: {', '.join(contact.addresses if contact else ()) or 'no address'}")


@app.command()
def pool(
    file: EventFile,
    player: OnePlayer,
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[INPUT]...", help="The photos or files that become the pool. Give - for standard input."
        ),
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the player's pool away.")] = False,
    as_json: JsonObject = False,
    reason: Reason = None,
    judge: Judge = None,
) -> None:
    """Show, set or remove a player's pool at a Limited event.

    The player's lists are judged against their pool.
    """
    if inputs and remove:
        raise UsageError("Give a pool or --remove, not both.")
    event = open_event(file)
    if not event.pools.in_use:
        raise UsageError(f"{event.checker.format.name} is not played from a pool.")
    number = event.roster.one(player).number
    if inputs:
        event.pools.set(number, *map(source_of, inputs), judge=who(judge), reason=reason)
    elif remove:
        event.pools.remove(number, who(judge), reason)
    entry, held = event.roster.get(number), event.pools.get(number)
    if as_json:
        about = {"player": vars(entry.player) | {"number": number}, "list_status": entry.list_status}
        print(json.dumps(about | {"pool": held and _pool_dict(held)}))
        return
    print(f"{entry.player} has {'a pool of ' + plural(held.deck.total, 'card') if held else 'no pool'}.")
    if held:
        print(held.text, *(f"In doubt: {doubt}" for doubt in held.doubts), sep="\n")
    print(f"Their list: {entry.list_status}.")


def _pool_dict(held: Pool) -> dict[str, object]:
    cards = [{"count": entry.count, "card": entry.title, "sure": entry.sure} for entry in held.deck.entries]
    return {"total": held.deck.total, "cards": cards, "doubts": held.doubts, "at": held.at, "judge": held.judge}
