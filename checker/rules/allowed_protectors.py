"""The rule about sleeves, top loaders and slabs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from checker.model import Finding, Level, Protector, RuleId, listed
from checker.rules.base import Case, Rule
from checker.rules.protectors import PROTECTOR_KINDS, Kind

_LOOK = "Look at the cards and their protectors."


@dataclass(frozen=True)
class Allowance:
    """What a format says of one kind of protector."""

    ruling: Literal["allowed", "review", "forbidden"] = "allowed"
    """Whether this kind may be used."""
    section: str = ""
    """The section to cite, in place of the rule's."""
    whole_deck: bool = False
    """Whether all cards or none must be in this kind, and from one grading service."""


@dataclass(frozen=True, kw_only=True)
class Protectors(Rule):
    """The protectors must be of an allowed kind, and the same for the whole deck."""

    id = RuleId.PROTECTORS
    kinds: dict[Kind, Allowance] = field(default_factory=dict)
    """What holds for each kind of protector. A kind that is left out is allowed."""
    mixed: Literal["illegal", "review"] = "illegal"
    """The verdict if some cards are in one kind and the rest in another."""

    def check(self, case: Case) -> Iterator[Finding]:
        inspection = case.inspection
        labels = inspection.labels or (inspection.scan.labels if inspection.scan else ())
        if labels:
            yield from self._check_labels(case, Counter(label.grader for label in labels))
        if case.conditions.protectors:
            yield from self._check_declared(case, case.conditions.protectors)
        elif not labels:
            covered = "the list and the cards" if inspection.scan else "the list alone"
            yield self.finding(
                Level.NOTE, f"No protectors were declared, so the verdict covers {covered}.", rule=RuleId.LIST_ONLY
            )

    def _check_labels(self, case: Case, graders: Counter[str | None]) -> Iterator[Finding]:
        """Labels in photos go through the same rule, but only the judge can confirm what they suggest."""
        shown = "The labels show " + listed(
            f"{n} {grader or 'whose service was not read'}" for grader, n in graders.items()
        )
        found = list(self._check_declared(case, [Protector("slabs", grader, n) for grader, n in graders.items()]))
        yield from (replace(self.doubt(f"{shown}. {item.message}", _LOOK), section=item.section) for item in found)
        if not found:
            yield self.doubt(f"{shown}.", _LOOK) if None in graders else self.finding(Level.NOTE, f"{shown}.")

    def _check_declared(self, case: Case, declared: Sequence[Protector]) -> Iterator[Finding]:
        # How many cards each kind holds; None where the player did not say.
        held: dict[str, int | None] = {}
        for kind in dict.fromkeys(item.kind for item in declared):
            counts = [item.count for item in declared if item.kind == kind]
            held[kind] = None if None in counts else sum(filter(None, counts))
        findings = [
            replace(finding, section=allowance.section or finding.section)
            for kind, allowance in self.kinds.items()
            if kind in held
            for finding in self._check_kind(case, kind, allowance, held, declared)
        ]
        yield from findings or self._check_alike(case, held)

    def _check_kind(
        self, case: Case, kind: str, allowance: Allowance, held: dict[str, int | None], declared: Sequence[Protector]
    ) -> Iterator[Finding]:
        label, count = PROTECTOR_KINDS[kind], held[kind]
        if allowance.ruling == "forbidden":
            yield self.finding(Level.ILLEGAL, f"The rules do not allow {label}.")
        elif allowance.ruling == "review":
            yield self.doubt(f"The rules do not provide for {label}; the head judge decides.", "Ask the head judge.")
        if not allowance.whole_deck:
            return
        graders = sorted({item.grader for item in declared if item.kind == kind and item.grader})
        if len(graders) > 1:
            yield self.finding(Level.ILLEGAL, f"The {label} are from {listed(graders)}; all must be from one service.")
        if count is not None and count < case.deck.total:
            message = f"{count} of {case.deck.total} cards are in {label}; it must be all or none."
            yield self.breach(count < _least_total(case), message)
        elif count is None and len(held) > 1:
            yield self.finding(Level.ILLEGAL, f"Only some cards are in {label}; it must be all or none.")

    def _check_alike(self, case: Case, held: dict[str, int | None]) -> Iterator[Finding]:
        total, kinds = case.deck.total, listed(PROTECTOR_KINDS[kind] for kind in held)
        counts = [count for count in held.values() if count is not None]
        mixes = f"The deck mixes {kinds}, so cards can be told apart face down."
        if len(held) > 1 and ("none" in held or any(count < _least_total(case) for count in counts)):
            yield self.finding(Level(self.mixed), mixes)
        elif len(held) > 1 and any(count < total for count in counts):
            yield self.breach(False, mixes)
        elif len(held) > 1 and None in held.values():
            yield self.doubt(f"The deck has {kinds}. Check that every card is in the same.", _LOOK)
        elif wrong := [count for count in counts if count != total]:
            yield self.doubt(f"Declared: {kinds} for {wrong[0]} cards. The list has {total}.", _LOOK)


def _least_total(case: Case) -> int:
    """How many cards the deck surely has."""
    return case.least_copies(at for at, entry in case.numbered() if entry.card.name_sure)
