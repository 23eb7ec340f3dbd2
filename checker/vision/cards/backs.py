"""Compare the backs of a deck with one another: shade, size and marks, allowing for shadow and perspective."""

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.model import Back, Picture
from checker.vision.cards.rectangles import Quad, find_rectangles
from checker.vision.images import open_picture

Values = NDArray[np.float64]
WORKING_PIXELS = 2_500_000
WIDTH, HEIGHT, MARGIN = 120, 168, 7  # a back is compared at this size, with a margin of the table around it
FEWEST_TO_COMPARE = 3
# The least difference that is reported, as a logarithm of the ratio. It must also stand out from the others' spread.
COLOUR, BRIGHTNESS, SIZE, MARK = 0.045, 0.13, 0.017, 0.13
SPREADS = 5  # robust standard deviations
FEWEST_FOR_A_TREND = 8  # backs from which the change of light and perspective across the table can be fitted
SHADOW_TINT = 0.2  # how far a colour shifts for each step that a shadow darkens it
BUSY_EDGE = 0.11  # the change in log colour along a side that shows art there


def find_backs(picture: Picture) -> list[Back]:
    """The backs in the picture in reading order, each with how it differs from the others, if it does."""
    opened, scale = open_picture(picture, "RGB", WORKING_PIXELS)
    image = np.asarray(opened)
    quads = find_rectangles(image)
    quads.sort(key=lambda quad: (round(quad[:, 1].mean() / np.ptp(quad[:, 1])), quad[:, 0].mean()))
    if not quads:
        return []
    framed = np.log(np.array([_flattened(image, quad) for quad in quads], np.float64) + 12)
    backs = framed[:, MARGIN + 4 : -MARGIN - 4, MARGIN + 4 : -MARGIN - 4]
    tests = {}
    if len(quads) >= FEWEST_TO_COMPARE:
        places = np.array([quad.mean(axis=0) for quad in quads]) / max(image.shape)
        tests = {"shade": _odd_shade(framed, backs, places), "size": _odd_size(quads, places), "mark": _marked(backs)}
    return [
        Back(
            tuple((float(x) * scale, float(y) * scale) for x, y in quad),
            ", ".join(reason for reason, odd in tests.items() if odd[index]) or None,
            _art_reaches_edge(backs[index]),
        )
        for index, quad in enumerate(quads)
    ]


def _flattened(image: NDArray[np.uint8], quad: Quad) -> NDArray[np.uint8]:
    """One back as a rectangle, with its margin. It is warped at twice the size, so as not to skip a thin scratch."""
    corners = 2 * (np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], np.float32) + MARGIN)
    matrix = cv2.getPerspectiveTransform(quad.astype(np.float32), corners)
    size = (WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN)
    large = cv2.warpPerspective(image, matrix, (2 * size[0], 2 * size[1]), borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(large, size, interpolation=cv2.INTER_AREA), np.uint8)


def _residuals(values: Values, places: Values) -> Values:
    """How far each value is from what the others lead one to expect at its place."""
    if len(values) < FEWEST_FOR_A_TREND:
        return np.asarray(values - np.median(values, axis=0))
    terms = np.column_stack([np.ones(len(places)), places])
    residuals = values - np.median(values, axis=0)
    for _ in range(3):
        usual = np.abs(residuals).max(axis=1) <= np.percentile(np.abs(residuals).max(axis=1), 80)
        residuals = values - terms @ np.linalg.lstsq(terms[usual], values[usual], rcond=None)[0]
    return np.asarray(residuals)


def _stands_out(residuals: Values, least: float | Values) -> NDArray[np.bool_]:
    """Which rows have a residual above both `least` and the spread of the rest."""
    spread = 1.48 * np.median(np.abs(residuals), axis=0)  # a standard deviation, from the median deviation
    return np.asarray((np.abs(residuals) > np.maximum(least, SPREADS * spread)).any(axis=1))


def _odd_shade(framed: Values, backs: Values, places: Values) -> NDArray[np.bool_]:
    """Which backs differ in hue or brightness. A shadow is allowed for, since it darkens the table as well."""
    colour = np.median(backs, axis=(1, 2))
    brightness = colour.mean(axis=1, keepdims=True)
    hue = colour - brightness
    if len(backs) >= FEWEST_FOR_A_TREND:  # a camera does not record a dark colour in just the same proportions
        hue = _residuals(hue, np.column_stack([places, brightness]))
    outside, inside = _ring(framed, 1, 3).mean(axis=2), _ring(framed, MARGIN + 3, MARGIN + 5).mean(axis=2)
    against_table = (np.median(inside, axis=1) - np.median(outside, axis=1))[:, None]
    odd_against_table = _stands_out(_residuals(against_table, places), BRIGHTNESS)
    odd_brightness = odd_against_table & (np.abs(_residuals(brightness, places))[:, 0] > BRIGHTNESS)
    in_shadow = np.maximum(np.median(brightness) - brightness, 0)
    return _stands_out(hue - np.median(hue, axis=0), COLOUR + SHADOW_TINT * in_shadow) | odd_brightness


def _ring(images: Values, start: int, end: int) -> Values:
    """The pixels from `start` to `end` in from the border."""
    ring = np.zeros(images.shape[1:3], bool)
    ring[start:-start, start:-start] = True
    ring[end:-end, end:-end] = False
    return images[:, ring]


def _odd_size(quads: list[Quad], places: Values) -> NDArray[np.bool_]:
    sides = np.array([np.linalg.norm(np.roll(quad, -1, axis=0) - quad, axis=1) for quad in quads])
    sizes = np.log(np.column_stack([sides[:, ::2].mean(axis=1), sides[:, 1::2].mean(axis=1)]))
    # With few cards the perspective is unknown, so only the ratio of width to height is compared.
    measures = sizes if len(quads) >= FEWEST_FOR_A_TREND else np.diff(sizes) / 2
    return _stands_out(_residuals(measures, places), SIZE)


def _marked(backs: Values) -> NDArray[np.bool_]:
    """Which backs have fine detail that the others lack at that place, either way up."""
    gray = backs.mean(axis=3).astype(np.float32)
    detail = np.array([back - cv2.GaussianBlur(back, (0, 0), 4) for back in gray])
    first = detail[0] - detail[0, ::-1, ::-1]
    detail = np.array([back if (back * first).sum() >= 0 else back[::-1, ::-1] for back in detail])
    usual, near = np.median(detail, axis=0), np.ones((5, 5), np.uint8)
    beyond = np.maximum(detail - cv2.dilate(usual, near), cv2.erode(usual, near) - detail)
    strength = np.sort(beyond.reshape(len(backs), -1), axis=1)[:, -15]
    return np.asarray(strength > max(MARK, 3 * np.median(strength)))


def _art_reaches_edge(back: Values) -> bool:
    """Whether the colour changes quickly along two or more sides. On a solid border only the light changes it."""
    smooth = np.log(np.exp(cv2.blur(back, (3, 3))) + 40)  # a dark colour's noise is no art
    sides = (smooth[0, 6:-6], smooth[-1, 6:-6], smooth[6:-6, 0], smooth[6:-6, -1])
    changes = [np.percentile(np.abs(side[8:] - side[:-8]).max(axis=1), 85) for side in sides]
    return bool(sorted(changes)[-2] > BUSY_EDGE)
