"""House rules and a prerelease's set, in the app."""

import tomllib

import pytest
from playwright.sync_api import expect

from checker import UsageError
from checker.event import Event
from checker.ui.browser.forms import Values
from checker.ui.pages import house_form
from tests.browser import download, expect_verdict, look, on_the_day, open_from_menu, paste, see, tap
from tests.helpers import ODD_NAME


def built(**entered):
    entered = {"name": "League", "base": "pokemon-standard"} | entered
    return house_form.house_rules(Values(house_form.fields(entered), entered))


def test_the_form_writes_only_what_is_filled_and_what_its_game_has():
    entered = {"allowed.sets": "BS to FO, TR", "allowed.newest": "2000-05-01", "banned.cards": "Bill\n\n Bill "}
    entered |= {"card-limit.total": ["ex"], "most of ex": "0", "deck-size.exactly": "20"}
    rules = tomllib.loads(built(**entered).toml)["rules"]
    assert (rules["allowed"]["sets"], str(rules["allowed"]["newest"])) == (["BS to FO", "TR"], "2000-05-01")
    assert (rules["banned"], rules["card-limit"]) == ({"cards": ["Bill"]}, {"total": {"ex": 0}})
    entered |= {"base": "veefriends", "banned.cards": ""}
    assert tomllib.loads(built(**entered).toml)["rules"] == {"deck-size": {"exactly": 20}}


@pytest.mark.parametrize(
    ("entered", "message"),
    [
        ({"name": " "}, "^Give the house rules a name"),
        ({"allowed.sets": "DRI"}, "^Only these sets: the catalogue has no set 'DRI'.*current cards"),
        ({"card-limit.cards": "1 Nest Bal"}, "^Limited cards: the catalogue has no card 'Nest Bal'.*Nest Ball"),
        ({"card-limit.cards": "Iono"}, "^Limited cards: begin “Iono” with"),
        ({"card-limit.cards": "1 Iono\n2 Iono"}, "^Limited cards: Iono has two"),
        ({"card-limit.total": ["ex"]}, "^Limited classes: give a number"),
        ({"copy-limit.max": "0"}, "^Copies of a card: give 1 or more"),
    ],
)
def test_a_mistake_names_its_field(entered, message):
    with pytest.raises(UsageError, match=message):
        built(**entered)


def test_house_rules_are_made_on_a_phone_and_used_at_once(app, phone, laptop):
    page = phone("house-rules")
    page.get_by_label("Name", exact=True).fill(ODD_NAME)
    page.get_by_label("Limited cards").fill("1 Ionno")
    page.get_by_role("group", name="Banned classes").get_by_role("checkbox", name="ACE SPEC").click()
    page.get_by_role("group", name="Limited classes").get_by_role("checkbox", name="Rule Box").click()
    page.get_by_label("Rule Box Pokémon: at most").fill("4")
    tap(page, "Save and check a deck")
    see(page, "Did you mean Iono?")
    look(page, "house-rules-refused")
    page.get_by_label("Limited cards").fill("1 Iono")
    tap(page, "Save and check a deck")
    on_the_day(page)
    paste(page, "4 Dreepy TWM 128\n2 Iono\n54 Psychic Energy")
    see(page, "Iono is limited to 1; the deck has 2.")
    look(page, "house-rules-verdict")

    page.get_by_label("Format").select_option(label="Pokémon Prerelease")
    page.get_by_label("The event’s set").fill("JTG")
    paste(page, "6 N's Zorua JTG 97\n1 Charizard BS 4\n33 Fire Energy")
    see(page, "Charizard BS 4 is not from JTG")
    expect_verdict(page, "Illegal")
    look(page, "prerelease")

    desk = laptop("house-rules")
    desk.get_by_text(ODD_NAME, exact=True).click()
    tap(desk, "Edit")
    expect(desk.get_by_label("Limited cards")).to_have_value("1 Iono")
    desk.get_by_label("Limited cards").fill("2 Iono")
    look(desk, "house-rules")
    assert tomllib.loads(download(desk, "Save and download").decode()) == {
        "name": ODD_NAME,
        "extends": "pokemon-standard",
        "rules": {"banned": {"classes": ["ace-spec"]}, "card-limit": {"cards": {"Iono": 2}, "total": {"rule-box": 4}}},
    }
    open_from_menu(desk, "Run an event")
    desk.get_by_label("Event name").fill("League night")
    tap(desk, "Create the event")
    see(desk, "Created League night.")
    open_from_menu(desk, "House rules")
    desk.get_by_text(ODD_NAME, exact=True).click()
    tap(desk, "Delete")
    desk.get_by_text("Saved house rules (tap").wait_for(state="detached")
    assert Event(next((app.home / "events").glob("*.sqlite"))).checker.format.name == ODD_NAME
