"""Rules about the list itself: that each line can be read and tells which card it is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from checker.model import (
    NO_CARD,
    WHICH_SHEET,
    Deck,
    Entry,
    Finding,
    LeftOut,
    Level,
    Line,
    Remark,
    RuleId,
    listed,
    plural,
)
from checker.rules.base import Case, Rule
from checker.rules.recounts import by_shape, other_counts

MAX_CANDIDATES = 8


@dataclass(frozen=True, kw_only=True)
class Legible(Rule):
    """Each line must be readable, and name a known card. Every format has this rule."""

    id = RuleId.LEGIBLE

    def check(self, case: Case) -> Iterator[Finding]:
        shapes = by_shape(case.deck, (at for at, entry in case.numbered() if _asks_for_its_count(entry)))
        notes: dict[Remark, list[int]] = {}
        unsure_counts = {shape[0]: shape for shape in shapes}
        for at, entry in case.numbered():
            candidates = self._candidates(case, at)
            for remark in entry.card.remarks:
                if remark.level is Level.NOTE:
                    notes.setdefault(remark, []).append(at)
                    continue
                finding = replace(self.finding(remark.level, remark.message, [at], remark.rule), candidates=candidates)
                if remark.rule == RuleId.UNREADABLE:
                    yield self._of_our_reading(finding)
                elif remark.rule == RuleId.STALE_CATALOGUE:
                    yield replace(finding, rule=RuleId.UNKNOWN_CARD, severity=None, needs_update=True)
                else:  # the catalogue may be what is wrong, unless it has another card at that number
                    yield finding if remark.rule == RuleId.NAME_NUMBER_MISMATCH else replace(finding, severity=None)
            if not entry.card.sure and all(remark.level is Level.NOTE for remark in entry.card.remarks):
                yield self._unreadable(f"{entry.title} is not certain.", at)
            if at in unsure_counts:
                yield self._count_in_doubt(case.deck, unsure_counts[at])
        yield from (self.finding(Level.NOTE, note.message, entries, note.rule) for note, entries in notes.items())
        yield from map(self.about_question, case.deck.questions)
        if case.deck.incomplete or case.deck.questions or not all(entry.sure for entry in case.deck.entries):
            yield from (Finding(RuleId.RETAKE, Level.REVIEW, advice) for advice in case.deck.advice)
        if case.deck.struck:
            count = plural(len(case.deck.struck), "line")
            yield self.finding(
                Level.NOTE, f"{count} struck out or outside the deck, and not counted.", rule=RuleId.STRUCK_OUT
            )
        yield from self._about_the_paper(case.deck)
        if case.catalogue.warning:
            yield Finding(RuleId.DAMAGED_CATALOGUE, Level.NOTE, case.catalogue.warning)
        if not case.catalogue:
            message = "There is no card list for this game, so names and card types were not checked."
            yield Finding(RuleId.NO_CATALOGUE, Level.NOTE, message, remedy="Import a card list for this game.")

    def about_question(self, line: Line) -> Finding:
        """The finding for one of a deck's `questions`."""
        what = f"“{line.written}”" if line.written else "Some writing"
        told = f"was set aside. {line.why}" if line.why else "was not counted. See whether it is a card."
        return self._unreadable(f"{what} {told}")

    def _count_in_doubt(self, deck: Deck, shape: list[int]) -> Finding:
        entry = deck.entries[shape[0]]
        if len(shape) == 1:
            return self._unreadable(f"Check the count of “{entry.line.written}”. {entry.count_doubt}", *shape)
        readings = listed(map(str, [entry.count, *other_counts(deck, shape)[:1]]), "or")
        return self._unreadable(f"These {len(shape)} counts look alike. Are they {readings}?", *shape)

    @staticmethod
    def _about_the_paper(deck: Deck) -> Iterator[Finding]:
        if deck.other_sheets:
            message = f"The photo shows {len(deck.other_sheets) + 1} whole sheets. Only the first was counted."
            remedy = "Say which of them are this player's list, or photograph that alone."
            yield Finding(RuleId.SEVERAL_SHEETS, Level.REVIEW, message, remedy=remedy)
        for what in dict.fromkeys(line.text for line in deck.left_out):
            if what not in (LeftOut.SPECK, LeftOut.FORM):
                yield Finding(RuleId.LEFT_OUT, Level.NOTE, f"Left out of the photo: {what[0].lower()}{what[1:]}.")

    @staticmethod
    def _candidates(case: Case, at: int) -> tuple[str, ...]:
        return case.deck.entries[at].card.candidates[:MAX_CANDIDATES]

    def _unreadable(self, message: str, *entries: int) -> Finding:
        return self._of_our_reading(self.finding(Level.REVIEW, message, entries, RuleId.UNREADABLE))

    @staticmethod
    def _of_our_reading(finding: Finding) -> Finding:
        """The finding with no penalty, since a line that we could not read is no fault of the player's."""
        return replace(finding, severity=None, remedy="Look at the line, then confirm or correct it.")


def _asks_for_its_count(entry: Entry) -> bool:
    """Whether the count needs a question of its own. That of an unknown card is settled with the card."""
    return entry.count_doubt not in (None, WHICH_SHEET) and (entry.count_doubt != NO_CARD or entry.card.sure)


@dataclass(frozen=True, kw_only=True)
class PrintNeeded(Rule):
    """Cards of these kinds must be written with set and number, since one name covers different cards."""

    id = RuleId.PRINT_NEEDED
    kinds: tuple[str, ...]
    """The card types that need a set and number."""

    def check(self, case: Case) -> Iterator[Finding]:
        for at, entry in case.numbered():
            needs_print = case.is_surely(at, lambda card: card.kind in self.kinds)
            if not needs_print or not entry.card.sure or entry.card.number_written:
                continue
            cards = case.cards[at]
            if case.legality and not case.legality.playable(cards):
                continue  # no print of it may be played, which is the finding that matters
            different = list({card.fingerprint: card for card in reversed(cards)}.values())
            name = cards[-1].name  # of the playable prints: "charizard ex" is also the old Charizard-EX
            if len(different) > 1:
                message = f"{name} lacks a set or number, and {len(different)} different cards fit."
                finding = self.finding(Level.REVIEW, message, [at], RuleId.AMBIGUOUS_CARD)
                if case.legality and case.legality.behind and not case.legality.admits_any(cards):
                    # These have all rotated, so it is likely none of them, and there may be only one legal card.
                    yield self.doubt(message, "Add its set and number.", [at], RuleId.AMBIGUOUS_CARD)
                else:
                    yield replace(finding, candidates=tuple(map(str, different[:MAX_CANDIDATES])))
            else:
                is_ruled = entry.rulings and entry.card.set
                why = f"a ruling makes it {cards[0]}" if is_ruled else f"only {cards[0]} and its reprints fit"
                message = f"{name} lacks a set or number, but {why}."
                note = self.finding(Level.NOTE, message, [at], RuleId.MISSING_NUMBER)
                yield replace(note, severity="minor", remedy="Add the set and collector number to the list.")
