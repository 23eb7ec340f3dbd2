"""Pen strokes: the ways that people form digits, and the ways that they cross things out."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Ink = NDArray[np.float32]
Stroke = NDArray[np.float64]  # [point, 2]

# Each form is a list of points in a box 60 wide and 100 high. A comma is a corner, and a semicolon lifts the pen.
FORMS = {
    "0": [
        "35 0 8 20 2 60 22 99 50 80 58 35 42 4 25 6",
        "28 3 5 35 8 85 30 100 55 70 52 15 30 0 12 14",
        "22 8 3 50 20 98 52 85 58 35 40 2",
    ],
    "2": [
        "5 24 20 2 46 6 50 35 28 70 2 98, 32 96 62 98",
        "6 20 28 0 50 18 42 60 18 96 2 90 8 74 30 82 62 100",
        "4 10 28 2 52 4, 28 52 2 98, 30 96 60 96",
        "8 14 32 0 46 22 26 66 6 94 14 100 36 94 60 90",
        "22 30 6 24 16 3 44 4 52 32 30 72 2 98, 18 86 40 98 62 90",
        "4 18 26 0 50 16 38 56 10 98, 26 96 44 97",
    ],
    "3": [
        "6 14 28 0 50 14 42 38 20 47, 46 52 57 76 36 99 2 90",
        "4 3 30 2 54 2, 36 24 20 42, 46 46 57 74 34 99 2 88",
        "8 6 38 2 48 20 26 42 30 48 52 62 44 90 6 100",
        "4 16 30 0 48 16 34 42 14 50 24 42 50 56 54 84 28 100 6 92",
    ],
    "4": [
        "14 0 9 32 2 60, 32 60 62 58; 46 6 45 55 43 100",
        "42 0 22 34 0 66, 32 66 64 65; 43 0 43 50 43 100",
        "30 0 14 36 2 64, 32 65 62 62; 40 38 38 70 36 100",
        "8 2 3 36 14 54 38 46 52 2, 48 52 46 100",
        "44 100 44 50 44 0, 22 32 0 62, 32 62 62 62",
        "20 0 10 30 2 56, 26 54 48 46, 50 26, 45 64 40 100",
        "8 0 6 26 4 48, 28 48 52 46; 52 0 51 50 50 100",
        "36 0 16 38 2 66 12 72 40 68 66 64; 42 44 40 72 37 100",
        "22 0 12 36 4 66, 26 62 50 58, 48 80 46 100",
        "10 0 4 40 8 70 30 70 50 56; 52 6 50 55 50 100",
        "12 0 6 36 2 74, 26 74 52 70; 50 12 50 56 50 100",
    ],
    "5": [
        "14 2 11 24 8 44, 34 38 56 60 44 94 2 92; 14 2 36 2 60 0",
        "56 0 34 2 14 4, 10 24 8 42, 36 40 54 66 34 98 2 90",
        "56 2 24 4 10 26 36 46 52 74 30 100 2 90",
        "14 8 10 28 8 46, 32 42 50 66 32 98 4 94; 22 10 44 4 70 0",
    ],
    "6": [
        "46 0 18 24 3 68 22 100 52 84 48 54 22 56 6 76",
        "34 0 12 40 6 84 30 99 54 74 38 56 20 76 20 98",
        "54 10 36 0 10 28 4 74 28 100 54 78 40 50 6 62",
    ],
    "7": [
        "0 3 30 2 60 1, 38 50 20 100",
        "0 3 30 2 58 1, 40 50 22 100; 12 54 38 52 64 50",
        "2 24 3 12 4 3, 32 3 58 1, 42 50 30 100",
        "2 14 12 2 32 8 56 0, 38 50 24 100; 14 56 38 53 62 50",
        "0 8 26 5 50 0, 46 50 40 100; 18 54 42 52 68 50",
        "0 4 30 4 54 2 54 22 42 60 34 100",
        "2 20 4 3, 30 3 56 1, 40 50 26 100; 14 54 38 52 62 52",
    ],
    "8": [
        "50 14 28 0 8 18 30 48 54 76 30 100 4 80 28 48 52 10",
        "30 44 10 24 30 0 50 22 30 44; 30 44 4 72 30 100 56 72 30 44",
        "44 4 16 4 12 30 44 64 38 98 8 90 22 54 60 6",
    ],
    "9": [
        "52 12 28 0 4 22 14 48 42 38 54 8, 50 55 44 100",
        "52 14 30 0 4 20 16 48 44 40 54 10, 55 60 38 98 4 88",
        "50 34 20 48 3 26 26 0 54 16 48 60 22 100",
        "48 26 24 42 8 24 28 0 52 12 54 56 36 96 2 94",
        "46 6 20 4 8 28 28 40 50 20, 54 56 42 92 14 100 0 84",
    ],
    "x": ["0 42 22 70 46 100; 46 40 24 70 0 100"],
    "X": ["0 0 30 50 62 100; 62 0 32 50 0 100"],
}
STRIKES = ("line", "lines", "wave", "zigzag", "loops", "slashes", "cross", "to and fro", "scrawl")


def character(rng: Generator, name: str) -> list[Stroke]:
    """The strokes of one digit, or an x, one unit high."""
    form = _one(rng) if name == "1" else str(rng.choice(FORMS[name]))
    shake, waves = rng.uniform(0.005, 0.035), rng.normal(0, 0.04, (2, 2))
    strokes = []
    for written in form.split(";"):
        parts = [np.array(part.split(), float).reshape(-1, 2) / 100 for part in written.split(",")]
        shift = rng.normal(0, 0.03, 2)
        parts = [part + shift + rng.normal(0, shake, part.shape) for part in parts]
        joined = [part if not at else np.vstack([parts[at - 1][-1], part]) for at, part in enumerate(parts)]
        stroke = np.vstack([_smooth(part) for part in joined])
        strokes.append(stroke + np.sin(stroke[:, ::-1] * 4 + waves[0] * 60) * waves[1])
    width = rng.uniform(0.65, 1.45)
    return [stroke * [width, 1] for stroke in strokes]


def _one(rng: Generator) -> str:
    """A bare stroke, or the continental 1, whose flag may reach down to the line."""
    if rng.random() < 0.3:
        return "30 0 30 50 30 100"
    drop = rng.choice([rng.uniform(14, 40), rng.uniform(30, 65), rng.uniform(55, 95)], p=[0.35, 0.5, 0.15])
    reach, sag = min(drop * rng.uniform(0.4, 1.25), 60), rng.uniform(-0.05, 0.15) * drop
    foot = "; 12 100 40 99 66 100" if rng.random() < 0.15 and drop < 50 else ""
    lean = rng.uniform(-6, 10) if drop > 40 else 0
    flag = f"{40 - reach} {drop} {40 - reach / 2 + sag / 2} {drop / 2 + sag} 40 0"
    return f"{flag}, {40 + lean / 2} 50 {40 + lean} 100{foot}"


def bent(rng: Generator, stroke: Stroke) -> Stroke:
    return np.asarray(
        stroke + np.sin(stroke[:, ::-1] * rng.uniform(3, 9) + rng.uniform(0, 6, 2)) * rng.normal(0, 0.05, 2)
    )


def _smooth(points: Stroke) -> Stroke:
    """A Catmull-Rom curve through the points."""
    p = np.vstack([points[0], points, points[-1]])
    a, b, c, d = (part[:, None] for part in (p[:-3], p[1:-2], p[2:-1], p[3:]))
    t = np.linspace(0, 1, 6)[None, :, None]
    curve = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return np.asarray(curve.reshape(-1, 2))


def strike(rng: Generator, kind: str, length: float) -> list[Stroke]:
    """Strokes over writing that runs from 0 to `length`, with its capitals between the heights 0 and 1."""
    middle, tilt = rng.uniform(0.42, 0.7), rng.normal(0, 0.2)
    period, swing = rng.uniform(0.3, 1.5), rng.uniform(0.3, 0.7)
    x = np.linspace(0, length, max(int(length * 30), 8))
    phase = 2 * np.pi * (x / period + _wander(rng, x, 0.15)) + rng.uniform(0, 6)
    swings = swing * (1 + _wander(rng, x, 0.15))
    if kind in ("line", "lines"):
        offsets = [0.0] if kind == "line" else rng.uniform(-0.3, 0.3, rng.integers(2, 5))
        paths = [np.column_stack([x, offset + _wander(rng, x / 4, 0.07)]) for offset in offsets]
    elif kind == "wave":
        paths = [np.column_stack([x, 0.7 * swings * np.sin(phase * rng.uniform(0.35, 1))])]
    elif kind == "zigzag":
        y = swings * np.arcsin(np.sin(phase)) * 2 / np.pi
        paths = [np.column_stack([x - y * rng.uniform(-0.2, 0.7), y])]
    elif kind == "loops":
        paths = [np.column_stack([x + rng.uniform(0.25, 0.65) * np.cos(phase), swings * np.sin(phase)])]
    elif kind == "slashes":
        run = rng.uniform(0.15, 0.8) * rng.choice([1, 1, 1, -1])
        places = np.arange(min(0.4, length / 2), length, rng.uniform(0.3, 1.6))
        slash = np.array([[-run, swing + 0.15], [run, -swing - 0.15]])
        paths = [slash + np.array([at, 0]) + rng.normal(0, 0.06, (2, 2)) for at in places]
    elif kind == "cross":
        edges = np.linspace(0, length, 2 if rng.random() < 0.7 else max(int(length / rng.uniform(1, 2.5)), 1) + 1)
        ends = [[[a, s * swing], [b, -s * swing]] for a, b in pairwise(edges) for s in (1, -1)]
        paths = [np.array(end) + rng.normal(0, 0.06, (2, 2)) for end in ends]
    elif kind == "to and fro":
        turns = int(rng.integers(3, 9))
        paths = [np.column_stack([np.arange(turns) % 2 * length, rng.uniform(-0.45, 0.45, turns)])]
    else:
        along = np.linspace(0, length, max(int(length * rng.uniform(3, 8)), 5))
        paths = [_smooth(np.column_stack([along + rng.normal(0, 0.3, len(along)), rng.normal(0, 0.35, len(along))]))]
    return [np.column_stack([p[:, 0], p[:, 1] + middle + tilt * (p[:, 0] / length - 0.5)]) for p in paths]


def _wander(rng: Generator, x: NDArray[np.floating], amount: float) -> NDArray[np.float64]:
    return np.asarray(amount * np.sin(x[:, None] * rng.uniform(0.3, 2, 2) + rng.uniform(0, 6, 2)).sum(axis=1) / 1.4)


def draw(canvas: Ink, strokes: list[Stroke], width: float, strength: float = 1) -> None:
    layer = np.zeros(canvas.shape, np.uint8)
    points = [(stroke * 8).round().astype(np.int32) for stroke in strokes]
    cv2.polylines(layer, points, False, (255,), max(round(width), 1), cv2.LINE_AA, shift=3)
    np.maximum(canvas, layer * np.float32(strength / 255), out=canvas)
