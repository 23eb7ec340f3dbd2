"""PDF pages: their typed text with its places, or a picture where there is none to trust."""

import io
import itertools
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from card_db.textfiles import tidy
from checker.errors import InputError
from checker.intake import limits
from checker.intake.list_limits import Allowance, Measure
from checker.model.text_pieces import Piece

if TYPE_CHECKING:
    from PIL.Image import Image

RENDERED_LONG_SIDE = 2600
PAGES_AT_ONCE = 40
# Text over a picture this large is a scanner's own OCR, which must not pass for typed text.
SCAN_SHARE = 0.3
_PDFIUM = threading.RLock()  # the library is not thread-safe


@dataclass(frozen=True)
class TextPage:
    number: int
    pieces: tuple[Piece, ...]  # none where the page has to be read by OCR


@contextmanager
def _opened(data: bytes | Path) -> Iterator[Any]:
    import pypdfium2

    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
            try:
                if len(document) > limits.PDF_PAGES:
                    raise InputError(f"This is over the limit of {limits.PDF_PAGES:,} pages for a PDF.")
                document.init_forms()
                yield document
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise InputError("The PDF needs a password. Save a copy without one.") from error
            raise InputError("The PDF is damaged or cut off. Save or scan it again.") from error


def page_count(data: bytes | Path) -> int:
    with _opened(data) as document:
        return len(document)


def text_pages(data: bytes | Path, allowance: Allowance | None = None) -> Iterator[TextPage]:
    """The typed text of each page. A few are read at a time, so that a long PDF holds neither memory nor the lock."""
    for first in itertools.count(0, PAGES_AT_ONCE):
        with _opened(data) as document:
            indexes = range(first, min(first + PAGES_AT_ONCE, len(document)))
            pages = [TextPage(index + 1, tuple(_pieces(document, index, allowance))) for index in indexes]
        yield from pages
        if len(pages) < PAGES_AT_ONCE:
            return


def extract(data: bytes | Path, numbers: Sequence[int]) -> bytes:
    """These pages as a PDF of their own."""
    import pypdfium2

    with _opened(data) as document, closing(pypdfium2.PdfDocument.new()) as part:
        for number in numbers:
            _flatten_if_typed(document, number - 1)  # a form does not come along with its page
        part.import_pages(document, [number - 1 for number in numbers])
        part.save(buffer := io.BytesIO())
        return buffer.getvalue()


def render(data: bytes, number: int) -> "Image":
    """The page with this `number`, from 1, as a picture."""
    with _opened(data) as document:
        page = document[number - 1]
        picture: Image = page.render(scale=_scale(page)).to_pil().convert("RGB")
        return picture


def _scale(page: Any) -> float:
    return RENDERED_LONG_SIDE / float(max(page.get_size()))


def _flatten_if_typed(document: Any, index: int) -> bool:
    """Whether the page can be read as text. If so, what was typed into its form's fields is made page text."""
    import pypdfium2.raw as pdfium

    with closing(document[index]) as page:
        if _is_scan(page) or _is_drawn_on(page):
            return False
        pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
        return True


def _pieces(document: Any, index: int, allowance: Allowance | None) -> Iterator[Piece]:
    import pypdfium2.raw as pdfium

    if not _flatten_if_typed(document, index):
        return
    page = document[index]
    text, scale = page.get_textpage(), _scale(page)
    if allowance:
        allowance.check(Measure.CHARACTERS_ON_A_PAGE, text.count_chars())
    origin_x, _, _, origin_y = page.get_bbox()
    run: list[tuple[str, float, float, float, float]] = []
    for at in range(text.count_chars()):
        code = pdfium.FPDFText_GetUnicode(text, at)
        character = "-" if code in (2, 0xFFFE) else chr(min(code, 0x10FFFF))  # how pdfium marks a hyphen at a line end
        if character.isspace():
            run += [(" ", *run[-1][1:])] if run else []
            continue
        left, bottom, right, top = text.get_charbox(at, loose=True)
        x0, y0, x1, y1 = (v * scale for v in (left - origin_x, origin_y - top, right - origin_x, origin_y - bottom))
        if run and not (abs(y1 - run[-1][4]) < 0.4 * (y1 - y0) and -(y1 - y0) < x0 - run[-1][3] < 0.9 * (y1 - y0)):
            yield _piece(run)
            run = []
        run.append((character, x0, y0, x1, y1))
    if run:
        yield _piece(run)


def _piece(run: list[tuple[str, float, float, float, float]]) -> Piece:
    characters, lefts, tops, rights, bottoms = zip(*run, strict=True)
    return Piece(" ".join(tidy("".join(characters)).split()), min(lefts), min(tops), max(rights), max(bottoms))


def _is_scan(page: Any) -> bool:
    import pypdfium2.raw as pdfium

    bounds = [image.get_bounds() for image in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(page.get_rotation() or covered > SCAN_SHARE * page.get_width() * page.get_height())


def _is_drawn_on(page: Any) -> bool:
    """Whether the page has pen strokes or strike-outs, which change a list without changing its text."""
    import pypdfium2.raw as pdfium

    for at in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, at)
        subtype = pdfium.FPDFAnnot_GetSubtype(annotation)
        pdfium.FPDFPage_CloseAnnot(annotation)
        if subtype in (pdfium.FPDF_ANNOT_INK, pdfium.FPDF_ANNOT_STRIKEOUT, pdfium.FPDF_ANNOT_LINE):
            return True
    return False
