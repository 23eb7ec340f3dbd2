"""A picture of each stage of reading, for `--debug`. Nothing is drawn unless a recording is on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

import cv2
import numpy as np

from checker.vision.images import Colour, Gray
from checker.vision.page.paper import Sheet
from checker.vision.page.region import Region
from checker.vision.page.writing import Run, Writing

Stage = tuple[str, bytes]  # a name and a JPEG file
_recorded: ContextVar[list[Stage] | None] = ContextVar("stages", default=None)
_ROW_COLOURS = ((190, 60, 0), (0, 140, 0), (150, 0, 160), (0, 110, 200))  # in OpenCV's order: blue, green, red
_LEFT_OUT = (0, 0, 255)


@contextmanager
def recording() -> Iterator[list[Stage]]:
    """Collect the stages that are shown inside the block."""
    stages: list[Stage] = []
    token = _recorded.set(stages)
    try:
        yield stages
    finally:
        _recorded.reset(token)


def show_sheets(photo: Colour, sheets: Sequence[Sheet]) -> None:
    """Record the photo darkened but for the list's sheet. Other sheets are green if whole, and red if not."""
    if _recorded.get() is not None:
        small = cv2.resize(photo[..., ::-1], sheets[0].mask.shape[::-1], interpolation=cv2.INTER_AREA)
        image = np.asarray(small, np.uint8)
        image[~sheets[0].mask] //= 3
        for sheet in sheets[1:]:
            image[sheet.mask, 1 if sheet.whole else 2] += 120
        _record("paper", image)


def show_rows(region: Region, writing: Writing, rows: Sequence[Sequence[Run]]) -> None:
    """Record the upright page, its ink, and its rows in a colour each. Ink that is in no row is red."""
    if _recorded.get() is not None:
        ink = (255 - 255 * np.clip(writing.ink, 0, 1)).astype(np.uint8)
        image = np.full((*ink.shape, 3), 255, np.uint8)
        image[ink < 180] = _LEFT_OUT
        for index, row in enumerate(rows):
            owners = [owner for run in row for owner in run.owners]
            image[np.isin(writing.owner, owners)] = _ROW_COLOURS[index % len(_ROW_COLOURS)]
        for name, stage in (("upright", region.image), ("ink", ink), ("rows", image)):
            _record(name, stage)


def _record(name: str, image: Gray | Colour) -> None:
    if (stages := _recorded.get()) is not None:
        stages.append((name, cv2.imencode(".jpg", image)[1].tobytes()))
