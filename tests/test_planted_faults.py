"""The benchmarks that plant one fault in a legal list: no fault passes, and they would notice if one did."""

import gzip
import json
from dataclasses import replace
from datetime import date

import pytest

import card_db
from bench import made_up, planted_faults
from bench.corpora import checker_for
from bench.faults import pokemon
from bench.tally import Tally
from checker.rules.sizes import DeckSize
from tests.helpers import ROOT


@pytest.fixture(autouse=True)
def own_checkers():
    """A checker keeps the catalogue that it was made with."""
    yield
    checker_for.cache_clear()


def test_made_up_lists_are_legal_until_a_fault_is_planted():
    made_up.measure(made_up.typed, 40, 1, tally := Tally())
    assert tally.untouched == {title: {"legal": 40} for title in made_up.GAMES}
    assert tally.wrong_verdicts == 0 and [own["named"] for own in tally.faulted.values()] == [40] * 3


def test_a_rule_that_finds_nothing_gives_wrong_verdicts(monkeypatch):
    monkeypatch.setattr(DeckSize, "check", lambda *_: ())
    made_up.measure(made_up.typed, 10, 1, tally := Tally())
    assert [title for title, own in tally.faulted.items() if own["wrong"] == own["legal"] > 0] == list(made_up.GAMES)


def test_illegal_for_another_reason_is_a_wrong_verdict():
    def without_its_first_line(deck, chance):
        return made_up.typed(replace(deck, lines=deck.lines[1:]), chance)

    made_up.measure(without_its_first_line, 10, 1, tally := Tally())
    assert tally.untouched["Pokémon"]["wrong"] == 10
    assert 0 < tally.faulted["Pokémon"]["wrong"] < tally.faulted["Pokémon"]["illegal"]


def test_the_truth_does_not_come_from_the_checker():
    sources = [path.read_text(encoding="utf-8") for path in (ROOT / "bench/faults").glob("*.py")]
    assert sources and not [source for source in sources if "from checker" in source or "import checker" in source]


def test_no_fault_in_a_played_list_passes(updated, shared):
    with gzip.open(shared / "corpus/tournament-lists.jsonl.gz", "rt", encoding="utf-8") as lines:
        lists = [(case["text"], date.fromisoformat(case["date"])) for case in map(json.loads, lines)][::10]
    faults = pokemon.faults(card_db.load("pokemon"))
    planted_faults.measure(lists, faults, 1, tally := Tally())
    assert tally.faulted.keys() == {fault.title for fault in faults}
    assert tally.wrong_verdicts == 0 and sum(own["named"] for own in tally.faulted.values()) == len(lists)
