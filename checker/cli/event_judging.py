"""`deckcheck event`: deck checks and penalties."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from checker import Inspection, UsageError
from checker.cli import display
from checker.cli.event import PLAYER_HELP, EventFile, Judge, save, who
from checker.event import DeckCheck, Event, Penalty

app = typer.Typer()
Who = Annotated[str, typer.Argument(help=PLAYER_HELP)]
_PANEL = "Deck checks and penalties"


@app.command(rich_help_panel=_PANEL)
def draw(
    file: EventFile,
    size: Annotated[int, typer.Argument(help="How many to draw. With none, show who waits for a check.")] = 0,
    seed: Annotated[str | None, typer.Option(help="A random one by default. It is recorded.")] = None,
    pick: Annotated[str | None, typer.Option(help=f"Pick this player on purpose. {PLAYER_HELP}")] = None,
    judge: Judge = None,
) -> None:
    """Draw players for deck checks, skipping those already checked."""
    event = Event(file)
    if size:
        print(f"Seed: {event.deck_checks.draw(size, who(judge), seed).seed}")
    if pick:
        event.deck_checks.pick(event.roster.one(pick).number, who(judge))
    for entry in event.roster.several(event.deck_checks.picked()):
        print(f"#{entry.number:<5}{entry.player}")
    print(event.deck_checks.coverage())


@app.command("deck-check", rich_help_panel=_PANEL)
def deck_check(
    file: EventFile,
    player: Who,
    deck: Annotated[list[str] | None, typer.Option(help="Photos of the cards, to be compared with the list.")] = None,
    whole: Annotated[bool, typer.Option("--whole", help="You counted: no card was overlooked.")] = False,
    result: Annotated[str | None, typer.Option(help="legal, illegal or review, as you found it by hand.")] = None,
    round_number: Annotated[int | None, typer.Option("--round")] = None,
    table: int | None = None,
    extension: Annotated[int, typer.Option(help="Extra time, in minutes.")] = 0,
    proxy: Annotated[str, typer.Option(help="The cards for which you issued a proxy.", show_default=False)] = "",
    notes: Annotated[str, typer.Option(show_default=False)] = "",
    judge: Judge = None,
) -> None:
    """Record a deck check."""
    event = Event(file)
    entry = event.roster.one(player)
    check = DeckCheck(entry.number, who(judge), result or "", round_number, table, extension, proxy, notes)
    if deck and entry.list:
        opened, checker = event.lists.open(entry.list), event.checker
        inspection = Inspection(replace(checker.scan(*deck), whole=whole))
        report = checker.judge(opened.report.deck, str(entry.player), inspection, opened.accepted)
        display.show(report, checker)
        check = replace(check, verdict=result or report.verdict, findings=report.objections)
    elif deck or not result:
        raise UsageError("Give --result, or --deck PHOTO... for a player who has a list.")
    event.deck_checks.record(check)
    print(event.deck_checks.coverage())


@app.command(rich_help_panel=_PANEL)
def penalty(
    file: EventFile,
    player: Who,
    given: Annotated[str, typer.Argument(metavar="PENALTY", help="Such as warning or game-loss.")],
    round_number: Annotated[int, typer.Option("--round")],
    judge_id: Annotated[str, typer.Option(help="The judge's Player ID.")],
    severity: Annotated[str, typer.Option(help="Minor, Major or Severe.")],
    category: Annotated[str, typer.Option(help="A for conduct, B for the card game.")] = "B",
    notes: Annotated[str, typer.Option(show_default=False)] = "",
) -> None:
    """Enter a penalty, and show all of the player's."""
    event = Event(file)
    number = event.roster.one(player).number
    event.penalties.add(Penalty(number, round_number, judge_id, category, severity, given, notes))
    for entered in event.penalties.entered(number):
        print(entered)


@app.command(rich_help_panel=_PANEL)
def penalties(
    file: EventFile,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write the Penalty Summary CSV.")] = None,
    remove: Annotated[int | None, typer.Option(help="Remove the penalty with this number.")] = None,
    judge: Judge = None,
) -> None:
    """Show the penalties, or write the Penalty Summary."""
    event = Event(file)
    if remove is not None:
        event.penalties.remove(remove, who(judge))
    if output:
        with event.penalties.summary() as content:
            save(output, content)
        return
    for entered in event.penalties.entered():
        print(f"{entered.number:<4}{event.roster.get(entered.player).player}  {entered}")
