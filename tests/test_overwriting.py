"""No output replaces an event, and a catalogue that was replaced can be put back."""

import re

import pytest
from PIL import Image

import card_db
import checker
from card_db import CatalogueError
from card_db.pokemon.update import update
from checker import Checker, InputError
from checker.event import Event
from tests.helpers import DAY, SAMPLES, deck_of, deckcheck

COMMAND_LINE = re.compile(r"`|--\w|deckcheck db")


def card_list(path, names):
    path.write_text("\n".join(["Name", *(f'"{name}"' for name in names)]), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "command",
    [
        ["db", "export", "--game", "veefriends"],
        ["sheet", "--format", "veefriends", "--output"],
        ["check", "--format", "veefriends", SAMPLES / "veefriends-legal.txt", "--write"],
        ["check", "--format", "veefriends", SAMPLES / "veefriends-legal.txt", "--debug"],
    ],
    ids=["db export", "sheet", "write", "debug"],
)
def test_no_command_writes_over_an_event(tmp_path, command):
    before = Event.create(path := tmp_path / "cup.json", "veefriends", DAY).path.read_bytes()
    assert (deckcheck(*command, path).returncode, path.read_bytes() == before) == (2, True)


def test_an_outlined_photo_does_not_replace_an_event(tmp_path, monkeypatch):
    Image.new("RGB", (60, 40)).save(photo := tmp_path / "backs.png")
    monkeypatch.setattr(Checker, "scan_backs", lambda *_: ())
    event = Event.create(tmp_path / "backs.png-outlined.jpg", "veefriends", DAY)
    assert "was not replaced" in deckcheck("backs", photo, "--outline", tmp_path).stderr
    assert event.details.format == "veefriends"


def test_the_library_exports_over_an_export_but_not_over_an_event(tmp_path):
    assert [len(card_db.export_catalogue("veefriends", tmp_path / "cards")) for _ in range(2)] == [251, 251]
    with pytest.raises(CatalogueError, match="was not replaced"):
        card_db.export_catalogue("veefriends", Event.create(tmp_path / "cup", "veefriends", DAY).path)


@pytest.mark.parametrize(
    ("names", "game", "message"),
    [
        (["Patient Panda", "Wise Wasp", "Calm Clam", "New One"], "eve", "look like veefriends cards"),
        (["Iono", "Arven", "Dreepy"], "veefriends", "look like pokemon cards"),
        ([f"Example Ship {at}" for at in range(10)], "veefriends", "None of these 10 names"),
    ],
)
def test_another_games_cards_are_refused(tmp_path, names, game, message):
    path, before = card_list(tmp_path / "cards.csv", names), len(card_db.load(game))
    done = deckcheck("db", "import", path, "--game", game)
    assert (done.returncode, len(card_db.load(game))) == (2, before)
    assert message in done.stderr and "--force" in done.stderr
    assert len(card_db.import_catalogue([path], game, force=True)) == len(names)


def test_undo_goes_back_one_import(tmp_path):
    one, two = (card_list(tmp_path / f"{size}.csv", ["Example Ship", "Other Ship"][:size]) for size in (1, 2))
    for path in (one, two, two):
        card_db.import_catalogue([path], "eve")
    assert "eve: 1 cards" in deckcheck("db", "undo", "--game", "eve").stdout
    assert not card_db.can_undo("eve") and card_db.games() == ["pokemon", "veefriends", "eve"]
    assert "no import or update to take back" in deckcheck("db", "undo", "--game", "eve").stderr


@pytest.mark.parametrize(("game", "size"), [("eve", 0), ("veefriends", 251)])
def test_undo_goes_back_to_the_built_in_catalogue_or_none(tmp_path, game, size):
    card_db.import_catalogue([card_list(tmp_path / "cards.csv", ["Example Ship"])], game)
    assert card_db.can_undo(game) and len(card_db.undo(game)) == size == len(card_db.load(game))


def test_an_update_can_be_taken_back(server, small_table):
    assert len(update(server.url)) == len(small_table) + 3 and len(card_db.undo("pokemon")) == len(small_table)


def test_the_librarys_messages_hold_no_command_line_syntax(tmp_path):
    path = card_list(tmp_path / "cards.csv", ["Iono", "Arven", "Dreepy"])
    messages = [
        f"{item.message} {item.remedy}" for item in checker.check_text("4 Example Ship", "eve-classic").findings
    ]
    for game in (None, "pokemon", "eve"):
        with pytest.raises(CatalogueError) as refusal:
            card_db.import_catalogue([path], game)
        messages.append(str(refusal.value))
    (form := tmp_path / "form.csv").write_text(f'Name,Deck A,Deck B\nAnn Lee,"{deck_of(60)}","{deck_of(61)}"')
    with pytest.raises(InputError, match="Choose the column for “Deck list”") as doubt:
        checker.check(form, "pokemon-standard")
    assert list(filter(COMMAND_LINE.search, [*messages, str(doubt.value)])) == []
    assert "--column list=HEADING" in deckcheck("check", "--format", "pokemon-standard", form).stderr
    assert "--game eve" in deckcheck("db", "import", path).stderr
