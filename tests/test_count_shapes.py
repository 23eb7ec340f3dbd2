"""Counts that look alike are read, asked about and settled together."""

from dataclasses import replace

import numpy as np
import pytest

import checker
from checker import Checker, Document, UsageError
from checker.event import Event
from checker.matching.photos.count_votes import Votes, count_votes
from checker.matching.photos.shapes import read_together
from checker.matching.photos.slices import with_evidence
from checker.model.evidence import Mark
from checker.review.doubts import number_of_questions
from checker.vision.engines.base import load_calibration
from tests.desks import MINE, THEIRS, check, ones_like_sevens, sheet, two_whole_sheets, typed
from tests.helpers import DAY, cards, deckcheck

LIMITS = load_calibration("ppocr")
NUMBERS = [None, *range(10)]


def votes(look, scores):
    """A count whose mark has one of a few quite different looks. Numbers without a score are ruled out."""
    mark = Mark(0, 1, 1, 0, ((0, 0), (1, 0), (1, 1), (0, 1)), (0, 1, 0), 9, look=np.eye(4, dtype=np.float32)[look])
    return Votes(NUMBERS, np.array([scores.get(number, -20.0) for number in NUMBERS]), [mark], mark)


def test_a_faint_mark_is_read_as_the_others_of_its_shape_and_stays_unsure():
    twos, threes = [votes(0, {2: 0})] * 3, [votes(1, {3: 0})] * 2
    seen = read_together([*twos, votes(0, {3: 0, 2: -4}), *threes], LIMITS, printed=False)
    assert [count.number for count in seen] == [2, 2, 2, 2, 3, 3]
    assert [count.shape for count in seen] == [0, 0, 0, 0, 4, 4]
    assert [bool(LIMITS.count_doubts(count.fit)) for count in seen] == [False, False, False, True, False, False]


def test_a_doubt_does_not_shrink_by_being_repeated():
    seen = read_together([votes(0, {4: 0, 1: -1.5})] * 8, LIMITS, printed=False)
    assert all(LIMITS.count_doubts(count.fit) and count.others[0] == 1 for count in seen)


@pytest.mark.parametrize(("printed", "others"), [(False, (1,)), (True, ())])
def test_a_handwritten_seven_may_always_be_a_one(printed, others):
    assert read_together([votes(0, {7: 0})], LIMITS, printed)[0].others == others


def with_one_shape(text, entries, other, doubt=None):
    rules = Checker("pokemon-standard", DAY)
    deck = rules.check_text(text).deck
    alike = {"count_shape": 0, "other_counts": (other,), "count_doubt": doubt}
    shaped = [replace(entry, **alike) if at in entries else entry for at, entry in enumerate(deck.entries)]
    return rules, rules.judge(replace(deck, entries=tuple(shaped)))


SIXTY_NINE = "4 Dreepy TWM 128\n4 Iono\n4 Arven\n4 Crispin\n53 Psychic Energy"


@pytest.mark.parametrize(
    ("text", "entries", "other", "verdict"),
    [
        (SIXTY_NINE, (1, 2, 3), 1, "review"),
        (SIXTY_NINE, (1, 2), 1, "illegal"),
        (SIXTY_NINE, (1, 2, 3), 2, "illegal"),
        ("4 Dreepy TWM 128\n4 Iono PAL 185\n4 Iono PAF 80\n48 Psychic Energy", (1, 2), 1, "review"),
        ("4 Dreepy TWM 128\n4 Iono PAL 185\n4 Iono PAF 80\n48 Psychic Energy", (1, 2), 3, "illegal"),
    ],
)
def test_no_deck_is_illegal_if_another_reading_of_one_shape_clears_the_fault(text, entries, other, verdict):
    assert with_one_shape(text, entries, other)[1].verdict == verdict


@pytest.mark.parametrize("doubt", [None, "It was hard to read."])
@pytest.mark.parametrize(("answer", "verdict"), [(1, "legal"), (4, "illegal")])
def test_one_answer_settles_a_shape(doubt, answer, verdict):
    rules, report = with_one_shape(SIXTY_NINE, (1, 2, 3), 1, doubt)
    (shape,) = checker.count_doubts_in(report)
    assert (shape.entries, shape.counts, number_of_questions(report)) == ((1, 2, 3), (4, 1), 1)
    assert rules.judge(checker.correct_counts(report.deck, shape.entries, answer)).verdict == verdict


def test_a_shape_cannot_be_settled_as_nothing():
    with pytest.raises(UsageError, match="from 1"):
        checker.correct_counts(with_one_shape(SIXTY_NINE, (1, 2), 1)[1].deck, (1, 2), 0)


def test_ones_that_look_like_sevens_are_one_question(photo):
    report = check(photo(ones_like_sevens))
    (shape,) = checker.count_doubts_in(report)
    assert report.verdict == "review" and shape.entries == (4, 5, 6) and set(shape.counts[:2]) == {1, 7}


def test_an_event_keeps_shapes_and_sheets_and_the_answers_outlast_a_recheck(tmp_path, replayed_photo):
    event = Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY)
    for at, photo in enumerate(map(replayed_photo, (ones_like_sevens, two_whole_sheets)), 1):
        event.add([Document(f"{at}.jpg", photo)], "Desk")
        assert event.lists.open(at).report.deck == check(photo).deck
    assert deckcheck("event", "correct", event.path, 1, "--line", 6, "--count", 1, "--alike").returncode == 0
    assert deckcheck("event", "correct", event.path, 2, "--sheet", 2).returncode == 0
    assert deckcheck("event", "recheck", event.path).returncode == 0
    ones, theirs = (event.lists.open(number).report for number in (1, 2))
    assert ([entry.count for entry in ones.entries[4:7]], ones.verdict) == ([1, 1, 1], "legal")
    assert cards(theirs) == typed(THEIRS) != typed(MINE) and not theirs.deck.other_sheets


def first_line_with_count_marks(photo, text, width, digits):
    """The line as the recogniser reads it, with one mark for all of its count."""
    line = check(photo(lambda: sheet([text, *MINE[:3]]))).entries[0].line
    marks = line.evidence.marks
    scores = np.array([digits.get(kind, -12) for kind in range(12)], np.float32)
    count = replace(marks[0], end=marks[0].start + width, height=1, digits=scores)
    name = next(at for at, mark in enumerate(marks) if mark.gap > 0.25)
    return with_evidence(line, marks=(count, *marks[name:]))


def test_two_digits_that_touch_are_not_sure_as_the_first_alone(photo):
    line = first_line_with_count_marks(photo, "17  Metal Energy", 0.85, {1: 0})
    (seen,) = read_together([count_votes(line, "metalenergy")], LIMITS, printed=False)
    assert seen.number == 17 or (seen.others[0] == 17 and LIMITS.count_doubts(seen.fit))


@pytest.mark.parametrize("printed", [True, False])
def test_only_in_print_is_a_clear_count_sure_against_its_shape(printed):
    seen = read_together([*[votes(0, {1: 0})] * 3, votes(0, {3: 0, 1: -7})], LIMITS, printed)[-1]
    assert (seen.number, not LIMITS.count_doubts(seen.fit)) == (3, printed)
