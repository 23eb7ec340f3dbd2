"""`deckcheck event`: getting ready to start."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from checker import Document, UsageError
from checker.cli.common import Jobs, progress_bar, tell_catalogue
from checker.cli.event.common import PLAYER_HELP, EventFile, Judge, who
from checker.event import OBSTACLES, Event, Obstacle, Pool
from checker.output import plural

app = typer.Typer()
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Reason = Annotated[str | None, typer.Option(help="Why. It is needed once the lists are locked.")]
NOT_READY_STATUS = 1


@app.command()
def ready(file: EventFile, as_json: AsJson = False) -> None:
    """Say whether the event can start, and who stands in the way. Exits with 0 for yes, and 1 for not yet."""
    answer = Event(file).readiness()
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
    raise typer.Exit(0 if answer.can_start else NOT_READY_STATUS)


def _obstacle_line(obstacle: Obstacle) -> str:
    name = f"#{obstacle.number} {obstacle.player}" if obstacle.number else obstacle.title
    return ", ".join(filter(None, [name, obstacle.player.division, f"list {obstacle.list}" if obstacle.list else ""]))


@app.command()
def repeat(
    file: EventFile,
    new_file: Annotated[Path, typer.Argument(metavar="NEW", help="The new event's file.")],
    date: Annotated[str | None, typer.Option(help="Its date, YYYY-MM-DD. A week later if not given.")] = None,
    name: Annotated[str | None, typer.Option(help="Its name. The same if not given.")] = None,
    judge: Judge = None,
) -> None:
    """Make a new event with this one's format and roster, and none of its lists."""
    event = Event(file).repeat(new_file, date, name=name, judge=who(judge))
    players = plural(event.roster.count(), "player")
    print(f"Made {new_file}: {event.checker.format.name} on {event.details.date}, with {players}.")
    tell_catalogue(event.checker)


@app.command()
def change(
    file: EventFile,
    format: Annotated[
        str | None, typer.Option("--format", "-f", help="An id from `deckcheck formats`, or a TOML file.")
    ] = None,
    date: Annotated[str | None, typer.Option(help="The event's date, YYYY-MM-DD.")] = None,
    set: Annotated[str | None, typer.Option(help='The set that a Limited event opens. "" clears it.')] = None,
    tier: Annotated[str | None, typer.Option(help='The kind of event, such as cup. "" clears it.')] = None,
    zone: Annotated[str | None, typer.Option(help='The rating zone, such as europe. "" clears it.')] = None,
    country: Annotated[str | None, typer.Option(help='"" clears it.')] = None,
    reason: Reason = None,
    jobs: Jobs = None,
    judge: Judge = None,
) -> None:
    """Change the event's format, date, set or place, and re-check every list. Corrections stay."""
    if all(value is None for value in (format, date, set, tier, zone, country)):
        raise UsageError("Say what to change: --format, --date, --set, --tier, --zone or --country.")
    event = Event(file)
    with progress_bar("Re-checking") as progress:
        done = event.change(
            who(judge),
            format=format,
            date=date,
            set=set,
            tier=tier,
            zone=zone,
            country=country,
            reason=reason,
            jobs=jobs,
            progress=progress,
        )
    print(done.summary or "The event is like that already.", *done.warnings, sep="\n")
    for stored in done.changed:
        print(f"List {stored.number} is now {stored.status}: {stored.title}")
    print(f"Verdicts that changed: {len(done.changed)}.")
    tell_catalogue(event.checker)


@app.command()
def pool(
    file: EventFile,
    player: Annotated[str, typer.Argument(help=PLAYER_HELP)],
    inputs: Annotated[list[str] | None, typer.Argument(help="The pool's photos or files. - is standard input.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the player's pool away.")] = False,
    as_json: AsJson = False,
    reason: Reason = None,
    judge: Judge = None,
) -> None:
    """Show a player's pool at a Limited event. With inputs, those become the pool, and their lists are judged by it."""
    if inputs and remove:
        raise UsageError("Give a pool or --remove, not both.")
    event = Event(file)
    if not event.pools.in_use:
        raise UsageError(f"{event.checker.format.name} is not played from a pool.")
    number = event.roster.one(player).number
    if inputs:
        sources = [Document("standard input", sys.stdin.buffer.read()) if own == "-" else own for own in inputs]
        event.pools.set(number, *sources, judge=who(judge), reason=reason)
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
