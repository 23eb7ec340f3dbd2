"""A format: a game, and the rules that its decks must pass."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TypeVar

from card_db import Catalogue
from checker.model import Deck, Finding, Game, Level, Meter, RuleId, Severity
from checker.model.dated import in_force
from checker.model.findings import Citation
from checker.rules.accepted_lines import settled
from checker.rules.allowed_prints import Allowed
from checker.rules.allowed_protectors import Protectors
from checker.rules.attributes import MatchLeader, ValueLimit
from checker.rules.bans import Banned
from checker.rules.base import Case, Legality, Rule
from checker.rules.card_condition import Checklist, MarkedCards
from checker.rules.card_limits import CardLimit
from checker.rules.copies import CopyLimit, ExclusiveNames, OnePerDeck
from checker.rules.deck_check import DeckMatchesList
from checker.rules.from_set import FromSet
from checker.rules.languages import Language
from checker.rules.lines import Legible, PrintNeeded
from checker.rules.needs_update import as_one_finding
from checker.rules.pool import InPool
from checker.rules.possible_cards import whichever_card
from checker.rules.ruled import decided_lines, meaning_notes, passed_by, with_illegal_prints, with_own_faults
from checker.rules.sizes import CardType, DeckSize

_ABOUT_THE_LIST = (Legible, DeckSize, CardType, CopyLimit, Banned, OnePerDeck, ExclusiveNames, PrintNeeded, InPool)
_ABOUT_THE_CARDS = (Language, Protectors, DeckMatchesList, MarkedCards, Checklist)
_OF_A_LEAGUE = (Allowed, FromSet, CardLimit, ValueLimit, MatchLeader)
# Every rule that a format file can name. Each game adds its own when `checker.games` is imported.
RULES: dict[str, type[Rule]] = {rule.id: rule for rule in (*_ABOUT_THE_LIST, *_ABOUT_THE_CARDS, *_OF_A_LEAGUE)}
R = TypeVar("R", bound=Rule)


@dataclass(frozen=True)
class Penalty:
    """What a handbook suggests for one severity."""

    name: str
    """What the handbook calls this severity."""
    penalty: str
    """The penalty that it suggests, such as "Warning"."""
    renamed: dict[date, str] = field(default_factory=dict)
    """The severity's later names, each from its date on."""

    def name_on(self, day: date) -> str:
        """The severity's name in the handbook that is in force on that day."""
        return in_force(self.renamed, day) or self.name


@dataclass(frozen=True)
class Format:
    """A format as `Checker` loads it from its files."""

    id: str
    name: str
    game: Game
    rules: tuple[Rule, ...]
    penalties: dict[Severity, Penalty] = field(default_factory=dict)
    unmatched: tuple[str, ...] = ()  # what is wrong with each name that matches nothing, in an event's own file
    renumbered: dict[date, dict[str, dict[str, str]]] = field(default_factory=dict)  # by day, rulebook and old section

    def rule(self, kind: type[R]) -> R | None:
        """The rule of this class, if the format has it."""
        return next((rule for rule in self.rules if isinstance(rule, kind)), None)

    def legality(self, catalogue: Catalogue, day: date) -> Legality | None:
        """Which prints of the catalogue may be played on that day; None if the format admits them all."""
        return next(filter(None, (rule.legality(catalogue, day) for rule in self.rules)), None)

    @property
    def rarity_points(self) -> Mapping[str, int]:
        """What each rarity costs. It is empty if the format counts no points."""
        return next(filter(None, (rule.rarity_points() for rule in self.rules)), {})

    def findings(self, case: Case, accepted: Mapping[str, str]) -> tuple[Finding, ...]:
        """The findings of every rule, the gravest first. `accepted` is as for `Checker.judge`."""
        day = case.conditions.date
        found, deck = self._from_the_rules(case, accepted)
        if case.conditions.rulings:
            found = [*with_illegal_prints(found, case, accepted, self.rules), *meaning_notes(deck)]
        found = [self._with_penalty(item, day) for item in found]
        found += [
            Finding(RuleId.UNMATCHED_NAME, Level.NOTE, f"A name in the format file matches nothing. {problem}")
            for problem in self.unmatched
        ]
        if not all(_why_it_passes(item, case, accepted) for item in found if item.rule == RuleId.SEVERAL_LISTS):
            found = [item for item in found if item.level is not Level.ILLEGAL]  # these are faults of the sum alone
        found = _while_the_list_is_open(found, deck)
        if accepted:
            own = with_own_faults(found, case.deck, accepted, self.rules)
            found = [item if item in found else self._with_penalty(item, day) for item in own]
        found = [_as_decided(item, case, accepted) for item in found]
        if any(item.needs_update for item in found):
            section = next((rule.section for rule in self.rules if rule.id == RuleId.NOT_IN_FORMAT), None)
            found = as_one_finding(found, case, section or None, {rule.id for rule in self.rules})
        found = [self._cited(item, day) for item in found]
        return tuple(sorted(found, key=lambda finding: list(Level).index(finding.level)))

    def _from_the_rules(self, case: Case, accepted: Mapping[str, str]) -> tuple[list[Finding], Deck]:
        """What the rules find, and the deck that they judged: in it, the accepted doubts are settled."""
        legible = self.rule(Legible)
        doubts = list(legible.check(case)) if legible else []
        others = [rule for rule in self.rules if rule is not legible]

        def is_accepted(finding: Finding) -> bool:
            return bool(_why_it_passes(finding, case, accepted))

        has_accepted = any(map(is_accepted, doubts))
        judged, other_cards = settled(case, legible, is_accepted) if legible and has_accepted else (case, {})
        return doubts + whichever_card(others, judged, other_cards), judged.deck

    def decided_lines(self, case: Case, accepted: Mapping[str, str]) -> set[int]:
        """The entries whose name a judge has accepted or ruled illegal, and which no ruling of the event may change."""
        legible = self.rule(Legible)
        return decided_lines(case.deck, list(legible.check(case)), accepted) if legible and accepted else set()

    def cite(self, section: str, day: date) -> Citation:
        """Where a section of the format's first rulebook stands in those that are in force on that day."""
        for rulebook, sections in (in_force(self.renumbered, day) or {}).items():
            for old, new in sections.items():
                if section == old or section.startswith(f"{old}."):
                    return Citation(new + section.removeprefix(old), rulebook)
        return Citation(section)

    def _cited(self, finding: Finding, day: date) -> Finding:
        cited = self.cite(finding.section or "", day)
        return replace(finding, section=cited.section, rulebook=cited.rulebook) if cited.rulebook else finding

    def meters(self, case: Case) -> tuple[Meter, ...]:
        """The amounts that the rules limit, such as cards and Rarity Points."""
        return tuple(meter for rule in self.rules for meter in rule.meters(case))

    def _with_penalty(self, finding: Finding, day: date) -> Finding:
        penalty = next((item for severity, item in self.penalties.items() if severity == finding.severity), None)
        if penalty is None:
            return replace(finding, severity=None) if finding.severity else finding
        return replace(finding, severity=penalty.name_on(day), penalty=penalty.penalty)


def _why_it_passes(finding: Finding, case: Case, accepted: Mapping[str, str]) -> str | None:
    """The event's ruling, or the judge's reason, that lets the finding pass."""
    if ruling := passed_by(finding, case, accepted):
        return ruling.in_full
    return case.deck.reason_for(finding, accepted) if accepted and finding.level is not Level.NOTE else None


def _as_decided(finding: Finding, case: Case, accepted: Mapping[str, str]) -> Finding:
    """The finding, or a note in its place if it was let pass."""
    if not (reason := _why_it_passes(finding, case, accepted)):
        return finding
    ruling = passed_by(finding, case, accepted)
    passed = replace(finding, level=Level.NOTE, accepted=reason, ruling=ruling.number if ruling else None)
    return replace(passed, remedy=None, severity=None, penalty=None, ruled_illegal=False)


def _while_the_list_is_open(found: list[Finding], deck: Deck) -> list[Finding]:
    """The findings, with no certain fault as long as it is unclear which lines make the list."""
    if deck.other_sheets:
        return [_until(item, "the first sheet is the list", "First say which sheet is the list.") for item in found]
    if any(line.amends for line in deck.questions):
        condition, remedy = "what was set aside changes nothing", "First settle what was set aside."
        return [_until(item, condition, remedy) for item in found]
    return found


def _until(finding: Finding, condition: str, remedy: str) -> Finding:
    """The finding as a mere doubt, since it holds only on that `condition`."""
    if finding.level is Level.ILLEGAL:
        finding = replace(finding, level=Level.REVIEW, message=f"{finding.message} This holds if {condition}.")
    elif not finding.penalty:
        return finding
    return replace(finding, remedy=remedy, severity=None, penalty=None)
