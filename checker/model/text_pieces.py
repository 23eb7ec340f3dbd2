"""Put pieces of text on an upright page into columns and rows. OCR and PDF text both come through here."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import median
from typing import TypeVar

from card_db.names import name_key
from checker.model.evidence import Box

# A count, a row number or a bullet: it belongs with the text on its right.
_LEADER = re.compile(r"[\W_]*(\d{1,3}|[lI|])?\s*[xX×.):]?|(?i:qty|quantity|count)\W*")
_COUNTED = re.compile(r"\d{1,2}\s*[xX×.)]?\s*[^\W\d]{2}")
_COUNT_AND_MORE = re.compile(r"\d{1,2}\s?[xX×]?\s*\S{3}")
_CODE = re.compile(r"[A-Za-z]{2}-[A-Za-z]{2,3}|\S*\d\S*|\S{1,3}")
_DETAIL_HEADINGS = {"set", "setcode", "number", "rarity", "mark", "coll", "collectornumber", "type", "expansion"}


@dataclass(frozen=True)
class Piece:
    """A run of words with no wide gap in it."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def height(self) -> float:
        return self.bottom - self.top


P = TypeVar("P", bound=Piece)


def box_around(pieces: Sequence[Piece]) -> Box:
    left, right = min(piece.left for piece in pieces), max(piece.right for piece in pieces)
    top, bottom = min(piece.top for piece in pieces), max(piece.bottom for piece in pieces)
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def arrange(pieces: Sequence[P], ending_keys: Collection[str] = ()) -> list[list[P]]:
    """Rows in reading order. `details` are the keys of words that continue a line, such as rarities and set names."""
    gutter = find_gutter(pieces, ending_keys)
    if gutter is None:
        return rows(pieces)
    right = [piece for piece in pieces if _is_beyond(piece, gutter)]
    left = [piece for piece in pieces if not _is_beyond(piece, gutter)]
    return arrange(left, ending_keys) + arrange(right, ending_keys)


def _is_beyond(piece: Piece, gutter: float) -> bool:
    """A margin drifts, and the gutter is set by the names alone. A misread short name may begin a little before it."""
    sticks_out = gutter - piece.left < min(2 * piece.height, piece.right - gutter)
    return piece.left >= gutter or (sticks_out and bool(_COUNT_AND_MORE.match(piece.text)))


def rows(pieces: Sequence[P]) -> list[list[P]]:
    """Each piece joins the row whose right end is level with it, so that a row may slope."""
    found: list[list[P]] = []
    for piece in sorted(pieces, key=lambda piece: piece.left):
        offers = [
            (abs(row[-1].middle - piece.middle), at)
            for at, row in enumerate(found)
            if piece.left > row[-1].right - piece.height
            and abs(row[-1].middle - piece.middle) < 0.55 * max(piece.height, row[-1].height)
        ]
        if offers:
            found[min(offers)[1]].append(piece)
        else:
            found.append([piece])
    return sorted(found, key=lambda row: row[0].middle)


def find_gutter(pieces: Sequence[Piece], ending_keys: Collection[str]) -> float | None:
    """Where a second column of the list begins. A table's columns of counts, codes or rarities are not one."""
    names = sorted((piece for piece in pieces if is_name(piece.text, ending_keys)), key=lambda piece: piece.left)
    if len(names) < 4:
        return None
    height = median(piece.height for piece in names)
    offers = []
    for at in range(2, len(names)):
        edge = names[at].left
        before, after = names[:at], names[at:]
        crossing = sum(piece.right > edge + height / 2 for piece in before)
        beside = sum(any(abs(piece.middle - other.middle) < height for other in before) for piece in after)
        enough = beside >= 2 or (beside and _COUNTED.match(after[0].text))
        if edge - names[at - 1].left > height and crossing <= max(1, len(before) // 5) and enough:
            offers.append((beside - 3 * crossing, edge))
    if not offers or max(offers)[0] <= 0:
        return None
    return _before_leaders(max(offers)[1], pieces, names, height)


def _before_leaders(edge: float, pieces: Sequence[Piece], names: Sequence[Piece], height: float) -> float:
    """Move the gutter left of the second column's counts, if the first column has its counts apart too."""
    leaders = [piece for piece in pieces if _LEADER.fullmatch(piece.text)]
    starts = [piece.left for piece in names if piece.left < edge]
    indents = [median(starts) - piece.left for piece in leaders if piece.right < median(starts) + height]
    indent = max(median(indents), 0) if indents else 0
    column = median(piece.left for piece in names if edge <= piece.left < edge + 4 * height)
    own = [piece.left for piece in leaders if column - indent - 1.5 * height < piece.left < edge]
    return min([edge, *own]) - 0.01


def is_name(text: str, ending_keys: Collection[str]) -> bool:
    key = name_key(text)
    if key in ending_keys or key.rstrip("0123456789") in ending_keys or key in _DETAIL_HEADINGS:
        return False
    return any(not _CODE.fullmatch(word) for word in _without_count(text).split()) and len(key) > 3


def _without_count(text: str) -> str:
    return re.sub(r"^\d{1,2}[xX×]?(?=[^\W\d]{3})", "", text)
