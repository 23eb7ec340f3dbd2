"""Show a person what was read: the picture with its lines outlined, and one line's crop."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from checker.model import Back, Box, LeftOut, Level, Line, Picture, Report, Scan
from checker.vision.images import open_picture

__all__ = ["LEGEND", "Outline", "ShownPicture", "back_marks", "card_marks", "list_marks"]

Outline = tuple[Box, str, str]  # what to outline, its colour and its label
SURE, UNSURE, FAULT, NEUTRAL = "#0a9b3f", "#f07c00", "#e01414", "#555555"
LEFT_OUT = "#8a2be2"
LEGEND = "Green: read for sure. Orange: in doubt. Red: breaks a rule. Grey: struck out. Purple: left out."
SHOWN_PIXELS = 3_000_000
CROP_HEIGHT = 72
SURROUNDINGS = 0.1  # the share of the picture that is kept around the marks, so that a missed line shows
# Degrees that the writing runs at, clockwise, and the turn that sets it upright.
_TURNS = {90: Image.Transpose.ROTATE_90, 180: Image.Transpose.ROTATE_180, 270: Image.Transpose.ROTATE_270}


class ShownPicture:
    """A picture opened for showing. Its methods take boxes in the pixels of the file."""

    def __init__(self, picture: Picture) -> None:
        self.image, self.scale = open_picture(picture, "RGB", SHOWN_PIXELS)

    def crop(self, box: Box) -> Image.Image:
        """The line, level and upright, with a little of its surroundings."""
        top_left, top_right, bottom_right, bottom_left = (complex(*point) / self.scale for point in box)
        down = (bottom_left - top_left + bottom_right - top_right) / 2
        along = (top_right - top_left) / max(abs(top_right - top_left), 1) * abs(down)
        corners = [
            top_left - 0.6 * along - 0.2 * down,
            bottom_left - 0.6 * along + 0.2 * down,
            bottom_right + 0.6 * along + 0.2 * down,
            top_right + 0.6 * along - 0.2 * down,
        ]
        width = round(CROP_HEIGHT * abs(corners[3] - corners[0]) / max(abs(corners[1] - corners[0]), 1))
        quad = [value for corner in corners for value in (corner.real, corner.imag)]
        size = (max(width, 1), CROP_HEIGHT)
        return self.image.transform(size, Image.Transform.QUAD, quad, Image.Resampling.BICUBIC, fillcolor="white")

    def outlined(self, marks: Sequence[Outline], below: bool = False) -> Image.Image:
        """The picture with the marks drawn, upright and trimmed. Labels go right of their boxes, or `below` them."""
        boxes = [[complex(*point) / self.scale for point in box] for box, _, _ in marks]
        # The marks' mean direction says which way is up. What was left out may lie any way, and has no say.
        sides = [box[1] - box[0] for box, mark in zip(boxes, marks, strict=True) if mark[1] != LEFT_OUT]
        direction = sum(side / max(abs(side), 1) for side in sides)
        turn = round(math.degrees(math.atan2(direction.imag, direction.real)) / 90) % 4 * 90
        image = self.image.transpose(_TURNS[turn]) if turn else self.image.copy()
        old_centre, new_centre = complex(*self.image.size) / 2, complex(*image.size) / 2
        draw = ImageDraw.Draw(image)
        drawn: list[complex] = []
        for box, (_, colour, label) in zip(boxes, marks, strict=True):
            corners = [(corner - old_centre) * (-1j) ** (turn // 90) + new_centre for corner in box]
            drawn += corners
            height = min(max(abs(corners[3] - corners[0]), 8), max(image.size) / 40)
            margin = 0.15 * height
            points = [(c.real + side * margin, c.imag) for c, side in zip(corners, (-1, 1, 1, -1), strict=True)]
            draw.line([*points, *points[:2]], colour, max(round(height / 9), 2), joint="curve")
            font = ImageFont.load_default(max(0.7 * height, max(image.size) / 85))
            place, anchor = (points[3], "lt") if below else ((points[1][0] + margin, points[1][1] + height / 2), "lm")
            if label:  # on a tag, since thin coloured letters vanish on paper
                draw.rectangle(draw.textbbox(place, label, font, anchor, stroke_width=3), colour)
                draw.text(place, label, "white", font, anchor)
        if not drawn:
            return image
        room = SURROUNDINGS * max(image.size)
        xs, ys = [point.real for point in drawn], [point.imag for point in drawn]
        right, bottom = min(max(xs) + room, image.width), min(max(ys) + room, image.height)
        return image.crop((max(min(xs) - room, 0), max(min(ys) - room, 0), right, bottom))


def card_marks(scan: Scan, picture: int) -> list[Outline]:
    """Marks for the cards and slab labels in the picture with this index."""
    marks = [
        (scanned.box, SURE if scanned.card.sure else UNSURE, f"{number} {(scanned.card.name or '?')[:16]}")
        for number, scanned in enumerate(scan.cards, 1)
        if scanned.box and scanned.picture == picture
    ]
    return marks + [(label.box, NEUTRAL, label.grader or "slab") for label in scan.labels if label.picture == picture]


def back_marks(backs: Sequence[Back], picture: int, first: int = 1) -> list[Outline]:
    """Marks for the backs in the picture with this index. `first` is the number that labels `backs[0]`."""
    return [
        (back.box, UNSURE if back.odd else SURE, f"{number} {back.reason or ''}")
        for number, back in enumerate(backs, first)
        if back.picture == picture
    ]


def list_marks(report: Report, picture: int, specks: bool = False) -> list[Outline]:
    """Marks for the list's lines in the picture with this index. `specks` adds specks and the form's own print."""
    deck = report.deck
    marks: list[tuple[Line, str, str]] = [(line, UNSURE, "?") for line in deck.questions]
    marks += [(line, NEUTRAL, "struck") for line in deck.struck]
    for index, entry in enumerate(deck.entries):
        colour = UNSURE if not entry.sure else FAULT if report.level_of(index) is Level.ILLEGAL else SURE
        marks.append((entry.line, colour, "" if colour == SURE else f"line {index + 1}"))
    for line in deck.left_out:
        is_small = line.text in (LeftOut.SPECK, LeftOut.FORM)
        if specks or not is_small:
            marks.append((line, LEFT_OUT, "" if is_small else "left out"))
    if deck.other_sheets:
        sheets = enumerate((deck, *deck.other_sheets), 1)
        marks += [(sheet.outline, UNSURE, f"sheet {number}") for number, sheet in sheets if sheet.outline]
    return [(line.box, colour, label) for line, colour, label in marks if line.box and line.picture == picture]
