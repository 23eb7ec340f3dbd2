"""Where a name should be though the detector saw none: beside a lone HP, or in a hole in a grid of cards.

Outlined letters on full-art cards escape the detector, but the recogniser can read them once it is shown where.
"""

import re
from statistics import median

from checker.matching.faces.frames import Frame
from checker.matching.faces.titles import Title
from checker.model import Box, PrintedLine

_HP = re.compile(r"[1-3]?\d0\D{0,2}$")
# In heights of a title. A Pokémon's name stands right of its stage; a Trainer's further left and lower.
NAME_STARTS = (0j, -2 + 0.85j)
# Each crop's length and height. The smaller leaves out the HP, which makes the recogniser skip a faint name.
CROPS = ((8.2, 1.04), (5.0, 0.8))
NUDGES = (0, -0.22, 0.22)  # up and down
HP_FROM_NAME = 9.3  # from a name's start to its HP's end, where the photo's own cards do not show that
MOST_PLACES = 20


def likely_titles(titles: list[Title], lines: list[PrintedLine]) -> list[list[Box]]:
    """For each place that lacks a name, the boxes to try."""
    if len(titles) < 4:
        return []
    direction = sum(title.line.along for title in titles)
    frame = Frame(0, direction / abs(direction) * median(title.line.height for title in titles))
    known = [frame.place(title.line.start) for title in titles]
    # Only sure names mark the grid's extent, since one false name would begin a row of them.
    sure = [start for start, title in zip(known, titles, strict=True) if title.fit.sure] or known
    places: list[tuple[complex, tuple[complex, ...]]] = []

    def offer(place: complex, starts: tuple[complex, ...]) -> None:
        if all(abs((place - other).real) > 6 or abs((place - other).imag) > 1.9 for other in [*known, *dict(places)]):
            places.append((place, starts))

    hps = [frame.place(line.start + line.along) for line in lines if _HP.search(line.text) and frame.runs_with(line)]
    offsets = [
        hp - start for hp in hps for start in known if 5 < (hp - start).real < 13 and abs((hp - start).imag) < 0.6
    ]
    offset = _middle(offsets) if offsets else HP_FROM_NAME
    for hp in hps:
        in_a_row = any(abs((hp - offset - start).imag) < 1 and abs(hp - offset - start) < 45 for start in sure)
        if in_a_row:
            offer(hp - offset, NAME_STARTS[:1])
    for step in filter(None, (_usual_step(known, 1), _usual_step(known, 1j))):
        for start in known:
            for place in (start + step, start - step):
                if _is_within(place, sure):
                    offer(place, (*NAME_STARTS, -NAME_STARTS[1]))
    return [
        [
            frame.box(spot.real - 0.3, spot.imag - height / 2, spot.real + length, spot.imag + height / 2)
            for spot in (place + start + 1j * nudge for start in starts for nudge in NUDGES)
            for length, height in CROPS
        ]
        for place, starts in places[:MOST_PLACES]
    ]


def _usual_step(known: list[complex], way: complex) -> complex | None:
    """The median step from a name to the next one, rightward if `way` is 1 and downward if it is 1j."""
    steps = []
    for start in known:
        ahead = [(other - start) / way for other in known]
        ahead = [step for step in ahead if step.real > 2 and abs(step.imag) < 2.6]
        if ahead:
            steps.append(min(ahead, key=abs) * way)
    return _middle(steps) if len(steps) > 2 else None


def _middle(values: list[complex]) -> complex:
    return complex(median(value.real for value in values), median(value.imag for value in values))


def _is_within(place: complex, known: list[complex]) -> bool:
    xs, ys = [start.real for start in known], [start.imag for start in known]
    return min(xs) - 3 < place.real < max(xs) + 3 and min(ys) - 1.5 < place.imag < max(ys) + 1.5
