"""Which part of a photo is the list."""

import pytest
from PIL import Image, ImageDraw

import checker
from checker import Checker, UsageError
from checker.model import LeftOut
from checker.vision.drawing import list_marks
from tests.desks import MINE, THEIRS, check, on_a_desk, sheet, two_whole_sheets, typed
from tests.helpers import DAY, cards, faults, finding


def end_of_their_list():
    return sheet(THEIRS, (900, 640))


@pytest.mark.parametrize(
    "others",
    [(end_of_their_list(), 330, -290, -3), (sheet(THEIRS), 1020, 700, 4), (sheet(THEIRS), 200, 1540, 3)],
    ids=["above", "beside", "below"],
)
def test_a_sheet_that_is_partly_in_view_is_left_out_and_shown(others, photo):
    report = check(photo(lambda: on_a_desk(others, (sheet(MINE, (820, 1000)), 140, 460, 1))))
    assert (cards(report), report.verdict) == (typed(MINE), "legal")
    assert "only partly in view" in finding(report, "left-out").message
    assert "left out" in [label for _, _, label in list_marks(report, 0)]
    assert LeftOut.PARTIAL_SHEET in [part["text"] for part in checker.to_dict(report)["left_out"]]


def test_the_next_sheet_of_a_stack_is_left_out(photo):
    report = check(photo(lambda: on_a_desk((sheet(THEIRS), 380, 60, -5), (sheet(MINE), 260, 520, 1))))
    assert (cards(report), report.verdict) == (typed(MINE), "legal")


def test_two_whole_sheets_are_a_question(photo):
    report, rules = check(photo(two_whole_sheets)), Checker("pokemon-standard", DAY)
    assert ("several-sheets", "review") in faults(report) and not any(entry.sure for entry in report.entries)
    mine, theirs, both = (rules.judge(checker.choose_sheets(report.deck, own)) for own in ([0], [1], [0, 1]))
    assert (cards(mine), mine.verdict) == (typed(MINE), "legal")
    assert cards(theirs) == typed(THEIRS) and cards(both) == typed(MINE + THEIRS)
    with pytest.raises(UsageError, match="It shows 2"):
        checker.choose_sheets(report.deck, [2])


def test_a_speckled_table_and_a_finger_are_no_writing(photo):
    finger = Image.new("RGBA", (300, 130))
    ImageDraw.Draw(finger).ellipse((0, 0, 299, 129), "#d9a184")
    report = check(photo(lambda: on_a_desk((sheet(MINE), 280, 330, -2), (finger, 1010, 1150, 20), speckled=True)))
    assert (cards(report), report.verdict, report.deck.advice) == (typed(MINE), "legal", ())


def test_a_pale_card_does_not_join_two_sheets(photo):
    pale, card = Image.new("RGB", (1500, 130), "#f0f0ea"), Image.new("RGB", (330, 240), "#f4f4f0")
    edge = Image.new("RGB", (150, 1900), "#f0f0ea")
    things = [(pale, 0, 0, 0), (edge, 1350, 0, 0), (end_of_their_list(), 200, -230, 0), (card, 1040, 1300, 0)]
    assert cards(check(photo(lambda: on_a_desk(*things, (sheet(MINE), 200, 560, 1))))) == typed(MINE)


def in_a_deep_shadow():
    desk = on_a_desk((sheet([*MINE[:5], "", MINE[5]]), 280, 330, 0))
    desk.paste(desk.crop((0, 850, 1500, 1900)).point(lambda value: value * 0.4), (0, 850))
    return desk


def test_writing_in_a_deep_shadow_is_on_the_same_sheet(photo):
    assert cards(check(photo(in_a_deep_shadow))) == typed(MINE)


def test_paper_that_runs_off_the_picture_is_not_cut_off(photo):
    assert check(photo(lambda: on_a_desk((sheet(MINE), -70, 330, 0), speckled=True))).deck.advice == ()


def test_writing_that_runs_off_the_picture_is_cut_off(photo):
    assert "cut off" in " ".join(check(photo(lambda: on_a_desk((sheet(MINE), 1080, 330, 0)))).deck.advice)
