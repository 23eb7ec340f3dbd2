"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from checker import COLUMN_ROLES, UsageError

Paper = Annotated[str, typer.Option(help="The paper's size: a4 or letter.")]
Notice = Annotated[str, typer.Option(help="Your own words for the foot of the sheet.", show_default=False)]
NoticeFile = Annotated[Path | None, typer.Option(help="A text file with your own words for the foot of the sheet.")]

Format = Annotated[
    str,
    typer.Option(
        "--format", "-f", help="The format to judge by: an id from `deckcheck formats`, or your own TOML file."
    ),
]
Date = Annotated[str | None, typer.Option(help="The event's date, as YYYY-MM-DD. By default it is today.")]
CardSet = Annotated[str | None, typer.Option(help="The set that a Limited event opens, such as JTG.")]
OneList = Annotated[bool, typer.Option("--one-list", help="Take all the inputs together as one list.")]
JsonLines = Annotated[bool, typer.Option("--json", help="Print JSON, with one object on each line.")]
JsonObject = Annotated[bool, typer.Option("--json", help="Print the answer as one JSON object.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, help="How many pictures to read at once. By default it is one for each core, up to 8."),
]
NO_OVERLAP_HELP = "Confirm that no card is in two of the photos."
Column = Annotated[
    list[str] | None,
    typer.Option(
        metavar="ROLE=HEADING",
        help=f"Which column of a roster or a form holds what. Roles: {', '.join(COLUMN_ROLES)}. ROLE= takes none.",
        show_default=False,
    ),
]


def chosen_columns(options: list[str] | None) -> dict[str, list[str]]:
    """The headings that --column gives for each role."""
    chosen: dict[str, list[str]] = {}
    for option in options or ():
        role, equals, heading = option.partition("=")
        if not equals:
            raise UsageError(f"Write a column as ROLE=HEADING, such as name=Player, not {option!r}.")
        chosen.setdefault(role.strip().lower(), []).append(heading.strip())
    return chosen
