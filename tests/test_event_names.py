"""An event that was made before misspelt names were refused still opens and checks its lists."""

import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

import pytest

from checker import Document, UsageError
from checker.event import Event
from tests.helpers import DAY, deck_of

FORMAT = 'extends = "pokemon-standard"\nrules.exclusive-names.groups = [["Iono", "{}"]]'


def change(path, statement, value):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement, [value])


def result_of(event, text, **options):
    (added,) = event.add([Document.from_text(text)], **options)
    result = event.lists.result(added.list)
    return result["verdict"], {finding["rule"]: finding["message"] for finding in result["findings"]}


def test_a_stored_format_with_a_misspelt_name_is_noted(tmp_path):
    (file := tmp_path / "own.toml").write_text(FORMAT.format("Judge"), encoding="utf-8")
    Event.create(path := tmp_path / "cup", file, DAY)
    change(path, "UPDATE format_files SET data = ?", FORMAT.format("Jugde").encode())
    verdict, messages = result_of(Event(path), deck_of(60))
    assert verdict == "legal" and "Jugde" in messages["unmatched-name"]
    assert result_of(Event(path), deck_of(61))[0] == "illegal"

    file.write_text(FORMAT.format("Jugde"), encoding="utf-8")
    with pytest.raises(UsageError, match="Jugde"):
        Event.create(tmp_path / "new", file, DAY)


def test_a_stored_misspelt_country_leaves_foreign_cards_to_the_judge(tmp_path):
    Event.create(path := tmp_path / "cup", "pokemon-standard", DAY, zone="north-america", country="Canada")
    french = deck_of(60).replace("4 Iono", "4 Iono (French)")
    assert Event(path).checker.check_text(french).verdict == "legal"
    change(path, "UPDATE event SET country = ?", "Canda")
    with ProcessPoolExecutor(1) as executor:
        assert result_of(Event(path), deck_of(60), executor=executor)[0] == "legal"
    verdict, messages = result_of(Event(path), french)
    assert verdict == "review" and "'Canda', is unknown" in messages["language"]

    with pytest.raises(UsageError, match="Canada"):
        Event.create(tmp_path / "new", "pokemon-standard", DAY, zone="north-america", country="Canda")
