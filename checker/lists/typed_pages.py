"""The text layer of a PDF page, as lines."""

import re
from collections.abc import Collection, Sequence

from checker.model import Line, text_pieces
from checker.model.sheet_template import SIGNATURE
from checker.model.text_pieces import Piece

_FOOTER = re.compile(r"In addition to the card name|If one of the cards|New cards become legal|©")
_TABLE_TITLES = ("pokémon", "trainer", "energy")
_FIELD = re.compile(r"(Player Name|Player ID|Date of Birth)[^:]*:")


def read_page(pieces: Sequence[Piece], details: Collection[str]) -> list[Line]:
    """No lines if the page has to be read as a picture."""
    if any(piece.text.startswith(SIGNATURE) for piece in pieces):
        return []  # our own sheet is read as a picture, ticks and all
    headings = [piece for piece in pieces if piece.text.startswith("QTY:")]
    if len(headings) >= 3 and any("ABBR." in piece.text for piece in pieces):
        return _official_sheet(pieces, sorted(headings, key=lambda piece: piece.top))
    return [_line(row) for row in text_pieces.arrange(pieces, details)]


def is_later_page(pieces: Sequence[Piece]) -> bool:
    """Whether this is our own sheet, for a list that began on an earlier page."""
    return any(re.search(r"deck list, page (?!1 )\d+ of", piece.text) for piece in pieces)


def _line(row: Sequence[Piece]) -> Line:
    return Line(" ".join(piece.text for piece in row), box=text_pieces.box_around(row))


def _official_sheet(pieces: Sequence[Piece], headings: Sequence[Piece]) -> list[Line]:
    """The tables are right of the legend, under their QTY headings and above the small print."""
    first = headings[0]
    end = min((p.top for p in pieces if _FOOTER.match(p.text) and p.top > headings[-1].top), default=float("inf"))
    inside = [
        piece
        for piece in pieces
        if piece.left > first.left - 1.5 * first.height
        and first.bottom < piece.middle < end
        and all(abs(piece.middle - heading.middle) > heading.height / 2 for heading in headings)
        and piece.text.lower() not in _TABLE_TITLES
    ]
    return [*_player_lines(pieces), *map(_line, text_pieces.rows(inside))] if inside else []


def _player_lines(pieces: Sequence[Piece]) -> list[Line]:
    """What was typed on the blanks, each under the printed label that stands left of it."""
    labels = [piece for piece in pieces if _FIELD.search(piece.text)]
    if not labels:
        return []
    starts = sorted(
        (piece.left + (piece.right - piece.left) * found.start() / len(piece.text), found[1])
        for piece in labels
        for found in _FIELD.finditer(piece.text)
    )
    level = [p for p in pieces if p not in labels and abs(p.middle - labels[0].middle) < labels[0].height]
    answers: dict[str, list[str]] = {}
    for piece in sorted(level, key=lambda piece: piece.left):
        before = [label for start, label in starts if start <= piece.left]
        if before and piece.text.strip("_/ "):
            answers.setdefault(before[-1], []).append(piece.text.strip("_ "))
    return [Line(f"{label}: {' '.join(words)}") for label, words in answers.items()]
