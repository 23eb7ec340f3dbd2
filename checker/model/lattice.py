"""A recogniser's character probabilities for one line, and the likelihood of any text under them (CTC).

A frame is one step of the recogniser along the line. Texts are scored as keys, the spelling that `name_key` gives: case
and accents are folded, and spaces and punctuation count as blank.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
LookAlikes = Mapping[tuple[str, str], float]  # (read, meant) to the share of probability that passes to `meant`
ALPHABET = " 0123456789abcdefghijklmnopqrstuvwxyz♀♂◇☆"
BLANK = 0
INDEX = {character: index for index, character in enumerate(ALPHABET)}
# Probabilities are raised to this power, because the recogniser is overconfident, above all on handwriting.
TEMPERATURE = 0.8
FLOOR = 1e-4  # the least probability of any character, so that one misread letter cannot rule a text out
_FRAMES_AT_ONCE = 60  # FLOOR to this power still fits in a float
# A shape read as the first character may stand for the second, with this share of its probability.
_LOOK_ALIKES = {
    0.5: "l1 i1 o0 0o 1i 1l il li z2 s5 5s 2z",
    0.15: "b6 6b g9 q9 9g 9q y4 4y b8 8b b3 j1 ji t7 7t a9 6g g6 0d d0",
    0.02: "uv vu ao oa nh hn un nu ce ec rv vr gq qg gy yg ft tf mn nm hk kh do od ij rn nr lt tl au ua u4 h4 a2",
}


def _look_alike_matrix() -> Floats:
    matrix = np.eye(len(ALPHABET))
    for share, pairs in _LOOK_ALIKES.items():
        for pair in pairs.split():
            matrix[INDEX[pair[0]], INDEX[pair[1]]] = share
    return matrix


_MATRIX = _look_alike_matrix()


@dataclass(frozen=True)
class Lattice:
    """One reading: a probability for each frame and character of ALPHABET."""

    frames: NDArray[np.float32]
    # Where each frame is: a share of the strip's width from an engine, and capital heights in Evidence.
    places: NDArray[np.float32] = field(default_factory=lambda: np.zeros(0, np.float32))

    @property
    def confidence(self) -> float:
        """The probability of the weakest letter, or of the weakest frame in any run of three or more if less."""
        peaks, lows, lengths = self._runs()
        return float(np.r_[peaks, lows[lengths > 2]].min()) if len(peaks) else 0

    def letter_confidences(self) -> list[float]:
        """The peak probability of each letter of the likeliest reading."""
        return [float(peak) for peak in self._runs()[0]]

    def _runs(self) -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.intp]]:
        """Of the runs of frames with one likeliest character: each letter's peak, and each run's low and length."""
        path, best = self.frames.argmax(axis=1), self.frames.max(axis=1)
        starts = np.flatnonzero(np.diff(path, prepend=-1))
        peaks, lows = (fold.reduceat(best, starts) for fold in (np.maximum, np.minimum))
        return peaks[path[starts] != BLANK], lows, np.diff(starts, append=len(path))

    def where(self, kept: NDArray[np.bool_]) -> "Lattice":
        """Only the frames that the mask `kept` selects."""
        return Lattice(self.frames[kept], self.places[kept])

    def best_key(self) -> str:
        """The likeliest reading, as a key."""
        return "".join(ALPHABET[character] for _, character in self.best_path())

    def best_path(self) -> list[tuple[int, int]]:
        """The frame and character of each letter of the likeliest reading."""
        best = self.frames.argmax(axis=1)
        return [(frame, int(c)) for frame, c in enumerate(best) if c != BLANK and (frame == 0 or best[frame - 1] != c)]


@lru_cache(maxsize=2**14)
def _codes(key: str) -> bytes:
    return bytes(INDEX[character] for character in key if character in INDEX)


def _informative(frames: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Which frames are worth scoring. A run of surely blank frames says no more than its first two do."""
    blank = frames[:, BLANK] > 0.999
    return np.asarray(~(blank & np.r_[False, blank][:-1] & np.r_[False, False, blank][:-2]))


class Scorer:
    """Scores text against several readings of one line at once.

    A state is an array [reading, text, frame]: the probability that the text, and a blank after it, take up just the
    frames before that one. Probabilities are relative to the best path, so a score of 0 is as good as the recogniser's
    own string, and each character that it surely disagrees on costs about 9.
    """

    def __init__(self, lattices: Sequence[Lattice], look_alikes: LookAlikes | None = None) -> None:
        """`look_alikes` are confusions to allow beside the usual ones, such as one writer's."""
        self.kept = [_informative(lattice.frames) for lattice in lattices]  # for each reading, the frames scored
        readings = [lattice.frames[kept].astype(np.float64) for lattice, kept in zip(lattices, self.kept, strict=True)]
        matrix = _MATRIX.copy()
        for pair, share in (look_alikes or {}).items():
            cell = INDEX[pair[0]], INDEX[pair[1]]
            matrix[cell] = max(share, matrix[cell])
        meant, read = np.nonzero(matrix.T)
        starts = np.flatnonzero(np.diff(meant, prepend=-1))
        length = max(map(len, readings)) + 1
        frames = np.zeros((len(lattices), length, len(ALPHABET)))
        frames[..., BLANK] = 1
        for row, reading in zip(frames, readings, strict=True):
            softened = np.maximum.reduceat(reading[:, read] * matrix[read, meant], starts, axis=1) ** TEMPERATURE
            row[: len(reading)] = np.maximum(softened / softened.max(axis=1, keepdims=True), FLOOR)
        self.frames = frames

    def start(self) -> Floats:
        """The state before any text."""
        return self.skip(np.eye(1, self.frames.shape[1] + 1)[None].repeat(len(self.frames), axis=0), 0)

    def skip(self, state: Floats, per_character: float) -> Floats:
        """The state after any text at all, at the probability `per_character` for each frame that is not blank."""
        passing = np.maximum(self.frames[..., BLANK], per_character * self.frames[..., 1:].max(axis=2))
        state = state.copy()
        for start in range(0, passing.shape[1], _FRAMES_AT_ONCE):
            passed = np.cumprod(passing[:, None, start : start + _FRAMES_AT_ONCE], axis=2)
            following = state[..., start + 1 : start + 1 + _FRAMES_AT_ONCE]
            best = np.maximum.accumulate(following / passed, axis=2)
            following[:] = np.maximum(best, state[..., start, None]) * passed
        return state

    def extend(self, state: Floats, keys: Sequence[str], spaced: bool = True) -> Floats:
        """The state after each of the keys, by the CTC forward algorithm. An empty key changes nothing.

        `state` holds one text, or one for each key. With `spaced`, a blank frame must follow the key.
        """
        codes = [_codes(key) for key in keys]
        lengths = np.fromiter(map(len, codes), np.intp, len(codes))
        readings, frames, _ = self.frames.shape
        # One long row of cells: for each reading and key, a cell for the state before the key, and one for each letter.
        labels = np.frombuffer(b"\0".join([b"", *codes]), np.uint8)
        last = (np.cumsum(lengths + 1) - 1 + len(labels) * np.arange(readings)[:, None]).ravel()
        first = last - np.tile(lengths, readings)
        columns = (labels + len(ALPHABET) * np.arange(readings)[:, None]).ravel()
        may_follow = (columns[1:] != columns[:-1]).astype(np.float64)  # a doubled letter needs a blank between
        letters = self.frames.swapaxes(0, 1).copy()
        blanks, letters[..., BLANK] = letters[..., BLANK, None].copy(), 0
        before = np.broadcast_to(state, (readings, len(codes), frames + 1)).reshape(-1, frames + 1).T
        on_letter, on_blank = np.zeros((2, len(columns)))
        earlier_letter, earlier_blank, later_letter = on_letter[:-1], on_blank[:-1], on_letter[1:]
        by_reading, result = on_blank.reshape(readings, -1), np.zeros((frames + 1, len(last)))
        for entering, letter, blank, ended in zip(before, letters, blanks, result[1:], strict=False):
            on_blank[first] = entering
            arriving = earlier_letter * may_follow
            arriving += earlier_blank
            on_blank += on_letter
            by_reading *= blank
            later_letter += arriving
            on_letter *= letter.take(columns)
            ended[:] = on_blank.take(last) if spaced else on_blank.take(last) + on_letter.take(last)
        return np.where((lengths == 0)[:, None], state, result.T.reshape(readings, len(codes), frames + 1))

    @staticmethod
    def scores(state: Floats) -> Floats:
        """The log likelihood that each text is the whole line, averaged over the readings."""
        scores: Floats = np.log(state[..., -1] + 1e-300).mean(axis=0)
        return scores

    def score(self, keys: Sequence[str]) -> Floats:
        """The log likelihood that each key is the whole line."""
        return self.scores(self.extend(self.start(), keys))


def first_letter(frames: Floats, key: str) -> int:
    """The frame of the key's first letter, where the key fits best. `frames` are one of a Scorer's readings."""
    logs = np.log(frames)
    passed = np.r_[0, np.cumsum(logs[:, BLANK])]
    # Backwards: the best score of the rest of the key, if its first letter begins at each frame.
    rest = np.zeros(len(frames))
    for step, character in enumerate(reversed([character for character in key if character in INDEX])):
        held = np.r_[0, np.cumsum(logs[:, INDEX[character]])]
        following = _best_from(np.r_[rest + passed[:-1], -1e6]) - passed if step else np.zeros(len(held))
        rest = _best_from(held + following)[1:] - held[:-1]
    # A count that looks like the first letter fits as well as the letter does, so take the last good fit nearby.
    best = int(rest.argmax())
    return best + int(np.flatnonzero(rest[best : best + 8] > rest[best] - 2.5)[-1])


def _best_from(scores: Floats) -> Floats:
    """For each frame, the best score at that frame or a later one."""
    return np.asarray(np.maximum.accumulate(scores[::-1])[::-1])
