"""VeeFriends lists and their faults, by section 1.5 of the official rules."""

from dataclasses import replace
from datetime import date
from functools import partial
from random import Random

from bench.faults.lists import DeckList, Fault, Line
from card_db import Catalogue

CARDS, MOST_POINTS = 20, 15
POINTS = {"Rare": 2, "Very Rare": 3, "Epic": 4, "Spectacular": 5}


def made_up(catalogue: Catalogue, day: date, chance: Random) -> DeckList:
    """A legal deck that spends all its Rarity Points, or all but one."""
    rarities: list[str] = []
    while choices := [own for own in POINTS if POINTS[own] + sum(map(POINTS.__getitem__, rarities)) <= MOST_POINTS]:
        rarities.append(chance.choice(choices))
    rarities += ["Core"] * (CARDS - len(rarities))
    names = chance.sample([name for name in catalogue.names if name != "Gift Goat"], CARDS)  # it has no rarities
    lines = (Line("", None, name, rarity) for name, rarity in zip(names, rarities, strict=True))
    return DeckList("veefriends", day, tuple(lines))


def _a_core_line(deck: DeckList, chance: Random) -> Line:
    return chance.choice([line for line in deck.lines if line.detail == "Core"])


def _one_short(deck: DeckList, chance: Random) -> DeckList:
    return deck.with_line(chance.choice(deck.lines), None)


def _one_over(catalogue: Catalogue, deck: DeckList, chance: Random) -> DeckList:
    name = chance.choice([name for name in catalogue.names if not deck.copies(name)])
    return deck.with_added(Line("", None, name, "Core"))


def _character_twice(deck: DeckList, chance: Random) -> DeckList:
    line = _a_core_line(deck, chance)
    return deck.with_line(line, replace(line, name=chance.choice([own.name for own in deck.lines if own != line])))


def _too_many_points(deck: DeckList, chance: Random) -> DeckList:
    line = _a_core_line(deck, chance)
    return deck.with_line(line, replace(line, detail="Rare"))


def faults(catalogue: Catalogue) -> list[Fault]:
    return [
        Fault("19 cards", "deck-size", _one_short),
        Fault("21 cards", "deck-size", partial(_one_over, catalogue)),
        Fault("A character twice", "copy-limit", _character_twice),
        Fault("16 or 17 Rarity Points", "rarity-points", _too_many_points),
    ]
