"""`deckcheck card`."""

import json
from collections import Counter
from typing import Annotated

import typer

from checker import Checker, look_up_card
from checker.cli.common import Format, exit_status, tell_catalogue


def card(
    format: Format,
    words: Annotated[list[str], typer.Argument(metavar="CARD", help='As on a list, such as "Rare Candy SS 88".')],
    date: Annotated[str | None, typer.Option(help="The event's date, YYYY-MM-DD. Today if not given.")] = None,
    set: Annotated[str | None, typer.Option(help="The set that a Limited event opens, such as JTG.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as one line of JSON.")] = False,
) -> None:
    """Say whether one card is legal, why, and which legal print it counts as. Exits as `check` does."""
    checker = Checker(format, date, set=set)
    answer = look_up_card(checker, " ".join(words))
    if as_json:
        print(json.dumps(answer.to_dict()))
    else:
        from checker.cli import display

        display.show_card(answer, checker)
        if answer.verdict == "review":
            tell_catalogue(checker)
    raise typer.Exit(exit_status(Counter([answer.verdict])))
