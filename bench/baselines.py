"""What deckcheck is measured against: stock OCR, then the nearest name for each line."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps
from rapidfuzz import fuzz, process

from card_db.names import name_key
from checker import Checker

NEAREST_RATIO = 60
_NEXT_ENTRY = re.compile(r"(?<!\S)(?=\d{1,2}[x.)]?\s*[^\W\d][^\W\d_A-Z'’]|\d{1,2}[x.)]?\s+[^\W\d]{3,})")
_ENTRY = re.compile(r"\W*(?:(\d{1,2})[x.)]?\s*(?=\D))?(.*?)(?:\s*([A-Z]{3}|PR-\w+)\s*([A-Z]*\d{1,3})(?:\s*[A-Z])?)?\s*")


def rapidocr_lines(photo: Path) -> list[str]:
    """Its boxes, chained into rows along the way that the writing runs."""
    found = _rapidocr()(photo)
    if found.boxes is None:
        return []
    corners = [[complex(*point) for point in box] for box in found.boxes]
    sides = [max(box[1] - box[0], box[3] - box[0], key=abs) for box in corners]
    along = sum(side**2 / abs(side) for side in sides) ** 0.5
    readings = []
    for direction in (along / abs(along), -along / abs(along)):
        rows: list[list[tuple[complex, str]]] = []
        placed = [(sum(box) / 4 / direction, min(abs(box[1] - box[0]), abs(box[3] - box[0]))) for box in corners]
        for (centre, height), text in sorted(zip(placed, found.txts, strict=True), key=lambda item: item[0][0].real):
            row = min(rows, key=lambda row: abs(row[-1][0].imag - centre.imag), default=None)
            if row is None or abs(row[-1][0].imag - centre.imag) > 0.45 * height:
                rows.append(row := [])
            row.append((centre, text))
        readings.append([" ".join(text for _, text in row) for row in rows])
    # It reads a line either way up, but does not say which. Counts stand on the left.
    return max(readings, key=lambda lines: sum(bool(re.match(r"\d{1,2}\W* ?[A-Za-z]{3}", line)) for line in lines))


def tesseract_lines(photo: Path) -> list[str]:
    import pytesseract

    image = ImageOps.exif_transpose(Image.open(photo)).convert("L")
    return str(pytesseract.image_to_string(image, config="--psm 1")).splitlines()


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
