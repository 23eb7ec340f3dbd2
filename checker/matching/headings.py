"""Headings and totals: lines that say where the cards below them belong, or how many there are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import OSA

from card_db.names import name_key
from checker.matching import spelling
from checker.matching.card_names import CardNames
from checker.matching.parts import LARGEST_COUNT, Kind, Part, are_all, holds
from checker.matching.remembering import remembered
from checker.model import Game

MAIN = "*"  # the zone of a heading that only says "Deck"
SHORTEST_MISSPELT = 6  # letters
SMALLEST_DECK = 20
_SUBJECTS = (Kind.ZONE, Kind.MAIN, Kind.RARITY, Kind.GROUP, Kind.SIDE, Kind.APART, Kind.TOTAL, Kind.CARDS, Kind.POINTS)
_NUMBERS = (Kind.NUMBER, Kind.NUMBER_WORD, Kind.COUNT)
_RARITY_PRICE = re.compile(r"(?i)(?<!\d)\d+\s*(rp|pts?|points?)\s*(each|ea|per card)")
_COPIES = re.compile(r"(?i)\bcop(y|ies)\b|\bof each\b|\d ?[x×]\b|\b[x×] ?\d|×")
# Beside a bare number, a ditto mark, a gap or an emoji stands for a card's name. The number is then no subtotal.
_STAND_IN = re.compile(r"""["”“„〃″]|''|’’|,,|\|\||^\d+\s*(?:\.\.|…|__|//)|[\u2600-\u26ff\U0001f300-\U0001faff]""")


@dataclass(frozen=True)
class Heading:
    """What a heading says of the cards below it. A total says only how many cards, or points, there are."""

    zone: str | None = None
    rarity: str | None = None
    total: int | None = None
    points: int | None = None
    is_total: bool = False
    is_apart: bool = False  # its cards are not in the deck: a maybeboard, or a sideboard in a game that has none
    is_a_type: bool = False  # such as "Ships", which can stand under more than one zone
    number_leads: bool = False  # "8 Basic Energy" may be eight cards too
    each: int | None = None  # the count of every card below it


@remembered
def headings(text: str, names: CardNames) -> Sequence[Heading]:
    """What the line says, if it is all headings and totals. A footer may give several: "19 Pokémon, 33 Trainers"."""
    text = re.sub(r"(?i)(?<=\d) (?:out )?of (?=\d)", "/", _RARITY_PRICE.sub("", text))
    parts = [part for part in names.vocabulary.scan(text) if part.text != "+"]
    if not all(map(_may_be_in_a_heading, parts)) or re.search("[↑^]", text):  # an arrow points at the lines above
        return _if_misspelt(text, names)
    numbers = [part for part in parts if part.is_a(*_NUMBERS)]
    is_a_lone_count = len(parts) == 1 and parts[0].is_a(Kind.COUNT)
    if is_a_lone_count and not names.game.counted:
        return []
    if holds(parts, Kind.EACH) or is_a_lone_count:
        found, each = replace(_heading(parts, None, names.game), is_total=False), numbers[0].number if numbers else 1
        return [found if is_a_price(each, found.rarity, text, names) else replace(found, each=each)]
    if not holds(parts, *_SUBJECTS):
        is_a_sum = numbers and (numbers[-1].number or 0) <= LARGEST_COUNT and are_all(parts, Kind.NUMBER, Kind.FILLER)
        may_be_a_card = is_a_sum and (numbers[-1].number or 0) < SMALLEST_DECK and _STAND_IN.search(text)
        return [Heading(total=numbers[-1].number, is_total=True)] if is_a_sum and not may_be_a_card else []
    if len({part.value for part in parts if part.is_a(Kind.RARITY)}) > max(len(numbers), 1):
        return []  # they may head columns
    if len(numbers) < 2:
        return [_heading(parts, numbers[0] if numbers else None, names.game)]
    return [replace(found, is_total=True) for found in _totals(parts, names.game)]


def heading(text: str, names: CardNames) -> Heading | None:
    """The heading or the total that this line is. One that begins with its number may be a card, and gives None."""
    found = next(iter(headings(text, names)), None)
    is_bare = not any(map(str.isalpha, text))
    return None if not found or is_bare or found.each or (found.number_leads and not found.is_total) else found


def is_a_price(number: int | None, rarity: str | None, text: str, names: CardNames) -> bool:
    """Whether the number is what the rarity costs, as in "Rare (2 each)" but not in "Rare, 2 copies each"."""
    return bool(rarity) and names.rarity_points.get(rarity or "", -1) == number and not _COPIES.search(text)


def _if_misspelt(text: str, names: CardNames) -> list[Heading]:
    """The heading that the text is one slip from. A catalogue shows each card's zone, and needs no such guess."""
    key, zones = name_key(text), names.game.zone_of_heading
    if names.catalogue or len(key) < SHORTEST_MISSPELT or not key.isalpha():
        return []
    as_long = (own for own in zones if len(own) == len(key) or len(own) >= spelling.LETTERS_FOR_TWO_SLIPS)
    near = {zones[own] for own in as_long if OSA.distance(own, key) == 1}
    return [Heading(zone) for zone in near]


def _may_be_in_a_heading(part: Part) -> bool:
    if part.is_a(Kind.NAME):
        return part.is_a(Kind.ZONE, Kind.RARITY, Kind.TOTAL)
    return part.is_a(*_SUBJECTS, *_NUMBERS, Kind.FILLER, Kind.EACH) or part.kinds >= {Kind.LOOK, Kind.FINISH}


def _heading(parts: Sequence[Part], number: Part | None, game: Game) -> Heading:
    zones = [part for part in parts if part.is_a(Kind.ZONE)]
    zone = zones[0].value if zones else MAIN if holds(parts, Kind.MAIN) else None
    if not number and holds(parts, Kind.CARDS) and are_all(parts, Kind.CARDS, Kind.FILLER):  # "My cards"
        zone = MAIN
    is_side = holds(parts, Kind.SIDE) or any(part.value == game.spare_zone for part in zones)
    rarities = {part.value for part in parts if part.is_a(Kind.RARITY)}
    points = next((part for part in parts if part.is_a(Kind.POINTS)), None)
    total = number.number if number else None
    is_points = bool(points and points.number is None and not rarities)  # "Rarity Points used = 14"
    is_apart = holds(parts, Kind.APART) or (is_side and not game.spare_zone)
    is_total = holds(parts, Kind.TOTAL) or not (is_apart or is_side or zone or rarities or holds(parts, Kind.GROUP))
    return Heading(
        zone=game.spare_zone if is_side else zone,
        rarity=rarities.pop() if len(rarities) == 1 else None,
        total=None if is_points else total,
        points=total if is_points else points.number if points else None,
        is_total=is_total or (bool(points) and not holds(parts, Kind.RARITY)),
        is_apart=is_apart,
        is_a_type=not is_side and bool(zones) and all(len(game.zones_for(name_key(part.text))) > 1 for part in zones),
        number_leads=bool(number) and number is parts[0],
    )


def _totals(parts: Sequence[Part], game: Game) -> list[Heading]:
    """A heading for each number, with the words on that side of it where the first number has its own."""
    told = [part for part in parts if not part.is_a(Kind.FILLER) or part.is_a(*_SUBJECTS, *_NUMBERS)]
    numbers_lead = told[0].is_a(*_NUMBERS)
    groups: list[list[Part]] = [[]]
    for part in told if not numbers_lead else reversed(told):
        groups[-1].append(part)
        if part.is_a(*_NUMBERS):
            groups.append([])
    if not groups[-1]:
        groups.pop()
    return [_heading(group, group[-1] if group[-1].is_a(*_NUMBERS) else None, game) for group in groups]
