"""Fonts for users' text in a PDF. The standard ones have only Western European letters."""

import os
from functools import cache
from itertools import groupby
from pathlib import Path

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

# ReportLab's own, then what Windows, macOS and Linux usually have.
_FALLBACKS = [
    Path(reportlab.__file__).parent / "fonts" / "Vera.ttf",
    *(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts", name) for name in ("arial.ttf", "seguisym.ttf")),
    *(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts", name) for name in ("msgothic.ttc", "malgun.ttf")),
    Path("/System/Library/Fonts/Supplemental/Arial Unicode.ttf"),
    Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"),
]
_SPELT_OUT = {"♀": " F", "♂": " M", "◇": "Prism Star", "☆": "Star", "δ": "Delta"}


def with_fonts(text: str, bold: bool = False) -> list[tuple[str, str]]:
    """The text in runs, each with a font that has its letters. A letter that none has is given by its code."""
    standard = "Helvetica-Bold" if bold else "Helvetica"
    letters = [_letter(letter, standard) for letter in text]
    return [(font, "".join(own for _, own in run)) for font, run in groupby(letters, key=lambda item: item[0])]


@cache
def _letter(letter: str, standard: str) -> tuple[str, str]:
    if letter in _SPELT_OUT or letter.encode("cp1252", "ignore"):
        return standard, _SPELT_OUT.get(letter, letter)
    for path in _FALLBACKS:
        if (font := _font(path)) and font.face.charToGlyph.get(ord(letter)):
            return font.fontName, letter
    return standard, f"[U+{ord(letter):04X}]"


@cache
def _font(path: Path) -> TTFont | None:
    try:
        font = TTFont(path.stem.replace(" ", ""), str(path))
    except (OSError, TTFError):
        return None
    pdfmetrics.registerFont(font)
    return font
