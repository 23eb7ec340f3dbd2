"""Ink, sheets, columns and card backs, on arrays and with no OCR."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from checker.model import Picture
from checker.model.text_pieces import Piece, arrange
from checker.vision.cards.backs import find_backs
from checker.vision.cards.rectangles import find_rectangles
from checker.vision.page.cores import Cores, strokes_of
from checker.vision.page.ink import FAINT, FIRM, dark_on_light, find_ink
from checker.vision.page.outlines import body_of, corners, share_on_the_frame, unstacked
from checker.vision.page.paper import find_sheets
from checker.vision.page.region import Region, projection
from tests.desks import FACE, FIRST_ROW, LEFT, MINE, PITCH, THEIRS, on_a_desk, sheet
from tests.drawn_cards import back, laid_out

CAPITAL = 26  # pixels


def blank_page():
    return np.full((400, 700), 235, np.uint8)


def write_strokes(page, cores, top, shade):
    """A line of upright strokes, and the core that the detector would mark along it."""
    for x in range(100, 400, 20):
        page[top : top + CAPITAL, x : x + 4] = shade
    cores[top + 6 : top + 20, 100:400] = True


def test_ink_is_found_in_a_shadow_and_the_shadow_is_no_ink():
    page, cores = blank_page(), np.zeros((400, 700), bool)
    write_strokes(page, cores, 100, 40)
    strokes = page < 100
    page[:, 250:] //= 3
    ink = find_ink(page, cores, CAPITAL)
    assert (ink[strokes] > FIRM).all() and not (ink[~strokes] > FAINT).any()


def test_pencil_beside_black_pen_is_full_ink():
    page, cores = blank_page(), np.zeros((400, 700), bool)
    for top, shade in [(40, 30), (100, 30), (160, 30), (220, 30), (280, 190)]:
        write_strokes(page, cores, top, shade)
    assert (find_ink(page, cores, CAPITAL)[page == 190] > FIRM).all()


def test_ruling_is_no_ink_but_a_strike_is():
    page, cores = blank_page(), np.zeros((400, 700), bool)
    page[200:202] = page[260:262] = 150
    write_strokes(page, cores, 100, 40)
    page[112:115, 95:400] = 40
    ink = find_ink(page, cores, CAPITAL)
    assert (ink[113, 95:400] > FIRM).all() and not (ink[190:] > FAINT).any()


@pytest.mark.parametrize("dark", [False, True])
def test_writing_comes_out_dark_on_light(dark):
    page, cores = blank_page(), np.zeros((400, 700), bool)
    write_strokes(page, cores, 100, 40)
    assert (dark_on_light(255 - page if dark else page, cores, CAPITAL) == page).all()


def test_a_core_becomes_a_stroke_with_its_ends_and_thickness():
    mask = np.zeros((200, 400), bool)
    mask[50:62, 100:301] = True
    cores = strokes_of(mask)
    assert np.array(sorted(cores.ends[0].tolist())) == pytest.approx(np.array([[100, 55.5], [300, 55.5]]), abs=1)
    assert cores.thickness == pytest.approx([12], abs=1) and cores.long.all()


def test_a_turned_region_knows_where_its_pixels_came_from():
    source = np.random.default_rng(0).integers(0, 256, (60, 100), np.uint8)
    region = Region(source, projection(np.array([[0, -1, 99], [1, 0, 0], [0, 0, 1.0]])), 60, 100)
    assert (region.image == np.rot90(source)).all()
    part = region.part(10, 20, 30, 50, zoom=2)
    assert (part.image.shape, part.zoom, part.box(((0, 0), (40, 60)))) == ((60, 40), 2, ((79, 10), (49, 30)))
    assert part.holds(np.array([[60.0, 20], [60, 40]])).tolist() == [True, False]


def test_a_region_that_overhangs_the_picture_says_so():
    region = Region(blank_page(), lambda points: points - 10, 100, 100)
    assert region.inside[10:, 10:].all() and not region.inside[:9].any()
    assert [region.margin(((left, 40), (60, 50))) for left in (4, 15)] == [-6, 5]


def test_the_corners_of_a_sheet_and_how_much_of_it_meets_the_frame():
    mask = np.zeros((300, 300), bool)
    mask[50:151, :101] = True
    assert corners(mask) == pytest.approx(np.array([(0, 50), (100, 50), (100, 150), (0, 150)]), abs=0.01)
    assert share_on_the_frame(mask) == pytest.approx(0.25, abs=0.02)


def test_what_hangs_on_a_sheet_by_a_neck_is_not_its_body():
    paper = np.zeros((400, 500), bool)
    paper[50:350, 50:270] = paper[180:210, 270:380] = paper[150:240, 380:470] = True
    body = body_of(paper)
    assert body[55:345, 55:265].all() and not body[:, 290:].any()


def cores_of(lines, left, top):
    """Where the detector would find the lines of a `sheet` that lies level at this place."""
    middles = [top + FIRST_ROW + row * PITCH - 14 for row in range(len(lines))]
    ends = [[(left + LEFT, y), (left + LEFT + FACE.getlength(line), y)] for line, y in zip(lines, middles, strict=True)]
    return Cores(np.array(ends, float), np.full(len(lines), 18.0))


@pytest.mark.parametrize(("left", "whole"), [(900, True), (1200, False)], ids=["whole", "partly in view"])
def test_two_sheets_on_a_desk_are_found_each_with_its_own_writing(left, whole):
    size = (600, 700)
    desk = on_a_desk((sheet(MINE, size), 200, 100, 0), (sheet(THEIRS[:4], size), left, 120, 0), size=(1600, 900))
    mine, theirs = find_sheets(
        np.asarray(desk), desk.size[::-1], cores_of(MINE, 200, 100) + cores_of(THEIRS[:4], left, 120)
    )
    assert [(len(own.cores.ends), own.whole) for own in (mine, theirs)] == [(6, True), (4, whole)]
    assert mine.corners == pytest.approx(np.array([(200, 100), (800, 100), (800, 800), (200, 800)]), abs=12)
    alone = mine.alone(np.asarray(desk.convert("L")))
    assert alone[:, :800].min() < 100 < alone[:, 850:].min()


def test_rules_that_lean_are_no_ink():
    page = np.full((900, 700), 235, np.uint8)
    for at in range(-80, 700, 40):
        cv2.line(page, (at + 90, 0), (at, 900), 160, 2, cv2.LINE_AA)
    cv2.line(page, (300, 400), (330, 426), 40, 3)
    ink = find_ink(page, np.zeros(page.shape, bool), 26) > FAINT
    assert ink[400:427, 300:331].sum() > 60 and ink[100:380, 20:-20].mean() < 0.002


def test_a_lone_stroke_that_leans_is_ink():
    page = np.full((900, 700), 235, np.uint8)
    cv2.line(page, (340, 200), (300, 600), 40, 3, cv2.LINE_AA)
    assert (find_ink(page, np.zeros(page.shape, bool), 26) > FAINT)[210:590].any(axis=1).all()


def test_a_misread_short_name_stays_in_its_column_where_the_margin_drifts():
    left = [Piece(text, 0, 40 * row, 300, 40 * row + 26) for row, text in enumerate(MINE)]
    right = [Piece(text, 600, 40 * row, 900, 40 * row + 26) for row, text in enumerate(THEIRS[1:], 1)]
    short = Piece("4 10no", 588, 0, 660, 26)
    assert arrange([*left, short, *right]) == [[piece] for piece in (*left, short, *right)]


@pytest.mark.parametrize(("left", "pieces"), [(9, 1), (40, 2)], ids=["rim", "stack"])
def test_a_step_in_the_outline_parts_two_sheets_unless_it_is_at_the_pictures_edge(left, pieces):
    paper, writing, image = np.zeros((800, 600), bool), np.zeros((800, 600), bool), np.full((800, 600), 220, np.uint8)
    paper[30:200, left:] = paper[200:770, :-left] = True
    writing[100:112, 80:300] = writing[300:312, 80:300] = True
    image[200] = 190
    assert len(unstacked(paper, image, writing)) == pieces


def pieces_at(left, texts, width):
    return [Piece(text, left, 40 * row, left + width, 40 * row + CAPITAL) for row, text in enumerate(texts)]


def test_the_cells_of_a_table_stay_in_their_rows():
    counts, names = pieces_at(0, "4231", 20), pieces_at(100, ["Dreepy", "Munkidori", "Carmine", "Budew"], 200)
    codes = pieces_at(600, ["TWM 128", "TWM 95", "TWM 145", "PRE 4"], 120)
    assert arrange([*codes, *names, *counts]) == [list(row) for row in zip(counts, names, codes, strict=True)]


def test_cards_are_found_by_their_shape():
    table = Image.new("RGB", (700, 400), "#465a4b")
    for box in [(40, 60, 165, 235), (220, 100, 395, 225), (480, 60, 630, 210)]:  # upright, on its side, and a square
        ImageDraw.Draw(table).rectangle(box, "#d0d0e0")
    found = sorted([*quad.min(axis=0), *quad.max(axis=0)] for quad in find_rectangles(np.asarray(table)))
    assert np.array(found) == pytest.approx(np.array([(40, 60, 165, 235), (220, 100, 395, 225)]), abs=1.5)


def backs_of(sleeves):
    return find_backs(Picture(laid_out([sleeve.reduce(3) for sleeve in sleeves])))


@pytest.mark.parametrize(
    ("odd", "reason"),
    [({}, None), ({"colour": "#3b3b9b"}, "shade"), ({"scale": 1.04}, "size"), ({"scratched": True}, "mark")],
)
def test_an_odd_back_stands_out(odd, reason):
    backs = backs_of([back(**odd) if at == 5 else back() for at in range(12)])
    assert [item.reason for item in backs] == [None] * 5 + [reason] + [None] * 6
    assert not any(item.art_to_edge for item in backs)


def test_art_that_reaches_the_edge():
    sleeve = back()
    for y in range(0, 760, 150):
        ImageDraw.Draw(sleeve).rectangle((0, y + 30, 579, y + 90), "#7088d8")
    assert [item.art_to_edge for item in backs_of([sleeve] * 4)] == [True] * 4
