"""Taking lists in on a phone, in real Chromium."""

import io
import random
import re
from contextlib import ExitStack

import numpy as np
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from checker import Document
from checker.event import PHOTO_BYTES, PHOTO_PIXELS
from scripts import simulate
from tests.apps import ASH, PASSCODE, ZED, live_event, signed_in
from tests.bad_network import BadNetwork
from tests.browser import choose, expect_verdict, free_port, give, look, see, serving, settle, tap, visiting
from tests.helpers import ODD_NAME, SAMPLES, deck_of, zipped


def photo(seed, size=(1200, 1600)):
    """A sheet's worth of grain, which makes a file as large as a camera's."""
    grain = np.random.default_rng(seed).normal(200, 9, size[::-1]).clip(0, 255).astype(np.uint8)
    Image.fromarray(grain).convert("RGB").save(buffer := io.BytesIO(), "JPEG", quality=75)
    return buffer.getvalue()


def row(page, text):
    return page.get_by_role("list", name="From this device").get_by_role("listitem").filter(has_text=text)


def hand_in(page, player, text):
    choose(page, "Player", player)
    give(page, "Choose files", ("list.txt", text.encode()))


def owners(event):
    return [(stored.source, stored.player_name) for stored in event.lists]


def test_thirty_photos_through_cuts_reloads_and_a_restart_are_each_stored_once_on_their_player(browser, tmp_path):
    names = [f"Player {chr(65 + at // 6)}{chr(97 + at % 6)}x" for at in range(30)]
    event, chance, port = live_event(tmp_path, roster="\n".join(["Name", *names])), random.Random(13), free_port()
    mishaps = dict(
        zip(
            chance.sample(range(1, 29), 9),
            ["cut", "reload", "lost answer"] * 2 + ["cut"] * 2 + ["restart"],
            strict=True,
        )
    )
    with ExitStack() as server, BadNetwork(port, bytes_a_second=1_000_000) as network:
        # Reading the photos that have arrived keeps the server busy.
        server.enter_context(serving(tmp_path, "--passcode", PASSCODE, port=port))
        with visiting(browser, network.address, 390, "register", signed_in(tmp_path)) as page:
            page.on("dialog", lambda question: question.accept())
            for at, name in enumerate(names):
                choose(page, "Player", name)
                give(page, "Take a photo", (f"{at}.jpg", photo(at, (3000, 4000) if at % 10 == 0 else (1200, 1600))))
                match mishaps.get(at):
                    case "cut":
                        network.cut(chance.uniform(0.5, 3))
                    case "lost answer":
                        network.answers_to_lose += 1
                    case "reload":
                        network.cut(0)
                        expect(row(page, name)).to_be_visible()
                        page.reload()
                    case "restart":
                        server.close()
                        server.enter_context(serving(tmp_path, "--passcode", PASSCODE, port=port))
            expect(row(page, re.compile("Player"))).to_have_count(30)
            expect(row(page, "waiting")).to_have_count(0)
    assert network.answers_to_lose == 0
    assert owners(event) == [(f"{at}.jpg", name) for at, name in enumerate(names)]
    stored = event.lists.originals(1)[0].data
    assert len(stored) <= PHOTO_BYTES < len(photo(0, (3000, 4000))) / 3
    assert PHOTO_PIXELS / 2 < np.prod(Image.open(io.BytesIO(stored)).size) <= PHOTO_PIXELS


def test_lists_taken_with_no_connection_wait_and_land_on_the_player_and_event_of_that_moment(app, browser):
    event = app.event()
    with (
        BadNetwork(int(app.address.rpartition(":")[2])) as network,
        visiting(browser, network.address, 390, "register", signed_in(app.home)) as page,
    ):
        see(page, "Take a photo")
        settle(page)
        network.cut(1000)
        hand_in(page, ASH, deck_of(60))
        expect(page.get_by_role("combobox", name="Player")).to_have_value("")
        hand_in(page, ZED, deck_of(61))
        choose(page, "Player", "=1+1 5550001")
        see(page, "2 waiting")
        see(page, "Offline")
        look(page, "register-offline")
        other = app.event(name="Next Cup")
        network.cut(0)
        see(page, "Next Cup")
        expect(row(page, "It is in Secret Cup, which is no longer the live event.")).to_have_count(2)
        assert (owners(event), owners(other)) == ([("list.txt", "Ash Example"), ("list.txt", ODD_NAME)], [])
        tap(row(page, "Ash"), "Send to this event")
        expect(row(page, "Ash").locator(".dc-badge")).to_have_text("legal")
    assert owners(other) == [("list.txt", "Ash Example")]


def test_each_tab_has_its_own_player_and_a_bad_page_is_taken_again_alone(app, phone):
    def photograph(name, button, content):
        row(page, "Ash").get_by_role("button", name=button, exact=True).wait_for()
        page.wait_for_timeout(400)  # a row that has just moved takes no tap
        with page.expect_file_chooser() as camera:
            tap(row(page, "Ash").first, button, exact=True)
        camera.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    event, page = app.event(), phone("register")
    choose(page, "Player", ASH)
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    choose(other_tab, "Player", ZED)
    other_tab.close()
    give(page, "Choose files", ("front.txt", b""))
    expect(row(page, "Ash")).to_contain_text("The file is empty.")
    photograph("front.txt", "Take it again", deck_of(56).encode())
    expect(row(page, "Ash").locator(".dc-badge")).to_have_text("illegal")
    blurred = Image.open(SAMPLES / "pokemon-legal.jpg").reduce(2).filter(ImageFilter.GaussianBlur(3))
    photograph("back.jpg", "Add a page", simulate.encoded(blurred))
    photograph("back.txt", "Take this page again", b"4 Crispin")
    expect(row(page, "Ash").first.locator(".dc-badge")).to_have_text("legal")
    assert [file.name for file in event.lists.originals(event.roster.one("Ash").list)] == ["front.txt", "back.txt"]


def test_each_list_shows_its_verdict_or_what_to_do_while_the_player_is_there(app, phone):
    event, page = app.event(), phone("register")
    choose(page, "Player", ASH)
    give(page, "Take a photo", ("image.jpg", simulate.encoded(Image.new("RGB", (600, 800), "gray"))))
    expect(row(page, "Ash")).to_contain_text("take it again")
    page.get_by_role("combobox", name="Player").fill("zed")  # typed, and not tapped
    tap(page, "Paste text")
    page.get_by_label("One card a line").fill(f"Name: Misty Waters\n{deck_of(61)}")
    tap(page, "Add this list")
    expect(row(page, "Zed")).to_contain_text(f"The list names Misty Waters, not {ODD_NAME}")
    expect(row(page, "Zed")).to_contain_text("illegal")
    give(page, "Choose files", ("lists.zip", zipped({"a.txt": deck_of(60), "b.txt": deck_of(59)})))
    see(page, "holds several lists")
    look(page, "register")
    tap(page, "Discard")
    expect(page.get_by_text("holds several lists")).to_have_count(0)
    page.wait_for_timeout(400)  # a row that has just moved takes no tap
    with page.expect_file_chooser() as camera:
        tap(row(page, "Ash"), "Take it again", exact=True)
    camera.value.set_files({"name": "again.txt", "mimeType": "text/plain", "buffer": deck_of(56).encode()})
    expect(row(page, "Ash").first).to_contain_text("illegal")
    with page.expect_file_chooser() as camera:
        tap(row(page, "Ash").first, "Add a page")
    camera.value.set_files({"name": "more.txt", "mimeType": "text/plain", "buffer": b"4 Crispin"})
    expect(row(page, "Ash").first.locator(".dc-badge")).to_have_text("legal")
    assert (event.roster.one("Ash").status, event.roster.one("Ash").lists) == ("legal", 1)
    tap(row(page, "Zed"), "Zed")
    see(page, "Whose list is this?")
    look(page, "names-another")


def test_a_tap_under_latest_opens_that_list_while_others_arrive(app, phone):
    event, page = app.event(p1234567=deck_of(61)), phone("register")
    see(page, "Latest from others")
    event.add([Document.from_text(deck_of(60))], player=2)
    event.uploads.store_as_one([SAMPLES / "pokemon-legal.txt"], player=3)
    see(page, "The list names Sample Player")
    page.get_by_role("button", name="Ash Example").dblclick()
    expect_verdict(page, "Illegal")
    see(page, "Ash Example: 1 fault found")


def test_an_import_names_the_files_that_could_not_be_read(app, laptop, tmp_path):
    app.event()
    (tmp_path / "all.zip").write_bytes(
        zipped({"good.txt": deck_of(60), "menu.txt": "hello there", "cut.pdf": "%PDF-1.4"})
    )
    page = laptop("register")
    page.get_by_role("tab", name="Many at once").click()
    give(page, "Many at once", tmp_path / "all.zip")
    summary = page.locator(".dc-box", has_text="Stored 1 list. Could not be read: 2.")
    expect(summary).to_have_class(re.compile("dc-is-review"))
    assert {"menu.txt", "cut.pdf"} <= set(re.findall(r"\w+\.\w+", summary.inner_text()))
    look(page, "import")
    (folder := tmp_path / "lists").mkdir()
    for name in (".DS_Store", *(f"{at}.txt" for at in range(12))):
        (folder / name).write_text(deck_of(60))
    page.get_by_label("A whole folder").set_input_files(folder)
    expect(page.locator(".dc-box.dc-is-legal")).to_have_text("Stored 12 lists.")
