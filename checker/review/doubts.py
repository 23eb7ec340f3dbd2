"""What a person has to settle on a list, with the readings to offer."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from checker.api import Checker
from checker.matching.line_parsing import MAX_COUNT
from checker.model import NO_CARD, WHICH_SHEET, Deck, Entry, Finding, Level, Report, RuleId
from checker.review import corrections
from checker.rules.pool import SETTLE_THE_POOL
from checker.rules.recounts import by_shape, other_counts, recounts
from checker.rules.ruled import each_line

Offer = tuple[int, str]  # a count and a card
_ABOUT_A_LINE = {RuleId.UNREADABLE, RuleId.UNKNOWN_CARD, RuleId.AMBIGUOUS_CARD, RuleId.NAME_NUMBER_MISMATCH}
# The size of a deck is in doubt only while its counts are.
_ABOUT_THE_READING = {RuleId.UNREADABLE, RuleId.RETAKE, RuleId.CARD_UNREAD, RuleId.DECK_SIZE}
_WEAK = Finding(RuleId.UNREADABLE, Level.REVIEW, "Confirm this line.")
_TYPED = re.compile(r"\s*(?:(\d{1,3})(?:\s*[x×])?(?:\s+|$))?(.*)", re.DOTALL)


@dataclass(frozen=True)
class Doubt:
    """What is unclear about the entry with the index `entry`, and what it may be corrected to."""

    entry: int
    reasons: tuple[Finding, ...]
    offers: tuple[Offer, ...]  # the likeliest first

    @property
    def guess(self) -> Offer | None:
        """What the line probably says. There is none for a card that is wrong as written, which takes a ruling."""
        is_open = all(reason.rule in (RuleId.UNREADABLE, RuleId.AMBIGUOUS_CARD) for reason in self.reasons)
        return self.offers[0] if self.offers and is_open else None


@dataclass(frozen=True)
class CountDoubt:
    """Counts that look alike, which one answer settles."""

    entries: tuple[int, ...]
    counts: tuple[int, ...]  # as they were read, then what else they could be


def count_doubts_in(report: Report) -> list[CountDoubt]:
    """The groups of doubtful counts that look alike, so that one answer settles each group."""
    deck = report.deck
    asked = [doubt.entry for doubt in doubts_in(report) if _is_about_the_count(deck.entries[doubt.entry], doubt)]
    return [
        CountDoubt(tuple(shape), (deck.entries[shape[0]].count, *other_counts(deck, shape)))
        for shape in by_shape(deck, asked)
        if len(shape) > 1
    ]


def number_of_questions(report: Report) -> int:
    """How many answers a judge has to give to settle the list."""
    shapes, deck = count_doubts_in(report), report.deck
    return len(shapes) + len(doubts_in(report, shapes)) + len(deck.questions) + bool(deck.other_sheets)


def _is_about_the_count(entry: Entry, doubt: Doubt) -> bool:
    return entry.count_doubt not in (None, WHICH_SHEET, NO_CARD) or (_WEAK in doubt.reasons and entry.card.firm)


def _is_only_the_count(report: Report, doubt: Doubt) -> bool:
    return report.entries[doubt.entry].card.sure and len(doubt.reasons) == 1


def doubts_in(report: Report, beside: Iterable[CountDoubt] = ()) -> list[Doubt]:
    """The entries that a person has to look at, in the list's order.

    Those that are settled by answering the groups in `beside`, from `count_doubts_in`, are left out.
    """
    covered = {at for group in beside for at in group.entries}
    return [own for own in _all_doubts(report) if own.entry not in covered or not _is_only_the_count(report, own)]


def _all_doubts(report: Report) -> list[Doubt]:
    reasons: dict[int, list[Finding]] = {}
    to_review = [finding for finding in report.findings if finding.level is Level.REVIEW and not finding.needs_update]
    for finding in to_review:
        if finding.rule in _ABOUT_A_LINE and finding.entries:
            for at in finding.entries if finding.rule == RuleId.UNREADABLE else finding.entries[:1]:
                reasons.setdefault(at, []).append(finding)
    if not reasons and not report.deck.other_sheets:
        # No line is unsure, yet a fault went to review: it rests on lines that are only likely. Ask about those.
        resting = [at for finding in to_review for at in finding.entries]
        resting = [at for at in resting if not report.entries[at].card.needs_update]
        recounted = {at for recount in recounts(report.deck) for at in recount}
        reasons = {at: [_WEAK] for at in resting if at in recounted or not report.entries[at].card.firm}
    return [Doubt(at, tuple(own), _offers(report.entries[at], own)) for at, own in sorted(reasons.items())]


def new_cards_in(report: Report) -> list[Doubt]:
    """The lines that wait for an update, for a person who finds one of them miswritten. `doubts_in` leaves them out."""
    waiting = [at for own in report.findings if own.needs_update and not own.accepted for at in own.entries]
    doubts = []
    for at in waiting:
        entry = report.entries[at]
        if remark := next((own for own in entry.card.remarks if own.rule == RuleId.STALE_CATALOGUE), None):
            reason = Finding(RuleId.UNKNOWN_CARD, Level.REVIEW, remark.message, (at,), candidates=entry.card.candidates)
            doubts.append(Doubt(at, (reason,), _offers(entry, [reason])))
    return doubts


def legality_doubts_in(report: Report) -> list[Finding]:
    """The review findings that a judge may rule illegal. One that names several cards is given once for each.

    A doubt about how the list or the pool was read is not among them, nor is any that rests on the list's.
    """
    deck, to_review = report.deck, [finding for finding in report.findings if finding.level is Level.REVIEW]
    if any(finding.rule in (RuleId.SEVERAL_SHEETS, RuleId.SEVERAL_LISTS) for finding in to_review):
        return []
    unread = [finding for finding in to_review if finding.rule == RuleId.UNREADABLE]
    if any(line.amends for line in deck.questions) and any(not finding.entries for finding in unread):
        return []
    unsure = {at for finding in unread for at in finding.entries}
    parts = (part for own in to_review if own.rule not in _ABOUT_THE_READING for part in each_line(own, deck))
    return [part for part in parts if unsure.isdisjoint(part.entries) and part.remedy != SETTLE_THE_POOL]


def _offers(entry: Entry, reasons: list[Finding]) -> tuple[Offer, ...]:
    offers = [(entry.count, card) for finding in reasons for card in finding.candidates]
    if all(finding.rule == RuleId.UNREADABLE for finding in reasons) and entry.name:
        others = [(count, entry.card.label) for count in entry.other_counts[:2] if not entry.count_sure or entry.sure]
        offers = [(entry.count, entry.card.label), *others, *offers]
    return tuple(offer for offer in dict.fromkeys(offers) if 1 <= offer[0] <= MAX_COUNT)


def search_cards(checker: Checker, text: str, entry: Entry | None = None, limit: int = 6) -> list[Offer]:
    """Up to `limit` offers for the `text` that a person types to correct an `entry`, or to add a card.

    The text is part of a name, with or without a count before it, or a count alone.
    """
    found = _TYPED.fullmatch(text)
    assert found
    is_count = found[1] and found[1] not in checker.names.leading_numbers
    count, rest = (int(found[1]), found[2]) if is_count else (max(entry.count, 1) if entry else 1, text)
    if not rest.strip():
        return [(count, entry.card.label)] if is_count and count and entry and entry.name else []
    return [(count, card) for card in checker.names.search(rest.strip(), limit)] if count else []


def accept_guesses(checker: Checker, report: Report) -> Deck:
    """The report's deck with every doubt's guess taken, and all unread writing dismissed as no card.

    A question about words that were read and set aside stays, since no guess answers it.
    """
    deck = report.deck
    for doubt in doubts_in(report):
        if doubt.guess:
            count, card = doubt.guess
            deck = corrections.correct_entry(checker, deck, doubt.entry, card, count)
    for line in deck.questions:
        deck = deck if line.why else corrections.dismiss(deck, line)
    return deck
