"""`deckcheck event`: drops, tables and the top cut."""

from typing import Annotated

import typer

from checker import UsageError
from checker.cli.event.common import (
    PLAYER_HELP,
    Division,
    EventFile,
    Judge,
    open_event,
    who,
)
from checker.event import Event

app = typer.Typer()
Players = Annotated[
    list[str] | None,
    typer.Argument(metavar="[PLAYER]...", help=f"The players to mark. {PLAYER_HELP}", show_default=False),
]


@app.command()
def drop(
    file: EventFile,
    players: Players = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take the drop back, since they play on.")] = False,
    judge: Judge = None,
) -> None:
    """Mark players as dropped, and show all who have dropped."""
    event = open_event(file)
    if numbers := _numbers(event, players, undo):
        event.tournament.drop(numbers, who(judge), not undo)
    dropped = event.roster.search(show="dropped")
    print("\n".join(f"#{entry.number:<5}{entry.player}" for entry in dropped) or "Nobody has dropped.")


@app.command("top-cut")
def top_cut(
    file: EventFile,
    players: Players = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take the players out of the cut instead.")] = False,
    division: Division = None,
    judge: Judge = None,
) -> None:
    """Put players in the top cut by hand, and show who has been checked since the cut."""
    event = open_event(file)
    event.roster.count(division=division)  # a misspelt division is refused before anything changes
    if numbers := _numbers(event, players, undo):
        event.tournament.set_top_cut(numbers, who(judge), not undo)
    cut = event.tournament.top_cut(division)
    for own in cut:
        entry = own.entry
        facts = [entry.player.division, event.tournament.seat(entry.number), entry.dropped and "Dropped"]
        about = "  ".join(str(fact) for fact in facts if fact)
        print(f"#{entry.number:<5}{own.deck_check or 'to check':<10}{entry.player}  {about}".rstrip())
    checked = sum(bool(own.deck_check) for own in cut)
    print(f"{checked} of {len(cut)} checked since the cut." if cut else "Nobody is in the top cut.")


@app.command()
def pairings(
    file: EventFile,
    round_number: Annotated[
        int | None, typer.Option("--round", help="The round to show. By default it is the latest of each pod.")
    ] = None,
    division: Division = None,
) -> None:
    """Show who plays at which table, as the last .tdf file had it."""
    event = open_event(file)
    labels, tables = event.roster.labels(), event.tournament.tables(round_number, division)
    for table in tables:
        print(f"{table}: {' and '.join(labels.get(player, 'a removed player') for player in table.players)}")
    if not tables:
        print("No such pairings are known. Import the .tdf file with `deckcheck event roster`.")


def _numbers(event: Event, players: list[str] | None, undo: bool) -> list[int]:
    if undo and not players:
        raise UsageError(f"Say for whom to undo it. {PLAYER_HELP}")
    return [event.roster.one(player).number for player in players or ()]
