"""Rules about the Pokémon in a deck."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from card_db import Card
from card_db.names import name_key
from checker.model import Finding, Level, RuleId, listed
from checker.rules import Case, Rule
from checker.rules.base import has_class


@dataclass(frozen=True, kw_only=True)
class BasicPokemon(Rule):
    """A deck needs at least one Basic Pokémon."""

    id = RuleId.BASIC_POKEMON

    def check(self, case: Case) -> Iterator[Finding]:
        if any(case.may_be(at, _is_basic) for at, _ in case.numbered()):
            return
        doubtful = [at for at, entry in case.numbered() if not (entry.card.sure and entry.card.cards)]
        if doubtful or case.deck.may_hold_more:
            finding = self.breach(False, "No Basic Pokémon was found; the deck needs at least 1.", doubtful)
            new = tuple(at for at in doubtful if case.deck.entries[at].card.needs_update)
            # The finding about those lines asks for the update, which settles this too.
            yield replace(finding, entries=new, needs_update=True) if new else finding
        else:
            yield self.finding(Level.ILLEGAL, "The deck has no Basic Pokémon; it needs at least 1.")


def _is_basic(card: Card) -> bool:
    return card.kind == "pokemon" and card.stage == "Basic"


@dataclass(frozen=True)
class Family:
    """The Basic Pokémon with a `word` in their names, and how many of them a deck may have."""

    word: str
    """The limit is for the Basic Pokémon with this word in their names."""
    max: int
    """How many of them the deck may have."""

    def includes(self, card: Card) -> bool:
        return _is_basic(card) and name_key(self.word) in name_key(card.name)


@dataclass(frozen=True, kw_only=True)
class FamilyLimit(Rule):
    """One card of a class, such as a Neo-era Unown, limits a whole family of names in its deck."""

    id = RuleId.FAMILY_LIMIT
    classes: dict[str, Family] = field(default_factory=dict)
    """For each class, the limit that holds if the deck has a card of it."""

    def check(self, case: Case) -> Iterator[Finding]:
        for name, family in self.classes.items():
            sets_limit = has_class(name)
            limiting = [at for at, _ in case.numbered() if case.may_be(at, sets_limit)]
            members = [at for at, _ in case.numbered() if case.may_be(at, family.includes)] if limiting else []
            if case.copies(members) > family.max:
                is_limited = case.least_copies(at for at in limiting if case.is_surely(at, sets_limit)) > 0
                least = case.least_copies(at for at in members if case.is_surely(at, family.includes))
                message = (
                    f"With {case.titles(limiting)}, a deck may have {family.max} Basic Pokémon with {family.word} "
                    f"in their names; this has {case.copies(members)}."
                )
                yield self.breach(is_limited and least > family.max, message, sorted({*limiting, *members}))


@dataclass(frozen=True, kw_only=True)
class OneType(Rule):
    """All Pokémon share a type. A Pokémon with two types may share either."""

    id = RuleId.ONE_TYPE

    def check(self, case: Case) -> Iterator[Finding]:
        types = {
            at: {kind for card in case.cards[at] for kind in card.types}
            for at, entry in case.numbered()
            if entry.card.sure and case.cards[at] and all(card.types for card in case.cards[at])
        }
        accepted = [at for at, entry in case.numbered() if entry.card.sure and entry.card.needs_update]
        if unknown := [at for at in accepted if not case.cards[at]]:
            message = f"All Pokémon must share one type, and the catalogue lacks {case.titles(unknown)}."
            yield self.doubt(message, "Look at the types of any Pokémon among them.", unknown)
        if types and not set.intersection(*types.values()):
            every = sorted(set.union(*types.values()))
            main = max(every, key=lambda kind: case.copies(at for at in types if kind in types[at]))
            others = [at for at in types if main not in types[at]]
            message = f"The Pokémon are {listed(every)}; all must share one type. Not {main}: {case.titles(others)}."
            yield self.breach(all(case.deck.entries[at].card.firm for at in others), message, others)


def card_traits(card: Card) -> set[str]:
    """Special Energy is no class in the catalogue, but a judge looks for it among marked cards."""
    return {"special-energy"} if card.kind == "energy" and "basic-energy" not in card.classes else set()
