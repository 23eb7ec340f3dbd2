"""Draw a list on exactly one page. A longer list gets smaller print, and the page says what found no room."""

import math
from collections.abc import Sequence
from itertools import islice

from checker.model import plural
from checker.output.list_pages import ListPage, Remark, Row
from checker.output.pdf_pages import BLACK, GREY, HEIGHT, PALE, WHITE, WIDTH, Pages, width_of, wrapped

BOXES = 4  # more copies than this share one long box, for a tally
_STAMP_WIDTH, _HEADER_HEIGHT, _RESULT_HEIGHT, _FOOT_HEIGHT = 132, 56, 74, 14
_REMARK_SIZE, _REMARK_PITCH, _REMARK_LINES, _LINES_A_REMARK = 8.5, 10.5, 20, 4
_GAP = 12
_PHOTO_SHARE = 0.55  # of the page's width
# How to set the rows, the most legible first: the size of the print, the pitch of the rows, and a column's least width.
_SETTINGS = ((11, 21, 260), (10, 16, 230), (9, 13, 230), (8, 10.5, 230), (7, 9, 165), (6, 7.2, 165), (5, 6, 110))


def draw(pages: Pages, page: ListPage) -> None:
    """Add the page to the PDF."""
    _header(pages, page)
    top = _remarks(pages, page.remarks, _HEADER_HEIGHT)
    bottom = HEIGHT - _FOOT_HEIGHT - (_RESULT_HEIGHT if page.for_deck_check else 0)
    rows_width = WIDTH if not page.photos else WIDTH * (1 - _PHOTO_SHARE) - _GAP if page.rows else -_GAP
    if page.rows:
        _rows(pages, page, top, rows_width, bottom - top)
    if page.photos:
        _photos(pages, page.photos, rows_width + _GAP, top, bottom - top - 4)
    if page.for_deck_check:
        _result(pages, bottom)
    pages.text(page.foot, 0, HEIGHT - 2, 7, WIDTH, shade=GREY)
    pages.end_page()


def _header(pages: Pages, page: ListPage) -> None:
    left = WIDTH - _STAMP_WIDTH
    pages.text(page.title, 0, 17, 20, left - _GAP, bold=True)
    pages.text(page.about[0], 0, 33, 11, left - _GAP)
    pages.text(page.about[1], 0, 46, 8.5, WIDTH, shade=GREY)
    pages.box(left, 0, _STAMP_WIDTH, 32, BLACK if page.is_alarming else None)
    room = _STAMP_WIDTH - 12
    x = left + (_STAMP_WIDTH - min(width_of(page.stamp, 16, bold=True), room)) / 2
    pages.text(page.stamp, x, 22, 16, room, bold=True, shade=WHITE if page.is_alarming else BLACK)
    pages.rule(0, _HEADER_HEIGHT - 5, WIDTH)


def _remarks(pages: Pages, remarks: Sequence[Remark], top: float) -> float:
    """Gives where they end."""
    lines: list[Remark] = []
    for shown, remark in enumerate(remarks):
        own = list(islice(wrapped(remark.text, _REMARK_SIZE, WIDTH, remark.grave), _LINES_A_REMARK + 1))
        if own[_LINES_A_REMARK:]:
            own[_LINES_A_REMARK - 1 :] = [f"{own[_LINES_A_REMARK - 1]} …"]
        if len(lines) + len(own) > _REMARK_LINES:
            rest = remarks[shown:]
            text = f"No room for {plural(len(rest), 'more remark')}. See the list in deckcheck."
            lines.append(Remark(text, any(other.grave for other in rest)))
            break
        lines += [Remark(line, remark.grave) for line in own]
    for at, line in enumerate(lines):
        pages.text(line.text, 0, top + at * _REMARK_PITCH + _REMARK_SIZE, _REMARK_SIZE, WIDTH, line.grave)
    return top + len(lines) * _REMARK_PITCH + 4


def _rows(pages: Pages, page: ListPage, top: float, width: float, height: float) -> None:
    for size, pitch, narrowest in _SETTINGS:  # noqa: B007 - the last one tried is used
        most_columns, most_rows = max(int((width + _GAP) // (narrowest + _GAP)), 1), int(height // pitch)
        if len(columns := _in_columns(page.rows, most_columns, most_rows)) <= most_columns:
            break
    else:
        columns = _in_columns(page.rows, most_columns, most_rows - 3)[:most_columns]
        lost = sum(not row.is_heading for row in page.rows[sum(map(len, columns)) :])
        pages.text(f"INCOMPLETE: no room for {plural(lost, 'more line')}.", 0, top + height - 3, 12, width, bold=True)
    column_width = (width + _GAP) / len(columns) - _GAP
    for across, column in enumerate(columns):
        for down, row in enumerate(column):
            x, y = across * (column_width + _GAP), top + down * pitch
            _row(pages, row, (x, y, column_width, pitch), size, page.for_deck_check)


def _in_columns(rows: Sequence[Row], wanted: int, most_rows: int) -> list[list[Row]]:
    """The rows in the `wanted` number of columns, or in more if they do not fit. No column ends with a heading."""
    length = min(max(math.ceil(len(rows) / wanted) + 1, most_rows // 2), most_rows)
    columns: list[list[Row]] = [[]]
    for row in rows:
        if len(columns[-1]) + row.is_heading >= length:
            columns.append([])
        columns[-1].append(row)
    return columns


def _row(pages: Pages, row: Row, place: tuple[float, float, float, float], size: float, with_boxes: bool) -> None:
    x, y, width, pitch = place
    foot, right = y + pitch / 2 + 0.35 * size, x + width
    if row.is_heading:
        pages.text(row.text, x, foot, size, width, bold=True)
        pages.rule(x, y + pitch - 0.5, width)
        return
    if row.mark:
        pages.box(x, y, width, pitch - 0.5, PALE)
    pages.rule(x, y + pitch - 0.5, width, PALE)
    if with_boxes:
        pages.text(row.number, x + 1, foot, 0.65 * size, 1.3 * size, shade=GREY)
        x, step = x + 1.4 * size, 1.1 * size
        side, boxes_left = 0.85 * size, right - BOXES * step
        if row.copies > BOXES:
            pages.box(boxes_left, y + (pitch - side) / 2, (BOXES - 1) * step + side, side)
        for at in range(row.copies if row.copies <= BOXES else 0):
            pages.box(boxes_left + at * step, y + (pitch - side) / 2, side, side)
        right = boxes_left - 3 if row.copies else right
    pages.text(row.mark, x + 1, foot, size, size, bold=True)
    x += size
    if row.count:
        room = 1.75 * size
        pages.text(row.count, x + max(room - width_of(row.count, size, bold=True), 0), foot, size, room, bold=True)
        x += room + 0.5 * size
    pages.text(row.text, x, foot, size, right - x)


def _photos(pages: Pages, photos: Sequence[bytes], left: float, top: float, height: float) -> None:
    across = 2 if len(photos) > 2 or (len(photos) == 2 and not left) else 1
    width, height = (WIDTH - left) / across, height / math.ceil(len(photos) / across)
    for at, photo in enumerate(photos):
        pages.picture(photo, left + at % across * width, top + at // across * height, width - 2, height - 2)


def _result(pages: Pages, top: float) -> None:
    """The blanks for a deck check that is recorded by hand."""
    pages.box(0, top + 2, WIDTH, _RESULT_HEIGHT - 2)
    blanks = (("Round", 6, 80, 1), ("Table", 92, 80, 1), ("Judge", 178, 226, 1), ("Extra minutes", 410, 122, 1))
    for label, left, width, line in (*blanks, ("Notes", 6, 526, 3)):
        y, label_width = top + 1 + 22 * line, width_of(label, 9) + 4
        pages.text(label, left, y, 9, width)
        pages.rule(left + label_width, y + 1, width - label_width, GREY)
    pages.text("Deck check", 6, top + 45, 9, 60)
    x = 68.0
    for label in ("Legal", "Illegal", "Review", "Proxy issued", "Penalty given"):
        pages.box(x, top + 37, 9, 9)
        pages.text(label, x + 13, top + 45, 9, 80)
        x += width_of(label, 9) + 38
