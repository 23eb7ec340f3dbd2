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
_ENDING_HEADINGS = {"set", "setcode", "number", "rarity", "mark", "coll", "collectornumber", "type", "expansion"}


@dataclass(frozen=True)
class Piece:
    """A run of words with no wide gap in it. Its edges are in any one unit, with y running down the page."""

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
    """Rows in reading order, column by column. `ending_keys` are those of words that follow a name, as sets do."""
    gutter = _find_gutter(pieces, ending_keys)
    if gutter is None:
        return rows(pieces)
    right = [piece for piece in pieces if _is_beyond(piece, gutter)]
    left = [piece for piece in pieces if not _is_beyond(piece, gutter)]
    return arrange(left, ending_keys) + arrange(right, ending_keys)


def _is_beyond(piece: Piece, gutter: float) -> bool:
    """Whether the piece is in the right column. Margins drift, so a counted entry may begin a little early."""
    sticks_out = gutter - piece.left < min(2 * piece.height, piece.right - gutter)
    return piece.left >= gutter or (sticks_out and bool(_COUNT_AND_MORE.match(piece.text)))


def rows(pieces: Sequence[P]) -> list[list[P]]:
    """Rows from the top down. Each piece joins the row whose right end is level with it, so a row may slope."""
    grouped: list[list[P]] = []
    for piece in sorted(pieces, key=lambda piece: piece.left):
        level_rows = [
            (abs(row[-1].middle - piece.middle), index)
            for index, row in enumerate(grouped)
            if piece.left > row[-1].right - piece.height
            and abs(row[-1].middle - piece.middle) < 0.55 * max(piece.height, row[-1].height)
        ]
        if level_rows:
            grouped[min(level_rows)[1]].append(piece)
        else:
            grouped.append([piece])
    return sorted(grouped, key=lambda row: row[0].middle)


def _find_gutter(pieces: Sequence[Piece], ending_keys: Collection[str]) -> float | None:
    """The x at which a second column of the list begins, if any. A column of counts, codes or rarities is not one."""
    names = sorted((piece for piece in pieces if is_name(piece.text, ending_keys)), key=lambda piece: piece.left)
    if len(names) < 4:
        return None
    height = median(piece.height for piece in names)
    gutters = []
    for index in range(2, len(names)):
        edge = names[index].left
        before, after = names[:index], names[index:]
        crossing = sum(piece.right > edge + height / 2 for piece in before)
        beside = sum(any(abs(piece.middle - other.middle) < height for other in before) for piece in after)
        enough = beside >= 2 or (beside and _COUNTED.match(after[0].text))
        if edge - names[index - 1].left > height and crossing <= max(1, len(before) // 5) and enough:
            gutters.append((beside - 3 * crossing, edge))
    if not gutters or max(gutters)[0] <= 0:
        return None
    return _before_leaders(max(gutters)[1], pieces, names, height)


def _before_leaders(edge: float, pieces: Sequence[Piece], names: Sequence[Piece], height: float) -> float:
    """Move the gutter left of the second column's counts, if the first column has its counts apart too."""
    leaders = [piece for piece in pieces if _LEADER.fullmatch(piece.text)]
    starts = [piece.left for piece in names if piece.left < edge]
    indents = [median(starts) - piece.left for piece in leaders if piece.right < median(starts) + height]
    indent = max(median(indents), 0) if indents else 0
    column = median(piece.left for piece in names if edge <= piece.left < edge + 4 * height)
    lefts = [piece.left for piece in leaders if column - indent - 1.5 * height < piece.left < edge]
    return min([edge, *lefts]) - 0.01


def is_name(text: str, ending_keys: Collection[str]) -> bool:
    """Whether the text could hold a card's name, and is not just a count, a code, a rarity or a column's heading."""
    key = name_key(text)
    if key in ending_keys or key.rstrip("0123456789") in ending_keys or key in _ENDING_HEADINGS:
        return False
    without_count = re.sub(r"^\d{1,2}[xX×]?(?=[^\W\d]{3})", "", text)
    return any(not _CODE.fullmatch(word) for word in without_count.split()) and len(key) > 3
