"""Which prints a format admits on a date: by regulation mark, set date and reprint."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property

from card_db import Card, Catalogue
from card_db.pokemon.naming import is_replica_number
from checker.games.pokemon.calendar import Calendar
from checker.games.pokemon.reprints import Reprints
from checker.model import Entry, Finding, Game, Gaps, Level, RuleId
from checker.model.dated import in_force
from checker.rules.base import BEST_FIRST, Case, Rule, Standing, has_class

# How long a rotation is trusted: that of 2026 is known to hold until 2027-03-31.
SEASON = timedelta(days=355)
PRERELEASE_BEFORE = timedelta(days=28)  # two weeks before a release, which is two before the set is legal
PROMOS_FOLLOW_FOR = timedelta(days=2 * 365)  # how long promos get a mark, after the first set with it


@dataclass(frozen=True, kw_only=True)
class InFormat(Calendar, Rule):
    """Each card must be from a set and have a mark that the format admits on the event's day, or be a reprint."""

    id = RuleId.NOT_IN_FORMAT
    oldest_mark: dict[date, str] = field(default_factory=dict)
    """The oldest regulation mark that is legal, from each date on."""
    known_until: date = date.min
    """You know that no new rotation comes up to this day. The last rotation is trusted for at least 355 days."""
    oldest_set: date = date.min
    """Sets that came out before this day are not legal."""
    marks_from: date = date.max
    """A card that came out since this day goes to review if it has no known mark."""
    sets_without_marks: tuple[str, ...] = ()
    """The sets that `marks_from` does not hold for."""
    always: tuple[str, ...] = ()
    """Cards of these classes are legal in any print."""
    reprints: Reprints = field(default_factory=Reprints)
    """When an old print counts as the same card as a legal one."""

    def legality(self, catalogue: Catalogue, day: date) -> "PrintLegality":
        return PrintLegality(self, catalogue, day)

    def check(self, case: Case) -> Iterator[Finding]:
        legality = case.legality
        if not isinstance(legality, PrintLegality):
            legality = self.legality(case.catalogue, case.conditions.date)
        if self.oldest_mark and legality.oldest_mark is None:
            message = f"The rotation table begins on {min(self.oldest_mark)}, so regulation marks were not checked."
            yield Finding(self.id, Level.REVIEW, message, section=self.section)
        for at, entry in case.numbered():
            if entry.card.sure and entry.card.cards:
                standing = legality.best(entry.card.cards)
                # With no print written there is no old print to explain.
                if standing.level and (standing.rule != RuleId.REPRINT or entry.card.set):
                    yield self._finding(standing, entry, at)

    def _finding(self, standing: Standing, entry: Entry, at: int) -> Finding:
        message = f"{entry.title} {standing.reason}."
        if standing.level is Level.ILLEGAL:
            return self.breach(entry.card.firm, message, [at])
        if standing.level is Level.NOTE:
            return self.finding(Level.NOTE, message, [at], standing.rule)
        remedy = "Update, or look the card up." if standing.rule == RuleId.STALE_CATALOGUE else "Look the card up."
        doubt = self.doubt(message, remedy, [at], standing.rule)
        return replace(doubt, needs_update=standing.needs_update, about_print=True)

    def mistakes(self, game: Game, catalogue: Catalogue) -> Iterator[tuple[str, str]]:
        for day, mark in self.oldest_mark.items():
            if len(mark) != 1 or not "A" <= mark.upper() <= "Z":
                yield f"oldest_mark.{day}", "a mark is one letter"


class PrintLegality:
    """`InFormat` for one catalogue on one day. It remembers its answers from deck to deck."""

    def __init__(self, rule: InFormat, catalogue: Catalogue, day: date) -> None:
        self.rule, self.catalogue, self.day = rule, catalogue, day
        self.oldest_mark = (in_force(rule.oldest_mark, day) or "").upper() or None
        self.table_ends = max(rule.known_until, max(rule.oldest_mark) + SEASON) if rule.oldest_mark else date.max
        self._standings: dict[tuple[str, str, str], Standing] = {}
        self._own_standings: dict[tuple[str, str, str, str], Standing] = {}
        self._legal_names: dict[str, bool] = {}
        self._first_days: dict[str, date] = {}

    @cached_property
    def behind(self) -> str | None:
        return self.rule.behind(self.catalogue, self.day)

    @property
    def gaps(self) -> Gaps:
        return Gaps(
            self.behind,
            frozenset(self.rule.lacking(self.catalogue)) | (self.rule.side_sets - self.catalogue.sets.keys()),
        )

    @property
    def release_dates(self) -> dict[str, date]:
        return {code: self.rule.released(code, self.catalogue) for code in self.rule.sets}

    def explain(self, cards: Sequence[Card]) -> Standing:
        best = self.best(cards)
        card = next(own for own in reversed(cards) if self.standing(own) is best)
        if best.reason:
            return best
        if has_class(*self.rule.always)(card):
            return Standing(reason="is legal in any print")
        original = self._original(card)
        why = [f"it follows its original, {original}"] if original is not card else []
        if self.oldest_mark:
            why.append(f"it has regulation mark {original.mark}, and the format needs {self.oldest_mark} or later")
        since = self.rule.legal_from(original.set, self.catalogue)
        is_promo = self.catalogue.sets[original.set].promo
        why.append(f"the format admits {original.set} promos" if is_promo else f"{original.set} is legal from {since}")
        return Standing(reason=f"is legal: {'; '.join(why)}", through=card)

    def admits_any(self, cards: Sequence[Card]) -> bool:
        return any(self._has_a_legal_print(card.name) and self.standing(card).legal for card in reversed(cards))

    def _has_a_legal_print(self, name: str) -> bool:
        """Whether any print is legal by itself. If not, none is as a reprint, which takes far longer to find out."""
        if name not in self._legal_names:
            is_always = has_class(*self.rule.always)
            prints = reversed(self.catalogue.prints(name))
            self._legal_names[name] = any(is_always(card) or self._by_itself(card).legal for card in prints)
        return self._legal_names[name]

    def playable(self, cards: Sequence[Card]) -> list[Card]:
        legal = [card for card in cards if self.standing(card).legal]
        return legal or [card for card in cards if self.standing(card).level is Level.REVIEW]

    def best(self, cards: Sequence[Card]) -> Standing:
        """The most favourable standing among these prints; of equal ones, the newest print's."""
        return min(map(self.standing, reversed(cards)), key=lambda standing: BEST_FIRST.index(standing.level))

    def standing(self, card: Card) -> Standing:
        key = (card.name, card.set, card.number)
        if key not in self._standings:
            self._standings[key] = self._judge(self._original(card))
        return self._standings[key]

    def _original(self, card: Card) -> Card:
        return next((other for other in self.catalogue.prints(card.name) if other.print_code == card.original), card)

    def _judge(self, card: Card) -> Standing:
        """The print's standing by itself or, failing that, through another print of the same card."""
        if has_class(*self.rule.always)(card):
            return Standing()
        result = self._by_itself(card)
        if result.legal and not self._goes_by_its_mark(card):
            return result
        other_prints = [
            (other, same, self._by_itself(other))
            for other in reversed(self.catalogue.prints(card.name))
            if other != card and not other.original and "never-legal" not in other.classes
            if (same := self.rule.reprints.are_same(card, other, self.catalogue)) is not False
        ]
        other_prints.sort(key=lambda item: (self._goes_by_its_mark(item[0]), _is_a_secret_rare(item[0])))
        if result.legal:
            twin = next((other for other, same, standing in other_prints if same and standing.legal), None)
            if twin and not self._goes_by_its_mark(twin):
                return Standing(reason=f"is legal as the same card as {twin}", through=twin)
            if awaited := next((other for other, same, _ in other_prints if same and self._is_awaited(other)), None):
                reason = f"is a promo of {awaited}, and may not be legal before that is. Look up the promo's own date"
                return Standing(Level.REVIEW, reason)
            reason = f"is a promo, and goes by its mark {card.mark} alone. A promo's own date of legality is not known"
            return Standing(Level.NOTE, reason, RuleId.PROMO, card)
        unreleased = self.rule.released(card.set, self.catalogue) > self.day
        for other, same, standing in other_prints:
            if same and standing.legal and self._goes_by_its_mark(other) and self._is_awaited(card):
                return Standing(Level.REVIEW, f"{result.reason}, unless its promo {other} is legal already")
            if same and standing.legal:
                out_later = "; this print came out after the event" if unreleased else ""
                promo = ", a promo that goes by its mark alone" if self._goes_by_its_mark(other) else ""
                reason = f"is legal as the same card as {other}{promo}{out_later}"
                return Standing(Level.NOTE, reason, RuleId.REPRINT, other)
        for other, _, standing in other_prints:
            if standing.legal:
                reason = f"is legal only if it works as {other} does. Compare the two cards"
                return Standing(Level.REVIEW, reason, through=other)
        if self._lacks_mark(card) and (marked := [s for other, same, s in other_prints if same and other.mark]):
            result = min(marked, key=lambda standing: standing.level is Level.ILLEGAL)
        if result.level is Level.ILLEGAL:
            doubtful = ((other, s) for other, _, s in other_prints if s.level is Level.REVIEW and other.mark)
            through = (replace(s, reason=f"is legal only if {other} is, which {s.reason}") for other, s in doubtful)
            result = next(through, result)
        if result.level is Level.ILLEGAL and self.behind and not self._is_too_new(card):
            reason = f"{result.reason}, but the catalogue is behind ({self.behind}) and a newer set may reprint it"
            newer = (other for other, same, _ in other_prints if same is None and other.mark > card.mark)
            return Standing(Level.REVIEW, reason, RuleId.STALE_CATALOGUE, next(newer, None), needs_update=True)
        return result

    def _by_itself(self, card: Card) -> Standing:
        """The print on its own merits, with no help from reprints. Each other print of its name asks for that."""
        key = (card.name, card.set, card.number, card.mark)
        if key not in self._own_standings:
            self._own_standings[key] = self._on_its_merits(card)
        return self._own_standings[key]

    def _on_its_merits(self, card: Card) -> Standing:
        if self._is_too_new(card):
            return Standing(Level.ILLEGAL, f"is not legal until {self.rule.legal_from(card.set, self.catalogue)}")
        if self.rule.released(card.set, self.catalogue) < self.rule.oldest_set:
            return Standing(Level.ILLEGAL, "is from a set older than this format")
        if self._lacks_mark(card) and is_replica_number(card.number):
            return Standing(Level.REVIEW, "is a replica, and legal only if its original is. Look at the card")
        if self._lacks_mark(card):
            return Standing(Level.REVIEW, "has no regulation mark in the catalogue. Look at the card")
        if self.oldest_mark and card.mark < self.oldest_mark:
            has = f"has regulation mark {card.mark}" if card.mark else "has no regulation mark"
            return Standing(Level.ILLEGAL, f"{has}; the format needs {self.oldest_mark} or later")
        if self.day > self.table_ends and card.mark == self.oldest_mark:
            reason = f"has mark {card.mark}, which may have rotated: the rotation table ends on {self.table_ends}"
            return Standing(Level.REVIEW, reason, RuleId.STALE_CATALOGUE)
        if card.mark and self.catalogue.sets[card.set].promo and self.day < self._first_day_of(card.mark):
            return Standing(Level.REVIEW, f"is a promo, and no set with its mark {card.mark} is legal yet")
        return Standing()

    def _goes_by_its_mark(self, card: Card) -> bool:
        """Whether it is a promo whose own date could matter. Where nothing rotates, only a recent one's could."""
        if not (card.mark and self.catalogue.sets[card.set].promo) or "never-legal" in card.classes:
            return False
        return bool(self.oldest_mark) or self.day - PROMOS_FOLLOW_FOR < self._first_day_of(card.mark)

    def _is_awaited(self, card: Card) -> bool:
        """Whether its set is about to become legal. The promos of its prerelease are out by then, but not legal."""
        wait = self.rule.legal_from(card.set, self.catalogue) - self.day
        return timedelta(0) < wait <= PRERELEASE_BEFORE and not self.catalogue.sets[card.set].promo

    def _is_too_new(self, card: Card) -> bool:
        return bool(card.set) and self.day < self.rule.legal_from(card.set, self.catalogue)

    def _lacks_mark(self, card: Card) -> bool:
        recent = self.rule.released(card.set, self.catalogue) >= self.rule.marks_from
        return recent and not card.mark and card.set not in self.rule.sets_without_marks

    def _first_day_of(self, mark: str) -> date:
        if mark not in self._first_days:
            codes = self.catalogue.sets_with_mark(mark)
            days = [self.rule.legal_from(code, self.catalogue) for code in codes if not self.catalogue.sets[code].promo]
            self._first_days[mark] = min(days, default=date.max)
        return self._first_days[mark]


def _is_a_secret_rare(card: Card) -> bool:
    """A judge knows a card by its everyday print, so that is the one to name."""
    return card.number.isdecimal() and 0 < card.set_size < int(card.number)
