"""Split a row of writing that holds several entries, where the parts match the catalogue better than the whole."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, pairwise
from math import inf

from rapidfuzz import fuzz, process

from card_db.names import name_key
from checker.matching.card_names import CardNames
from checker.matching.headings import heading
from checker.matching.photos import headings, slices
from checker.matching.photos.cards import NamedLine
from checker.matching.photos.slices import evidence_of
from checker.model import Line, text_pieces
from checker.model.evidence import Mark

Namer = Callable[[Line], NamedLine]  # cards.name_line, for one page
# Gaps, in capital heights.
WORD_GAP, WIDE_GAP, COLUMN_GAP = 0.3, 1.1, 1.9
LONGEST_COUNT = 2.5  # capital heights
MAX_CUTS = 5
SHORTEST_ENTRY = 4  # characters, with its count
LONGEST_ENDING = 9  # the characters of a set code, a number and a regulation mark
LIKE_A_NAME = 58  # the fuzz ratio from which a part is worth matching
# A card's worth is about the log odds that the writing is that card and not other text.
WORTH_OF_A_LETTER, COST_OF_A_CARD, WORTH_OF_A_COUNT, COST_OF_AN_OPEN_END = 1.8, 4.0, 2.0, 2.0
WORTH_OF_A_HEADING = 5.0
AT_A_COLUMN, AT_A_WIDE_GAP, AT_A_WORD = 0.5, 1.5, 5.5  # what a cut there costs, in log odds
_LIKE_A_DIGIT = re.compile(r"[lI|/(\[JTAZzSUYy]")
_ENTRY = re.compile(r"\W*(?:\d{1,2}|[lI|/](?=\s|[xX×]))\s?[xX×]?\s*[^\W\d]")


def column_margins(rows: Sequence[Line]) -> list[float]:
    """The x on the page, in capital heights, at which each row begins or goes on after a wide gap."""
    starts = [mark.on_page[0] for row in rows for mark in evidence_of(row).marks[:1]]
    return starts + [mark.on_page[0] for row in rows for _, mark, width in slices.gaps(row) if width > COLUMN_GAP]


def entries_of(row: Line, name: Namer, names: CardNames, margins: Sequence[float]) -> list[NamedLine]:
    """The row whole, or in the parts that explain it best. `margins` are the page's `column_margins`."""
    whole = name(row)
    is_plain = whole.card.sure and whole.matched and not _starts_late(row)
    if is_plain or not (cuts := _cuts(row, names, margins)):
        return [whole]

    @cache
    def part(start: float, end: float) -> Line:
        return slices.between(row, start, end)

    @cache
    def named(start: float, end: float) -> NamedLine:
        return whole if (start, end) == (-inf, inf) else name(part(start, end))

    @cache
    def worth(start: float, end: float) -> float:
        line = part(start, end)
        if heading(headings.tidy_heading(line, names).text, names):
            return WORTH_OF_A_HEADING
        as_a_card = worth_of(named(start, end)) if names.catalogue and _is_like_a_name(line, names) else 0
        return as_a_card + (WORTH_OF_A_COUNT if begins_an_entry(line.text, evidence_of(line).marks) else 0)

    def merit(places: Sequence[float]) -> float:
        return sum(worth(*ends) for ends in pairwise([-inf, *places, inf])) - sum(cuts[place] for place in places)

    places = max((chosen for size in range(4) for chosen in combinations(sorted(cuts), size)), key=merit)
    stretches = list(pairwise([-inf, *places, inf]))
    parts = [named(*stretch) for stretch in stretches]
    for index, place in enumerate(places):
        for side, other in ((index, index + 1), (index + 1, index)):
            if cuts[place] > AT_A_WIDE_GAP and worth(*stretches[other]) <= WORTH_OF_A_COUNT:
                parts[side] = name(slices.with_evidence(parts[side].line, doubt="runs on into other writing"))
    return parts


def may_be_two(named: NamedLine) -> bool:
    """Whether a line with no sure name may hold a second entry: past a wide gap, or in letters left over."""
    evidence = evidence_of(named.line)
    if named.card.name_sure or not named.fit or not evidence.marks:
        return False
    start = evidence.marks[0].start
    is_parted = any(width > COLUMN_GAP and place - start > LONGEST_COUNT for place, _, width in slices.gaps(named.line))
    # A name that was cut short is offered whole, although another may fit the letters better.
    explained = max(named.fit.letters, len(name_key(named.card.name or "")))
    # The catalogue cannot explain the letters of a card that it lacks, so they tell nothing.
    left_over = 0 if named.card.needs_update else len(name_key(named.typed.text)) - explained
    return (is_parted and evidence.count_column is None) or left_over >= SHORTEST_ENTRY


def _starts_late(row: Line) -> bool:
    """Whether more stands before the first wide gap than a count could be, with a count after it."""
    marks = evidence_of(row).marks
    return any(
        width > WIDE_GAP
        and place - marks[0].start > LONGEST_COUNT
        and begins_an_entry(slices.text_at(row, place)[1], [mark])
        for place, mark, width in slices.gaps(row)
    )


def begins_an_entry(text: str, marks: Sequence[Mark]) -> bool:
    """Whether the text is a count and then a word. The digit model may see a count that was read as a letter."""
    first = slices.first_scored(marks)
    is_digit = first is not None and first.is_digit(-0.1) and first.width < 1.1
    return sum(map(str.isalpha, text)) >= 3 and bool(_ENTRY.match(text) or (is_digit and _LIKE_A_DIGIT.match(text)))


def _cuts(row: Line, names: CardNames, margins: Sequence[float]) -> dict[float, float]:
    """The places at which another entry could begin, each with the cost of cutting there."""
    cuts, marks = {}, evidence_of(row).marks
    for place, mark, width in slices.gaps(row):
        if width < WORD_GAP:
            continue
        left, right = slices.text_at(row, place)
        counted = begins_an_entry(right, [mark])
        aligned = sum(abs(margin - mark.on_page[0]) < 0.7 for margin in margins)
        in_a_column = width > 0.5 and aligned >= (3 if width > COLUMN_GAP else 2)  # a wide gap is in `margins` itself
        after_a_count = sum(map(str.isalpha, left)) < 2 and not (counted and place - marks[0].start > LONGEST_COUNT)
        if after_a_count or headings.is_a_label(left):
            continue
        if not (width > WIDE_GAP or counted or in_a_column) or _continues(right, counted, names):
            continue
        is_far = width > COLUMN_GAP or (in_a_column and place - marks[0].start > 5)
        cuts[place] = AT_A_COLUMN if is_far else AT_A_WIDE_GAP if width > WIDE_GAP else AT_A_WORD
    return dict(sorted(cuts.items(), key=lambda cut: cut[1])[:MAX_CUTS])


def _continues(text: str, counted: bool, names: CardNames) -> bool:
    """Whether the text is only a set, a number or a rarity, however misread, and so no new entry."""
    key = name_key(text)
    if name_key(text.partition(" ")[0]) in names.ending_keys and len(key) < LONGEST_ENDING:
        return True
    if counted and sum(map(str.isalpha, key)) >= 3:
        return False
    near_ending = process.extractOne(key.rstrip("0123456789"), names.ending_keys, scorer=fuzz.ratio, score_cutoff=70)
    return bool(near_ending) or not text_pieces.is_name(text, names.ending_keys)


def _is_like_a_name(line: Line, names: CardNames) -> bool:
    key, keys = name_key(line.text).lstrip("0123456789"), names.speller.keys
    starts = {key[: max(len(key) - cut, 3)] for cut in (0, 6, 12)}
    return any(process.extractOne(start, keys, scorer=fuzz.ratio, score_cutoff=LIKE_A_NAME) for start in starts)


def worth_of(named: NamedLine) -> float:
    """About the log odds that the line is its card and not other writing; 0 if it shows no card."""
    if not named.card.recognised:
        return 0
    letters, misfit = (named.fit.letters, max(named.fit.misfit, 0)) if named.fit else (len(named.key), 0)
    worth = WORTH_OF_A_LETTER * letters - misfit - COST_OF_A_CARD
    return max(worth if named.matched else worth / 2 - COST_OF_AN_OPEN_END, 0)
