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


def frame_by_frame(frames, key):
    """The forward algorithm as a textbook has it, over the key's letters with a blank around each."""
    labels = [0, *(code for letter in key for code in (INDEX[letter], 0))]
    reached = np.eye(1, len(labels))[0]
    for frame in frames:
        reached = np.array(
            [
                frame[label]
                * (
                    reached[max(at - 1, 0) : at + 1].sum()
                    + (reached[at - 2] if label != labels[at - 2] and at > 1 else 0)
                )
                for at, label in enumerate(labels)
            ]
        )
    return np.log(reached[-1])


@pytest.mark.parametrize("lengths", [[12], [9, 30], [70, 64]])
def test_many_keys_and_readings_at_once_score_as_each_would_alone(lengths):
    random, keys = np.random.default_rng(0), ["iono", "a", "poffin", "4", "44", "ab"]
    line = Scorer([Lattice(random.dirichlet(np.full(len(ALPHABET), 0.1), size).astype("f")) for size in lengths])
    expected = [np.mean([frame_by_frame(frames, key) for frames in line.frames]) for key in keys]
    for _ in range(2):  # scoring must leave the frames as they were
        np.testing.assert_allclose(line.score(keys), expected)


def test_skipping_a_long_line_costs_each_character_once():
    line = scorer(*"a " * 70)
    assert line.scores(line.skip(line.start(), 0.1))[0] == pytest.approx(70 * np.log(0.1))
