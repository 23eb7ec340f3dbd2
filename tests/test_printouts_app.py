"""Paper and e-mail on the page Results."""

from checker import Document
from tests.apps import ASH
from tests.browser import choose, download, look, see, tap
from tests.helpers import deck_of
from tests.test_printouts import pages_of, titles


def test_a_judge_downloads_each_printout_on_a_phone(app, phone):
    event = app.event(p1234567=deck_of(60), p7654321=deck_of(61))
    event.roster.import_file(Document.from_text("Name,Player ID,Email\nAsh Example,1234567,ash@example.org", "r.csv"))
    event.tournament.set_top_cut([1, 2, 3])
    page = phone("results")
    assert len(titles(download(page, "Packet of 2 lists"))) == 2
    look(page, "paper-packet")

    page.get_by_role("tab", name="Top cut").click()
    see(page, "No list counts, so there is no page.")
    assert len(pages_of(download(page, "2 open lists"))) == 2
    assert "1,Ash Example,1234567,Senior," in download(page, "Key").decode("utf-8-sig")
    look(page, "paper-top-cut")

    page.get_by_role("tab", name="Sheets").click()
    assert ["5550001" in sheet for sheet in pages_of(download(page, "For 1 with no list"))] == [True]
    choose(page, "For one player", ASH)
    assert ["Ash Example" in sheet for sheet in pages_of(download(page, f"Sheet for {ASH}"))] == [True]
    look(page, "paper-sheets")

    page.get_by_role("tab", name="E-mail").click()
    assert "'=1+1,5550001" in download(page, "Who is missing, CSV").decode("utf-8-sig")
    choose(page, "Change a player’s address", ASH)
    see(page, "ash@example.org")
    page.get_by_label("New address").fill("pat@example.org")
    tap(page, "Save the address")
    see(page, "pat@example.org")
    look(page, "paper-email")
    page.get_by_role("radio", name="Senior").click()
    see(page, "Addresses are known for 1 of 1 player.")
    replies = download(page, "Replies, CSV").decode("utf-8-sig")
    assert "pat@example.org,Ash Example" in replies and "Zed" not in replies
