import numpy as np
import pytest

from checker.model.lattice import ALPHABET, INDEX, Lattice, Scorer


def scorer(*frames):
    """Each frame is a character, or a table of characters and their probabilities."""
    probabilities = np.zeros((len(frames), len(ALPHABET)), np.float32)
    for row, frame in zip(probabilities, frames, strict=True):
        for character, probability in (frame if isinstance(frame, dict) else {frame: 1}).items():
            row[INDEX[character]] = probability
    return Scorer([Lattice(probabilities)])


def test_the_runner_up_character_counts():
    mew, mex, mek = scorer("m", " ", "e", {"x": 0.6, "w": 0.4}).score(["mew", "mex", "mek"])
    assert mex == pytest.approx(0, abs=0.01) and mex - 1 < mew < mex and mek < -7


def test_a_doubled_letter_needs_a_blank_between():
    once, twice = scorer(*"xx").score(["x", "xx"])
    assert once > twice + 7
    once, twice = scorer(*"x x").score(["x", "xx"])
    assert twice > once + 7


def test_one_stroke_cannot_be_both_the_count_and_a_letter():
    line = scorer(*"ii o n o")
    assert line.scores(line.extend(line.extend(line.start(), ["1"]), ["iono"]))[0] < line.score(["iono"])[0] - 7
