"""Handwritten pages as they lie on a desk, and the ways in which people correct them."""

from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from checker import Document
from scripts.simulate import HAND, PEN, draw_list, encoded
from tests.helpers import cards, shared_checker

MINE = ["4 Dreepy TWM 128", "2 Munkidori TWM 95", "4 Night Stretcher", "3 Tera Orb", "2 Rescue Board"]
MINE += ["45 Psychic Energy"]
THEIRS = ["3 Budew PRE 4", "4 Nest Ball", "2 Super Rod", "4 Crispin", "2 Counter Catcher", "12 Fire Energy"]
LEFT, FIRST_ROW, PITCH = 130, 190, 64  # where `draw_list` writes
FACE = ImageFont.truetype(HAND, 46)


def check(image, format="pokemon-standard"):
    return shared_checker(format).check(Document("picture", image if isinstance(image, bytes) else encoded(image)))


def typed(lines):
    return cards(shared_checker("pokemon-standard").check_text("\n".join(lines)))


def sheet(lines, size=(900, 1150)):
    return draw_list(lines, HAND, colours=(PEN, "#fafafa")).crop((0, 0, *size))


def write(page, text, x, row):
    """Returns where the writing ends."""
    ImageDraw.Draw(page).text((x, FIRST_ROW + row * PITCH), text, PEN, FACE, anchor="ls")
    return x + FACE.getlength(text)


def cross_out(page, kind, left, right, row):
    middle, x = FIRST_ROW + row * PITCH - 14, np.linspace(left - 4, right + 4, 600)
    turns = np.arange(left - 4, right + 8, 11)
    strokes = {
        "wave": [np.column_stack([x, middle + 13 * np.sin(x / 6)])],
        "zigzag": [np.column_stack([turns, middle + 17 * (-1) ** np.arange(len(turns))])],
        "loops": [np.column_stack([x + 13 * np.cos(x / 3.5), middle + 15 * np.sin(x / 3.5)])],
        "slashes": [[(at, middle + 20), (at + 26, middle - 20)] for at in np.arange(left - 4, right, 30)],
        "cross": [[(x[0], middle + way), (x[-1], middle - way)] for way in (-18, 18)],
    }[kind]
    for stroke in strokes:
        ImageDraw.Draw(page).line([tuple(point) for point in stroke], PEN, 3)


def on_a_desk(*things, size=(1500, 1900), speckled=False):
    """Each thing is a picture, its left, its top and its tilt. Later ones lie on top, and cast a thin shadow."""
    random = np.random.default_rng(1)
    grain = cv2.resize(random.normal(0, 26 if speckled else 3, (size[1] // 9, size[0] // 9)), size)
    desk = Image.fromarray((np.array([112, 92, 74]) + grain[..., None]).clip(0, 255).astype(np.uint8))
    for picture, left, top, tilt in things:
        turned = picture.convert("RGBA").rotate(tilt, Image.Resampling.BICUBIC, expand=True)
        for shift in (-2, 2):
            desk.paste("#404040", (left + shift, top + shift), turned.getchannel("A").point(lambda value: value // 4))
        desk.paste(turned, (left, top), turned)
    lit = cv2.GaussianBlur(np.asarray(desk) * np.linspace(0.92, 0.78, size[0])[:, None], (0, 0), 0.7)
    return Image.fromarray((lit + random.normal(0, 2, (*size[::-1], 1))).clip(0, 255).astype(np.uint8))


@cache
def two_whole_sheets():
    return encoded(on_a_desk((sheet(MINE), 150, 150, 2), (sheet(THEIRS, (760, 900)), 1250, 250, -4), size=(2200, 1500)))


@cache
def ones_like_sevens():
    """Legal if the three odd marks are ones. Each has a flag as long and nearly as level as the bar of a 7."""
    page = sheet([*MINE[:4], "", "", "", "22 Psychic Energy", "22 Fire Energy"])
    for row, name in enumerate(["Unfair Stamp", "Carmine", "Rescue Board"], 4):
        base = FIRST_ROW + row * PITCH
        ImageDraw.Draw(page).line([(LEFT - 2, base - 26), (LEFT + 16, base - 32), (LEFT + 11, base)], PEN, 3)
        write(page, name, LEFT + 36, row)
    return encoded(on_a_desk((page, 280, 330, 1)))
