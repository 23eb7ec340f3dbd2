"""`deckcheck event`: deck checks."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from checker import Finding, Inspection, Level, Report, UsageError, Verdict
from checker.cli import display
from checker.cli.event.common import (
    PLAYER_HELP,
    Division,
    EventFile,
    Judge,
    OnePlayer,
    command_line,
    open_event,
    tell_coverage,
    was_given,
    who,
)
from checker.cli.options import NO_OVERLAP_HELP
from checker.event import DeckCheck, Event, RosterEntry
from checker.output import listed

app = typer.Typer()
_WHAT_TO_GIVE = "Give --result, or --deck PHOTO... for a player who has a list."
_OPTIONS = {  # of `deck-check`, by the field of `DeckCheck` that each fills
    "verdict": "result",
    "round": "round_number",
    "table_number": "table",
    "extension_minutes": "extension",
    "proxy": "proxy",
    "notes": "notes",
}


@app.command()
def draw(
    file: EventFile,
    size: Annotated[
        int,
        typer.Argument(metavar="[COUNT]", help="How many players to draw. Without it, you see who waits for a check."),
    ] = 0,
    seed: Annotated[
        str | None, typer.Option(help="The seed, from which the draw can be repeated. By default it is random.")
    ] = None,
    pick: Annotated[
        list[str] | None, typer.Option(help=f"Pick this player on purpose. It can be repeated. {PLAYER_HELP}")
    ] = None,
    tables: Annotated[int, typer.Option(help="Draw this many tables, with both players of each.")] = 0,
    division: Division = None,
    judge: Judge = None,
) -> None:
    """Draw players or tables for deck checks, skipping those who were checked or have dropped."""
    event = open_event(file)
    checks, shown = event.deck_checks, {entry.number for entry in event.roster.search(division=division)}
    if size and tables:
        raise UsageError("Draw either players or --tables. For both, run the command twice.")
    picked = [event.roster.one(player) for player in pick or ()]  # first, so that a mistake leaves no draw behind
    if dropped := [str(entry.player) for entry in picked if entry.dropped]:
        raise UsageError(f"Dropped already: {listed(dropped)}. If that is wrong, use `deckcheck event drop --undo`.")
    if size or tables:
        drawn = (checks.draw_tables if tables else checks.draw)(size or tables, who(judge), seed, division=division)
        shown.update(drawn.players)
        print(f"Seed: {drawn.seed}")
    for entry in picked:
        checks.pick(entry.number, who(judge))
        shown.add(entry.number)
    for entry in event.roster.several(number for number in checks.picked() if number in shown):
        place = checks.moved(entry.number) or checks.seat(entry.number) or ""
        print(f"#{entry.number:<5}{entry.player}  {place}".rstrip())
    tell_coverage(event, division)


@app.command("deck-check")
def deck_check(
    context: typer.Context,
    file: EventFile,
    player: OnePlayer,
    deck: Annotated[list[str] | None, typer.Option(help="Compare the cards in these photos with the list.")] = None,
    whole: Annotated[
        bool, typer.Option("--whole", help="Confirm that every card of the deck was found in the photos.")
    ] = False,
    no_overlap: Annotated[bool, typer.Option("--no-overlap", help=NO_OVERLAP_HELP)] = False,
    result: Annotated[str | None, typer.Option(help="What you found by hand: legal, illegal or review.")] = None,
    round_number: Annotated[
        int | None,
        typer.Option("--round", help="The round. By default it is that of the draw, or the player's latest."),
    ] = None,
    table: Annotated[int | None, typer.Option(help="The table. By default it is the player's in that round.")] = None,
    extension: Annotated[int, typer.Option(help="The extra time that the table gets, in minutes.")] = 0,
    proxy: Annotated[str, typer.Option(help="The cards for which you issued a proxy.", show_default=False)] = "",
    notes: Annotated[str, typer.Option(show_default=False, help="Anything else to record with the check.")] = "",
    replaces: Annotated[
        int | None, typer.Option(help="Correct the check with this number. What you leave out stays as it was.")
    ] = None,
    remove: Annotated[int | None, typer.Option(help="Remove the player's check with this number.")] = None,
    judge: Judge = None,
) -> None:
    """Record a deck check, or correct or remove one."""
    event, result = open_event(file), result and result.lower()
    entry = event.roster.one(player)
    if remove is not None:
        if deck or result or replaces is not None:
            raise UsageError("--remove takes no --deck, --result or --replaces.")
        if any(check.number == remove and check.player != entry.number for check in event.deck_checks.done()):
            raise UsageError(f"Deck check {remove} is not that of {entry.player}.")
        event.deck_checks.remove(remove, who(judge))
        _show_checks(event, entry.number)
        return
    check = DeckCheck(entry.number, who(judge), result or "", round_number, table, extension, proxy, notes)
    moved = event.deck_checks.moved(entry.number) if round_number is None and replaces is None else ""
    if seat := event.deck_checks.seat(entry.number, round_number):
        check = replace(check, round=seat.round, table_number=seat.table if table is None else table)
    if old := next((old for old in event.deck_checks.done() if old.number == replaces), None):
        kept = {field: getattr(old, field) for field, name in _OPTIONS.items() if not was_given(context, name)}
        check = replace(check, **kept, findings=() if result == "legal" else old.findings)
    report = None
    if deck:
        report = _compared(event, entry, deck, whole, no_overlap, has_result=bool(result))
        check = replace(check, verdict=result or report.verdict, findings=report.objections)
    elif not check.verdict:
        raise UsageError(_WHAT_TO_GIVE if replaces is None else f"No deck check {replaces} counts. See `deck-checks`.")
    number = event.deck_checks.record(check, replaces=replaces)
    _show_checks(event, entry.number)
    if replaces is None and any(
        replace(own, at="", number=0) == check for own in event.deck_checks.done(entry.number)[:-1]
    ):
        command = command_line("deck-check", file, f"#{entry.number}", "--remove", number)
        print(f"The same check was recorded before. If this one is a mistake, run: {command}", file=sys.stderr)
    if moved:
        print(f"{moved} The check has the round of the draw. To change that, use --replaces, --round and --table.")
    if check.verdict == Verdict.ILLEGAL and not (old and old.verdict == Verdict.ILLEGAL):
        _offer_penalty(event, file, check, report.findings if report else _faults_of_list(event, entry))


def _faults_of_list(event: Event, entry: RosterEntry) -> tuple[Finding, ...]:
    is_illegal = entry.list_status == "illegal"
    return event.lists.open(entry.list).report.findings if entry.list and is_illegal else ()


def _offer_penalty(event: Event, file: Path, check: DeckCheck, findings: tuple[Finding, ...]) -> None:
    """Print the command that enters the failed check's penalty. It is refused while a blank is left in it."""
    form = event.penalties.form
    messages = check.findings or tuple(own.message for own in findings if own.level is Level.ILLEGAL)
    suggested = event.penalties.suggest(replace(check, findings=messages), findings)
    words = ["penalty", str(file), f"#{check.player}", suggested.penalty or "PENALTY"]
    words += ["--round", "ROUND" if check.round is None else str(check.round), "--notes", suggested.notes]
    words += ["--category", suggested.category] if form.categories else []
    words += ["--severity", suggested.severity or "SEVERITY"] if form.severities else []
    words += ["--judge", check.judge] if form.by_name else ["--judge-id"]
    blanks = {
        f"PENALTY ({', '.join(form.penalties)})": not suggested.penalty,
        f"SEVERITY ({', '.join(form.severities)})": form.severities and not suggested.severity,
        "ROUND": check.round is None,
        "your Player ID at the end": not form.by_name,
    }
    needed = [blank for blank, is_blank in blanks.items() if is_blank]
    print(f"No penalty was entered. To enter one, {f'fill in {listed(needed)}, and ' if needed else ''}run:")
    print(command_line(*words))


def _compared(
    event: Event, entry: RosterEntry, photos: list[str], whole: bool, no_overlap: bool, has_result: bool
) -> Report:
    """Show and give the report on the photographed cards. If they show none, only the judge can give a result."""
    if not entry.list:
        raise UsageError(_WHAT_TO_GIVE)
    opened = event.lists.open(entry.list)
    checker = event.lists.checker_of(opened.stored)
    scan = replace(checker.scan(*photos), whole=whole, no_overlap=no_overlap)
    if not has_result and not scan.cards:
        raise UsageError("The photos show no card, so nothing was recorded. Take them again, or give --result.")
    report = checker.judge(opened.report.deck, str(entry.player), Inspection(scan), opened.accepted)
    display.show(report, checker)
    return report


@app.command("deck-checks")
def deck_checks(
    file: EventFile,
    player: Annotated[
        str | None, typer.Argument(metavar="[PLAYER]", help=f"Show only this player's checks. {PLAYER_HELP}")
    ] = None,
) -> None:
    """Show the deck checks with their numbers, and those that were corrected or removed."""
    event = open_event(file)
    _show_checks(event, event.roster.one(player).number if player else None)


def _show_checks(event: Event, player: int | None) -> None:
    labels = event.roster.labels()
    for check in event.deck_checks.done(player):
        print(f"{check.number:<4}{labels.get(check.player, '')}  {check}")
    for change in event.deck_checks.history(player):
        print(change)
    print(event.deck_checks.coverage())
