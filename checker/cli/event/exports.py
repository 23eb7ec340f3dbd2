"""`deckcheck event`: results and other files to take away."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from checker import UsageError
from checker.cli.event.common import PLAYER_HELP, Division, EventFile, Judge, save, who
from checker.cli.sheet import Notice, NoticeFile, Paper, notice_of
from checker.event import (
    RESULT_KINDS,
    Event,
    open_list_key,
    results,
    results_csv,
    results_file,
    write_missing,
    write_open_list_key,
    write_open_lists,
    write_packet,
    write_replies,
    write_sheets,
)

app = typer.Typer()
PdfFile = Annotated[Path, typer.Option("--output", "-o", help="A .pdf file.")]
TableFile = Annotated[Path | None, typer.Option("--output", "-o", help="A .csv or .xlsx file. Else CSV is printed.")]


@app.command()
def export(
    file: EventFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each stored list.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .csv, .xlsx, .json or .pdf file.")] = None,
    division: Annotated[str | None, typer.Option(help="For a .pdf: only this age division.")] = None,
    paper: Paper = "a4",
) -> None:
    """Give the results, or as a PDF every list that counts, a page each. With no option, CSV is printed."""
    event, kind = Event(file), _kind(output)
    if division and kind != "pdf":
        raise UsageError("--division is for the lists as a PDF. Give --output lists.pdf too.")
    if kind not in (*RESULT_KINDS, "pdf"):
        raise UsageError(f"Results can be written as {', '.join(RESULT_KINDS)}, and the lists as pdf, not {kind!r}.")
    if output and kind == "pdf":
        save(output, write_packet(event, division, paper))
    elif output:
        with results_file(event, kind) as content:
            save(output, content)
    if as_json:
        for result in results(event):
            print(json.dumps(result))
    elif not output:
        print(results_csv(event).replace("\r\n", "\n"), end="")


@app.command()
def open_lists(
    file: EventFile,
    output: PdfFile = Path("open-lists.pdf"),
    key: Annotated[Path | None, typer.Option(help="Also save whose each page is, as .csv or .xlsx.")] = None,
    division: Division = None,
    paper: Paper = "a4",
) -> None:
    """Write the top cut's lists with no personal data, and print whose each is."""
    event = Event(file)
    _require_pdf(output)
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
    player: Annotated[list[str] | None, typer.Option(help=f"Only for this player. {PLAYER_HELP}")] = None,
    missing: Annotated[bool, typer.Option("--missing", help="Only for those who have no list.")] = False,
    division: Division = None,
    paper: Paper = "a4",
    notice: Notice = "",
    notice_file: NoticeFile = None,
) -> None:
    """Write a deck list sheet for each player, with their name and ID filled in."""
    event, notice = Event(file), notice_of(notice, notice_file)
    _require_pdf(output)
    numbers = [event.roster.one(own).number for own in player] if player else None
    save(output, write_sheets(event, numbers, only_missing=missing, division=division, paper=paper, notice=notice))


@app.command()
def replies(file: EventFile, output: TableFile = None, division: Division = None) -> None:
    """Give a ready e-mail for each player, for a mail merge. Nothing is sent."""
    event = Event(file)
    _give(output, write_replies(event, _kind(output), division))
    _warn_of_lists_without_player(event)
    contacts = event.contacts.of_players()
    if not any(contact.addresses for contact in contacts.values()):
        print("No player has an e-mail address. Import a roster or a form that has them.", file=sys.stderr)


@app.command()
def missing(file: EventFile, output: TableFile = None, division: Division = None) -> None:
    """Give the players who have no list and have not dropped, with their e-mail addresses."""
    event = Event(file)
    _give(output, write_missing(event, _kind(output), division))
    _warn_of_lists_without_player(event)


@app.command()
def email(
    file: EventFile,
    which: Annotated[str, typer.Argument(metavar="PLAYER", help=PLAYER_HELP)],
    address: Annotated[str | None, typer.Argument(help='A new address, or "" for none.')] = None,
    judge: Judge = None,
) -> None:
    """Show or change the address that a player's reply goes to."""
    event = Event(file)
    entry = event.roster.one(which)
    if address is not None:
        event.contacts.set_address(entry.number, address, who(judge))
    contact = event.contacts.of_players().get(entry.number)
    print(f"{entry.player}: {', '.join(contact.addresses if contact else ()) or 'no address'}")


def _warn_of_lists_without_player(event: Event) -> None:
    if warning := event.contacts.warning():
        print(f"Warning: {warning} `deckcheck event queue` shows them.", file=sys.stderr)


def _kind(output: Path | None) -> str:
    return output.suffix[1:].lower() if output else "csv"


def _require_pdf(output: Path) -> None:
    if _kind(output) != "pdf":
        raise UsageError(f"This is written as a PDF, so {output.name} has to end in .pdf.")


def _give(output: Path | None, table: bytes) -> None:
    if output:
        save(output, table)
    else:
        print(table.decode("utf-8-sig").replace("\r\n", "\n"), end="")
