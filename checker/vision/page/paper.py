"""Find the sheets of paper in a photo, and part each from the table, the cards and the other sheets.

With its writing filled in, a photo falls into smooth surfaces. A sheet is a written surface, with those that only a
shadow or a fold parts from it. Where that finds nothing to leave out, the whole picture is the page.
"""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from checker.vision.images import Colour, Gray
from checker.vision.page import outlines
from checker.vision.page.cores import Cores
from checker.vision.page.outlines import hull_of
from checker.vision.page.region import Points
from checker.vision.pixels import Mask, block, closed, components, dilated, eroded, opened, resized

SIDE = 800  # pixels on the long side of the reduced picture in which sheets are searched for
EDGE_STEP = 0.085  # the least step in log brightness that parts two surfaces; one in hue must be larger
NEAR = 25  # pixels across the block within which two surfaces touch
DEEPEST_SHADOW = 0.5  # of the paper's brightness
DEEPEST_WRITTEN_SHADOW = 0.2  # the same where the shadow holds writing, which a dark table does not
SAME_HUE = 0.2  # the most by which the log ratios of colours differ within one sheet
NOTCHED = 0.12  # the share of the smaller part by which two parts of one sheet may fall short of their hull
SPANNED_TABLE = 0.005  # how much table a sheet's hull may hold, against its area
COVER_LINES = 7  # what lies on a sheet is at least this many line cores thick
BUSY = 0.25  # the share of edges in a card's picture; a patch of highlighter has fewer
LONGEST_SHEET = 2.2  # against its width


@dataclass(frozen=True, eq=False)
class Sheet:
    """One written sheet of paper in a photo."""

    mask: Mask  # in the reduced picture
    scale: float  # the reduced picture's size against the photo's
    cores: Cores
    whole: bool = True  # false if the picture's edge or another sheet cuts it off
    covers: tuple[Points, ...] = ()  # the corners of what lies on it

    @property
    def corners(self) -> Points:
        """In the photo's pixels, clockwise from the top left."""
        return outlines.corners(self.mask) / self.scale

    def alone(self, image: Gray) -> Gray:
        """The picture with blank paper painted over all else."""
        if self.mask.all():
            return image
        small = resized(image, *self.mask.shape[::-1])
        ground = cv2.morphologyEx(small, cv2.MORPH_CLOSE, block(11)).astype(np.float32)
        inner = cv2.erode(self.mask.astype(np.float32), block(5))
        paint = np.full_like(ground, np.median(ground[self.mask]))
        for reach in (61, 21, 7):  # so that the paint meets the paper in the paper's own shade
            weight = cv2.blur(inner, (reach, reach))
            paint = (cv2.blur(ground * inner, (reach, reach)) + 0.02 * paint) / (weight + 0.02)
        kept = cv2.blur(self.mask.astype(np.float32), (2, 2))
        # In bytes, and with the paint weighed while it is small, since the photo has twenty times the pixels.
        share, rest = (
            cv2.resize(part.astype(np.uint8), image.shape[::-1]) for part in (255 * kept, paint - paint * kept)
        )
        return np.asarray(cv2.add(cv2.multiply(image, share, share, scale=1 / 255), rest, rest), np.uint8)


def reduced(photo: Colour, shape: tuple[int, ...]) -> Colour:
    """The photo, or a copy of it, at the size at which a picture of this `shape` is searched."""
    height, width = (max(round(side * min(SIDE / max(shape), 1)), 1) for side in shape)
    return photo if photo.shape[:2] == (height, width) else resized(photo, width, height)


def find_sheets(photo: Colour, shape: tuple[int, ...], cores: Cores) -> list[Sheet]:
    """The written sheets, the likeliest to be the list first.

    `cores` are the photo's lines of writing, in a picture of this `shape`. `photo` may be a smaller copy of that.
    """
    scale = min(SIDE / max(shape), 1)
    scene = _Scene(reduced(photo, shape), cores, scale)
    sides = scene.gray.shape[::-1]
    everything = [Sheet(np.ones(sides[::-1], bool), scale, cores)]
    if min(sides) < 100 or not cores.long.any() or scene.is_a_screen():
        return everything
    surfaces = [part for mask in scene.written_surfaces() for part in scene.parted_at_necks(mask)]
    surfaces = list(filter(scene.is_written, surfaces))
    pieces = [piece for mask in surfaces for piece in outlines.unstacked(mask, scene.gray, scene.bands)]
    pieces.sort(key=scene.prominence, reverse=True)
    sheets: list[Sheet] = []
    taken = np.zeros(sides[::-1], bool)
    for index, piece in enumerate(pieces):
        if np.count_nonzero(piece & ~taken) > 0.5 * np.count_nonzero(piece):
            hull = hull_of(piece)
            others = [
                other for other in pieces[index + 1 :] if 2 * np.count_nonzero(other & hull) < np.count_nonzero(other)
            ]
            sheet = scene.sheet(piece, np.any([taken, *others], axis=0), first=sheets[0] if sheets else None)
            taken |= hull | sheet.mask
            if sheet.cores.long.any():
                sheets.append(sheet)
    # Writing that lies mostly on no sheet shows that the surfaces were not paper.
    on_sheets = sum(sheet.cores.length.sum() for sheet in sheets)
    return sheets if on_sheets > 0.5 * cores.length[cores.long].sum() else everything


@dataclass(frozen=True)
class _Scene:
    """The reduced photo, and what is worked out from it. `cores` stay in the full photo's pixels."""

    photo: Colour
    cores: Cores
    scale: float
    _parted: dict[bytes, list[Mask]] = field(default_factory=dict)  # a cache for `parted_at_necks`

    @cached_property
    def gray(self) -> Gray:
        return np.asarray(cv2.cvtColor(self.photo, cv2.COLOR_RGB2GRAY), np.uint8)

    @cached_property
    def thickness(self) -> float:
        """The usual thickness of a core, in pixels of the reduced photo."""
        return float(np.median(self.cores.thickness[self.cores.long])) * self.scale

    @cached_property
    def writing(self) -> Mask:
        """A thin line along each long core."""
        mask = np.zeros(self.gray.shape, np.uint8)
        lines = (self.cores.ends[self.cores.long] * self.scale).round().astype(np.int32)
        cv2.polylines(mask, list(lines), False, (1,), 2)
        return mask > 0

    @cached_property
    def bands(self) -> Mask:
        """The lines of `writing`, widened to about the height of the letters."""
        return dilated(self.writing, 1.5 * self.thickness)

    @cached_property
    def ground(self) -> NDArray[np.float32]:
        """The logarithm of the brightness under the writing, and two measures of its hue."""
        reach = np.clip(1.1 * self.thickness, 7, 25)
        filled = cv2.medianBlur(cv2.morphologyEx(self.photo, cv2.MORPH_CLOSE, block(reach)), 5)
        red, green, blue = cv2.split(np.log(filled.astype(np.float32) + 12))
        return np.dstack([(red + 2 * green + blue) / 4, red - green, blue - green]).astype(np.float32)

    @cached_property
    def edges(self) -> Mask:
        steps = cv2.morphologyEx(self.ground, cv2.MORPH_GRADIENT, block(5))
        return np.asarray(cv2.inRange(steps, np.zeros(3), EDGE_STEP / np.array([1, 0.8, 0.6])) == 0)

    @cached_property
    def surfaces(self) -> list[Mask]:
        """The larger areas with no edge in them, the largest first."""
        labels, stats = components(opened(~self.edges, 5), connectivity=4)
        areas = stats[1:, cv2.CC_STAT_AREA]
        return [labels == index + 1 for index in np.argsort(-areas)[:24] if areas[index] > 0.002 * labels.size]

    def is_a_screen(self) -> bool:
        """Whether it is a screenshot: mostly a few exact shades, or with light writing on dark."""
        shades = np.sort(np.bincount(self.gray.ravel()))
        low, middle, high = np.percentile(self.gray[self.bands], [3, 50, 97])
        return bool(shades[-3:].sum() > 0.7 * self.gray.size or high - middle > 2 * (middle - low) + 10)

    def written_surfaces(self) -> list[Mask]:
        """The surfaces with writing, joined where only a shadow or a fold parts them."""
        waiting = list(filter(self.is_written, self.surfaces))
        joined = []
        while waiting:
            sheet = waiting.pop(0)
            while (index := self._next_part(sheet, waiting)) is not None:
                sheet = sheet | waiting.pop(index)
            joined.append(closed(sheet, 15))
        return joined

    def parted_at_necks(self, surface: Mask) -> list[Mask]:
        """The surface cut where it narrows, the broadest part first. A pale card can join a sheet to other things."""
        if (key := np.packbits(surface).tobytes()) not in self._parted:
            self._parted[key] = self._parted_at_necks(surface)
        return self._parted[key]

    def _ground_of(self, mask: Mask, every: int = 1) -> NDArray[np.float32]:
        """The median `ground` of the mask's pixels, or of one in `every` so many."""
        return np.asarray(np.median(self.ground.reshape(-1, 3).take(np.flatnonzero(mask)[::every], axis=0), axis=0))

    def _unlike(self, paper: NDArray[np.float32], darkest: float = -np.inf) -> Mask:
        """Where the ground has another hue than this paper's, or is darker by more than the log step `darkest`."""
        low, high = paper + np.array([[darkest, -SAME_HUE, -SAME_HUE], [np.inf, SAME_HUE, SAME_HUE]]).clip(-99, 99)
        return np.asarray(cv2.inRange(self.ground, low, high) == 0)

    def _parted_at_necks(self, surface: Mask) -> list[Mask]:
        table = hull_of(surface) & ~surface & self._unlike(self._ground_of(surface, 7), np.log(DEEPEST_SHADOW))
        body = (
            outlines.body_of(surface) if np.count_nonzero(table) > SPANNED_TABLE * np.count_nonzero(surface) else None
        )
        if body is None or np.count_nonzero(table & hull_of(body)) > 0.3 * np.count_nonzero(table):
            return [surface]
        count, labels = cv2.connectedComponents(opened(surface & ~body, 7).astype(np.uint8))
        parts = [part for label in range(1, count) if self.is_written(part := np.asarray(labels == label))]
        if any(self._share_lines(body, part) for part in parts):
            return [surface]
        return [body, *(piece for part in parts for piece in self.parted_at_necks(part))]

    def is_written(self, surface: Mask) -> bool:
        return bool(np.count_nonzero(surface & self.writing) > 3 * self.thickness)

    def _share_lines(self, one: Mask, other: Mask) -> bool:
        """Whether lines of writing run from one to the other."""
        in_one, in_other = (self._holds(mask, self.cores.along).any(axis=1) for mask in (one, other))
        return bool((in_one & in_other & self.cores.long).sum() >= 2)

    def _next_part(self, sheet: Mask, parts: list[Mask]) -> int | None:
        """The index of the first part that is more of the same sheet."""
        near_sheet, touching = dilated(sheet, NEAR), []
        for index, part in enumerate(parts):
            if self._share_lines(sheet, part):
                return index
            if self._is_same_shade(sheet, near_sheet, part):
                if _make_a_sheet(sheet, part):
                    return index
                touching.append(index)
        return next((index for index in touching if self._bodies_make_a_sheet(sheet, parts[index])), None)

    def _is_same_paper(self, sheet: Mask, near_sheet: Mask, part: Mask) -> bool:
        """Whether the two differ only as light and shade, and together have a sheet's shape."""
        return self._is_same_shade(sheet, near_sheet, part) and (
            _make_a_sheet(sheet, part) or self._bodies_make_a_sheet(sheet, part)
        )

    def _is_same_shade(self, sheet: Mask, near_sheet: Mask, part: Mask) -> bool:
        """Whether the two touch, and differ where they do only as light and shade."""
        if np.count_nonzero(near_sheet & part) < 30:
            return False
        step = self._ground_of(near_sheet & part) - self._ground_of(dilated(part, NEAR) & sheet)
        deepest = DEEPEST_WRITTEN_SHADOW if self.is_written(part) else DEEPEST_SHADOW
        return bool(abs(step[0]) <= -np.log(deepest) and np.abs(step[1:]).max() <= SAME_HUE)

    def _bodies_make_a_sheet(self, one: Mask, other: Mask) -> bool:
        """As `_make_a_sheet`, but without any card that touches one of them. This is slow, so it is tried last."""
        return _make_a_sheet(self.parted_at_necks(one)[0], self.parted_at_necks(other)[0])

    def _holds(self, mask: Mask, points: Points) -> NDArray[np.bool_]:
        """The mask's value at each of these points of the full photo."""
        x, y = np.moveaxis(np.clip(points * self.scale, 0, np.array(mask.shape[::-1]) - 1).astype(int), -1, 0)
        return np.asarray(mask[y, x])

    def prominence(self, piece: Mask) -> float:
        """How likely the piece is to be the list, which is large, full of writing and near the middle."""
        hull = hull_of(piece)
        moments = cv2.moments(hull.view(np.uint8), binaryImage=True)
        area, x, y = moments["m00"], moments["m10"], moments["m01"]
        off_centre = np.hypot(x / area / hull.shape[1] - 0.5, y / area / hull.shape[0] - 0.5)
        return float(np.sqrt(area * np.count_nonzero(piece & self.writing)) * np.exp(-((off_centre / 0.3) ** 2)))

    def sheet(self, piece: Mask, others: Mask, first: Sheet | None) -> Sheet:
        """The Sheet around a written piece. `others` masks the other sheets, and `first` is the list's, if known."""
        hull = hull_of(piece)
        # A count may stand alone beyond a shadow's edge, so blank paper beside the sheet is not left out.
        near = dilated(piece, NEAR)
        blank = [
            part for part in self.surfaces if not self.is_written(part) and (near & part).any() and _is_plain(part)
        ]
        paper = np.any([piece, *(part for part in blank if self._is_same_paper(piece, near, part))], axis=0)
        paper = closed(paper, 13)
        covers = self._covers(hull & ~paper & ~others, self._ground_of(piece, 7))
        mask = (hull | paper) & ~np.any([others, *covers], axis=0)
        # Keep the strip at the picture's edge, so that writing which runs off the picture is known to be cut off.
        mask = mask | outlines.out_to_the_frame(mask, 8) & ~others
        cores = self.cores.where(self._holds(mask, self.cores.along).mean(axis=1) > 0.5)
        corners = tuple(outlines.corners(cover) / self.scale for cover in covers)
        return Sheet(mask, self.scale, cores, self._is_whole(hull, cores, first), corners)

    def _covers(self, rest: Mask, paper: NDArray[np.float32]) -> list[Mask]:
        """Cards and fingers: thick patches of another colour, which are full of edges or bear no writing."""
        reach = max(COVER_LINES * self.thickness, 21)
        count, labels = cv2.connectedComponents(opened(rest, reach).astype(np.uint8))
        patches = [rest & dilated(np.asarray(labels == label), reach) for label in range(1, count)]
        foreign = self._unlike(paper)
        return [
            patch
            for patch in patches
            if foreign[patch].mean() > 0.3 and (self.edges[patch].mean() > BUSY or not (patch & self.writing).any())
        ]

    def _is_whole(self, hull: Mask, cores: Cores, first: Sheet | None) -> bool:
        """False if the sheet is cut by the picture's edge, or sticks out from under something."""
        inner = eroded(hull, 2 * self.thickness + 5)
        runs_out = (~self._holds(inner, cores.along[cores.long])).mean(axis=1).max(initial=0) > 0.5
        width, length = sorted(cv2.minAreaRect(outlines.corners(hull).astype(np.float32))[1])
        is_an_end = first and length > LONGEST_SHEET * width and length**2 > 0.3 * first.mask.sum()
        lies_under = first and outlines.is_notched(hull, first.mask)
        return not (outlines.share_on_the_frame(hull) > 0.08 or runs_out or is_an_end or lies_under)


def _make_a_sheet(one: Mask, other: Mask) -> bool:
    """Whether the two together are nearly convex, as the parts of one sheet are."""
    hulls = closed(hull_of(one) | hull_of(other), 15)
    return bool(
        np.count_nonzero(hull_of(hulls) & ~hulls) < NOTCHED * min(np.count_nonzero(one), np.count_nonzero(other))
    )


def _is_plain(surface: Mask) -> bool:
    """Whether the surface has few small holes. A speckled table is full of them."""
    return bool(np.count_nonzero(closed(surface, 21)) < 1.06 * np.count_nonzero(surface))
