"""Lines whose card may be newer than the catalogue. Each keeps what is written, and is never named as an older card."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cached_property

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from card_db.names import name_key, number_key
from checker.games.pokemon import short_names
from checker.games.pokemon.line_syntax import Split
from checker.matching.card_names import CardNames
from checker.model import Identity, Level, Remark, RuleId, Sureness

PROMOS_GROW_FOR = timedelta(days=4 * 365)  # a series' promo set is dated by its first card
NEAR_A_PLAYABLE_NAME = 85  # similarity, of 100, from which an unknown name is more likely a slip than a new card
_ENERGY_SETS_END_IN = "E"  # as SVE and MEE do
_SET_CODE = re.compile(r"[A-Z]{3}|MCD\d\d|PR-[A-Z]{2,4}")
# Several cards on one line, whose count is then not the line's.
_MAY_BE_SEVERAL = re.compile(r"(?i)(?<![a-wyz])\d|[/+,;]|\s(and|or)\s")
_MAY_BE_BASIC_ENERGY = re.compile(r"ener|nrg|basi|[^a-z0-9]")  # in a key, in any language


class NewCards:
    def __init__(self, names: CardNames) -> None:
        self.names, self.catalogue, self.gaps = names, names.catalogue, names.gaps

    def instead_of(self, card: Identity, splits: Sequence[Split]) -> Identity:
        """The card that waits for an update, if the line may be one. `card` is the best that the catalogue has."""
        if self.takes_ex_for_a_set(card, splits):
            return _waiting(Identity(), f"“{splits[0].name}” is not in the catalogue.")
        if card.sure or any(r.rule == RuleId.NAME_NUMBER_MISMATCH for r in card.remarks):
            return card
        if of_lacking_sets := [own for own in splits if own.name and own.set.upper() in self.gaps.sets]:
            split = max(of_lacking_sets, key=lambda own: bool(own.number))
            return self._as_written(split, is_an_expansion=not split.set.upper().endswith(_ENERGY_SETS_END_IN))
        for split in splits:
            if self.names.lookup(split.name) and not split.print_text:
                return card
            if split.name and split.number and self._may_be_lacking(split):
                return self._as_written(split, is_an_expansion=False)
            if split.codes and split.number:
                return card
        return self._with_no_set(card, splits)

    def takes_ex_for_a_set(self, card: Identity, splits: Sequence[Split]) -> bool:
        """Whether a Pokémon ex that may be new was read as an old card from Expedition, whose code is EX."""
        if not (self.gaps.behind and card.name) or name_key(card.name).endswith("ex"):
            return False
        if any(split.set.upper() in self.gaps.sets or (split.codes and split.set.lower() != "ex") for split in splits):
            return False
        return any(split.set in ("ex", "Ex") or (split.set == "EX" and not split.number) for split in splits)

    def _may_be_lacking(self, split: Split) -> bool:
        if split.codes:
            is_free = not any(self.catalogue.at(code, split.number) for code in split.codes)
            return is_free and not self._growing.isdisjoint(split.codes)
        prints = self.names.cards_named(self.names.lookup(split.name))
        same_number = [own for own in prints if self.catalogue.has(own, split.number)]
        is_a_slip = any(OSA.distance(own.set, split.set) == 1 for own in same_number)
        return bool(self.gaps.behind and _SET_CODE.fullmatch(split.set)) and not is_a_slip

    @cached_property
    def _growing(self) -> set[str]:
        """The sets of which the catalogue may have only some cards."""
        promos = {own.code for own in self.catalogue.recent_sets(PROMOS_GROW_FOR) if own.promo}
        return promos | {own.code for own in self.catalogue.sets.values() if not own.complete}

    def _as_written(self, split: Split, is_an_expansion: bool) -> Identity:
        if energy := short_names.basic_energy(split.name):
            return self.names.identify(energy)
        known = self._known_name(split.name)
        if not known and _MAY_BE_SEVERAL.search(split.name):
            return _waiting(Identity(), f"“{split.name} {split.print_text}” is not in the catalogue.")
        # Too many copies are a sure fault only of a card that cannot be basic Energy.
        is_firm = known or (is_an_expansion and not _MAY_BE_BASIC_ENERGY.search(name_key(split.name)))
        card = Identity(
            known or split.name,
            self.catalogue.prints(known) if known else (),
            split.codes[0] if len(split.codes) == 1 else split.set.upper(),
            number_key(split.number) or None,
            sureness=Sureness.NAME_FIRM if is_firm else Sureness.RECOGNISED,
            may_be_short=self._may_be_short(known or split.name),
            candidates=() if known else self._same_but_for_a_slip(split),
        )
        return _waiting(card, f"{card.label} is not in the catalogue, and may be newer.")

    def _may_be_short(self, name: str) -> bool:
        """Whether it is a Pokémon's name, of which "ex" or "Mega" may have been left out."""
        words = short_names.words_of(name)
        named = self.names.cards_named(
            [name, *(own for word in words for own in self.catalogue.english_index.get(word, ()))]
        )
        return any(card.kind == "pokemon" for card in named) and not {"mega", "ex"} <= set(words)

    def _known_name(self, written: str) -> str | None:
        """The catalogue's spelling of this very name. A new Pokémon ex is not the Pokémon-EX that it has."""
        names = [name for name in self.names.lookup(written) if name.endswith("-EX") == written.endswith("-EX")]
        return names[0] if len({name_key(name) for name in names}) == 1 else None

    def _same_but_for_a_slip(self, split: Split) -> tuple[str, ...]:
        meant = self.names.nicknames.get(name_key(split.name))
        names = [meant] if meant else self.names.speller.clear_typo(split.name)
        return tuple(f"{name} {split.print_text.upper()}" for name in names if name_key(name) != name_key(split.name))

    def _with_no_set(self, card: Identity, splits: Sequence[Split]) -> Identity:
        """An unknown name or number may be a new card's, unless it is more likely meant for one that may be played."""
        if not self.gaps.behind or len(card.remarks) != 1:
            return card
        (remark,), in_format, written = card.remarks, self.names.in_format or bool, splits[0].name
        if card.recognised:
            has_only_a_number = any(own.number and not own.set and self.names.lookup(own.name) for own in splits)
            if not (has_only_a_number and card.name):
                return card
            return _waiting(replace(card, may_be_short=self._may_be_short(card.name)), remark.message)
        playable = [name for name in card.candidates if in_format(self.catalogue.prints(name))]
        if any(_is_meant(name, written, remark.rule) for name in playable):
            return card
        return _waiting(replace(card, name=None, cards=()), f"“{written}” is not in the catalogue.")


def _is_meant(name: str, written: str, doubt: RuleId) -> bool:
    """Whether what is written looks like a slip for this name, or like a part of it. "Mega Lucario ex" is neither."""
    words = short_names.words_of(name)
    if not {"mega", "ex"} & set(short_names.words_of(written)) <= set(words):
        return False
    return doubt == RuleId.AMBIGUOUS_CARD or fuzz.ratio(name_key(name), name_key(written)) >= NEAR_A_PLAYABLE_NAME


def _waiting(card: Identity, message: str) -> Identity:
    return replace(card, remarks=(Remark(RuleId.STALE_CATALOGUE, Level.REVIEW, message),))
