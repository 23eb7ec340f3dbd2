"""Picture files: opened within the limits, and split where a scanner put several pages in one TIFF."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING

from checker.errors import InputError
from checker.intake import limits
from checker.model import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF"]
_TOO_LARGE = f"This is over the limit of {limits.PICTURE_PIXELS // 10**6} megapixels for a picture. Save it smaller."
_SUBFILE_TYPE, _THUMBNAIL = 254, 1
_TIFF = (b"II*\0", b"MM\0*")


@contextmanager
def opened_image(data: bytes, page: int | None = None) -> "Iterator[Image]":
    """The picture in a file, or one `page` of it, from 1. Damage that shows inside the block raises `InputError`."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = limits.PICTURE_PIXELS
    formats = _FORMATS
    if data[4:8] == b"ftyp":
        import pi_heif

        pi_heif.register_heif_opener()
        formats = [*formats, "HEIF"]
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=formats)
            if page:
                image.seek(page - 1)
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise InputError(_TOO_LARGE)
            yield image
    except Image.DecompressionBombError as error:
        raise InputError(_TOO_LARGE) from error
    except (OSError, EOFError, SyntaxError, TypeError, ValueError, RuntimeError) as error:
        raise InputError("The picture is damaged or cut off. Take or copy it again.") from error


def frame_count(data: bytes, most: int) -> int:
    """How many pages and thumbnails a TIFF has, counted no further than `most`. 0 for any other picture."""
    if not data.startswith(_TIFF):
        return 0
    from PIL import ImageSequence

    with opened_image(data) as image:
        return sum(1 for _ in islice(ImageSequence.Iterator(image), most))


def pages(data: bytes) -> list[Picture]:
    """The pictures in a file. Only a TIFF has several."""
    if not data.startswith(_TIFF):
        return [Picture(data)]
    from PIL import ImageSequence

    with opened_image(data) as image:
        frames = enumerate(ImageSequence.Iterator(image), 1)
        numbers = [at for at, frame in frames if not frame.getexif().get(_SUBFILE_TYPE, 0) & _THUMBNAIL]
    return [Picture(data, number) for number in numbers] if len(numbers) > 1 else [Picture(data)]


def as_file(picture: Picture) -> bytes:
    """One page of a TIFF as a file of its own."""
    from PIL import ImageOps

    with opened_image(picture.data, picture.page) as image:
        ImageOps.exif_transpose(image).save(buffer := io.BytesIO(), "TIFF", compression="tiff_adobe_deflate")
        return buffer.getvalue()
