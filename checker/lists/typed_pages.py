"""The text layer of a PDF page, as lines."""

import re
from collections.abc import Sequence

from checker.model import Line, text_pieces
from checker.model.sheet_template import SIGNATURE, PageGuide, PublisherSheet
from checker.model.text_pieces import Piece


def read_page(pieces: Sequence[Piece], guide: PageGuide) -> list[Line]:
    """The lines of a page, from its pieces of text. There are none if it has to be read as a picture."""
    if any(piece.text.startswith(SIGNATURE) for piece in pieces):
        return []  # our own sheet is read as a picture, ticks and all
    for sheet in guide.publisher_sheets:
        headings = [piece for piece in pieces if piece.text.startswith(sheet.count_heading)]
        if len(headings) >= len(sheet.tables) and any(sheet.pdf_signature in piece.text for piece in pieces):
            return _publisher_sheet(pieces, sorted(headings, key=lambda piece: piece.top), sheet)
    return [_line(row) for row in text_pieces.arrange(pieces, guide.ending_keys)]


def is_later_page(pieces: Sequence[Piece]) -> bool:
    """Whether this is our own sheet, for a list that began on an earlier page."""
    return any(re.search(r"deck list, page (?!1 )\d+ of", piece.text) for piece in pieces)


def _line(row: Sequence[Piece]) -> Line:
    return Line(" ".join(piece.text for piece in row), box=text_pieces.box_around(row))


def _publisher_sheet(pieces: Sequence[Piece], headings: Sequence[Piece], sheet: PublisherSheet) -> list[Line]:
    """The tables are right of the legend, under their headings and above the small print."""
    first = headings[0]
    small_print = [piece for piece in pieces if piece.text.startswith(sheet.small_print_starts)]
    end = min((piece.top for piece in small_print if piece.top > headings[-1].top), default=float("inf"))
    inside = [
        piece
        for piece in pieces
        if piece.left > first.left - 1.5 * first.height
        and first.bottom < piece.middle < end
        and all(abs(piece.middle - heading.middle) > heading.height / 2 for heading in headings)
        and piece.text.lower() not in map(str.lower, sheet.tables)
    ]
    return [*_player_lines(pieces, sheet), *map(_line, text_pieces.rows(inside))] if inside else []


def _player_lines(pieces: Sequence[Piece], sheet: PublisherSheet) -> list[Line]:
    """What was typed on the blanks, each under the printed label that stands left of it."""
    any_label = re.compile("|".join(f"(?P<{key}>{re.escape(label)})[^:]*:" for key, label in sheet.fields.items()))
    labels = [piece for piece in pieces if any_label.search(piece.text)]
    if not labels:
        return []
    starts = sorted(
        (piece.left + (piece.right - piece.left) * found.start() / len(piece.text), str(found.lastgroup))
        for piece in labels
        for found in any_label.finditer(piece.text)
    )
    level = [p for p in pieces if p not in labels and abs(p.middle - labels[0].middle) < labels[0].height]
    answers: dict[str, list[str]] = {}
    for piece in sorted(level, key=lambda piece: piece.left):
        before = [detail for start, detail in starts if start <= piece.left]
        if before and piece.text.strip("_/ "):
            answers.setdefault(before[-1], []).append(piece.text.strip("_ "))
    return [Line.of_player(sheet.fields[detail], detail, " ".join(words)) for detail, words in answers.items()]
