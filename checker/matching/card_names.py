"""Cards that a list gives by name alone, or by name and rarity, as in EVE and VeeFriends."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate

from card_db import Card, CardSet, Catalogue
from card_db.names import name_key
from checker.matching import spelling
from checker.matching.parts import Vocabulary
from checker.model import CardFields, Game, Gaps, Identity, Level, Remark, RuleId, Sureness

InFormat = Callable[[Sequence[Card]], bool]
MAX_RARITY_WORDS = 4
_WORD = re.compile(r"[^\s,;:|/()\[\]–—-]+")
_EDGE_MARKS = " \t,;:|/([–—-"


@dataclass(frozen=True)
class Ending:
    """Something that can follow a name on its line, for matching against a picture."""

    key: str = ""
    text: str = ""  # as it would be typed
    rarity: str = ""
    card: Card | None = None  # the print that it names, by the two keys below
    set: str = ""
    number: str = ""


class CardNames:
    """Matches what is written to the cards of a catalogue. A game with prints of its own extends it.

    `identify(text)` gives the card on a line without its count. `exactly(text)` gives it only if nothing had to be
    forgiven, and is far quicker where it gives None. A key is a spelling as `name_key` folds it.
    """

    def __init__(
        self,
        game: Game,
        catalogue: Catalogue,
        in_format: InFormat | None = None,
        rarity_points: Mapping[str, int] | None = None,
        gaps: Gaps | None = None,
        zone_sizes: Mapping[str, tuple[int, float]] | None = None,
    ) -> None:
        """`in_format` says which cards a short name can stand for. It never helps to read a misspelt one.

        `zone_sizes` has the least and the most cards of each zone, which tell a side board from one more group.
        """
        self.zone_sizes = zone_sizes or {}
        self.game, self.catalogue, self.in_format = game, catalogue, in_format
        self.gaps = gaps or Gaps()
        self.rarity_points = {game.default_rarity: 0, **rarity_points} if rarity_points else {}
        self.identify: Callable[[str], Identity] = lru_cache(maxsize=20_000)(self._identify)
        self.exactly: Callable[[str], Identity | None] = lru_cache(maxsize=20_000)(self._exactly)

    @cached_property
    def with_lacking_sets(self) -> Catalogue:
        """The catalogue for cutting a line into its parts, where a set is one even if we lack its cards."""
        own = self.catalogue
        lacking = [CardSet(code, code, complete=False) for code in sorted(self.gaps.sets - own.sets.keys())]
        return Catalogue(own.game, own.records, [*own.sets.values(), *lacking]) if lacking else own

    @cached_property
    def vocabulary(self) -> Vocabulary:
        sets = self.with_lacking_sets
        return Vocabulary(self.game, self.catalogue, self.is_a_name, sets.has_set, [*self.name_keys(), *sets.set_keys])

    @cached_property
    def nicknames(self) -> dict[str, str]:
        """The card for the key of each nickname."""
        known = self.catalogue.lookup
        return {
            name_key(nick): known(name)[0] for name, own in self.game.nicknames.items() if known(name) for nick in own
        }

    @cached_property
    def subtitled(self) -> dict[str, str]:
        """The card for the key of each name with a subtitle."""
        own = ((name, subtitle) for name, subtitles in self.game.subtitles.items() for subtitle in subtitles)
        return {name_key(name + subtitle): names[0] for name, subtitle in own if (names := self.catalogue.lookup(name))}

    @cached_property
    def rarity_of_initial(self) -> dict[str, str]:
        """The rarities that a capital letter stands for, where only one that has points begins with it."""
        initials = Counter(rarity[:1].upper() for rarity in self.rarity_points)
        return {
            rarity[0].upper(): rarity for rarity in self.rarity_points if rarity and initials[rarity[0].upper()] == 1
        }

    @cached_property
    def has_prints(self) -> bool:
        """Whether a set and a number mean something in this game."""
        return any(self.catalogue.sets)

    def is_a_name(self, key: str) -> bool:
        """Whether words with this key name a card, wherever they stand."""
        index = self.catalogue.english_index
        return (
            key in index
            or key in self.nicknames
            or key in self.subtitled
            or any(map(index.get, spelling.singulars(key)))
        )

    def name_keys(self) -> list[str]:
        """Every key that `is_a_name`, but for plurals."""
        return [*self.catalogue.english_index, *self.nicknames, *self.subtitled]

    @cached_property
    def irregular_keys(self) -> list[str]:
        """The keys of names that the vocabulary may cut apart, for their numbers, their punctuation or their length."""
        irregular = (name for name in self.catalogue.records if re.search(r"[\d,&(\[]|( \S+){7}", name))
        return [key for name in irregular if len(key := name_key(name)) > spelling.LETTERS_FOR_ONE_SLIP]

    def lacks_its_print(self, card: Identity) -> bool:
        """Whether its name covers different cards, and nothing says which it is."""
        return False

    def gives_a_known_print(self, text: str) -> bool:
        """Whether the catalogue has a card, of whatever name, at the set and number that the text gives."""
        code, number = ["", "", *text.split()][-2:]
        return any(self.catalogue.at(own.code, number) for own in self.catalogue.sets_called(code))

    def is_a_person(self, name: str) -> bool:
        """Whether a card of this name is named like a person, so that it may be a player's first name."""
        return False

    def is_a_subtitle(self, text: str) -> bool:
        return any(
            key.endswith(name_key(text)) and not name_key(name).endswith(name_key(text))
            for key, name in self.subtitled.items()
        )

    def other_card_with(self, card: Identity, words: str) -> str | None:
        """Another card that the name would be with these `words` before or after it."""
        if card.number_written or not card.name or len(name_key(words)) < spelling.SHORTEST_WORD:
            return None
        longer = [
            name
            for text in (f"{card.name} {words}", f"{words} {card.name}")
            for name in self.speller.longer_names(text)
        ]
        longer += self.catalogue.english_index.get(name_key(card.name + words), [])
        return next((name for name in longer if name != card.name), None)

    def earlier_stages(self, card: Identity) -> list[str]:
        """The cards that this one likely evolves from, the first stage first."""
        return []

    def build_indexes(self) -> None:
        """Build now what a badly read line would have built, for a caller that is waiting for OCR."""
        self.catalogue.build_indexes()

    @cached_property
    def speller(self) -> spelling.Speller:
        return spelling.Speller(self.catalogue.english_index)

    @cached_property
    def ending_keys(self) -> frozenset[str]:
        """The keys of words that may follow a name on its line."""
        sets = [text for item in self.catalogue.sets.values() for text in (item.code, item.name)]
        return frozenset([*self.game.rarity_of_spelling, *map(name_key, sets)])

    @cached_property
    def leading_numbers(self) -> frozenset[str]:
        return frozenset(name.split()[0] for name in self.catalogue.records if name[0].isdigit())

    @cached_property
    def labels(self) -> list[str]:
        """Everything that a line can be corrected to."""
        return sorted(self.catalogue.names)

    def search(self, text: str, limit: int) -> list[str]:
        """Up to `limit` cards as a list would write them, for a few letters of each word or for a misspelt name."""
        card = self.identify(text)
        bare, rarity = list(self._splits(text))[-1]
        words = [key for word in bare.split() if (key := name_key(word))]
        found = [label for label, key in self._label_keys if all(word in key for word in words)] if words else []
        found.sort(key=lambda label: not name_key(label).startswith(words[0]))
        found = [f"{label} - {rarity}" if rarity else label for label in found[:limit]]
        exact = [card.label] if card.sure and (card.set or card.rarity_written or not found) else []
        return list(dict.fromkeys([*exact, *found, *card.candidates]))[:limit]

    @cached_property
    def _label_keys(self) -> list[tuple[str, str]]:
        return [(label, name_key(label)) for label in self.labels]

    def looks_like_a_card(self, text: str) -> bool:
        """Whether text that matched no card is still surely meant as one."""
        return any(rarity for _, rarity in self._splits(text))

    def endings(self, key: str) -> Sequence[Ending]:
        """What may follow the name with this key. The first is nothing."""
        return self._rarity_endings

    @cached_property
    def _rarity_endings(self) -> list[Ending]:
        written = [Ending(key, f" - {rarity}", rarity) for key, rarity in self.game.rarity_of_spelling.items()]
        return [Ending(rarity=self.game.default_rarity), *written]

    def spelling_of(self, names: Sequence[str]) -> str:
        """A way to write these names, which share a key, that favours none of them."""
        return names[0] if len(names) == 1 else names[0].lower().replace("-", " ")

    def lookup(self, written: str) -> Sequence[str]:
        """The names that this is a right way to write."""
        meant = self.subtitled.get(name_key(written))
        return [meant] if meant else self.catalogue.lookup(written)

    def cards_named(self, names: Sequence[str]) -> tuple[Card, ...]:
        return tuple(card for name in names for card in self.catalogue.prints(name))

    def _exactly(self, text: str) -> Identity | None:
        is_named = any(self.lookup(name) or self._without_print(name) for name, _ in self._splits(text))
        return card if is_named and (card := self.identify(text)).is_exact else None

    def _identify(self, text: str) -> Identity:
        splits = list(self._splits(text))
        if not self.catalogue:
            name, rarity = splits[-1]
            return self._with_rarity(Identity(" ".join(name.split()), sureness=Sureness.FIRM), rarity)
        # The whole text comes first, since a name may hold a rarity word: "Rare" Robot.
        for name, rarity in splits:
            if names := self.lookup(name) or self._without_print(name):
                return self._with_rarity(self._known(names, name), rarity)
            if meant := self.nicknames.get(name_key(name)):
                return self._with_rarity(self.accepted_typo(self._known([meant], name), name), rarity)
        name, rarity = splits[-1]
        # A slip must not eat a rarity: "Wise Wasp R" is no typo of Wise Wasp.
        for typed, typed_rarity in reversed(splits):
            names = self.speller.clear_typo(typed)
            if names and spelling.same_short_words(typed, names[0]):
                return self._with_rarity(self.accepted_typo(self._known(names, typed), typed), typed_rarity)
        return self.offered_with_rarity(self.unknown(name), rarity)

    def identify_fields(self, fields: CardFields) -> Identity:
        """The card that these cells name. If there is a catalogue, a cell that does not fit leaves it in doubt."""
        if not fields.rarity and name_key(fields.set) in self.game.rarity_of_spelling:  # a column called Edition
            fields = replace(fields, set="", rarity=fields.set)
        card = self.identify(fields.name)
        written_rarity = fields.rarity
        if not card.rarity_written and (rarity := self.game.rarity_of_spelling.get(name_key(written_rarity))):
            card, written_rarity = self.offered_with_rarity(card, rarity), ""
        fits = not (written_rarity or fields.language) and _is_its_print(fields.set + fields.number, card.cards)
        return card if fits or not self.catalogue else self.not_as_written(card, fields)

    def not_as_written(self, card: Identity, fields: CardFields) -> Identity:
        """The card as a mere guess, since its other cells do not fit it."""
        remark = Remark(RuleId.UNKNOWN_CARD, Level.REVIEW, f"“{fields}” is not in the catalogue.")
        candidates = (card.label,) if card.sure else card.candidates
        return replace(card, sureness=min(card.sureness, Sureness.RECOGNISED), candidates=candidates, remarks=(remark,))

    def _without_print(self, text: str) -> Sequence[str]:
        """The names of a card written with its own set or number after it."""
        words = text.split()
        ends = accumulate(len(name_key(word)) for word in words[:-1])
        for cut in range(sum(end <= self._longest_key for end in ends), 0, -1):
            names = self.catalogue.lookup(" ".join(words[:cut]))
            if names and _is_its_print("".join(words[cut:]), self.cards_named(names)):
                return names
        return ()

    @cached_property
    def _longest_key(self) -> int:
        return max(map(len, [*self.catalogue.english_index, *self.catalogue.foreign_index]), default=0)

    def _known(self, names: Sequence[str], written: str) -> Identity:
        names = [name for name in names if name.casefold() == written.casefold()] or names
        if len(names) == 1:
            return Identity(names[0], self.cards_named(names), sureness=Sureness.FIRM)
        return self.ambiguous(written, names)

    def accepted_typo(self, identity: Identity, written: str) -> Identity:
        """The identity, with a note that it was `written` another way."""
        note = Remark(RuleId.TYPO, Level.NOTE, f"Read “{written}” as {identity.name}.")
        return replace(identity, remarks=(*identity.remarks, note))

    def ambiguous(self, written: str, names: Sequence[str]) -> Identity:
        """A card in doubt, since what is `written` fits each of these `names`."""
        offered = tuple(names[: 2 * spelling.CANDIDATES])
        message = f"“{written}” is not a full card name." if len(names) == 1 else f"“{written}” fits several cards."
        remark = Remark(RuleId.AMBIGUOUS_CARD, Level.REVIEW, message)
        return Identity(names[0], self.cards_named(names[:1]), candidates=offered, remarks=(remark,))

    def unknown(self, written: str) -> Identity:
        """A card in doubt, with the names that are nearest to what is `written` as its candidates."""
        if longer := self.speller.longer_names(written):
            in_format = self.in_format or bool
            return self.ambiguous(
                written, sorted(longer, key=lambda name: (not in_format(self.catalogue.prints(name)), len(name)))
            )
        near = self.speller.nearest(written)
        remark = Remark(RuleId.UNKNOWN_CARD, Level.REVIEW, f"“{written}” is not in the catalogue.")
        return Identity(
            near[0] if near else None, self.cards_named(near[:1]), candidates=tuple(near), remarks=(remark,)
        )

    def _with_rarity(self, identity: Identity, rarity: str | None) -> Identity:
        return replace(identity, rarity=rarity or self.game.default_rarity or None, rarity_written=bool(rarity))

    def offered_with_rarity(self, identity: Identity, rarity: str | None) -> Identity:
        """The identity with this rarity, which each of its candidates gets too."""
        candidates = tuple(f"{name} - {rarity}" if rarity else name for name in identity.candidates)
        return replace(self._with_rarity(identity, rarity), candidates=candidates)

    def without_rarity(self, text: str) -> str:
        return list(self._splits(text))[-1][0]

    def _splits(self, text: str) -> Iterator[tuple[str, str | None]]:
        """The text whole, then with ever longer rarities taken off its end or its start."""
        yield text, None
        if not self.game.rarities:
            return
        words = list(_WORD.finditer(text))
        for size in range(1, min(MAX_RARITY_WORDS, len(words) - 1) + 1):
            start, end = words[-size].start(), words[size - 1].end()
            for name, rest in ((text[end:].lstrip(")]"), text[:end]), (text[:start], text[start:])):
                if rarity := self.game.rarity_of_spelling.get(name_key(rest)):
                    yield name.strip(_EDGE_MARKS), rarity


def _is_its_print(written: str, cards: Sequence[Card]) -> bool:
    """Whether this is the set of one of the cards, its number, both, or nothing."""
    prints = {name_key(text) for card in cards for text in (card.set, card.number, card.print_code)}
    return not written or name_key(written) in prints
