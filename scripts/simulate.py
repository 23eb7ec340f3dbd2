"""Draw lists and make them look photographed, for the samples and the tests."""

import io
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import reportlab
from PIL import Image, ImageDraw, ImageFont

FONTS = Path(__file__).parent / "fonts"
PRINT = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
HAND = FONTS / "patrick-hand.ttf"
SLANTED_HAND = FONTS / "caveat.ttf"
PAGE = (1654, 2339)  # A4 at 200 dpi
PEN = (25, 45, 120)


def draw_list(
    lines: Sequence[str],
    font: Path = PRINT,
    columns: int = 1,
    ruled: bool = False,
    colours: tuple[str | tuple[int, int, int], str] = ("#181818", "#fafafa"),
) -> Image.Image:
    """A line that begins with ~ is struck out. A tab moves on to the next column of a table."""
    page = Image.new("RGB", PAGE, colours[1])
    draw = ImageDraw.Draw(page)
    rows = -(-len(lines) // columns)
    pitch = min(64, (PAGE[1] - 300) // max(rows, 1))
    face = ImageFont.truetype(font, pitch * (0.52 if font == PRINT else 0.72))
    for y in range(190 % pitch + 4, PAGE[1], pitch) if ruled else ():
        draw.line((0, y, PAGE[0], y), "#a9c0e0", 2)
    for at, line in enumerate(lines):
        x, y = 130 + at // rows * 760, 190 + at % rows * pitch
        for cell, indent in zip(line.lstrip("~").split("\t"), (0, 130, 760, 960), strict=False):
            draw.text((x + indent, y), cell, colours[0], face, anchor="ls")
        if line.startswith("~"):
            draw.line((x - 8, y - 0.16 * pitch, x + face.getlength(line[1:]) + 8, y - 0.26 * pitch), colours[0], 3)
    return page


def photograph(page: Image.Image, seed: int = 0, turns: int = 0, long_side: int = 2400) -> Image.Image:
    """The page on a table: in perspective, a little bent, partly in shadow, and turned by quarters."""
    random = np.random.default_rng(seed)
    flat = np.asarray(page.convert("RGB"))
    height, width = long_side, long_side * 3 // 4
    scale = 0.88 * min(height / flat.shape[0], width / flat.shape[1])
    flat = cv2.resize(flat, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    rows, columns = flat.shape[:2]
    x, y = np.meshgrid(np.arange(columns, dtype=np.float32), np.arange(rows, dtype=np.float32))
    flat = cv2.remap(
        flat, x, y + 0.003 * rows * np.sin(x / columns * np.pi), cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
    )
    corners = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], np.float32)
    moved = corners + np.array([width - columns, height - rows]) / 2 + random.uniform(-0.03, 0.03, (4, 2)) * width
    matrix = cv2.getPerspectiveTransform(corners, moved.astype(np.float32))
    photo = cv2.warpPerspective(flat, matrix, (width, height), borderValue=(120, 86, 58))
    light = cv2.resize(random.uniform(0.66, 0.97, (4, 3)), (width, height), interpolation=cv2.INTER_CUBIC)
    lit = cv2.GaussianBlur(photo * light[..., None], (0, 0), 0.7) + random.normal(0, 2, (height, width, 1))
    return Image.fromarray(np.rot90(lit.clip(0, 255).astype(np.uint8), turns))


def encoded(image: Image.Image, file_format: str = "JPEG", **options: object) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, file_format, **options)
    return buffer.getvalue()
