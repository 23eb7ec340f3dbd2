"""A Limited deck against the cards that the player opened."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import fuzz

from card_db.names import name_key
from checker.model import Entry, Finding, Game, Level, RuleId
from checker.rules.base import Case, Rule, bears_its_name, has_class

NEAR_NAME_RATIO = 85


@dataclass(frozen=True, kw_only=True)
class InPool(Rule):
    """A deck may use only the cards of the pool, apart from those of the free classes and zones."""

    id = RuleId.NOT_IN_POOL
    free_classes: tuple[str, ...] = ()
    free_zones: tuple[str, ...] = ()

    def check(self, case: Case) -> Iterator[Finding]:
        pool = case.conditions.pool
        if pool is None:
            yield self.finding(
                Level.NOTE, "No pool was given, so the deck was not compared with one.", rule=RuleId.NO_POOL
            )
            return
        settled = not pool.may_hold_more and all(entry.sure for entry in pool.entries)
        named = [entry for entry in pool.entries if not case.catalogue or bears_its_name(entry)]
        for cards, entries in self._groups(case):
            found = [entry for entry in named if _identities(entry, case.game) & cards]
            owned, used = sum(entry.count for entry in found), case.copies(entries)
            title = case.titles(entries)
            if used > owned:
                misspelt = not case.catalogue and any(
                    fuzz.ratio(name_key(title), name_key(entry.name or "")) >= NEAR_NAME_RATIO
                    for entry in pool.entries
                    if entry not in found
                )
                most_owned = sum(max([entry.count, *entry.other_counts]) for entry in found)
                least = case.least_copies(at for at in entries if case.deck.entries[at].card.firm)
                may_be_free = bool(self.free_classes) and not case.catalogue
                certain = settled and not misspelt and not may_be_free and least > most_owned
                yield self.breach(certain, f"The deck has {used} {title}; the pool has {owned}.", entries)
            elif used > sum(entry.count for entry in found if entry.sure):
                yield self.doubt(f"The pool's line for {title} is in doubt.", "Look at the pool's list.", entries)

    def _groups(self, case: Case) -> list[tuple[frozenset[str], list[int]]]:
        """The entries that draw on the same cards of the pool."""
        groups = defaultdict(list)
        for at, entry in case.numbered():
            free = entry.zone in self.free_zones or case.may_be(at, has_class(*self.free_classes))
            # That a card may not be played at all is the finding that matters.
            is_shut_out = case.legality and case.cards[at] and not case.legality.playable(case.cards[at])
            if entry.card.sure and not free and not is_shut_out:
                narrowed = frozenset(map(case.game.identity_of, case.cards[at]))
                groups[narrowed or _identities(entry, case.game)].append(at)
        # A line with no print may draw on what the lines with prints also use.
        return [(cards, sorted(at for other in groups if other <= cards for at in groups[other])) for cards in groups]


def _identities(entry: Entry, game: Game) -> frozenset[str]:
    return frozenset([*map(game.identity_of, entry.card.cards)] or [name_key(entry.name or "")])
