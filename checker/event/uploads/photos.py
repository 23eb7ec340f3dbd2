"""Shrink the photos that an event stores to what reading needs, so that the file stays small enough to back up."""

import io
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING

from checker.errors import InputError
from checker.intake import pdf, pictures
from checker.intake.documents import Document
from checker.intake.kinds import kind_of
from checker.intake.list_limits import FOR_STAFF, Measure
from checker.model import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

# Reading finds the lines in 2.4 megapixels at most, and scales capitals to 26 pixels. A scan is read at this size.
PHOTO_PIXELS = 5_000_000
PHOTO_BYTES = 650_000  # with its reading and its revisions, a list then takes under 0.8 MB
NARROWEST = 1000  # pixels. A long screenshot keeps this width, however many pixels that makes.
QUALITIES = (85, 75, 65, 55, 45)
SMALLER = 0.85  # of each side, where even the lowest quality is too large
_LONGEST_JPEG = 65_500
_GPS = 0x8825


def shrunk(document: Document) -> tuple[Document, ...]:
    """What to store for a file: an upright JPEG with no metadata for each large photo or scanned page in it.

    Any other file stays as it is. So does one that cannot be opened, since reading it will say what is wrong.
    """
    if not document.is_picture_or_pdf:
        return (document,)
    try:
        is_pdf = kind_of(document.head) == "pdf"
        pages = _large_scans(document.data) if is_pdf else _large_photos(document.data)
        files = [_as_jpeg(page) for page in pages] if len(pages) <= FOR_STAFF[Measure.PICTURES] else []
        if not files or (sum(map(len, files)) >= len(document.data) and (is_pdf or not _has_position(document.data))):
            return (document,)
    except InputError:
        return (document,)
    stem = document.name.removesuffix(PureWindowsPath(document.name).suffix)
    return tuple(Document(f"{stem}-{at}.jpg" if files[1:] else f"{stem}.jpg", data) for at, data in enumerate(files, 1))


def _large_photos(data: bytes) -> list[Picture]:
    """The file's pages, unless they are small already."""
    pages = pictures.pages(data)
    with pictures.opened_image(data) as image:
        is_small = image.width * image.height <= PHOTO_PIXELS and len(data) <= PHOTO_BYTES * len(pages)
    return [] if is_small else pages


def _large_scans(data: bytes) -> list[Picture]:
    """A PDF's pages, unless they are small already or one has typed text, which a picture would lose."""
    pages = list(pdf.text_pages(data)) if len(data) > PHOTO_BYTES else []
    if len(data) <= PHOTO_BYTES * len(pages) or any(page.pieces for page in pages):
        return []
    return [Picture(data, page.number) for page in pages]


def _has_position(data: bytes) -> bool:
    with pictures.opened_image(data) as image:
        return _GPS in image.getexif()


def _as_jpeg(picture: Picture) -> bytes:
    from checker.vision.images import open_picture  # a typed list does without Pillow

    image, _ = open_picture(picture, "RGB", 2 * PHOTO_PIXELS)
    pixels = image.width * image.height
    scale = min(max((PHOTO_PIXELS / pixels) ** 0.5, NARROWEST / min(image.size)), _LONGEST_JPEG / max(image.size), 1)
    most_bytes = PHOTO_BYTES * max(pixels * scale**2 / PHOTO_PIXELS, 1)
    while True:
        smaller = _scaled(image, scale)
        for quality in QUALITIES:
            smaller.save(buffer := io.BytesIO(), "JPEG", quality=quality, optimize=True)
            if buffer.tell() <= most_bytes:
                return buffer.getvalue()
        scale *= SMALLER


def _scaled(image: "Image", scale: float) -> "Image":
    from PIL.Image import Resampling

    smaller = image.resize((max(int(image.width * scale), 1), max(int(image.height * scale), 1)), Resampling.LANCZOS)
    smaller.info = {}
    return smaller
