"""A format: a game, and the rules that its decks must pass."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TypeVar

from card_db import Catalogue
from checker.model import Finding, Game, Level, Meter, RuleId, Severity
from checker.rules.bans import Banned
from checker.rules.base import Case, Legality, Rule, spells_its_name
from checker.rules.card_condition import Checklist, MarkedCards
from checker.rules.copies import CopyLimit, ExclusiveNames, OnePerDeck
from checker.rules.deck_check import DeckMatchesList
from checker.rules.languages import Language
from checker.rules.lines import Legible, PrintNeeded
from checker.rules.pool import InPool
from checker.rules.protectors import Protectors
from checker.rules.sizes import CardType, DeckSize

_ABOUT_THE_LIST = (Legible, DeckSize, CardType, CopyLimit, Banned, OnePerDeck, ExclusiveNames, PrintNeeded, InPool)
_ABOUT_THE_CARDS = (Language, Protectors, DeckMatchesList, MarkedCards, Checklist)
# Every rule that a format file can name. Each game adds its own when `checker.games` is imported.
RULES: dict[str, type[Rule]] = {rule.id: rule for rule in (*_ABOUT_THE_LIST, *_ABOUT_THE_CARDS)}
R = TypeVar("R", bound=Rule)


@dataclass(frozen=True)
class Penalty:
    """What a handbook suggests for one severity."""

    name: str
    penalty: str
    renamed: dict[date, str] = field(default_factory=dict)

    def name_on(self, day: date) -> str:
        """The severity's name in the handbook that is in force on that day."""
        since = max((since for since in self.renamed if since <= day), default=None)
        return self.renamed[since] if since else self.name


@dataclass(frozen=True)
class Format:
    """A format as `Checker` loads it from its files."""

    id: str
    name: str
    game: Game
    rules: tuple[Rule, ...]
    penalties: dict[Severity, Penalty] = field(default_factory=dict)
    unmatched: tuple[str, ...] = ()  # what is wrong with each name that matches nothing, in an event's own file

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
        found = [
            self._with_penalty(item if isinstance(rule, Legible) else _with_guesses(item, case), case.conditions.date)
            for rule in self.rules
            for item in rule.check(case)
        ]
        found += [
            Finding(RuleId.UNMATCHED_NAME, Level.NOTE, f"A name in the format file matches nothing. {problem}")
            for problem in self.unmatched
        ]
        several = [item for item in found if item.rule == RuleId.SEVERAL_LISTS]
        if any(case.deck.key_of(item) not in accepted for item in several):
            found = [item for item in found if item.level is not Level.ILLEGAL]  # these are faults of the sum alone
        if case.deck.other_sheets:
            found = [
                _until(item, "the first sheet is the list", "First say which sheet is the list.") for item in found
            ]
        elif any(line.amends for line in case.deck.questions):
            condition, remedy = "what was set aside changes nothing", "First settle what was set aside."
            found = [_until(item, condition, remedy) for item in found]
        for at, finding in enumerate(found if accepted else ()):
            if finding.level is not Level.NOTE and (reason := accepted.get(case.deck.key_of(finding))):
                found[at] = replace(
                    finding, level=Level.NOTE, accepted=reason, remedy=None, severity=None, penalty=None
                )
        return tuple(sorted(found, key=lambda finding: list(Level).index(finding.level)))

    def meters(self, case: Case) -> tuple[Meter, ...]:
        return tuple(meter for rule in self.rules for meter in rule.meters(case))

    def _with_penalty(self, finding: Finding, day: date) -> Finding:
        penalty = next((item for severity, item in self.penalties.items() if severity == finding.severity), None)
        if penalty is None:
            return replace(finding, severity=None) if finding.severity else finding
        return replace(finding, severity=penalty.name_on(day), penalty=penalty.penalty)


def _with_guesses(finding: Finding, case: Case) -> Finding:
    """The finding, saying so where a card that it names is only our best reading of a line."""
    guesses = [
        f" “{entry.line.written}” was taken for {name}."
        for at in finding.entries
        if (name := case.names[at]) and not (entry := case.deck.entries[at]).card.name_sure
        if name in finding.message and not spells_its_name(entry)
    ]
    return replace(finding, message=finding.message + "".join(guesses)) if guesses else finding


def _until(finding: Finding, condition: str, remedy: str) -> Finding:
    """The finding as a mere doubt, since it holds only on that `condition`."""
    if finding.level is Level.ILLEGAL:
        finding = replace(finding, level=Level.REVIEW, message=f"{finding.message} This holds if {condition}.")
    elif not finding.penalty:
        return finding
    return replace(finding, remedy=remedy, severity=None, penalty=None)
