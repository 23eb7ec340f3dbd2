"""`deckcheck sheet`."""

from pathlib import Path
from typing import Annotated

import typer

from checker import Checker, Document, UsageError
from checker.cli.common import Format, write_file


def sheet(
    format: Format,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="By default FORMAT-sheet.pdf.")] = None,
    paper: Annotated[str, typer.Option(help="a4 or letter.")] = "a4",
    fill: Annotated[str | None, typer.Option(metavar="LIST", help="Fill the sheet in from this list.")] = None,
    notice: Annotated[str, typer.Option(help="Your own words for the foot of the sheet.", show_default=False)] = "",
    notice_file: Annotated[Path | None, typer.Option(help="The same, from a text file.")] = None,
) -> None:
    """Write a printable deck list sheet that photographs well."""
    from checker.sheets import make_sheet

    checker = Checker(format)
    if notice_file:
        notice = Document.from_path(notice_file).text().strip()
    content = make_sheet(checker.format, paper, checker.read(fill) if fill else None, notice)
    path = output or Path(f"{checker.format.id}-sheet.pdf")
    if fill and path.exists() and path.samefile(fill):
        raise UsageError("The sheet would replace the list that it is made from. Give --output another name.")
    write_file(path, content)
    print(f"Wrote {path}.")
