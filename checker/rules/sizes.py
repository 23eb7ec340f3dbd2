"""Rules about how many cards a deck and its zones hold, and which cards go where."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from card_db import Catalogue
from checker.model import Finding, Game, Level, Meter, RuleId, listed, plural
from checker.rules.base import Case, Rule

NEAR_A_DECK = 0.05  # of its size


@dataclass(frozen=True, kw_only=True)
class Size:
    """The numbers of cards that a deck or a zone may have."""

    exactly: int | None = None
    """The one number of cards that is allowed."""
    min: int | None = None
    """The fewest cards that are allowed."""
    max: int | None = None
    """The most cards that are allowed."""
    one_of: tuple[int, ...] = ()
    """Several numbers of cards that are allowed, such as 0 and 13."""

    @property
    def choices(self) -> tuple[int, ...]:
        return self.one_of if self.exactly is None else (self.exactly,)

    def allows_any(self, least: float, most: float) -> bool:
        """Whether some number from `least` to `most` is allowed."""
        low, high = max(least, self.min or 0), most if self.max is None else min(most, self.max)
        return any(low <= size <= high for size in self.choices) if self.choices else low <= high

    @property
    def bounds(self) -> tuple[int, float]:
        """The least and the most cards that are allowed."""
        most = float("inf") if self.max is None else self.max
        return min(self.choices, default=self.min or 0), max(self.choices, default=most)

    def wanted(self) -> str:
        """The allowed sizes in words, such as "exactly 0 or 13"."""
        if self.choices:
            return "exactly " + listed(map(str, self.choices), "or")
        bounds = [f"at least {self.min}" if self.min else "", "" if self.max is None else f"at most {self.max}"]
        return " and ".join(filter(None, bounds))


@dataclass(frozen=True, kw_only=True)
class DeckSize(Size, Rule):
    """The deck, and each of its `zones`, must have an allowed size."""

    id = RuleId.DECK_SIZE
    zones: dict[str, Size] = field(default_factory=dict)
    """The sizes of single parts of the deck, each under its id in `game.zones`."""

    def check(self, case: Case) -> Iterator[Finding]:
        everything = [at for at, _ in case.numbered()]
        if self._may_be_several(case):
            message = f"There are {case.deck.total} cards here, which may be several lists."
            yield self.doubt(message, "Put each list in a file of its own.", rule=RuleId.SEVERAL_LISTS)
        yield from self._check(case, self, "The deck", everything, [])
        unplaced = [at for at, entry in case.numbered() if entry.zone is None] if self.zones else []
        # A card's type may give its zone, so a line whose card is unknown is asked about already.
        is_typed = bool(case.catalogue) and not case.game.headings_decide
        if asked := [at for at in unplaced if case.deck.entries[at].card.name_sure or not is_typed]:
            headings = listed((case.game.zones[zone].name for zone in case.game.zones), "or")
            message = f"{plural(case.copies(asked), 'card')} under no heading. Put each under {headings}."
            yield self.doubt(message, "Say which part of the deck each is in.", asked)
        for zone, size in self.zones.items():
            inside = [at for at, entry in case.numbered() if entry.zone == zone]
            for finding in self._check(case, size, case.game.zones[zone].name, inside, unplaced):
                if finding.level is Level.ILLEGAL or not unplaced:
                    yield finding

    def _may_be_several(self, case: Case) -> bool:
        """Whether there are cards enough for two decks, and the first lines make about one."""
        size, sums = self.exactly or 0, accumulate(entry.count for entry in case.deck.entries)
        slack = int(size * NEAR_A_DECK)
        return 0 < 2 * (size - slack) <= case.deck.total and any(abs(own - size) <= slack for own in sums)

    def _check(
        self, case: Case, size: Size, what: str, inside: Sequence[int], unplaced: Sequence[int]
    ) -> Iterator[Finding]:
        """`inside` are the entries of the part called `what`. The `unplaced` ones may belong to it too."""
        found = case.copies(inside)
        if size.allows_any(found, found):
            return
        doubtful = [at for at in [*inside, *unplaced] if not case.deck.entries[at].count_sure]
        most = float("inf") if doubtful or case.deck.may_hold_more else found + case.copies(unplaced)
        sure = set(inside) - set(doubtful)
        least = case.without_overlap(dict.fromkeys(sure, 1))
        message = f"{what} has {plural(found, 'card')}; it must have {size.wanted()}."
        # No count is changed to reach the size. The judge is only shown those whose misreading would explain it.
        weak = []
        for recount in case.recounts:
            change = sum(recount[at] - case.deck.entries[at].count for at in recount if at in sure)
            if change and size.allows_any(least + change, most + change):
                weak += [at for at in recount if at in sure]
        if not size.allows_any(least, most) and not weak:
            yield self.finding(Level.ILLEGAL, message)
        elif doubtful or case.deck.questions:
            yield self.breach(False, message, doubtful)
        elif case.deck.may_hold_more and size.allows_any(found, most):
            yield self.doubt(f"{message} There may be more than the picture shows.", "Look at the whole list.")
        else:
            yield self.breach(False, message, sorted(set(weak)))

    def meters(self, case: Case) -> Iterator[Meter]:
        if self.exactly:
            yield Meter("Cards", case.deck.total, self.exactly)

    def mistakes(self, game: Game, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
        for zone, size in [("", self), *self.zones.items()]:
            key = f"zones.{zone}" if zone else "exactly" if self.exactly is not None else "min"
            if zone and zone not in game.zones:
                yield key, f"the game has no such zone; it has {', '.join(game.zones) or 'none'}"
            elif not size.allows_any(0, float("inf")):
                yield key, "no size fits all that is asked"


@dataclass(frozen=True, kw_only=True)
class CardType(Rule):
    """A card must stand in a zone that takes its type. Types that no zone names are left alone."""

    id = RuleId.CARD_TYPE

    def check(self, case: Case) -> Iterator[Finding]:
        for at, entry in case.numbered():
            homes = [case.game.zones_for(card.kind) for card in entry.card.cards]
            if entry.zone and entry.card.sure and homes and all(home and entry.zone not in home for home in homes):
                zone = case.game.zones[entry.zone]
                message = f"{entry.name} has the type {entry.card.cards[0].kind}, which does not go under {zone.name}."
                yield self.finding(Level.REVIEW if zone.spare else Level.ILLEGAL, message, [at])
