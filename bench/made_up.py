"""Check made-up lists of all three games, typed and photographed, as they are and with one fault planted in each.

    python -m bench.made_up [--lists N] [--photos N] [--seed N] [--misses]

It needs only this checkout: it uses the built-in catalogues, and draws its own photos in a handwriting font.
The exit status is 1 if any verdict is wrong.
"""

import argparse
import sys
from collections.abc import Callable
from datetime import date
from random import Random

import card_db
from bench.corpora import built_in_catalogues, checker_for
from bench.faults import eve, pokemon, veefriends
from bench.faults.lists import DeckList, plant_one
from bench.tally import Tally
from checker import Document, Report
from scripts import simulate

DAY = date(2025, 3, 29)  # the newest set of the built-in catalogue is out, but not yet legal
GAMES = {"Pokémon": ("pokemon", pokemon), "VeeFriends": ("veefriends", veefriends), "EVE": ("eve", eve)}
Check = Callable[[DeckList, Random], Report]


def typed(deck: DeckList, chance: Random) -> Report:
    return checker_for(deck.format, deck.day).check_text(str(deck))


def photographed(deck: DeckList, chance: Random) -> Report:
    font = chance.choice([simulate.HAND, simulate.SLANTED_HAND])
    page = simulate.draw_list(str(deck).splitlines(), font, ruled=True, colours=(simulate.PEN, "#fafafa"))
    photo = simulate.encoded(simulate.photograph(page, chance.randrange(2**32)))
    return checker_for(deck.format, deck.day).check(Document("photo.jpg", photo))


def measure(check: Check, lists: int, seed: int, tally: Tally) -> None:
    """Makes up so many lists for each game."""
    for title, (game, rules) in GAMES.items():
        catalogue = card_db.load(game)
        for at in range(lists):
            chance = Random(f"{seed} {game} {at}")
            deck = rules.made_up(catalogue, DAY, chance)
            fault, faulted = plant_one(deck, rules.faults(catalogue), chance)
            tally.add(title, deck, None, check(deck, chance))
            tally.add(title, faulted, fault, check(faulted, chance))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lists", type=int, default=300, help="typed lists for each game")
    parser.add_argument("--photos", type=int, default=10, help="photographed lists for each game")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="print each list that did not get the best answer")
    arguments, wrong = parser.parse_args(), 0
    with built_in_catalogues():
        for title, check, lists in (("Typed", typed, arguments.lists), ("Photos", photographed, arguments.photos)):
            print(f"## {title}\n", flush=True)
            measure(check, lists, arguments.seed, tally := Tally(arguments.misses))
            tally.show()
            wrong += tally.wrong_verdicts
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
