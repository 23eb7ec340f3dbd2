"""The state of the cards and their protectors: what photos of backs and slabs suggest, and what the judge finds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from checker.model import Conditions, Finding, Identity, Level, RuleId, listed, plural
from checker.rules.base import Case, Rule
from checker.rules.protectors import Kind

# A trait is a pattern when the marked cards are at least this share of the cards that have it.
PATTERN_SHARE = 0.5


@dataclass(frozen=True)
class Question:
    """Something that a camera cannot settle. The answer is yes when all is in order."""

    question: str
    """What the judge is asked. The answer yes must mean that all is in order."""
    fault: str
    """The message of the finding, if the answer is no."""
    section: str = ""
    """The section to cite, in place of the rule's."""
    protectors: tuple[Kind, ...] = ()
    """The question is asked only with one of these protectors. If it is empty, it always is."""
    level: Level = Level.ILLEGAL
    """How grave the answer no is."""


@dataclass(frozen=True, kw_only=True)
class Checklist(Rule):
    """At a deck check, the judge is asked about what a camera cannot settle."""

    id = RuleId.CHECKLIST
    items: dict[str, Question] = field(default_factory=dict)
    """The questions, each under the id that `--answer` takes."""

    def questions(self, conditions: Conditions) -> dict[str, Question]:
        """With no protectors declared, the questions are those for sleeves."""
        kinds = {protector.kind for protector in conditions.protectors} or {"sleeves"}
        return {key: item for key, item in self.items.items() if not item.protectors or kinds & set(item.protectors)}

    def check(self, case: Case) -> Iterator[Finding]:
        answers = case.inspection.answers
        for key, item in self.items.items():
            if answers.get(key) is False:
                yield replace(self.finding(item.level, item.fault), section=item.section or self.section)
        unasked = [item.question for key, item in self.questions(case.conditions).items() if key not in answers]
        if unasked and (answers or case.inspection.scan or case.inspection.backs):
            yield self.finding(Level.NOTE, f"Not yet checked by hand: {' '.join(unasked)}")


@dataclass(frozen=True, kw_only=True)
class MarkedCards(Rule):
    """No card may be marked. The finding says what marked cards share, and points to odd backs in photos."""

    id = RuleId.MARKED_CARDS

    def check(self, case: Case) -> Iterator[Finding]:
        yield from self._backs(case)
        marked = case.inspection.marked
        if marked:
            names = listed(f"{count} {name}" for name, count in Counter(_name(card, case) for card in marked).items())
            shared = _in_common(marked, case)
            # The cards on unrecognised lines may share any trait, so they count against a pattern.
            unknown = case.copies(
                at for at, entry in case.numbered() if not case.names[at] and entry.card not in marked
            )
            patterns = [trait for trait, total in shared.items() if len(marked) >= PATTERN_SHARE * (total + unknown)]
            traits = "; ".join(f"{trait} ({len(marked)} of the list's {total})" for trait, total in shared.items())
            message = f"Marked: {names}. " + (f"In common: {traits}." if shared else "They have nothing in common.")
            message += " That looks like a pattern." if patterns else " No pattern stands out."
            marked_names = {_name(card, case) for card in marked}
            lines = [at for at, _ in case.numbered() if case.titles([at]) in marked_names]
            finding = self.finding(Level.ILLEGAL, message, lines)
            yield replace(finding, severity=self.severity and ("major" if patterns else "minor"))

    def _backs(self, case: Case) -> Iterator[Finding]:
        backs = case.inspection.backs
        if backs is None:
            return
        prompts = [
            f"Back {at} differs from the rest in: {back.reason}." for at, back in enumerate(backs, 1) if back.odd
        ]
        if len(backs) != case.deck.total:
            prompts.append(f"The photos show {plural(len(backs), 'back')}; the list has {case.deck.total} cards.")
        bare = [protector.kind for protector in case.conditions.protectors] == ["none"]
        if sum(back.art_to_edge for back in backs) > len(backs) / 2 and not bare:
            prompts.append("The art on the backs seems to reach their edges, which must be one solid colour.")
        for prompt in prompts:
            yield self.doubt(prompt, "Look at the cards.", rule=RuleId.BACKS)


def _name(card: Identity, case: Case) -> str:
    """What to call a marked card. One from an unrecognised line goes by that line's words."""
    if card.name and card.recognised:
        return card.name
    return next((case.titles([at]) for at, entry in case.numbered() if entry.card == card), "unidentified card")


def _traits(card: Identity, case: Case) -> set[str]:
    """All that a cheat might mark this card for. A fact about its prints counts only if it holds for each."""

    def named(**facts: str | None) -> set[str]:
        return {f"{fact} {value}" for fact, value in facts.items() if value}

    if not card.recognised:
        return set()
    traits = named(name=card.name, set=card.set, rarity=card.rarity)
    if (lowest := case.game.default_rarity) and card.rarity not in (None, lowest):
        traits.add(f"a rarity above {lowest}")
    of_prints = [
        {*named(kind=own.kind, stage=own.stage), *own.classes, *own.types, *case.more_traits(own)} for own in card.cards
    ]
    return traits | set.intersection(*of_prints or [set()])


def _in_common(marked: Sequence[Identity], case: Case) -> dict[str, int]:
    """What all the marked cards share, each with how many cards of the list have it. One card shares only its name."""
    shared = (
        set.intersection(*(_traits(card, case) for card in marked))
        if marked[1:]
        else {f"name {_name(marked[0], case)}"}
    )
    totals = {
        trait: sum(entry.count for entry in case.deck.entries if trait in _traits(entry.card, case))
        for trait in sorted(shared)
    }
    telling = {trait: max(total, len(marked)) for trait, total in totals.items() if total < case.deck.total}
    return dict(sorted(telling.items(), key=lambda item: item[1]))
