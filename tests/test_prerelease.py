"""Limited events that take their set."""

import pickle
import sqlite3
from contextlib import closing

import pytest

import card_db
from checker import Checker, Document, UsageError, look_up_card
from checker.event import Event
from tests.helpers import deckcheck, faults, sample_text, shared_checker

DAY = "2025-03-15"  # two weeks before Journey Together came out
OUT, ASKED = {("not-in-format", "illegal")}, {("not-in-format", "review")}


def deck(*lines):
    filler = 34 - sum(int(line.split()[0]) for line in lines)
    return "\n".join(["6 N's Zorua JTG 97", *lines, f"{filler} Fire Energy BS 98"])


def prerelease(format="pokemon-prerelease", day=DAY, set="JTG"):
    return shared_checker(format, day, set=set)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("5 Brock's Scouting", set()),
        ("1 Charizard BS 4", OUT),
        ("1 Professor Oak", OUT),
        ("2 Nest Ball", ASKED),
        ("2 Dreepy TWM 128", ASKED),
        ("1 Pikachu SVP 27", ASKED),
    ],
)
def test_the_set_the_ready_deck_and_what_no_box_holds(line, expected):
    assert faults(prerelease().check_text(deck(line))) == expected


def test_the_cards_of_the_ready_deck_are_one_question():
    report = prerelease().check_text(deck("2 Nest Ball", "2 Dreepy TWM 128"))
    assert [item.entries for item in report.findings if item.level == "review"] == [(1, 2)]


def test_a_pool_settles_the_ready_deck_but_not_base_set_charizard():
    rules = prerelease().with_pool(Document.from_text(deck("2 Nest Ball", "2 Dreepy TWM 128", "1 Charizard BS 4")))
    assert rules.check_text(deck("2 Nest Ball", "2 Dreepy")).verdict == "legal"
    assert faults(rules.check_text(deck("1 Arven"))) == {("not-in-pool", "illegal")}
    assert faults(rules.check_text(deck("2 Charizard BS 4"))) == OUT


def test_with_no_set_a_prerelease_is_never_legal_and_other_formats_are_as_before():
    assert faults(prerelease(set=None).check_text(deck("1 Charizard BS 4"))) == ASKED
    assert prerelease("pokemon-sealed", set=None).check_text(deck("1 Charizard BS 4")).verdict == "legal"


def test_a_set_that_the_catalogue_lacks():
    rules = prerelease(day="2025-05-17", set="DRI")
    assert rules.catalogue_behind == "it lacks DRI"
    lines = ("1 Charizard BS 4", "1 Professor Oak", "1 Madeupmon DRI 3")
    assert [rules.check_text(deck(line)).verdict for line in lines] == ["illegal", "review", "review"]


def test_a_booster_draft_has_no_ready_deck_and_may_open_several_sets():
    assert faults(prerelease("pokemon-draft").check_text(deck("2 Dreepy TWM 128"))) == OUT
    both = prerelease("pokemon-draft", set="jtg, Twilight Masquerade")
    assert both.check_text(deck("2 Dreepy TWM 128")).verdict == "legal"


def test_a_limited_format_of_a_game_from_a_card_list(tmp_path):
    assert faults(Checker("eve-draft", set="Core").check_text(sample_text("eve-legal"))) == ASKED
    cards = "Name,Set,Type\nHome,Old,Starbase\nRim,Old,Outer region\nTug,Core,Ship\nBarge,Old,Ship"  # made up
    (tmp_path / "cards.csv").write_text(cards)
    card_db.import_catalogue([tmp_path / "cards.csv"], "eve")
    rules = Checker("eve-draft", set="Core")
    assert rules.check_text("1 Home\n3 Rim\n40 Tug").verdict == "legal"
    assert faults(rules.check_text("1 Home\n3 Rim\n39 Tug\n1 Barge")) == OUT


@pytest.mark.parametrize(
    ("format", "day", "written", "message"),
    [
        ("pokemon-prerelease", DAY, "XQZ", "no set 'XQZ'.*get the current cards"),
        ("pokemon-prerelease", "2025-05-17", "Journey Togther", "Did you mean JTG"),
        ("pokemon-sealed", DAY, "MCD", "fits several sets"),
        ("pokemon-standard", DAY, "JTG", "takes no set"),
    ],
)
def test_a_wrong_set_is_refused(format, day, written, message):
    with pytest.raises(UsageError, match=message):
        Checker(format, day, set=written)


def test_a_card_is_looked_up_against_the_set():
    answers = [look_up_card(prerelease(), card) for card in ("N's Zorua JTG 97", "Dreepy TWM 128", "Charizard BS 4")]
    assert [answer.verdict for answer in answers] == ["legal", "review", "illegal"]


def test_another_process_gets_the_set():
    assert faults(pickle.loads(pickle.dumps(prerelease())).check_text(deck("1 Charizard BS 4"))) == OUT


def test_the_command_line_and_the_event_file(tmp_path):
    (listed := tmp_path / "list.txt").write_text(deck("1 Charizard BS 4"), encoding="utf-8")
    path, options = tmp_path / "event.sqlite", ("--format", "pokemon-prerelease", "--date", DAY)
    assert [deckcheck("check", *options, *more, listed).returncode for more in ([], ["--set", "JTG"])] == [3, 1]
    refused = deckcheck("event", "new", path, *options)
    assert (refused.returncode, path.exists()) == (2, False) and "needs the event's set" in refused.stderr
    assert deckcheck("event", "new", path, *options, "--set", "JTG").returncode == 0
    assert deckcheck("event", "add", path, listed).returncode == 1


def test_an_event_opens_though_its_set_turns_out_to_be_none(tmp_path):
    path = Event.create(tmp_path / "event.sqlite", "pokemon-prerelease", DAY, set="JTG").path
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE event SET card_set = 'JTGG'")
    assert Event(path).checker.check_text(deck("1 Professor Oak")).verdict == "review"
