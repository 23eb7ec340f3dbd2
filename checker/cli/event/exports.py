"""`deckcheck event`: results and other files to take away."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from checker import UsageError
from checker.cli.event.common import (
    PLAYER_HELP,
    Division,
    EventFile,
    open_event,
)
from checker.cli.files import notice_of, require_ending, save
from checker.cli.options import Notice, NoticeFile, Paper
from checker.event import (
    RESULT_KINDS,
    Event,
    open_list_key,
    results,
    results_file,
    write_missing,
    write_open_list_key,
    write_open_lists,
    write_packet,
    write_replies,
    write_results,
    write_sheets,
)

app = typer.Typer()
PdfFile = Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.")]
TableFile = Annotated[
    Path | None, typer.Option("--output", "-o", help="The .csv or .xlsx file to write. Without it, CSV is printed.")
]


@app.command()
def export(
    file: EventFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each stored list.")] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="The file to write: .csv, .xlsx or .json for the results, or .pdf for the lists."
        ),
    ] = None,
    division: Annotated[str | None, typer.Option(help="Put only this age division's lists in the PDF.")] = None,
    paper: Paper = "a4",
) -> None:
    """Write the results, or a PDF with a page for each list that counts.

    With no option, it prints the results as CSV.
    """
    event, kind = open_event(file), _kind(output)
    if division and kind != "pdf":
        raise UsageError("--division is for the lists as a PDF. Give --output lists.pdf too.")
    if kind not in (*RESULT_KINDS, "pdf"):
        kinds = f"Results can be written as {', '.join(RESULT_KINDS)}, and the lists as pdf"
        raise UsageError(f"{kinds}, not {kind!r}." if kind else f"{kinds}. Give {output} one of those endings.")
    if output and kind == "pdf":
        save(output, write_packet(event, division, paper))
    elif output:
        with results_file(event, kind) as content:
            save(output, content)
    if as_json:
        for result in results(event):
            print(json.dumps(result))
    elif not output:
        _give(None, write_results(event, "csv"))


@app.command()
def open_lists(
    file: EventFile,
    output: PdfFile = Path("open-lists.pdf"),
    key: Annotated[Path | None, typer.Option(help="Also save whose each page is, as .csv or .xlsx.")] = None,
    division: Division = None,
    paper: Paper = "a4",
) -> None:
    """Write the top cut's lists with no personal data, and print whose each is."""
    event = open_event(file)
    require_ending(output, "pdf")
    content = write_open_lists(event, division, paper)
    if key:
        save(key, write_open_list_key(event, _kind(key), division))
    save(output, content)
    for owner in open_list_key(event, division):
        number, player = f"List {owner.list}" if owner.list else "No page", owner.entry.player
        print(f"{number:<10}{'  '.join(filter(None, [str(player), player.division, owner.warning]))}")


@app.command()
def sheets(
    file: EventFile,
    output: PdfFile = Path("sheets.pdf"),
    player: Annotated[list[str] | None, typer.Option(help=f"Write only this player's sheet. {PLAYER_HELP}")] = None,
    missing: Annotated[
        bool, typer.Option("--missing", help="Write sheets only for the players who have no list.")
    ] = False,
    division: Division = None,
    paper: Paper = "a4",
    notice: Notice = "",
    notice_file: NoticeFile = None,
) -> None:
    """Write a deck list sheet for each player, with their name and ID filled in."""
    event, notice = open_event(file), notice_of(notice, notice_file)
    require_ending(output, "pdf")
    numbers = [event.roster.one(own).number for own in player] if player else None
    save(output, write_sheets(event, numbers, only_missing=missing, division=division, paper=paper, notice=notice))


@app.command()
def replies(file: EventFile, output: TableFile = None, division: Division = None) -> None:
    """Write a ready e-mail for each player, as a table for a mail merge.

    Nothing is sent.
    """
    event = open_event(file)
    _give(output, write_replies(event, _kind(output), division))
    _warn_of_lists_without_player(event)
    contacts = event.contacts.of_players()
    if not any(contact.addresses for contact in contacts.values()):
        print("No player has an e-mail address. Import a roster or a form that has them.", file=sys.stderr)


@app.command()
def missing(file: EventFile, output: TableFile = None, division: Division = None) -> None:
    """List the players who have no list and have not dropped, with their e-mail addresses."""
    event = open_event(file)
    _give(output, write_missing(event, _kind(output), division))
    _warn_of_lists_without_player(event)


def _warn_of_lists_without_player(event: Event) -> None:
    if warning := event.contacts.warning():
        print(f"Warning: {warning} `deckcheck event queue` shows them.", file=sys.stderr)


def _kind(output: Path | None) -> str:
    return output.suffix[1:].lower() if output else "csv"


def _give(output: Path | None, table: bytes) -> None:
    if output:
        save(output, table)
    else:
        print(table.decode("utf-8-sig").replace("\r\n", "\n"), end="")
