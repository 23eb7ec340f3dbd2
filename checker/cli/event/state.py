"""`deckcheck event`: how an event stands."""

import json
import math
import sys

import typer

from checker.cli.event.common import (
    EventFile,
    open_event,
    tell_coverage,
    tell_unread,
)
from checker.cli.options import JsonObject
from checker.event import OBSTACLES, Obstacle, summary

NOT_READY_STATUS = 1

app = typer.Typer()

BAR_WIDTH = 40


@app.command()
def status(file: EventFile) -> None:
    """Show the verdicts, the commonest faults and the deck checks."""
    event = open_event(file)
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
def ready(file: EventFile, as_json: JsonObject = False) -> None:
    """Say whether the event can start, and who stands in the way.

    It exits with 0 for yes, and with 1 for not yet.
    """
    event = open_event(file)
    answer = event.readiness()
    if as_json:
        print(json.dumps(answer.to_dict()))
    else:
        print(f"Can we start? {'Yes' if answer.can_start else 'Not yet'}. {answer.summary}")
        for kind, obstacles in answer.by_kind().items():
            print(f"{OBSTACLES[kind]} ({len(obstacles)}):", *map(_obstacle_line, obstacles), sep="\n  ")
        if "outdated" in answer.by_kind():
            print("To re-check the lists, run `deckcheck event recheck` on this file.")
        for note in answer.notes:
            print(note)
        tell_unread(event)
    raise typer.Exit(0 if answer.can_start else NOT_READY_STATUS)


def _obstacle_line(obstacle: Obstacle) -> str:
    name = f"#{obstacle.number} {obstacle.player}" if obstacle.number else obstacle.title
    return ", ".join(filter(None, [name, obstacle.player.division, f"list {obstacle.list}" if obstacle.list else ""]))


@app.command()
def queue(file: EventFile) -> None:
    """Show the lists that need a judge, the likely illegal first."""
    event = open_event(file)
    waiting = event.lists.queue()
    for stored in waiting:
        marks = [
            "no player" if stored.player is None else "",
            "late" if stored.late else "",
            "no code" if stored.held else "",
            f"names {stored.written_player}" if stored.names_another else "",
        ]
        print(f"{stored.number:<6}{stored.status:<9}{stored.title}  {', '.join(filter(None, marks))}".rstrip())
    if not waiting:
        print("No list waits for a judge.", file=sys.stderr)
    tell_unread(event)
