"""Put the lines of a page in an order in which each comes under its own heading."""

from collections.abc import Sequence
from itertools import pairwise

from checker.matching.card_names import CardNames
from checker.matching.headings import heading as heading_on
from checker.matching.photos import slices
from checker.matching.photos.cards import NamedLine
from checker.matching.photos.slices import evidence_of
from checker.model import text_pieces

BLOCK_GAP, HEADING_REACH = 5.0, 4.0  # capital heights


def in_reading_order(lines: Sequence[NamedLine], names: CardNames) -> list[NamedLine]:
    """The lines column by column, after rows were split into entries. Lines in a margin come last."""
    pieces = {}
    for named in filter(_is_placed, lines):
        left, right, middle = slices.extent(named.line)
        pieces[text_pieces.Piece(named.line.text, left, middle - 0.75, right, middle + 0.75)] = named
    ordered = [pieces[piece] for row in text_pieces.arrange(list(pieces), names.ending_keys) for piece in row]
    return [*ordered, *(named for named in lines if named not in ordered)]


def under_their_headings(lines: Sequence[NamedLine], names: CardNames) -> list[NamedLine]:
    """Move each section's second column up under its heading.

    A second column is a block that begins after a gap, level with a heading in an earlier column.
    """
    order = list(lines)
    headings = [named for named in lines if heading_on(named.line.text, names)]
    placed = list(filter(_is_placed, lines))
    y = {named: slices.extent(named.line)[2] for named in placed}
    for before, first in pairwise(placed):
        if first in headings or before in headings or y[first] - y[before] < BLOCK_GAP:
            continue
        earlier = [other for other in headings if other in placed[: placed.index(before)] and y[other] > y[before]]
        heading = next((other for other in earlier if -1 < y[first] - y[other] < HEADING_REACH), None)
        if heading:
            block = order[order.index(first) : _section_end(order, first, headings)]
            order = [named for named in order if named not in block]
            end = _section_end(order, heading, headings)
            order[end:end] = block
    return order


def _is_placed(named: NamedLine) -> bool:
    return bool(evidence_of(named.line).marks) and not evidence_of(named.line).in_margin


def _section_end(order: list[NamedLine], named: NamedLine, headings: Sequence[NamedLine]) -> int:
    """The index of the next heading after the line, or the end of the list."""
    later = range(order.index(named) + 1, len(order))
    return next((index for index in later if order[index] in headings), len(order))
