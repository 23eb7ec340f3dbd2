"""Open pictures as phones and scanners save them."""

import io
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from checker.errors import InputError
from checker.intake import limits, pdf
from checker.model import Picture

Gray = NDArray[np.uint8]
_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF"]
_TOO_LARGE = f"This is over the limit of {limits.PICTURE_PIXELS // 10**6} megapixels for a picture."


def open_picture(picture: Picture, mode: str, pixels: int) -> tuple[Image.Image, float]:
    """The picture with at most about this many pixels, and how many of the file's pixels one of them spans."""
    if picture.page is not None:
        return _reduced(pdf.render(picture.data, picture.page), mode, pixels)
    Image.MAX_IMAGE_PIXELS = limits.PICTURE_PIXELS
    formats = _FORMATS
    if picture.data[4:8] == b"ftyp":
        import pi_heif

        pi_heif.register_heif_opener()
        formats = [*formats, "HEIF"]
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(picture.data), formats=formats)
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise InputError(_TOO_LARGE)
            return _reduced(image, mode, pixels)
    except Image.DecompressionBombError as error:
        raise InputError(_TOO_LARGE) from error
    except (OSError, EOFError, SyntaxError, ValueError, RuntimeError) as error:
        raise InputError("The picture is damaged or cut off. Take or copy it again.") from error


def _reduced(image: Image.Image, mode: str, pixels: int) -> tuple[Image.Image, float]:
    long_side = max(image.size)
    shrink = max((image.width * image.height / pixels) ** 0.5, 1)
    image.draft(mode, (round(image.width / shrink), round(image.height / shrink)))  # a JPEG decodes faster when small
    image = _flat(ImageOps.exif_transpose(image), mode)
    if (factor := int(shrink * max(image.size) / long_side)) > 1:
        image = image.reduce(factor)
    return image, long_side / max(image.size)


def _flat(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image, np.float32)
        image = Image.fromarray((values * (255 / max(float(values.max()), 1e-6))).clip(0, 255).astype(np.uint8))
    elif image.has_transparency_data:
        image = image.convert("RGBA")
        gray, alpha = np.asarray(image.convert("L")), np.asarray(image.getchannel("A"))
        # Light writing on nothing needs a dark ground.
        light_ink = (alpha > 128).any() and (alpha > 128).mean() < 0.3 and gray[alpha > 128].mean() > 160
        image = Image.alpha_composite(Image.new("RGBA", image.size, "black" if light_ink else "white"), image)
    return image.convert(mode)
