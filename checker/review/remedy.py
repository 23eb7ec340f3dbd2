"""Apply a rulebook's remedy to a faulty list: the faulty cards go, and the player's choice fills the deck."""

from collections.abc import Mapping

from checker.api import Checker
from checker.errors import UsageError
from checker.model import Deck, Finding, Level, Report, RuleId
from checker.review import corrections

_WHOLE_LINES = {RuleId.NOT_IN_FORMAT, RuleId.BANNED}
_UNIDENTIFIED = {RuleId.UNKNOWN_CARD, RuleId.AMBIGUOUS_CARD, RuleId.NAME_NUMBER_MISMATCH}
_TOO_MANY = {
    RuleId.COPY_LIMIT,
    RuleId.ONE_PER_DECK,
    RuleId.FAMILY_LIMIT,
    RuleId.EXCLUSIVE_NAMES,
    RuleId.NOT_IN_POOL,
    RuleId.CARD_LIMIT,
}


def remedy_may_help(checker: Checker, report: Report) -> bool:
    """Whether the game has a remedy, and the report a fault that it mends and no doubt of ours in the way."""
    has_fault = _shortfall(report) > 0 or any(map(_is_mended_here, report.findings))
    return bool(checker.support.remedy) and has_fault and not _doubt_in_the_way(checker, report)


def replace_with_energy(checker: Checker, deck: Deck, energy: str, accepted: Mapping[str, str] | None = None) -> Deck:
    """The deck with its faulty cards replaced by `energy`, a basic Energy's name or type.

    Of too many copies only the excess goes, from the last line up. The `accepted` findings are no faults.
    """
    if not (remedy := checker.support.remedy):
        raise UsageError(f"The rules of {checker.format.game.name} have no such remedy. Correct the list line by line.")
    filler = checker.names.identify(energy if "energy" in energy.lower() else f"{energy} Energy")
    name = filler.name if filler.name_sure else None
    if not name or name not in remedy.choices.values():
        raise UsageError(f"This remedy takes one of: {', '.join(remedy.choices.values())}.")
    report = checker.judge(deck, accepted=accepted)
    if doubt := _doubt_in_the_way(checker, report):
        raise UsageError(doubt)
    mended = deck
    while fault := next(filter(_is_mended_here, report.findings), None):
        at = max(fault.entries)
        if fault.rule in _TOO_MANY and mended.entries[at].count > 1:
            mended = corrections.correct_entry(checker, mended, at, count=mended.entries[at].count - 1)
        else:
            mended = corrections.remove_entry(mended, at)
        report = checker.judge(mended, accepted=accepted)
    if (short := _shortfall(report)) > 0:
        mended = corrections.add_entry(checker, mended, name, short)
    if mended == deck:
        raise UsageError("No line of this list is at fault, and it is not short. Correct it line by line.")
    return mended


def _doubt_in_the_way(checker: Checker, report: Report) -> str | None:
    """What a person must settle first, so that no doubt of ours costs the player a card."""
    open_rules = {finding.rule for finding in report.findings if finding.level is Level.REVIEW}
    if report.deck.may_hold_more or RuleId.UNREADABLE in open_rules:
        return "Settle the lines that could not be read first, so that no misreading costs a card."
    unknown = [own for own in report.findings if own.rule == RuleId.UNKNOWN_CARD and own.level is Level.REVIEW]
    if any(own.needs_update or checker.catalogue_behind for own in unknown):
        why = f" ({checker.catalogue_behind})" if checker.catalogue_behind else ""
        return (
            f"The catalogue is behind{why}, so a card that it lacks may be real. "
            "Update it first, or else accept, correct or strike out those lines."
        )
    return None


def _shortfall(report: Report) -> int:
    return next((meter.limit - meter.value for meter in report.meters if meter.label == "Cards"), 0)


def _is_mended_here(finding: Finding) -> bool:
    rules = {Level.ILLEGAL: _WHOLE_LINES | _TOO_MANY, Level.REVIEW: _UNIDENTIFIED, Level.NOTE: set()}[finding.level]
    return finding.rule in rules and bool(finding.entries)
