"""What deckcheck is measured against: stock OCR, then the nearest name for each line.

Neither baseline knows a sheet's layout. RapidOCR's boxes are chained into rows by their positions.
"""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import pi_heif
from PIL import Image, ImageOps
from rapidfuzz import fuzz, process

from card_db.names import name_key
from checker import Checker

NEAREST_RATIO = 60
_NEXT_ENTRY = re.compile(r"(?<!\S)(?=\d{1,2}[x.)]?\s*[^\W\d][^\W\d_A-Z'’]|\d{1,2}[x.)]?\s+[^\W\d]{3,})")
_ENTRY = re.compile(r"\W*(?:(\d{1,2})[x.)]?\s*(?=\D))?(.*?)(?:\s*([A-Z]{3}|PR-\w+)\s*([A-Z]*\d{1,3})(?:\s*[A-Z])?)?\s*")


def rapidocr_lines(photo: Path, chained: bool) -> list[str]:
    """Its boxes, each as a line, or chained into rows along the way that the writing runs."""
    found = _rapidocr()(_opened(photo).convert("RGB") if photo.suffix.lower() == ".heic" else photo)
    if found.boxes is None:
        return []
    if not chained:
        return list(found.txts)
    corners = [[complex(*point) for point in box] for box in found.boxes]
    sides = [sorted((box[1] - box[0], box[3] - box[0]), key=abs) for box in corners]
    along = sum(long**2 / abs(long) for _, long in sides) ** 0.5
    pieces = [
        (sum(box) / 4, abs(short), long, text)
        for box, (short, long), text in zip(corners, sides, found.txts, strict=True)
    ]
    readings = [_rows(pieces, way * along / abs(along)) for way in (1, -1)]
    # It reads a line either way up, but does not say which. Counts stand on the left.
    return max(readings, key=lambda lines: sum(bool(re.match(r"\d{1,2}\W* ?[A-Za-z]{3}", line)) for line in lines))


def _rows(pieces: list[tuple[complex, float, complex, str]], direction: complex) -> list[str]:
    """Each piece is a centre, a height, a long side and a text."""
    long = [(centre, side / direction) for centre, height, side, _ in pieces if abs(side) > 4 * height]
    rows: list[list[tuple[complex, str]]] = []
    for centre, height, _, text in sorted(pieces, key=lambda piece: (piece[0] / direction).real):
        # Perspective tilts the rows, so the slope is that of the long pieces nearby.
        near = sorted(long, key=lambda other: abs(other[0] - centre))[:7]
        slope = median(side.imag / (side.real or 1) for _, side in near) if near else 0
        steps = [(centre - row[-1][0]) / direction for row in rows]
        miss, at = min(((abs(step.imag - slope * step.real), at) for at, step in enumerate(steps)), default=(height, 0))
        if miss > 0.5 * height:
            rows.insert(at := len(rows), [])
        rows[at].append((centre, text))
    return [" ".join(text for _, text in row) for row in rows]


def tesseract_lines(photo: Path) -> list[str]:
    import pytesseract

    image = _opened(photo).convert("L")
    return str(pytesseract.image_to_string(image, config="--psm 1")).splitlines()


def _opened(photo: Path) -> Image.Image:
    pi_heif.register_heif_opener()
    return ImageOps.exif_transpose(Image.open(photo))


def entries(lines: list[str], rules: Checker) -> Iterator[dict[str, Any]]:
    game, index = rules.format.game, rules.catalogue.english_index
    rarity = re.compile(
        "|".join(sorted(game.rarities, key=len, reverse=True)) + r"\W*$" if game.rarities else "$^", re.I
    )
    for part in (part for line in lines for part in _NEXT_ENTRY.split(line)):
        found = _ENTRY.fullmatch(part)
        assert found
        count, name, code, number = found.groups()
        written = rarity.search(name, 4)
        name = name[: written.start()] if written else name
        if near := process.extractOne(name_key(name), index.keys(), scorer=fuzz.ratio, score_cutoff=NEAREST_RATIO):
            own = written[0] if written else game.default_rarity
            copies = int(count or 1) if game.counted else 1
            yield {"count": copies, "name": index[near[0]][0], "set": code, "number": number, "rarity": own}


@cache
def _rapidocr() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import rapidocr

    models = Path(rapidocr.__file__).parent / "models"
    # Its own default models, given by path so that it looks for nothing online.
    files = {"Det": "PP-OCRv6_det_small", "Rec": "PP-OCRv6_rec_small", "Cls": "ch_ppocr_mobile_v2.0_cls_mobile"}
    paths = {f"{part}.model_path": str(models / f"{file}.onnx") for part, file in files.items()}
    return rapidocr.RapidOCR(params=paths | {"Global.log_level": "error"})
