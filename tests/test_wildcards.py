"""`*.jpg` as cmd and PowerShell pass it on: unexpanded."""

import json
import shutil
from pathlib import Path

import pytest

from tests.drawn_cards import five_dreepy, four_backs
from tests.helpers import DAY, SAMPLES, deckcheck

CHECK = ("check", "--format", "pokemon-standard", "--date", DAY, "--json")


@pytest.fixture(autouse=True)
def lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("round [1]").mkdir()
    for name in ("b.txt", "a.txt", "1.txt", "[1].txt", "round [1]/c.txt"):
        shutil.copy(SAMPLES / "pokemon-legal.txt", name)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("*.txt", ["1.txt", "[1].txt", "a.txt", "b.txt"]),
        ("?.txt", ["1.txt", "a.txt", "b.txt"]),
        ("[1].txt", ["[1].txt"]),
        ("round [1]/*.txt", ["c.txt"]),
        ("**/c.txt", ["c.txt"]),
    ],
)
def test_check_reads_the_files_that_match(typed, read):
    done = deckcheck(*CHECK, typed)
    assert [Path(json.loads(line)["source"]).name for line in done.stdout.splitlines()] == read
    assert done.returncode == 0


@pytest.mark.parametrize(
    "command",
    [
        CHECK,
        (*CHECK, "--cards"),
        (*CHECK, "a.txt", "--deck"),
        (*CHECK, "a.txt", "--backs"),
        ("cards", "--game", "pokemon"),
        ("backs",),
        ("db", "import"),
        ("event", "add", "cup.sqlite"),
        ("event", "deck-check", "cup.sqlite", "Ann", "--deck"),
    ],
    ids=" ".join,
)
def test_a_pattern_that_matches_nothing_is_named(command):
    deckcheck("event", "new", "cup.sqlite", "--format", "pokemon-standard")
    done = deckcheck(*command, "*.jpg")
    assert (done.returncode, done.stdout) == (2, "")
    assert "No file matches *.jpg" in done.stderr


def test_photo_options_take_every_match(replayed_photo):
    Path("cards-1.jpg").write_bytes(replayed_photo(five_dreepy))
    shutil.copy("cards-1.jpg", "cards-2.jpg")
    Path("backs.jpg").write_bytes(replayed_photo(four_backs))
    expanded = deckcheck(*CHECK, "a.txt", "--deck", "cards-*.jpg", "--backs", "b*.jpg")
    spelt_out = deckcheck(*CHECK, "a.txt", "--deck", "cards-1.jpg", "cards-2.jpg", "--backs", "backs.jpg")
    assert (expanded.returncode, expanded.stdout) == (1, spelt_out.stdout)


def test_card_lists_are_imported_together():
    for name in ("One", "Two"):
        Path(f"set-{name}.tsv").write_text(f"Name\tSet\tImageFile\tType\nShip {name}\tA\t{name}\tShip\n")
    assert "eve: 2 cards" in deckcheck("db", "import", "set-*.tsv", "--game", "eve").stdout


def test_an_option_that_is_no_file_is_left_alone():
    assert "not '*.txt'" in deckcheck(*CHECK, "a.txt", "--answer", "*.txt").stderr


def test_two_stars_give_each_file_once():
    Path("deep/er").mkdir(parents=True)
    shutil.copy("a.txt", "deep/er")
    assert len(deckcheck(*CHECK, "deep/**").stdout.splitlines()) == 1


@pytest.mark.parametrize(("card", "name"), [("Mew * DF 101", "Mew ☆"), ("Unown ? UF ?", "Unown")])
def test_a_card_that_is_looked_up_is_no_pattern(card, name):
    done = deckcheck("card", "--format", "pokemon-unlimited", "--json", *card.split())
    answer = json.loads(done.stdout)
    assert answer["asked"] == card and name in answer["reason"]
