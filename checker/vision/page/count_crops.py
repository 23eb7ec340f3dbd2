"""Cut a line's count out, and set it up so that the recogniser reads it as a number."""

import re
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from checker.vision.engines import Recognised
from checker.vision.images import Gray
from checker.vision.page.ink import Ink
from checker.vision.page.writing import blank_spans, to_strip

# Alone, a 2 reads as Z or L. Between printed digits it reads as a digit.
ALONE, AMONG_DIGITS = "{}", "50{}36"


def first_word(ink: Ink, reading: Recognised, size: float) -> Ink | None:
    """What stands before the first clear gap, if it is narrow enough to be a count."""
    width = ink.shape[1] + 0.7 * size
    lead = re.match(r"\d{1,2}\s?[xX×](?![a-z])|\S{1,3}?(?= )|\d{1,2}[.)]?", reading.text)
    gaps = [(start, end) for start, end in blank_spans(ink) if start < 3.2 * size and end - start > 0.08 * size]
    if lead and lead.end() < len(reading.text):
        following = lead.end() + (reading.text[lead.end()] == " ")
        low, high = (reading.places[at] * width - 0.35 * size for at in (lead.end() - 1, following))
        gaps = [(start, end) for start, end in gaps if end > low and start < high] or gaps
    return ink[:, : max(gaps, key=lambda gap: gap[1] - gap[0])[0] + 1] if gaps else None


def count_strip(count: Ink, pattern: str, size: float) -> Gray:
    """The count, between the printed digits that the pattern gives."""
    inked = count > 0.3
    if not inked.any():
        return to_strip(count, size)
    columns, rows = np.flatnonzero(inked.any(axis=0)), np.flatnonzero(inked.any(axis=1))
    count = count[:, max(columns[0] - 1, 0) : columns[-1] + 2] / np.percentile(count[inked], 90)
    if pattern == ALONE:
        return to_strip(count, size, padding=0.3, stretch=1.2)
    height = round(max(float(np.ptp(rows)), 0.8 * size))
    before, after = (_printed(digits, height, int(rows[-1]), len(count)) for digits in pattern.split("{}"))
    return to_strip(np.hstack([before, count, after]), size, padding=0.25)


@lru_cache(maxsize=256)
def _printed(digits: str, height: int, baseline: int, rows: int) -> Ink:
    font = ImageFont.load_default(1.36 * height)
    image = Image.new("L", (round(font.getlength(digits)) + 4, rows))
    ImageDraw.Draw(image).text((2, baseline), digits, 255, font, anchor="ls")
    return np.asarray(image, np.float32) / np.float32(255)
