"""Apply a rulebook's remedy to a faulty list: the faulty cards go, and the player's choice fills the deck."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from checker.api import Checker
from checker.errors import UsageError
from checker.model import Deck, Finding, Level, Report, RuleId
from checker.model.deck import carried_over
from checker.review import corrections
from checker.review.type_choice import TypeChoice

_WHOLE_LINES = {RuleId.NOT_IN_FORMAT, RuleId.BANNED, RuleId.LANGUAGE, RuleId.ONE_TYPE, RuleId.MATCH_LEADER}
_UNIDENTIFIED = {RuleId.UNKNOWN_CARD, RuleId.AMBIGUOUS_CARD, RuleId.NAME_NUMBER_MISMATCH}
_TOO_MANY = {
    RuleId.COPY_LIMIT,
    RuleId.ONE_PER_DECK,
    RuleId.FAMILY_LIMIT,
    RuleId.EXCLUSIVE_NAMES,
    RuleId.NOT_IN_POOL,
    RuleId.CARD_LIMIT,
}


@dataclass(frozen=True)
class RemedyChoice:
    """A fault that can be mended in several ways. One of the `entries`, by index, is to be named as staying."""

    fault: str
    entries: tuple[int, ...]


def remedy_may_help(checker: Checker, report: Report) -> bool:
    """Whether the game has a remedy, and the report a fault that it mends and no doubt of ours in the way."""
    has_fault = _shortfall(report) > 0 or any(map(_is_mended_here, report.findings))
    return bool(checker.support.remedy) and has_fault and not _doubt_in_the_way(checker, report)


def remedy_choices(
    checker: Checker, deck: Deck, accepted: Mapping[str, str] | None = None, keep: Sequence[int] = ()
) -> list[RemedyChoice]:
    """What the remedy has still to ask, if the entries in `keep` stay. An answer may lead to another question."""
    _check_kept(deck, keep)
    mending, choices = _Mending.of(checker, deck, accepted), []
    while fault := mending.fault:
        outcomes: dict[frozenset[tuple[str, int]], int] = {}
        for line in (mending.lines[at] for at in fault.entries if fault.rule in _TOO_MANY and len(fault.entries) > 1):
            outcomes.setdefault(mending.without(fault, [*keep, line]).cards, line)
        if len(outcomes) > 1:
            rivals = tuple(line for at in fault.entries if (line := mending.lines[at]) not in keep)
            choices.append(RemedyChoice(fault.message, rivals))
        if _is_of_types(fault) and (of_each_type := mending.types(keep).rivals):
            question = f"{fault.message} The Pokémon of one card's type stay with it."
            choices.append(RemedyChoice(question, tuple(mending.lines[at] for at in of_each_type)))
        mending = mending.without(fault, keep)
    return choices


def replace_with_energy(
    checker: Checker, deck: Deck, energy: str, accepted: Mapping[str, str] | None = None, keep: Sequence[int] = ()
) -> Deck:
    """The deck with its faulty cards replaced by `energy`, a basic Energy's name or type.

    Of too many cards only the excess goes. The entries with the indexes in `keep` stay as far as they may, the first
    before the second; the others go from the last line up. Where all must share a type, theirs stays, or else the
    commonest. The `accepted` findings are no faults.
    """
    return remedied(checker, deck, energy, accepted, keep)[0]


def remedied(
    checker: Checker, deck: Deck, energy: str, accepted: Mapping[str, str] | None, keep: Sequence[int]
) -> tuple[Deck, Mapping[str, str]]:
    """As `replace_with_energy`, with what is accepted of the new deck: a card stays so when it loses a copy."""
    if not (remedy := checker.support.remedy):
        raise UsageError(f"The rules of {checker.format.game.name} have no such remedy. Correct the list line by line.")
    filler = checker.names.identify(energy if "energy" in energy.lower() else f"{energy} Energy")
    name = filler.name if filler.name_sure else None
    if not name or name not in remedy.choices.values():
        raise UsageError(f"This remedy takes one of: {', '.join(remedy.choices.values())}.")
    _check_kept(deck, keep)
    mending = start = _Mending.of(checker, deck, accepted)
    if doubt := _doubt_in_the_way(checker, mending.report):
        raise UsageError(doubt)
    contested: set[int] = set()
    while fault := mending.fault:
        contested.update(mending.lines[at] for at in fault.entries if fault.rule in _TOO_MANY)
        contested.update(mending.lines[at] for at in (mending.types(()).of_entries if _is_of_types(fault) else ()))
        mending = mending.without(fault, keep)
    for line in keep:
        if line not in contested:
            raise UsageError(f"Line {line + 1} is not among cards that there are too many of, so there is no choice.")
    mended = mending.report.deck
    if (short := _shortfall(mending.report)) > 0:
        mended = corrections.add_entry(checker, mended, name, short)
    if mended == start.report.deck:
        raise UsageError(_why_nothing_changes(start.report))
    return mended, mending.accepted


@dataclass(frozen=True)
class _Mending:
    """A deck on its way through the remedy. `lines` has the index that each of its entries had at the start."""

    checker: Checker
    report: Report
    accepted: Mapping[str, str]
    lines: tuple[int, ...]

    @classmethod
    def of(cls, checker: Checker, deck: Deck, accepted: Mapping[str, str] | None) -> "_Mending":
        return cls(checker, checker.judge(deck, accepted=accepted), accepted or {}, tuple(range(len(deck.entries))))

    @property
    def fault(self) -> Finding | None:
        """The next to mend. Cards that may not be played at all go first, since that may leave no excess."""
        faults = filter(_is_mended_here, self.report.findings)
        return min(faults, key=lambda own: (own.rule in _TOO_MANY, _is_of_types(own)), default=None)

    @property
    def cards(self) -> frozenset[tuple[str, int]]:
        copies = Counter[str]()
        for entry in self.report.entries:
            copies[entry.title] += entry.count
        return frozenset(copies.items())

    def types(self, keep: Sequence[int]) -> TypeChoice:
        kept = [self.lines.index(line) for line in keep if line in self.lines]
        return TypeChoice(self.checker, self.report.deck, kept)

    def without(self, fault: Finding, keep: Sequence[int]) -> "_Mending":
        """The deck once this fault is mended."""
        mending, lines = self, {self.lines[at] for at in fault.entries}
        while True:
            mending = mending._one_step(fault, keep)
            same = (own for own in mending.report.findings if own.rule == fault.rule and _is_mended_here(own))
            rest = next((own for own in same if lines.issuperset(mending.lines[at] for at in own.entries)), None)
            if rest is None:
                return mending
            fault = rest

    def _one_step(self, fault: Finding, keep: Sequence[int]) -> "_Mending":
        deck, lines = self.report.deck, self.lines
        best, *others = sorted(fault.entries, key=lambda at: ([*keep, lines[at]].index(lines[at]), at))
        if fault.rule == RuleId.EXCLUSIVE_NAMES:  # every print of the name that stays may stay
            others = [at for at in others if deck.entries[at].name != deck.entries[best].name]
        if _is_of_types(fault):
            others = self.types(keep).leaving or others
        at = others[-1] if others else best
        old = deck.entries[at]
        if fault.rule in _TOO_MANY - {RuleId.EXCLUSIVE_NAMES} and old.count > 1:
            deck = corrections.correct_entry(self.checker, deck, at, count=old.count - 1)
            accepted = carried_over(self.accepted, old, deck.entries[at])
        else:
            deck, lines = corrections.remove_entry(deck, at), (*lines[:at], *lines[at + 1 :])
            accepted = carried_over(self.accepted, old, None)
        return _Mending(self.checker, self.checker.judge(deck, accepted=accepted), accepted, lines)


def _check_kept(deck: Deck, keep: Sequence[int]) -> None:
    for line in keep:
        if not 0 <= line < len(deck.entries):
            raise UsageError(f"The list has no line {line + 1}.")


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


def _why_nothing_changes(report: Report) -> str:
    if faults := [own for own in report.findings if own.level is Level.ILLEGAL]:
        advice = faults[0].remedy or "Correct the list line by line."
        return f"This remedy cannot mend the list's fault. {faults[0].message} {advice}"
    if any(own.level is Level.REVIEW for own in report.findings):
        return "No line of this list is known to be at fault, and it is not short. Settle its doubts first."
    return "No line of this list is at fault, and it is not short. Correct it line by line."


def _is_of_types(fault: Finding) -> bool:
    """Whether it is open which type stays. A judge who rules lines illegal has said which go."""
    return fault.rule == RuleId.ONE_TYPE and not fault.ruled_illegal


def _shortfall(report: Report) -> int:
    return next((meter.limit - meter.value for meter in report.meters if meter.label == "Cards"), 0)


def _is_mended_here(finding: Finding) -> bool:
    faults = _WHOLE_LINES | _TOO_MANY | (_UNIDENTIFIED if finding.ruled_illegal else set())
    rules = {Level.ILLEGAL: faults, Level.REVIEW: _UNIDENTIFIED, Level.NOTE: set()}[finding.level]
    return finding.rule in rules and bool(finding.entries)
