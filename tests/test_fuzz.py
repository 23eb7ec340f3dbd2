"""Our parsers on mangled input: each gives a result or one of our own errors, and nothing else."""

import io
import json
from collections import Counter
from functools import partial
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from card_db import CatalogueError
from card_db.card_lists import from_contents
from checker import Checker, Document, InputError, Report, UsageError, to_dict, write_list
from checker.event.players.roster_files import read_roster
from checker.event.storage import stored_decks
from checker.games import FORMAT_FILES
from checker.pipeline.format_files import OwnFormat
from checker.review.doubts import search_cards
from checker.rules.protectors import parse_protectors
from tests.helpers import DAY, deck_of, sample_text, zipped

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


LISTS = {
    "pokemon-standard": [
        sample_text("pokemon-legal")[:300],
        "Qty,Name,Set,Number\n4,Dreepy,TWM,128\n2,Iono,,\n",
        json.dumps({"player": {"name": "A"}, "cards": [{"count": 4, "name": "Iono", "set": "PAL", "number": "185"}]}),
        f'Name,Player ID,DOB,Deck list\nA B,1,1/2/99,"{deck_of(60)}\n1 Iono"\n',
        zipped({"a.txt": deck_of(60), "b/c.csv": "4,Iono"}),
        workbook(),
    ],
    "veefriends": [sample_text("veefriends-legal")[:300], "Name,Rarity\nWise Wasp,Rare\nCalm Clam,\n"],
    "eve-classic": [
        sample_text("eve-legal")[:300],
        '<deck><section name="Market"><card qty="4">A Ship</card></section></deck>',
        '<deck><superzone name="Deck"><card><name>A Ship</name></card></superzone></deck>',
    ],
}
ROSTERS = [
    "First name;Last name;Player ID;Date of birth\nA;B;123;05/22/2012\nC;D;;41000\n",
    '<tournament><players><player userid="1"><firstname>A</firstname>'
    "<birthdate>1/2/2000</birthdate></player></players></tournament>",
    workbook(),
]
FORMAT_TEXTS = [
    path.read_text(encoding="utf-8")[:1500].rpartition("\n\n")[0] or path.read_text(encoding="utf-8")
    for path in FORMAT_FILES.values()
]


@st.composite
def mangled(draw, seeds):
    data = draw(st.sampled_from(seeds))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        piece = draw(st.sampled_from(PIECES) | st.text(max_size=4)).encode("utf-8", "surrogatepass")
        data = data[:start] + piece + data[start + draw(st.sampled_from([0, 1, len(piece), 6, 10_000])) :]
    return data


@pytest.fixture(params=[30, pytest.param(200, marks=pytest.mark.slow)])
def fuzzed(request):
    return partial(fuzz, request.param)


def fuzz(examples, seeds, parse, refusals, check):
    """Mangled seeds must be refused with one of `refusals`, or give a result that passes `check`.

    The seeds themselves must be read, and some of their manglings too: else to refuse everything would pass.
    """
    seeds = [seed if isinstance(seed, bytes) else seed.encode() for seed in seeds]
    for seed in seeds:
        result = parse(seed)
        assert result, seed
        check(result)
    outcomes = Counter()

    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(mangled(seeds))
    def each(data):
        try:
            result = parse(data)
        except refusals as error:
            assert str(error)
            outcomes["refused"] += 1
        else:
            check(result)
            outcomes["read"] += bool(result) and data not in seeds

    each()
    assert outcomes["read"] and (outcomes["refused"] or not refusals), outcomes


@pytest.mark.parametrize("format", LISTS)
def test_lists(format, fuzzed):
    rules = Checker(format, DAY)

    def parse(data):
        results = list(rules.check_each([Document("list", data)]))
        assert results and json.dumps([to_dict(result) for result in results])
        failures = [result.message for result in results if not isinstance(result, Report)]
        assert not any("deckcheck failed" in message for message in failures)
        return [result for result in results if isinstance(result, Report)]

    def check(reports):
        for report in reports:
            assert write_list(report, rules.format.game, "csv").encode()
            blob = stored_decks.to_blob(report.deck, [], rules.names)
            assert stored_decks.from_blob(blob, [], rules.names) == report.deck

    fuzzed(LISTS[format], parse, (), check)


def test_rosters(fuzzed):
    def check(players):
        assert all((player.name or player.id) and 1900 <= (player.birth_year or 2000) < 2100 for player in players)

    fuzzed(ROSTERS, lambda data: list(read_roster(Document("roster", data), 2026)), InputError, check)


def test_format_files(fuzzed):
    def check(rules):
        assert rules.check_text("4 Dreepy TWM 128\n4 Wise Wasp").total == 8

    def parse(data):
        return Checker(OwnFormat((Document("own.toml", data),)), DAY)

    fuzzed(FORMAT_TEXTS, parse, UsageError, check)


def test_card_lists(fuzzed):
    def check(catalogue):
        assert catalogue and all(card.name for card in catalogue)

    seeds = ["Name\tSet\tImageFile\tType\nA\tS\ta\tShip\n", '<set name="S"><cards><card name="A"/></cards></set>']
    fuzzed(seeds, lambda data: from_contents("own", [(Path("cards"), data)]), CatalogueError, check)


@pytest.mark.parametrize(
    ("format", "seed"), [("pokemon-standard", "3 iono"), ("veefriends", "wise wasp rare"), ("eve-classic", "4 a ship")]
)
def test_the_search_for_a_card(format, seed, fuzzed):
    def check(offers):
        assert all(count > 0 and card for count, card in offers)

    rules = Checker(format, DAY)
    fuzzed([seed], lambda data: search_cards(rules, data.decode("utf-8", "replace")), (), check)


def test_protectors(fuzzed):
    def check(protectors):
        assert all(protector.count != 0 for protector in protectors)

    fuzzed(["slabs:PSA=19,sleeves"], lambda data: parse_protectors(data.decode("utf-8", "replace")), UsageError, check)
