"""Pokémon lists for Standard, and their faults. Sections are those of the tournament handbook of May 2024."""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, partial
from pathlib import Path
from random import Random

from bench.faults.lists import DeckList, Fault, Line
from card_db import Card, Catalogue
from card_db.names import name_key

STANDARD, EXPANDED = "pokemon-standard", "pokemon-expanded"
OLDEST_MARKS = {date(2023, 4, 14): "E", date(2024, 4, 5): "F", date(2025, 4, 11): "G", date(2026, 4, 10): "H"}
# A set is legal from the second Friday after its release (5.4.1.2), unless it is given a later day.
SURELY_NOT_LEGAL, SURELY_LEGAL = timedelta(days=7), timedelta(days=42)
EXCLUDED_BY = {"Professor's Research": ("Professor Juniper", "Professor Sycamore"), "Boss's Orders": ("Lysandre",)}
HEADINGS = {"pokemon": "Pokémon", "trainer": "Trainer", "energy": "Energy"}
_BANS = Path(__file__).with_name("expanded_bans.tsv")
_LINE = re.compile(r"(\d+) (.+) (\S+ \S+)")


def parse(text: str, day: date) -> DeckList:
    """A list as Limitless writes it: `Pokémon: 13`, and under that `4 Comfey LOR 79`."""
    heading, lines = "", []
    for row in filter(None, text.splitlines()):
        if found := _LINE.fullmatch(row):
            lines.append(Line(heading, int(found[1]), found[2], found[3]))
        else:
            heading = row.partition(":")[0]
    return DeckList(STANDARD, day, tuple(lines))


def line_of(card: Card, count: int = 1) -> Line:
    return Line(HEADINGS[card.kind], count, card.name, card.print_code)


class Cards:
    """The cards that are plainly legal on a day, or plainly not. One that needs a ruling is in neither group."""

    def __init__(self, catalogue: Catalogue, day: date) -> None:
        self.catalogue, self.day = catalogue, day
        self.oldest_mark = OLDEST_MARKS[max(start for start in OLDEST_MARKS if start <= day)]
        marked = [card for card in catalogue if card.mark and not catalogue.sets[card.set].promo]
        current = [card for card in marked if card.mark >= self.oldest_mark]
        self.legal = [card for card in current if self._released(card) <= day - SURELY_LEGAL]
        self.rotated = [card for card in marked if card.mark < self.oldest_mark and self._never_renewed(card)]
        early = [card for card in current if self._released(card) >= day - SURELY_NOT_LEGAL and self._is_new(card)]
        next_release = min(map(self._released, early), default=None)
        self.too_new = [card for card in early if self._released(card) == next_release]
        with _BANS.open(encoding="utf-8", newline="") as file:
            bans = [ban for ban in csv.DictReader(file, delimiter="\t") if date.fromisoformat(ban["effective"]) <= day]
        self.banned = [
            card for ban in bans for code in ban["prints"].split("; ") for card in catalogue.at(*code.split())
        ]

    def on(self, line: Line) -> Card | None:
        """The card with the line's set and number."""
        return next(iter(self.catalogue.at(*line.detail.split())), None)

    def has_legal_namesake(self, card: Card) -> bool:
        return any(other.mark >= self.oldest_mark for other in self.catalogue.prints(card.name))

    def _released(self, card: Card) -> date:
        return self.catalogue.sets[card.set].released or date.min

    def _possible_reprints(self, card: Card) -> list[Card]:
        """Trainers of one name are one card. Pokémon need the same HP too, and more besides (5.4.1.3)."""
        prints = (own for name in self.catalogue.lookup(card.name) for own in self.catalogue.prints(name))
        return [other for other in prints if card.kind != "pokemon" or other.hp == card.hp]

    def _never_renewed(self, card: Card) -> bool:
        return not any(
            other.mark >= self.oldest_mark or (not other.mark and self._released(other) >= self._released(card))
            for other in self._possible_reprints(card)
        )

    def _is_new(self, card: Card) -> bool:
        return all(self._released(other) >= self._released(card) for other in self._possible_reprints(card))


cards_on = cache(Cards)


def made_up(catalogue: Catalogue, day: date, chance: Random) -> DeckList:
    """A legal deck of cards drawn at random."""
    legal = cards_on(catalogue, day).legal
    by_name = {card.name: card for card in chance.sample(legal, len(legal))}
    plain = [card for card in by_name.values() if _has_the_usual_limit(card) and card.name not in EXCLUDED_BY]
    cards = [card for card in plain if card.stage == "Basic"][:5]
    cards += [card for card in plain if card.stage.startswith("Stage")][:3]
    cards += [by_name["Boss's Orders"], *[card for card in plain if card.kind == "trainer"][:8]]
    lines = [
        line_of(card, count) for card, count in zip(cards, chance.sample([1, 2, 3, 4] * 5, len(cards)), strict=True)
    ]
    lines.append(line_of(chance.choice([card for card in legal if "ace-spec" in card.classes])))
    energy = catalogue.at("SVE", str(chance.randint(1, 8)))[0]
    return DeckList(STANDARD, day, (*lines, line_of(energy, 60 - sum(line.copies for line in lines))))


def _has_the_usual_limit(card: Card) -> bool:
    """Four copies. Basic Energy, an ACE SPEC and the like each have a class."""
    return set(card.classes) <= {"rule-box"}


def _plain_lines(cards: Cards, deck: DeckList) -> list[Line]:
    """Those with a known print, spelt as on the card, and under the usual limit of four."""
    return [
        line
        for line in deck.lines
        if (card := cards.on(line)) and card.name == line.name and _has_the_usual_limit(card)
    ]


def _cut_to_sixty(deck: DeckList, chance: Random, keep: str) -> DeckList:
    """Takes off spare copies of Trainers and Energy, but none with the name `keep`."""
    while sum(line.copies for line in deck.lines) > 60:
        spare = [line for line in deck.lines if line.heading != "Pokémon" and line.copies > 1 and line.name != keep]
        deck = deck.with_more(chance.choice(spare), -1)
    return deck


def _swap_in(deck: DeckList, chance: Random, choices: Sequence[Card]) -> DeckList | None:
    """One copy of a card whose name is new to the deck, in place of a spare one."""
    names = {name_key(line.name) for line in deck.lines}
    card = next((card for card in chance.sample(choices, len(choices)) if name_key(card.name) not in names), None)
    return _cut_to_sixty(deck.with_added(line_of(card)), chance, card.name) if card else None


def _one_short(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    return deck.with_more(chance.choice([line for line in deck.lines if line.heading != "Pokémon"]), -1)


def _one_over(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    lines = [line for line in _plain_lines(cards, deck) if deck.copies(line.name) < 4]
    return deck.with_more(chance.choice(lines), 1) if lines else None


def _line_left_out(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    return deck.with_line(chance.choice([line for line in deck.lines if line.heading != "Pokémon"]), None)


def _line_twice(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    lines = [line for line in _plain_lines(cards, deck) if deck.copies(line.name) + line.copies <= 4]
    return deck.with_added(chance.choice(lines)) if lines else None


def _one_more_of(lines: Sequence[Line], deck: DeckList, chance: Random) -> DeckList | None:
    if not lines:
        return None
    line = chance.choice(lines)
    return _cut_to_sixty(deck.with_more(line, 1), chance, line.name)


def _fifth_copy(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    return _one_more_of([line for line in _plain_lines(cards, deck) if line.copies == 4], deck, chance)


def _fifth_special_energy(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    """Only basic Energy is free of the limit."""
    full = [(line, cards.on(line)) for line in deck.lines if line.heading == "Energy" and line.copies == 4]
    return _one_more_of([line for line, card in full if card and _has_the_usual_limit(card)], deck, chance)


def _fifth_copy_by_name_alone(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    names = [line.name for line in _plain_lines(cards, deck) if line.heading == "Trainer" and line.copies == 4]
    if not names:
        return None
    name = chance.choice(names)
    return _cut_to_sixty(deck.with_added(Line("Trainer", 1, name.lower())), chance, name)


def _fifth_copy_of_another_print(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    full = {line.name for line in _plain_lines(cards, deck) if deck.copies(line.name) == 4}
    listed = {cards.on(line) for line in deck.lines}
    others = [card for card in cards.legal if card.name in full and card not in listed]
    if not others:
        return None
    card = chance.choice(others)
    return _cut_to_sixty(deck.with_added(line_of(card)), chance, card.name)


def _rotated(cards: Cards, deck: DeckList, chance: Random, namesake: bool) -> DeckList | None:
    choices = filter(_has_the_usual_limit, chance.sample(cards.rotated, 50))
    return _swap_in(deck, chance, [card for card in choices if cards.has_legal_namesake(card) == namesake])


def _rotated_trainer_by_name_alone(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    """The official sheet asks for no set or number for a Trainer."""
    trainers = [card for card in cards.rotated if card.kind == "trainer" and _has_the_usual_limit(card)]
    return _swap_in(deck, chance, [replace(card, set="", number="") for card in trainers])


def _too_new(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    return _swap_in(deck, chance, list(filter(_has_the_usual_limit, cards.too_new)))


def _second_of(card_class: str, cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    if not any((card := cards.on(line)) and card_class in card.classes for line in deck.lines):
        return None
    return _swap_in(deck, chance, [card for card in cards.legal if card_class in card.classes])


def _banned(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    """Standard has no bans."""
    return _swap_in(replace(deck, format=EXPANDED), chance, list(filter(_has_the_usual_limit, cards.banned)))


def _exclusive_names(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    """In Standard the second name would also be a rotated card."""
    names = [name for line in deck.lines for name in EXCLUDED_BY.get(line.name, ())]
    prints = [card for name in names for card in cards.catalogue.prints(name)]
    return _swap_in(replace(deck, format=EXPANDED), chance, prints)


def _number_of_another_card(cards: Cards, deck: DeckList, chance: Random) -> DeckList | None:
    """That of a Pokémon in the same set. Names that share a word are left out, since a missing "ex" is forgiven."""
    line = chance.choice([line for line in deck.lines if line.heading == "Pokémon"])
    code, words = line.detail.split()[0], set(line.name.split())
    others = [card for card in cards.legal if card.set == code and card.stage and words.isdisjoint(card.name.split())]
    return deck.with_line(line, replace(line, detail=chance.choice(others).print_code)) if others else None


def faults(catalogue: Catalogue) -> list[Fault]:
    def fault(
        title: str, rule: str, plant: Callable[[Cards, DeckList, Random], DeckList | None], verdict: str = "illegal"
    ) -> Fault:
        return Fault(title, rule, lambda deck, chance: plant(cards_on(catalogue, deck.day), deck, chance), verdict)

    return [
        fault("59 cards", "deck-size", _one_short),
        fault("61 cards", "deck-size", _one_over),
        fault("A line left out", "deck-size", _line_left_out),
        fault("A line written twice", "deck-size", _line_twice),
        fault("A fifth Special Energy", "copy-limit", _fifth_special_energy),
        fault("A fifth copy, by name alone", "copy-limit", _fifth_copy_by_name_alone),
        fault("A fifth copy, on one line", "copy-limit", _fifth_copy),
        fault("A fifth copy, of another print", "copy-limit", _fifth_copy_of_another_print),
        fault("A rotated card", "not-in-format", partial(_rotated, namesake=False)),
        fault("A rotated Pokémon with a legal namesake", "not-in-format", partial(_rotated, namesake=True)),
        fault("A rotated Trainer, by name alone", "not-in-format", _rotated_trainer_by_name_alone),
        fault("A card from a set that is not yet legal", "not-in-format", _too_new),
        fault("A second ACE SPEC", "one-per-deck", partial(_second_of, "ace-spec")),
        fault("A second Radiant Pokémon", "one-per-deck", partial(_second_of, "radiant")),
        fault("A banned card, in Expanded", "banned", _banned),
        fault("Two names that exclude each other, in Expanded", "exclusive-names", _exclusive_names),
        # Either the name or the number may be the slip, so the judge must ask (7.3.2.2).
        fault("The number of another card", "name-number-mismatch", _number_of_another_card, "review"),
    ]
