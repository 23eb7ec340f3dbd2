"""Draw one page of our sheet from its template."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from checker.errors import EngineError, UsageError, dll_remedy
from checker.model import Player
from checker.model import sheet_template as form
from checker.model.sheet_template import OwnSheet, Table
from checker.output.pdf_text import with_fonts

RULE_GREY = 0.72  # pale, so that the reader can tell rules from ink
_FIELD_LABELS = {"name": "Player name", "id": "Player ID", "birth_year": "Year of birth"}
_FONT, _BOLD = "Helvetica", "Helvetica-Bold"
_NOTICE_SIZES = (8, 7, 6, 5)


@dataclass(frozen=True)
class FilledRow:
    """A row to fill in."""

    count: str
    name: str
    cells: tuple[str, ...] = ()
    rarity: str | None = None


class Page:
    """Draws on a canvas in the template's millimetres, from the form's top left corner."""

    def __init__(self, canvas: Canvas, size: tuple[float, float]) -> None:
        self.canvas = canvas
        canvas.translate((size[0] - form.WIDTH * mm) / 2, (size[1] + form.HEIGHT * mm) / 2)
        canvas.setStrokeGray(RULE_GREY)
        canvas.setLineWidth(0.5)

    def text(self, text: str, x: float, y: float, size: float, room: float = form.WIDTH, font: str = _FONT) -> None:
        """Write at `size` points, or smaller where it would be wider than `room`."""
        runs = with_fonts(text, bold=font == _BOLD)
        width = sum(pdfmetrics.stringWidth(run, own, size) for own, run in runs)
        line = self.canvas.beginText(x * mm, -y * mm)
        for own, run in runs:
            line.setFont(own, min(size, size * room * mm / max(width, 1)))
            line.textOut(run)
        self.canvas.drawText(line)

    def box(self, x: float, y: float, width: float, height: float, filled: bool = False) -> None:
        self.canvas.rect(x * mm, -(y + height) * mm, width * mm, height * mm, stroke=not filled, fill=filled)

    def markers(self, template: OwnSheet) -> None:
        """The four corner marks, by which a photo of the sheet is found and flattened."""
        try:
            import cv2  # only now, so that the app starts even where OpenCV cannot load
        except ImportError as error:
            raise EngineError(f"A sheet needs OpenCV: {error} {dll_remedy(str(error)) or ''}".strip()) from error
        dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
        for corner, (left, top) in enumerate(form.MARKER_CORNERS):
            bits = cv2.aruco.generateImageMarker(dictionary, 4 * template.number + corner, 6)
            cell, path = form.MARKER / 6, self.canvas.beginPath()
            for y, x in zip(*(bits == 0).nonzero(), strict=True):
                path.rect((left + x * cell) * mm, -(top + (y + 1) * cell) * mm, cell * mm, cell * mm)
            self.canvas.drawPath(path, stroke=0, fill=1)  # one path, so that no seams show between the cells

    def header(self, title: str, player: Player) -> None:
        self.text(title, 14, 5, 14, 160, _BOLD)
        self.text("One card a row. To take a row back, strike it through and use the next one.", 14, 9.3, 8)
        if player.division:  # where no reader looks
            self.text(player.division, form.FIELDS["birth_year"][0], 9.3, 8, 20, _BOLD)
        for field, (left, right) in form.FIELDS.items():
            self.text(_FIELD_LABELS[field], left, form.FIELD_TOP - 1.3, 7, font=_BOLD)
            self.box(left, form.FIELD_TOP, right - left, form.FIELD_HEIGHT)
            written = " ".join(str(getattr(player, field) or "").split())
            self.text(written, left + 2, form.FIELD_TOP + 6.2, 12, right - left - 4)

    def table(self, table: Table, title: str) -> None:
        labels = [(title, form.COUNT_WIDTH + 2), *((name, left + 2) for name, left in table.columns.items())]
        for label, left in [*labels, ("Count", 1.2)] if table.counted else labels:
            self.text(label, table.left + left, table.top - 1.6, 8, font=_BOLD)
        for at, rarity in enumerate(table.ticks):
            half = pdfmetrics.stringWidth(rarity, _BOLD, 8) / mm / 2
            self.text(rarity, table.tick_centre(0, at)[0] - half, table.top - 1.6, 8, font=_BOLD)
        edges = [0, form.COUNT_WIDTH, *table.columns.values(), table.writing_width, table.width]
        self.canvas.grid(
            [(table.left + edge) * mm for edge in sorted(set(edges))],
            [-(table.top + row * table.row_height) * mm for row in range(table.rows + 1)],
        )
        for row in range(table.rows):
            if not table.counted:
                self.text(
                    str(row + 1) if row < table.rows - 2 else "spare", table.left + 2, self.baseline(table, row), 7
                )
            for at in range(len(table.ticks)):
                x, y = table.tick_centre(row, at)
                self.box(x - form.TICK_BOX / 2, y - form.TICK_BOX / 2, form.TICK_BOX, form.TICK_BOX)

    def fill(self, table: Table, rows: Sequence[FilledRow]) -> None:
        lefts = [form.COUNT_WIDTH, *table.columns.values()]
        for row, written in enumerate(rows):
            y = self.baseline(table, row)
            self.text(written.count, table.left + 3.5, y, 12)
            cells = zip((written.name, *written.cells), lefts, [*lefts[1:], table.writing_width], strict=False)
            for text, left, right in cells:
                self.text(text, table.left + left + 2, y, 12, right - left - 3.5)
            if written.rarity:
                x, y = table.tick_centre(row, table.ticks.index(written.rarity))
                self.text("X", x - 1.4, y + 1.5, 12, font=_BOLD)

    @staticmethod
    def baseline(table: Table, row: int) -> float:
        return table.top + (row + 0.5) * table.row_height + 1.5

    def notice(self, notice: str) -> None:
        left, room = form.MARKER + 4, form.WIDTH - 2 * (form.MARKER + 4)
        self.text(
            f"{form.SIGNATURE}: photograph it from straight above, with all four corner marks.", left, form.HEIGHT, 6
        )
        for size in _NOTICE_SIZES:
            lines = simpleSplit(notice, _FONT, size, room * mm)
            if len(lines) * size * 1.15 <= (form.HEIGHT - 3 - form.NOTICE_TOP) * mm:
                for at, line in enumerate(lines, 1):
                    self.text(line, left, form.NOTICE_TOP + at * size * 1.15 / mm, size, room)
                return
        raise UsageError("The notice is too long for the sheet, which has room for about 1,200 characters.")
