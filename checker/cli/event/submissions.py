"""`deckcheck event`: lists that players hand in themselves."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from checker import Player, UsageError, plain_verdict
from checker.cli.event.common import (
    EventFile,
    Judge,
    open_event,
    who,
)
from checker.cli.files import require_ending, save, source_of
from checker.cli.messages import exit_status
from checker.event import Receipt, time_in_words, write_poster
from checker.output import plural

app = typer.Typer()
_STANDINGS = {
    "counts": "counts",
    "late": "came after the lock, and waits for a judge",
    "held": "waits for a judge, since the player may have another",
    "replaced": "was replaced",
    "withdrawn": "was withdrawn",
}


@app.command()
def submissions(
    file: EventFile,
    open_them: Annotated[bool, typer.Option("--open", help="Let players hand in their own lists.")] = False,
    deadline: Annotated[
        str | None,
        typer.Option(
            help="Take lists until this time, and then lock them. "
            'Write 9:30 for the event\'s day, or "2026-04-24 18:00".'
        ),
    ] = None,
    close: Annotated[bool, typer.Option("--close", help="Take no more lists from players.")] = False,
    judge: Judge = None,
) -> None:
    """Let players hand in their own lists, stop that, or show how it stands."""
    event = open_event(file)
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


@app.command()
def poster(
    file: EventFile,
    address: Annotated[
        str, typer.Argument(metavar="ADDRESS", help="Where phones reach the app, as `deckcheck ui` prints it.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.")] = Path("poster.pdf"),
    note: Annotated[str, typer.Option(help="A line of your own, such as the network's name.", show_default=False)] = "",
) -> None:
    """Write the poster whose QR code leads players to the page for handing in."""
    require_ending(output, "pdf")
    save(output, write_poster(open_event(file), address, note))


@app.command()
def hand_in(
    file: EventFile,
    inputs: Annotated[list[str], typer.Argument(metavar="INPUT...", help="The photos or files of one list.")],
    name: Annotated[str | None, typer.Option(help="The player's whole name.")] = None,
    player_id: Annotated[str | None, typer.Option("--id", help="The player's Player ID.")] = None,
    birth_year: Annotated[
        int | None, typer.Option(help="The player's year of birth, which a game with divisions needs.")
    ] = None,
    code: Annotated[str | None, typer.Option(help="Replace the earlier list that has this private code.")] = None,
) -> None:
    """Hand in a list as its player would, and print the receipt.

    It exits as `check` does.
    """
    if code and (name or player_id or birth_year):
        raise UsageError("--code says whose list it is. Leave out --name, --id and --birth-year.")
    own = open_event(file).submissions
    _show(
        handed_in := own.hand_in(own.read(list(map(source_of, inputs))), Player(name, player_id, birth_year), code=code)
    )
    raise typer.Exit(exit_status(Counter([str(handed_in.latest.report.verdict)])))


@app.command()
def receipt(
    file: EventFile,
    code: Annotated[
        str, typer.Argument(metavar="CODE", help="The private code that the player got when they handed in.")
    ],
) -> None:
    """Show the list and the verdict that a player's private code gives them."""
    _show(open_event(file).submissions.receipt(code))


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
