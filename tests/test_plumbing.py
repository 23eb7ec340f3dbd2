"""What we rely on each library for: encodings, separators, kinds of file and dates."""

import pytest

import checker
from card_db import textfiles
from card_db.files import written_whole
from checker import Document, InputError
from checker.event.players.roster_files import read_roster
from checker.intake.kinds import kind_of
from checker.model import birth_year
from checker.vision.layouts.player_fields import player_from


@pytest.mark.parametrize("text", ["4×Iono", "4×Iono\n" * 30, "é", "Zoë Ñandú,1\nJürgen Groß,2", "4 Boss’s Orders", ""])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_even_a_short_text_is_decoded_exactly(text, encoding):
    assert textfiles.decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "table",
    [
        "League Cup, April\nWise Wasp;2;Core\nCalm Clam;1;Core\nPatient Panda;1;Rare",
        "Name,Qty,Rarity,Notes (foil; signed)\nWise Wasp,2,Core,\nCalm Clam,1,Core,\nPatient Panda,1,Rare,",
        "sep=:\nName:Qty:Rarity\nWise Wasp:2:Core\nCalm Clam:1:Core\nPatient Panda:1:Rare",
        "|Name|Qty|Notes, if any|\n|---|---|---|\n|Wise Wasp|2||\n|Calm Clam|1||\n|Patient Panda|1||",
    ],
)
def test_another_separator_in_a_title_or_a_heading_costs_no_count(table):
    assert [entry.count for entry in checker.check_text(table, "veefriends").entries][-3:] == [2, 1, 1]


@pytest.mark.parametrize("heading", ["Name (first; last)", "Name"])
def test_a_form_is_not_taken_for_one_list(heading):
    pasted = "Name\tAnn\tPlayer ID\t123\n4 Dreepy TWM 128\n4 Iono\n4 Arven\n48 Psychic Energy"
    form = Document.from_text(f'Timestamp,{heading},Deck list\nt,Ann Lee,"{pasted}"\nt,Bo Other,"{pasted}"')
    assert [report.total for report in checker.Checker("pokemon-standard").check_each([form])] == [60, 60]


@pytest.mark.parametrize(("encoding", "end"), [("mac_roman", b""), ("cp850", b""), ("utf-8-sig", b"\n# caf\xe9")])
def test_a_list_whose_accents_would_be_garbled_is_refused(encoding, end):
    with pytest.raises(InputError, match="as UTF-8"):
        checker.check(Document("list", "Pokémon: 4\n4 Dreepy TWM 128".encode(encoding) + end), "pokemon-standard")


def test_a_format_file_opens_in_any_encoding(tmp_path):
    (path := tmp_path / "house.toml").write_bytes('# Café français\nextends = "veefriends"'.encode("mac_roman"))
    assert checker.Checker(path).format.game.id == "veefriends"


def test_a_title_and_short_rows_do_not_hide_the_separator():
    roster = "Cup, May 2026\n\nName;Player ID;Born\nDoe, Jo\nExample, Zoë;1234567;2012\nOther, Bo;7654321"
    players = read_roster(Document.from_text(roster), 2026)
    assert list(map(str, players)) == ["Doe, Jo", "Example, Zoë 1234567", "Other, Bo 7654321"]


@pytest.mark.parametrize(
    ("head", "kind"),
    [
        (b"GIFT GOAT\nCalm Clam", "text"),
        (b"BMO's deck\n4 Iono", "text"),
        (b"4 Iono\n" * 36 + b"12  Mustard", "text"),
        ("4 Iono".encode("utf-16"), "text"),
        (b"", "text"),
        (b"Content-Type: application/pdf\n\n%PDF-1.4", "pdf"),
        (b"\r\n%PDF-1.4", "pdf"),
        (b"\xef\xbb\xbf%PDF-1.4", "pdf"),
        *((b"\0\0\0\x18ftyp" + brand + bytes(12), "picture") for brand in (b"heic", b"heix", b"mif1", b"avif")),
    ],
)
def test_kinds_of_file(head, kind):
    assert kind_of(head) == kind


def test_rich_text_is_named():
    with pytest.raises(InputError, match="RTF"):
        kind_of(b"{\\rtf1\\ansi 4 Iono}")


@pytest.mark.parametrize(
    ("written", "year"),
    [
        *((text, 2012) for text in ("2012", "05/22/2012", "22.05.12", "5/6/12", "2012-05-22 00:00:00", "20120522")),
        *(
            (text, 2012)
            for text in ("May 22nd, 2012", "22-May-12", "22. Mai 2012", "22-Okt-12", "2012 (age 13)", "05/2012")
        ),
        ("1/2/70", 1970),
        ("1/2/27", 1927),
        ("29.02.00", 2000),
        *(
            (text, None)
            for text in ("", "unknown", "22 May", "29 Feb", "12", "35", "05/22/2O12", "5/22/2", "1234", "9" * 30)
        ),
    ],
)
def test_a_year_of_birth(written, year):
    assert birth_year(written, 2026) == year


@pytest.mark.parametrize("written", ["2012", "22.05.12", "05/22/2012"])
def test_a_list_and_a_roster_agree_on_it(written):
    on_a_list = checker.check_text(f"Born: {written}\n4 Iono", "pokemon-standard").deck.player
    (on_a_roster,) = read_roster(Document.from_text(f"Name,Born\nZoë,{written}"), 2026)
    assert on_a_list.birth_year == on_a_roster.birth_year == 2012


@pytest.mark.parametrize(("read", "year"), [("2O12", 2012), ("0512212012", 2012), ("45", None), ("0045", None)])
def test_a_year_in_a_photographed_field_needs_four_digits(read, year):
    assert player_from({"birth_year": read}).birth_year == year


def test_a_file_is_written_whole_or_not_at_all(tmp_path):
    (path := tmp_path / "file").write_text("old")
    with pytest.raises(OSError, match="disk is full"), written_whole(path, replace=True) as partial:
        partial.write_text("half")
        raise OSError("the disk is full")
    with pytest.raises(FileExistsError), written_whole(path, replace=False) as partial:
        partial.write_text("new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize(
    ("encoding", "released"), [("utf-8", "769d03ea"), ("utf-8-sig", "00e8afe7"), ("utf-16", "342c85a2")]
)
def test_a_list_keeps_the_fingerprint_that_released_events_hold(encoding, released):
    document = Document("a.txt", "Name: Ann\nWise Wasp".encode(encoding))
    assert next(checker.Checker("veefriends").items([document])).fingerprint.startswith(released)
