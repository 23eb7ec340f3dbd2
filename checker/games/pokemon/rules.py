"""Rules about the Pokémon in a deck."""

from collections.abc import Iterator
from dataclasses import dataclass

from card_db import Card
from checker.model import Finding, RuleId, listed
from checker.rules import Case, Rule


@dataclass(frozen=True, kw_only=True)
class BasicPokemon(Rule):
    """A deck needs at least one Basic Pokémon."""

    id = RuleId.BASIC_POKEMON

    def check(self, case: Case) -> Iterator[Finding]:
        if not any(case.may_be(at, self._is_basic) for at, _ in case.numbered()):
            doubtful = [at for at, entry in case.numbered() if not entry.card.sure]
            certain = not doubtful and not case.deck.may_hold_more
            yield self.breach(certain, "The deck has no Basic Pokémon; it needs at least 1.", doubtful)

    @staticmethod
    def _is_basic(card: Card) -> bool:
        return card.kind == "pokemon" and card.stage == "Basic"


@dataclass(frozen=True, kw_only=True)
class OneType(Rule):
    """All Pokémon share a type. A Pokémon with two types may share either."""

    id = RuleId.ONE_TYPE

    def check(self, case: Case) -> Iterator[Finding]:
        types = {
            at: {kind for card in case.cards[at] for kind in card.types}
            for at, entry in case.numbered()
            if entry.card.sure and all(card.types for card in case.cards[at])
        }
        if types and not set.intersection(*types.values()):
            every = sorted(set.union(*types.values()))
            main = max(every, key=lambda kind: case.copies(at for at in types if kind in types[at]))
            others = [at for at in types if main not in types[at]]
            message = f"The Pokémon are {listed(every)}; all must share one type. Not {main}: {case.titles(others)}."
            yield self.breach(all(case.deck.entries[at].card.firm for at in others), message, others)


def card_traits(card: Card) -> set[str]:
    """Special Energy is no class in the catalogue, but a judge looks for it among marked cards."""
    return {"special-energy"} if card.kind == "energy" and "basic-energy" not in card.classes else set()
