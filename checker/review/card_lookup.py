"""Whether one card may be played, and why. The format's own rules decide, as they would in a deck."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from card_db import Card
from checker.api import Checker
from checker.errors import UsageError
from checker.matching import line_parsing
from checker.model import Deck, Entry, Finding, Identity, Level, Line, Report, RuleId, Verdict
from checker.output.json_reports import finding_to_dict
from checker.review.corrections import add_entry

LONGEST_QUESTION = 200  # characters
# These judge a deck as a whole, or how a list is written.
_NOT_ABOUT_A_CARD = {
    RuleId.DECK_SIZE,
    RuleId.CARD_TYPE,
    RuleId.BASIC_POKEMON,
    RuleId.NOT_IN_POOL,
    RuleId.MISSING_NUMBER,
    RuleId.ASSUMED_RARITY,
}
_ABOUT_THE_WORDS = {RuleId.UNKNOWN_CARD, RuleId.AMBIGUOUS_CARD, RuleId.NAME_NUMBER_MISMATCH}
_ABOUT_ANY_CARD = {RuleId.NOT_IN_FORMAT, RuleId.NO_CATALOGUE, RuleId.DAMAGED_CATALOGUE}


@dataclass(frozen=True)
class CardAnswer:
    """Whether the card that was `asked` about may be played.

    `counts_as` is the legal print that makes it legal, which may be itself, and `compare_with` the one that it has to
    work as. `facts` has a row for each label, with a value for each of the `columns`. Where several prints fit,
    `prints` gives each one's verdict, the newest first.
    """

    asked: str
    format: str
    date: date
    verdict: Verdict
    card: Identity
    reason: str
    findings: tuple[Finding, ...] = ()
    counts_as: Card | None = None
    compare_with: Card | None = None
    columns: tuple[Card, ...] = ()
    facts: tuple[tuple[str, ...], ...] = ()
    prints: tuple[tuple[Card, Verdict], ...] = ()

    @property
    def citations(self) -> list[str]:
        """The sections of the rules that the `reason` rests on."""
        return list(dict.fromkeys(own.citation for own in self.findings if own.citation and own.message in self.reason))

    @property
    def other_findings(self) -> list[Finding]:
        """The findings that the `reason` does not already give."""
        return [own for own in self.findings if own.message not in self.reason]

    @property
    def lacks_text(self) -> str | None:
        """What to tell a person who has two prints to compare, if the facts do not include both texts."""
        has_text = any(label == "Text" and all(values) for label, *values in self.facts)
        if not self.compare_with or has_text:
            return None
        return "Their text is not on this computer, so read the cards. Getting the current cards may bring it."

    def to_dict(self) -> dict[str, Any]:
        """The object that `deckcheck card --json` prints."""
        is_named = self.card.recognised
        return {
            "asked": self.asked,
            "format": self.format,
            "date": self.date.isoformat(),
            "verdict": self.verdict.value,
            **{key: getattr(self.card, key) if is_named else None for key in ("name", "set", "number")},
            "reason": self.reason,
            "counts_as": self.counts_as and str(self.counts_as),
            "compare_with": self.compare_with and str(self.compare_with),
            "facts": {str(card): {row[0]: row[at] for row in self.facts} for at, card in enumerate(self.columns, 1)},
            "prints": [{"card": str(card), "verdict": verdict.value} for card, verdict in self.prints],
            "candidates": list(self.card.candidates),
            "findings": [finding_to_dict(finding) for finding in self.findings],
        }


def look_up_card(checker: Checker, text: str) -> CardAnswer:
    """The answer for a card that is written as on a list. A count before it is passed over."""
    asked = " ".join(text.split())
    if not any(map(str.isalnum, asked)) or len(asked) > LONGEST_QUESTION:
        raise UsageError(f"Give one card, such as “{checker.format.game.example_card}”.")
    parsed = line_parsing.parse(Line(asked), checker.names)
    entry = add_entry(checker, Deck(()), asked if parsed.count is None else parsed.text).entries[0]
    report = _judged(checker, entry)
    answer = CardAnswer(asked, report.format, report.date, report.verdict, entry.card, "", report.findings)
    cards = entry.card.cards if entry.card.sure else ()
    if len(cards) > 1:
        answer = _with_prints(checker, answer, entry)
    standing = checker.legality.explain(cards) if checker.legality and cards else None
    through = standing.through if standing and answer.verdict is not Verdict.ILLEGAL else None
    if len(cards) > 1 and answer.verdict is not Verdict.LEGAL:
        through = None
    columns = tuple(dict.fromkeys(filter(None, [cards[0] if len(cards) == 1 else None, through])))
    return replace(
        answer,
        reason=_reason(checker, answer, entry, standing.reason if standing else ""),
        counts_as=through if answer.verdict is Verdict.LEGAL else None,
        compare_with=through if standing and not standing.legal else None,
        columns=columns,
        facts=_facts(checker, columns),
    )


def _judged(checker: Checker, entry: Entry) -> Report:
    """The report on a deck of this one card, with only what it says of the card, and no remedy for a deck."""
    report = checker.judge(Deck((entry,)))
    findings = [
        _of_a_card(finding, entry, checker)
        for finding in report.findings
        if finding.rule not in _NOT_ABOUT_A_CARD and (finding.entries or finding.rule in _ABOUT_ANY_CARD)
    ]
    return replace(report, findings=tuple(findings))


def _of_a_card(finding: Finding, entry: Entry, checker: Checker) -> Finding:
    finding = replace(finding, remedy=None, severity=None, penalty=None)
    if finding.rule == RuleId.NO_CATALOGUE:
        return replace(finding, level=Level.REVIEW, message="There is no card list for this game to look it up in.")
    if finding.needs_update:
        why = checker.legality.explain(entry.card.cards).reason if checker.legality and entry.card.sure else ""
        message = f"{entry.title} {why or 'is not in the catalogue, and may be newer'}."
        return replace(finding, message=message, remedy="Get the current cards.")
    if finding.rule in _ABOUT_THE_WORDS:  # their section is about mistakes on a list
        finding = replace(finding, section=None, rulebook=None)
    if finding.rule == RuleId.AMBIGUOUS_CARD and entry.card.sure:
        return replace(finding, message=f"Different cards are called {entry.name}. Give the set and number.")
    return finding


def _with_prints(checker: Checker, answer: CardAnswer, entry: Entry) -> CardAnswer:
    """The answer for a name that several prints have. It is legal only as far as the listed prints are."""

    def verdict_of(card: Card) -> Verdict:
        own = replace(entry.card, cards=(card,), set=card.set, number=card.number, number_written=True)
        return _judged(checker, replace(entry, card=own)).verdict

    sets = checker.catalogue.sets
    newest_first = sorted(entry.card.cards, key=lambda card: str(card.set in sets and sets[card.set].released))[::-1]
    return replace(answer, prints=tuple((card, verdict_of(card)) for card in newest_first))


def _reason(checker: Checker, answer: CardAnswer, entry: Entry, standing: str) -> str:
    objections = [finding.message for finding in answer.findings if finding.level.value == answer.verdict.value]
    if objections:
        return " ".join(objections)
    if not all(verdict is Verdict.LEGAL for _, verdict in answer.prints):
        return f"{entry.title} is legal in some prints only. Give the set and number to be sure of yours."
    return f"{entry.title} {standing or f'is in the catalogue, and no rule of {checker.format.name} shuts it out'}."


def _facts(checker: Checker, cards: tuple[Card, ...]) -> tuple[tuple[str, ...], ...]:
    tables = [_facts_of(checker, card) for card in cards]
    labels = dict.fromkeys(label for table in tables for label, value in table.items() if value)
    return tuple((label, *(table.get(label, "") for table in tables)) for label in labels)


def _facts_of(checker: Checker, card: Card) -> dict[str, str]:
    card_set = checker.catalogue.sets.get(card.set)
    facts = {
        "Set": card_set.name if card_set else "",
        "Number": card.number + (f"/{card.set_size}" if card.set_size else ""),
        "Released": str(card_set.released or "") if card_set and not card_set.promo else "",
        "Type": card.kind.capitalize(),
        "Classes": ", ".join(card.classes),
    }
    facts |= {label.capitalize(): str(value) for label, value in card.stats}
    return facts | checker.support.card_facts(card, checker.catalogue)
