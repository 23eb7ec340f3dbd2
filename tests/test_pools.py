"""The players' pools at a Limited event."""

import json
from dataclasses import replace

import pytest

from card_db.pokemon.update import update
from checker import Document, EventError, InputError
from checker.event import Event, ReasonNeeded
from checker.event.pools import pool_decks
from checker.vision import worker
from scripts import simulate
from tests.helpers import deckcheck, faults, finding
from tests.test_event import everything_in
from tests.test_readiness import EMILE, FAY, JUDGE, ZOE, hand_in, with_roster
from tests.test_rule_changes import accept

DECK = "3 Dreepy TWM 128\n2 Carmine\n35 Psychic Energy"
POOL = "3 Dreepy TWM 128\n2 Carmine\n1 Crispin"
SHORT = POOL.replace("2 Carmine", "1 Carmine")


@pytest.fixture
def event(tmp_path):
    return with_roster(tmp_path / "sealed.sqlite", "pokemon-sealed")


def give(event, player, text, **options):
    return event.pools.set(player, Document.from_text(text), judge=JUDGE, **options)


def status(event, number):
    """The stored one, which must be that of the list when it is opened."""
    stored = event.lists.get(number).status
    assert stored == event.lists.open(number).report.verdict == event.lists.result(number)["verdict"]
    return stored


def test_a_pool_judges_its_players_lists_at_once_until_it_is_removed(event):
    number, other = hand_in(event, ZOE, DECK), hand_in(event, FAY, DECK.replace("Psychic", "Fire"))
    give(event, ZOE, SHORT)
    assert (status(event, number), status(event, other)) == ("illegal", "legal")
    assert faults(event.lists.checker_of(event.lists.get(number)).check_text(DECK)) == {("not-in-pool", "illegal")}
    assert give(event, ZOE, POOL).number == give(event, ZOE, POOL).number and status(event, number) == "legal"
    assert [own.number for own in event.readiness().without_pool] == [EMILE, FAY]
    give(event, ZOE, SHORT)
    event.pools.remove(ZOE, JUDGE)
    assert status(event, number) == "legal" and event.pools.get(ZOE) is None
    assert [own.summary.split()[0] for own in event.pools.history(ZOE)] == ["Gave", "Replaced", "Replaced", "Removed"]


def test_later_named_moved_and_copied_lists_meet_the_pool(event):
    give(event, ZOE, SHORT)
    chosen = hand_in(event, ZOE, DECK)
    assert status(event, chosen) == "illegal"
    assert status(event, hand_in(event, None, f"Player ID: 1000001\n{DECK}")) == "illegal"
    for player, expected in ((FAY, "legal"), (ZOE, "illegal")):
        event.lists.attach(event.lists.get(chosen), player, JUDGE)
        assert status(event, chosen) == expected
    event.uploads.add_page(chosen, Document.from_text("1 Crispin"), JUDGE)
    copy = event.uploads.remove_last_page(chosen, JUDGE)
    event.uploads.read_waiting()
    assert status(event, copy) == "illegal"


@pytest.mark.parametrize(
    "pool",
    [
        SHORT + "\n1 Crmnie Xq",
        SHORT + "\nSideboard\n1 Carmine",
        POOL + "\nswap 1 Carmine for Judge",
        f"Name: Zoe Young\n{SHORT}\n\nName: Fay Old\n{SHORT}",
    ],
)
def test_a_doubt_in_the_pool_is_review_and_stays_one_in_its_text(event, pool):
    number = hand_in(event, ZOE, DECK)
    given = give(event, ZOE, pool)
    assert given.doubts and status(event, number) == "review"
    assert give(event, ZOE, given.text).doubts and status(event, number) == "review"


def test_no_fault_rests_on_a_name_that_is_only_likely(event):
    checker = event.checker
    pool = checker.read(Document.from_text(SHORT))
    *firm, last = pool.entries
    likely = pool_decks.to_text(
        replace(pool, entries=(*firm, replace(last, card=last.card.unconfirmed))), checker.names
    )
    assert checker.with_pool(pool_decks.to_judge_by(likely, checker.names)).check_text(DECK).verdict == "review"


def test_what_was_accepted_against_one_pool_does_not_pass_against_another(event):
    number = hand_in(event, ZOE, DECK)
    give(event, ZOE, SHORT)
    accept(event, number, "not-in-pool")
    give(event, ZOE, SHORT + "\n1 Iono")
    assert status(event, number) == "legal"
    give(event, ZOE, "3 Dreepy TWM 128")
    assert status(event, number) == "illegal"


def test_a_doubt_that_was_ruled_illegal_stays_so_when_a_pool_is_given(event):
    number = hand_in(event, ZOE, DECK.replace("2 Carmine", "1 Carmine\n1 Brand New Card"))
    seen = event.lists.open(number)
    event.lists.rule_illegal(seen, finding(seen.report, "unknown-card"), JUDGE, "No such card")
    give(event, ZOE, POOL)
    assert status(event, number) == "illegal"


def test_refusals_keep_the_pool(event, tmp_path):
    give(event, ZOE, POOL)
    for bad in ("", "hello there"):
        with pytest.raises(InputError):
            give(event, ZOE, bad)
    with pytest.raises(EventError, match="roster"):
        give(event, 99, POOL)
    with pytest.raises(EventError, match="not played from a pool"):
        give(with_roster(tmp_path / "standard.sqlite"), ZOE, POOL)
    event.lists.lock(JUDGE)
    with pytest.raises(ReasonNeeded):
        give(event, ZOE, SHORT)
    with pytest.raises(ReasonNeeded):
        event.pools.remove(ZOE, JUDGE)
    assert event.pools.get(ZOE).deck.total == 6
    assert give(event, ZOE, SHORT, reason="Miscounted") and event.pools.history(ZOE)[-1].reason == "Miscounted"


def test_a_pool_is_read_again_with_new_cards(small_table, server, event):
    number = hand_in(event, ZOE, DECK.replace("2 Carmine", "1 Carmine\n1 Test Whistle ZZA 2"))
    assert give(event, ZOE, POOL + "\n1 Test Whistle ZZA 2").doubts
    update(server.url)
    event.recheck()
    assert not event.pools.get(ZOE).doubts and status(event, number) == "legal"


def test_a_pool_rests_under_a_format_without_pools_and_under_another_game(event):
    number = hand_in(event, ZOE, DECK)
    give(event, ZOE, SHORT)
    event.change(JUDGE, format="pokemon-standard")
    assert event.pools.get(ZOE) is None and faults(event.lists.open(number).report) == {("deck-size", "illegal")}
    event.change(JUDGE, format="eve-limited")
    event.change(JUDGE, format="pokemon-draft")
    assert faults(event.lists.open(number).report) == {("not-in-pool", "illegal")}


def test_a_pool_outlasts_removal_and_backup_but_not_the_purge(event, tmp_path):
    event.pools.set(ZOE, Document("zoes-pool.txt", f"Name: Zoe Young\n{SHORT}".encode()), judge=JUDGE)
    event.roster.remove(ZOE)
    assert event.pools.players() == []
    event.roster.restore(ZOE)
    event.backup(tmp_path / "backup.sqlite")
    copy = Event.restore(tmp_path / "copy.sqlite", tmp_path / "backup.sqlite")
    assert status(copy, hand_in(copy, ZOE, DECK)) == "illegal" and copy.pools.originals(ZOE)[0].name == "zoes-pool.txt"
    packed = copy.lists.get(1).pool[:40].lower().encode()
    copy.purge()
    assert [text for text in (b"zoe young", b"zoes-", b"judge jo", packed) if text in everything_in(copy.path)] == []


def test_the_command_gives_shows_and_removes_a_pool(event):
    hand_in(event, ZOE, DECK)
    command = ("event", "pool", event.path, "zoe")
    lines = deckcheck(*command, "-", stdin=SHORT.encode()).stdout.splitlines()
    assert lines == ["Zoe Young 1000001 has a pool of 5 cards.", *SHORT.splitlines(), "Their list: illegal."]
    assert deckcheck(*command, "no-such-file.txt").returncode == 2
    assert json.loads(deckcheck(*command, "--json").stdout)["pool"]["total"] == 5
    assert deckcheck(*command, "--remove").stdout == "Zoe Young 1000001 has no pool.\nTheir list: legal.\n"


@pytest.mark.slow
def test_a_photographed_pool_goes_through_ocr_once_and_is_in_doubt_if_it_cannot_be_read_again(event, monkeypatch):
    number = hand_in(event, ZOE, DECK)
    page = simulate.draw_list([*POOL.splitlines(), "4 Night Stretcher", "2 Rescue Board"], simulate.HAND)
    pool = event.pools.set(ZOE, Document("pool.jpg", simulate.encoded(page)), judge=JUDGE)
    assert (pool.deck.total, status(event, number)) == (12, "legal")

    def fail(*_, **__):
        raise InputError("There is no engine.")

    monkeypatch.setattr(worker, "run", fail)
    event.recheck()
    assert (event.pools.get(ZOE), status(event, number)) == (pool, "legal")
    with event._store.writing() as db:
        db.execute("DELETE FROM pool_readings")
    event.recheck()
    assert "no engine" in event.pools.get(ZOE).doubts[0] and status(event, number) == "review"
