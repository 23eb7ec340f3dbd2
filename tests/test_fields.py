"""What arrives in the cells of a table or under JSON keys is matched as fields."""

import json

import pytest

import checker
from checker import Checker
from tests.helpers import DAY, cards


def deck_with(format, header, row):
    known = {"pokemon-standard": "4,Iono", "veefriends": "1,Calm Clam", "eve-classic": "1,Base"}[format]
    return checker.check_text(f"Qty,{header}\n{row}\n{known}", format, date=DAY).deck


def first_entry(format, header, row):
    return deck_with(format, header, row).entries[0]


@pytest.mark.parametrize(
    ("header", "row", "label"),
    [
        ("Name,Set,Number", "Dreepy,TWM,128", "Dreepy TWM 128"),
        ("Name,Set,Number", "Dreepy,Twilight Masquerade,128/167", "Dreepy TWM 128"),
        ("Name,Set", "Dreepy,TWM 128", "Dreepy TWM 128"),
        ("Name,Number", "Dreepy TWM,128", "Dreepy TWM 128"),
        ("Name,Set,Number", "Lapras,CRZ-GG,5", "Lapras CRZ GG05"),
        ("Name,Set,Number", "Basic {R} Energy,SVE,2", "Fire Energy SVE 2"),
        ("Name,Set,Number,Rarity", "Prime Catcher,TEF,157,ACE SPEC Rare", "Prime Catcher TEF 157"),
        ("Name,Set,Number,Rarity", "Dreepy,TWM,128,U", "Dreepy TWM 128"),
        ("Name,Set,Number", "Dreepy,TWM,128 [FR]", "Dreepy TWM 128 [FR]"),
        ("Name,Set,Number", "Dreepy,TWM,128 // mine", "Dreepy TWM 128"),
        ("Name,Set,Number", "Psychic Energy,?,?", "Psychic Energy"),
        ("Name,Language", "Dreepy TWM 128,French", "Dreepy TWM 128 [FR]"),
    ],
)
def test_a_pokemon_print_in_cells(header, row, label):
    entry = first_entry("pokemon-standard", header, f"1,{row}")
    assert (entry.card.label, entry.sure) == (label, True)


@pytest.mark.parametrize(
    ("format", "header", "row"),
    [
        ("pokemon-standard", "Name,Set,Number", "Dreepy,TWM,129"),
        ("pokemon-standard", "Name,Set,Number", "Dreepy,Some Other Set,128"),
        ("pokemon-standard", "Name,Set,Number,Rarity", "Dreepy,TWM,128,proxy"),
        ("pokemon-standard", "Name,Set,Number,Language", "Dreepy,TWM,128,Klingon"),
        ("pokemon-standard", "Name,Set", "Dragapult,ex"),
        ("veefriends", "Name,Rarity", "Wise Wasp,Legendary"),
        ("veefriends", "Name,Rarity", "Wise Wasp - Rare,Epic"),
        ("veefriends", "Name,Series", "Wise Wasp,Series 1"),
    ],
)
def test_a_cell_that_does_not_fit_the_card_is_asked_about(format, header, row):
    deck = deck_with(format, header, f"1,{row}")
    assert deck.questions or not deck.entries[0].sure


@pytest.mark.parametrize(("written", "rarity"), [("VR", "Very Rare"), ("Epic (4 RP)", "Epic"), ("", "Core")])
def test_a_rarity_in_its_cell(written, rarity):
    card = first_entry("veefriends", "Name,Rarity", f"1,Wise Wasp,{written}").card
    assert (card.name, card.rarity, card.sure) == ("Wise Wasp", rarity, True)


def test_a_rarity_may_stand_under_edition():
    assert first_entry("veefriends", "Name,Edition", "1,Wise Wasp,Epic").card.label == "Wise Wasp - Epic"


def test_a_table_in_which_no_row_fits_is_still_a_list():
    report = checker.check_text("Name,Rarity\nWise Wasp,Legendary\nCalm Clam,Legendary", "veefriends")
    assert [entry.name for entry in report.entries] == ["Wise Wasp", "Calm Clam"]
    assert [line.text for line in report.deck.questions] == ["Rarity: Legendary"]


def test_a_set_does_not_become_part_of_a_name():
    report = checker.check_text("Qty,Name,Set,Zone\n4,Frigate,Core,Market\n4,Frigate,Exiled,Market", "eve-classic")
    assert "8 copies of Frigate; at most 4 allowed." in report.objections


def test_a_count_may_stand_in_the_name_or_under_number():
    rules = Checker("pokemon-standard", DAY)
    assert cards(rules.check_text("Card,Set,No.\n4 Dreepy,TWM,128")) == [(4, "Dreepy TWM 128")]
    as_json = json.dumps([{"name": "Iono", "number": 3}, {"name": "Arven", "number": 2}])
    assert cards(rules.check_text(as_json)) == [(3, "Iono"), (2, "Arven")]


def test_a_name_in_its_field_is_not_searched_for_labels():
    content = {"player": {"name": "Ash ID: Ketchum", "id": 1234567}, "cards": [{"count": 4, "name": "Iono"}]}
    player = checker.check_text(json.dumps(content), "pokemon-standard", date=DAY).deck.player
    assert (player.name, player.id) == ("Ash ID: Ketchum", "1234567")
