"""Pages that fit both A4 and Letter, with users' text drawn as text. Lengths are points from the top left."""

import io
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from checker.errors import UsageError
from checker.output.pdf_text import SAVING, with_fonts

PAPERS = {"a4": A4, "letter": LETTER}
WIDTH, HEIGHT = 538.0, 722.0  # of what is printed, in the middle of the paper
BLACK, GREY, PALE, WHITE = 0.0, 0.4, 0.88, 1.0
_SMALLEST = 4.5  # text that is too wide shrinks to this size, and is then cut
_MOST_CHARACTERS = 400  # more than any line has room for


def paper_size(paper: str) -> tuple[float, float]:
    """The size of a4 or letter. Raises `UsageError` for any other."""
    if paper.lower() not in PAPERS:
        raise UsageError(f"There is no paper size {paper!r}. Choose from: {', '.join(PAPERS)}.")
    size: tuple[float, float] = PAPERS[paper.lower()]
    return size


def width_of(text: str, size: float, bold: bool = False) -> float:
    return float(sum(pdfmetrics.stringWidth(run, font, size) for font, run in with_fonts(text, bold)))


def wrapped(text: str, size: float, room: float, bold: bool = False) -> Iterator[str]:
    """The text in lines of this width. A word that is wider has a line to itself."""
    words: list[str] = []
    used, space = 0.0, width_of(" ", size)
    for word in text.split():
        width = width_of(word[:_MOST_CHARACTERS], size, bold)
        if words and used + width > room:
            yield " ".join(words)
            words, used = [], 0.0
        words.append(word)
        used += width + space
    yield " ".join(words)


def _compress(page: Any) -> None:
    """Do now what ReportLab would do on saving. It would hold every page until then, at several times the size."""
    filters = [pdfdoc.PDFBase85Encode, pdfdoc.PDFZCompress] if rl_config.useA85 else [pdfdoc.PDFZCompress]
    content = page.stream
    for own in reversed(filters):
        content = own.encode(content)
    names = pdfdoc.PDFArray([pdfdoc.PDFName(own.pdfname) for own in filters])
    page.Contents, page.stream = pdfdoc.PDFStream(pdfdoc.PDFDictionary({"Filter": names}), content), None
    page.Contents.__Comment__ = "page stream"


class Pages:
    """A PDF in the making. Of all that users wrote, its metadata holds only the `title`."""

    def __init__(self, title: str, paper: str) -> None:
        self._size, self._buffer = paper_size(paper), io.BytesIO()
        self._canvas = Canvas(self._buffer, pagesize=self._size, invariant=True)
        self._canvas.setTitle(title)
        self._left, self._top = (self._size[0] - WIDTH) / 2, (self._size[1] + HEIGHT) / 2

    def text(
        self, text: str, x: float, y: float, size: float, room: float, bold: bool = False, shade: float = BLACK
    ) -> None:
        """Write one line with its foot at `y`, no wider than `room`."""
        text = " ".join(text.split())[:_MOST_CHARACTERS]
        fitting = size * room / max(width_of(text, size, bold), room, 1)
        size = max(fitting, min(size, _SMALLEST))
        if fitting < size:
            ends = accumulate(width_of(letter, size, bold) for letter in text)
            text = text[: sum(end <= room - size for end in ends)] + "…"
        line = self._canvas.beginText(self._left + x, self._top - y)
        line.setFillGray(shade)
        for font, run in with_fonts(text, bold):
            line.setFont(font, size)
            line.textOut(run)
        self._canvas.drawText(line)

    def box(self, x: float, y: float, width: float, height: float, fill: float | None = None) -> None:
        """An outline, or with `fill` an area of that shade."""
        self._canvas.setLineWidth(0.5)
        self._canvas.setFillGray(fill or BLACK)
        self._canvas.rect(self._left + x, self._top - y - height, width, height, fill is None, fill is not None)

    def rule(self, x: float, y: float, width: float, shade: float = BLACK) -> None:
        self.box(x, y, width, 0.5, shade)

    def picture(self, jpeg: bytes, x: float, y: float, width: float, height: float) -> None:
        """Draw the picture as large as it fits, at the top of this area."""
        place = (self._left + x, self._top - y - height, width, height)
        self._canvas.drawImage(ImageReader(io.BytesIO(jpeg)), *place, preserveAspectRatio=True, anchor="n")

    def bookmark(self, title: str) -> None:
        """Put this page in the PDF's table of contents."""
        key = str(self._canvas.getPageNumber())
        self._canvas.bookmarkPage(key)
        self._canvas.addOutlineEntry(title, key)

    def end_page(self) -> None:
        self._canvas.showPage()
        _compress(self._canvas._doc.Pages[-1])

    def content(self) -> bytes:
        """The finished file."""
        with SAVING:
            self._canvas.save()
        return self._buffer.getvalue()
