"""The labels of graded cards. A label names its card too, and must not count as another."""

import re
from statistics import median

import numpy as np

from checker.matching.faces.frames import BoxReader, Frame
from checker.model import PrintedLine, SlabLabel

_GRADERS = {
    "CGC": r"c[gc]c(tradingcards|cards)?|.*certifiedguarant.*|.*univ[a-z]{3,6}grad.*|cgcuni.*",
    "BGS": r"bgs|.*beckett.*",
    "PSA": r"psa",
    "SGC": r"sgc",
    "TAG": r"tag|taggrading.*",
    "ACE": r"ace|acegrading.*",
}
_GRADE = re.compile(r"(gem(mt|mint)|nmmt|nmmint|nearmint|mint|pristine|exmt|exnm|excellent|vgex)\d{0,3}")
_CERTIFICATE = re.compile(r"[a-z]?\d{7,12}")
_YEAR = re.compile(r"^(19|20)\d\d [A-Z]|\((19|20)\d\d\)")
# In heights of a label's line: the gaps between its lines, and how far it reaches from any one.
GAP_ACROSS, GAP_DOWN = 12.0, 0.9
REACH_ACROSS, REACH_DOWN = 23.0, 9.0
GRADE_INSET = 2.5  # how far from the label's left end a grade on that side begins


def take_labels(lines: list[PrintedLine], read_boxes: BoxReader) -> tuple[list[SlabLabel], list[PrintedLine]]:
    """The labels, and the lines that are on none. A label is a block of lines around a grade or a certificate."""
    labels, taken = [], set[PrintedLine]()
    for sign in sorted((line for line in lines if _is_grade(line) or _is_certificate(line)), key=lambda s: s.height):
        if sign in taken:
            continue
        frame = Frame.of(sign, origin=sign.centre)
        block = _block_around(sign, frame, [line for line in lines if line not in taken])
        # One word proves nothing: cards say "TAG TEAM", "ACE SPEC" and "Mint Mink".
        if sum(any(map(test, block)) for test in (_is_grade, _is_certificate, _grader, _has_year)) < 2:
            continue
        spans = np.array([_span(frame, line) for line in block])
        extent = (*spans.min(axis=0)[:2], *spans.max(axis=0)[2:])
        graders = (
            _graders(block) or _graders(_second_look(frame, extent, block, read_boxes)) or _by_layout(frame, block)
        )
        labels.append(SlabLabel(graders.pop() if len(graders) == 1 else None, frame.box(*extent)))
        taken.update(block)
    return labels, [line for line in lines if line not in taken]


def _span(frame: Frame, line: PrintedLine) -> tuple[float, float, float, float]:
    """The line's left, top, right and bottom in the frame."""
    places = [frame.place(complex(*corner)) for corner in line.box]
    xs, ys = sorted(place.real for place in places), sorted(place.imag for place in places)
    return xs[0], median(ys[:2]), xs[-1], median(ys[2:])


def _block_around(sign: PrintedLine, frame: Frame, lines: list[PrintedLine]) -> list[PrintedLine]:
    """The lines that stand close together around `sign`. The slab's plastic parts them from the card's own."""
    places = {line: frame.place(line.centre) for line in lines}
    spans = {
        line: _span(frame, line)
        for line, place in places.items()
        if abs(place.real) < REACH_ACROSS and abs(place.imag) < REACH_DOWN and not line.text.startswith(("$", "€", "£"))
    }
    # Slabs side by side may be closer than the two halves of one label, but its grade stands at a label's end.
    grades = [line for line, span in spans.items() if _GRADE.fullmatch(line.key) and abs(span[1]) < REACH_DOWN / 2]
    ends = [spans[line][0] - GRADE_INSET if _is_at_left(line) else spans[line][2] + 1 for line in grades]
    start = max((end for end in ends if end < 0), default=-np.inf)
    end = min((end for end in ends if end > 0), default=np.inf)
    spans = {line: span for line, span in spans.items() if line is sign or start < span[0] < end}
    block = [sign]
    for member in block:
        left, top, right, bottom = spans[member]
        block += [
            line
            for line, (x0, y0, x1, y1) in spans.items()
            if line not in block and max(x0 - right, left - x1) < GAP_ACROSS and max(y0 - bottom, top - y1) < GAP_DOWN
        ]
    return block


def _is_at_left(grade: PrintedLine) -> bool:
    """Whether the grade stands at the label's left, as on CGC's older blue labels. Only those use lower case."""
    return sum(map(str.islower, grade.text)) > 2


def _second_look(
    frame: Frame, extent: tuple[float, ...], lines: list[PrintedLine], read_boxes: BoxReader
) -> list[PrintedLine]:
    """Read where a grader's name should be, since the detector often misses it: along the top and at the foot."""
    left, top, right, bottom = extent
    middle = (left + right) / 2
    banners = [frame.box(left - 1, y - 0.6, right + 1, y + 0.6) for y in np.arange(top - 1.5, top + 1, 0.4)]
    logos = [frame.box(middle + x - 1.4, bottom - 1.1, middle + x + 1.4, bottom + 0.1) for x in (-0.6, 0, 0.6)]
    return read_boxes([*banners, *logos, *(line.box for line in lines if not line.lattice)])


def _by_layout(frame: Frame, lines: list[PrintedLine]) -> set[str]:
    """PSA, whose logo is a hologram, if card number, grade and certificate are stacked at the right edge."""
    number, grade, certificate = [
        next((_span(frame, line) for line in lines if test(line)), None)
        for test in (lambda line: re.fullmatch(r"#\w+", line.text), _is_grade, _is_certificate)
    ]
    if not (number and grade and certificate):
        return set()
    aligned = abs(number[2] - certificate[2]) < 1.2 and abs(grade[2] - certificate[2]) < 1.2
    return {"PSA"} if aligned and number[1] < grade[1] < certificate[1] else set()


def _graders(lines: list[PrintedLine]) -> set[str]:
    return {grader for line in lines if (grader := _grader(line))}


def _grader(line: PrintedLine) -> str | None:
    return next((grader for grader, pattern in _GRADERS.items() if re.fullmatch(pattern, line.key)), None)


def _is_grade(line: PrintedLine) -> bool:
    return bool(_GRADE.fullmatch(line.key)) or line.key.startswith("centering")


def _is_certificate(line: PrintedLine) -> bool:
    return "/" not in line.text and bool(_CERTIFICATE.fullmatch(line.key))


def _has_year(line: PrintedLine) -> bool:
    return bool(_YEAR.search(line.text))
