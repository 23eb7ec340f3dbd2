"""A format: a game, and the rules that its decks must pass."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TypeVar

from checker.games.pokemon.legality import InFormat
from checker.model import Finding, Level, Meter, Severity
from checker.model.game import Game
from checker.rules.bans import Banned
from checker.rules.base import Case, Rule
from checker.rules.card_condition import Checklist, MarkedCards
from checker.rules.copies import CopyLimit, ExclusiveNames, OnePerDeck
from checker.rules.deck_check import DeckMatchesList
from checker.rules.languages import Language
from checker.rules.lines import Legible, PrintNeeded
from checker.rules.makeup import BasicPokemon, OneType, RarityPoints
from checker.rules.pool import InPool
from checker.rules.protectors import Protectors
from checker.rules.sizes import CardType, DeckSize

_IN_ORDER: list[type[Rule]] = [
    Legible,
    DeckSize,
    CardType,
    CopyLimit,
    RarityPoints,
    InFormat,
    Banned,
    BasicPokemon,
    OnePerDeck,
    ExclusiveNames,
    OneType,
    PrintNeeded,
    InPool,
    Language,
    Protectors,
    DeckMatchesList,
    MarkedCards,
    Checklist,
]
RULES = {rule.id: rule for rule in _IN_ORDER}
R = TypeVar("R", bound=Rule)


@dataclass(frozen=True)
class Penalty:
    """What a handbook suggests for one severity."""

    name: str
    penalty: str
    renamed: dict[date, str] = field(default_factory=dict)

    def name_on(self, day: date) -> str:
        since = max((since for since in self.renamed if since <= day), default=None)
        return self.renamed[since] if since else self.name


@dataclass(frozen=True)
class Format:
    id: str
    name: str
    game: Game
    rules: tuple[Rule, ...]
    penalties: dict[Severity, Penalty] = field(default_factory=dict)

    def rule(self, kind: type[R]) -> R | None:
        return next((rule for rule in self.rules if isinstance(rule, kind)), None)

    def findings(self, case: Case, accepted: Mapping[str, str]) -> tuple[Finding, ...]:
        """All at once, the gravest first."""
        found = [self._with_penalty(item, case.conditions.date) for rule in self.rules for item in rule.check(case)]
        if case.deck.other_sheets:
            found = [_until_the_sheet_is_chosen(finding) for finding in found]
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
            return replace(finding, severity=None)
        return replace(finding, severity=penalty.name_on(day), penalty=penalty.penalty)


def _until_the_sheet_is_chosen(finding: Finding) -> Finding:
    if finding.level is not Level.ILLEGAL:
        return finding
    return replace(finding, level=Level.REVIEW, message=f"{finding.message} This holds if the first sheet is the list.")
