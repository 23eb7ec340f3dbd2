"""Open pictures as phones and scanners save them."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from checker.intake import pdf
from checker.intake.kinds import HEAD_BYTES, kind_of
from checker.intake.pictures import opened_image
from checker.model import Picture

Gray = NDArray[np.uint8]
Colour = NDArray[np.uint8]  # [y, x, RGB]
_JPEG_SIGNATURE = b"\xff\xd8\xff"


def open_picture(picture: Picture, mode: str, pixels: int) -> tuple[Image.Image, float]:
    """The picture in a Pillow `mode`, shrunk toward `pixels` in all; and the file's pixels for one of its own."""
    if picture.page is not None and kind_of(picture.data[:HEAD_BYTES]) == "pdf":
        return _reduced(pdf.render(picture.data, picture.page), mode, pixels)
    with opened_image(picture.data, picture.page) as image:
        return _reduced(image, mode, pixels)


def open_gray(picture: Picture, pixels: int, colour_pixels: int) -> tuple[Gray, Callable[[], Colour], float]:
    """The picture in grey; a call that makes a smaller copy in colour; and the file's pixels for a grey one."""
    # A JPEG decodes to grey, and to a small colour copy, much faster than to full colour. Other kinds gain nothing.
    if picture.data.startswith(_JPEG_SIGNATURE):
        gray, scale = open_picture(picture, "L", pixels)
        return np.asarray(gray), lambda: np.asarray(open_picture(picture, "RGB", colour_pixels)[0]), scale
    whole, scale = open_picture(picture, "RGB", pixels)
    colour = np.asarray(_reduced(whole, "RGB", colour_pixels)[0])
    return np.asarray(whole.convert("L")), lambda: colour, scale


def _reduced(image: Image.Image, mode: str, pixels: int) -> tuple[Image.Image, float]:
    long_side = max(image.size)
    shrink = max((image.width * image.height / pixels) ** 0.5, 1)
    image.draft(mode, (round(image.width / shrink), round(image.height / shrink)))  # a JPEG decodes faster when small
    ImageOps.exif_transpose(image, in_place=True)
    image = _converted(image, mode)
    if (factor := int(shrink * max(image.size) / long_side)) > 1:
        image = image.reduce(factor)
    return image, long_side / max(image.size)


def _converted(image: Image.Image, mode: str) -> Image.Image:
    """The image in `mode`, with 16-bit or float values scaled to 8 bits and transparency filled in."""
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image, np.float32)
        image = Image.fromarray((values * (255 / max(float(values.max()), 1e-6))).clip(0, 255).astype(np.uint8))
    elif image.has_transparency_data:
        image = image.convert("RGBA")
        gray, alpha = np.asarray(image.convert("L")), np.asarray(image.getchannel("A"))
        # Light writing on a transparent background would vanish on white.
        light_ink = (alpha > 128).any() and (alpha > 128).mean() < 0.3 and gray[alpha > 128].mean() > 160
        image = Image.alpha_composite(Image.new("RGBA", image.size, "black" if light_ink else "white"), image)
    return image if image.mode == mode else image.convert(mode)
