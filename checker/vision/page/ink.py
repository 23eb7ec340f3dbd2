"""Separate ink from paper, shadow and ruling."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.vision.images import Gray
from checker.vision.pixels import Mask, block, components, dilated, percentile

Ink = NDArray[np.float32]  # 0 for paper, about 1 for the middle of a stroke
FAINT, FIRM = 0.22, 0.45  # levels of Ink: the least that is part of a mark, and the least that shows a mark is real
RULE_LEANS = (-0.14, -0.105, -0.07, -0.035, 0.035, 0.07, 0.105, 0.14)  # slopes to try, as x for each y
FEWEST_RULES = 4  # so many lines must lean alike to be ruling, since a lone one may strike out a block
PALE_LINE = 0.6  # a line paler than this share of the page's fainter lines is measured by its own darkness


def paper_level(image: Gray, reach: float) -> Gray:
    """The image with every dark mark narrower than `reach` pixels filled in."""
    smooth = cv2.blur(image, (3, 3))
    return np.asarray(cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, block(reach)), np.uint8)


def darkness(image: Gray, reach: float) -> Ink:
    """How much darker than its paper each pixel is, from 0 to 1. Marks wider than `reach` pixels count as paper."""
    paper = paper_level(image, reach)
    return np.asarray(np.divide(cv2.subtract(paper, image), np.maximum(paper, 24), dtype=np.float32))


def dark_on_light(image: Gray, cores: Mask, size: float) -> Gray:
    """The image with all its writing dark: a dark screenshot is inverted, and so is a single light-on-dark line."""
    _, stats = components(cores)
    boxes = []
    for x, y, width, height, area in stats[1:]:
        reach = int(0.45 * size)
        window = np.s_[max(y - reach, 0) : y + height + reach, max(x - reach, 0) : x + width + reach]
        # Bright paper beside a line in deep shadow is not light writing, so the core must show it too.
        boxes.append((window, area, _is_light(image[window]) and _is_light(image[y : y + height, x : x + width], 0.5)))
    inverted = sum(area * (1 if light else -1) for _, area, light in boxes) > 0
    image = 255 - image if inverted else image.copy()
    for window, _, light in boxes:
        if light != inverted:
            image[window] = 255 - image[window]
    return image


def _is_light(patch: Gray, lead: float = 1.5) -> bool:
    """Whether the patch is light on dark: its lightest pixels stand out `lead` times as far as its darkest."""
    low, middle, high = (percentile(patch[::2, ::2], percent) for percent in (2, 50, 98))
    return bool(high - middle > lead * (middle - low) + 10)


def find_ink(image: Gray, cores: Mask, size: float) -> Ink:
    """The ink of an upright page, without its ruling. `size` is about the height of a capital in pixels."""
    dark = darkness(image, 0.9 * size)
    noise = min(float(np.median(dark[::4, ::4])) * 1.5, 0.2)
    ink = np.empty_like(dark)
    for window, level in _full_darkness(dark, cores, size):
        np.multiply(dark[window] - noise, 1 / max(level - noise, 0.08), out=ink[window])
    return _without_ruling(np.clip(ink, 0, 1.3, out=ink), cores, size)


def _full_darkness(dark: Ink, cores: Mask, size: float) -> Iterator[tuple[tuple[slice, slice], float]]:
    """The darkness that counts as full ink: on the whole page, and then around each line in pencil or a pale pen."""
    labels, stats = components(cores)
    lines = [
        (percentile(dark[y : y + height, x : x + width][labels[y : y + height, x : x + width] == label], 95), label)
        for label, (x, y, width, height, _) in enumerate(stats)
        if label and width > 2 * size
    ]
    usual = float(np.percentile([level for level, _ in lines], 25)) if lines else 0.5
    yield np.s_[:, :], usual
    for level, label in lines:
        if level < PALE_LINE * usual:
            x, y, width, height, _ = stats[label]
            above, before = round(0.5 * size), round(2 * size)  # the detector may have missed the count
            yield np.s_[max(y - above, 0) : y + height + above, max(x - before, 0) : x + width + above], level


def _upright_rules(levels: Gray, size: float) -> Gray:
    """The long vertical lines. They may lean, since the page was set upright by its writing's drifting margins."""
    wide = np.asarray(cv2.dilate(levels, block(3, 1)), np.uint8)
    rules = cv2.morphologyEx(wide, cv2.MORPH_OPEN, block(1, 3.4 * size))
    for lean in RULE_LEANS:
        # A quick test first, on every fourth row of pixels: a long line would show there too.
        if _leaning_lines(wide[::4], 4 * lean, 5 * size / 4 - 3)[0].max() <= 15:
            continue
        leaning, shear = _leaning_lines(wide, lean, 5 * size)
        if (np.diff((leaning.max(axis=0) > 15).astype(int)) > 0).sum() >= FEWEST_RULES:
            back = cv2.warpAffine(leaning, shear, levels.shape[::-1], flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)
            rules = np.maximum(rules, back)
    return np.asarray(rules, np.uint8)


def _leaning_lines(levels: Gray, lean: float, length: float) -> tuple[Gray, NDArray[np.float64]]:
    """The lines of this lean and at least this length, sheared upright; and the matrix of that shear."""
    height, width = levels.shape
    room = round(abs(lean) * height)
    shear = np.array([[1, lean, room if lean < 0 else 0], [0, 1, 0]])
    sheared = cv2.warpAffine(levels, shear, (width + room, height), flags=cv2.INTER_NEAREST)
    return np.asarray(cv2.morphologyEx(sheared, cv2.MORPH_OPEN, block(1, length)), np.uint8), shear


def _without_ruling(ink: Ink, cores: Mask, size: float) -> Ink:
    """The ink without long straight lines. A line that ends where the writing does is a strike, and stays."""
    levels = (ink * 190).astype(np.uint8)
    vertical = _upright_rules(levels, size)
    horizontal = cv2.morphologyEx(cv2.dilate(levels, block(1, 3)), cv2.MORPH_OPEN, block(2.4 * size, 1))
    near_writing = dilated(cores, 2 * size, 1)
    labels, stats = components(horizontal > 15)
    for label, (x, y, width, height, _) in enumerate(stats[1:], 1):
        window = np.s_[y : y + height, x : x + width]
        rule, strength = labels[window] == label, horizontal[window]
        free = ~(rule & near_writing[window]).any(axis=0)
        # A strike may touch a rule, so take out only as much darkness as the line has away from the writing.
        darkest = np.median((strength * rule).max(axis=0)[free]) * 1.3 if free.sum() > 2 * size else 0
        strength[rule] = np.minimum(strength[rule], darkest)
    ruling, rest = np.maximum(horizontal, vertical), np.minimum(ink, 1)
    ruled = np.flatnonzero(ruling > 0)
    shares = ruling.take(ruled) / np.float32(190)
    rest.put(ruled, np.clip(ink.take(ruled) - shares, 0, 1) / np.maximum(1 - shares, 0.6))
    # Where a rule is darker than usual, slivers of it are left, and would read as 1 or as a dash.
    count, parts = cv2.connectedComponents((rest > FAINT).view(np.uint8))
    inked = np.flatnonzero(rest > FAINT)
    marks, off_rule = np.asarray(parts, np.int32).take(inked), ~dilated(ruling > 0.12 * 190, 3).take(inked)
    strong = np.bincount(marks, rest.take(inked) > 0.75, count) > 0.1 * np.bincount(marks, minlength=count)
    slivers = (np.bincount(marks, off_rule, count) < 3) & ~strong
    rest.put(inked[slivers[marks]], 0)
    return np.asarray(rest, np.float32)
