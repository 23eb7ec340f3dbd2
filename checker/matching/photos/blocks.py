"""Put the lines of a page in an order in which each comes under its own heading."""

from collections.abc import Sequence
from itertools import pairwise

from checker.matching import non_cards
from checker.matching.card_names import CardNames
from checker.matching.photos import slices
from checker.matching.photos.cards import Named
from checker.matching.photos.slices import evidence_of
from checker.model import text_pieces

BLOCK_GAP, HEADING_REACH = 5.0, 4.0  # capital heights


def in_reading_order(items: Sequence[Named], names: CardNames) -> list[Named]:
    """Column by column, so that each line comes under its own heading."""
    pieces = {}
    for item in items:
        if evidence_of(item.line).marks and not evidence_of(item.line).in_margin:
            left, right, middle = slices.extent(item.line)
            pieces[text_pieces.Piece(item.line.text, left, middle - 0.75, right, middle + 0.75)] = item
    ordered = [pieces[piece] for row in text_pieces.arrange(list(pieces), names.ending_keys) for piece in row]
    return [*ordered, *(item for item in items if item not in ordered)]


def under_their_headings(items: Sequence[Named], names: CardNames) -> list[Named]:
    """A block that begins after a gap, level with a heading in an earlier column, is that section's second column."""
    order = list(items)
    headings = [item for item in items if non_cards.heading(item.line.text, names.game)]
    placed = [item for item in items if evidence_of(item.line).marks and not evidence_of(item.line).in_margin]
    height = {item: slices.extent(item.line)[2] for item in placed}
    for before, first in pairwise(placed):
        if first in headings or before in headings or height[first] - height[before] < BLOCK_GAP:
            continue
        earlier = [own for own in headings if own in placed[: placed.index(before)] and height[own] > height[before]]
        heading = next((own for own in earlier if -1 < height[first] - height[own] < HEADING_REACH), None)
        if heading:
            block = order[order.index(first) : _section_end(order, first, headings)]
            order = [item for item in order if item not in block]
            end = _section_end(order, heading, headings)
            order[end:end] = block
    return order


def _section_end(order: list[Named], item: Named, headings: Sequence[Named]) -> int:
    return next((at for at in range(order.index(item) + 1, len(order)) if order[at] in headings), len(order))
