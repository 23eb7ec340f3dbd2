"""The app in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser import choose, download, expect_verdict, look, serving, settle, upload, visiting
from tests.desks import ones_like_sevens, two_whole_sheets
from tests.drawn_cards import pokemon_table
from tests.helpers import SAMPLES, FakeTcgdex, sample_text


@pytest.fixture(scope="module")
def app(browser, tmp_path_factory):
    with FakeTcgdex() as cards, serving(tmp_path_factory.mktemp("app"), DECKCHECK_SOURCE=cards.url) as address:
        yield address


@pytest.fixture
def page(app, browser, request):
    with visiting(browser, app, getattr(request, "param", 1280)) as page:
        expect(page.get_by_role("heading", name="Check a deck")).to_be_visible()
        yield page


def open_tool(page, name):
    page.get_by_role("button", name="Tools").click()
    page.get_by_role("menuitem", name=name).click()


def paste(page, text):
    page.get_by_role("tab", name="Paste text").click()
    page.get_by_label("One card a line").fill(text)
    page.get_by_role("button", name="Check this list").click()


@pytest.mark.parametrize("page", [1280, 390], indirect=True)
def test_an_uploaded_photo_gets_its_verdict(page):
    page.locator("input[type=file]").first.set_input_files(SAMPLES / "pokemon-illegal.jpg")
    expect_verdict(page, "Illegal")
    expect(page.get_by_text("5 copies of Crispin; at most 4 allowed.")).to_be_visible()
    expect(page.get_by_test_id("stImage").locator("img")).to_be_visible()
    look(page, "check")


def test_a_sample_is_one_click_and_the_verdict_follows_corrections(page):
    page.get_by_role("tab", name="Samples").click()
    page.get_by_role("button", name="VeeFriends text, illegal").click()
    expect_verdict(page, "Illegal")
    expect(page.get_by_text("Rarity Points: 16 of 15")).to_be_visible()
    for line, label, option in [("Kind Kudu", "Rarity", "Rare"), ("Wise Wasp - Core", "Card", "Yolo Yak")]:
        page.get_by_role("button", name=line).first.click()
        choose(page, page.get_by_role("dialog"), label, option)
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        settle(page)
    expect_verdict(page, "Legal")
    page.get_by_role("button", name="Undo").click()
    expect_verdict(page, "Illegal")


def test_a_doubt_is_settled_in_one_tap_and_text_stays_text(page):
    odd = "Zed's *Odd* <Card> & [Co](x) :smile: $x$ -> y"
    paste(
        page,
        sample_text("pokemon-legal").replace("Carmine TWM 145", odd).replace("Night Stretcher SFA 61", "Night Stret"),
    )
    expect_verdict(page, "Review")
    expect(page.get_by_text(f"“{odd}” is not in the catalogue.")).to_be_visible()
    assert odd in page.get_by_role("button", name="Zed").inner_text().replace("\u2060", "")
    page.get_by_role("button", name="4 × Night Stretcher", exact=True).click()
    expect(page.get_by_text("1 point to settle")).to_be_visible()


@pytest.mark.parametrize("page", [1280, 390], indirect=True)
def test_what_was_set_aside_is_shown_and_settled_in_one_tap(page):
    paste(page, f"Table 4 *today*\n{sample_text('pokemon-legal')}\nSorry, please swap Crispin for Prime Catcher")
    expect_verdict(page, "Review")
    expect(page.get_by_text("for Prime Catcher” was set aside. It may change the list.")).to_be_visible()
    page.get_by_text("Set aside:").click()
    expect(page.get_by_test_id("stText")).to_contain_text("Table 4 *today*")
    look(page, "set-aside")
    page.get_by_role("button", name="The lines are right").click()
    expect_verdict(page, "Legal")


@pytest.mark.parametrize("page", [1280, 390], indirect=True)
def test_counts_that_look_alike_are_settled_in_one_tap(page, tmp_path):
    (tmp_path / "ones.jpg").write_bytes(ones_like_sevens())
    page.locator("input[type=file]").first.set_input_files(tmp_path / "ones.jpg")
    expect_verdict(page, "Review")
    expect(page.get_by_text("These 3 counts look alike.")).to_have_count(1)
    expect(page.get_by_test_id("stImageCaption")).to_have_text(["Line 5", "Line 6", "Line 7"])
    look(page, "shape")
    page.get_by_role("button", name="All are 1").click()
    expect_verdict(page, "Legal")


@pytest.mark.parametrize("page", [390], indirect=True)
def test_one_of_two_sheets_is_chosen_in_one_tap(page, tmp_path):
    (tmp_path / "two.jpg").write_bytes(two_whole_sheets())
    page.locator("input[type=file]").first.set_input_files(tmp_path / "two.jpg")
    expect_verdict(page, "Review")
    look(page, "sheets")
    page.get_by_role("button", name="Only sheet 1").click()
    expect_verdict(page, "Legal")


def test_no_list(page):
    paste(page, "hello world")
    expect(page.locator(".dc-banner")).to_contain_text("No deck list found")


def test_a_sheet_can_be_downloaded(page):
    open_tool(page, "Print a sheet")
    assert download(page, "Download the PDF").startswith(b"%PDF")
    look(page, "sheet")


def test_a_catalogue_that_is_behind_is_updated_in_one_click(page):
    paste(page, "4 Dreepy TWM 128\n1 Test Whistle\n55 Psychic Energy")
    expect_verdict(page, "Review")
    expect(page.get_by_text("The card catalogue is behind")).to_be_visible()
    page.get_by_role("button", name="Update the catalogue").click()
    expect(page.get_by_role("button", name="1 × Test Whistle")).to_be_visible()
    open_tool(page, "Card catalogues")
    expect(page.get_by_text("newest set Test Set")).to_be_visible()
    look(page, "catalogues")


@pytest.mark.parametrize("page", [1280, 390], indirect=True)
def test_a_deck_is_checked_against_its_list_by_photo(page, app, tmp_path):
    (tmp_path / "cards.jpg").write_bytes(pokemon_table(["Dreepy TWM 128"] * 2 + ["Drakloak TWM 129", "Iono PAL 185"]))
    page.goto(f"{app}/deck")
    paste(page, "2 Dreepy TWM 128\n1 Drakloak TWM 129\n1 Arven")
    expect(page.get_by_text("4 cards on the list.")).to_be_visible()
    upload(page, "Photos of the cards", tmp_path / "cards.jpg")
    expect(page.get_by_text("Extra: the deck has 1 Iono")).to_be_visible()
    look(page, "deck-check")
    page.get_by_text("All 4 cards").click()
    page.get_by_role("button", name="4. Iono").click()
    choose(page, page.get_by_role("dialog"), "Card", "Arven")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Extra: the deck has")).to_have_count(0)
    page.get_by_role("radio", name="No", exact=True).first.click()
    expect(page.locator(".dc-box", has_text="checklist").first).to_contain_text("Illegal")
