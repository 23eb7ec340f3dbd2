"""A Limited deck against the cards that the player opened."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from card_db.names import name_key
from checker.model import Deck, Entry, Finding, Game, Level, RuleId
from checker.rules.base import Case, Rule, bears_its_name, has_class
from checker.rules.sharing import short_groups

NEAR_NAME_RATIO = 85
SETTLE_THE_POOL = "Look at the pool's list."


@dataclass(frozen=True, kw_only=True)
class InPool(Rule):
    """A deck may use only the cards of the pool, apart from those of the free classes and zones."""

    id = RuleId.NOT_IN_POOL
    free_classes: tuple[str, ...] = ()
    """Cards of these classes need not be in the pool."""
    free_zones: tuple[str, ...] = ()
    """Cards in these zones need not be in the pool."""

    def check(self, case: Case) -> Iterator[Finding]:
        pool = case.conditions.pool
        if pool is None:
            yield self.finding(
                Level.NOTE, "No pool was given, so the deck was not compared with one.", rule=RuleId.NO_POOL
            )
            return
        named = {
            line: _identities(entry, case.game)
            for line, entry in enumerate(pool.entries)
            if not case.catalogue or bears_its_name(entry)
        }
        fits = {at: [line for line in named if named[line] & cards] for at, cards in self._drawn(case).items()}
        wanted = {at: case.copies([at]) for at in fits}
        held = {line: pool.entries[line].count for line in named}
        for entries in _short(case, wanted, held, fits):
            found = {line for at in entries for line in fits[at]}
            owned = sum(pool.entries[line].count for line in found)
            message = f"The deck has {case.copies(entries)} {case.titles(entries)}; the pool has {owned}."
            certain = self._is_settled(case, pool, entries, found) and _is_surely_short(case, pool, entries, fits)
            yield self.breach(certain, message, entries)
            wanted = {at: count for at, count in wanted.items() if at not in entries}
            held = {line: count for line, count in held.items() if line not in found}
        surely_held = {line: count for line, count in held.items() if pool.entries[line].sure}
        for entries in _short(case, wanted, surely_held, fits):
            yield self.doubt(f"The pool's line for {case.titles(entries)} is in doubt.", SETTLE_THE_POOL, entries)

    def _drawn(self, case: Case) -> dict[int, frozenset[str]]:
        """The entries that must come from the pool, each with the cards that it may be."""
        drawn = {}
        for at, entry in case.numbered():
            free = entry.zone in self.free_zones or case.may_be(at, has_class(*self.free_classes))
            # That a card may not be played at all is the finding that matters.
            is_shut_out = case.legality and case.cards[at] and not case.legality.playable(case.cards[at])
            if entry.card.sure and not free and not is_shut_out:
                drawn[at] = frozenset(map(case.game.identity_of, case.cards[at])) or _identities(entry, case.game)
        return drawn

    def _is_settled(self, case: Case, pool: Deck, entries: Sequence[int], found: set[int]) -> bool:
        """Whether the pool's lines that were `found` are all that these entries can draw on."""
        if pool.may_hold_more or not all(entry.sure for entry in pool.entries):
            return False
        if case.catalogue:
            return True
        key = name_key(case.titles(entries[:1]))
        others = (entry for line, entry in enumerate(pool.entries) if line not in found)
        is_misspelt = any(fuzz.ratio(key, name_key(entry.name or "")) >= NEAR_NAME_RATIO for entry in others)
        return not is_misspelt and not self.free_classes


def _short(
    case: Case, wanted: Mapping[int, int], held: Mapping[int, int], fits: Mapping[int, Sequence[int]]
) -> list[list[int]]:
    """`short_groups`, with the lines of one card together even if the pool has none to compete for."""
    by_card: dict[object, list[int]] = {}
    for group in short_groups(wanted, held, fits):
        first = case.deck.entries[group[0]]
        has_none = not any(held.get(line) for at in group for line in fits[at])
        by_card.setdefault(_identities(first, case.game) if has_none else group[0], []).extend(group)
    return list(by_card.values())


def _is_surely_short(case: Case, pool: Deck, entries: Sequence[int], fits: Mapping[int, Sequence[int]]) -> bool:
    """Whether some of the entries want too many copies, whichever counts of the deck or the pool were misread."""
    most = {line: max([entry.count, *entry.other_counts]) for line, entry in enumerate(pool.entries)}
    firm = [at for at in entries if case.deck.entries[at].card.firm]
    if case.least_copies(firm) > sum(most[line] for line in {line for at in firm for line in fits[at]}):
        return True
    # Two entries of a scan may be one card, whose print only one of the photos shows.
    faces = {case.deck.entries[at].card.face: at for at in firm if case.deck.entries[at].may_be_seen_twice}
    apart = [at for at in firm if not case.deck.entries[at].may_be_seen_twice or at in faces.values()]
    return bool(short_groups({at: case.least_copies([at]) for at in apart}, most, fits))


def _identities(entry: Entry, game: Game) -> frozenset[str]:
    return frozenset([*map(game.identity_of, entry.card.cards)] or [name_key(entry.name or "")])
