"""An indexed catalogue. Cards and indexes are built on first use, to keep a cold start short."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, fields
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from card_db.model import Card, CardSet
from card_db.names import name_key, number_key

Record = dict[str, Any]
Aliases = Mapping[str, Mapping[str, Sequence[str]]]
ENGLISH = "en"


class Catalogue:
    """The cards of one game. Iterating gives every print, and `len` counts them.

    `records` holds each name's prints as stored. `aliases` maps a language, then a spelling, to English names.
    `updated` is the day of the download or import, and `origin` says where the cards came from.
    `warning` says so if this catalogue stands in for a damaged one.
    """

    def __init__(
        self,
        game: str,
        records: Mapping[str, Sequence[Record]],
        sets: Iterable[CardSet] = (),
        aliases: Aliases | None = None,
        updated: date | None = None,
        origin: str = "built in",
    ) -> None:
        self.game = game
        self.records = records
        self.sets = {card_set.code: card_set for card_set in sets}
        self.aliases = aliases or {}
        self.updated = updated
        self.origin = origin
        self.warning: str | None = None
        self._prints: dict[str, tuple[Card, ...]] = {}
        self._number_index: dict[str, dict[str, list[str]]] = {}

    def __len__(self) -> int:
        return self._size

    def __bool__(self) -> bool:
        return bool(self.records)

    def __iter__(self) -> Iterator[Card]:
        return (card for name in self.records for card in self.prints(name))

    @property
    def names(self) -> list[str]:
        """Every card name, once."""
        return list(self.records)

    def prints(self, name: str) -> tuple[Card, ...]:
        """Every print with exactly this name."""
        if name not in self._prints:
            self._prints[name] = tuple(
                Card(name, **{field: _frozen(value) for field, value in record.items()})
                for record in self.records.get(name, ())
            )
        return self._prints[name]

    def lookup(self, spelling: str) -> Sequence[str]:
        """The English names that a spelling stands for. Other languages are tried only if no English spelling fits."""
        key = name_key(spelling)
        return self.english_index.get(key) or self.foreign_index.get(key, ())

    def sets_called(self, spelling: str) -> Sequence[CardSet]:
        """The sets that a code or set name may mean. `PR` means every promo set."""
        return self._set_index.get(name_key(spelling), ())

    def has_set(self, key: str) -> bool:
        """Whether some set's code or name has this `name_key`."""
        return key in self._set_index

    @property
    def set_keys(self) -> list[str]:
        """Every key that `has_set` knows."""
        return list(self._set_index)

    def at(self, set_code: str, number: str) -> list[Card]:
        """The prints with this collector number in a set. A promo's number may lack its prefix: 272 for SWSH272."""
        key = number_key(number)
        names = dict.fromkeys(self._numbers(set_code).get(key, ()))
        return [card for name in names for card in self.prints(name) if card.set == set_code and self.has(card, key)]

    def of_set_size(self, size: int) -> list[Card]:
        """The prints that bear this number after the slash."""
        names = dict.fromkeys(name for name, *_, own in self._all_prints if own == size)
        return [card for name in names for card in self.prints(name) if card.set_size == size]

    def sets_with_mark(self, mark: str) -> set[str]:
        """The codes of the sets that have a print with this regulation mark."""
        return {set_code for _, set_code, _, own, _ in self._all_prints if own == mark}

    def has(self, card: Card, number: str) -> bool:
        """Whether `number` is a way to write this card's number."""
        return number_key(number) in self._number_forms(card.set, card.number)

    @cached_property
    def newest_set(self) -> CardSet | None:
        """The last set to be released whose cards are all here. None if no set has a date."""
        dated = [card_set for card_set in self.sets.values() if card_set.released and card_set.complete]
        return max(dated, key=lambda card_set: card_set.released or date.min, default=None)

    def has_all_of(self, set_code: str) -> bool:
        """Whether the set is here with all its cards."""
        return set_code in self.sets and self.sets[set_code].complete

    def recent_sets(self, span: timedelta) -> list[CardSet]:
        """The sets that came out at most this long before the `newest_set`, or after it."""
        newest = self.newest_set
        since = newest.released - span if newest and newest.released else date.max
        return [own for own in self.sets.values() if own.released and own.released >= since]

    def has_ended(self, promos: CardSet, day: date) -> bool:
        """Whether a series of promos was over by that day. It runs until the next one begins."""
        began = promos.released or date.min
        return any(own.promo and own.released and began < own.released <= day for own in self.sets.values())

    def build_indexes(self) -> None:
        """Build now what a misspelt name or a wrong number would have built, for a caller with time to spare."""
        _ = self.english_index, self.foreign_index, self._by_set

    @cached_property
    def english_index(self) -> dict[str, list[str]]:
        """The names for each English spelling's `name_key`. A card's own name wins over another card's alias."""
        return _index(self.aliases.get(ENGLISH, {}).items()) | _index((name, [name]) for name in self.records)

    @cached_property
    def foreign_index(self) -> dict[str, list[str]]:
        """The English names for the `name_key` of each name in another language."""
        return _index(pair for language, table in self.aliases.items() if language != ENGLISH for pair in table.items())

    @cached_property
    def _size(self) -> int:
        return sum(map(len, self.records.values()))

    @cached_property
    def _set_index(self) -> dict[str, list[CardSet]]:
        index = defaultdict(list)
        for card_set in self.sets.values():
            for key in {name_key(spelling) for spelling in (card_set.code, card_set.name, *card_set.aliases)}:
                index[key].append(card_set)
        return dict(index)

    @cached_property
    def _all_prints(self) -> list[tuple[str, str, str, str, int]]:
        """Each print's name, set, number, mark and set size."""
        return [
            (name, own.get("set", ""), own.get("number", ""), own.get("mark", ""), own.get("set_size", 0))
            for name in self.records
            for own in skimmed(self.records, name)
        ]

    @cached_property
    def _by_set(self) -> dict[str, list[tuple[str, str]]]:
        index = defaultdict(list)
        for name, set_code, number, _, _ in self._all_prints:
            index[set_code].append((number, name))
        return dict(index)

    def _numbers(self, set_code: str) -> dict[str, list[str]]:
        """The names in a set, by each way to write their numbers."""
        if set_code not in self._number_index:
            index = defaultdict(list)
            for number, name in self._by_set.get(set_code, ()):
                for form in self._number_forms(set_code, number):
                    index[form].append(name)
            self._number_index[set_code] = dict(index)
        return self._number_index[set_code]

    def _number_forms(self, set_code: str, number: str) -> set[str]:
        key = number_key(number)
        promo = set_code in self.sets and self.sets[set_code].promo
        return {key, key.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ") or key} if promo else {key}


def skimmed(records: Mapping[str, Sequence[Record]], name: str) -> Sequence[Record]:
    """A name's prints, for their sets and numbers. Records that are parsed on demand do not keep these.

    With every print in memory, each full round of garbage collection takes a fifth of a second.
    """
    prints: Sequence[Record] = getattr(records, "skim", records.__getitem__)(name)
    return prints


def to_records(cards: Iterable[Card]) -> dict[str, list[Record]]:
    """Cards as a Catalogue holds them: by name, without the fields that are empty."""
    optional = [field.name for field in fields(Card) if field.default is not MISSING]
    records = defaultdict(list)
    for card in cards:
        records[card.name].append({field: value for field in optional if (value := getattr(card, field))})
    return dict(records)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _index(spellings: Iterable[tuple[str, Sequence[str]]]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for spelling, names in spellings:
        if key := name_key(spelling):
            known = index.setdefault(key, [])
            known += [name for name in names if name not in known]
    return index
