"""A row of writing may hold two entries, and an entry may take two rows. The catalogue is the evidence."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from math import inf

from rapidfuzz import fuzz, process

from card_db.names import name_key
from checker import layout
from checker.games.plain import PlainNames
from checker.matching import notes
from checker.matching.photos import headings, slices
from checker.matching.photos.cards import Named, seems_counted
from checker.matching.photos.slices import evidence_of
from checker.model import Line

Namer = Callable[[Line], Named]
# Gaps, in capital heights.
WORD_GAP, WIDE_GAP, COLUMN_GAP = 0.3, 1.1, 1.9
MAX_CUTS = 5
LIKE_A_NAME = 58  # the fuzz ratio from which a part is worth matching
# A card's worth is about the log odds that the writing is that card and not other text.
WORTH_OF_A_LETTER, COST_OF_A_CARD, WORTH_OF_A_COUNT, COST_OF_AN_OPEN_END = 1.8, 6.0, 3.0, 4.0
WORTH_OF_A_HEADING = 5.0
_ENTRY = re.compile(r"\W*(?:\d{1,2}|[lI|/](?=\s|[xX×]))\s?[xX×]?\s*[^\W\d]")


def entries_of(row: Line, name: Namer, names: PlainNames) -> list[Named]:
    """The row whole, or in the parts that explain it best."""
    whole = name(row)
    if (whole.card.sure and whole.matched) or not (cuts := _cuts(row, names)):
        return [whole]

    @cache
    def part(start: float, end: float) -> Line:
        return slices.between(row, start, end)

    @cache
    def named(start: float, end: float) -> Named:
        return whole if (start, end) == (-inf, inf) else name(part(start, end))

    @cache
    def worth(start: float, end: float) -> float:
        line = headings.tidy_heading(part(start, end), names.game)
        if notes.heading(line.text, names.game):
            return WORTH_OF_A_HEADING
        return _worth(named(start, end), names) if _is_like_a_name(line, names) else 0

    def merit(places: Sequence[float]) -> float:
        edges = [-inf, *places, inf]
        return sum(map(worth, edges, edges[1:])) - sum(cuts[place] for place in places)

    places = max((own for size in range(4) for own in combinations(sorted(cuts), size)), key=merit)
    edges, widths = [-inf, *places, inf], dict(slices.gaps(row))
    parts = []
    for at, (start, end) in enumerate(zip(edges, edges[1:], strict=False)):
        sides = [(start, at - 1)] * (start > -inf) + [(end, at + 1)] * (end < inf)
        in_a_sentence = any(widths[cut] < WIDE_GAP and not worth(*edges[side : side + 2]) for cut, side in sides)
        line = part(start, end)
        parts.append(name(slices.with_evidence(line, doubt="runs on into other writing")) if in_a_sentence else named(start, end))
    return parts


def _cuts(row: Line, names: PlainNames) -> dict[float, float]:
    """The places at which another entry could begin, each with how unlikely that is."""
    cuts = {}
    for place, width in slices.gaps(row):
        if width < WORD_GAP:
            continue
        left, right = slices.text_at(row, place)
        counted = bool(_ENTRY.match(right))
        if sum(map(str.isalpha, left)) < 2 or (width < WIDE_GAP and not counted) or _continues(right, counted, names):
            continue
        cost = 0.5 if width > COLUMN_GAP else 2.5 if width > WIDE_GAP else 5.5
        cuts[place] = cost - 1 if counted and seems_counted(row) else cost
    return dict(sorted(cuts.items(), key=lambda cut: cut[1])[:MAX_CUTS])


def _continues(text: str, counted: bool, names: PlainNames) -> bool:
    """Whether it is only a set, a number or a rarity, however misread."""
    key = name_key(text)
    if counted and sum(map(str.isalpha, key)) >= 3:
        return False
    near_detail = process.extractOne(key.rstrip("0123456789"), names.details, scorer=fuzz.ratio, score_cutoff=70)
    return bool(near_detail) or not layout.is_name(text, names.details)


def _is_like_a_name(line: Line, names: PlainNames) -> bool:
    key = name_key(line.text).lstrip("0123456789")
    if not names.catalogue or len(key) < 2:
        return len(key) >= 2
    starts = {key[: max(len(key) - cut, 3)] for cut in (0, 6, 12)}
    return any(process.extractOne(start, names.speller.keys, scorer=fuzz.ratio, score_cutoff=LIKE_A_NAME) for start in starts)


def _worth(item: Named, names: PlainNames) -> float:
    if not names.catalogue:
        return 2.0 * (item.has_count and len(item.key) >= 3)
    if not item.card.recognised:
        return 0
    letters, misfit = (item.fit.letters, item.fit.misfit) if item.fit else (len(item.key), 0)
    worth = WORTH_OF_A_LETTER * letters - misfit - COST_OF_A_CARD + WORTH_OF_A_COUNT * item.has_count
    return max(worth if item.matched else min(worth, WORTH_OF_A_LETTER * letters / 2) - COST_OF_AN_OPEN_END, 0)


def with_wrapped_lines_joined(items: Sequence[Named], name: Namer) -> list[Named]:
    """A line that is no card, and has no count, may be the end of the one above it."""
    result = list(items)
    for lower in items:
        own = evidence_of(lower.line)
        if lower.card.name_sure and lower.matched or not own.lattices or not own.marks or lower not in result:
            continue
        if upper := next((item for item in result if item.card.recognised and _is_above(item.line, lower.line)), None):
            both = name(slices.joined(upper.line, lower.line))
            gained = len(both.matched) - len(upper.matched or upper.key)
            if both.card.sure and gained >= 0.7 * len(name_key(lower.line.text)) > 0 or both.card.sure and not upper.card.sure and gained >= 0 and len(both.matched) >= 0.85 * len(name_key(both.line.text)):
                result[result.index(upper)] = both
                result.remove(lower)
    return result


def _is_above(upper: Line, lower: Line) -> bool:
    own, other = evidence_of(upper), evidence_of(lower)
    if not own.marks or own.in_margin or other.in_margin or not upper.box:
        return False
    origin, right = complex(*upper.box[0]), complex(*upper.box[1]) - complex(*upper.box[0])
    height = abs(complex(*upper.box[3]) - origin)
    start = (complex(*lower.box[0]) - origin) / right * abs(right) / height
    return 0.4 < start.imag < 1.9 and -1 < start.real < abs(right) / height


def in_reading_order(items: Sequence[Named], names: PlainNames) -> list[Named]:
    """Column by column, so that each line comes under its own heading."""
    pieces = {}
    for item in items:
        if evidence_of(item.line).marks and not evidence_of(item.line).in_margin:
            left, right, middle = slices.extent(item.line)
            pieces[layout.Piece(item.line.text, left, middle - 0.75, right, middle + 0.75)] = item
    ordered = [pieces[piece] for row in layout.arrange(list(pieces), names.details) for piece in row]
    return [*ordered, *(item for item in items if item not in ordered)]
