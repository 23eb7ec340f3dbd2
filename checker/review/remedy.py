"""The Pokémon handbook's remedy for a faulty list (7.3.2.2): the faulty cards go, and basic Energy fills the deck."""

from collections.abc import Mapping

from card_db.pokemon.naming import BASIC_ENERGY_NAMES
from checker.api import Checker
from checker.errors import UsageError
from checker.model import Deck, Finding, Level, Report
from checker.review import corrections

ENERGIES = sorted(BASIC_ENERGY_NAMES)
_WHOLE_LINES = {"not-in-format", "banned"}
_UNIDENTIFIED = {"unknown-card", "ambiguous-card", "name-number-mismatch"}
_TOO_MANY = {"copy-limit", "one-per-deck", "exclusive-names", "not-in-pool"}


def may_help(checker: Checker, report: Report) -> bool:
    is_short = _shortfall(report) > 0
    return checker.format.game.id == "pokemon" and (is_short or any(map(_is_mended_here, report.findings)))


def replace_with_energy(checker: Checker, deck: Deck, energy: str, accepted: Mapping[str, str] | None = None) -> Deck:
    """Of too many copies, only the excess goes, from the last line up."""
    name = checker.names.identify(energy if "energy" in energy.lower() else f"{energy} Energy").name
    if checker.format.game.id != "pokemon" or name not in ENERGIES:
        raise UsageError(f"This remedy is for Pokémon, and takes one of: {', '.join(ENERGIES)}.")
    report = checker.judge(deck, accepted=accepted)
    if deck.may_hold_more or any(item.rule == "unreadable" and item.level is Level.REVIEW for item in report.findings):
        raise UsageError("Settle the lines that could not be read first, so that no misreading costs a card.")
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


def _shortfall(report: Report) -> int:
    return next((meter.limit - meter.value for meter in report.meters if meter.label == "Cards"), 0)


def _is_mended_here(finding: Finding) -> bool:
    rules = {Level.ILLEGAL: _WHOLE_LINES | _TOO_MANY, Level.REVIEW: _UNIDENTIFIED, Level.NOTE: set()}[finding.level]
    return finding.rule in rules and bool(finding.entries)
