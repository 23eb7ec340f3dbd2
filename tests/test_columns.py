"""Which column of a roster or a form is taken for what, and which answer counts."""

import io

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

from checker import COLUMN_ROLES, Checker, Document, InputError, UsageError
from checker.event import Event
from checker.event.players.roster_files import preview_roster, read_roster
from checker.lists.people import forms
from tests.helpers import DAY, deck_of, deckcheck, sample_text
from tests.test_bulk import as_csv, as_xlsx

GOOD, BAD = deck_of(60), deck_of(61)


@pytest.fixture
def event(tmp_path):
    return Event.create(tmp_path / "cup", "pokemon-standard", DAY)


def form(*rows):
    return Document("form.csv", as_csv(rows))


def players(text, **columns):
    return [str(player) for player in read_roster(Document.from_text(text), 2026, columns)]


def statuses(event):
    return {entry.player.name: entry.status for entry in event.roster.search()}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(buffer := io.BytesIO())
    return Document("book.xlsx", buffer.getvalue())


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("ID,Name\n1,Ann Lee\n2,Bo Day", ["Ann Lee", "Bo Day"]),
        ("Player,Name\n4012345,Ann Lee", ["Ann Lee 4012345"]),
        ("Name,Player ID,POP ID\nAnn Lee,1,4012345\nBo Day,2,555123", ["Ann Lee 4012345", "Bo Day 555123"]),
        ("Name,Surname\nAnn,Lee", ["Ann Lee"]),
        ("Name,Surname\nAnn Lee,Lee", ["Ann Lee"]),
        ("First name,Name\nAnn,Ann Lee", ["Ann Lee"]),
        ("Name,Player name (if different)\nPat Lee,Ann Lee\nBo Day,", ["Ann Lee", "Bo Day"]),
        ("Parent,,Player,\nName,Phone,Name,ID\nPat Lee,555,Ann Lee,4012345", ["Ann Lee 4012345"]),
        ("Name,ID\nAnn Lee,4012345\n\nID,Name\n555123,Bo Day", ["Ann Lee 4012345", "Bo Day 555123"]),
        ("Name,Player ID\nAnn Lee,I think it is 4012345\nBo Day,ask my dad", ["Ann Lee 4012345", "Bo Day"]),
        ("Your name,Your Player ID,Child's name,Child's Player ID\nPat Lee,777001,Ann Lee,\nA B,1,Cy Lee,555123", None),
        ("Player name (parents: give your child's),Parent's Player ID\nAnn Lee,777001", ["Ann Lee"]),
    ],
)
def test_cells_decide_beside_headings(text, wanted):
    assert players(text) == (wanted or ["Ann Lee", "Cy Lee 555123"])


@pytest.mark.parametrize("written", ["N/A", "n.a.", "none", "None yet", "TBD", "?", "0", "0000000", "don't have one"])
def test_words_for_no_id(written):
    assert players(f"Name,Player ID\nAnn Lee,{written}\nBo Day,{written}") == ["Ann Lee", "Bo Day"]
    assert Checker("pokemon-standard", DAY).check_text(f"Player ID: {written}\n{GOOD}").deck.player.id is None


@pytest.mark.parametrize(
    ("text", "role", "heading", "wanted"),
    [
        ("Name,Your name\nPat Lee,Ann Lee", "name", "your name", "Ann Lee"),
        ("Name,Name\nPat Lee,Ann Lee", "name", "B", "Ann Lee"),
        ("Name,Player ID,POP ID\nAnn Lee,777001,4012345", "id", "POP", "Ann Lee 4012345"),
        ("Name,Player ID,POP ID\nAnn Lee,777001,4012345", "id", "", "Ann Lee"),
        ("Name,Born,Birth year\nAnn Lee,2011,1980", "birth", "Born", "Ann Lee"),
        ("Kuka,Muuta\nAnn Lee,x", "name", "Kuka", "Ann Lee"),
    ],
)
def test_an_ambiguous_roster_is_refused_until_the_organiser_chooses(text, role, heading, wanted):
    with pytest.raises(InputError, match=f"Choose the column for “{COLUMN_ROLES[role]}”"):
        players(text)
    assert players(text, **{role: heading}) == [wanted]


def test_a_wrong_choice_is_refused():
    with pytest.raises(InputError, match=r"headed “Kid”\. The headings are “Name” and “ID”"):
        players("Name,ID\nAnn,123", name="Kid")
    with pytest.raises(UsageError, match="Choose from: name, first"):
        players("Name,ID\nAnn,123", colour="Name")


def test_the_command_line_says_what_it_took_and_takes_a_choice(event, tmp_path):
    rows = [("Name", "Email", "Deck A", "Deck B"), ("Ann Lee", "a@example.org", GOOD, BAD)]
    (path := tmp_path / "form.csv").write_bytes(as_csv(rows))
    refused = deckcheck("event", "add", event.path, path)
    assert (refused.returncode, list(event.lists)) == (2, []) and "--column list=HEADING" in refused.stderr
    for command in (("event", "add", event.path), ("check", "--format", "pokemon-standard", "--date", DAY)):
        done = deckcheck(*command, path, "--column", "list=Deck B", "--column", "note=")
        assert done.returncode == 1
        assert "Name: “Name”. E-mail: “Email”. Deck list: “Deck B”. Not used: “Deck A”." in done.stderr
    assert "ROLE=HEADING" in deckcheck("event", "roster", event.path, path, "--column", "Name").stderr


def test_a_list_that_was_not_chosen_is_no_note():
    document = form(("Name", "Deck A", "Deck B"), ("Ann Lee", GOOD, BAD))
    assert forms.read(document, {"list": "Deck A"}).answers[0].text == GOOD


def test_other_columns_make_a_new_list_and_the_same_ones_do_not(event):
    document = form(("Name", "Who plays", "Deck list"), ("Pat Lee", "Ann Lee", GOOD))
    choices = [None, {"name": "Name"}, {"name": "Who plays"}, {"name": "B"}]
    assert [event.add([document], columns=columns)[0].new for columns in choices] == [True, False, True, False]
    assert statuses(event)["Ann Lee"] == "legal"


@pytest.mark.parametrize(
    ("later", "earlier", "another"),
    [
        ("02/04/2025 09:00", "04/03/2025 09:00", "13/03/2025 09:00"),
        ("04/02/2025 09:00", "03/04/2025 09:00", "03/13/2025 09:00"),
        ("02.04.2025 09:00", "04.03.2025 09:00", "05.03.2025 09:00"),
        ("4/2/25 1:00 PM", "4/2/25 11:00 AM", "4/3/25 9:00 AM"),
        ("2025-04-02T09:00:00Z", "2025-04-02T10:00:00+02:00", "2025-04-03T09:00:00Z"),
        ("2025-04-02 09:00", "2025-03-04 09:00", "2025-04-03 09:00"),
        ("2 avr. 2025 09h00", "4 mars 2025 09h00", "5 avr. 2025 09h00"),
        ("Tuesday, April 1st, 2025 at 9:00 am", "Monday, March 31st, 2025 at 9:00 pm", ""),
        ("45749.5", "45749.25", "45750.1"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_the_latest_answer_counts_in_any_order(event, later, earlier, another, step):
    rows = [(later, "Ann Lee", BAD), (earlier, "Ann Lee", GOOD), (another, "Bo Day", GOOD)][::step]
    event.add([form(("Timestamp", "Name", "Deck list"), *rows)])
    assert statuses(event) == {"Ann Lee": "illegal", "Bo Day": "legal"}


@pytest.mark.parametrize(("second", "cause"), [("04/03/2025 09:00", "day or the month"), ("soon", "“soon” is no time")])
def test_times_that_leave_the_latest_open_import_nothing(event, second, cause):
    document = form(("Timestamp", "Name", "Deck list"), ("02/04/2025 09:00", "Ann", BAD), (second, "Ann", GOOD))
    (added,) = event.add([document])
    assert cause in added.problem and "no column for “Time sent”" in added.problem and list(event.lists) == []
    assert [result.verdict for result in event.checker.check_each([document])] == ["illegal", "legal"]
    event.add([document], columns={"time": ""})
    assert statuses(event) == {"Ann": "legal"}


def test_an_old_export_replaces_nothing_and_a_list_at_the_desk_does(event):
    header = ("Timestamp", "Name", "Deck list")
    event.add([form(header, ("2025-04-03 09:00", "Ann Lee", BAD)), form(header, ("2025-04-01 09:00", "Ann Lee", GOOD))])
    assert statuses(event) == {"Ann Lee": "illegal"}
    event.add([Document.from_text(f"Name: Ann Lee\n{GOOD}")])
    event.add([form(header, ("2025-04-02 09:00", "Ann Lee", BAD))])
    assert statuses(event) == {"Ann Lee": "legal"}


def test_free_text_follows_the_list_and_private_cells_do_not():
    cells = {
        "Timestamp": "2025-04-03 09:00",
        "Player name": "Ann Lee",
        "Parent name": "Pat Lee",
        "Comments from the parent": "Pat will fetch her",
        "Home address": "1 Long Road",
        "How can we reach you?": "a@example.org",
        "Date of birth": "14 March 2011",
        "Deck name": "Dragapult ex",
        "I agree to the rules": "Yes",
        "Deck list": GOOD,
        "Anything else?": "swap 1 Iono for Judge\nor ring 555 010 0000",
        "Changes to your deck list": "I forgot Budew",
    }
    assert forms.read(form(cells, cells.values())).answers[0].text.removeprefix(GOOD).split("\n")[1:] == [
        "// Anything else?: swap 1 Iono for Judge",
        "// Anything else?: or ring …",
        "// Changes to your deck list: I forgot Budew",
    ]


def test_a_correction_replaces_a_list_only_if_it_is_whole():
    rows = [("Name", "Deck list", "Updated list"), ("A", GOOD, BAD), ("B", GOOD, "1 Judge"), ("C", GOOD, "N/A")]
    texts = [answer.text for answer in forms.read(form(*rows)).answers]
    assert texts == [BAD, f"{GOOD}\n// Updated list: 1 Judge", GOOD]


@pytest.mark.parametrize(
    "headings", [("Pokémon Standard list", "Pokémon Expanded list"), ("Deck list", "Pokémon list")]
)
def test_two_whole_lists_are_never_added_up(headings):
    assert list(forms.read(form(("Name", *headings), ("Ann Lee", GOOD, BAD))).preview.doubts) == ["list"]


def test_a_sections_column_gives_its_cards_their_zone():
    sections = dict(part.split("\n", 1) for part in sample_text("eve-legal").strip().split("\n\n")[1:])
    rules = Checker("eve-classic")
    report = rules.check(form(("Name", *sections), ("Ann Lee", *sections.values())))
    assert report.sections == rules.check_text(sample_text("eve-legal")).sections


def test_a_column_may_give_the_rarity_or_hold_one_card():
    by_rarity = form(("Name", "Core cards", "Very Rare cards"), ("Ann", "1 Wise Wasp\n1 Calm Clam", "1 Kind Kudu"))
    names = ["Wise Wasp", "Calm Clam", "Kind Kudu", "Patient Panda", "Accountable Ant"]
    header = [heading for at in range(1, 6) for heading in (f"Card {at}", f"Card {at} rarity")]
    by_card = form(("Name", *header), ("Ann", *(cell for name in names for cell in (name, "Epic"))))
    rarities = [
        [entry.card.rarity for entry in Checker("veefriends").check(one).entries] for one in (by_rarity, by_card)
    ]
    assert rarities == [["Core", "Core", "Very Rare"], ["Epic"] * 5]


@pytest.mark.parametrize(
    "rows",
    [
        [("Player", "Count", "Card"), ("Ann Lee", "4", "Iono"), ("Bo Day", "4", "Arven")],
        [("Name", "Qty", "Energy cost"), ("Dreepy", "4", "1 Fire, 1 Psychic")],
        [("Name", "Rarity", "Text"), ("Wise Wasp", "Core", "a\nb\nc\nd\ne")],
        [("Player", "Pokémon", "Trainers"), ("Ann Lee", "4 Dreepy", "4 Iono"), ("", "4 Drakloak", "4 Arven")],
        [("Section", "List"), ("Pokémon", "4 Dreepy\n16 Budew"), ("Trainers", "4 Iono\n16 Arven")],
        [("Name", "Ann Lee"), ("Deck list", f"{GOOD}\n1 Judge")],
    ],
)
def test_one_list_or_a_card_in_each_row_is_no_form(rows):
    assert forms.read(Document("book", as_xlsx(rows))) is None


def test_the_sheets_of_a_roster():
    header = ("Name", "Player ID")
    book = workbook(
        All=[header, ("Ann Lee", 4012345), ("Bo Day", 555123)],
        Juniors=[("Name", "Born"), ("Ann Lee", 2016)],
        Judges=[header, ("Jo Judge", 777001)],
        Lunch=[("Name", "Price"), ("Pizza", 4)],
    )
    found = [(player.name, player.birth_year) for player in read_roster(saved(book), 2026)]
    assert found == [("Ann Lee", 2016), ("Bo Day", None)]
    notes = " ".join(preview_roster(saved(book), 2026).notes)
    assert "taken: “All” and “Juniors”" in notes and "row 2 of “Judges”" in notes and "row 2 of “Lunch”" in notes


def test_hidden_and_struck_rows_are_told(event):
    header = ("Name", "Player ID", "Deck list")
    rows = [header, ("Ann Lee", 4012345, GOOD), ("Bo Day", 555123, GOOD), ("Cy Orr", 555124, GOOD)]
    book = workbook(Cup=rows, Old=[header, ("Di Ash", 555125, GOOD)])
    book["Old"].sheet_state, book["Cup"].row_dimensions[3].hidden = "hidden", True
    for cell in book["Cup"][4]:
        cell.font = Font(strike=True)
    added = event.add([saved(book)])
    assert ["struck out" in (one.problem or "") for one in added] == [False, False, True]
    assert event.roster.import_file(saved(book)) == (0, 2)
    for preview in (added[0].preview, event.roster.preview(saved(book))):
        notes = " ".join(preview.notes)
        assert "all the same: row 3" in notes and "left out: row 4" in notes and "is hidden: row 2 of “Old”" in notes


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Nombre,Primer apellido,Segundo apellido\nAna,Ruiz,Soto\nEva,Gil,", ["Ana Ruiz Soto", "Eva Gil"]),
        ("Trainer name,Full name\nxXAshXx,Ann Lee", ["Ann Lee"]),
        ("Judge: Jo\nName,ID\nAnn Lee,4012345", ["Ann Lee 4012345"]),
        ("Name,ID\nJuan Carlos de la Cruz Jr.,", ["Juan Carlos de la Cruz Jr."]),
        ("Name,ID\nJudges\nJo Judge,777001\nMasters\nAnn Lee,4012345", ["Ann Lee 4012345"]),
        ("Players,,,Waitlist,\nName,ID,,Name,ID\nAnn Lee,4012345,,Bo Day,555123", ["Ann Lee 4012345"]),
        ("Parent,,,Player,\nName,ID,,Name,ID\nPat Lee,777001,,Ann Lee,4012345", ["Ann Lee 4012345"]),
        ("Your name,Child's name,Child 2 name\nPat Lee,Ann Lee,Bo Lee", ["Ann Lee", "Bo Lee"]),
    ],
)
def test_a_rosters_layout(text, wanted):
    assert players(text) == wanted


def test_rows_that_are_left_out_are_told():
    text = "Name,Status\nAnn Lee,Paid\nBo Day,Refunded\nPlease be there by ten!\nWaitlist\nCy Orr,Paid"
    notes = " ".join(preview_roster(Document.from_text(text), 2026).notes)
    assert "as “Refunded”: row 3" in notes and "as a remark: row 4" in notes and "under “Waitlist”: row 6" in notes


def test_a_choice_holds_for_a_row_of_several_players():
    text = "Child 1 name,Child 1 ID,Child 2 name,Child 2 ID\nAnn Lee,4012345,Bo Lee,555123"
    assert players(text, name=["Child 1 name", "Child 2 name"]) == ["Ann Lee 4012345", "Bo Lee 555123"]
    assert players(text, name="Child 2 name") == ["Bo Lee 555123"]


def test_marks_on_single_cells_are_not_lost():
    names = ["Ann Lee", "Bo Day", "Cy Orr", "Di Ash"]
    book = workbook(
        Cup=[("Name", "Player ID", "Deck list"), *((name, 555120 + at, GOOD) for at, name in enumerate(names))]
    )
    sheet = book["Cup"]
    sheet["A2"].font = sheet["B5"].font = Font(strike=True)
    sheet["C3"] = CellRichText(TextBlock(InlineFont(strike=True), "1 Judge\n"), GOOD)
    sheet["C4"].comment = Comment("add 1 Judge", "Jo")
    found = forms.read(saved(book))
    assert [(answer.problem or "")[:12] for answer in found.answers] == ["This row is ", "Part of this", "", ""]
    assert found.answers[2].text == f"{GOOD}\n// Comment on the cell: add 1 Judge"
    assert "taken with the struck text: row 5" in " ".join(found.preview.notes)
    assert [player.name for player in read_roster(saved(book), 2026)] == names[1:]


def test_only_a_players_own_words_about_cards_bring_review(event):
    header = ("Name", "Deck list", "Rules", "Which event?", "Anything else?")
    ticked = ("My list has 60 cards", "League Cup 26 April")
    rows = [("Ann Lee", GOOD, *ticked, "Thanks for hosting"), ("Bo Day", GOOD, *ticked, "swap 1 Iono for Judge")]
    event.add([form(header, *rows)])
    assert statuses(event) == {"Ann Lee": "legal", "Bo Day": "review"}
