"""Drawn pictures, from which the quantiser learns how large each layer's values get.

They are made from the built-in card names and the fonts in scripts/fonts. No picture that the reader is measured on
takes part.
"""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from card_db.store import built_in
from checker.vision.engines.base import STRIP_HEIGHT
from checker.vision.images import Gray
from checker.vision.pixels import full_contrast, rescaled
from scripts import simulate

FONTS = (simulate.PRINT, simulate.PRINT.with_name("VeraBd.ttf"), simulate.HAND, simulate.SLANTED_HAND)


def entries(random: np.random.Generator, number: int) -> list[str]:
    """Lines as a list has them, and the ends of such lines, which are as short as the print on a card."""
    cards = [str(card) for card in built_in("pokemon")]
    lines = [f"{random.integers(1, 13)}{random.choice(['', '', 'x'])} {card}" for card in random.choice(cards, number)]
    lines = [line.upper() if random.random() < 0.15 else line for line in lines]
    return [line if random.random() < 0.7 else line[-random.integers(1, 12) :].strip() for line in lines]


def strips(random: np.random.Generator, number: int, scrawled: float = 0.1) -> list[Gray]:
    """Lines for the recogniser. The share `scrawled` is upside down or too shaky to read."""
    return [_strip(random, line, random.random() < scrawled) for line in entries(random, number)]


def _strip(random: np.random.Generator, text: str, scrawled: bool) -> Gray:
    face = ImageFont.truetype(FONTS[random.integers(len(FONTS))], random.uniform(24, 46))
    image = Image.new("L", (round(face.getlength(text)) + 24, STRIP_HEIGHT))
    ImageDraw.Draw(image).text((12, 24 + random.uniform(-4, 4)), text, 255, face, anchor="lm")
    ink = cv2.resize(np.asarray(image, np.float32) / 255, None, fx=random.uniform(0.7, 1.5), fy=1)
    ink = ink[:, : ink.shape[1] // 2 * 2]
    y, x = np.indices(ink.shape, np.float32)
    shake = random.uniform(0, 7 if scrawled else 2.5)
    slant = np.float32(random.uniform(-0.3, 0.3)) * (y - 24)
    dx, dy = (shake * _smooth_noise(random, ink.shape, 12) for _ in "xy")
    ink = cv2.remap(ink, x + dx + slant, y + dy, cv2.INTER_LINEAR) ** random.uniform(0.5, 3)
    if scrawled and random.random() < 0.5:
        ink = ink[::-1, ::-1]
    if random.random() < 0.4:  # as ink that was taken off its paper
        return np.asarray(245 - 225 * ink, np.uint8)
    return _on_a_ground(random, np.asarray(ink, np.float32))


def _on_a_ground(random: np.random.Generator, ink: np.ndarray) -> Gray:
    """The ink on paper or a card's art: dark or light, blurred and grainy."""
    ground = 200 + random.exponential(14) * _smooth_noise(random, ink.shape, int(random.integers(6, 60)))
    shades = cv2.GaussianBlur(ground * (1 - random.uniform(0.4, 1) * ink), (0, 0), random.uniform(0.3, 1.8))
    gray = (shades + random.normal(0, random.uniform(0, 6), ink.shape)).clip(0, 255).astype(np.uint8)
    gray = 255 - gray if random.random() < 0.15 else gray
    return full_contrast(gray) if random.random() < 0.7 else gray


def _smooth_noise(random: np.random.Generator, shape: tuple[int, ...], grain: float) -> np.ndarray:
    coarse = random.standard_normal([int(side / grain) + 2 for side in shape], np.float32)
    return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)


def pages(random: np.random.Generator, number: int) -> list[Gray]:
    """Pictures for the detector: lists on a table, parts of them from close by, and print on a busy ground."""
    return [_page(random, busy=index % 3 == 2) for index in range(number)]


def _page(random: np.random.Generator, busy: bool) -> Gray:
    font, columns = FONTS[random.integers(len(FONTS))], int(random.integers(1, 3))
    page = simulate.draw_list(entries(random, 34 * columns), font, columns, ruled=random.random() < 0.5)
    if not busy:
        page = simulate.photograph(page, int(random.integers(1000)), int(random.choice([0, 0, 0, 1, 2])), 1400)
    gray = rescaled(np.asarray(page.convert("L")), random.uniform(500, 1500) / max(page.size), 32)
    top, left = (random.integers(max(side - 512, 1)) for side in gray.shape)
    gray = gray[top : top + 512, left : left + 512]
    return _on_a_ground(random, 1 - gray / np.float32(255)) if busy else full_contrast(gray)
