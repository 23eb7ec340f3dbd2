"""The geometry of sheets, each given as a mask.

A seam is the faint edge of one sheet where it lies on another. A notch is an inner corner of their joint outline.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.vision.images import Gray
from checker.vision.page.region import Points
from checker.vision.pixels import Mask, block, closed, components, dilated, eroded, opened

FAINTEST_EDGE = 4  # shades of grey
SEAM_SHARE = 0.72  # of a line across the paper that must show an edge, for it to be a seam
RULED_SHARE = 0.6  # if parallel lines on both sides show this much, they are all just ruling
MAX_NOTCHES = 6
NECK = 0.5  # what hangs on a sheet by less than this share of its breadth is not part of it
LARGEST_HOLE = 0.05  # the share of the picture that a card lying on a sheet may hide
SOLID = 0.85  # the share of its quadrilateral that a sheet fills
# In pixels of the reduced picture in which sheets are searched for.
SHALLOWEST_NOTCH, SHORTEST_STEP, SHORTEST_SEAM, RULING_REACH = 5, 12, 70, 30
NEAR_A_STEP = 220
RIM = 12  # a strip of table this narrow at the picture's edge is filled in like writing, which makes a false step
_REACH, _STEP, _TURN = 800, 4, 0.005  # lines are sampled this far each way, this often, at these radians apart


def hull_of(mask: Mask) -> Mask:
    """The convex hull, filled."""
    hull = np.zeros(mask.shape, np.uint8)
    cv2.fillConvexPoly(hull, cv2.convexHull(np.vstack(_contours(mask, cv2.CHAIN_APPROX_SIMPLE))), (1,))
    return hull.view(bool)


def corners(mask: Mask) -> Points:
    """The corners of the tightest rectangle around the mask, clockwise from the top left."""
    box = cv2.boxPoints(cv2.minAreaRect(np.vstack(_contours(mask)))).astype(np.float64)
    box = np.clip(box, 0, np.array(mask.shape[::-1]) - 1)
    return np.roll(box, -int(box.sum(axis=1).argmin()), axis=0)


def share_on_the_frame(mask: Mask) -> float:
    """How much of the outline is the picture's edge."""
    outline = np.vstack(_contours(mask))[:, 0]
    return float((np.minimum(outline, np.array(mask.shape[::-1]) - 1 - outline).min(axis=1) <= 2).mean())


def out_to_the_frame(mask: Mask, reach: int) -> Mask:
    """The strip between the mask and the picture's edge, where that is narrower than `reach` pixels."""
    framed = closed(np.pad(mask, reach, constant_values=True), reach)[reach:-reach, reach:-reach]
    return np.asarray(framed & dilated(mask, 2 * reach) & ~mask)


def is_notched(mask: Mask, other: Mask) -> bool:
    """Whether the other sheet borders on much of this one, as one that lies on top of it does."""
    x, y = np.vstack(_contours(mask))[:, 0].T
    return bool(dilated(other, 9)[y, x].mean() > 0.3)


def body_of(paper: Mask) -> Mask | None:
    """The broadest part without what hangs on it by a neck, if that part has four straight sides."""
    coarse = np.ascontiguousarray(paper[::2, ::2])  # the sides are placed only to within a notch
    holes, stats = components(~coarse, connectivity=4)
    filled = (stats[:, cv2.CC_STAT_AREA] < LARGEST_HOLE * coarse.size).take(holes)
    depth = cv2.distanceTransform(np.pad(filled, 1).view(np.uint8), cv2.DIST_L2, 5)[1:-1, 1:-1]
    margin = NECK * float(depth.max())
    _, cores = cv2.connectedComponents((depth > margin).view(np.uint8))
    hull = cv2.convexHull(np.vstack(_contours(np.asarray(cores == cores.flat[depth.argmax()]))))
    if len(hull) < 4:
        return None
    quadrilateral = 2 * cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float64)
    (ys, xs), inside = _rows_and_columns(paper), np.ones(paper.shape, bool)
    for start, end in zip(quadrilateral, np.roll(quadrilateral, -1, axis=0), strict=True):
        normal = (end - start)[::-1] * [1, -1] / (np.linalg.norm(end - start) + 1e-9)
        outward = normal * np.sign((start - quadrilateral.mean(axis=0)) @ normal)
        across, down, reach = map(float, (*outward, 2 * margin + SHALLOWEST_NOTCH + start @ outward))
        inside &= xs * across < reach - ys * down
    is_solid = np.count_nonzero(filled & inside[::2, ::2]) > SOLID * np.count_nonzero(inside[::2, ::2])
    return np.asarray(paper & inside) if is_solid else None


def unstacked(paper: Mask, image: Gray, writing: Mask) -> list[Mask]:
    """One mask for each of the overlapping sheets in `paper`. `writing` masks the lines of writing.

    Where sheets overlap their outline has a notch, from which the upper one's edge goes on as a seam.
    """
    outline = max(_contours(paper), key=cv2.contourArea)
    hull = cv2.convexHull(outline)
    if len(cv2.approxPolyDP(hull, SHALLOWEST_NOTCH, True)) <= 4:
        return [paper]  # one sheet, perhaps with a finger on it
    filled = np.asarray(cv2.drawContours(np.zeros(paper.shape, np.uint8), [outline], -1, (1,), cv2.FILLED))
    inner = eroded(filled > 0, 9)
    seam = (cv2.morphologyEx(image, cv2.MORPH_BLACKHAT, block(7)) >= FAINTEST_EDGE) & ~writing
    seam |= (cv2.morphologyEx(cv2.medianBlur(image, 5), cv2.MORPH_GRADIENT, block(3)) >= FAINTEST_EDGE) & ~writing
    ys, xs = _rows_and_columns(paper)
    for notch, angles, reach in _searches(outline):
        searched = inner & ~writing & (np.hypot(xs - notch[0], ys - notch[1]) < reach)
        origin, along = _best_line(notch, angles, seam, searched)
        normal = np.array([-along[1], along[0]])
        shifts = np.arange(-RULING_REACH, RULING_REACH + 1)
        parallels = _seam_share(origin + shifts[:, None] * normal, along, seam, inner & ~writing)
        is_ruling = min(parallels[shifts < -5].max(), parallels[shifts > 5].max()) > RULED_SHARE
        is_seam = _seam_share(origin, along, seam, searched) > SEAM_SHARE
        # A fold bends the outline too, but makes no step in it.
        if is_seam and not is_ruling and _step(filled > 0, origin, along) >= SHORTEST_STEP:
            beyond = (xs - origin[0]) * normal[0] + (ys - origin[1]) * normal[1]
            parts = [opened(paper & side, 7) for side in (beyond > 2, beyond < -2)]
            if all((part & writing).any() for part in parts):
                return [piece for part in parts for piece in unstacked(part, image, writing)]
    return [paper]


def _step(paper: Mask, origin: Points, along: Points) -> int:
    """For how many pixels along the line there is paper on just one side of it."""
    normal = np.array([-along[1], along[0]])
    one, other = _on(paper, origin + np.array([[-7], [7]]) * normal, along)
    off_the_rim = np.pad(np.ones_like(paper[RIM:-RIM, RIM:-RIM]), RIM)
    return int(((one != other) & _on(off_the_rim, origin, along)).sum()) * _STEP


def _searches(outline: NDArray[np.int32]) -> Iterator[tuple[Points, Points, float]]:
    """Where to look for a seam, the likeliest first: from which inner corner, at which angles, and how far."""
    polygon = cv2.approxPolyDP(outline, SHALLOWEST_NOTCH, True)[:, 0].astype(np.float64)
    before, after = polygon - np.roll(polygon, 1, axis=0), np.roll(polygon, -1, axis=0) - polygon
    turns = before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]
    notches = np.flatnonzero(turns * cv2.contourArea(outline, oriented=True) < 0)[:MAX_NOTCHES]
    for reach in (np.inf, NEAR_A_STEP):  # the upper sheet may end half way across the lower
        for index in notches:
            for edge in (before[index], after[index]):
                # The shorter the edge, the less is known of its direction.
                play = min(2 * SHALLOWEST_NOTCH / float(np.linalg.norm(edge)) + 0.02, 0.6)
                yield polygon[index], np.arctan2(edge[1], edge[0]) + np.arange(-play, play, _TURN), reach
    for index in notches:  # a corner that barely sticks out shows no edge to follow
        yield polygon[index], np.arange(0, np.pi, _TURN, dtype=np.float64), np.inf


def _best_line(notch: Points, angles: Points, seam: Mask, inner: Mask) -> tuple[Points, Points]:
    """A point near the notch and a direction, along which the paper shows a seam most."""
    along = np.column_stack([np.cos(angles), np.sin(angles)])
    origins = notch + np.arange(-8, 9, 2)[:, None, None] * along[:, ::-1] * [-1, 1]
    shift, angle = np.unravel_index(_seam_share(origins, along, seam, inner).argmax(), origins.shape[:2])
    return origins[shift, angle], along[angle]


def _seam_share(origins: Points, along: Points, seam: Mask, inner: Mask) -> NDArray[np.float64]:
    """For each line, the share of its length within `inner` that lies on `seam`."""
    on_seam, within = _on(seam & inner, origins, along), _on(inner, origins, along)
    return np.asarray(
        np.count_nonzero(on_seam, axis=-1) / np.maximum(np.count_nonzero(within, axis=-1), SHORTEST_SEAM / _STEP)
    )


def _on(mask: Mask, origins: Points, along: Points) -> NDArray[np.bool_]:
    """The mask's values along the line through each origin in the direction `along`; false outside the picture."""
    origins, along = np.broadcast_arrays(origins.astype(np.float32), along.astype(np.float32))
    steps = np.arange(-_REACH, _REACH, _STEP, dtype=np.float32)
    x, y = (origins[..., axis].reshape(-1, 1) + along[..., axis].reshape(-1, 1) * steps for axis in (0, 1))
    values = np.asarray(cv2.remap(mask.view(np.uint8), x, y, cv2.INTER_NEAREST))
    return values.view(bool).reshape(*origins.shape[:-1], len(steps))


def _rows_and_columns(mask: Mask) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Each pixel's y and x, as a column and a row that broadcast."""
    return np.arange(len(mask), dtype=np.float32)[:, None], np.arange(mask.shape[1], dtype=np.float32)


def _contours(mask: Mask, points: int = cv2.CHAIN_APPROX_NONE) -> list[NDArray[np.int32]]:
    contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, points)
    return [np.asarray(contour, np.int32) for contour in contours]
