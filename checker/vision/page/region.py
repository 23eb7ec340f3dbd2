"""A straightened part of a picture that remembers where its pixels came from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.model import Box
from checker.vision.images import Gray

Points = NDArray[np.float64]  # [..., 2]
PointMap = Callable[[Points], Points]
_GRID_STEP = 16


@dataclass(frozen=True)
class Region:
    """`width` by `height` pixels, which `to_source` maps to points of `source`. They are warped on first use.

    A region of 1 by 1 serves as a system of coordinates, to take a `part` of.
    """

    source: Gray
    to_source: PointMap
    width: int
    height: int

    @cached_property
    def _maps(self) -> list[NDArray[np.float32]]:
        """The source's x and y for each pixel. The mapping is smooth, so it is interpolated from a coarse grid."""
        xs, ys = (
            np.arange(-1, side // _GRID_STEP + 2) * _GRID_STEP + _GRID_STEP / 2 - 0.5
            for side in (self.width, self.height)
        )
        coarse = self.to_source(np.dstack(np.meshgrid(xs, ys))).astype(np.float32)
        fine = (cv2.resize(axis, None, fx=_GRID_STEP, fy=_GRID_STEP) for axis in cv2.split(coarse))
        return [np.asarray(axis, np.float32)[_GRID_STEP:, _GRID_STEP:][: self.height, : self.width] for axis in fine]

    @cached_property
    def image(self) -> Gray:
        source, (x, y) = self.source, self._maps
        if self.zoom <= 0.6:  # warping alone would alias. Only the part that shows is blurred.
            spread = 0.35 / self.zoom
            rows, columns = (_span(axis, 4 * spread + 3, side) for axis, side in zip((y, x), source.shape, strict=True))
            source = np.asarray(cv2.GaussianBlur(source[rows, columns], (0, 0), spread), np.uint8)
            x, y = x - columns.start, y - rows.start
        interpolation = cv2.INTER_CUBIC if self.zoom > 0.4 else cv2.INTER_LINEAR  # after a wide blur they are alike
        return np.asarray(cv2.remap(source, x, y, interpolation, borderMode=cv2.BORDER_REPLICATE), np.uint8)

    @cached_property
    def inside(self) -> NDArray[np.bool_]:
        """Which of the region's pixels lie inside the source."""
        (height, width), (x, y) = self.source.shape, self._maps
        return np.asarray((x >= -0.5) & (x <= width - 0.5) & (y >= -0.5) & (y <= height - 0.5))

    @cached_property
    def zoom(self) -> float:
        """The region's pixels for one of the source's, at its middle."""
        here, below = self.to_source(np.array([[self.width / 2, self.height / 2 + step] for step in (0, 1)]))
        return 1 / float(np.linalg.norm(below - here))

    def box(self, box: Box) -> Box:
        """A box of the region, in the source's pixels."""
        return tuple((float(x), float(y)) for x, y in self.to_source(np.array(box, np.float64)))

    def holds(self, points: Points) -> NDArray[np.bool_]:
        """Which of these points of the source are in the region."""
        corners = np.array([(0, 0), (self.width, 0), (self.width, self.height), (0, self.height)], np.float64)
        outline = self.to_source(corners)
        sides, offsets = np.roll(outline, -1, axis=0) - outline, points[..., None, :] - outline
        turns = sides[:, 0] * offsets[..., 1] - sides[:, 1] * offsets[..., 0]
        return np.asarray((turns >= 0).all(axis=-1) | (turns <= 0).all(axis=-1))

    def margin(self, box: Box) -> float:
        """How far a box of the region is from the source's edge, in the region's pixels. Negative if it is over."""
        corners = self.to_source(np.array(box, np.float64))
        return float(min(corners.min(), (self.source.shape[::-1] - corners).min())) * self.zoom

    def part(self, left: float, top: float, right: float, bottom: float, zoom: float = 1) -> "Region":
        """A rectangle of this region, enlarged by `zoom`. It may reach beyond this region's edges."""
        corner = np.array([left, top])
        width, height = max(round((right - left) * zoom), 1), max(round((bottom - top) * zoom), 1)
        return Region(self.source, lambda points: self.to_source(points / zoom + corner), width, height)


def _span(places: NDArray[np.floating], margin: float, length: int) -> slice:
    """The pixels of an axis of this `length` that lie among the places or within `margin` of them; at least one."""
    first, last = np.clip(np.nan_to_num([places.min() - margin, places.max() + margin]), 0, length - 1).astype(int)
    return slice(int(first), int(last) + 1)


def projection(matrix: NDArray[np.floating]) -> PointMap:
    """The mapping of points by a 3 by 3 homography."""

    def project(points: Points) -> Points:
        moved = points @ matrix[:, :2].T + matrix[:, 2]
        return np.asarray(moved[..., :2] / moved[..., 2:])

    return project
