"""Rules about what a deck as a whole is made of."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from card_db import Card, Catalogue
from checker.model import Finding, Level, Meter, Sureness
from checker.model.game import Game
from checker.rules.base import Case, Rule, listed, plural


@dataclass(frozen=True, kw_only=True)
class RarityPoints(Rule):
    id = "rarity-points"
    max: int
    points: dict[str, int] = field(default_factory=dict)
    review: tuple[str, ...] = ()  # rarities that the rulebook gives no points for
    only_default_rarity: tuple[str, ...] = ()  # cards that were printed in no other

    def check(self, case: Case) -> Iterator[Finding]:
        costs = self._costs(case)
        if sum(costs.values()) > self.max:
            firm = [at for at in costs if case.deck.entries[at].card.sureness is Sureness.FIRM]
            sure = case.least_sum({at: costs[at] // case.deck.entries[at].count for at in firm if costs[at]})
            message = f"The deck has {sum(costs.values())} Rarity Points; at most {self.max} allowed."
            yield self.breach(sure > self.max, message, costs)
        for at, entry in case.numbered():
            rarity = entry.card.rarity
            if rarity in self.review:
                yield self.finding(Level.REVIEW, f"{entry.name}: the rules do not provide for {rarity} cards.", [at])
            elif entry.name in self.only_default_rarity and rarity != case.game.default_rarity:
                message = f"{entry.name} is written as {rarity}, but counts as {case.game.default_rarity}."
                yield self.finding(Level.REVIEW, message, [at])
        assumed = [
            at
            for at, entry in case.numbered()
            if not entry.card.rarity_written and entry.name not in self.only_default_rarity
        ]
        if assumed and case.game.default_rarity:
            lines = plural(len(assumed), "line")
            message = f"{lines} with no rarity counted as {case.game.default_rarity}. Confirm that against the cards."
            yield self.finding(Level.NOTE, message, assumed, "assumed-rarity")

    def _costs(self, case: Case) -> dict[int, int]:
        return {
            at: entry.count * points
            for at, entry in case.numbered()
            if (points := self.points.get(entry.card.rarity or "")) and entry.name not in self.only_default_rarity
        }

    def meters(self, case: Case) -> Iterator[Meter]:
        yield Meter("Rarity Points", sum(self._costs(case).values()), self.max)

    def mistakes(self, game: Game, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
        for key, rarity in [*((f"points.{r}", r) for r in self.points), *(("review", r) for r in self.review)]:
            if rarity not in game.rarities:
                yield key, f"{rarity!r} is not in game.rarities ({', '.join(game.rarities) or 'which is empty'})"


@dataclass(frozen=True, kw_only=True)
class BasicPokemon(Rule):
    id = "basic-pokemon"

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

    id = "one-type"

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
