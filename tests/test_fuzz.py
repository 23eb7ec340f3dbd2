"""Our parsers on mangled input: each gives a result or one of our own errors, and nothing else."""

import io
import json
from contextlib import suppress
from functools import cache
from pathlib import Path

import openpyxl
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from card_db import CatalogueError
from card_db.card_lists import from_contents
from checker import Checker, Document, InputError, Report, UsageError, to_dict, write_list
from checker.event import stored_decks
from checker.event.roster_files import read_roster
from checker.games import FORMAT_FILES
from checker.pipeline.format_files import OwnFormat
from checker.review.doubts import search_cards
from checker.rules.protectors import parse_protectors
from tests.helpers import DAY, deck_of, sample_text, zipped

rules = cache(lambda format: Checker(format, DAY))
fuzz = settings(max_examples=200, suppress_health_check=list(HealthCheck))
FORMATS = st.sampled_from(["pokemon-standard", "veefriends", "eve-classic"])
PIECES = [
    *'\n\t,;|"=#[]{}<>:-x0',
    "\r\n",
    "\0",
    "²",
    "٣",
    "é",
    "\ud800",
    "9" * 30,
    "null",
    "1e999",
    "-1",
    "true",
    "Name",
    "[[a]]",
]


def workbook():
    book = openpyxl.Workbook()
    for row in [("Count", "Name", "Player ID"), (4, "Iono", 1)]:
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


LISTS = [
    *(sample_text(f"{game}-legal")[:300] for game in ("pokemon", "veefriends", "eve")),
    "Qty,Name,Set,Number\n4,Dreepy,TWM,128\n2,Iono,,\n",
    json.dumps({"player": {"name": "A"}, "cards": [{"count": 4, "name": "Iono", "set": "PAL", "number": "185"}]}),
    '<deck><section name="Market"><card qty="4">A Ship</card></section></deck>',
    '<deck><superzone name="Deck"><card><name>A Ship</name></card></superzone></deck>',
    f'Name,Player ID,DOB,Deck list\nA B,1,1/2/99,"{deck_of(60)}\n1 Iono"\n',
    zipped({"a.txt": deck_of(60), "b/c.csv": "4,Iono"}),
    workbook(),
]
ROSTERS = [
    "First name;Last name;Player ID;Date of birth\nA;B;123;05/22/2012\nC;D;;41000\n",
    '<tournament><players><player userid="1"><firstname>A</firstname>'
    "<birthdate>1/2/2000</birthdate></player></players></tournament>",
    workbook(),
]
FORMAT_FILES = [
    path.read_text(encoding="utf-8")[:1500].rpartition("\n\n")[0] or path.read_text(encoding="utf-8")
    for path in FORMAT_FILES.values()
]


@st.composite
def mangled(draw, seeds):
    seed = draw(st.sampled_from(seeds))
    data = seed if isinstance(seed, bytes) else seed.encode()
    for _ in range(draw(st.integers(0, 4))):
        start = draw(st.integers(0, len(data)))
        piece = draw(st.sampled_from(PIECES) | st.text(max_size=4)).encode("utf-8", "surrogatepass")
        data = data[:start] + piece + data[start + draw(st.sampled_from([0, 1, len(piece), 6, 10_000])) :]
    return data


@fuzz
@given(FORMATS, mangled(LISTS))
def test_lists(format, data):
    checker = rules(format)
    for result in checker.check_each([Document("list", data)]):
        json.dumps(to_dict(result))
        if not isinstance(result, Report):
            assert "deckcheck failed" not in result.message
            continue
        write_list(result, checker.format.game, "csv").encode()
        stored = stored_decks.from_blob(stored_decks.to_blob(result.deck, [], checker.names), [], checker.names)
        assert stored == result.deck


@fuzz
@given(mangled(ROSTERS))
def test_rosters(data):
    with suppress(InputError):
        for player in read_roster(Document("roster", data), 2026):
            assert (player.name or player.id) and 1900 <= (player.birth_year or 2000) < 2100


@fuzz
@given(mangled(FORMAT_FILES))
def test_format_files(data):
    with suppress(UsageError, InputError):
        report = Checker(OwnFormat((Document("own.toml", data),)), DAY).check_text(deck_of(60))
        assert report.total == 60


@fuzz
@given(mangled(["Name\tSet\tImageFile\tType\nA\tS\ta\tShip\n", '<set name="S"><cards><card name="A"/></cards></set>']))
def test_card_lists(data):
    with suppress(CatalogueError):
        assert all(card.name for card in from_contents("own", [(Path("cards"), data)]))


@fuzz
@given(FORMATS, mangled(["3 iono", "slabs:PSA=19,sleeves", "wise wasp rare", "4"]))
def test_what_people_type_into_fields(format, data):
    text = data.decode("utf-8", "replace")
    assert all(count > 0 and card for count, card in search_cards(rules(format), text))
    with suppress(UsageError):
        assert all(protector.count != 0 for protector in parse_protectors(text))
