import io
import json

import openpyxl
import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas

import checker
from checker import Checker, Document, InputError, NoListFound, write_list
from tests.helpers import DAY, cards, faults, finding, pokemon, sample_text

PLAIN = "4 Dreepy TWM 128\n4 Pokégear 3.0\n2 Boss’s Orders\n50 Psychic Energy\n"
EXPECTED = [(4, "Dreepy TWM 128"), (4, "Pokégear 3.0"), (2, "Boss's Orders"), (50, "Psychic Energy")]
ROWS = [
    [4, "Dreepy", "TWM", 128],
    [4, "Pokégear 3.0", "", ""],
    [2, "Boss's Orders", "", ""],
    [50, "Psychic Energy", "", ""],
]


def check(data, format="pokemon-standard"):
    return checker.check(Document("list", data if isinstance(data, bytes) else data.encode()), format, date=DAY)


def table(header, order, separator=","):
    return header + "\n" + "\n".join(separator.join(str(row[at]) for at in order) for row in ROWS)


def assert_read(data):
    report = check(data)
    assert (cards(report), report.verdict) == (EXPECTED, "legal")
    return report


@pytest.mark.parametrize(
    "line",
    [
        "4x Budew PRE 4",
        "4 x Budew PRE 004",
        "x4 Budew PRE 4",
        "4×Budew PRE 4",
        "Budew PRE 4 x4",
        "Budew (PRE 4) ×4",
        "• 4 Budew PRE 4",
        "- **4** Budew PRE 4",
        "7. 4 Budew PRE 4",
        "7) Budew PRE 4 x4",
        "4 - Budew - PRE - 4",
        "4 Budew (PRE-4)",
        "4 Budew [PRE] #4",
        "4 Budew PRE4",
        "4 Budew PRE 4 PH",
        "4 Budew PRE 4 H",
        "4 Budew Prismatic Evolutions 004/131",
        "4 Budew 4/131",
        "4 Budew sv8pt5-4",
        "4 PRE 4 Budew",
        "4 Budew PRE 4 // opener",
        "4\u00a0Budew\u200b PRE 4",
    ],
)
def test_ways_to_write_a_line(line):
    report = check(f"{line}\n56 Psychic Energy")
    assert (cards(report)[0], report.verdict) == ((4, "Budew PRE 4"), "legal")


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("Mew ex", "Mew ex"),
        ("Mew ex 151 151", "Mew ex MEW 151"),
        ("Mew EX 55", "Mew EX 55"),
        ("Archeops SP 272", "Archeops PR-SW SWSH272"),
        ("Lapras CRZ-GG 5", "Lapras CRZ GG05"),
        ("Pecharunt PR-SV 149", "Pecharunt SVP 149"),
        ("Basic {R} Energy Energy 10", "Fire Energy"),
        ("Énergie {P} de base", "Psychic Energy"),
        ("Jet Energy - Special PAL 190", "Jet Energy PAL 190"),
        ("Speed L Energy RCL 173", "Speed Lightning Energy RCL 173"),
        ("Boss's Orders (Ghetsis) PAL 172", "Boss's Orders PAL 172"),
        ("Nidoran F MEW 29", "Nidoran♀ MEW 29"),
        ("Battle Compressor PHF 92", "Battle Compressor Team Flare Gear PHF 92"),
        ("Type: Null UPR 115", "Type: Null UPR 115"),
        ("Iono SVALT 75", "Iono"),
    ],
)
def test_ways_to_name_a_card(written, label):
    entry = check(f"1 {written}", "pokemon-unlimited").entries[0]
    assert (entry.card.label, entry.sure) == (label, True)


@pytest.mark.parametrize("line", ["1 Rare Cnady", "1 Dragapolt ex TWM 130", "1 Boss PAL 172"])
def test_a_clear_typo_is_accepted_with_a_note(line):
    report = pokemon(line)
    assert report.verdict == "legal" and finding(report, "typo")


@pytest.mark.parametrize(
    ("line", "rule", "offered"),
    [
        ("1 Latius ex", "unknown-card", "Latias ex"),
        ("1 Budew TWM 130", "name-number-mismatch", "Dragapult ex TWM 130"),
        ("1 Ultra Ball SVI 181", "name-number-mismatch", "Ultra Ball"),
        ("1 Drakloak TWM 999", "unknown-card", "Drakloak TWM 129"),
        ("1 Rare Candy Pro 12", "unknown-card", "Rare Candy"),
        ("1 Night Stret", "ambiguous-card", "Night Stretcher"),
        ("1 Ogerpon ex", "ambiguous-card", "Teal Mask Ogerpon ex"),
    ],
)
def test_anything_less_clear_is_review_with_candidates(line, rule, offered):
    report = pokemon(line)
    assert faults(report) == {(rule, "review")}
    assert offered in finding(report, rule).candidates


@pytest.mark.parametrize(("short", "name"), [("Bos", "Boss's Orders"), ("Prof Res", "Professor's Research")])
def test_a_short_name_offers_the_card_of_the_format_first(short, name):
    card = pokemon(f"1 {short}").entries[1].card
    assert (card.name, card.candidates[0], card.sure) == (name, name, False)


@pytest.mark.parametrize(
    "text",
    [
        "Dreepy\n\nPokémon (4)\n" + PLAIN,
        "15 August 2026\nHi, here is my list:\n```\n" + PLAIN + "```\n60 cards\nthanks!",
        "4 Pokémon\n4 Dreepy TWM 128\n6 Trainers\n4 Pokégear 3.0, 2 Boss's Orders\n50 Energy\n50 Psychic Energy",
        "Dreepy TWM 128 4\nPokégear 3.0 4\nBoss's Orders 2\nPsychic Energy 50",
        "Dreepy TWM 128 (4)\nPokégear 3.0 (4)\nBoss's Orders: 2\nPsychic Energy: 50",
        table("Qty,Name,Set,No.", (0, 1, 2, 3)),
        table("My deck;;;\n\nCollector #;Card Name;Expansion;Copies", (3, 1, 2, 0), ";"),
        table("sep=|\nAnzahl|Karte|Set|Nr.", (0, 1, 2, 3), "|") + "\n60|Total||",
        table("#\tCard\tSet\tNumber", (0, 1, 2, 3), "\t"),
        table("", (0, 1, 2, 3), ";"),
        table("", (1, 0, 2, 3)),
        "| Qty | Name | Set | No |\n|---|---|---|---|\n" + "\n".join(f"| {' | '.join(map(str, r))} |" for r in ROWS),
        "Qty,Name,,Qty,Name\n4,Dreepy TWM 128,,2,Boss's Orders\n4.0,Pokégear 3.0,,50,Psychic Energy",
        json.dumps({"name": "Deck", "cards": [dict(zip(["qty", "name", "set", "no"], r, strict=True)) for r in ROWS]}),
        "```json\n" + json.dumps({"deck": {name: count for count, name in EXPECTED}}) + "\n```",
        PLAIN.replace("Dreepy", "\x1b[31mDreepy\x1b[0m"),
    ],
)
def test_ways_to_write_a_list(text):
    assert_read(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    assert_read(PLAIN.replace("\n", line_end).encode(encoding))


def test_a_spreadsheet():
    book = openpyxl.Workbook()
    book.active.append(["Bring sleeves"])
    sheet = book.create_sheet("Deck")
    for row in [["Player name", "Ash"], [], [None, "Quantity", "Card", "Set", "Number"], *([None, *r] for r in ROWS)]:
        sheet.append(row)
    book.save(buffer := io.BytesIO())
    assert assert_read(buffer.getvalue()).deck.player.name == "Ash"


def typed_pdf(*pages):
    canvas = Canvas(buffer := io.BytesIO())
    for page in pages:
        for x, y, text in page:
            canvas.drawString(x, 800 - 16 * y, text)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def test_a_pdf_in_two_columns_of_cells_is_read_without_ocr():
    cells = [
        (50 + at // 2 * 270 + x, at % 2, str(cell))
        for at, row in enumerate(ROWS)
        for x, cell in zip((0, 30, 150, 200), row, strict=True)
    ]
    assert not any(entry.line.evidence for entry in assert_read(typed_pdf(cells)).entries)


def test_a_typed_pdf_runs_on_until_another_player_is_named():
    lines = [(50, at + 1, text) for at, text in enumerate(PLAIN.splitlines())]
    pdf = typed_pdf([(50, 0, "Name: A"), *lines[:2]], lines[2:], [(50, 0, "Name: B"), *lines])
    results = Checker("pokemon-standard", DAY).check_each([Document("pdf", pdf)])
    assert [(r.page, r.deck.player.name, r.verdict) for r in results] == [(1, "A", "legal"), (3, "B", "legal")]


@pytest.mark.parametrize("edition", ["a4-2024", "letter-2025"])
def test_the_official_sheet_typed_into(edition, shared):
    sheet = pypdfium2.PdfDocument(shared / "corpus" / "blank-sheets" / f"{edition}.pdf")
    page = sheet[0]
    text = page.get_textpage()
    x, y, _, _ = text.get_charbox(text.search("QTY:").get_next()[0])
    name_x, name_y, _, _ = text.get_charbox(text.search("Player Name").get_next()[0])
    y = max(text.get_charbox(at)[1] for at in range(text.count_chars()) if text.get_text_range(at, 4) == "QTY:")
    canvas = Canvas(buffer := io.BytesIO(), page.get_size())
    canvas.setFontSize(9)
    canvas.drawString(name_x + 62, name_y + 1, "Ash Example")
    for row, down in zip(ROWS, (14, 190, 203, 472), strict=True):
        for cell, right in zip(row, (3, 29, 200, 240), strict=True):
            canvas.drawString(x + right, y - down, str(cell))
    canvas.save()
    page.insert_obj(pypdfium2.PdfDocument(buffer.getvalue()).page_as_xobject(0, sheet).as_pageobject())
    page.gen_content()
    sheet.save(filled := io.BytesIO())
    report = assert_read(filled.getvalue())
    assert report.deck.player.name == "Ash Example" and not report.entries[0].line.evidence


def test_lackey_and_octgn_decks():
    zones = {"Starbase": {"Base": 1}, "Regions": {"North": 1, "Rim": 1, "Void": 1}, "Deck": {"Frigate": 40}}
    dek = "".join(
        f'<superzone name="{zone}">'
        + "".join(f"<card><name>{n}</name></card>" * c for n, c in own.items())
        + "</superzone>"
        for zone, own in zones.items()
    )
    o8d = "".join(
        f'<section name="{zone}">' + "".join(f'<card qty="{c}">{n}</card>' for n, c in own.items()) + "</section>"
        for zone, own in zones.items()
    )
    for body in (dek, o8d):
        report = check(f'<?xml version="1.0" encoding="utf-16"?><deck>{body}</deck>'.encode("utf-16"), "eve-limited")
        assert report.verdict == "legal" and dict(report.sections)["Market"] == 40


def test_player_details():
    player = assert_read("Player Name: Zed's *Odd* <b>, Player ID: 0012345\nDOB: 02/27/2011\n" + PLAIN).deck.player
    assert (player.name, player.id, player.birth_year) == ("Zed's *Odd* <b>", "0012345", 2011)


@pytest.mark.parametrize(
    "extra", ["Harbor Lantern", "Iono", "1000000000 Iono", "-1 Iono", "2-2 Kirlia line", "92 degrees"]
)
def test_a_line_with_no_sound_count_blocks_both_verdicts(extra):
    assert check(PLAIN + extra).verdict == "review"
    assert check(PLAIN.replace("50", "49") + extra).verdict == "review"


def test_a_title_is_no_veefriends_card_and_row_numbers_are_no_counts():
    names = sample_text("veefriends-legal").splitlines()[2:]
    numbered = [f"{at + (at > 6)} {name}" for at, name in enumerate(names, 1)]
    assert check("\n".join(["My VeeFriends deck", *numbered, "22."]), "veefriends").verdict == "legal"
    assert check("\n".join(["Thunder Squad", *names]), "veefriends").verdict == "review"


@pytest.mark.parametrize("format", ["pokemon-standard", "veefriends", "eve-classic"])
@pytest.mark.parametrize("text", ["", " \n\n", "hello world", "Pokémon: 0\nTotal: 0", "{}", "Name,Count\n"])
def test_no_list(format, text):
    with pytest.raises(NoListFound, match="no deck list found"):
        check(text, format)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"1 Iono\n" * 2001, "2,000 lines"),
        (b"x" * (2**20 + 1), "1 MB"),
        (b"[" * 100_000, "nested"),
        (b'{"cards": [', "cut off"),
        (b'<!DOCTYPE d [<!ENTITY a "b">]><deck>&a;</deck>', "entities"),
        (b"%PDF-1.4 and no more", "damaged"),
        (b"PK\x03\x04 and no more", "damaged"),
        (bytes(range(256)), "not a kind of file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(data, message):
    with pytest.raises(InputError, match=message):
        check(data)


@pytest.mark.parametrize("style", ["text", "csv", "json"])
@pytest.mark.parametrize("format", ["pokemon-standard", "veefriends", "eve-classic"])
def test_a_list_written_back_reads_the_same(format, style):
    rules = Checker(format, DAY)
    first = rules.check_text(sample_text(f"{format.partition('-')[0]}-legal"))
    again = rules.check_text(write_list(first, rules.format.game, style))
    assert (cards(again), again.sections, again.verdict) == (cards(first), first.sections, "legal")


@pytest.mark.parametrize("style", ["text", "csv", "json"])
def test_writing_back_turns_no_guess_into_a_fact(style):
    rules = Checker("pokemon-standard", DAY)
    written = write_list(pokemon("2 Bos"), rules.format.game, style)
    assert "Orders" not in written and rules.check_text(written).verdict == "review"


def test_a_name_is_no_formula_in_a_spreadsheet():
    rules = Checker("eve-classic")
    assert ",'@Frigate," in write_list(rules.check_text("Market\n4 @Frigate"), rules.format.game, "csv")
