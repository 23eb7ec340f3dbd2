"""A league's choice of cards, laid over the rule by which its format admits them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from card_db import Catalogue
from card_db.names import name_key
from checker.model import Entry, Finding, Game, Gaps, Level, RuleId
from checker.rules.allowed_prints import Admission, Allowed, AllowedPrints, Reprints
from checker.rules.base import LOOK_AT_THE_NEW_CARD, Case, Rule, is_lacked
from checker.rules.groups import fault, lacking_numbers

_LOOK_UP = "Look the card up."


@dataclass(frozen=True, kw_only=True)
class AllowedCards(Rule):
    """It stands in a format in place of both `allowed` and the `official` rule, so that a line gets one finding."""

    id = RuleId.NOT_IN_FORMAT
    allowed: Allowed
    game: Game
    official: Rule | None
    reprints: Reprints | None

    def legality(self, catalogue: Catalogue, day: date) -> AllowedPrints:
        today = self.official.legality(catalogue, day) if self.official else None
        then = self.official.legality(catalogue, self._day(day)) if self.official else None
        return AllowedPrints(self.allowed, self.game, catalogue, then, self.reprints, today.gaps if today else Gaps())

    def _day(self, day: date) -> date:
        return min(day, self.allowed.newest or day)

    def check(self, case: Case) -> Iterator[Finding]:
        prints = case.legality
        if not isinstance(prints, AllowedPrints):
            prints = self.legality(case.catalogue, case.conditions.date)
        own, left = [], []
        for at, entry in case.numbered():
            if not entry.card.sure or not entry.card.cards:
                left.append(at)
                continue
            admissions = [prints.admission(card) for card in case.cards[at]]
            best = min(admissions, key=lambda admission: admission.rank)
            if lacking_numbers(case, [at]) and best.level is not Level.ILLEGAL:
                worst = max(admissions, key=lambda admission: admission.rank)
                if worst.level in (Level.REVIEW, Level.ILLEGAL):
                    own.append(fault(self, case, False, f"{entry.title} {worst.reason}.", [at]))
                    continue
            if not best.is_final:
                left.append(at)
            own += self._finding(case, at, best)
        official = self._official(case, prints, left)
        asked = {at for item in official for at in item.entries if item.level is not Level.NOTE}
        own = [item for item in own if asked.isdisjoint(item.entries)]
        told = {at for item in own for at in item.entries}
        yield from (item for item in official if item.level is not Level.NOTE or told.isdisjoint(item.entries))
        yield from own
        yield from self._unlisted(case)

    def _finding(self, case: Case, at: int, admission: Admission) -> list[Finding]:
        entry = case.deck.entries[at]
        message = f"{entry.title} {admission.reason}."
        if admission.level is Level.ILLEGAL:
            return [self.breach(entry.card.firm and case.least_copies([at]) > 0, message, [at])]
        if admission.level is Level.REVIEW:
            return [replace(self.doubt(message, _LOOK_UP, [at]), about_print=True)]
        # With no print written there is no reprint to explain.
        return [self.finding(Level.NOTE, message, [at], RuleId.REPRINT)] if admission.level and entry.card.set else []

    def _official(self, case: Case, prints: AllowedPrints, entries: list[int]) -> list[Finding]:
        """What the official rule finds in these entries, on the day that the league plays by."""
        if not self.official:
            return []
        deck = replace(case.deck, entries=tuple(_narrowed(case, at) for at in entries))
        conditions = replace(case.conditions, date=self._day(case.conditions.date))
        found = self.official.check(replace(case, deck=deck, conditions=conditions, legality=prints.official))
        then = f" This format is played as on {conditions.date}." if conditions.date < case.conditions.date else ""
        return [
            replace(item, entries=tuple(entries[at] for at in item.entries), message=item.message + then)
            for item in found
            if item.entries or not self.allowed.is_a_list  # a list needs no rotation table
        ]

    def _unlisted(self, case: Case) -> Iterator[Finding]:
        """A doubt for the cards that pass though no catalogue has them. Any of them may be misspelt."""
        rule = self.allowed
        named = {name_key(card.name) for card in (*rule.cards, *rule.also)}
        entries = [
            at
            for at, entry in case.numbered()
            if entry.card.sure and name_key(entry.name or "") not in named and entry.card.set not in rule.sets
            # An accepted line from a set that we lack has the older prints of its name, which may be other cards.
            if not entry.card.cards or (entry.card.needs_update and entry.card.set)
        ]
        if not (rule.is_a_list or rule.newest):
            return
        message = "There is no card list to say whether this format allows {}.".format
        new = [at for at in entries if is_lacked(case.deck.entries[at])]
        yield from (self.doubt(message(case.titles([at])), LOOK_AT_THE_NEW_CARD, [at]) for at in new)
        if rest := [at for at in entries if at not in new]:
            remedy = "Look the cards up, or import a card list that has them."
            yield self.doubt(message(case.titles(rest)), remedy, rest)


def _narrowed(case: Case, at: int) -> Entry:
    """The entry with only the prints that the league leaves, so that the official rule favours no other."""
    entry = case.deck.entries[at]
    return replace(entry, card=replace(entry.card, cards=tuple(case.cards[at]))) if entry.card.sure else entry
