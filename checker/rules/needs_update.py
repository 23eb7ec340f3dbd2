"""One finding for all that only a newer catalogue can decide, since that is one cause and one step settles it."""

from collections.abc import Sequence
from dataclasses import replace

from checker.model import Finding, Level, RuleId, listed, plural
from checker.rules.base import Case

REMEDY = "Get the current cards, and check the list again. With no internet, look at these cards yourself."


def as_one_finding(found: Sequence[Finding], case: Case, section: str | None, rules: set[RuleId]) -> list[Finding]:
    """The findings, with those that need an update joined. `rules` are the ids of all that were run."""
    others = [finding for finding in found if not finding.needs_update]
    by_reason: dict[str | None, list[Finding]] = {}
    for finding in found:
        if finding.needs_update:
            by_reason.setdefault(finding.accepted, []).append(finding)
    joined = []
    for reason, parts in by_reason.items():
        entries = tuple(sorted({at for part in parts for at in part.entries}))
        is_unknown = any(part.rule == RuleId.UNKNOWN_CARD for part in parts)
        message = _lines(entries, case) if is_unknown or len(parts) > 1 else parts[0].message
        message += "" if reason else _passed(found, case, rules)
        rule = RuleId.UNKNOWN_CARD if is_unknown else RuleId.STALE_CATALOGUE
        finding = Finding(rule, Level.REVIEW, message, entries, section, REMEDY, needs_update=True)
        finding = replace(finding, ruling=parts[0].ruling)
        if len(entries) == 1:
            finding = replace(finding, candidates=parts[0].candidates, about_print=parts[0].about_print)
        joined.append(replace(finding, level=Level.NOTE, remedy=None, accepted=reason) if reason else finding)
    return [*joined, *others]


def _lines(entries: Sequence[int], case: Case) -> str:
    own = [case.deck.entries[at] for at in entries]
    unknown = [entry.title for entry in own if entry.card.needs_update]
    old = [entry.title for entry in own if not entry.card.needs_update]
    behind = case.legality and case.legality.behind
    why = f", as the catalogue is behind ({behind})" if behind else ""
    text = f"{plural(len(entries), 'line')} cannot be decided without the current cards{why}."
    if unknown:
        text += f" Not in the catalogue: {listed(unknown)}."
    if old:
        text += f" Legal only if a newer set has a reprint: {listed(old)}."
    return text


def _passed(findings: Sequence[Finding], case: Case, rules: set[RuleId]) -> str:
    objections = [finding for finding in findings if finding.level is not Level.NOTE]
    passed = rules - {finding.rule for finding in objections}
    clear = len(case.deck.entries) - len({at for finding in objections for at in finding.entries})
    is_counted = not case.deck.may_hold_more and all(entry.count_sure for entry in case.deck.entries)
    size = f"the deck has {plural(case.deck.total, 'card')}" + ("" if is_counted else " as it was read")
    parts = [size] if RuleId.DECK_SIZE in passed else []
    parts += ["no name has too many copies"] if RuleId.COPY_LIMIT in passed else []
    parts += [f"no fault was found in {plural(clear, 'other line')}"] if clear else []
    return f" What passed: {listed(parts)}." if parts else ""
