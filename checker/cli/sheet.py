"""`deckcheck sheet`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from checker import Checker, Document, Player, UsageError
from checker.cli.files import named, notice_of, require_ending, write_file
from checker.cli.options import (
    Column,
    Format,
    Notice,
    NoticeFile,
    Paper,
    chosen_columns,
)


def sheet(
    format: Format,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The PDF to write. By default it is FORMAT-sheet.pdf.")
    ] = None,
    paper: Paper = "a4",
    fill: Annotated[str | None, typer.Option(metavar="LIST", help="Fill the sheet in from this list.")] = None,
    notice: Notice = "",
    notice_file: NoticeFile = None,
    name: Annotated[str | None, typer.Option(help="Fill in the player's name.")] = None,
    player_id: Annotated[str | None, typer.Option("--id", help="Fill in the Player ID.")] = None,
    birth_year: Annotated[int | None, typer.Option(min=1900, max=2100, help="Fill in the year of birth.")] = None,
    roster: Annotated[Path | None, typer.Option(help="Write a sheet for each player in this file.")] = None,
    column: Column = None,
) -> None:
    """Write a printable deck list sheet that photographs well."""
    from checker.sheets import make_named_sheets, make_sheet

    checker, notice, player = Checker(format), notice_of(notice, notice_file), Player(name, player_id, birth_year)
    if roster and (fill or player != Player()):
        raise UsageError("--roster gives the players. Leave out --fill, --name, --id and --birth-year.")
    if column and not roster:
        raise UsageError("--column is for the file of --roster.")
    if fill:
        with named(fill):
            deck = checker.read(fill)
        content = make_sheet(checker.format, paper, replace(deck, player=player.over(deck.player)), notice)
    elif roster:
        from checker.event import read_roster

        with named(roster):
            players = read_roster(Document.from_path(roster), checker.date.year, chosen_columns(column))
        content = make_named_sheets(checker.format, list(dict.fromkeys(players)), paper, notice)
    else:
        content = make_named_sheets(checker.format, [player], paper, notice)
    path, source = output or Path(f"{checker.format.id}-sheet.pdf"), fill or roster
    if source and path.exists() and path.samefile(source):
        what = "list" if fill else "roster"
        raise UsageError(f"The sheet would replace the {what} that it is made from. Give --output another name.")
    require_ending(path, "pdf")
    write_file(path, content)
    print(f"Wrote {path}.")
