"""Several pages or photos as one list."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import accumulate

from checker.model import Line, Player, Reading


def join(readings: Sequence[Reading]) -> Reading:
    """One reading of them all, in which each line points to its own picture."""
    pictures_before = accumulate((len(reading.pictures) for reading in readings), initial=0)
    parts = [
        own.with_each_line(partial(_after, before)) for own, before in zip(readings, pictures_before, strict=False)
    ]
    return Reading(
        lines=tuple(line for part in parts for line in part.lines),
        pictures=tuple(picture for part in parts for picture in part.pictures),
        player=reduce(Player.over, (part.player for part in parts), Player()),
        advice=tuple(dict.fromkeys(advice for part in parts for advice in part.advice)),
        incomplete=any(part.incomplete for part in parts),
        reaches_edge=any(part.reaches_edge for part in parts),
        left_out=tuple(line for part in parts for line in part.left_out),
        other_sheets=tuple(sheet for part in parts for sheet in part.other_sheets),
        outline=next((part.outline for part in parts if part.other_sheets), None),
    )


def _after(pictures: int, line: Line) -> Line:
    return replace(line, picture=line.picture + pictures)
