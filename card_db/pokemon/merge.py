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
from card_db.pokemon import fingerprints, naming, tcgdex, tcgdex_cards

# The two sources date the same set a few months apart at most; Energy sets years apart list the same cards.
SAME_SET_DAYS = 180
SAME_NAME_RATIO = 60  # similarity, of 100, below which the sources disagree on a print's name
MAX_DISAGREEING_SHARE = 0.05  # of the server's cards; with more, the download is refused


def merge(built_in: Catalogue, snapshot: tcgdex.Snapshot, today: date) -> Catalogue:
    """The merged catalogue, dated `today`. Raises `CatalogueError` if the download is empty or implausible."""
    merger = _Merger(built_in)
    for set_id, records in snapshot.cards.items():
        merger.add_set(snapshot.set_record(set_id), records)
    if not merger.name_of_id:
        raise CatalogueError("The server lists no cards.")
    if merger.disagreeing > MAX_DISAGREEING_SHARE * len(merger.name_of_id):
        raise CatalogueError(f"The server's names for {merger.disagreeing:,} known cards are wrong.")
    cards = [card for prints in merger.cards.values() for card in prints]
    aliases = {ENGLISH: naming.english_aliases(cards)}
    aliases |= {language: merger.translations(snapshot.names(language)) for language in tcgdex.LANGUAGES}
    return Catalogue("pokemon", to_records(cards), merger.sets.values(), aliases, today, "built in and TCGdex")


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
        promo = "promo" in set_record["name"].lower()
        cards = [tcgdex_cards.convert(record, 0 if promo else size) for record in records]
        code = self.known_code(set_record, cards, released)
        if code is None:
            newest = self.built_in.newest_set
            is_new = newest is None or released > (newest.released or date.min)
            if not cards and not is_new:
                return
            code = self.new_code(set_record)
            complete = bool(cards) and (promo or not is_new or len(cards) >= size)
            aliases = tuple(naming.family_codes(set_record["name"]))
            self.sets[code] = CardSet(code, set_record["name"], released, aliases, promo, complete)
        spellings = [*self.sets[code].aliases, set_record["name"], set_record["id"]]
        self.sets[code] = replace(self.sets[code], aliases=tuple(dict.fromkeys(spellings)))
        for record, card in zip(records, cards, strict=True):
            self.name_of_id[record["id"]] = self.add_card(replace(card, set=code))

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
        """A new print takes the built-in spelling of its name, and the deck-rule classes of its older prints."""
        if replica := self.replicas.get((card.set, card.deck_name)):
            return replace(replica, number=card.number)
        names = self.built_in.english_index.get(name_key(card.name), ())
        same_case = [name for name in names if name.endswith("ex") == card.name.endswith("ex")]
        older = [known for name in same_case for known in self.built_in.prints(name)]
        if older and name_key(older[-1].name) == name_key(card.name):
            card = fingerprints.completed(replace(card, name=older[-1].name))
        twins = [known for known in older if known.fingerprint == card.fingerprint and not known.original]
        if twins and self.date_of(twins[-1]) <= self.date_of(card):
            card = replace(card, classes=tuple(sorted({*card.classes, *twins[-1].classes})))
        return card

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


def _official_code(set_record: Record) -> str:
    """The set's printed code, without the suffix of a subset: BRS for `BRS:TG`."""
    return re.sub(":.*", "", (set_record.get("abbreviation") or {}).get("official") or "").upper()
