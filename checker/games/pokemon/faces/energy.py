"""Basic Energy. Its heading says only "Energy", so its type is read from its number, or guessed from its colour.

Up to three lines head one card: "Basic Energy" at the top left, "ENERGY" at the top right, and a larger line below.
"""

import colorsys
import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from checker.matching.faces.frames import BoxReader, Frame
from checker.matching.faces.titles import Title
from checker.model import PrintedLine

ENERGY_TITLES = ("energy", "basicenergy")
HEADING_LENGTH = 0.3  # in card widths. The headings are too flat for their height to give the card's size.
# The hue, in degrees, up to which a basic Energy's ground is of each type.
_HUES = {
    15: "Fire",
    38: "Fighting",
    70: "Lightning",
    170: "Grass",
    245: "Water",
    315: "Psychic",
    345: "Fairy",
    360: "Fire",
}


def is_energy(title: Title | None) -> bool:
    return title is not None and title.key in ENERGY_TITLES


def frame_of(title: Title) -> Frame:
    """A frame in card widths, from the start of a heading."""
    return Frame.of(title.line, title.line.length / HEADING_LENGTH)


def heads_a_basic_energy(title: Title, lines: Sequence[PrintedLine]) -> bool:
    """Whether it is ENERGY in capitals, which rules text never has, and no "Special Energy" stands at its left."""
    if title.line.text.strip() != "ENERGY" or not title.is_exact:
        return False
    frame = frame_of(title)
    beside = [line.key for line in lines if -0.8 < (at := frame.place(line.start)).real < 0 and abs(at.imag) < 0.06]
    return not any(fuzz.ratio(key, "specialenergy") >= 80 for key in beside)


def is_same_heading(first: Title, later: Title) -> bool:
    """Whether `later` is a further line of the heading that `first` begins."""
    place, is_left = frame_of(first).place(later.line.start), first.key == "basicenergy"
    if abs(place.imag) < 0.04:
        return is_left and later.key == "energy" and 0.3 < place.real < 0.85
    # Cards that overlap in a column have their headings as close, but all of one size.
    is_a_name = later.line.height > 1.15 * first.line.height or re.fullmatch(r"\S?\s*Energy", later.line.text)
    return (
        bool(is_a_name)
        and 0 < place.imag < 0.14
        and (-0.1 if is_left else -0.72) < place.real < (0.5 if is_left else 0.2)
    )


def head_span(title: Title) -> tuple[float, float]:
    """How far the card may reach to the left and right of its heading's start, in card widths."""
    return (-0.5, 0.85) if title.key == "basicenergy" else (-0.75, 0.5)


def foot_places(title: Title) -> tuple[complex, ...]:
    """Where the number may be, from the heading's start. Both have been printed on the left and on the right."""
    return (0.1 + 1.3j, 0.75 + 1.3j, *(() if title.key == "basicenergy" else (-0.5 + 1.3j,)))


def name_by_colour(title: Title, read_boxes: BoxReader) -> str:
    """The basic Energy of the ground under the heading. Only ever a guess: light and sleeves shift colours too much."""
    left = 0.55 if title.key == "basicenergy" else 0  # clear of a name, and high enough to show in a column of cards
    (ground,) = read_boxes([frame_of(title).box(left, 0.06, left + 0.15, 0.11)])
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in ground.colour))
    if value < 0.35 or saturation < 0.15:
        return "Darkness Energy" if value < 0.4 else "Metal Energy"
    return next(f"{kind} Energy" for limit, kind in _HUES.items() if 360 * hue <= limit)
