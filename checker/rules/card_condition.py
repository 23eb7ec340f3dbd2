"""The state of the cards and their protectors: what photos of backs and slabs suggest, and what the judge finds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from checker.model import Finding, Identity, Level
from checker.rules.base import Case, Conditions, Rule, listed, plural
from checker.rules.protectors import Kind

# A trait is a pattern when the marked cards are at least this share of the cards that have it.
PATTERN_SHARE = 0.5


@dataclass(frozen=True)
class Question:
    """Something that a camera cannot settle. The answer is yes when all is in order."""

    question: str
    fault: str
    section: str = ""
    protectors: tuple[Kind, ...] = ()  # asked only with one of these; always if empty
    level: Level = Level.ILLEGAL


@dataclass(frozen=True, kw_only=True)
class Checklist(Rule):
    id = "checklist"
    items: dict[str, Question] = field(default_factory=dict)

    def questions(self, conditions: Conditions) -> dict[str, Question]:
        """With no protectors declared, the questions are those for sleeves."""
        kinds = {protector.kind for protector in conditions.protectors} or {"sleeves"}
        return {key: item for key, item in self.items.items() if not item.protectors or kinds & set(item.protectors)}

    def check(self, case: Case) -> Iterator[Finding]:
        answers = case.inspection.answers
        for key, item in self.items.items():
            if answers.get(key) is False:
                yield replace(self.finding(item.level, item.fault), section=item.section or self.section)
        unasked = [key for key in self.questions(case.conditions) if key not in answers]
        if unasked and (answers or case.inspection.scan or case.inspection.backs):
            yield self.finding(Level.NOTE, f"Not yet checked by hand: {listed(unasked)}.")


@dataclass(frozen=True, kw_only=True)
class MarkedCards(Rule):
    id = "marked-cards"

    def check(self, case: Case) -> Iterator[Finding]:
        yield from self._backs(case)
        marked = case.inspection.marked
        if marked:
            names = listed(f"{count} {name}" for name, count in Counter(card.name for card in marked).items())
            shared = _in_common(marked, case)
            patterns = [trait for trait, total in shared.items() if len(marked) >= PATTERN_SHARE * total]
            traits = "; ".join(f"{trait} ({len(marked)} of the list's {total})" for trait, total in shared.items())
            message = f"Marked: {names}. " + (f"In common: {traits}." if shared else "They have nothing in common.")
            message += " That looks like a pattern." if patterns else " No pattern stands out."
            lines = [at for at, entry in case.numbered() if entry.name in {card.name for card in marked}]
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
            yield Finding("backs", Level.REVIEW, prompt, section=self.section or None, remedy="Look at the cards.")


def _traits(card: Identity) -> set[str]:
    each = [
        {f"kind {own.kind}" * bool(own.kind), f"stage {own.stage}" * bool(own.stage), *own.classes, *own.types}
        | {"special-energy" * (own.kind == "energy" and "basic-energy" not in own.classes)}
        for own in card.cards
    ]
    own = {f"name {card.name}", f"set {card.set}" * bool(card.set), f"rarity {card.rarity}" * bool(card.rarity)}
    above_core = {"a rarity above Core"} if card.rarity not in (None, "Core") else set()
    return (own | above_core | (set.intersection(*each) if each else set())) - {""}


def _in_common(marked: Sequence[Identity], case: Case) -> dict[str, int]:
    """What all the marked cards share, each with how many cards of the list have it. One card shares only its name."""
    shared = set.intersection(*map(_traits, marked)) if len(marked) > 1 else {f"name {marked[0].name}"}
    totals = {
        trait: sum(entry.count for entry in case.deck.entries if trait in _traits(entry.card))
        for trait in sorted(shared)
    }
    return dict(
        sorted(((trait, max(n, len(marked))) for trait, n in totals.items() if n < case.deck.total), key=lambda t: t[1])
    )
