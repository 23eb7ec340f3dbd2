"""What a person has to settle on a list, with the readings to offer."""

import re
from dataclasses import dataclass

from checker import corrections
from checker.api import Checker
from checker.matching.counts import MAX_COUNT
from checker.model import Deck, Entry, Finding, Level, Report

Offer = tuple[int, str]  # a count and a card
_ABOUT_A_LINE = {"unreadable", "unknown-card", "ambiguous-card", "name-number-mismatch"}
_WEAK = Finding("unreadable", Level.REVIEW, "Confirm this line.")
_TYPED = re.compile(r"\s*(?:(\d{1,3})(?:\s*[x×])?(?:\s+|$))?(.*)", re.DOTALL)


@dataclass(frozen=True)
class Doubt:
    entry: int
    reasons: tuple[Finding, ...]
    offers: tuple[Offer, ...]  # the likeliest first

    @property
    def guess(self) -> Offer | None:
        """What the line probably says. A card or number that is wrong as written has none: that takes a ruling."""
        is_open = all(reason.rule in ("unreadable", "ambiguous-card") for reason in self.reasons)
        return self.offers[0] if self.offers and is_open else None


def doubts_in(report: Report) -> list[Doubt]:
    reasons: dict[int, list[Finding]] = {}
    to_review = [finding for finding in report.findings if finding.level is Level.REVIEW]
    for finding in to_review:
        if finding.rule in _ABOUT_A_LINE and finding.entries:
            reasons.setdefault(finding.entries[0], []).append(finding)
    if not reasons:
        # A fault that rests on lines which were read for sure, but not beyond all doubt.
        resting = [at for finding in to_review for at in finding.entries]
        reasons = {at: [_WEAK] for at in resting if (entry := report.entries[at]).other_counts or not entry.card.firm}
    return [Doubt(at, tuple(own), _offers(report.entries[at], own)) for at, own in sorted(reasons.items())]


def _offers(entry: Entry, reasons: list[Finding]) -> tuple[Offer, ...]:
    offers = [(entry.count, card) for finding in reasons for card in finding.candidates]
    if all(finding.rule == "unreadable" for finding in reasons) and entry.name:
        others = [(count, entry.card.label) for count in entry.other_counts[:2] if not entry.count_sure or entry.sure]
        offers = [(entry.count, entry.card.label), *others, *offers]
    return tuple(offer for offer in dict.fromkeys(offers) if 1 <= offer[0] <= MAX_COUNT)


def search(checker: Checker, text: str, entry: Entry | None = None, limit: int = 6) -> list[Offer]:
    """Offers for what a person types: part of a name, with or without a count before it, or a count alone."""
    found = _TYPED.fullmatch(text)
    assert found
    is_count = found[1] and found[1] not in checker.names.leading_numbers
    count, rest = (int(found[1]), found[2]) if is_count else (max(entry.count, 1) if entry else 1, text)
    if not rest.strip():
        return [(count, entry.card.label)] if is_count and count and entry and entry.name else []
    return [(count, card) for card in checker.names.search(rest.strip(), limit)] if count else []


def accept_guesses(checker: Checker, report: Report) -> Deck:
    """Take every doubt's guess, and every open question as no card."""
    deck = report.deck
    for doubt in doubts_in(report):
        if doubt.guess:
            count, card = doubt.guess
            deck = corrections.correct_entry(checker, deck, doubt.entry, card, count)
    for line in deck.questions:
        deck = corrections.dismiss(deck, line)
    return deck
