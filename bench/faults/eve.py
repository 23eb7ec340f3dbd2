"""EVE lists and their faults, by section 2.1 of the tournament rules.

There is no public card list, so the names are placeholders, as in the samples.
"""

from datetime import date
from functools import partial
from random import Random

from bench.faults.lists import DeckList, Fault, Line
from card_db import Catalogue

STARBASE, REGIONS, MARKET = "Starbase", "Outer regions", "Market"
_WORDS = (
    "Station North Rim Void Frigate Cruiser Hauler Destroyer Battleship Interceptor Moon Belt Outpost Refinery Turret "
    "Bulletin Rumour Harbour Comet Convoy Shipyard Treaty"
)


def made_up(catalogue: Catalogue, day: date, chance: Random) -> DeckList:
    """A legal deck with the smallest market, of 52 cards."""
    counts = chance.sample([4] * 10 + [3, 3, 2, 2, 1, 1], 16)
    places = [(STARBASE, 1), *[(REGIONS, 1)] * 3, *((MARKET, count) for count in counts)]
    words = chance.sample(_WORDS.split(), len(places))
    lines = (Line(heading, count, f"Example {word}") for (heading, count), word in zip(places, words, strict=True))
    return DeckList("eve-classic", day, tuple(lines))


def _one_short(heading: str, deck: DeckList, chance: Random) -> DeckList:
    return deck.with_more(chance.choice(deck.sections()[heading]), -1)


def _one_over(heading: str, deck: DeckList, chance: Random) -> DeckList:
    word = chance.choice([word for word in _WORDS.split() if not deck.copies(f"Example {word}")])
    return deck.with_added(Line(heading, 1, f"Example {word}"))


def _fifth_copy(deck: DeckList, chance: Random) -> DeckList:
    return deck.with_more(chance.choice([line for line in deck.lines if line.copies == 4]), 1)


def faults(catalogue: Catalogue) -> list[Fault]:
    return [
        Fault("A market of 51", "deck-size", partial(_one_short, MARKET)),
        Fault("Two outer regions", "deck-size", partial(_one_short, REGIONS)),
        Fault("Two starbases", "deck-size", partial(_one_over, STARBASE)),
        Fault("A side deck of one card", "deck-size", partial(_one_over, "Side deck")),
        Fault("A fifth copy", "copy-limit", _fifth_copy),
    ]
