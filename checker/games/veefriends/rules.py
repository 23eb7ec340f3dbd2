"""The rule that only VeeFriends has."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from card_db import Catalogue
from checker.model import Finding, Game, Level, Meter, RuleId, Sureness, plural
from checker.rules import Case, Rule


@dataclass(frozen=True, kw_only=True)
class RarityPoints(Rule):
    """Each rarity costs `points`, and a deck may spend at most `max`."""

    id = RuleId.RARITY_POINTS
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
            yield self.finding(Level.NOTE, message, assumed, RuleId.ASSUMED_RARITY)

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
