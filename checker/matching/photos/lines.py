"""The rows of one picture to lines that may be cards, each with its card, its count and its doubts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from checker.matching import dittos
from checker.matching.card_names import CardNames
from checker.matching.headings import heading
from checker.matching.line_parsing import Parsed
from checker.matching.photos import blocks, crossings, headings, row_numbers, rows, shapes, slices
from checker.matching.photos.cards import NamedLine, doubted, name_line
from checker.matching.photos.count_votes import count_votes
from checker.matching.photos.habits import Habits
from checker.matching.photos.known_digits import known_digits, with_likeness
from checker.matching.photos.shapes import CountReading
from checker.matching.photos.slices import evidence_of
from checker.matching.photos.wrapped import with_wrapped_lines_joined
from checker.matching.placing.doubts import weak
from checker.model import Identity, Level, Line, Remark, RuleId, Sureness
from checker.model.evidence import NO_DIGIT, Evidence

SHORTEST_WORD, TALLEST_COUNT, LONGEST_BLOT = 1.5, 1.9, 7.0  # capital heights
PRINTED_SHARE = 0.6  # of the counted lines, for the page to be taken as print
_ENDS_IN_A_COUNT = re.compile(r"[^eE][xX×]\s?\d{1,2}\W*$")


def read_lines(as_read: Sequence[Line], names: CardNames) -> list[Parsed]:
    """Match the rows of one picture. The result is in reading order, and includes headings and struck-out lines."""
    counts_trail = sum(bool(_ENDS_IN_A_COUNT.search(line.text)) for line in as_read) > 0.3 * len(as_read)
    name = partial(name_line, names=names, counts_trail=counts_trail)
    margins = rows.column_margins(as_read)
    unnumbered = row_numbers.without_row_numbers(as_read)
    parts = [part for row in unnumbered for part in rows.entries_of(row, name, names, margins)]
    lines = [crossings.corrected(part, name) for part in parts]
    if len(lines) > len(as_read) and all(evidence_of(line).count_column is None for line in as_read):
        lines = blocks.in_reading_order(lines, names)
    lines = with_wrapped_lines_joined(lines, name)
    habits = Habits(lines)
    for index, named in enumerate(lines):
        is_weak = named.fit and named.card.sureness < Sureness.FIRM and not named.line.struck
        if is_weak and (look_alikes := habits.apart_from(named)):
            lines[index] = name(named.line, habits=look_alikes)
        if not (lines[index].card.name_sure and lines[index].matched):
            lines[index] = replace(lines[index], line=headings.tidy_heading(named.line, names))
    if all(evidence_of(line).count_column is None and not line.zone for line in as_read):
        lines = blocks.under_their_headings(lines, names)
    counted = [named for named in lines if _may_have_a_count(named, names)]
    counts = dict(zip(counted, _counts(counted), strict=True))
    return [_with_doubts(_parsed(named, counts.get(named), names)) for named in lines]


def is_a_speck(parsed: Parsed) -> bool:
    """Whether the line has too little ink for a name, and is not shaped like a count whose name is missing."""
    evidence = evidence_of(parsed.line)
    if parsed.card.recognised or evidence.count_column or evidence.ticked or not evidence.lattices:
        return False
    written = sum(mark.width for mark in evidence.marks if mark.height > 0.3)
    is_digit = any(mark.digits is not None and mark.digits[2:NO_DIGIT].max() > -0.1 for mark in evidence.marks)
    return written < SHORTEST_WORD and not is_digit and sum(map(str.isalpha, parsed.line.text)) < 3


def is_a_blot(line: Line) -> bool:
    """Whether what looks struck out is short and shows no letters under it: a stain, a logo or the paper's edge."""
    marks = evidence_of(line).marks
    is_short = bool(marks) and marks[-1].end - marks[0].start < LONGEST_BLOT
    return is_short and sum(map(str.isalpha, line.text)) < 2


def as_if_typed(item: Parsed, typed: Sequence[Parsed]) -> list[Parsed]:
    """The photographed `item`, with what its text would mean if it were `typed`, where it was read well enough."""
    evidence, first = evidence_of(item.line), typed[0]
    if evidence.confidence < evidence.calibration.clean_confidence or evidence.doubt or evidence.cut_off:
        return [item]
    if first.is_offered:
        return list(typed)
    if first.card.sure and not item.card.sure and not evidence.ticked and dittos.has_marks(item.line):
        item = replace(item, card=first.card.unconfirmed, text=first.text)
    if not (first.card.sure and (first.card.name, first.card.rarity) == (item.card.name, item.card.rarity)):
        return [item]
    if (
        first.is_counted_in_words
        and first.card.cards
        and (item.count is None or item.count_doubt)
        and not item.firm_doubt
    ):
        item = Parsed(item.line, item.text, item.card, first.count, other_counts=(0,))
    return [replace(item, asides=first.asides, grader=first.grader)]


def _may_have_a_count(named: NamedLine, names: CardNames) -> bool:
    line = named.line
    return bool(evidence_of(line).lattices) and not line.struck and not heading(line.text, names)


def _counts(lines: Sequence[NamedLine]) -> list[CountReading]:
    """The count of each line, read with the help of the others."""
    if not lines:
        return []
    votes = [
        count_votes(named.trailing_count, "") if named.trailing_count else count_votes(named.line, named.key or "?")
        for named in lines
    ]
    limits, known = evidence_of(lines[0].line).calibration, known_digits(lines)
    votes = [with_likeness(line_votes, known, limits) for line_votes in votes]
    # Each table of a form is judged printed on its own, and the smallest print may be too blurred to pass.
    printed = sum(evidence_of(named.line).printed for named in lines) > PRINTED_SHARE * len(lines)
    return shapes.read_together(votes, limits, printed)


def _parsed(named: NamedLine, count: CountReading | None, names: CardNames) -> Parsed:
    """The line with its card and its count, and any doubt about that count."""
    line = slices.with_evidence(named.line, name_fit=named.fit, count_fit=count and count.fit)
    evidence, card, text = evidence_of(line), named.card, named.typed.text
    clean = evidence.confidence >= evidence.calibration.clean_confidence
    if count is None:
        doubt = None if clean or named.typed.count is None else "It was hard to read."
        return replace(named.typed, line=line, card=card, count_doubt=doubt)
    sure = not evidence.calibration.count_doubts(count.fit)
    if not (card.recognised or (len(named.key) > 2 and (clean or not names.catalogue))):
        # A speck or a scrawl may read as a number, so it must not add to the deck for sure.
        if not count.number or sum(map(str.isalpha, line.text)) < 4 or not (sure or named.has_count):
            return Parsed(line, text, replace(card, name=None, cards=()))
        return Parsed(line, text, card, count.number, count_doubt="It may not be a card.", firm_doubt=True)
    if count.number is None:
        # Where counts are not the custom, the first word is rarely one.
        unclear = not sure and card.recognised and (names.game.counted or named.typed.count is not None)
        doubt = "There may be a count before the name." if unclear else None
        if unclear and names.game.counted and count.box and count.others:
            return Parsed(line, text, card, count.others[0], count_doubt=doubt, other_counts=count.others[1:])
        return Parsed(line, text, card, count_doubt=doubt, other_counts=count.others if unclear else ())
    if count.number == 0:
        return Parsed(line, text, card, count_doubt="It reads as 0.", other_counts=count.others, firm_doubt=True)
    line_doubt = evidence.count_unclear or _run_together(named)
    is_altered = count.fit.altered > evidence.calibration.count_altered
    doubt = line_doubt
    if is_altered:
        doubt = doubt or "It looks written over."
    elif not sure:
        doubt = doubt or "It was hard to read" + (f", and may be {count.others[0]}." if count.others else ".")
    may_be_row_number = not named.trailing_count and not re.match(r"\S{1,2}\s?[xX×]", line.text)
    punctuated = may_be_row_number and bool(re.match(r"\S{1,2}[.)]", line.text))
    return Parsed(
        line,
        text,
        card,
        count.number,
        may_be_row_number,
        punctuated,
        doubt,
        count.others,
        count_shape=None if line_doubt or is_altered else count.shape,  # an answer about its shape cannot settle those
        count_box=count.box,
    )


def _run_together(named: NamedLine) -> str | None:
    """The doubt to raise if the line may really be two."""
    evidence = evidence_of(named.line)
    if any(mark.height > TALLEST_COUNT and mark.start < (evidence.count_column or 0) for mark in evidence.marks):
        return "It may be two counts, one above the other."
    return "It may be two lines run together." if rows.may_be_two(named) else None


def _with_doubts(parsed: Parsed) -> Parsed:
    """Add the doubts that hold however well the line reads: unclear ticks, strikes and the picture's edge."""
    evidence = evidence_of(parsed.line)
    if evidence.ticked:
        parsed = replace(parsed, card=_with_ticked_rarity(parsed.card, evidence))
    if evidence.is_untidy:
        parsed = weak(parsed)
    why = evidence.doubt or ("is cut off" if evidence.cut_off else None)
    if why is None:
        return parsed
    doubt = f"The line {why}." if parsed.count is not None or parsed.card.recognised else None
    return replace(parsed, card=doubted(parsed.card, parsed.line), count_doubt=doubt, firm_doubt=True, count_shape=None)


def _with_ticked_rarity(card: Identity, evidence: Evidence) -> Identity:
    rarities = dict.fromkeys([*evidence.ticked, *([card.rarity] if card.rarity_written and card.rarity else [])])
    names = dict.fromkeys(filter(None, [card.name, *(label.partition(" - ")[0] for label in card.candidates)]))
    offered = tuple(f"{name} - {rarity}" for name in names for rarity in rarities)
    card = replace(card, rarity=evidence.ticked[0], rarity_written=True, candidates=() if card.sure else offered)
    if evidence.ticks_clear and len(rarities) == 1:
        return card
    message = f"It is not clear which rarity is ticked for {card.name or 'a card'}."
    remark = Remark(RuleId.UNREADABLE, Level.REVIEW, message)
    return replace(card, sureness=card.sureness.of_name_alone, candidates=offered, remarks=(*card.remarks, remark))
