"""`deckcheck event`: lists that players hand in themselves."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from checker import Player, UsageError, plain_verdict
from checker.cli.common import exit_status
from checker.cli.event.common import EventFile, Judge, save, who
from checker.event import Event, Receipt, time_in_words, write_poster
from checker.output import plural

app = typer.Typer()
_PANEL = "Players hand in"
_STANDINGS = {
    "counts": "counts",
    "late": "came after the lock, and waits for a judge",
    "held": "waits for a judge, since the player may have another",
    "replaced": "was replaced",
    "withdrawn": "was withdrawn",
}


@app.command(rich_help_panel=_PANEL)
def submissions(
    file: EventFile,
    open_them: Annotated[bool, typer.Option("--open", help="Let players hand in their own lists.")] = False,
    deadline: Annotated[
        str | None, typer.Option(help="Open them until this time: 9:30 on the event's day, or 2026-04-24 18:00.")
    ] = None,
    close: Annotated[bool, typer.Option("--close", help="Take no more lists from players.")] = False,
    judge: Judge = None,
) -> None:
    """Open or close submissions, or show how they stand. The deadline locks the lists."""
    event = Event(file)
    if close and (open_them or deadline):
        raise UsageError("--close takes no other option.")
    if close:
        event.submissions.close(who(judge))
    elif open_them or deadline:
        event.submissions.open(who(judge), deadline)
    details = event.details
    until = f", until {time_in_words(details.deadline)}" if details.deadline else ", with no deadline"
    print(f"Submissions are open{until}." if details.submissions_open else "Submissions are closed.")
    if details.submissions_open and details.locked_at:
        print("The lists are locked, so a new one is late.")
    print(f"Players have handed in {plural(event.submissions.count(), 'list')}.")


@app.command(rich_help_panel=_PANEL)
def poster(
    file: EventFile,
    address: Annotated[str, typer.Argument(help="Where phones reach the app, as `deckcheck ui` prints it.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.")] = Path("poster.pdf"),
    note: Annotated[str, typer.Option(help="A line of your own, such as the network's name.", show_default=False)] = "",
) -> None:
    """Write the poster whose QR code leads players to the page for handing in."""
    save(output, write_poster(Event(file), address, note))


@app.command(rich_help_panel=_PANEL)
def hand_in(
    file: EventFile,
    inputs: Annotated[list[str], typer.Argument(help="The photos or files of one list.")],
    name: str | None = None,
    player_id: Annotated[str | None, typer.Option("--id")] = None,
    birth_year: int | None = None,
    code: Annotated[str | None, typer.Option(help="Replace the list with this private code.")] = None,
) -> None:
    """Hand in a list as its player would, and print the receipt. Exits as `check` does."""
    if code and (name or player_id or birth_year):
        raise UsageError("--code says whose list it is. Leave out --name, --id and --birth-year.")
    own = Event(file).submissions
    _show(handed_in := own.hand_in(own.read(inputs), Player(name, player_id, birth_year), code=code))
    raise typer.Exit(exit_status(Counter([str(handed_in.latest.report.verdict)])))


@app.command(rich_help_panel=_PANEL)
def receipt(file: EventFile, code: Annotated[str, typer.Argument(help="A player's private code.")]) -> None:
    """Show what a player's code shows them."""
    _show(Event(file).submissions.receipt(code))


def _show(own: Receipt) -> None:
    latest, words = own.latest, plain_verdict(own.latest.report)
    print(f"{own.player}: list {latest.list} {_STANDINGS[latest.standing]}. Private code: {own.code}")
    if own.counting and own.counting is not latest:
        print(f"List {own.counting.list} still counts.")
    print(f"{words.headline}. {words.advice}")
    for point in words.points:
        print(f"- {point.text} {point.detail}".rstrip())
    if latest.needs_judge:
        print("A judge has more to say about it, from the player's pool or protectors.")
