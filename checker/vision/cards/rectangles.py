"""Find the cards that lie face down, apart from one another, on a table."""

import cv2
import numpy as np
from numpy.typing import NDArray

Quad = NDArray[np.float64]  # four corners, clockwise, with a short side first
EDGE_STRENGTHS = (5, 9, 16, 30, 60)
SMALLEST_SHARE, LARGEST_SHARE = 0.001, 0.97
SAME_SIZE = 0.33  # as a logarithm of the ratio of areas
ASPECTS = (0.58, 0.87)  # a card's is 0.72; perspective and slabs stray from it


def find_rectangles(image: NDArray[np.uint8]) -> list[Quad]:
    # The logarithm makes an edge as strong in shadow as in light.
    levels = np.log(cv2.GaussianBlur(image, (0, 0), 1.2).astype(np.float32) + 12) * 100
    dx, dy = (cv2.Sobel(levels, cv2.CV_32F, x, 1 - x) for x in (1, 0))
    slope = np.sqrt((dx**2 + dy**2).max(axis=2)) / 4
    found: list[Quad] = []
    for strength in EDGE_STRENGTHS:
        edges = cv2.morphologyEx((slope > strength).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        contours, _ = cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        found += [quad for contour in contours if (quad := _as_card(contour, slope.size)) is not None]
    sharp = [_sharpened(_sharpened(quad, slope), slope) for quad in found]
    return _one_each(sorted(sharp, key=lambda quad: -_weakest_side(quad, slope)))


def _as_card(contour: cv2.typing.MatLike, pixels: int) -> Quad | None:
    area = cv2.contourArea(contour)
    if not SMALLEST_SHARE < area / pixels < LARGEST_SHARE:
        return None
    hull = cv2.convexHull(contour)
    quad = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float64) if len(hull) >= 4 else np.zeros((0, 2))
    if len(quad) != 4 or area < 0.92 * _area(quad):
        return None
    if cv2.contourArea(quad.astype(np.float32), oriented=True) < 0:
        quad = quad[::-1]
    sides = np.linalg.norm(np.roll(quad, -1, axis=0) - quad, axis=1)
    first = int(sides[::2].sum() > sides[1::2].sum())
    aspect = sides[first::2].sum() / sides[1 - first :: 2].sum()
    even = all(0.8 < sides[at] / sides[at + 2] < 1.25 for at in (0, 1))
    return np.roll(quad, -first, axis=0) if even and ASPECTS[0] < aspect < ASPECTS[1] else None


def _sharpened(quad: Quad, slope: NDArray[np.float32]) -> Quad:
    """Move each side onto the crest of its edge, so that sizes can be compared to a fraction of a pixel."""
    lines = []
    offsets = np.arange(-5, 5.5, 0.5)
    for start, end in zip(quad, np.roll(quad, -1, axis=0), strict=True):
        normal = np.array([end[1] - start[1], start[0] - end[0]]) / np.linalg.norm(end - start)
        stations = start + np.linspace(0.12, 0.88, 16)[:, None] * (end - start)
        grid = (stations[:, None] + offsets[:, None] * normal).astype(np.float32)
        weights = cv2.remap(slope, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR).astype(np.float64) ** 4 + 1e-9
        crest = stations + (weights @ offsets / weights.sum(axis=1))[:, None] * normal
        vx, vy, x, y = cv2.fitLine(crest.astype(np.float32), cv2.DIST_HUBER, 0, 0.01, 0.01).ravel()
        lines.append(np.cross([x, y, 1], [x + vx * 100, y + vy * 100, 1]))
    corners = np.cross(np.roll(lines, 1, axis=0), lines)
    return np.asarray(corners[:, :2] / corners[:, 2:])


def _weakest_side(quad: Quad, slope: NDArray[np.float32]) -> float:
    sides = quad[:, None] + np.linspace(0.08, 0.92, 24)[:, None] * (np.roll(quad, -1, axis=0) - quad)[:, None]
    x, y = sides.astype(np.float32).transpose(2, 0, 1)
    return float(np.percentile(cv2.remap(slope, x, y, cv2.INTER_LINEAR), 20, axis=1).min())


def _one_each(quads: list[Quad]) -> list[Quad]:
    """The best outline of each card. The cards are the size that there is most of; a mat or a design is another."""

    def of_size(area: float) -> list[Quad]:
        kept: list[Quad] = []
        for quad in quads:
            if abs(np.log(max(_area(quad), 1) / area)) < SAME_SIZE and not any(_holds(other, quad) for other in kept):
                kept.append(quad)
        return kept

    areas = {np.exp(round(np.log(max(_area(quad), 1)), 1)) for quad in quads}
    return max(
        (of_size(area) for area in sorted(areas)), key=lambda own: sum(_area(q) ** 0.25 for q in own), default=[]
    )


def _area(quad: Quad) -> float:
    return float(cv2.contourArea(quad.astype(np.float32)))


def _holds(outer: Quad, inner: Quad) -> bool:
    x, y = inner.mean(axis=0)
    return bool(cv2.pointPolygonTest(outer.astype(np.float32), (float(x), float(y)), False) > 0)
