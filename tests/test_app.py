"""The pages that need no event, in real Chromium."""

from datetime import date

import pypdfium2
from playwright.sync_api import expect

from checker import VISITOR_PICTURES, rule_title
from scripts import simulate
from tests.browser import (
    download,
    expect_verdict,
    give,
    look,
    on_the_day,
    open_from_menu,
    paste,
    see,
    settle,
    shown,
    tap,
)
from tests.desks import ones_like_sevens, two_whole_sheets
from tests.drawn_cards import pokemon_table
from tests.helpers import DAY, SAMPLES, deck_of, sample_text


def correct(page, line, **fields):
    tap(page.get_by_role("table", name="Lines"), line)
    dialog = page.get_by_role("dialog")
    for label, text in fields.items():
        dialog.get_by_label(label.title(), exact=True).fill(text)
    tap(dialog, "Save")
    expect(dialog).to_have_count(0)
    settle(page)


def lines(page):
    settle(page)
    page.get_by_role("table", name="Lines").wait_for()
    rows = page.get_by_role("table", name="Lines").locator("tr.dc-once").all_inner_texts()
    return [" ".join(row.split()[1:]) for row in rows]


def test_a_visitors_photo_gets_a_verdict_that_stays_in_view(phone):
    page = on_the_day(phone(judge=None, color_scheme="dark"))
    see(page, "deckcheck")
    give(page, "The list", SAMPLES / "pokemon-illegal.jpg")
    expect_verdict(page, "Illegal")
    see(page, "5 copies of Crispin; at most 4 allowed.")
    assert page.get_by_test_id("stImage").locator("img").get_attribute("src").startswith("data:")
    look(page, "check-dark")
    assert page.locator(".dc-banner").bounding_box()["y"] < 780 / 8
    assert page.get_by_test_id("stApp").evaluate("app => getComputedStyle(app).colorScheme") == "dark"
    page.get_by_role("button", name="Filled sheet, A4").scroll_into_view_if_needed()
    expect(page.locator(".dc-banner")).to_be_in_viewport(ratio=1)
    assert b"5 Crispin" in download(page, "Text")


def test_a_visitor_cannot_send_thirty_photos(phone):
    page = phone(judge=None)
    give(page, "The list", *((f"{at}.jpg", b"photo") for at in range(30)))
    see(page, f"at most {VISITOR_PICTURES} files")
    expect(page.locator(".dc-banner")).to_have_count(0)


def test_a_sample_is_one_tap_and_leaves_no_date_behind(laptop):
    page = laptop()
    page.get_by_role("tab", name="Samples").click()
    tap(page, "VeeFriends text, illegal")
    expect_verdict(page, "Illegal")
    see(page, "Rarity Points: 16 of 15")
    look(page, "sample")
    tap(page, "Kind Kudu")
    page.get_by_label("Rarity").select_option("Rare")
    tap(page, "Save")
    see(page, "Kind Kudu - Rare")
    correct(page, "Wise Wasp - Core", card="Yolo Yak")
    expect_verdict(page, "Legal")
    tap(page, "Undo")
    expect_verdict(page, "Illegal")
    tap(page, "Pokémon text, legal")
    see(page, f"Pokémon Standard on {DAY}")
    paste(page, deck_of(60))
    see(page, f"Pokémon Standard on {date.today()}")


def test_doubts_are_settled_in_one_tap_and_text_stays_text(phone):
    page, odd = on_the_day(phone()), "Zed's *Odd* <Card> & [Co](x) :smile: $x$ -> y"
    text = sample_text("pokemon-legal").replace("Night Stretcher SFA 61", "Night Stret")
    paste(page, text.replace("Carmine TWM 145", odd))
    see(page, f"“{odd}” is not in the catalogue.")
    assert any(odd in line for line in lines(page))
    tap(page, "4 × Night Stretcher", exact=True)
    see(page, "1 point to settle")
    paste(page, f"Table 4 *today*\n{sample_text('pokemon-legal')}\nSorry, please swap Crispin for Prime Catcher")
    tap(page, "Another deck")
    see(page, "for Prime Catcher” was set aside. It may change the list.")
    page.get_by_text("Set aside:").click()
    expect(page.get_by_test_id("stText")).to_contain_text("Table 4 *today*")
    look(page, "set-aside")
    tap(page, "The list is right without it")
    expect_verdict(page, "Legal")
    tap(page, "Clear, for the next list")
    expect(page.get_by_label("One card a line")).to_have_value("")
    paste(page, "hello world")
    see(page, "No deck list found")


def test_the_line_dialog_does_what_it_shows(phone):
    page = on_the_day(phone())
    paste(page, "4 Dreepy TWM 128\n4 Iono\n4 Arven\n2 Crispinn Gadget\n46 Psychic Energy")
    correct(page, "Iono", card="Nest Ball")  # typed, and never chosen from the suggestions
    correct(page, "Arven", count="0")
    correct(page, "Gadget", count="3")
    assert lines(page)[1:3] == ["4 × Nest Ballcorrected", "3 × “Crispinn Gadget”reviewcorrected"]
    assert lines(page)[-1].endswith("Arvennot counted")
    correct(page, "Dreepy")
    see(page, "Nothing was changed.")
    tap(page, "Add a line")
    page.get_by_label("Card", exact=True).fill("rare ca")
    page.get_by_role("option", name="Rare Candy", exact=True).click()
    page.get_by_label("Count", exact=True).fill("two")
    tap(page, "Save")
    see(page, "takes a whole number")
    look(page, "line-dialog")
    page.reload()
    expect(page.get_by_label("Card", exact=True)).to_have_value("Rare Candy")


def test_a_correction_outlasts_a_reload_another_page_another_format_and_an_update(laptop):
    page = laptop()
    paste(page, "4 Dreepy TWM 128\n1 Test Whistle\n4 Crispin\n51 Psychic Energy")
    see(page, "cannot be decided without the current cards")
    correct(page, "Crispin", count="5")

    def is_kept():
        see(page, "5 copies of Crispin")
        expect_verdict(page, "Illegal")

    page.reload()
    is_kept()
    open_from_menu(page, "Print a sheet")
    open_from_menu(page, "Check a deck")
    is_kept()
    for name in ("EVE Classic", "Pokémon Expanded"):
        page.get_by_label("Format").select_option(label=name)
        see(page, f"for {name}")
    is_kept()
    tap(page, "Get the current cards")
    see(page, "Test Whistle")
    expect(page.get_by_text("cannot be decided")).to_have_count(0)
    is_kept()
    open_from_menu(page, "Card catalogues")
    see(page, "newest set Test Set")
    look(page, "catalogues")
    assert (
        download(page.locator("[data-testid=stVerticalBlock]", has_text="Test Set").last, "Export")[:2] == b"\x1f\x8b"
    )
    tap(page, "Go back to the catalogue before")
    expect(page.get_by_text("newest set Test Set")).to_have_count(0)


def test_corrections_to_a_photo_outlast_one_more_photo(phone):
    page = on_the_day(phone())
    give(page, "The list", ("image.jpg", ones_like_sevens()))
    expect_verdict(page, "Review")
    expect(page.get_by_text("These 3 counts look alike.")).to_have_count(1)
    expect(page.get_by_test_id("stImageCaption")).to_have_text(["Line 5", "Line 6", "Line 7"])
    look(page, "shape")
    tap(page, "All are 1")
    expect_verdict(page, "Legal")
    more = simulate.draw_list(["4 Nest Ball", "3 Ultra Ball", "2 Super Rod"], simulate.HAND)
    give(page, "The list: take a photo", ("image.jpg", simulate.encoded(more)))
    see(page, "The deck has 69 cards")
    page.reload()
    see(page, "The deck has 69 cards")
    assert sum("corrected" in line for line in lines(page)) == 3


def test_one_of_two_sheets_is_chosen_in_one_tap(phone):
    page = on_the_day(phone())
    give(page, "The list", ("two.jpg", two_whole_sheets()))
    expect_verdict(page, "Review")
    look(page, "sheets")
    tap(page, "Only sheet 1")
    expect_verdict(page, "Legal")


def test_protectors_have_real_controls_and_outlast_a_reload(phone):
    page = phone(judge=None)
    page.get_by_label("Format").select_option(label="VeeFriends")
    paste(page, sample_text("veefriends-legal"))
    expect_verdict(page, "Legal")
    page.get_by_text("Sleeves and event details").click()
    page.get_by_label("What the cards are in").select_option("A mix")
    page.get_by_label("PSA slabs").fill("19")
    page.get_by_label("CGC slabs").fill("1")
    see(page, "all must be from one service")
    look(page, "protectors")
    page.reload()
    see(page, "all must be from one service")
    expect_verdict(page, "Illegal")


def test_a_format_file_outlasts_a_reload_and_can_be_given_again(phone):
    def house_rules(size):
        return (
            "house.toml",
            f'name = "House {size}"\nextends = "pokemon-unlimited"\n[rules.deck-size]\nexactly = {size}'.encode(),
        )

    page = phone(judge=None)
    page.get_by_label("Format").select_option(label="Your own format file")
    give(page, "Format file", house_rules(30))
    page.get_by_role("button", name="Remove house.toml").wait_for()
    settle(page)
    paste(page, deck_of(60))
    expect_verdict(page, "Illegal")
    page.reload()
    see(page, "for House 30")
    give(page, "Format file", house_rules(60))
    see(page, "No fault found for House 60")


def test_the_first_sheet_has_the_notice_that_was_just_typed(laptop):
    page = laptop("sheet")
    page.get_by_label("Your notice").fill("Lists close at nine")
    text = pypdfium2.PdfDocument(download(page, "Download the PDF"))[0].get_textpage().get_text_range()
    assert "Lists close at nine" in text
    look(page, "sheet")


def test_a_deck_check_by_photo_outlasts_a_reload(phone):
    page = phone("deck")
    paste(page, "2 Dreepy TWM 128\n1 Drakloak TWM 129\n1 Arven")
    see(page, "4 cards on the list.")
    table = pokemon_table(["Dreepy TWM 128"] * 2 + ["Drakloak TWM 129", "Iono PAL 185"])
    give(page, "Photos of the cards", ("cards.jpg", table))
    see(page, "Extra: the deck has 1 Iono")
    look(page, "deck-check")
    page.get_by_text("All 4 cards").click()
    tap(page, "Iono PAL 185")
    page.get_by_label("Card", exact=True).fill("Arven")
    tap(page, "Save")
    expect(page.get_by_text("Extra: the deck has")).to_have_count(0)
    page.get_by_role("radio", name="No", exact=True).first.click()
    expect(page.locator(".dc-box", has_text=rule_title("checklist")).first).to_contain_text("Illegal")
    page.reload()
    expect(page.locator(".dc-box", has_text=rule_title("checklist")).first).to_contain_text("Illegal")
    settle(page)
    assert "All 4 cards" in shown(page) and "Extra: the deck has" not in shown(page)


def test_a_list_that_replaces_one_with_corrections_asks_whose_they_are(phone):
    page = on_the_day(phone())
    page.get_by_text("Sleeves and event details").click()
    page.get_by_label("Rating zone").select_option("Oceania")
    paste(page, f"Name: Ash\n{deck_of(60)}")
    correct(page, "Iono", count="5")
    paste(page, f"Name: Ash Example\n{deck_of(60)}")
    expect_verdict(page, "The same deck?")
    look(page, "same-deck")
    tap(page, "The same deck: keep that")
    see(page, "5 copies of Iono")
    page.get_by_role("tab", name="Samples").click()
    tap(page, "VeeFriends text, legal")
    expect_verdict(page, "Legal")
    page.get_by_label("Format").select_option(label="Pokémon Expanded")
    tap(page, "Close the sample")
    see(page, f"2 faults found for Pokémon Expanded on {DAY}")
    paste(page, f"Name: Misty\n{deck_of(60)}")
    tap(page, "Another deck: start afresh")
    expect_verdict(page, "Legal")
    tap(page, "Clear, for the next list")
    expect(page.get_by_label("One card a line")).to_have_value("")
    paste(page, deck_of(60).replace("Iono", "Iono [FR]"))
    expect_verdict(page, "Illegal")  # the zone is the event's, and stays
