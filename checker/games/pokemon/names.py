"""Pokémon cards, which a list gives by name, set and number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from rapidfuzz import fuzz

from card_db import Card
from card_db.names import name_key, number_key
from card_db.pokemon.naming import BASIC_ENERGY_NAMES, is_replica_number
from checker.games.pokemon import families, line_syntax, short_names
from checker.games.pokemon.line_syntax import Split
from checker.games.pokemon.new_cards import NewCards
from checker.matching import spelling
from checker.matching.card_names import CardNames, Ending
from checker.matching.parts import Kind, are_all
from checker.model import CardFields, Identity, Level, Remark, RuleId, Sureness
from checker.model.languages import language_code

# How like the name at the written set and number a misspelt name must be.
RATIO_WITH_PRINT = 75
LETTERS_TOO_MANY = 2  # more would be a word, which must not pass for a slip


class PokemonNames(CardNames):
    """Matches a line to its prints. A set and a number narrow a name down, and must agree with it."""

    @cached_property
    def foreign_speller(self) -> spelling.Speller:
        return spelling.Speller(self.catalogue.foreign_index | self.catalogue.english_index)

    @cached_property
    def short_names(self) -> short_names.ShortNames:
        return short_names.ShortNames(self.catalogue, self.in_format or bool)

    @cached_property
    def new_cards(self) -> NewCards:
        return NewCards(self)

    def build_indexes(self) -> None:
        super().build_indexes()
        short_names.names_by_word(self.catalogue)

    def is_a_name(self, key: str) -> bool:
        return super().is_a_name(key) or key in short_names.ENERGY_KEYS

    def name_keys(self) -> list[str]:
        return [*super().name_keys(), *short_names.ENERGY_KEYS]

    def other_card_with(self, card: Identity, words: str) -> str | None:
        is_special = "special" in short_names.words_of(words) and card.name in BASIC_ENERGY_NAMES
        if is_special and not card.number_written:
            return f"a Special Energy called {card.name}"
        return super().other_card_with(card, words)

    def lacks_its_print(self, card: Identity) -> bool:
        return len(card.cards) > 1 and card.cards[0].kind == "pokemon"

    def gives_a_known_print(self, text: str) -> bool:
        splits = line_syntax.splits(line_syntax.take_language(text)[0], self.with_lacking_sets)
        # In "Mega Lucario ex 77", "ex" ends the name and is not the code of Expedition.
        return any(self._printed_at(split) for split in splits if split.set.lower() != "ex")

    def is_a_person(self, name: str) -> bool:
        return name.isalpha() and all(card.kind == "trainer" for card in self.cards_named(self.lookup(name)))

    def earlier_stages(self, card: Identity) -> list[str]:
        in_format = [own for own in card.cards if not self.in_format or self.in_format([own])]
        return families.earlier_stages(in_format or card.cards, self.catalogue) if card.cards else []

    @cached_property
    def labels(self) -> list[str]:
        without_print = {card.name for card in self.catalogue if card.kind != "pokemon"}
        newest_first = sorted(self.catalogue, key=lambda card: str(self.catalogue.sets[card.set].released))[::-1]
        return [*sorted(without_print, key=lambda name: (len(name), name)), *map(str, newest_first)]

    def looks_like_a_card(self, text: str) -> bool:
        return bool(re.search(r"\S\s+[A-Z][A-Z0-9-]{1,5} [A-Z]*\d{1,3}[a-z]?$", text))

    def endings(self, key: str) -> Sequence[Ending]:
        if key not in self._endings:
            cards = self.cards_named(self.catalogue.english_index[key])
            marks = ["", *sorted({card.mark.lower() for card in cards} - {""})]
            endings = [Ending(no_set + mark) for no_set in ("", "na") for mark in marks if no_set or not mark]
            self._endings[key] = [*endings, *(ending for card in cards for ending in self._print_endings(card))]
        return self._endings[key]

    @cached_property
    def _endings(self) -> dict[str, list[Ending]]:
        return {}

    def _print_endings(self, card: Card) -> Iterator[Ending]:
        code, number = name_key(card.set), name_key(card.number)
        forms = [(code, number, "")]
        if self.catalogue.sets[card.set].promo:
            forms += [(code, re.sub(r"^\D+0*", "", number), ""), ("pr", number, "")]
        elif card.mark:
            # Recent cards print their number with leading zeros and the set's size.
            padded = number.zfill(3) if number.isdigit() else number
            forms += [(code, padded, ""), (code, number, str(card.set_size)), (code, padded, f"{card.set_size:03}")]
        for code, number, size in dict.fromkeys(forms):
            for mark in dict.fromkeys(["", card.mark.lower()]):
                yield Ending(code + number + size + mark, f" {card.print_code}", "", card, code, number)

    def _exactly(self, text: str) -> Identity | None:
        card = self._identify(text, may_guess=False)
        return card if card.is_exact else None

    def _identify(self, text: str, may_guess: bool = True) -> Identity:
        text, language = line_syntax.take_language(text)
        splits = list(line_syntax.splits(text, self.with_lacking_sets)) or [Split(text)]
        return replace(self._known_or_new(text, splits, may_guess), language=language)

    def identify_fields(self, fields: CardFields) -> Identity:
        cells = [line_syntax.take_language(cell) for cell in (fields.name, fields.set, fields.number)]
        (name, set_code, number), languages = zip(*cells, strict=True)
        language = language_code(fields.language) or next(filter(None, languages), None)
        splits = list(line_syntax.splits_of_fields(CardFields(name, set_code, number), self.with_lacking_sets))
        card = replace(self._known_or_new(str(fields), splits) if splits else self.identify(name), language=language)
        is_understood = splits and (language or not fields.language)
        return card if is_understood else self.not_as_written(card, fields)

    def _known_or_new(self, text: str, splits: list[Split], may_guess: bool = True) -> Identity:
        card = self._choose(text, splits, may_guess)
        if may_guess:
            return self.new_cards.instead_of(card, splits)
        return Identity() if self.new_cards.takes_ex_for_a_set(card, splits) else card

    def _choose(self, text: str, splits: list[Split], may_guess: bool = True) -> Identity:
        """The card by the best of these `splits`. `text` is the line, for messages."""
        # Most lines are English with a print that agrees, and need no other language's index.
        for split in splits:
            if english := self.catalogue.english_index.get(name_key(split.name)):
                if split.number and (cards := self._at_print(split, english)):
                    return self._unless_a_set(self._found(cards, split), split, splits)
                break
        named = [(split, names) for split in splits if (names := self._called(split))]
        if named and not named[0][0].print_text:
            return self._unless_short(self._by_name(*named[0]), named[0][0].name)
        # EX is also a set, so for "Mew EX 55" a split whose print agrees comes before a longer name.
        for split, names in named:
            if cards := self._at_print(split, names) or self._at_print(split, self._foreign(split.name)):
                return self._found(cards, split)
        if not (may_guess or named or any(not split.name for split in splits)):
            return Identity()
        for split in splits:
            if identity := self._typo_at_print(split):
                return identity
        if not may_guess and not (named and (named[0][0].number or not named[0][0].unknown_set)):
            return Identity()
        if not named or not named[0][0].number or named[0][0].unknown_set:
            # Words that were taken for a set may end a short name: "Energy Retrieval" is no Energy.
            shorter = (split for split in splits if not named or len(split.name) > len(named[0][0].name))
            if identity := next(filter(None, map(self._by_short_name, shorter)), None):
                return identity
        if text.lower().endswith(" ex") and (longer := self.short_names.longer_pokemon(text)):
            return self.ambiguous(text, longer)
        if named and not (named[0][0].unknown_set and not named[0][0].number):
            return self._by_name(*named[0])
        split = self._likeliest(splits)
        names = self.foreign_speller.clear_typo(split.name)
        if names and spelling.same_short_words(split.name, names[0]):
            identity = self._by_name(split, names)
            if identity.sure:
                return self.accepted_typo(identity, split.name)
            return replace(identity, sureness=Sureness.UNKNOWN)
        return self._by_name(*named[0]) if named else self._unknown_at(text, split)

    def _unless_a_set(self, card: Identity, split: Split, splits: list[Split]) -> Identity:
        """The card, or a question if its name is also the code of a set that has this number: "MEW 4"."""
        if split.codes or split.name == card.name:
            return card
        there = [other for own in splits if not own.name for other in self._printed_at(own)]
        if not there or there[0].name == card.name:
            return card
        remark = Remark(RuleId.AMBIGUOUS_CARD, Level.REVIEW, f"“{split.name}” may be the card or the set.")
        offered = tuple(map(str, [*there, *card.cards]))
        return replace(card, sureness=Sureness.UNKNOWN, candidates=offered, remarks=(remark,))

    def _called(self, split: Split) -> Sequence[str]:
        """The names that the split gives in a way that needs no note."""
        energy = None if split.unknown_set else short_names.basic_energy(split.name)
        return self.lookup(split.name) or (self.catalogue.lookup(energy) if energy else ())

    def _unless_short(self, card: Identity, written: str) -> Identity:
        """The card, or a question if no print of it may be played and its name is short for one that may."""
        if not card.sure or not self.in_format or self.in_format(card.cards):
            return card
        longer = self.short_names.longer_pokemon(written) if card.cards[0].kind == "pokemon" else []
        meant = self.nicknames.get(name_key(written))
        longer += [meant] if meant and self.in_format(self.catalogue.prints(meant)) else []
        if not longer:
            return card
        message = f"No card called {card.name} may be played. “{written}” may be short for another."
        remark = Remark(RuleId.AMBIGUOUS_CARD, Level.REVIEW, message)
        return replace(self.ambiguous(written, [*longer, card.label]), remarks=(remark,))

    def _by_short_name(self, split: Split) -> Identity | None:
        """The card for a nickname, a plural, or whole words of one Trainer or Energy card."""
        key, index = name_key(split.name), self.catalogue.english_index
        plural_of = [name for own in spelling.singulars(key) for name in index.get(own, ())]
        agreed = [self.nicknames[key]] if key in self.nicknames else plural_of
        meant = None if agreed or split.unknown_set else self.short_names.trainer_or_energy(split.name)
        if not (agreed or meant) or (split.unknown_set and not split.number):
            return None
        card = self._by_name(split, agreed or [meant or ""])
        if not card.sure:
            return replace(card, sureness=Sureness.UNKNOWN) if split.codes else None
        card = card if split.print_text else self._unless_short(card, card.name or "")
        # One word of a name may be there by chance: "2 Tower Road".
        is_by_chance = meant and " " not in split.name and not card.number_written
        card = card.unconfirmed if is_by_chance else card
        return self.accepted_typo(card, split.name) if card.sure else card

    def _foreign(self, name: str) -> Sequence[str]:
        return self.catalogue.foreign_index.get(name_key(name), ())

    def _likeliest(self, splits: list[Split]) -> Split:
        """Where no name is known, take the split with most of a print, and then the likeliest name."""
        ranks = [(bool(split.codes and split.number), bool(split.set and split.number)) for split in splits]
        best = [split for split, rank in zip(splits, ranks, strict=True) if rank == max(ranks)]
        return max(best, key=lambda split: self.speller.best_ratio(split.name)) if best[1:] else best[0]

    def _at_print(self, split: Split, names: Sequence[str]) -> list[Card]:
        """The prints of these names, with or without LV.X or δ, that fit the written set and number."""
        if not split.codes and (split.unknown_set or not split.number):
            return []
        wider = [*names, *self.catalogue.aliases.get("en", {}).get(names[0], ())] if names else []
        return [
            card
            for card in self.cards_named(list(dict.fromkeys(wider)))
            if (not split.codes or card.set in split.codes)
            and (not split.number or self._has_number(card, split))
            and (split.codes or not split.set_size or split.set_size == card.set_size)
        ]

    def _has_number(self, card: Card, split: Split) -> bool:
        if split.codes and is_replica_number(split.number):  # these go by name alone
            return bool(card.original) or is_replica_number(card.number)
        return self.catalogue.has(card, split.number)

    def _printed_at(self, split: Split) -> list[Card]:
        if is_replica_number(split.number):
            return []
        return [card for code in split.codes if split.number for card in self.catalogue.at(code, split.number)]

    def _typo_at_print(self, split: Split) -> Identity | None:
        """The card at the written set and number, if the name is a misspelling of its own and no other card's."""
        there = self._printed_at(split)
        key = name_key(split.name)
        if there and not key:
            return self._found(there, split)
        forms = [card for card in there if card.kind == "pokemon" and short_names.is_a_form_of(split.name, card.name)]
        forms += [card for card in there if card.name == self.nicknames.get(key)]
        if forms:
            return self.accepted_typo(self._found(forms, split), split.name)
        if not there or self._called(split):
            return None
        for card in there:
            if len(key) > len(name_key(card.name)) + LETTERS_TOO_MANY or not spelling.same_numbers(
                split.name, card.name
            ):
                continue
            likeness = fuzz.ratio(key, name_key(card.name))
            if (
                spelling.is_short_for(split.name, card.name)
                or short_names.is_a_pet_name_of(split.name, card.name)
                or (likeness >= RATIO_WITH_PRINT and likeness >= self.speller.best_ratio(split.name))
            ):
                return self.accepted_typo(self._found([card], split), split.name)
        return None

    def _found(self, cards: Sequence[Card], split: Split) -> Identity:
        cards = _as_spelt(cards, split.name)
        if len({card.deck_name for card in cards}) > 1 and len({name_key(card.name) for card in cards}) > 1:
            return self.ambiguous(split.name, list(dict.fromkeys(card.name for card in cards)))
        is_replica = bool(split.codes) and is_replica_number(split.number)
        if is_replica:  # a catalogue may hold one replica under two numbers
            cards = list({card.fingerprint: card for card in cards}.values())
        exact = bool(split.codes or split.set_size) and len(cards) == 1
        return Identity(
            cards[-1].name,
            tuple(cards),
            cards[0].set if exact else None,
            (number_key(split.number) if is_replica else cards[0].number) if exact else None,
            sureness=Sureness.FIRM,
            number_written=exact and bool(split.number),
        )

    def _by_name(self, split: Split, names: Sequence[str]) -> Identity:
        """The name is a card's. The set and number are missing, or are not that card's."""
        if cards := self._at_print(split, names):
            return self._found(cards, split)
        cards, there = list(self.cards_named(names)), self._printed_at(split)
        basic = [card for card in cards if "basic-energy" in card.classes]
        # Clients number basic Energy in ways of their own, and any print of it will do.
        is_a_code = not split.unknown_set or are_all(self.vocabulary.scan(split.set), Kind.WORD, Kind.SET, Kind.NUMBER)
        if basic and is_a_code and all(card.name in BASIC_ENERGY_NAMES for card in there):
            return self._found(basic, Split(split.name))
        identity = self._found(cards, Split(split.name))
        if not split.print_text:
            return identity
        in_set = [card for card in cards if card.set in split.codes]
        if there:
            message = f"{split.print_text.upper()} is {there[0].name}, not {identity.name}."
            remark = Remark(RuleId.NAME_NUMBER_MISMATCH, Level.REVIEW, message)
        elif split.unknown_set:
            message = f"The catalogue has no set {split.set}. It may be newer than the catalogue, or miswritten."
            remark = Remark(RuleId.UNKNOWN_CARD, Level.REVIEW, f"{identity.name} {split.print_text}: {message}")
        else:
            remark = Remark(
                RuleId.UNKNOWN_CARD, Level.REVIEW, f"The catalogue has no {identity.name} {split.print_text}."
            )
        same_number = [card for card in cards if split.number and self.catalogue.has(card, split.number)]
        others = [*in_set[:3], *there, *same_number[-2:], *cards[:-4:-1]]
        by_name = [identity.name] if identity.name and cards[-1].kind != "pokemon" else []
        candidates = tuple(dict.fromkeys([*by_name, *map(str, others)]))
        sureness = Sureness.UNKNOWN if there else identity.sureness.of_name_alone
        return replace(identity, sureness=sureness, candidates=candidates, remarks=(remark,))

    def _unknown_at(self, text: str, split: Split) -> Identity:
        """A name that the catalogue lacks, with the card at its set and number as the first offer."""
        identity, there = self.unknown(split.name), self._printed_at(split)
        if split.unknown_set or identity.remarks[0].rule == RuleId.UNKNOWN_CARD:
            message = f"“{text}” is not in the catalogue" + (", nor is its set." if split.unknown_set else ".")
            identity = replace(identity, remarks=(Remark(RuleId.UNKNOWN_CARD, Level.REVIEW, message),))
        if not there:
            return identity
        card, remark = there[0], identity.remarks[0]
        remark = replace(remark, message=f"{remark.message} {card.print_code} is {card.name}.")
        if card.name in identity.candidates or not identity.name:
            identity = replace(identity, name=card.name, cards=(card,), set=card.set, number=card.number)
        return replace(identity, candidates=(str(card), *identity.candidates), remarks=(remark,))


def _as_spelt(cards: Sequence[Card], written: str) -> Sequence[Card]:
    """The prints that fit the written case: Pokémon ex and Pokémon-EX differ in nothing else."""
    if written.endswith("-EX"):
        return [card for card in cards if card.name.endswith("-EX")] or cards
    exact = [card for card in cards if card.name == written]
    if name_key(written).endswith("ex"):
        return exact or cards
    return [card for card in cards if card.name.casefold() == written.casefold()] or cards
