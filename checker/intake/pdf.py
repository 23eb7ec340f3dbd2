"""PDF pages: their typed text with its places, or a picture where there is none to trust."""

import io
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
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
BYTES_AT_ONCE = 16 * limits.MEGABYTE
# Text over a picture this large is a scanner's own OCR, which must not pass for typed text.
SCAN_SHARE = 0.3
_PDFIUM = threading.RLock()  # the library is not thread-safe


@dataclass(frozen=True)
class TextPage:
    number: int
    pieces: tuple[Piece, ...]  # none where the page has to be read by OCR


@contextmanager
def _pdfium() -> Iterator[None]:
    """Every use of the library stands in this block."""
    import pypdfium2

    with _PDFIUM:
        try:
            yield
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise InputError("The PDF needs a password. Save a copy without one.") from error
            raise InputError("The PDF is damaged or cut off. Save or scan it again.") from error


class _OpenPdf:
    """A PDF that stays open from page to page, since opening one takes time for each page that it has.

    The library keeps all that it has read, so a large file is opened anew every so often.
    """

    def __init__(self, data: bytes | Path) -> None:
        self._data, self._pages_used = data, 0
        with _pdfium():
            self._document = self._open()
            self.pages = len(self._document)
        self.size = len(data) if isinstance(data, bytes) else data.stat().st_size

    def _open(self) -> Any:
        import pypdfium2

        with ExitStack() as on_failure:
            try:
                document = on_failure.enter_context(closing(pypdfium2.PdfDocument(self._data)))
            except FileNotFoundError as error:
                raise InputError("The PDF was moved or deleted while it was being read.") from error
            if len(document) > limits.PDF_PAGES:
                raise InputError(f"This is over the limit of {limits.PDF_PAGES:,} pages for a PDF.")
            document.init_forms()
            on_failure.pop_all()
        return document

    @contextmanager
    def using(self, pages: int = 1) -> Iterator[Any]:
        """The document, for work on so many pages. Close each of them inside the block, which holds the lock."""
        with _pdfium():
            if self._pages_used * self.size > BYTES_AT_ONCE * self.pages:
                self._document.close()
                self._document, self._pages_used = self._open(), 0
            self._pages_used += pages
            yield self._document

    def close(self) -> None:
        with _pdfium():
            self._document.close()


def page_count(data: bytes | Path) -> int:
    with closing(_OpenPdf(data)) as whole:
        return whole.pages


def text_pages(data: bytes | Path, allowance: Allowance | None = None) -> Iterator[TextPage]:
    """The typed text of each page, one at a time."""
    with closing(_OpenPdf(data)) as whole:
        for index in range(whole.pages):
            with whole.using() as document:
                pieces = _typed_pieces(document, index, allowance)
            yield TextPage(index + 1, pieces)


def split(data: bytes | Path, groups: Iterable[Sequence[int]]) -> Iterator[list[bytes]]:
    """For each group of page numbers, a PDF of its own or else a picture of each page.

    Some programs list all of a file's pictures on every page, so that each part would be as large as the whole.
    """
    with closing(_OpenPdf(data)) as whole:
        shares_pictures = False
        for numbers in groups:
            with whole.using(len(numbers)) as document:
                are_scans = all([_load(document, number) for number in numbers])  # noqa: C419 - each must be loaded
                if not (are_scans and shares_pictures):
                    files = [_extracted(document, numbers)]
                    fair_share = whole.size * len(numbers) / whole.pages
                    shares_pictures |= len(files[0]) > max(whole.size / 2, 3 * fair_share, limits.MEGABYTE)
                pictures = [_rendered(document, number) for number in numbers] if are_scans and shares_pictures else []
            yield [_as_png(picture) for picture in pictures] or files


def _load(document: Any, number: int) -> bool:
    """Load a page, which has the library draw its form's fields. Gives whether it is a scan."""
    with closing(document[number - 1]) as page:
        return _is_scan(page)


def _extracted(document: Any, numbers: Sequence[int]) -> bytes:
    import pypdfium2

    with closing(pypdfium2.PdfDocument.new()) as part:
        part.import_pages(document, [number - 1 for number in numbers])
        # A form does not come along with its page. In the whole file, flattening could add to what other pages share.
        for index in range(len(numbers)):
            _flatten_if_typed(part, index)
        part.save(buffer := io.BytesIO())
        return buffer.getvalue()


def _as_png(picture: "Image") -> bytes:
    picture.save(buffer := io.BytesIO(), "PNG", compress_level=1)
    return buffer.getvalue()


def render(data: bytes, number: int) -> "Image":
    """The page with this `number`, from 1, as a picture."""
    with closing(_OpenPdf(data)) as whole, whole.using() as document:
        return _rendered(document, number)


def _rendered(document: Any, number: int) -> "Image":
    with closing(document[number - 1]) as page, closing(page.render(scale=_scale(page))) as bitmap:
        picture: Image = bitmap.to_pil().convert("RGB")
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


def _typed_pieces(document: Any, index: int, allowance: Allowance | None) -> tuple[Piece, ...]:
    if not _flatten_if_typed(document, index):
        return ()
    with closing(document[index]) as page:
        return tuple(_pieces(page, allowance))


def _pieces(page: Any, allowance: Allowance | None) -> Iterator[Piece]:
    import pypdfium2.raw as pdfium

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
