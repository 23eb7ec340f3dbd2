"""Our own sheets printed, photographed and read; and the official sheet, where ../shared has it."""

from dataclasses import replace

import pypdfium2
import pytest
from PIL import ImageDraw, ImageFont

from checker import Checker, Document, NoListFound, UsageError, support_for
from checker.intake import pdf
from checker.matching.photos.lines import read_lines
from checker.matching.photos.slices import with_evidence
from checker.model import Player
from checker.sheets import make_sheet
from scripts.simulate import HAND, PEN, encoded, photograph
from tests.helpers import DAY, SHARED, cards, sample_text


def check(rules, picture):
    return rules.check(Document("photo", picture if isinstance(picture, bytes) else encoded(picture)))


@pytest.mark.parametrize(("paper", "turns"), [("a4", 0), ("letter", 1)])
@pytest.mark.parametrize("format", ["pokemon-standard", "veefriends", "eve-classic"])
def test_round_trip(format, paper, turns, photo):
    rules = Checker(format, DAY)
    typed = rules.check_text("Player ID: 1234567\nBorn: 2011\n" + sample_text(f"{format.partition('-')[0]}-legal"))
    sheet = make_sheet(rules.format, paper, typed.deck, notice="4 rounds. By taking part you agree to the rules. " * 9)
    report = check(rules, photo(lambda: photograph(pdf.render(sheet, 1), turns, turns)))
    assert (sorted(cards(report)), report.sections, report.verdict) == (sorted(cards(typed)), typed.sections, "legal")
    assert report.deck.player == Player("Sample Player", "1234567", 2011)


def two_pages():
    rules = Checker("pokemon-standard", DAY)
    return make_sheet(rules.format, deck=rules.check_text("4 Dreepy TWM 128\n" + "7 Psychic Energy\n" * 8).deck)


@pytest.mark.slow
def test_the_pages_of_a_long_list_are_read_as_one():
    results = Checker("pokemon-standard", DAY).check_each([Document("sheet", two_pages())])
    assert [result.total for result in results] == [60]


def test_the_first_page_of_a_long_list_is_not_called_short(photo):
    report = check(Checker("pokemon-standard", DAY), photo(lambda: photograph(pdf.render(two_pages(), 1))))
    assert report.verdict == "review" and 0 < report.total < 60


def test_an_empty_sheet(photo):
    rules = Checker("veefriends")
    with pytest.raises(NoListFound, match="empty"):
        check(rules, photo(lambda: pdf.render(make_sheet(rules.format), 1)))


def test_a_veefriends_sheet_filled_in_by_hand(photo):
    rules = Checker("veefriends")
    page = pdf.render(make_sheet(rules.format), 1)
    draw, scale, (table,) = ImageDraw.Draw(page), page.width / 210, support_for("veefriends").sheet.tables
    rows = {0: ("Wise Wasp", [3]), 1: ("Calm Clam", []), 2: ("Tidy Troll", [1, 2]), 4: ("", [4])}
    for row, (name, ticks) in rows.items():
        y = (21 + table.tick_centre(row, 0)[1]) * scale
        draw.text((24 * scale, y), name, PEN, ImageFont.truetype(HAND, 6 * scale), anchor="lm")
        for x in ((10 + table.tick_centre(row, tick)[0]) * scale for tick in ticks):
            draw.line([(x - 14, y), (x - 4, y + 12), (x + 22, y - 22)], PEN, 3)
    report = check(rules, photo(lambda: photograph(page, 2)))
    assert [(entry.card.label, entry.sure) for entry in report.entries[:2]] == [
        ("Wise Wasp - Epic", True),
        ("Calm Clam - Core", True),
    ]
    assert {"Tidy Troll - Rare", "Tidy Troll - Very Rare"} <= set(report.entries[2].card.candidates)
    assert not report.entries[2].sure and len(report.deck.questions) == 1


def test_the_notice_is_printed_as_written_and_nothing_doubtful_is():
    rules = Checker("veefriends")
    page = pypdfium2.PdfDocument(make_sheet(rules.format, notice="Zed's <b>*Odd*</b> & [Co]"))[0]
    assert "Zed's <b>*Odd*</b> & [Co]" in page.get_textpage().get_text_range()
    with pytest.raises(UsageError, match="too long"):
        make_sheet(rules.format, notice="word " * 2000)
    with pytest.raises(UsageError, match="in doubt"):
        make_sheet(rules.format, deck=rules.check_text("Wise Wasp\nPatient P.").deck)


def official_sheet(edition, tables, ticks, elsewhere=()):
    """The sheet filled in by hand. `tables` holds each table's rows and their spacing in points.

    `elsewhere` holds words, and how far below and to the right of the Trainers' heading they stand.
    """
    sheet = pypdfium2.PdfDocument(SHARED / "corpus" / "blank-sheets" / f"{edition}.pdf")[0]
    page, text, scale = sheet.render(scale=4).to_pil().convert("RGB"), sheet.get_textpage(), 4
    draw = ImageDraw.Draw(page)

    def places(words):
        found = [at for at in range(text.count_chars()) if text.get_text_range(at, len(words)) == words]
        return sorted((sheet.get_height() - text.get_charbox(at)[1], text.get_charbox(at)[0]) for at in found)

    def write(words, y, x, size=11):
        draw.text((x * scale, y * scale), words, PEN, ImageFont.truetype(HAND, size * scale), anchor="ls")

    for label, right, words in [("Player Name", 62, "Ash Example"), ("Player ID", 46, "4071125"), ("YYYY", 82, "2011")]:
        write(words, places(label)[0][0] - 1, places(label)[0][1] + right)
    for word in ticks:
        write("x", places(word)[0][0] + 1, places(word)[0][1] - 10, 17)
    for (y, x), (rows, step) in zip(places("QTY:"), tables, strict=True):
        for at, row in enumerate(rows, 1):
            for cell, right in zip(row.split("|"), (3, 29, 200, 240), strict=False):
                write(cell, y + 1 + at * step, x + right, min(11, 0.85 * step))
    y, x = places("QTY:")[1]
    for words, down, right in elsewhere:
        write(words, y + down, x + right)
    return page


@pytest.mark.parametrize(
    ("edition", "ticks"),
    [("a4-2024", ("Standard", "Senior")), ("letter-2025", ("Expanded", "Masters")), ("a4-2024", ())],
)
def test_the_official_sheet_with_squeezed_and_overrun_rows(edition, ticks, shared):
    lines = [line.split(" ", 1) for line in sample_text("pokemon-legal").splitlines() if line[:1].isdigit()]
    monsters = [f"{count}|" + "|".join(card.rsplit(" ", 2)) for count, card in lines[:9]]
    monsters += ["1|Latias ex|SSP|76", "1|Hawlucha|SVI|118"]
    others = [f"{count}|{card.rsplit(' ', 2)[0]}" for count, card in lines[9:]]
    energy = [*others[10:], "2|Water Energy", "3|Metal Energy", "2|Grass Energy"]
    page = official_sheet(edition, [(monsters, 13.1), (others[:10], 13.1), (energy, 8.7)], ticks)
    rules = Checker("pokemon-standard", DAY)
    report = check(rules, photograph(page, 3, 2, 3200))
    assert cards(report) == cards(rules.check_text("\n".join([*monsters, *others[:10], *energy]).replace("|", " ")))
    assert not report.deck.questions
    assert report.deck.player == Player("Ash Example", "4071125", 2011, *(ticks[::-1] or (None, None)))


@pytest.mark.parametrize(
    "places",
    [[(14, 198), (27, 198)], [(14, 120), (40, 124)], [(-215, 0), (412, -200)]],
    ids=["far", "near", "margin"],
)
def test_lines_outside_the_rows_of_the_official_sheet(places, shared):
    tables = [
        (["4|Dreepy|TWM|128"], 13.1),
        (["4|Carmine", "3|Rare Candy", "2|Crispin"], 13.1),
        (["41|Fire Energy"], 13),
    ]
    late = ["2 Ultra Ball", "4 Night Stretcher"]
    page = official_sheet(
        "letter-2025", tables, (), [(words, *place) for words, place in zip(late, places, strict=True)]
    )
    rules = Checker("pokemon-standard", DAY)
    report = check(rules, photograph(page, 3, 0, 3200))
    written = [*(row.replace("|", " ") for rows, _ in tables for row in rows), *late]
    assert sorted(cards(report)) == sorted(cards(rules.check_text("\n".join(written))))


def test_half_an_official_sheet_is_cut_off(shared):
    page = official_sheet("letter-2025", [(["4|Dreepy|TWM|128"], 13), (["4|Carmine"], 13), ([], 13)], ())
    report = check(Checker("pokemon-standard", DAY), photograph(page).crop((0, 0, 1800, 1500)))
    assert report.verdict == "review" and "cut off" in report.deck.advice[0]


def trainers_on_the_official_sheet(rows, step=13.1):
    page = official_sheet("letter-2025", [(["4|Dreepy|TWM|128"], 13.1), (rows, step), (["48|Fire Energy"], 13)], ())
    return check(Checker("pokemon-standard", DAY), photograph(page, 3, 0, 3200))


def test_a_row_with_a_count_in_its_cell_is_not_the_end_of_the_row_above(shared):
    report = trainers_on_the_official_sheet(["4|Professor's Research", "4|bno"])
    assert report.verdict == "review" and len(report.entries) + len(report.deck.questions) == 4


def test_two_counts_that_touch_in_their_column_are_not_sure_as_one(shared):
    line = trainers_on_the_official_sheet(["4|Carmine", "4|Crispin"]).entries[1].line
    count, *name = line.evidence.marks
    tall = with_evidence(line, marks=(replace(count, height=2.2), *name))
    names = Checker("pokemon-standard", DAY).names
    assert [read_lines([own], names)[0].count_doubt is None for own in (line, tall)] == [True, False]
