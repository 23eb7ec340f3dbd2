"""A Limited deck against the set that the event opens."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import IntEnum, auto

from card_db import Card, CardSet, Catalogue
from card_db.names import name_key
from checker.model import Finding, Gaps, Level, RuleId, listed
from checker.rules.allowed_prints import AllowedPrints
from checker.rules.base import LOOK_AT_THE_NEW_CARD, Case, Rule, Standing, has_class, is_lacked
from checker.rules.suggestions import did_you_mean, set_codes

_NEW_CODE = re.compile(r"[A-Za-z0-9]{3}")  # a set that we lack can be known only by the code on players' lists
RECENT = timedelta(days=3 * 365)  # a code with the letters of such a set is a slip; older codes come round again


class Origin(IntEnum):
    """Where a print may come from at the event, the most favourable first."""

    THE_SET = auto()
    THE_BOX = auto()  # only the player's pool can tell
    ELSEWHERE = auto()


@dataclass(frozen=True, kw_only=True)
class FromSet(Rule):
    """A deck may use only cards of the event's `sets`, and what their boxes may hold besides."""

    id = RuleId.FROM_SET
    remedy: str = "Replace the card with one that the player opened."
    sets: tuple[str, ...] = ()
    """The sets that are opened. They are usually given with the event, and with none any card passes."""
    needed: bool = False
    """Whether a deck goes to review if no set is given."""
    box_days: int = 0
    """A box may also hold promos, and cards of sets up to this many days older. Those go to review."""
    free_classes: tuple[str, ...] = ()
    """Cards of these classes may come from any set."""
    free_zones: tuple[str, ...] = ()
    """Cards in these zones may come from any set."""

    def legality(self, catalogue: Catalogue, day: date) -> "OpenedPrints | None":
        return OpenedPrints(self, catalogue, day) if self.sets and catalogue else None

    def problems(self, catalogue: Catalogue, day: date) -> Iterator[str]:
        """What is wrong with each of the `sets`. One that the catalogue lacks passes if it may be newer."""
        newest = catalogue.newest_set
        may_be_new = newest is not None and (newest.released or date.min) < day
        for written in self.sets if catalogue else ():
            found, key, codes = sets_meant(written, catalogue), name_key(written), set_codes(catalogue)
            if len(found) > 1:
                yield f"{written!r} fits several sets. Write {listed((own.code for own in found), 'or')}."
            is_a_slip = any(sorted(key) == sorted(name_key(own.code)) for own in catalogue.recent_sets(RECENT))
            if not found and (is_a_slip or not may_be_new or not _NEW_CODE.fullmatch(written)):
                advice = "If it is new, give its printed code, or get the current cards first."
                yield " ".join(f"The catalogue has no set {written!r}. {did_you_mean(written, codes)} {advice}".split())

    def check(self, case: Case) -> Iterator[Finding]:
        if not self.sets and not self.needed:
            return
        is_free = has_class(*self.free_classes)
        allowed = case.legality if isinstance(case.legality, AllowedPrints) else None
        entries = [
            at
            for at, entry in case.numbered()
            if entry.card.sure and entry.zone not in self.free_zones and not case.may_be(at, is_free)
            if not (allowed and allowed.adds(entry.name or "", case.cards[at]))
        ]
        prints = self.legality(case.catalogue, case.conditions.date)
        if not self.sets:
            message = "The event's set was not given, so the cards were not compared with it."
            yield self.doubt(message, "Give the event's set.", entries, RuleId.NOT_IN_FORMAT)
        elif prints is None:
            message = f"There is no card list to say which cards are in {listed(self.sets, 'or')}."
            remedy = "Look at the cards, or import a card list for this game."
            yield self.doubt(message, remedy, entries, RuleId.NOT_IN_FORMAT)
        else:
            yield from self._compare(case, prints, entries)

    def _compare(self, case: Case, prints: "OpenedPrints", entries: list[int]) -> Iterator[Finding]:
        of_the_box = []
        for at in entries:
            entry = case.deck.entries[at]
            if entry.card.needs_update or not case.cards[at]:  # a judge has accepted a card that the catalogue lacks
                is_of_the_set = entry.card.set in prints.codes or (prints.behind and not entry.card.set)
                origin = Origin.THE_SET if is_of_the_set else Origin.THE_BOX
            else:
                origin = min(map(prints.origin, entry.card.cards))
            is_unproven = origin is Origin.THE_BOX and not case.conditions.pool
            if is_unproven and is_lacked(entry):
                yield self.doubt(_unproven(case, prints, [at]), LOOK_AT_THE_NEW_CARD, [at], RuleId.NOT_IN_FORMAT)
            elif is_unproven:
                of_the_box.append(at)
            elif origin is Origin.ELSEWHERE and prints.behind and not entry.card.set:
                message = f"{entry.title} may be played only if {prints.title} has it, which the catalogue lacks."
                finding = self.doubt(message, "Get the current cards.", [at], RuleId.STALE_CATALOGUE)
                yield replace(finding, needs_update=True, about_print=True)
            elif origin is Origin.ELSEWHERE:
                certain = entry.card.firm and case.least_copies([at]) > 0
                finding = self.breach(certain, f"{entry.title} is not from {prints.sources}.", [at])
                yield replace(finding, rule=RuleId.NOT_IN_FORMAT)
        if of_the_box:
            remedy = "Give the player's pool, or look at the cards."
            yield self.doubt(_unproven(case, prints, of_the_box), remedy, of_the_box, RuleId.NOT_IN_FORMAT)


def _unproven(case: Case, prints: "OpenedPrints", entries: Sequence[int]) -> str:
    return f"Not known to be from {prints.title}, but the player may have opened: {case.titles(entries)}."


class OpenedPrints:
    """The prints that an event's packs and boxes may hold. A set need not be legal yet, nor be in the catalogue."""

    def __init__(self, rule: FromSet, catalogue: Catalogue, day: date) -> None:
        self.catalogue, self.has_box = catalogue, rule.box_days > 0
        self._is_free = has_class(*rule.free_classes)
        sets = [next(iter(sets_meant(own, catalogue)), CardSet(own, own, complete=False)) for own in rule.sets]
        self.codes = [own.code for own in sets]
        lacking = [own.code for own in sets if not own.complete]
        self.behind = f"it lacks {listed(lacking)}" if lacking else None
        self.gaps = Gaps(self.behind, frozenset(code.upper() for code in lacking if code.isalnum()))
        self.release_dates: dict[str, date] = {}
        self.title = listed(self.codes, "or")
        self.sources = self.title + (", nor from a set that its boxes draw on" if self.has_box else "")
        days = [own.released or day for own in sets]
        self._last_day = date.max if lacking else max(days)
        self._first_day = min(days) - timedelta(min(rule.box_days, (min(days) - date.min).days))

    def explain(self, cards: Sequence[Card]) -> Standing:
        origin = min(map(self.origin, cards))
        if origin is Origin.THE_SET:
            return Standing(reason=f"may be played at an event of {self.title}")
        if origin is Origin.THE_BOX:
            return Standing(Level.REVIEW, "may be played only if the player opened it")
        return Standing(Level.ILLEGAL, f"is not {'known to be ' if self.behind else ''}from {self.sources}")

    def admits_any(self, cards: Sequence[Card]) -> bool:
        return bool(self.playable(cards))

    def playable(self, cards: Sequence[Card]) -> list[Card]:
        """Those of the box stay in, since a name that the set has too may be the box's card."""
        return [card for card in cards if self.origin(card) is not Origin.ELSEWHERE]

    def origin(self, card: Card) -> Origin:
        if card.set in self.codes or self._is_free(card):
            return Origin.THE_SET
        twins = [
            other
            for other in self.catalogue.prints(card.name)
            if card.fingerprint and other.fingerprint == card.fingerprint and not other.original
        ]
        is_in_the_set = any(other.set in self.codes for other in twins)
        if is_in_the_set and self._may_be_in_the_box(card) and self.catalogue.sets[card.set].promo:
            return Origin.THE_SET  # a box's promo is a card of its set, with other art
        # Deck builders write a card as whichever print they like.
        is_possible = is_in_the_set or any(map(self._may_be_in_the_box, [card, *twins]))
        return Origin.THE_BOX if is_possible else Origin.ELSEWHERE

    def _may_be_in_the_box(self, card: Card) -> bool:
        own = self.catalogue.sets.get(card.set)
        if not self.has_box or own is None or own.released is None or card.original:
            return self.has_box and not card.original
        if not own.promo:
            return self._first_day <= own.released <= self._last_day
        return own.released <= self._last_day and not self.catalogue.has_ended(own, self._first_day)


def sets_meant(written: str, catalogue: Catalogue) -> Sequence[CardSet]:
    """The sets that a code or a name may mean. A set's own code wins over another's alias."""
    found = catalogue.sets_called(written)
    return [own for own in found if name_key(own.code) == name_key(written)] or found
