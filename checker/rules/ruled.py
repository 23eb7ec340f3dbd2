"""What judges have ruled, laid over the findings: on one list, or on a card for the whole event."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from checker.model import Deck, Entry, EventRuling, Finding, Level, RuleId, RulingKind
from checker.rules.base import LOOK_AT_THE_NEW_CARD, RESTS_ON_DOUBTS, SETTLE_THE_LINES, Case, Rule
from checker.rules.pool import SETTLE_THE_POOL

_ABOUT_A_NAME = (RuleId.UNKNOWN_CARD, RuleId.AMBIGUOUS_CARD)
_OF_LEGIBILITY = (*_ABOUT_A_NAME, RuleId.NAME_NUMBER_MISMATCH)


def decided_lines(deck: Deck, doubts: Sequence[Finding], accepted: Mapping[str, str]) -> set[int]:
    """The entries whose name a judge has accepted or ruled illegal on this list."""
    return {
        at for own in doubts if own.rule in _ABOUT_A_NAME and _is_decided(own, deck, accepted) for at in own.entries
    }


def each_line(finding: Finding, deck: Deck) -> list[Finding]:
    """A doubt that names several cards, each of which may be legal or not by itself, as one for each."""
    if len(finding.entries) < 2 or not (finding.needs_update or finding.rule == RuleId.NOT_IN_FORMAT):
        return [finding]
    doubt = "cannot be decided without the current cards" if finding.needs_update else "is not known to be legal"
    return [replace(finding, entries=(at,), message=f"{deck.entries[at].title} {doubt}.") for at in finding.entries]


def passed_by(finding: Finding, case: Case, accepted: Mapping[str, str]) -> EventRuling | None:
    """The event's ruling that lets this doubt pass, if there is one."""
    ruling = _ruling_on(finding, case, accepted)
    return ruling if ruling and ruling.kind is not RulingKind.ILLEGAL_PRINT else None


def with_illegal_prints(
    found: Sequence[Finding], case: Case, accepted: Mapping[str, str], rules: Sequence[Rule]
) -> Iterator[Finding]:
    """The findings, with a fault for each doubt about a print that is ruled illegal at the event."""
    for finding in found:
        ruling = _ruling_on(finding, case, accepted)
        if not ruling or ruling.kind is not RulingKind.ILLEGAL_PRINT:
            yield finding
            continue
        fault = replace(_as_fault(finding, case.deck, rules), ruling=ruling.number)
        if not (case.deck.entries[finding.entries[0]].card.firm and case.least_copies(finding.entries)):
            message = f"{fault.message} {RESTS_ON_DOUBTS}"
            fault = replace(fault, level=Level.REVIEW, message=message, remedy=SETTLE_THE_LINES, severity=None)
        yield from _with_grounds(fault, ruling.in_full, case.deck, accepted)


def with_own_faults(
    found: Sequence[Finding], deck: Deck, accepted: Mapping[str, str], rules: Sequence[Rule]
) -> Iterator[Finding]:
    """The findings, with a fault for each doubt that a judge has ruled illegal on this list."""
    for finding in found:
        # The lack of a Basic Pokémon waits for the same update as its lines do, and is no doubt about them.
        is_lack_of_a_basic = finding.needs_update and finding.rule == RuleId.BASIC_POKEMON
        # A ruling on an excess over the pool must not go on to cover the copies that the pool seems to hold.
        if finding.level is not Level.REVIEW or is_lack_of_a_basic or finding.remedy == SETTLE_THE_POOL:
            yield finding
            continue
        parts = [finding] if deck.why_illegal(finding, accepted) else each_line(finding, deck)
        ruled = [(part, reason) for part in parts if (reason := deck.why_illegal(part, accepted))]
        for part, reason in ruled:
            yield from _with_grounds(_as_fault(part, deck, rules), f"Ruled illegal: {reason}", deck, accepted)
        if len(ruled) < len(parts):
            gone = {at for part, _ in ruled for at in part.entries}
            yield replace(finding, entries=tuple(at for at in finding.entries if at not in gone))


def meaning_notes(deck: Deck) -> Iterator[Finding]:
    """A note for each short name that a ruling has given its meaning."""
    lines: dict[EventRuling, list[int]] = {}
    for at, entry in enumerate(deck.entries):
        for ruling in entry.rulings:
            if ruling.kind is RulingKind.MEANING:
                lines.setdefault(ruling, []).append(at)
    for ruling, entries in lines.items():
        yield Finding(RuleId.TYPO, Level.NOTE, ruling.in_full, tuple(entries), ruling=ruling.number)


def _ruling_on(finding: Finding, case: Case, accepted: Mapping[str, str]) -> EventRuling | None:
    if not case.conditions.rulings or finding.level is not Level.REVIEW or len(finding.entries) != 1:
        return None
    entry = case.deck.entries[finding.entries[0]]
    is_of_its_legality = finding.remedy == LOOK_AT_THE_NEW_CARD or (finding.needs_update and finding.about_print)
    if finding.rule == RuleId.UNKNOWN_CARD or (is_of_its_legality and not entry.card.sure):
        ruling = next((own for own in entry.rulings if own.kind is RulingKind.NEW_CARD), None)
    else:
        ruling = next((own for own in case.conditions.rulings if _is_about(own, finding, entry)), None)
    return None if not ruling or _is_decided(finding, case.deck, accepted) else ruling


def _is_about(ruling: EventRuling, finding: Finding, entry: Entry) -> bool:
    is_its_print = entry.card.sure and entry.card.print_label == ruling.subject
    return finding.about_print and finding.rule == ruling.rule and is_its_print


def _is_decided(finding: Finding, deck: Deck, accepted: Mapping[str, str]) -> bool:
    return bool(deck.reason_for(finding, accepted) or deck.why_illegal(finding, accepted))


def _as_fault(finding: Finding, deck: Deck, rules: Sequence[Rule]) -> Finding:
    """The doubt as a fault, with the remedy and the severity of the rule that it breaks."""
    rule_id = RuleId.NOT_IN_FORMAT if finding.rule == RuleId.STALE_CATALOGUE else finding.rule
    rule = next((own for own in rules if own.id == (RuleId.LEGIBLE if rule_id in _OF_LEGIBILITY else rule_id)), None)
    message = finding.message.replace(f" {RESTS_ON_DOUBTS}", "") + " A judge has ruled that this is illegal."
    if len(finding.entries) == 1 and (finding.about_print or finding.needs_update):
        message = f"A judge has ruled that {deck.entries[finding.entries[0]].title} is not legal."
    return Finding(
        rule_id,
        Level.ILLEGAL,
        message,
        finding.entries,
        finding.section,
        (rule.remedy or None) if rule else None,
        rule.severity if rule else None,
        ruled_illegal=True,
    )


def _with_grounds(fault: Finding, grounds: str, deck: Deck, accepted: Mapping[str, str]) -> Iterator[Finding]:
    """The fault, and a note of who ruled and why. Players are shown faults, and a reason may name somebody else."""
    yield fault
    if not deck.reason_for(fault, accepted):
        yield Finding(fault.rule, Level.NOTE, grounds, fault.entries, ruling=fault.ruling, ruled_illegal=True)
