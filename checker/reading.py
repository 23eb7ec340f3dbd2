"""Send each kind of document to its reader."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from checker import lists
from checker.intake import pdf, spreadsheet
from checker.intake.documents import Document
from checker.lists import typed_pages
from checker.model import Line, Picture, Player, Reading

ENGINES = ("ppocr", "tesseract")
_PLAYER_LABEL = re.compile(r"(?i)(player|name)[ \w]*:")


@dataclass(frozen=True)
class Part:
    """A file or one page of it: typed lines, or a picture still to be read."""

    typed: Reading | None = None
    picture: Picture | None = None
    page: int | None = None
    continues: bool = False  # it says that it is a later page of a list


def parts(document: Document, details: Collection[str]) -> list[Part]:
    kind = document.kind()
    if kind == "text":
        return [Part(lists.read_text(document.text()))]
    if kind == "spreadsheet":
        return [Part(lists.read_sheets(spreadsheet.read_sheets(document.data)))]
    if kind == "picture":
        return [Part(picture=Picture(document.data))]
    return list(_pdf_parts(document.data, details))


def _pdf_parts(data: bytes, details: Collection[str]) -> Iterator[Part]:
    for page in pdf.text_pages(data):
        picture = Picture(data, page.number)
        lines = typed_pages.read_page(page.pieces, details)
        if lines:
            yield Part(Reading(tuple(lines), (picture,)), page=page.number)
        else:
            yield Part(picture=picture, page=page.number, continues=typed_pages.is_later_page(page.pieces))


def by_list(pages: Sequence[Part]) -> list[list[Part]]:
    """A scanned page is a list of its own. Typed text runs on, until a page names another player."""
    groups: list[list[Part]] = []
    for page in pages:
        runs_on = groups and page.typed and groups[-1][-1].typed
        if (runs_on and _player_line(page) in (None, _player_line(groups[-1][0]))) or (groups and page.continues):
            groups[-1].append(page)
        else:
            groups.append([page])
    return groups


def _player_line(page: Part) -> str | None:
    lines = page.typed.lines if page.typed else ()
    return next((line.text for line in lines if _PLAYER_LABEL.match(line.text)), None)


def join(readings: Sequence[Reading]) -> Reading:
    """Several pages or photos as one list."""
    lines: list[Line] = []
    pictures: list[Picture] = []
    player: dict[str, Any] = {}
    for reading in readings:
        lines += [replace(line, picture=line.picture + len(pictures)) for line in reading.lines]
        pictures += reading.pictures
        player = vars(reading.player) | {key: value for key, value in player.items() if value}
    advice = dict.fromkeys(advice for reading in readings for advice in reading.advice)
    incomplete = any(reading.incomplete for reading in readings)
    reaches_edge = any(reading.reaches_edge for reading in readings)
    return Reading(tuple(lines), tuple(pictures), Player(**player), tuple(advice), incomplete, reaches_edge)
