"""Lines wherever people put them, and corrections in ink."""

from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

from checker.matching import build_deck
from checker.matching.photos import slices
from checker.model import LeftOut, Reading
from scripts.simulate import PEN
from tests.desks import FACE, FIRST_ROW, LEFT, MINE, PITCH, check, cross_out, on_a_desk, sheet, typed, write
from tests.helpers import cards, shared_checker


@pytest.fixture
def read(photo):
    """Checks a page as it lies on a desk."""
    return lambda page: check(photo(lambda: on_a_desk((page, 150, 200, 1), size=(page.width + 320, page.height + 420))))


def test_blocks_side_by_side_on_squared_paper(read):
    page = sheet([], (1200, 900))
    for at in range(10, 1200, 40):
        ImageDraw.Draw(page).line([(at, 0), (at, 900)], "#b8c4d4", 2)
        ImageDraw.Draw(page).line([(0, at), (1200, at)], "#b8c4d4", 2)
    for row, line in enumerate(MINE[:3]):
        write(page, line, LEFT + 12 * row, row)
    for row, line in enumerate(MINE[3:]):
        write(page, line, 640 - 9 * row, row + 0.45)
    report = read(page)
    assert (cards(report), report.verdict) == (typed(MINE), "legal")


def test_a_row_that_reads_as_two_entries_is_two(read):
    report = read(sheet([*MINE[:2], f"{MINE[2]}  {MINE[3]}", *MINE[4:]]))
    assert sorted(cards(report)) == sorted(typed(MINE))


def test_a_name_that_goes_on_in_the_next_row_is_one_entry(read):
    report = read(sheet([*MINE[:4], "2 Technical Machine:", "     Evolution", MINE[5]]))
    assert cards(report) == typed([*MINE[:4], "2 Technical Machine: Evolution", MINE[5]])


def test_row_numbers_are_not_counts(read):
    report = read(sheet([f"{at}.  {line}" for at, line in enumerate(MINE, 1)]))
    assert (cards(report), report.verdict) == (typed(MINE), "legal")


def test_counts_after_the_names(read):
    report = read(sheet(["{1} x{0}".format(*line.split(" ", 1)) for line in MINE]))
    assert cards(report) == typed(MINE)


def test_known_cards_among_other_writing_are_shown(read):
    notes = ["ring the dentist", "bus at half past", "return library books", "water the plants", "buy stamps"]
    report = read(sheet([*notes, MINE[3], *(f"do not {note}" for note in notes)]))
    assert cards(report) == typed([MINE[3]]) and len(report.deck.questions) >= 8 and report.verdict == "review"


def test_a_short_scribble_over_no_letters_is_a_blot_and_no_struck_line(read):
    page = sheet(MINE)
    cross_out(page, "zigzag", LEFT, write(page, "2 Energy Search", LEFT, len(MINE)), len(MINE))
    deck = read(page).deck
    for length, text, is_struck in [(6, "1", False), (6, "4 Iono", True), (8.5, "1", True)]:
        marks = (replace(deck.struck[0].evidence.marks[0], end=length),)
        scribble = replace(slices.with_evidence(deck.struck[0], marks=marks), text=text, struck=False)
        lines = (*(entry.line for entry in deck.entries), scribble)
        again = build_deck(Reading(lines), shared_checker("pokemon-standard").names)
        assert (again.total, len(again.struck), len(again.left_out)) == (60, is_struck, not is_struck)


def test_a_name_at_the_end_of_a_sentence_is_no_sure_card(read):
    report = read(sheet([*MINE[:3], "remember to sleeve, Carmine", *MINE[3:]]))
    assert sum(entry.count for entry in report.entries if entry.sure) == 60 and report.verdict == "review"


def test_a_title_and_specks_are_no_entries(read):
    page = sheet(["Haul for Leo", "", *MINE])
    ImageDraw.Draw(page).ellipse((640, 840, 660, 862), outline=PEN, width=3)
    ImageDraw.Draw(page).line([(200, 960), (214, 936)], PEN, 3)
    report = read(page)
    assert cards(report) == typed(MINE)
    assert [line.text for line in report.deck.left_out].count(LeftOut.SPECK) == 2


@pytest.mark.parametrize("kind", ["wave", "zigzag", "loops", "slashes", "cross"])
def test_a_line_that_is_crossed_out_does_not_count(kind, read):
    page = sheet([*MINE[:2], "", *MINE[2:]])
    cross_out(page, kind, LEFT, write(page, "2 Energy Search", LEFT, 2), 2)
    report = read(page)
    assert (cards(report), len(report.deck.struck)) == (typed(MINE), 1)


def test_a_stroke_across_the_whole_page_is_not_taken_for_ruling(read):
    page = sheet([*MINE[:2], "2 Energy Search", *MINE[2:]])
    ImageDraw.Draw(page).line([(40, FIRST_ROW + 2 * PITCH - 13), (860, FIRST_ROW + 2 * PITCH - 15)], PEN, 3)
    report = read(page)
    assert [pair for pair, entry in zip(cards(report), report.entries, strict=True) if entry.sure] == typed(MINE)


@pytest.mark.parametrize("colour", ["#a8a8a8", "#ffa030"], ids=["pencil", "orange"])
def test_a_pale_line_among_dark_ones_is_read(colour, read):
    page = sheet(MINE)
    ImageDraw.Draw(page).text((LEFT, FIRST_ROW + 6 * PITCH), "2 Nest Ball", colour, FACE, anchor="ls")
    assert cards(read(page)) == typed([*MINE, "2 Nest Ball"])


def test_a_slanting_line_counts_once(read):
    page, note = sheet(MINE), sheet(["2 Nest Ball"]).crop((100, 130, 400, 220))
    page.paste(note.rotate(33, Image.Resampling.BICUBIC, expand=True, fillcolor="#fafafa"), (380, 640))
    assert sorted(cards(read(page))) == sorted(typed([*MINE, "2 Nest Ball"]))


def test_the_second_column_of_a_lower_block_comes_under_its_heading(photo):
    page = sheet(["Starbase", "1 Amber Keep", "", "", "", "Market", "4 Dust Skiff", "4 Ore Barge"], (1200, 900))
    for row, text in {0: "Outer regions", 1: "1 Far Drift", 6: "4 Tin Cutter", 7: "3 Salt Miner"}.items():
        write(page, text, 700, row)
    zones = {entry.name: entry.zone for entry in check(photo(lambda: page), "eve-classic").entries}
    assert zones["Tin Cutter"] == zones["Salt Miner"] == zones["Dust Skiff"] != zones["Far Drift"]


def test_a_letter_after_a_name_may_be_its_rarity(photo):
    report = check(photo(lambda: sheet(["Wise Wasp", "Driven Dragon  E", "Calm Clam"])), "veefriends")
    assert [entry.sure for entry in report.entries] == [True, False, True]


def test_a_line_that_is_half_crossed_out_is_a_question(read):
    page = sheet([*MINE[:2], "2 Energy Search", *MINE[2:]])
    cross_out(page, "zigzag", LEFT + FACE.getlength("2 Energy "), LEFT + FACE.getlength("2 Energy Search"), 2)
    report = read(page)
    assert report.verdict == "review" and not report.deck.struck
    assert [pair for pair, entry in zip(cards(report), report.entries, strict=True) if entry.sure] == typed(MINE)


@pytest.mark.parametrize("kind", ["zigzag", "cross"])
def test_a_count_that_is_crossed_out_and_written_again(kind, read):
    page = sheet([*MINE[:3], "4  Tera Orb", *MINE[4:]])
    cross_out(page, kind, LEFT, LEFT + FACE.getlength("4"), 3)
    write(page, "3", LEFT - 48, 3)
    assert cards(read(page)) == typed(MINE)


def test_a_deck_is_not_short_while_a_line_has_writing_that_its_name_does_not_explain(read):
    report = read(sheet([*MINE[:2], f"{MINE[2]} qzvkw", MINE[3], MINE[5]]))
    assert report.verdict == "review" and not report.entries[2].count_sure


def test_a_name_cut_short_leaves_its_count_sure(read):
    entry = read(sheet([*MINE[:3], "4 Night Stret", MINE[5]])).entries[3]
    assert (entry.name, entry.sure, entry.count_sure) == ("Night Stretcher", False, True)


def test_a_short_row_is_not_passed_off_as_the_set_and_number_of_a_long_name(read):
    report = read(sheet([*MINE[:3], "4 Professor's Research", "bno", MINE[5]]))
    assert report.entries[3].line.text == "4 Professor's Research" and report.verdict == "review"
