"""`deckcheck event`: penalties."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from checker import UsageError
from checker.cli.event.common import (
    EventFile,
    Judge,
    OnePlayer,
    command_line,
    open_event,
    was_given,
    who,
)
from checker.cli.files import require_ending, save
from checker.event import Event, Penalty
from checker.output import listed

app = typer.Typer()


@app.command()
def penalty(
    context: typer.Context,
    file: EventFile,
    player: OnePlayer,
    given: Annotated[str, typer.Argument(metavar="PENALTY", help="The penalty, such as warning or game-loss.")],
    round_number: Annotated[
        int, typer.Option("--round", help="The round in which it was given, or 0 for before the first.")
    ],
    judge_id: Annotated[str | None, typer.Option(help="The judge's Player ID. Pokémon needs it.")] = None,
    severity: Annotated[str | None, typer.Option(help="The severity, such as minor. Pokémon needs it.")] = None,
    category: Annotated[
        str,
        typer.Option(
            help="Pokémon's category: A for conduct, or B for the card game. "
            "From September 2026 it is a name, by default Legality Check."
        ),
    ] = "B",
    notes: Annotated[str, typer.Option(show_default=False, help="What happened, in your own words.")] = "",
    judge: Judge = None,
) -> None:
    """Enter a penalty, and show all the penalties of that player."""
    event = open_event(file)
    number = event.roster.one(player).number
    form = event.penalties.form
    needed = {"--judge-id": not (form.by_name or judge_id), "--severity": form.severities and not severity}
    if missing := [option for option, is_missing in needed.items() if is_missing]:
        raise UsageError(f"Give {listed(missing)}.")
    if not was_given(context, "category"):
        category = form.usual_category
    by = who(judge) if judge_id is None else judge_id
    event.penalties.add(Penalty(number, round_number, by, category, severity or "", given, notes))
    *earlier, latest = event.penalties.entered(number)
    print(*earlier, latest, sep="\n")
    if str(latest) in map(str, earlier):
        command = command_line("penalties", file, "--remove", latest.number)
        print(f"The same penalty was entered before. If this one is a mistake, run: {command}", file=sys.stderr)
    _warn_of_missing_ids(event, number)


@app.command()
def penalties(
    file: EventFile,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the penalties to this .csv file.")
    ] = None,
    remove: Annotated[int | None, typer.Option(help="Remove the penalty with this number.")] = None,
    judge: Judge = None,
) -> None:
    """Show the penalties, or write them as CSV, which for Pokémon is the Penalty Summary."""
    event = open_event(file)
    if output:
        require_ending(output, "csv")
    if remove is not None:
        event.penalties.remove(remove, who(judge))
    _warn_of_missing_ids(event)
    if output:
        with event.penalties.summary() as content:
            save(output, content)
        return
    entered = event.penalties.entered()
    for own in entered:
        print(f"{own.number:<4}{event.roster.get(own.player).player}  {own}")
    if not entered:
        print("The event has no penalties.", file=sys.stderr)


def _warn_of_missing_ids(event: Event, player: int | None = None) -> None:
    numbers = dict.fromkeys(own.player for own in event.penalties.without_id() if player in (None, own.player))
    for entry in event.roster.several(numbers):
        advice = "The Penalty Summary names them in its notes. Add the ID with `player --id` before you send it."
        print(f"Warning: {entry.player} has no Player ID. {advice}", file=sys.stderr)
