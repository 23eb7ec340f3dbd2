"""The rule that only VeeFriends has."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from card_db.names import name_key
from checker.model import Finding, Level, Meter, RuleId, Sureness, plural
from checker.rules import Case, Rule


@dataclass(frozen=True, kw_only=True)
class RarityPoints(Rule):
    """Each rarity costs `points`, and a deck may spend at most `max`."""

    id = RuleId.RARITY_POINTS
    max: int
    """How many Rarity Points a deck may have."""
    points: dict[str, int] = field(default_factory=dict)
    """What a card of each rarity costs. A rarity that is left out costs nothing."""
    review: tuple[str, ...] = ()
    """Cards of these rarities go to review, since the rulebook gives them no points."""
    only_default_rarity: tuple[str, ...] = ()
    """These cards exist only in the default rarity. A line that gives another goes to review."""

    def check(self, case: Case) -> Iterator[Finding]:
        costs = self._costs(case)
        if sum(costs.values()) > self.max:
            firm = [at for at in costs if case.deck.entries[at].card.sureness is Sureness.FIRM]
            sure = case.least_sum({at: costs[at] // case.deck.entries[at].count for at in firm if costs[at]})
            message = f"The deck has {sum(costs.values())} Rarity Points; at most {self.max} allowed."
            yield self.breach(sure > self.max, message, costs)
        single = self._of_one_rarity(case)
        for at, entry in case.numbered():
            rarity, default = entry.card.rarity, case.game.default_rarity
            if rarity in self.review:
                message = f"{case.titles([at])}: the rules do not provide for {rarity} cards."
                yield self.doubt(message, "Ask the head judge.", [at])
            elif at in single and rarity != default:
                message = f"{case.titles([at])} is written as {rarity}, but counts as {default}."
                yield self.doubt(message, "Look at the card.", [at])
        assumed = [
            at for at, entry in case.numbered() if case.names[at] and not entry.card.rarity_written and at not in single
        ]
        if assumed and case.game.default_rarity:
            lines = plural(len(assumed), "line")
            message = f"{lines} with no rarity counted as {case.game.default_rarity}. Confirm that against the cards."
            yield self.finding(Level.NOTE, message, assumed, RuleId.ASSUMED_RARITY)

    def rarity_points(self) -> dict[str, int]:
        return self.points

    def _of_one_rarity(self, case: Case) -> set[int]:
        """The entries whose cards were printed only in the default rarity."""
        keys = set(map(name_key, self.only_default_rarity))
        return {at for at, name in enumerate(case.names) if name and name_key(name) in keys}

    def _costs(self, case: Case) -> dict[int, int]:
        single = self._of_one_rarity(case)
        return {
            at: entry.count * points
            for at, entry in case.numbered()
            if (points := self.points.get(entry.card.rarity or "")) and at not in single
        }

    def meters(self, case: Case) -> Iterator[Meter]:
        yield Meter("Rarity Points", sum(self._costs(case).values()), self.max)
