"""Find the cards that lie face down, apart from one another, on a table."""

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.vision.pixels import closed

Quad = NDArray[np.float64]  # four corners, clockwise, with a short side first
EDGE_STRENGTHS = (5, 9, 16, 30, 60)  # gradient thresholds to try
SMALLEST_SHARE, LARGEST_SHARE = 0.001, 0.97  # of the picture, for one card
SAME_SIZE = 0.33  # as a logarithm of the ratio of areas
ASPECTS = (0.58, 0.87)  # a card's is 0.72; perspective and slabs stray from it


def find_rectangles(image: NDArray[np.uint8]) -> list[Quad]:
    """The outline of each card in a colour image, in pixels."""
    # The logarithm makes an edge as strong in shadow as in light.
    levels = np.log(cv2.GaussianBlur(image, (0, 0), 1.2).astype(np.float32) + 12) * 100
    dx, dy = cv2.Sobel(levels, cv2.CV_32F, 1, 0), cv2.Sobel(levels, cv2.CV_32F, 0, 1)
    gradient = np.sqrt((dx**2 + dy**2).max(axis=2)) / 4
    quads: list[Quad] = []
    for strength in EDGE_STRENGTHS:
        edges = closed(gradient > strength, 3).astype(np.uint8)
        contours, _ = cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        quads += [quad for contour in contours if (quad := _as_card(contour, gradient.size)) is not None]
    sharp = [_sharpened(_sharpened(quad, gradient), gradient) for quad in quads]
    return _one_each(sorted(sharp, key=lambda quad: -_weakest_side(quad, gradient)))


def _as_card(contour: cv2.typing.MatLike, pixels: int) -> Quad | None:
    """The contour's corners, if it has a card's shape. `pixels` is the picture's area."""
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
    even = all(0.8 < sides[side] / sides[side + 2] < 1.25 for side in (0, 1))
    return np.roll(quad, -first, axis=0) if even and ASPECTS[0] < aspect < ASPECTS[1] else None


def _sharpened(quad: Quad, gradient: NDArray[np.float32]) -> Quad:
    """Move each side onto the crest of its edge, so that sizes can be compared to a fraction of a pixel."""
    lines = []
    offsets = np.arange(-5, 5.5, 0.5)
    for start, end in zip(quad, np.roll(quad, -1, axis=0), strict=True):
        normal = np.array([end[1] - start[1], start[0] - end[0]]) / np.linalg.norm(end - start)
        stations = start + np.linspace(0.12, 0.88, 16)[:, None] * (end - start)
        grid = (stations[:, None] + offsets[:, None] * normal).astype(np.float32)
        weights = cv2.remap(gradient, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR).astype(np.float64) ** 4 + 1e-9
        crest = stations + (weights @ offsets / weights.sum(axis=1))[:, None] * normal
        vx, vy, x, y = cv2.fitLine(crest.astype(np.float32), cv2.DIST_HUBER, 0, 0.01, 0.01).ravel()
        lines.append(np.cross([x, y, 1], [x + vx * 100, y + vy * 100, 1]))
    corners = np.cross(np.roll(lines, 1, axis=0), lines)
    return np.asarray(corners[:, :2] / corners[:, 2:])


def _weakest_side(quad: Quad, gradient: NDArray[np.float32]) -> float:
    """How strong an edge the quad's faintest side lies on."""
    sides = quad[:, None] + np.linspace(0.08, 0.92, 24)[:, None] * (np.roll(quad, -1, axis=0) - quad)[:, None]
    x, y = sides.astype(np.float32).transpose(2, 0, 1)
    return float(np.percentile(cv2.remap(gradient, x, y, cv2.INTER_LINEAR), 20, axis=1).min())


def _one_each(quads: list[Quad]) -> list[Quad]:
    """The first outline of each card. Only the commonest size is kept, since a mat or a design has another."""

    def of_size(area: float) -> list[Quad]:
        kept: list[Quad] = []
        for quad in quads:
            if abs(np.log(max(_area(quad), 1) / area)) < SAME_SIZE and not any(_holds(other, quad) for other in kept):
                kept.append(quad)
        return kept

    areas = {np.exp(round(np.log(max(_area(quad), 1)), 1)) for quad in quads}
    return max(map(of_size, sorted(areas)), key=lambda kept: sum(_area(quad) ** 0.25 for quad in kept), default=[])


def _area(quad: Quad) -> float:
    return float(cv2.contourArea(quad.astype(np.float32)))


def _holds(outer: Quad, inner: Quad) -> bool:
    x, y = inner.mean(axis=0)
    return bool(cv2.pointPolygonTest(outer.astype(np.float32), (float(x), float(y)), False) > 0)
