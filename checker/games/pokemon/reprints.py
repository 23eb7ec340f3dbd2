"""Whether two prints are the same card (Pokémon handbook 5.4.1.3)."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from card_db import Card, Catalogue
from card_db.pokemon.fingerprints import BY_HAND, parts_of
from checker.rules.named_cards import is_print

Wordings = tuple[tuple[str, str], ...]


@dataclass(frozen=True, kw_only=True)
class Reprints:
    same_by_name_from: date = date.min
    """Trainers and Energy that came out since this day are the same card when their names are."""
    same: tuple[str, ...] = ()
    """Old prints that work as the current card of their name does, such as "TRR 83"."""
    different: tuple[str, ...] = ()
    """Old prints that do not work as the current card of their name does."""

    def are_same(self, card: Card, twin: Card, catalogue: Catalogue) -> bool | None:
        """Whether two prints of one name work alike. None if only a judge with both cards can tell."""
        if card.kind == twin.kind == "pokemon" and BY_HAND in (*card.wordings, *twin.wordings):
            facts = [(card.hp, twin.hp), (card.stage, twin.stage), (card.types, twin.types)]
            return False if any(one and two and one != two for one, two in facts) else None
        if card.fingerprint != twin.fingerprint:
            return False
        alike = _worded_alike(card.wordings, twin.wordings)
        if card.kind == "pokemon":
            return None if alike is False else True
        if alike:
            return True
        answers = [self._works_as_current(own, catalogue) for own in (card, twin)]
        return False if False in answers else None if None in answers else True

    @lru_cache(maxsize=2048)  # noqa: B019 - asked for every pair of prints, and some names have dozens
    def _works_as_current(self, card: Card, catalogue: Catalogue) -> bool | None:
        modern = (catalogue.sets[card.set].released or date.max) >= self.same_by_name_from
        for prints, answer in ((self.different, False), (self.same, True)):
            for other in catalogue.prints(card.name):
                # A ruling on one print holds for every print with the same text.
                has_its_text = other == card or _worded_alike(card.wordings, other.wordings)
                if has_its_text and any(is_print(other, p, catalogue) for p in prints):
                    return answer
        return True if modern else None


@lru_cache(maxsize=4096)  # the prints of one name have only a few wordings among them
def _worded_alike(wordings: Wordings, other_wordings: Wordings) -> bool | None:
    """Whether a source that describes both prints gives them the same text and Resistance. None if none has both."""
    others = dict(other_wordings)
    pairs = [(parts_of(own), parts_of(others[source])) for source, own in wordings if own and source in others]
    if not pairs:
        return None
    resistances = [one.resistance == two.resistance for one, two in pairs if one.resistance and two.resistance]
    return any(one.effects == two.effects for one, two in pairs) and (any(resistances) or not resistances)
