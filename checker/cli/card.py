"""`deckcheck card`."""

import json
from collections import Counter
from typing import Annotated

import typer

from checker import Checker, look_up_card
from checker.cli.messages import exit_status, tell_catalogue
from checker.cli.options import CardSet, Date, Format, JsonObject


def card(
    format: Format,
    words: Annotated[
        list[str], typer.Argument(metavar="CARD", help='The card as on a list, such as "Rare Candy SS 88".')
    ],
    date: Date = None,
    set: CardSet = None,
    as_json: JsonObject = False,
) -> None:
    """Say whether one card is legal, why, and which legal print it counts as.

    It exits as `check` does.
    """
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
