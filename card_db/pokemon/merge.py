"""Merge a TCGdex download with the built-in table.

Where both hold a print, TCGdex's regulation mark wins, and the built-in table wins on everything else.
"""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date

from rapidfuzz import fuzz

from card_db.catalogue import ENGLISH, Catalogue, Record, to_records
from card_db.errors import CatalogueError
from card_db.model import Card, CardSet
from card_db.names import name_key, number_key
from card_db.pokemon import naming, tcgdex, tcgdex_cards
from card_db.pokemon.known_facts import namesakes, with_known_facts

# The two sources date the same set a few months apart at most; Energy sets years apart list the same cards.
SAME_SET_DAYS = 180
SAME_NAME_RATIO = 60  # similarity, of 100, below which the sources disagree on a print's name
MAX_DISAGREEING_SHARE = 0.05  # of the server's cards; with more, the download is refused


def merge(built_in: Catalogue, snapshot: tcgdex.Snapshot, today: date) -> Catalogue:
    """The merged catalogue, dated `today`. Raises `CatalogueError` if the download is empty or implausible."""
    merger = _Merger(built_in)
    for set_record, records in _main_sets_first(snapshot.sets):
        merger.add_set(set_record, records)
    merger.find_originals()
    if not merger.name_of_id:
        raise CatalogueError("The server lists no cards.")
    if merger.disagreeing > MAX_DISAGREEING_SHARE * len(merger.name_of_id):
        raise CatalogueError(f"The server's names for {merger.disagreeing:,} known cards are wrong.")
    cards = [card for prints in merger.cards.values() for card in prints]
    aliases = {ENGLISH: naming.english_aliases(cards)}
    aliases |= {language: merger.translations(names) for language, names in snapshot.names.items()}
    return Catalogue("pokemon", to_records(cards), merger.sets.values(), aliases, today, "built in and TCGdex")


def _main_sets_first(sets: list[tuple[Record, list[Record]]]) -> list[tuple[Record, list[Record]]]:
    """Sets that share a code come in any order. The one with the plain name, or else the larger, gives the code."""

    def rank(set_record: Record) -> tuple[bool, int]:
        return _is_classic(set_record), -len(set_record["cards"])

    main = {_official_code(own): own for own, _ in sorted(sets, key=lambda pair: rank(pair[0]), reverse=True)}
    return sorted(sets, key=lambda pair: bool(code := _official_code(pair[0])) and main[code] is not pair[0])


class _Merger:
    def __init__(self, built_in: Catalogue) -> None:
        self.built_in = built_in
        self.sets = dict(built_in.sets)
        self.cards: dict[tuple[str, str], list[Card]] = defaultdict(list)
        self.sets_holding: dict[tuple[str, str], list[str]] = defaultdict(list)
        for card in built_in:
            self.cards[card.set, number_key(card.number)].append(card)
            self.sets_holding[name_key(card.deck_name), number_key(card.number)].append(card.set)
        self.replicas = {(card.set, card.deck_name): card for card in built_in if card.original}
        self.name_of_id: dict[str, str] = {}
        self.disagreeing = 0

    def add_set(self, set_record: Record, records: list[Record]) -> None:
        released, size = date.fromisoformat(set_record["releaseDate"]), int(set_record["cardCount"]["official"])
        promo = naming.is_promo_set(set_record["name"])
        cards = [tcgdex_cards.convert(record, 0 if promo else size) for record in records]
        if _is_classic(set_record):
            cards = [_as_replica(card) for card in cards]
        newest = self.built_in.newest_set
        is_new = newest is None or released > (newest.released or date.min)
        complete = bool(cards) and (not is_new or len(cards) >= max(len(set_record["cards"]), 0 if promo else size))
        code, spellings = self.known_code(set_record, cards, released), [set_record["name"], set_record["id"]]
        if code is not None and self.has_other_cards(code, cards):
            code, spellings = None, [*spellings, code]  # so a line with the shared code is told apart by its name
        if code is None:
            if not cards and not is_new:
                return
            # A Classic Collection is incomplete until its main set has come too.
            code, complete = self.new_code(set_record), complete and not _is_classic(set_record)
            self.sets[code] = CardSet(code, set_record["name"], released, (*naming.family_codes(spellings[0]),), promo)
        known = self.sets[code]
        self.sets[code] = replace(
            known,
            aliases=tuple(dict.fromkeys([*known.aliases, *spellings])),
            complete=known.complete and (complete or code in self.built_in.sets),
        )
        for record, card in zip(records, cards, strict=True):
            self.name_of_id[record["id"]] = self.add_card(replace(card, set=code))

    def has_other_cards(self, code: str, cards: list[Card]) -> bool:
        """Whether another of the server's sets has taken this code, and some of these cards' numbers with it."""
        return code not in self.built_in.sets and any(self.cards.get((code, number_key(c.number))) for c in cards)

    def known_code(self, set_record: Record, cards: list[Card], released: date) -> str | None:
        """Our code for the set, if we have it. It is found by its cards, since TCGdex's old codes are not players'."""
        votes = Counter(
            code
            for card in cards
            for code in self.sets_holding.get((name_key(card.deck_name), number_key(card.number)), ())
        )
        likely = [code for code, count in votes.most_common() if count > len(cards) / 2]
        for code in [*likely, set_record.get("tcgOnline"), _official_code(set_record)]:
            known = self.sets.get(code or "")
            if known and known.released and abs((known.released - released).days) <= SAME_SET_DAYS:
                return known.code
        return None

    def new_code(self, set_record: Record) -> str:
        code = _official_code(set_record)
        return code if code and code not in self.sets else str(set_record["id"]).upper()

    def add_card(self, card: Card) -> str:
        """Add a print or merge it into the known one, and give its name in the merged catalogue."""
        prints = self.cards[card.set, number_key(card.number)]
        if not prints:
            prints.append(self.with_known_facts(card))
            return prints[0].name
        likeness = [fuzz.ratio(name_key(known.name), name_key(card.name)) for known in prints]
        best = likeness.index(max(likeness))
        known = prints[best]
        if likeness[best] < SAME_NAME_RATIO:
            self.disagreeing += 1
        elif not known.original:
            wordings = tuple((dict(known.wordings) | dict(card.wordings)).items())
            prints[best] = replace(known, mark=card.mark or known.mark, wordings=wordings)
        return known.name

    def with_known_facts(self, card: Card) -> Card:
        if replica := self.replicas.get((card.set, card.deck_name)):
            return replace(replica, number=card.number)
        return with_known_facts(card, self.date_of(card), self.built_in)

    def find_originals(self) -> None:
        """Give each new replica the oldest print that it equals, whose legality it follows."""
        for prints in self.cards.values():
            for at, card in enumerate(prints):
                if naming.is_replica_number(card.number) and not card.original:
                    alike = [own for own in self.namesakes(card) if _may_be_original_of(card, own)]
                    if alike:
                        original = min(alike, key=self.date_of)
                        prints[at] = replace(card, original=original.print_code, mark=original.mark)

    def namesakes(self, card: Card) -> list[Card]:
        """The built-in prints of the card's name, with the wordings that the server has added to them."""
        places = dict.fromkeys((own.set, number_key(own.number)) for own in namesakes(card.name, self.built_in))
        return [own for place in places for own in self.cards[place] if own.name == card.name]

    def date_of(self, card: Card) -> date:
        return self.sets[card.set].released or date.min

    def translations(self, foreign_names: dict[str, str]) -> dict[str, list[str]]:
        """The English names for each name in one language. `foreign_names` is by TCGdex's card id."""
        prints: dict[str, Counter[str]] = defaultdict(Counter)
        for card_id, foreign in foreign_names.items():
            if english := self.name_of_id.get(card_id):
                prints[naming.standard_name(foreign)][english] += 1
        # A translation with at most a quarter of the prints of the commonest one is a slip in the source.
        table = {
            foreign: [name for name, count in names.most_common() if count * 4 > max(names.values())]
            for foreign, names in prints.items()
        }
        return {foreign: names for foreign, names in table.items() if names != [foreign]}


def _is_classic(set_record: Record) -> bool:
    return "classic collection" in set_record["name"].lower()


def _as_replica(card: Card) -> Card:
    """A Classic Collection shares its code with a main set, and players tell it apart by the CC before its numbers."""
    return replace(card, number=naming.REPLICA_PREFIX + card.number, set_size=0) if card.number.isdecimal() else card


def _may_be_original_of(replica: Card, card: Card) -> bool:
    """A Trainer's fingerprint is only its name, which different cards have borne, so its text has to agree too."""
    same_text = replica.kind == "pokemon" or not set(replica.wordings).isdisjoint(card.wordings)
    return card.fingerprint == replica.fingerprint and same_text and not card.original


def _official_code(set_record: Record) -> str:
    """The set's printed code, without the suffix of a subset: BRS for `BRS:TG`."""
    return re.sub(":.*", "", (set_record.get("abbreviation") or {}).get("official") or "").upper()
