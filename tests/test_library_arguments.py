"""Arguments as a programmer first guesses them. Each works, or is refused with what to give instead."""

import io

import pytest

import card_db
import checker
from checker import Checker, Document, InputError, UsageError
from checker.event import Event
from tests.helpers import DAY, SAMPLES, deck_of, shared_checker

LIST, CARDS = SAMPLES / "pokemon-legal.txt", SAMPLES / "skyfleet" / "cards.csv"


@pytest.fixture
def rules():
    return shared_checker("pokemon-standard")


@pytest.fixture
def bare_name(tmp_path, monkeypatch):
    """A path with no slash or dot, so that a failure of these tests reads no other folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deck").write_text(deck_of(60), encoding="utf-8")
    return "deck"


def test_one_source_may_stand_for_several(rules, bare_name):
    for source in (bare_name, LIST, Document.from_text(deck_of(60))):
        assert [result.verdict for result in rules.check_each(source)] == ["legal"]
    event = Event.create("event.sqlite", "pokemon-standard", DAY)
    assert [added.problem for added in event.add(bare_name)] == [None]


@pytest.mark.parametrize("wrong", [None, 0, b"4 Iono", io.StringIO("4 Iono"), [[LIST]]])
def test_what_is_no_source_is_told_what_is(rules, wrong):
    for call in (rules.check, lambda own: list(rules.check_each(own)), lambda own: checker.check(own, "veefriends")):
        with pytest.raises(TypeError, match="A source is a path or a Document"):
            call(wrong)


def test_text_and_files_that_are_mixed_up_point_to_each_other(rules):
    with pytest.raises(InputError, match="check_text"):
        rules.check(deck_of(60))
    with pytest.raises(TypeError, match="given as a source"):
        rules.check_text(LIST)
    with pytest.raises(TypeError, match="from_text"):
        Document("deck.txt", deck_of(60))
    with pytest.raises(TypeError, match=r"report\.deck"):
        rules.judge(rules.check(LIST))


@pytest.mark.parametrize(
    ("option", "told"),
    [({"date": 20250426}, "YYYY-MM-DD"), ({"protectors": ["sleeves"]}, "`protectors`"), ({"set": ["SVI"]}, "`set`")],
)
def test_an_option_of_another_type_is_a_usage_error(option, told):
    with pytest.raises(UsageError, match=told):
        Checker("pokemon-limited", **option)


def test_a_negative_index_counts_from_the_end(rules):
    deck = rules.check_text(deck_of(61)).deck
    assert [entry.count for entry in checker.correct_entry(rules, deck, -1, count=48).entries] == [4, 4, 4, 48]
    assert checker.remove_entry(deck, -1).entries == deck.entries[:3]
    with pytest.raises(IndexError, match="no index 4 among 4"):
        checker.remove_entry(deck, 4)


@pytest.mark.parametrize("count", [2.5, "2", 0])
def test_a_count_is_a_whole_number(rules, count):
    with pytest.raises(UsageError, match="from 1 to 999"):
        checker.correct_entry(rules, rules.check(LIST).deck, 0, count=count)


def test_catalogues_take_one_path_as_text_and_refuse_none(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKCHECK_HOME", str(tmp_path))
    size = len(card_db.import_catalogue([str(CARDS)], "skyfleet"))
    card_db.export_catalogue("skyfleet", exported := str(tmp_path / "cards.json.gz"))
    assert len(card_db.import_catalogue(exported)) == size > 0
    with pytest.raises(card_db.CatalogueError, match="at least one file"):
        card_db.import_catalogue([], "skyfleet")
    assert checker.catalogue_status("skyfleet").cards == checker.catalogue_status("skyfleet", DAY).cards == size
