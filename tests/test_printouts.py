"""The packet of lists, the top cut's open lists, and sheets with a player's name."""

import io
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageFont

from checker import Document, EventError, Player, support_for
from checker.event import DeckCheck, Event
from checker.event.exports.missing import missing_players
from checker.event.exports.named_sheets import write_sheets
from checker.event.exports.open_lists import open_list_key, write_open_lists
from checker.event.exports.packet import write_packet
from checker.event.exports.print_order import split_name
from checker.event.exports.replies import player_replies
from checker.intake import pdf
from scripts.simulate import HAND, PEN, encoded, photograph
from tests.helpers import DATA, DAY, ODD_NAME, SAMPLES, deck_of, deckcheck, handwritten_with_doubts, sample_text

GOOD = deck_of(60)


@pytest.fixture
def event(tmp_path):
    return Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY, name="Pat's Cup")


def give(event, name, text=GOOD, born=1990, player_id=None):
    """Add a player with a typed list, and give their number."""
    number = event.roster.add(Player(name, player_id, born))
    if text:
        event.add([Document.from_text(text, f"{name}.txt")], player=number)
    return number


def pages_of(content):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(content)]


def titles(content):
    return [mark.get_title() for mark in pypdfium2.PdfDocument(content).get_toc()]


def photos_on(content):
    is_image = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
    return [len(list(page.get_objects(is_image))) for page in pypdfium2.PdfDocument(content)]


def assert_fits_either_paper(content):
    """All ink is 5 mm inside Letter's height and A4's width."""
    for page in pypdfium2.PdfDocument(content):
        image = page.render(grayscale=True).to_pil()
        left, top, right, bottom = image.point(lambda value: 255 * (value < 250)).getbbox()
        assert max(image.width / 2 - left, right - image.width / 2) < 595 / 2 - 14
        assert max(image.height / 2 - top, bottom - image.height / 2) < 792 / 2 - 14


@pytest.mark.parametrize(
    ("name", "known", "parts"),
    [
        ("Anna van Dijk", "van Dijk", ("van Dijk", "Anna")),
        ("Anna van Dijk", "", ("Dijk", "Anna van")),
        ("Anna van Dyck", "van Dijk", ("Dyck", "Anna van")),
        ("Lee Ann Lee", "Lee", ("Lee", "Lee Ann")),
        ("García López, José", "", ("García López", "José")),
        ("Bob Ray, Jr.", "", ("Ray", "Bob Jr.")),
        ("Bob Ray (Bobby)", "", ("Ray", "Bob (Bobby)")),
        ("Cher", "", ("Cher", "")),
        ("王 小中", "", ("王 小中", "")),
        ("", "", ("", "")),
    ],
)
def test_surnames(name, known, parts):
    assert split_name(name, known) == parts


def test_the_packet_is_by_division_and_surname_with_one_page_for_each_list_that_counts(event):
    roster = "First name,Last name,Born\nAnna,van Dijk,1990\nJosé,García López,1990\nNo,List,1990\n"
    event.roster.import_file(Document.from_text(roster, "roster.csv"))
    for name in ("Anna van Dijk", "José García López"):
        event.add([Document.from_text(f"Name: {name}\n{GOOD}")])
    for name, born in [("Zoe Young", 2016), ("Bo Mann", 1990), ("Jan Łata", 1990), ("Éa Ábel", 1990), ("Al Abe", None)]:
        give(event, name, born=born)
    give(event, "Zed Zorn", deck_of(59), 2011)
    event.add([Document.from_text(GOOD)], player=event.roster.one("Zorn").number)
    event.add([Document.from_text(f"Name: Al Stranger\n{GOOD}")])
    packet = write_packet(event)
    assert titles(packet) == [
        *("Young, Zoe", "Zorn, Zed"),
        *("Ábel, Éa", "García López, José", "Łata, Jan", "Mann, Bo", "van Dijk, Anna"),
        *("Abe, Al", "Stranger, Al"),
    ]
    pages = pages_of(packet)
    assert len(pages) == 9 and "Senior · 60 cards" in pages[1] and "belongs to no player" in pages[8]
    assert pages[4].startswith("Łata, Jan")
    assert all(words in pages[0] for words in ("LEGAL", "4 Dreepy TWM 128", "Round", "Table", "Judge", "Page 1 of 9"))
    assert titles(write_packet(event, "juniors")) == ["Young, Zoe"]


def test_a_form_gives_surnames_too(event):
    event.add([Document.from_text(f'First name,Last name,Deck list\nAnna,van Dijk,"{GOOD}"\n', "form.csv")])
    assert titles(write_packet(event)) == ["van Dijk, Anna"]


def test_paper_is_never_more_legal_than_the_screen(event):
    give(event, "A A", GOOD.replace("4 Iono", "5 Iono").replace("48", "47"))
    give(event, "B B", GOOD.replace("Arven", "Arvx <b>nn") + "\nswap 1 Iono for Judge")
    event.deck_checks.record(DeckCheck(give(event, "C C"), "Jo", "illegal", notes="A marked sleeve"))
    give(event, "D D", f"Name: Some Other\n{GOOD}")
    late = give(event, "E E", deck_of(61))
    event.lists.lock("Jo")
    event.add([Document.from_text(GOOD)], player=late)
    a, b, c, d, e = pages_of(write_packet(event))
    assert "ILLEGAL" in a and "! 5 Iono" in a and "5 copies of Iono" in a
    assert "REVIEW" in b and "“swap 1 Iono for Judge”" in b and "Arvx <b>nn”" in b
    assert "ILLEGAL" in c and "A marked sleeve" in c
    assert "REVIEW" in d and "The list names Some Other" in d
    assert "ILLEGAL" in e and "List 6 came late" in e


def test_the_packet_has_the_judges_corrections(event):
    give(event, ODD_NAME, GOOD.replace("Arven", "Blorpmon"))
    event.lists.correct(event.lists.open(1), event.checker.check_text(GOOD).deck, "Jo")
    (page,) = pages_of(write_packet(event))
    assert " LEGAL" in page and "4 Arven" in page and "Blorpmon" not in page and "<Card> &" in page


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_list_of_any_length_has_one_page(event, paper):
    names = [name for name in event.checker.catalogue.records if re.fullmatch(r"[A-Za-z ]{12,}", name)][::7][:60]
    give(event, "A " + "Longname" * 40, "\n".join(f"1 {name}" for name in names))
    give(event, "B Many", "1 Psychic Energy\n1 Fire Energy\n" * 300)
    packet = write_packet(event, paper=paper)
    sixty, huge = pages_of(packet)
    assert [name for name in names if name not in sixty] == [] and "INCOMPLETE" not in sixty
    lost = int(re.search(r"INCOMPLETE: no room for (\d+) more lines", huge)[1])
    assert lost + len(re.findall(r"\d 1 (?:Psychic|Fire) Energy", huge)) == 600
    assert_fits_either_paper(packet)


def test_a_long_eve_list_with_its_side_deck(tmp_path):
    event = Event.create(tmp_path / "eve.sqlite", "eve-classic", DAY)
    letters = str.maketrans("0123456789", "abcdefghij")
    market, side = (
        [f"Example {kind} {number:03}".translate(letters) for number in range(size)]
        for kind, size in (("Ship", 120), ("News", 13))
    )
    lines = [
        "Starbase",
        "1 Example Station",
        "Market",
        *(f"1 {n}" for n in market),
        "Side deck",
        *(f"1 {n}" for n in side),
    ]
    give(event, "Ann Lee", "\n".join(lines))
    (page,) = pages_of(write_packet(event))
    assert [name for name in market + side if f"1 {name}" not in page] == [] and "Side deck: 13" in page


def test_a_list_with_no_reading_is_printed_as_it_was_handed_in(event):
    give(event, "A Link", "https://example.org/my-deck")
    Image.new("RGB", (600, 800), "white").save(photo := io.BytesIO(), "JPEG")
    files = {"B Text": GOOD.encode(), "C Photo": photo.getvalue(), "D Damaged": photo.getvalue()[:700]}
    for name, data in files.items():
        list(event.uploads.store([Document("file", data)], player=give(event, name, None)))
    packet = write_packet(event)
    damaged, link, _, text = pages_of(packet)
    assert "UNREADABLE" in link and "https://example.org/my-deck" in link
    assert "NOT READ YET" in text and "48 Psychic Energy" in text
    assert "Pictures that are not shown: 1" in damaged and photos_on(packet) == [0, 0, 1, 0]


@pytest.mark.slow
def test_a_photo_is_printed_while_a_line_of_it_is_in_doubt(event):
    event.add([Document("photo.jpg", handwritten_with_doubts())], player=give(event, "Ann Lee", None), jobs=1)
    packet = write_packet(event)
    assert photos_on(packet) == [1] and "? 4 “Night Stret”" in pages_of(packet)[0]
    event.tournament.set_top_cut([1])
    assert photos_on(write_open_lists(event)) == [0]


def test_judges_may_print_at_the_same_time(event):
    give(event, "Łukasz Żółć")
    with ThreadPoolExecutor(4) as pool:
        packets = list(pool.map(lambda _: write_packet(event), range(8)))
    assert {pages_of(packet)[0][:12] for packet in packets} == {"Żółć, Łukasz"}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_event_of_an_earlier_version_prints(tmp_path, version):
    event = Event(shutil.copy(DATA / f"event-v{version}.sqlite", tmp_path))
    assert len(pages_of(write_packet(event))) == sum(stored.counts for stored in event.lists) > 0


def test_the_command_line_writes_the_packet_or_says_why_not(event, tmp_path):
    output = tmp_path / "lists.PDF"

    def refusal(*options):
        done = deckcheck("event", "export", event.path, *options)
        assert done.returncode == 2 and not output.exists()
        return done.stderr

    assert "No list counts yet" in refusal("--output", output)
    give(event, "Ann Lee")
    assert "no division 'Toddler'" in refusal("--output", output, "--division", "Toddler")
    assert "no paper size" in refusal("--output", output, "--paper", "a3")
    assert "is for the lists as a PDF" in refusal("--division", "Masters")
    assert deckcheck("event", "export", event.path, "--output", output, "--paper", "letter").returncode == 0
    assert [page.get_size() for page in pypdfium2.PdfDocument(output.read_bytes())] == [(612, 792)]
    output.unlink()
    event.purge()
    assert "purged" in refusal("--output", output)


def test_open_lists_name_nobody_and_the_key_says_whose_each_is(event, tmp_path):
    with pytest.raises(EventError, match="Nobody is in the top cut"):
        write_open_lists(event)
    own_words = "Name: Zelda Quirk\nPlayer ID: 4555123\nBorn: 1987\n// Zelda's lucky deck\n"
    lines = GOOD.replace("4 Arven", "4 Arven (from Zelda)\n2 Quirkmon TWM 999") + "\nswap 1 Iono for Zelda's Judge"
    cut = [give(event, "Zelda Quirk", own_words + lines, 1987, "4555123"), give(event, "Bo Abel", born=2016)]
    give(event, "Cy Out")
    event.tournament.set_top_cut([*cut, give(event, "Di None", None)])
    output, key = tmp_path / "open.pdf", tmp_path / "key.csv"
    done = deckcheck("event", "open-lists", event.path, "--output", output, "--key", key)
    unsettled, settled = pages_of(output.read_bytes())
    document = pypdfium2.PdfDocument(output.read_bytes())
    everything = f"{unsettled} {settled} {document.get_metadata_dict()} {list(document.get_toc())}"
    assert re.findall(r"Zelda|Quirk|4555123|1987|Abel|Junior|Masters|Pat|lucky|swap|txt", everything) == []
    assert "List 1" in unsettled and "? (card not settled)" in unsettled and "Left out: " in unsettled
    assert "List 2" in settled and "4 Arven" in settled and "settle" not in settled
    assert [line.split("  ")[0] for line in done.stdout.splitlines()] == ["List 2", "No page", "List 1"]
    assert re.search(r"List 1 +Zelda Quirk 4555123  Masters  The verdict is review. This list is not", done.stdout)
    assert "2,Bo Abel,,Junior," in key.read_text("utf-8-sig")
    assert [owner.list for owner in open_list_key(event, "Junior")] == [2]


def test_a_new_card_is_on_an_open_list_once_a_judge_accepts_it(event):
    event.tournament.set_top_cut([give(event, "Ann Lee", GOOD.replace("4 Arven", "4 Testmon ex MEG 99"))])
    assert "Testmon ex (version not settled)" in pages_of(write_open_lists(event))[0]
    opened = event.lists.open(1)
    event.lists.accept(opened, next(own for own in opened.report.findings if own.needs_update), "Jo", "I saw it")
    (page,) = pages_of(write_open_lists(event))
    assert "4 Testmon ex MEG 99" in page and "settled" not in page and open_list_key(event)[0].warning == ""


def test_with_no_catalogue_an_open_list_has_the_written_names_but_not_the_players(tmp_path):
    event = Event.create(tmp_path / "eve.sqlite", "eve-classic", DAY)
    personal = "\n1 Zelda's Spare\n1 ZELDA QUIRK\n1 zq@example.org"
    lines = sample_text("eve-legal").replace("Sample Player", "Zelda Quirk") + personal
    event.tournament.set_top_cut([give(event, "Zelda Quirk", lines)])
    (page,) = pages_of(write_open_lists(event))
    assert "4 Example Frigate" in page and not re.search(r"(?i)zelda|quirk|zq", page) and "not complete" in page


def test_those_who_dropped_are_not_missing_and_get_no_sheet_or_reply(event):
    give(event, "Ann Lee", None, player_id="4000001")
    give(event, "Cy Abel", born=2016)
    dropped = [give(event, "Bo Gone", None), give(event, "Di Left")]
    event.tournament.drop(dropped)
    assert [own.player.name for own in missing_players(event)] == ["Ann Lee"]
    assert [reply.name for reply in player_replies(event)] == ["Cy Abel", "Ann Lee"]
    assert ["DROPPED" in page for page in pages_of(write_packet(event))] == [False, True]

    def named(*players, **options):
        sheets = pages_of(write_sheets(event, *players, **options))
        return [re.search(r"Player name (.*?) Player ID", sheet)[1] for sheet in sheets]

    assert named() == ["Cy Abel", "Ann Lee"]
    assert named(only_missing=True) == named(division="masters") == ["Ann Lee"]
    assert named(dropped[:1]) == ["Bo Gone"]
    with pytest.raises(EventError, match="No player is missing"):
        named(only_missing=True, division="Junior")


def test_named_sheets_on_the_command_line(event, tmp_path):
    output = tmp_path / "sheet.pdf"

    def written(*arguments):
        assert deckcheck(*arguments, "--output", output).returncode == 0
        return pages_of(output.read_bytes())

    event.roster.import_file(SAMPLES / "roster.csv")
    (page,) = written("event", "sheets", event.path, "--player", "1000001", "--notice", "Be kind.")
    assert all(words in page for words in ("Sample Player", "1000001", "2012", "Senior", "Be kind."))
    sheet = ("sheet", "--format", "veefriends")
    assert len(written(*sheet, "--roster", SAMPLES / "roster.csv")) == len(written("event", "sheets", event.path)) == 3
    assert "Player name Łukasz Nowak Player ID 42" in written(*sheet, "--name", "Łukasz Nowak", "--id", "42")[0]
    (page,) = written(*sheet, "--name", "Ann Lee", "--fill", SAMPLES / "veefriends-legal.txt")
    assert "Ann Lee" in page and "Sample Player" not in page and "Wise Wasp" in page


@pytest.mark.slow
def test_a_named_sheet_that_is_filled_in_and_photographed_finds_its_player(event):
    give(event, "Łucja Żółć", None, 2016, "4000018")
    player = give(event, "Łukasz Żółć", None, 2012, "4000017")
    page = pdf.render(write_sheets(event, [player]), 1).convert("RGB")
    draw, scale = ImageDraw.Draw(page), page.width / 210
    rows = [[("4", "Dreepy", "TWM", "128")], [("4", "Carmine")], [("52", "Fire Energy")]]
    for table, own in zip(support_for("pokemon").sheet.tables, rows, strict=True):
        y = (21 + table.top + table.row_height / 2) * scale
        for text, left in zip(own[0], [0, 11, *table.columns.values()], strict=False):
            draw.text(((12 + table.left + left) * scale, y), text, PEN, ImageFont.truetype(HAND, 6 * scale), "lm")
    event.add([Document("photo.jpg", encoded(photograph(page, 2)))], jobs=1)
    (stored,) = event.lists
    assert (stored.player, stored.names_another, stored.status) == (player, False, "legal")


def test_a_real_cups_file(event, shared):
    event.roster.import_file(shared / "corpus" / "organiser-files" / "cup-with-drops.tdf")
    roster = event.roster.search()
    event.add([Document.from_text(f"Name: {e.player.name}\nPlayer ID: {e.player.id}\n{GOOD}") for e in roster])
    packet = write_packet(event)
    order = [*event.tournament.divisions, None]
    roster.sort(key=lambda entry: (order.index(entry.player.division), entry.player.name))
    assert titles(packet) == [f"{entry.player.name.split()[1]}, Player" for entry in roster]
    assert len(pages_of(packet)) == len(roster) and sum("DROPPED" in page for page in pages_of(packet)) == 5
    open_lists = pages_of(write_open_lists(event))
    assert len(open_lists) == sum(entry.top_cut for entry in roster) > 0
    assert not re.search(r"Player|90000", " ".join(open_lists))
