"""The rows of one picture to lines that may be cards, each with its card, its count and its doubts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from checker.matching import non_cards
from checker.matching.card_names import CardNames
from checker.matching.line_parsing import Parsed
from checker.matching.photos import blocks, crossings, headings, row_numbers, rows, shapes, slices
from checker.matching.photos.cards import Named, doubted, name_line
from checker.matching.photos.count_votes import count_votes
from checker.matching.photos.habits import Habits
from checker.matching.photos.known_digits import known_digits, with_likeness
from checker.matching.photos.shapes import SeenCount
from checker.matching.photos.slices import evidence_of
from checker.matching.photos.wrapped import with_wrapped_lines_joined
from checker.model import Identity, Level, Line, Remark, RuleId, Sureness
from checker.model.evidence import NO_DIGIT, Evidence

SHORTEST_WORD, TALLEST_COUNT = 1.5, 1.9  # capital heights
PRINTED_SHARE = 0.6
_ENDS_IN_A_COUNT = re.compile(r"[^eE][xX×]\s?\d{1,2}\W*$")


def read_lines(lines: Sequence[Line], names: CardNames) -> list[Parsed]:
    """In reading order. Headings and struck-out lines are among them."""
    counts_trail = sum(bool(_ENDS_IN_A_COUNT.search(line.text)) for line in lines) > 0.3 * len(lines)
    name = partial(name_line, names=names, counts_trail=counts_trail)
    margins = rows.column_margins(lines)
    unnumbered = row_numbers.without_row_numbers(lines)
    parts = [part for row in unnumbered for part in rows.entries_of(row, name, names, margins)]
    items = [crossings.corrected(part, name) for part in parts]
    if len(items) > len(lines) and all(evidence_of(line).count_column is None for line in lines):
        items = blocks.in_reading_order(items, names)
    items = with_wrapped_lines_joined(items, name)
    habits = Habits(items)
    for at, item in enumerate(items):
        is_weak = item.fit and item.card.sureness < Sureness.FIRM and not item.line.struck
        if is_weak and (own := habits.apart_from(item)):
            items[at] = name(item.line, habits=own)
        if not (items[at].card.name_sure and items[at].matched):
            items[at] = replace(items[at], line=headings.tidy_heading(item.line, names.game))
    if all(evidence_of(line).count_column is None and not line.zone for line in lines):
        items = blocks.under_their_headings(items, names)
    counted = [item for item in items if _may_have_a_count(item, names)]
    seen = dict(zip(counted, _counts(counted), strict=True))
    return [_with_doubts(_parsed(item, seen.get(item), names)) for item in items]


def is_a_speck(item: Parsed) -> bool:
    """Too little ink for a name, and not shaped like a count whose name is missing."""
    evidence = evidence_of(item.line)
    if item.card.recognised or evidence.count_column or evidence.ticked or not evidence.lattices:
        return False
    written = sum(mark.end - mark.start for mark in evidence.marks if mark.height > 0.3)
    is_digit = any(mark.digits is not None and mark.digits[2:NO_DIGIT].max() > -0.1 for mark in evidence.marks)
    return written < SHORTEST_WORD and not is_digit and sum(map(str.isalpha, item.line.text)) < 3


def _may_have_a_count(item: Named, names: CardNames) -> bool:
    line = item.line
    return bool(evidence_of(line).lattices) and not line.struck and not non_cards.heading(line.text, names.game)


def _counts(items: Sequence[Named]) -> list[SeenCount]:
    if not items:
        return []
    votes = [
        count_votes(item.trailing_count or item.line, "" if item.trailing_count else item.key or "?") for item in items
    ]
    limits, known = evidence_of(items[0].line).calibration, known_digits(items)
    votes = [with_likeness(own, known, limits) for own in votes]
    # A form's tables are told apart, and the smallest print may be too blurred to read as print.
    printed = sum(evidence_of(item.line).printed for item in items) > PRINTED_SHARE * len(items)
    return shapes.read_together(votes, limits, printed)


def _parsed(item: Named, count: SeenCount | None, names: CardNames) -> Parsed:
    line = slices.with_evidence(item.line, name_fit=item.fit, count_fit=count and count.fit)
    evidence, card, text = evidence_of(line), item.card, item.typed.text
    clean = evidence.confidence >= evidence.calibration.clean_confidence
    if count is None:
        doubt = None if clean or item.typed.count is None else "It was hard to read."
        return replace(item.typed, line=line, card=card, count_doubt=doubt)
    sure = not evidence.calibration.count_doubts(count.fit)
    if not (card.recognised or (len(item.key) > 2 and (clean or not names.catalogue))):
        # A speck or a scrawl may read as a number, so it must not add to the deck for sure.
        if not count.number or sum(map(str.isalpha, line.text)) < 4 or not (sure or item.has_count):
            return Parsed(line, text, replace(card, name=None, cards=()))
        return Parsed(line, text, card, count.number, count_doubt="It may not be a card.", firm_doubt=True)
    if count.number is None:
        # Where counts are not the custom, the first word is rarely one.
        unclear = not sure and card.recognised and (names.game.counted or item.typed.count is not None)
        doubt = "There may be a count before the name." if unclear else None
        if unclear and names.game.counted and count.box and count.others:
            return Parsed(line, text, card, count.others[0], count_doubt=doubt, other_counts=count.others[1:])
        return Parsed(line, text, card, count_doubt=doubt, other_counts=count.others if unclear else ())
    if count.number == 0:
        return Parsed(line, text, card, count_doubt="It reads as 0.", other_counts=count.others, firm_doubt=True)
    doubt = own_doubt = evidence.count_unclear or _run_together(item)
    if count.fit.altered > evidence.calibration.count_altered:
        doubt = doubt or "It looks written over."
    elif not sure:
        doubt = doubt or "It was hard to read" + (f", and may be {count.others[0]}." if count.others else ".")
    plain = not item.trailing_count and not re.match(r"\S{1,2}\s?[xX×]", line.text)
    punctuated = plain and bool(re.match(r"\S{1,2}[.)]", line.text))
    alone = own_doubt or count.fit.altered > evidence.calibration.count_altered
    return Parsed(
        line,
        text,
        card,
        count.number,
        plain,
        punctuated,
        doubt,
        count.others,
        count_shape=None if alone else count.shape,
        count_box=count.box,
    )


def _run_together(item: Named) -> str | None:
    evidence = evidence_of(item.line)
    if any(mark.height > TALLEST_COUNT and mark.start < (evidence.count_column or 0) for mark in evidence.marks):
        return "It may be two counts, one above the other."
    return "It may be two lines run together." if rows.may_be_two(item) else None


def _with_doubts(parsed: Parsed) -> Parsed:
    """What the picture itself leaves open, however well the line reads."""
    evidence = evidence_of(parsed.line)
    if evidence.ticked:
        parsed = replace(parsed, card=_with_ticked_rarity(parsed.card, evidence))
    if evidence.is_untidy:
        card = replace(parsed.card, sureness=parsed.card.sureness.unconfirmed)
        parsed = replace(parsed, card=card, other_counts=(*parsed.other_counts, 0))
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
    remark = Remark(
        RuleId.UNREADABLE, Level.REVIEW, f"It is not clear which rarity is ticked for {card.name or 'a card'}."
    )
    return replace(card, sureness=card.sureness.of_name_alone, candidates=offered, remarks=(*card.remarks, remark))
