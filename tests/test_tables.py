"""Readers of tables, JSON, XML and workbooks hand over all that a file holds."""

import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

from checker import Document, lists
from checker.errors import InputError
from checker.intake import spreadsheet
from checker.lists import bundles
from checker.lists.card_rows import player_of
from checker.model import CardFields, Cell
from tests.helpers import DATA, DAY, deckcheck

DECK = [{"count": 4, "name": "Dreepy"}, {"count": 56, "name": "Fire Energy"}]
ROWS = [["Count", "Name"], [4, "Dreepy"], [56, "Fire Energy"]]
OTHER_ROWS = [["Count", "Name"], [4, "Budew"], [56, "Grass Energy"]]
WRITTEN, OTHER_WRITTEN = ["4 Dreepy", "56 Fire Energy"], ["4 Budew", "56 Grass Energy"]


def read(content):
    if isinstance(content, openpyxl.Workbook):
        return lists.read_sheets(spreadsheet.read_sheets(saved(content))).lines
    return lists.read_text(content if isinstance(content, str) else json.dumps(content)).lines


def with_text(content):
    return [line for line in read(content) if line.text and not line.player]


def counted(content):
    """What is in the list beyond doubt."""
    sure = (line for line in with_text(content) if not (line.apart or line.struck or line.count_doubt))
    return [line.written.replace("\t", " ") for line in sure]


def spare(content):
    return [str(cell) for line in read(content) for cell in line.spare]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def answers(content):
    if isinstance(content, openpyxl.Workbook):
        return bundles.answers(Document("lists", saved(content)))
    return bundles.answers(Document.from_text(content if isinstance(content, str) else json.dumps(content)))


@pytest.mark.parametrize(
    "content",
    [
        "Name,Set,Qty\nDreepy,--,4\nFire Energy,N/A,56",
        ",name,count\n0,Dreepy,4\n1,Fire Energy,56\n2,,",
        "Name,Cards\nDreepy,4\nFire Energy,56",
        "Name,Count,Card\nMira,4,Dreepy\nMira,56,Fire Energy",
        "Qty,Name,Player\n4,Dreepy,\n56,Fire Energy,Mira",
        "Qty,Pokémon,,Qty,Energy\n4,Dreepy,,56,Fire Energy",
        "Name,Qty,,Qty,Name\nDreepy,4,,56,Fire Energy",
        "Name,Qty,In deck\nDreepy,7,4\nFire Energy,80,56",
        "Name,Quantity (owned),Quantity (in deck)\nDreepy,2,4\nFire Energy,80,56",
        "Name,Owned,Qty,Need\nDreepy,1,4,3\nFire Energy,80,56,0",
        "Count,Tradelist Count,Name,Foil Qty\n4,1,Dreepy,0\n56,0,Fire Energy,",
        "Name,Qty,Total,Very Rare,Notes\nDreepy,4,4\nFire Energy,56,56",
        "Name,Qty,Count\nDreepy,4,4\nFire Energy,56,56",
        "Name,Player ID\nMira,1234567\n\nQty,Card\n4,Dreepy\n56,Fire Energy",
        {"Pokémon": {"Dreepy": 4}, "Energy": {"Fire Energy": "56"}},
        {"Dreepy": {"qty": 4}, "Fire Energy": {"qty": 56}},
        {"mainboard": {card["name"]: {"quantity": card["count"], "card": {"name": card["name"]}} for card in DECK}},
        {"cards": [{"count": "4", "name": {"en": "Dreepy"}}, {"count": 56.0, "card": "Fire Energy"}]},
        {"list": "4 Dreepy\n56 Fire Energy"},
        [[4, "Dreepy"], [56, "Fire Energy"]],
        ROWS,
        "\n".join(map(json.dumps, DECK)),
        '<cockatrice_deck><zone name="main"><card number="4" name="Dreepy"/><card number="56" name="Fire Energy"/>'
        "</zone></cockatrice_deck>",
    ],
    ids=str,
)
def test_ways_to_lay_out_a_list_that_leave_nothing_over(content):
    assert (counted(content), len(with_text(content)), spare(content), answers(content)) == (WRITTEN, 2, [], [])


@pytest.mark.parametrize(
    ("content", "cells"),
    [
        ("Name,Variant\nWise Wasp,Epic", [Cell("Variant", "Epic")]),
        ("Qty,Character,Core,Epic\n1,Wise Wasp,,x", [Cell("Epic", "x")]),
        ("Qty,Name\n4,Judge,1 Prime Catcher", [Cell("", "1 Prime Catcher")]),
        ("Qty,Name,Set name,Set code\n4,Dreepy,Rebel Clash,TWM", [Cell("Set name", "Rebel Clash")]),
        ("Card,Name,Qty\nsv6-128,Dreepy,4", [Cell("Card", "sv6-128")]),
        ("Qty,Name,Type,Foil\n1,Wise Wasp,Character,No", [Cell("Foil", "No")]),
        ("Qty,Name,Amount\n4,Judge,$1.20", [Cell("Amount", "$1.20")]),
        ([{"name": "Judge", "proxy": True, "art": {"by": ["A"]}}], [Cell("proxy", "true"), Cell("art by", "A")]),
        ({"Epic": {"mine": ["Wise Wasp"]}}, [Cell("", "Epic")]),
        ('<deck><section><card qty="1" rank="Epic">Wise Wasp</card></section></deck>', [Cell("rank", "Epic")]),
    ],
    ids=str,
)
def test_a_value_with_no_field_stays_on_its_line(content, cells):
    assert [line.spare for line in with_text(content)] == [tuple(cells)]


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        ("set_code,number,quantity\nTWM,128,4", CardFields("", "TWM", "128")),
        ("#,Qty,Name,Set,#\n1,4,Dreepy,TWM,1\n2,4,B,TWM,2\n3,4,C,TWM,3", CardFields("Dreepy", "TWM", "1")),
        ("#,Card name,Card rarity\n1,Wise Wasp,Epic\n2,B,Core\n3,C,Core", CardFields("Wise Wasp", rarity="Epic")),
        ([{"count": 4, "set": "TWM", "number": 128}], CardFields("", "TWM", "128")),
        ([{"count": 4, "name": "Dreepy", "ptcgoCode": "RCL", "localId": "89"}], CardFields("Dreepy", "RCL", "89")),
        (
            [{"count": 4, "card": {"name": "Dreepy", "number": "128", "set": {"id": "sv6", "ptcgoCode": "TWM"}}}],
            CardFields("Dreepy", "TWM", "128"),
        ),
    ],
    ids=str,
)
def test_fields(content, fields):
    assert with_text(content)[0].fields == fields


def test_row_numbers_with_one_skipped_are_no_counts():
    rows = "".join(f"{number},Card {name}\n" for number, name in zip([1, 2, 4, 5, 6, 7, 8], "ABCDEFG", strict=True))
    assert {line.count for line in with_text(f"#,Name\n{rows}")} == {None}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Name,Quantity,Foil Quantity\nJudge,4,1", "4 under “Quantity” and 1 under “Foil Quantity”"),
        ("Name,Qty,Copies\nJudge,4,3", "two counts"),
        ("Name,Qty,Total\nJudge,4,5", "two counts"),
        ("Name,Normal,Foil\nJudge,3,1", "“Normal” may give its count"),
        ([{"name": "Judge", "n": 4}], "“n” may give its count"),
        ("Name,Have,Need\nJudge,1,3", "two counts"),
        ("Name,Qty,In deck\nJudge,4,1", "two counts"),
        ("Name,Owned\nJudge,9", "may not be the number in the deck"),
        ("Qty,Name\n,Judge\n4,Dreepy", "empty"),
        ('{"Judge": 2, "Judge": 2}', "“Judge” more than once"),
        ('[{"name": "Judge", "count": 4, "count": 5}]', "“count” more than once"),
        ('{"trainer": ["4 Judge"], "trainer": ["2 Lacey"]}', "“trainer” more than once"),
        ({"cards": DECK, "text": "4 Dreepy\n56 Fire Energy"}, "may each be the whole list"),
        ("Qty,Name,Type\n4,Dreepy,Pokémon\n56,Fire Energy,Energy\n" * 2, "separate lists"),
        ("Qty,Name,,Qty,Name\n60,Fire Energy,,60,Grass Energy", "separate lists"),
    ],
    ids=str,
)
def test_a_count_in_doubt(content, words):
    assert words in with_text(content)[0].count_doubt


@pytest.mark.parametrize(
    ("content", "zones"),
    [
        ("Qty,Name,Type,Board\n1,A,Starbase,main\n1,B,Ship,side", ["Starbase", "side"]),
        ("Section,Qty,Name\nStarbase,1,A\nMarket,4,B\n,4,C", ["Starbase", "Market", "Market"]),
        ("Deck,Qty,Name\nMain,4,A\nSide,1,B", ["Main", "Side"]),
        ("Qty,Name,Sideboard\n4,A,\n1,B,x", [None, "Sideboard"]),
        ({"starbase": "A", "sideboard": {"ships": [{"name": "B", "type": "Ship"}]}}, ["starbase", "sideboard"]),
        ({"cards": [{"name": "A", "section": "Market"}, {"name": "B", "sideboard": True}]}, ["Market", "sideboard"]),
        ([{"name": "Market", "cards": ["4 A"]}, {"name": "Side deck", "cards": ["1 B"]}], ["Market", "Side deck"]),
        ({"Epic": ["Wise Wasp"], "Core": ["Calm Clam"]}, ["Epic", "Core"]),
    ],
    ids=str,
)
def test_zones(content, zones):
    assert [line.zone for line in with_text(content)] == zones


def test_comments_titles_and_totals_are_plain_lines():
    lines = with_text("Spring Cup,\nQty,Name\n4,Judge\n// 2,Lacey\nTotal,4")
    assert [(line.count, line.text) for line in lines] == [
        (None, "Spring Cup"),
        ("4", "Judge"),
        (None, "// 2\tLacey"),
        (None, "Total\t4"),
    ]
    assert "// add 1 Prime Catcher" in counted(f"// add 1 Prime Catcher\n{json.dumps(DECK)}")


def test_values_beside_no_card_are_not_counted():
    content = {"name": "Dragons", "version": 2, "notes": "cut\n2 Judge", "cards": DECK, "later": ["1 Lacey"]}
    assert counted(content) == WRITTEN and spare(content) == ["name: Dragons", "version: 2", "notes: cut 2 Judge"]
    assert with_text(content)[-1].apart == "the key “later”"


def test_a_row_that_is_not_ticked_is_set_apart():
    assert [line.apart for line in with_text("Name,Qty,In deck\nJudge,4,yes\nLacey,2,no")] == [
        None,
        "a row with no tick under “In deck”",
    ]


def test_lackey_copies_add_up_and_keep_their_details():
    card = '<card><name id="a">Frigate</name><set>core</set></card>'
    content = f'<deck><!-- 1 Barge --><superzone name="Deck">{card * 2}</superzone></deck>'
    assert (counted(content), spare(content)) == (["2 Frigate"], ["comment: 1 Barge", "id: a", "set: core"])


KEYS = st.sampled_from(["name", "count", "set", "number", "cards", "card", "deck", "notes", "type", "side", "a", "b"])
VALUES = st.recursive(
    st.sampled_from(["Zyzzyva", 4, "Judge", "TWM", None, True, "Trainer"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)


def everything_in(lines):
    return " ".join(f"{line.written} {line.zone} {line.spare} {line.count_doubt}" for line in lines)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.dictionaries(KEYS, VALUES, min_size=1, max_size=4))
def test_no_json_value_vanishes(content):
    assert ("Zyzzyva" in everything_in(read(content))) == ("Zyzzyva" in json.dumps(content))


HEADINGS = ["Qty", "Name", "Card", "Set", "#", "Owned", "In deck", "Type", "Board", "Deck", "Notes", "Row", "Total", ""]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(st.sampled_from(HEADINGS), max_size=4),
    st.lists(st.lists(st.sampled_from(["Zyzzyva", "1", "2", "Judge", "", "x", "main"]), max_size=7), max_size=5),
)
def test_no_cell_vanishes(headings, rows):
    text = "\n".join(",".join(row) for row in [["Count", "Name", *headings], *rows])
    assert ("Zyzzyva" in everything_in(read(text))) == ("Zyzzyva" in text)


def test_hidden_rows_and_sheets_are_set_apart():
    book = workbook(Deck=[*ROWS, [2, "Judge"]], Secret=[["1 Lacey"]])
    book["Deck"].row_dimensions[4].hidden = True
    book["Secret"].sheet_state = "hidden"
    assert [line.apart for line in with_text(book)] == [None, None, "a hidden row", "a hidden sheet"]
    assert spare(book) == ["sheet: Deck", "sheet: Secret"]


def test_struck_rows_and_cells():
    book = workbook(Deck=[["Count", "Name", "Set"], [2, "Judge", "DRI"], [3, "Lacey"], [4, "Iono"], [4, "Arven"]])
    book["Deck"]["B2"].font = book["Deck"]["A3"].font = Font(strike=True)
    book["Deck"]["B4"] = CellRichText(TextBlock(InlineFont(strike=True), "Iono"), " Hop")
    marks = [(line.struck, bool(line.count_doubt)) for line in with_text(book)]
    assert marks == [(True, False), (False, True), (False, True), (False, False)]


def test_a_struck_card_leaves_the_one_beside_it():
    book = workbook(Deck=[["Qty", "Name", None, "Qty", "Name"], [2, "Judge", None, 3, "Lacey"]])
    book["Deck"]["A2"].font = book["Deck"]["B2"].font = Font(strike=True)
    assert counted(book) == ["3 Lacey"]


def test_rows_and_columns_after_any_gap():
    book = workbook(Deck=ROWS)
    book["Deck"]["A900000"], book["Deck"]["B900000"], book["Deck"]["ZZ2"] = 1, "Judge", "proxy"
    assert counted(book) == [*WRITTEN, "1 Judge"] and "proxy" in spare(book)
    assert spreadsheet.read_sheets(saved(book))["Deck"][899_999] == ["1", "Judge"]


def test_a_row_past_the_last_of_any_sheet_is_refused():
    with (
        zipfile.ZipFile(io.BytesIO(saved(workbook(Deck=ROWS)))) as old,
        zipfile.ZipFile(new := io.BytesIO(), "w") as out,
    ):
        for name in old.namelist():
            out.writestr(name, old.read(name).replace(b'<row r="3"', b'<row r="99999999999"'))
    with pytest.raises(InputError, match="5,000,000 cells"):
        spreadsheet.read_sheets(new.getvalue())


def test_a_formula_with_no_stored_value_is_shown():
    assert counted(workbook(Deck=[["Count", "Name"], ["=2+2", "Judge"], [4, "=Z1"]])) == ["=2+2 Judge", "4 =Z1"]


def test_a_merged_cell_holds_for_each_of_its_rows_and_a_comment_stays():
    book = workbook(Deck=[["Rarity", "Name", "Qty"], ["Epic", "Wise Wasp", 2], [None, "Calm Clam"]])
    book["Deck"].merge_cells("A2:A3")
    book["Deck"].merge_cells("C2:C3")
    book["Deck"]["B3"].comment = Comment("a proxy", "Mira")
    second = with_text(book)[1]
    assert (second.written, second.spare) == ("Calm Clam - Epic", (Cell("comment", "a proxy"),)) and second.count_doubt


@pytest.mark.parametrize(
    "sheets",
    [
        {"Pokémon": ROWS[:2], "Energy": ROWS[2:]},
        {"Changes": ROWS[:2], "Pokémon": ROWS[:2], "Energy": ROWS[2:]},
        {"Deck": ROWS, "Lookup": [[f"Card {number}", "TWM"] for number in range(2100)]},
        {"Card_list": [["Name", "Set"], ["Iono", "PAL"]], "Mine": ROWS},
        {"Notes": [["Bring sleeves. " * 50]], "Sheet2": ROWS[1:]},
        {"Collection": OTHER_ROWS, "Deck": ROWS},
        {"Old": OTHER_ROWS, "Sheet2": ROWS},
        {"Deck": ROWS, "Pokémon": ROWS[:2]},
    ],
    ids=lambda sheets: "+".join(sheets),
)
def test_which_sheets_make_the_list(sheets):
    assert (counted(workbook(**sheets)), answers(workbook(**sheets))) == (WRITTEN, [])


def test_sheets_named_after_zones_and_others():
    book = workbook(Market=[["Qty", "Name"], [4, "A"]], Side_deck=[["Name", "Type"], ["B", "Ship"]], Lookup=[["C"]])
    placed = [(line.zone, line.apart) for line in with_text(book)]
    assert placed == [("Market", None), ("Side deck", None), (None, "the sheet “Lookup”")]


@pytest.mark.parametrize("names", [("Sheet1", "Sheet2"), ("Deck", "Deck_v2"), ("Mira", "Copy_of_Mira")])
def test_two_whole_lists_of_one_player_are_neither_summed_nor_chosen_between(names):
    book = workbook(**dict(zip(names, [ROWS, OTHER_ROWS], strict=True)))
    assert (counted(book), len(with_text(book)), answers(book)) == ([], 4, [])


def test_a_hidden_table_of_all_cards_does_not_refuse_the_list():
    book = workbook(Deck=ROWS, Data=[[f"Card {number}"] for number in range(2500)])
    book["Data"].sheet_state = "hidden"
    assert counted(book) == WRITTEN and "more rows" in with_text(book)[-1].text


def standing(name, cards):
    decklist = cards and {"pokemon": cards[:1], "energy": cards[1:]}
    return {"name": name, "player": "user", "placing": 1, "record": {"wins": 3}, "decklist": decklist}


OTHER_DECK = [{"count": count, "name": name} for count, name in OTHER_ROWS[1:]]


@pytest.mark.parametrize("content", [standing("Mira", DECK), [standing("Mira", DECK)]])
def test_one_standings_record_is_a_list_with_its_player(content):
    assert (counted(content), player_of(read(content)).name, answers(content)) == (WRITTEN, "Mira", [])


@pytest.mark.parametrize(
    "content",
    [
        "Player,Qty,Name\nMira,4,Dreepy\nTomas,4,Budew\nmira,56,Fire Energy\nTomas,56,Grass Energy",
        "Name;#;Card\nMira;4;Dreepy\n;56;Fire Energy\nTomas;4;Budew\n;56;Grass Energy",
        "Player,Qty,Name\nMira,,\n,4,Dreepy\n,56,Fire Energy\nTomas,,\n,4,Budew\n,56,Grass Energy",
        [standing("Mira", DECK), standing("Tomas", OTHER_DECK)],
        {"juniors": [standing("Mira", DECK)], "masters": [standing("Tomas", OTHER_DECK)]},
        {"Mira": DECK, "Tomas": "4 Budew\n56 Grass Energy"},
        {"event": "Cup", "players": [{"name": "Mira", "cards": DECK}, {"name": "Tomas", "cards": OTHER_DECK}]},
        [card | {"player": name} for name, cards in [("Mira", DECK), ("Tomas", OTHER_DECK)] for card in cards],
        workbook(Mira=ROWS, Instructions=[["One sheet each"]], Tomas=OTHER_ROWS[1:]),
        workbook(
            All=[["Player", *ROWS[0]], *(["Mira", *r] for r in ROWS[1:]), *(["Tomas", *r] for r in OTHER_ROWS[1:])]
        ),
    ],
    ids=lambda content: "workbook" if isinstance(content, openpyxl.Workbook) else str(content)[:60],
)
def test_several_players_lists_come_apart_and_are_never_one(content):
    found = [(answer.player.name, counted(answer.text)) for answer in answers(content)]
    assert found == [("Mira", WRITTEN), ("Tomas", OTHER_WRITTEN)]
    with pytest.raises(InputError, match="2 players' lists"):
        read(content)


def test_players_of_one_name_are_told_apart_by_id():
    found = answers("Player,Player ID,Qty,Card\nMira,1,60,Fire Energy\nMira,2,60,Grass Energy")
    assert [(answer.row, answer.player.id) for answer in found] == [(2, "1"), (3, "2")]


def test_a_player_with_no_list_in_the_standings_is_kept():
    assert [answer.player.name for answer in answers([standing("Mira", DECK), standing("Tomas", None)])] == [
        "Mira",
        "Tomas",
    ]


def test_a_hidden_row_on_a_players_sheet_becomes_a_comment():
    book = workbook(Mira=[*ROWS, [2, "Judge"]], Tomas=OTHER_ROWS)
    book["Mira"].row_dimensions[4].hidden = True
    assert counted(answers(book)[0].text) == [*WRITTEN, "// Hidden: 2 Judge"]


@pytest.mark.parametrize(
    "content",
    [
        "Qty,Name,add Prime Catcher\n4,Judge,",
        {"cards": DECK, "add Prime Catcher": None},
        [{"name": "Judge", "count": 4, "add Prime Catcher": []}],
    ],
    ids=str,
)
def test_a_heading_or_key_with_nothing_under_it_stays(content):
    assert spare(content) == ["empty: add Prime Catcher"]


def test_a_total_beside_a_price_and_a_cards_scores_are_no_counts():
    assert counted("Name,Qty,Price,Total\nJudge,4,2,8") == ["4 Judge"]
    assert counted("Character,Aura,Skill\nWise Wasp,21,18") == ["Wise Wasp"]


def test_a_heading_in_the_name_column_is_a_plain_line():
    lines = with_text("Name,Qty\nPokémon,4\nDreepy,4\nEnergy (56),")
    assert [(line.text, line.count, line.count_doubt) for line in lines] == [
        ("Pokémon\t4", None, None),
        ("Dreepy", "4", None),
        ("Energy (56)", None, None),
    ]


def test_a_type_does_not_outrank_the_side_decks_heading():
    lines = with_text("Qty,Name,Type\n4,A,Ship\nSide deck,,\nQty,Name,Type\n1,B,Ship\nMain deck\n1,C,Starbase")
    assert [(line.text, line.zone) for line in lines if line.count] == [("A", "Ship"), ("B", None), ("C", "Starbase")]


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ("Core,Epic\nCalm Clam,Wise Wasp\nKind Kudu,", ["Core", "Calm Clam", "Kind Kudu", "Epic", "Wise Wasp"]),
        ("Market,,,Side deck,\n4,A,,1,B\n2,C,,,", ["Market", "4 A", "2 C", "Side deck", "1 B"]),
        ("Pokémon,Trainer\n4,4\n4,Dreepy\n4,Judge", ["Pokémon Trainer", "4 4", "4 Dreepy", "4 Judge"]),
        ("1,4,Dreepy\n2,4,Judge\n3,52,Fire Energy", ["4 Dreepy", "4 Judge", "52 Fire Energy"]),
    ],
    ids=str,
)
def test_a_table_with_no_header(content, lines):
    assert counted(content) == lines


def test_a_sheet_that_may_add_to_the_sections_is_in_doubt():
    first, second = with_text(workbook(Sheet1=ROWS[:2], Energy=ROWS[2:]))
    assert (first.count_doubt, second.count_doubt) == ("The sheet “Sheet1” may not be part of the list.", None)


def test_the_decks_sheet_is_a_heading_beside_the_sheets_of_its_parts():
    assert counted(workbook(Deck=ROWS[:2], Energy=ROWS[2:])) == ["Deck", *WRITTEN]


def test_an_empty_sheet_gives_its_name():
    assert spare(workbook(Deck=ROWS, Sheet2=[], add_Judge=[])) == ["sheet: Deck", "sheet: add Judge"]


@pytest.mark.parametrize(
    ("name", "struck", "apart"),
    [("struck", True, None), ("hidden", False, "a hidden row"), ("lookup", False, "the sheet “Card list”")],
)
def test_organisers_workbooks(name, struck, apart):
    data = (DATA / "organiser-files" / f"x-{name}.xlsx").read_bytes()
    judge = lists.read_sheets(spreadsheet.read_sheets(data)).lines[-1]
    assert (judge.text.split()[0], judge.struck, judge.apart) == ("Judge", struck, apart)


def standings_file(folder, padding=0):
    dreepy = {"count": 4, "name": "Dreepy", "set": "TWM", "number": "128"}
    decks = {"Mira": 56, "Tomas": 55}
    records = [standing(name, [dreepy, {"count": count, "name": "Fire Energy"}]) for name, count in decks.items()]
    (path := folder / "standings.json").write_text(json.dumps(records) + " " * padding)
    return path


@pytest.mark.parametrize("padding", [0, 2_000_000])
def test_the_command_line_checks_standings_as_a_batch(tmp_path, padding):
    run = deckcheck("check", standings_file(tmp_path, padding), "--format", "pokemon-standard", "--date", DAY, "--json")
    reports = map(json.loads, run.stdout.splitlines())
    assert [(own["player"]["name"], own["verdict"]) for own in reports] == [("Mira", "legal"), ("Tomas", "illegal")]


def test_an_event_takes_standings_as_a_batch_and_only_once(tmp_path):
    deckcheck("event", "new", event := tmp_path / "cup", "--format", "pokemon-standard", "--date", DAY)
    for _ in range(2):
        deckcheck("event", "add", event, standings_file(tmp_path))
    results = deckcheck("event", "export", event).stdout.splitlines()[1:]
    assert [("Mira" in row, "Tomas" in row, "illegal" in row) for row in results] == [
        (True, False, False),
        (False, True, True),
    ]
