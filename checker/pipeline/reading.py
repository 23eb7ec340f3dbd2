"""Send each kind of document to its reader."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from checker import lists
from checker.errors import InputError
from checker.intake import archives, pdf, pictures, spreadsheet
from checker.intake.documents import Document
from checker.lists import forms, typed_pages
from checker.model import Line, Picture, Player, Reading

ENGINES = ("ppocr", "tesseract")


@dataclass(frozen=True)
class Part:
    """A file or one page of it: typed lines, or a picture still to be read."""

    typed: Reading | None = None
    picture: Picture | None = None


def parts(document: Document, details: Collection[str]) -> list[Part]:
    if answers := forms.answers(document):
        if answers[1:]:
            raise InputError(f"This holds {len(answers):,} players' lists. Check it in bulk, or add it to an event.")
        return [Part(replace(lists.read_text(answers[0].text), player=answers[0].player))]
    kind = document.kind()
    if kind == "text":
        return [Part(lists.read_text(document.text()))]
    if kind == "spreadsheet":
        return [Part(lists.read_sheets(spreadsheet.read_sheets(document.data)))]
    if kind == "zip":
        return [part for member in archives.documents(document) for part in parts(member, details)]
    if kind == "picture":
        return [Part(picture=picture) for picture in pictures.pages(document.data)]
    return list(_pdf_parts(document.data, details))


def _pdf_parts(data: bytes, details: Collection[str]) -> Iterator[Part]:
    for page in pdf.text_pages(data):
        picture = Picture(data, page.number)
        lines = typed_pages.read_page(page.pieces, details)
        yield Part(Reading(tuple(lines), (picture,))) if lines else Part(picture=picture)


def join(readings: Sequence[Reading]) -> Reading:
    """Several pages or photos as one list."""
    lines: list[Line] = []
    pictures: list[Picture] = []
    left_out: list[Line] = []
    other_sheets: list[Reading] = []
    player = Player()
    for reading in readings:
        own = _in_picture(reading, len(pictures))
        lines += own.lines
        left_out += own.left_out
        other_sheets += own.other_sheets
        pictures += reading.pictures
        player = player.over(reading.player)
    advice = dict.fromkeys(advice for reading in readings for advice in reading.advice)
    incomplete = any(reading.incomplete for reading in readings)
    reaches_edge = any(reading.reaches_edge for reading in readings)
    outline = next((reading.outline for reading in readings if reading.other_sheets), None)
    whole = Reading(tuple(lines), tuple(pictures), player, tuple(advice), incomplete, reaches_edge, tuple(left_out))
    return replace(whole, other_sheets=tuple(other_sheets), outline=outline)


def _in_picture(reading: Reading, before: int) -> Reading:
    """The reading, where this many pictures come before its own."""

    def moved(line: Line) -> Line:
        return replace(line, picture=line.picture + before)

    return replace(
        reading,
        lines=tuple(map(moved, reading.lines)),
        left_out=tuple(map(moved, reading.left_out)),
        other_sheets=tuple(_in_picture(other, before) for other in reading.other_sheets),
        outline=reading.outline and moved(reading.outline),
    )
