"""Fonts for users' text in a PDF. The standard ones have only Western European letters."""

import os
import threading
import unicodedata
from functools import cache
from html import escape
from itertools import groupby
from pathlib import Path

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

_OWN = Path(reportlab.__file__).parent / "fonts"
_WINDOWS = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
_MAC, _LINUX = Path("/System/Library/Fonts/Supplemental"), Path("/usr/share/fonts/truetype")
# ReportLab's own, then what Windows, macOS and Linux usually have.
_FALLBACKS = [
    _OWN / "Vera.ttf",
    *(_WINDOWS / name for name in ("arial.ttf", "seguisym.ttf", "msgothic.ttc", "malgun.ttf", "msyh.ttc")),
    _MAC / "Arial Unicode.ttf",
    _LINUX / "dejavu/DejaVuSans.ttf",
    _LINUX / "droid/DroidSansFallbackFull.ttf",
    _LINUX / "wqy/wqy-microhei.ttc",
]
_BOLD_FALLBACKS = [
    _WINDOWS / "arialbd.ttf",
    _MAC / "Arial Bold.ttf",
    _LINUX / "liberation/LiberationSans-Bold.ttf",
    _OWN / "VeraBd.ttf",
    _LINUX / "dejavu/DejaVuSans-Bold.ttf",
]
# Hold it while a PDF is saved: ReportLab reads a font's letters through one cursor, which all threads share.
SAVING = threading.Lock()
_SPELT_OUT = {"♀": " F", "♂": " M", "◇": "Prism Star", "☆": "Star", "δ": "Delta"}


def with_fonts(text: str, bold: bool = False) -> list[tuple[str, str]]:
    """The text in runs, each with a font that has its letters. A letter that none has is given by its code."""
    letters = [_letter(letter, bold) for letter in unicodedata.normalize("NFC", text)]
    return [(font, "".join(own for _, own in run)) for font, run in groupby(letters, key=lambda item: item[0])]


def as_markup(text: str, bold: bool = False) -> str:
    """The text for a ReportLab paragraph: escaped, and in the fonts of `with_fonts`."""
    return "".join(f'<font face="{font}">{escape(run)}</font>' for font, run in with_fonts(text, bold))


@cache
def _letter(letter: str, bold: bool) -> tuple[str, str]:
    standard = "Helvetica-Bold" if bold else "Helvetica"
    if letter in _SPELT_OUT or letter.encode("cp1252", "ignore"):
        return standard, _SPELT_OUT.get(letter, letter)
    for path in [*_BOLD_FALLBACKS, *_FALLBACKS] if bold else _FALLBACKS:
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
