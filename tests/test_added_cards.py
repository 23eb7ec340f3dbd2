"""Cards from an organiser's CSV, on top of the catalogue. All of them are made up."""

import pytest

import card_db
from card_db import store
from card_db.pokemon.update import update
from checker import Checker, support_for
from tests.helpers import DAY, deckcheck, faults, pokemon

HEADER = "Name,Set,Number,Type,Stage,Mark,Classes,Released"
ROWS = ("Testmon ex,ZZA,001,Pokémon,Basic,J,,2025-04-04", "Test Whistle,zza,2,Item,,j,ACE SPEC,")


@pytest.fixture
def add(tmp_path):
    def added(*rows, header=HEADER, game="pokemon"):
        (tmp_path / "new.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
        return deckcheck("db", "add", tmp_path / "new.csv", "--game", game)

    return added


def test_added_cards_are_judged_by_every_rule(add):
    assert "Added 2 cards" in add(*ROWS).stdout
    assert pokemon("1 Test Whistle ZZA 2", basic="4 Testmon ex ZZA 1").verdict == "legal"
    assert faults(pokemon("1 Test Whistle", "1 Prime Catcher")) == {("one-per-deck", "illegal")}
    assert faults(pokemon("1 Testmon ex ZZA 1", date="2025-04-10")) == {("not-in-format", "illegal")}
    assert faults(pokemon("1 Test Lamp ZZA 3")) == {("unknown-card", "review")}
    assert "ZZA" in Checker("pokemon-standard", DAY).catalogue_behind


def test_a_whole_set_makes_the_catalogue_current_and_its_reprints_count(add):
    add("Battle VIP Pass,ZZA,1/2,,,J,,2025-04-04", "Prime Catcher,ZZA,2/2,,,J,,")
    assert Checker("pokemon-standard", DAY).catalogue_behind is None
    assert pokemon("4 Battle VIP Pass FST 225").verdict == "legal"
    assert faults(pokemon("2 Prime Catcher ZZA 2")) == {("one-per-deck", "illegal")}


def test_an_old_pokemon_is_not_illegal_while_an_added_one_may_be_its_reprint(add):
    add("Sobble,ZZA,1/1,Pokémon,Basic,J,,2025-04-04")
    assert faults(pokemon("1 Sobble CRE 41")) == {("not-in-format", "review")}


def test_a_known_set_needs_no_date_and_a_card_with_no_mark_is_for_review(add):
    add("Test Lamp,DLR,1,Trainer,,J,,", "Test Rope,DLR,2,Trainer,,,,")
    assert pokemon("1 Test Lamp DLR 1", date="2026-11-20").verdict == "legal"
    assert pokemon("1 Test Lamp DLR 1", date="2026-11-19").verdict == "illegal"
    assert faults(pokemon("1 Test Rope DLR 2", date="2026-11-20")) == {("not-in-format", "review")}


def test_they_outlast_an_update_and_give_way_to_its_cards(add, server):
    server.cards[1]["regulationMark"] = None
    add("Tetsmon ex,ZZA,1,Pokémon,Basic,K,,2025-04-04", ROWS[1], "Test Lamp,ZZA,9,Item,,J,,")
    update(server.url)
    marks = {card.name: card.mark for card in card_db.load("pokemon") if card.set == "ZZA"}
    assert marks == {"Testmon ex": "J", "Test Whistle": "J", "Test Fire Energy": "J", "Test Lamp": "J"}
    assert deckcheck("db", "add", "--clear").returncode == 0 and not card_db.load("pokemon").lookup("Test Lamp")


def test_adding_again_mends_a_card_and_an_export_carries_them_as_added(add, tmp_path, monkeypatch, server):
    add(*ROWS)
    add("Test Horn,ZZA,2,Item,,J,,", "Test Lamp,ZZA,9,Item,,J,,")
    card_db.export_catalogue("pokemon", tmp_path / "cards")
    monkeypatch.setenv("DECKCHECK_HOME", str(tmp_path / "laptop"))
    carried = card_db.import_catalogue([tmp_path / "cards"])
    assert [card.name for card in carried if card.set == "ZZA"] == ["Testmon ex", "Test Horn", "Test Lamp"]
    update(server.url)
    assert card_db.load("pokemon").lookup("Test Lamp")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Test Lamp,ZZB,1,Item,,J,,", "release date"),
        ("Test Lamp,ZZB,1,Item,,J,,04/05/2025", "YYYY-MM-DD"),
        ("Test Lamp,ZZB,1,Item,,J,,April 2025", "YYYY-MM-DD"),
        ("Test Lamp,,1,Item,,J,,", "called Set"),
        ("Test Lamp,ZZA,,Item,,J,,", "called Number"),
        ("Test Lamp,ZZA,3,,,J,,", "called Type"),
        ("Testchu,ZZA,3,Pokémon,,J,,", "called Stage"),
        ("Test Lamp,ZZA,3,Item,,JJ,,", "one letter"),
        ("Test Lamp,ZZA,3,Item,,J,ace,", "no class 'ace'"),
        ("Test Lamp,ZZA,2,Item,,J,,", "twice"),
        ("Test Lamp,TWM,128,Item,,J,,", "TWM 128 is Dreepy"),
    ],
)
def test_a_faulty_row_is_named_and_nothing_is_added(add, row, message):
    done = add(*ROWS, row)
    assert done.returncode == 2 and message in done.stderr and row.partition(",")[0] in done.stderr
    assert not store.added_path("pokemon").exists()


@pytest.mark.parametrize("game", ["pokemon", "veefriends"])
def test_the_example_in_the_app_can_be_added(add, game):
    header, *rows = support_for(game).new_cards_example.splitlines()
    before = len(card_db.load(game))
    assert add(*rows, header=header, game=game).returncode == 0 and len(card_db.load(game)) == before + len(rows)


@pytest.mark.parametrize("day", ["2025-04-20", "20/04/2025", "4/20/2025", "20.04.2025", "2025/04/20", "20 Apr 2025"])
def test_a_date_as_a_spreadsheet_saves_it(add, day):
    add(f"Test Lamp,ZZA,1,Item,,J,,{day}")
    assert str(card_db.load("pokemon").sets["ZZA"].released) == "2025-04-20"


@pytest.mark.parametrize(
    ("column", "cell", "is_one"),
    [
        ("ACE SPEC", "yes", True),
        ("ACE SPEC", "No", False),
        ("Subtype", "Ace Spec", True),
        ("Notes", "not ACE SPEC", False),
    ],
)
def test_ace_spec_may_be_said_in_any_column(add, column, cell, is_one):
    add(f"Test Drum,DLR,94,Item,J,{cell}", header=f"Name,Set,Number,Type,Mark,{column}")
    assert ("ace-spec" in card_db.load("pokemon").prints("Test Drum")[0].classes) is is_one


def test_a_print_with_no_name_stops_the_file_and_a_total_does_not(add):
    assert "ZZA 3: give its name" in add(*ROWS, ",ZZA,3,Item,,J,,").stderr
    assert not card_db.added_cards("pokemon")
    assert "Added 2 cards" in add(*ROWS, ",,,,,,,", ",,2,,,,,").stdout
