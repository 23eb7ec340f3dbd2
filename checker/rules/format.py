"""A format: a game, and the rules that its decks must pass."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TypeVar

from card_db import Catalogue
from checker.model import Entry, Finding, Game, Identity, Level, Meter, RuleId, Severity
from checker.model.dated import in_force
from checker.model.findings import Citation
from checker.rules.accepted_lines import settled, with_card
from checker.rules.allowed_prints import Allowed
from checker.rules.attributes import MatchLeader, ValueLimit
from checker.rules.bans import Banned
from checker.rules.base import Case, Legality, Rule, spells_its_name
from checker.rules.card_condition import Checklist, MarkedCards
from checker.rules.card_limits import CardLimit
from checker.rules.copies import CopyLimit, ExclusiveNames, OnePerDeck
from checker.rules.deck_check import DeckMatchesList
from checker.rules.from_set import FromSet
from checker.rules.languages import Language
from checker.rules.lines import Legible, PrintNeeded
from checker.rules.needs_update import as_one_finding
from checker.rules.overlap import however_photos_overlap
from checker.rules.pool import InPool
from checker.rules.protectors import Protectors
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
        as_read, legible = case, self.rule(Legible)

        def reason_for(finding: Finding) -> str | None:
            if ruling := passed_by(finding, as_read, accepted):
                return ruling.in_full
            return as_read.deck.reason_for(finding, accepted) if accepted and finding.level is not Level.NOTE else None

        found = list(legible.check(case)) if legible else []
        other_cards: dict[int, list[Identity]] = {}
        if legible and any(map(reason_for, found)):
            case, other_cards = settled(case, legible, lambda finding: bool(reason_for(finding)))
        found += self._whichever_card(case, other_cards)
        if case.conditions.rulings:
            found = [*with_illegal_prints(found, as_read, accepted, self.rules), *meaning_notes(case.deck)]
        found = [self._with_penalty(item, case.conditions.date) for item in found]
        found += [
            Finding(RuleId.UNMATCHED_NAME, Level.NOTE, f"A name in the format file matches nothing. {problem}")
            for problem in self.unmatched
        ]
        several = [item for item in found if item.rule == RuleId.SEVERAL_LISTS]
        if not all(map(reason_for, several)):
            found = [item for item in found if item.level is not Level.ILLEGAL]  # these are faults of the sum alone
        if case.deck.other_sheets:
            found = [
                _until(item, "the first sheet is the list", "First say which sheet is the list.") for item in found
            ]
        elif any(line.amends for line in case.deck.questions):
            condition, remedy = "what was set aside changes nothing", "First settle what was set aside."
            found = [_until(item, condition, remedy) for item in found]
        if accepted:
            own = with_own_faults(found, as_read.deck, accepted, self.rules)
            found = [item if item in found else self._with_penalty(item, case.conditions.date) for item in own]
        for at, finding in enumerate(found if accepted or case.conditions.rulings else ()):
            if reason := reason_for(finding):
                ruling = passed_by(finding, as_read, accepted)
                passed = replace(finding, level=Level.NOTE, accepted=reason, ruling=ruling.number if ruling else None)
                found[at] = replace(passed, remedy=None, severity=None, penalty=None, ruled_illegal=False)
        if any(item.needs_update for item in found):
            section = next((rule.section for rule in self.rules if rule.id == RuleId.NOT_IN_FORMAT), None)
            found = as_one_finding(found, as_read, section or None, {rule.id for rule in self.rules})
        found = [self._cited(item, case.conditions.date) for item in found]
        return tuple(sorted(found, key=lambda finding: list(Level).index(finding.level)))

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

    def _about_the_cards(self, case: Case) -> list[Finding]:
        rules = [rule for rule in self.rules if not isinstance(rule, Legible)]
        return however_photos_overlap(
            case, lambda own: [_with_guesses(item, own) for rule in rules for item in rule.check(own)]
        )

    def _whichever_card(self, case: Case, other_cards: Mapping[int, Sequence[Identity]]) -> list[Finding]:
        """The findings where some entries may be `other_cards`. What holds for only one of them is a doubt."""
        found = self._about_the_cards(case)
        for at, cards in other_cards.items():
            entry = case.deck.entries[at]
            for card in cards:
                instead = self._about_the_cards(with_card(case, at, card))
                faults = {item.rule for item in instead if item.level is Level.ILLEGAL and _rests_on(item, at)}
                found = [
                    _if_it_is(item, entry, entry.card)
                    if item.level is Level.ILLEGAL and _rests_on(item, at) and item.rule not in faults
                    else item
                    for item in found
                ]
                asked = {item.rule for item in found if item.level is not Level.NOTE and _rests_on(item, at)}
                new = (item for item in instead if item.level is not Level.NOTE and _rests_on(item, at))
                found += [_if_it_is(item, entry, card) for item in new if item.rule not in asked]
        return found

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


def _rests_on(finding: Finding, at: int) -> bool:
    return at in finding.entries or not finding.entries


def _if_it_is(finding: Finding, entry: Entry, card: Identity) -> Finding:
    """The finding as a doubt, which holds if the entry is this card."""
    message = f"{finding.message} This holds if “{entry.line.written}” is {card.print_label}."
    remedy = "Look at the card, and correct the line to it."
    return replace(finding, level=Level.REVIEW, message=message, remedy=remedy, severity=None)


def _until(finding: Finding, condition: str, remedy: str) -> Finding:
    """The finding as a mere doubt, since it holds only on that `condition`."""
    if finding.level is Level.ILLEGAL:
        finding = replace(finding, level=Level.REVIEW, message=f"{finding.message} This holds if {condition}.")
    elif not finding.penalty:
        return finding
    return replace(finding, remedy=remedy, severity=None, penalty=None)
