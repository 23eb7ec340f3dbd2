"""Cut a photographed line at places along it, or join two, keeping their Evidence in step with their text."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

import numpy as np

from checker.model import Line
from checker.model.evidence import Box, Crossing, Evidence, Mark
from checker.model.lattice import Lattice

Stretch = tuple[float, float]  # from one place to another
DOT = 0.33  # capital heights; a lower mark is a dot


def evidence_of(line: Line) -> Evidence:
    """The evidence of a line that is known to come from a picture."""
    assert line.evidence
    return line.evidence


def with_evidence(line: Line, **changes: object) -> Line:
    """The line with these fields of its evidence replaced."""
    return replace(line, evidence=replace(evidence_of(line), **changes))  # type: ignore[arg-type]


def between(line: Line, start: float, end: float) -> Line:
    """A part of the line as a line of its own."""
    if (start, end) == (-inf, inf):
        return line
    part = without(line, [(-inf, start), (end, inf)])
    kept = evidence_of(part)
    count_column = kept.count_column if start == -inf else None
    return with_evidence(replace(part, box=box_of(kept.marks) or line.box), count_column=count_column)


def without(line: Line, stretches: Sequence[Stretch]) -> Line:
    """The line as if these stretches of it were blank. Its box still shows them."""

    def is_kept(place: float) -> bool:
        return not any(start <= place < end for start, end in stretches)

    old = evidence_of(line)
    characters = [(c, place) for c, place in zip(line.text, old.places, strict=False) if is_kept(place)]
    text = "".join(c for c, _ in characters)
    lattices = tuple(whole.where(np.array(list(map(is_kept, whole.places.tolist())), bool)) for whole in old.lattices)
    return with_evidence(
        replace(line, text=text.strip()),
        confidence=lattices[0].confidence if lattices else old.confidence,
        lattices=lattices,
        places=tuple(place for _, place in characters[len(text) - len(text.lstrip()) :]),
        marks=tuple(mark for mark in old.marks if is_kept(mark.middle)),
        crossings=tuple(part for crossing in old.crossings for part in _outside(crossing, stretches)),
    )


def _outside(crossing: Crossing, stretches: Sequence[Stretch]) -> list[Crossing]:
    """The parts of the crossing that lie in none of the stretches."""
    parts = [crossing]
    for start, end in stretches:
        sides = [(replace(p, end=min(p.end, start)), replace(p, start=max(p.start, end))) for p in parts]
        parts = [part for pair in sides for part in pair if part.start < part.end]
    return parts


def joined(upper: Line, lower: Line) -> Line:
    """One line from an entry's first row and its end, which was written on the row under it."""
    first, second = evidence_of(upper), evidence_of(lower)
    shift = first.marks[-1].end + 1 - second.marks[0].start
    readings = max(len(first.lattices), len(second.lattices))
    pairs = zip((first.lattices * readings)[:readings], (second.lattices * readings)[:readings], strict=True)
    return with_evidence(
        replace(upper, text=f"{upper.text} {lower.text}", box=_around_both(upper.box, lower.box)),
        confidence=min(first.confidence, second.confidence),
        lattices=tuple(Lattice(np.vstack([a.frames, b.frames]), np.r_[a.places, b.places + shift]) for a, b in pairs),
        places=(*first.places[: len(upper.text)], first.marks[-1].end, *(place + shift for place in second.places)),
        marks=(*first.marks, *(replace(m, start=m.start + shift, end=m.end + shift) for m in second.marks)),
        crossings=(*first.crossings, *(replace(c, start=c.start + shift, end=c.end + shift) for c in second.crossings)),
        doubt=first.doubt or second.doubt,
    )


def first_scored(marks: Sequence[Mark]) -> Mark | None:
    """The first mark that the digit model scored."""
    return next((mark for mark in marks if mark.digits is not None), None)


def box_of(marks: Sequence[Mark]) -> Box:
    """The box from the first mark to the last; empty if there are none."""
    if not marks:
        return ()
    first, last = marks[0].box, max(marks, key=lambda mark: mark.end).box
    return (first[0], last[1], last[2], first[3])


def _around_both(upper: Box, lower: Box) -> Box:
    """The box that holds both, at the slant of the upper one."""
    origin, right = complex(*upper[0]), complex(*upper[1]) - complex(*upper[0])
    points = [(complex(*point) - origin) / right for point in (*upper, *lower)]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    corners = [(min(xs), min(ys)), (max(xs), min(ys)), (max(xs), max(ys)), (min(xs), max(ys))]
    return tuple((point.real, point.imag) for point in (origin + complex(x, y) * right for x, y in corners))


def gaps(line: Line) -> list[tuple[float, Mark, float]]:
    """The place of each gap, the mark after it, and its width on paper. A dot does not fill a gap."""
    result, width = [], 0.0
    for mark in evidence_of(line).marks[1:]:
        width += mark.gap
        if mark.height > DOT:
            if width > 0:
                result.append((mark.start - min(mark.gap, 0.6) / 2, mark, width))
            width = 0
    return result


def extent(line: Line) -> tuple[float, float, float]:
    """The line's left, right and middle on the upright page, in capital heights."""
    marks = evidence_of(line).marks
    return marks[0].on_page[0], max(mark.on_page[1] for mark in marks), marks[0].on_page[2]


def text_at(line: Line, place: float) -> tuple[str, str]:
    """The text before the place, and after it."""
    cut = sum(character_place < place for character_place in evidence_of(line).places)
    return line.text[:cut].strip(), line.text[cut:].strip()
