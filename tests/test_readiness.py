"""“Can we start?”, and repeating an event."""

import json
import shutil

import pytest

from card_db.pokemon.update import update
from checker import Document, EventError, Player
from checker.event import DeckCheck, Event, Penalty
from tests.helpers import DATA, DAY, deck_of, deckcheck

ROSTER = "Name,Player ID,Date of birth\nZoe Young,1000001,2016\nÉmile Old,1000002,1990\nFay Old,1000003,1985\n"
ZOE, EMILE, FAY = 1, 2, 3
JUDGE = "Judge Jo"


def hand_in(event, player, text):
    return event.add([Document.from_text(text)], JUDGE, player=player)[0].list


def with_roster(path, format="pokemon-standard", **options):
    event = Event.create(path, format, DAY, **options)
    event.roster.import_file(Document("roster.csv", ROSTER.encode()))
    return event


@pytest.fixture
def event(tmp_path):
    """It can start."""
    event = with_roster(tmp_path / "league.sqlite")
    for player, energy in ((ZOE, "Fire"), (EMILE, "Water"), (FAY, "Grass")):
        hand_in(event, player, f"4 Dreepy TWM 128\n56 {energy} Energy")
    assert event.readiness().can_start
    return event


def in_the_way(event):
    answer = event.readiness()
    assert answer.can_start == (not answer.obstacles)
    return [(own.kind, own.number, own.list) for own in answer.obstacles]


def test_an_empty_roster_cannot_start_and_the_missing_come_by_division_and_name(tmp_path):
    empty = Event.create(tmp_path / "empty.sqlite", "veefriends").readiness()
    assert (empty.can_start, empty.summary) == (False, "The roster is empty.")
    answer = with_roster(tmp_path / "cup.sqlite").readiness()
    assert [(own.kind, own.title, own.player.division) for own in answer.obstacles] == [
        ("missing", "Zoe Young", "Junior"),
        ("missing", "Émile Old", "Masters"),
        ("missing", "Fay Old", "Masters"),
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (deck_of(59), "illegal"),
        (deck_of(59) + "\n1 Brand New Card", "review"),
        ("see you on Saturday", "unreadable"),
        ("Name: Fay Old\nPlayer ID: 1000003\n" + deck_of(60), "names-another"),
    ],
)
def test_a_list_that_is_not_plainly_legal_is_in_the_way(event, text, kind):
    number = hand_in(event, ZOE, text)
    assert in_the_way(event) == [(kind, ZOE, number)] and event.readiness().ready == 2
    event.lists.withdraw(number, JUDGE)
    assert in_the_way(event) == []


def test_an_illegal_list_is_in_the_way_though_it_was_seen_and_not_once_it_is_replaced(event):
    event.lists.mark_seen(event.lists.open(number := hand_in(event, ZOE, deck_of(59))), JUDGE)
    assert in_the_way(event) == [("illegal", ZOE, number)]
    hand_in(event, ZOE, deck_of(60))
    assert in_the_way(event) == [] and "1 player handed in more than one list" in event.readiness().notes[0]


def test_lists_that_wait_for_a_reading_a_player_or_a_judge_are_in_the_way(event):
    number = event.uploads.store_as_one([Document.from_text(deck_of(60))]).list
    assert in_the_way(event) == [("reading", None, number)]
    event.uploads.read_waiting()
    assert in_the_way(event) == [("no-player", None, number)]
    event.lists.attach(event.lists.get(number), FAY, JUDGE)
    with event._store.writing() as db:
        db.execute("UPDATE lists SET held = 1 WHERE number = 3")
    event.lists.lock(JUDGE)
    late = hand_in(event, ZOE, deck_of(60).replace("Psychic", "Metal"))
    assert in_the_way(event) == [("late", ZOE, late), ("held", FAY, 3)]


def test_a_failed_deck_check_and_a_twin_are_in_the_way(event):
    event.deck_checks.record(DeckCheck(ZOE, JUDGE, "illegal"))
    event.roster.change(FAY, Player("Emile Old"))
    assert set(in_the_way(event)) == {("deck-check", ZOE, None), ("duplicated", EMILE, None), ("duplicated", FAY, None)}


def test_those_who_dropped_are_left_out(event):
    hand_in(event, ZOE, deck_of(59))
    absent = event.roster.add(Player("Ann Absent"))
    event.tournament.drop([ZOE, absent], JUDGE)
    assert in_the_way(event) == [] and event.readiness().summary == "Players ready: 2 of 2."
    event.tournament.drop([EMILE, FAY], JUDGE)
    assert (event.readiness().can_start, event.readiness().summary) == (False, "Every player has dropped.")


def test_verdicts_from_before_an_update_of_the_cards_do_not_say_yes(small_table, server, event):
    update(server.url)
    assert {kind for kind, *_ in in_the_way(event)} == {"outdated"}
    event.start_recheck()
    assert {kind for kind, *_ in in_the_way(event)} == {"reading"}
    event.continue_recheck()
    assert in_the_way(event) == []


def test_the_command_answers_in_words_in_json_and_by_its_status(event):
    done = deckcheck("event", "ready", event.path)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "Can we start? Yes. Players ready: 3 of 3.")
    hand_in(event, ZOE, deck_of(59))
    done = deckcheck("event", "ready", event.path)
    assert done.returncode == 1 and "Illegal (1):\n  #1 Zoe Young 1000001, Junior, list 4\n" in done.stdout
    answer = json.loads(deckcheck("event", "ready", event.path, "--json").stdout)
    zoe = {"number": ZOE, "name": "Zoe Young", "id": "1000001", "division": "Junior"}
    assert answer["obstacles"] == [{"kind": "illegal", "title": "Zoe Young", "player": zoe, "list": 4}]
    assert (answer["can_start"], answer["ready"]) == (False, 2)


def test_a_repeat_has_the_format_the_place_and_the_roster_and_nothing_else(tmp_path):
    (own := tmp_path / "league.toml").write_text('name = "Our Sealed"\nextends = "pokemon-sealed"', encoding="utf-8")
    first = with_roster(tmp_path / "1.sqlite", own, name="League", tournament_id="25-1", set="JTG", zone="europe")
    own.unlink()
    hand_in(first, ZOE, deck_of(40))
    first.pools.set(ZOE, Document.from_text("4 Iono"), judge=JUDGE)
    first.deck_checks.record(DeckCheck(ZOE, JUDGE, "illegal"))
    first.penalties.add(Penalty(ZOE, 1, "77", "B", "Minor", "Warning"))
    first.roster.remove(FAY)
    first.tournament.drop([EMILE])
    first.tournament.set_top_cut([ZOE])
    first.lists.lock(JUDGE)
    second = first.repeat(tmp_path / "2.sqlite")
    new = second.details
    assert (new.name, str(new.date), new.card_set, new.zone) == ("League", "2025-05-03", "JTG", "europe")
    assert second.checker.format.name == "Our Sealed" and new.id == new.first_id != first.details.first_id
    assert not any([new.tournament_id, new.locked_at, new.copied_at, new.deadline, second.roster.removed()])
    assert not any([list(second.lists), second.pools.players(), second.deck_checks.done(), second.penalties.entered()])
    assert in_the_way(second) == [("missing", ZOE, None), ("missing", EMILE, None)]
    assert second.add([Document.from_text("Player ID: 1000002\n" + deck_of(40))]) and second.roster.get(EMILE).list
    assert not second.roster.get(ZOE).top_cut
    assert second.roster.add(Player("New Comer")) > EMILE


def test_a_repeat_has_the_addresses_of_those_on_the_roster(tmp_path):
    event = with_roster(tmp_path / "1.sqlite")
    for player, address in ((ZOE, "parent@example.org"), (FAY, "fay@example.org")):
        event.contacts.set_address(player, address, JUDGE)
    event.roster.remove(FAY)
    second = event.repeat(tmp_path / "2.sqlite")
    second.roster.add(Player("New Comer"))
    known = {player: own.addresses for player, own in second.contacts.of_players().items() if own.addresses}
    assert known == {ZOE: ("parent@example.org",)}


def test_divisions_follow_the_date_of_the_repeat(event, tmp_path):
    event.roster.change(ZOE, Player("Zoe Young", "1000001", 2013))
    later = event.repeat(tmp_path / "autumn.sqlite", "2025-10-04")
    assert [own.roster.get(ZOE).player.division for own in (event, later)] == ["Junior", "Senior"]


def test_a_repeat_replaces_no_file_and_needs_a_roster_that_was_not_purged(event, tmp_path):
    command = ("event", "repeat", event.path, tmp_path / "next.sqlite")
    assert "on 2025-05-03, with 3 players" in deckcheck(*command).stdout
    assert "exists" in deckcheck(*command).stderr
    with pytest.raises(EventError, match="told apart"):
        event.repeat(tmp_path / "twin.sqlite", DAY)
    event.purge()
    with pytest.raises(EventError, match="purged"):
        event.repeat(tmp_path / "after.sqlite")
    assert {path.name for path in tmp_path.glob("*.sqlite")} == {"league.sqlite", "next.sqlite"}
    assert not event.readiness().can_start


@pytest.mark.parametrize("version", [1, 2, 3])
def test_files_of_earlier_releases_answer_repeat_and_change(version, tmp_path):
    event = Event(shutil.copy(DATA / f"event-v{version}.sqlite", tmp_path))
    assert not event.readiness().can_start
    assert event.repeat(tmp_path / "next.sqlite").roster.labels() == event.roster.labels()
    typed = [own.number for own in event.lists if own.revision and not own.from_picture]
    before = [event.lists.open(number).report.deck for number in typed]
    event.change(JUDGE, date=event.details.date.replace(day=28), reason="Wrong day", recheck=False)
    event.uploads.read_waiting(typed)
    assert [event.lists.open(number).report.deck.total for number in typed] == [deck.total for deck in before]
    assert typed and "reading" not in {event.lists.get(number).status for number in typed}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_verdicts_of_an_earlier_release_need_a_recheck(version, tmp_path):
    event = Event(shutil.copy(DATA / f"event-v{version}.sqlite", tmp_path))
    kinds = event.readiness().by_kind()
    assert "outdated" in kinds and not {"illegal", "review"} & set(kinds) and event.readiness().ready == 0
    assert "deckcheck event recheck" in deckcheck("event", "ready", event.path).stdout


def test_a_list_of_an_unknown_catalogue_is_ready_only_after_a_recheck(event):
    with event._store.writing() as db:
        db.execute("UPDATE lists SET read_with = '' WHERE number = 2")
    assert in_the_way(event) == [("outdated", EMILE, 2)]
    event.recheck()
    assert in_the_way(event) == []


def test_the_repeat_of_a_roster_made_from_lists_misses_its_players_and_takes_new_ones(tmp_path):
    first = Event.create(tmp_path / "1.sqlite", "pokemon-standard", DAY)
    hand_in(first, None, "Name: Ann Lee\nPlayer ID: 1234567\n" + deck_of(60))
    second = first.repeat(tmp_path / "2.sqlite")
    hand_in(second, None, "Name: Cy New\nPlayer ID: 3234567\n" + deck_of(60))
    assert in_the_way(second) == [("missing", 1, None)] and second.readiness().players == 2
    assert "a player who is not on it yet cannot show as missing" in second.readiness().notes[0]


@pytest.mark.parametrize("date", ["9999-12-25", "9999-12-31"])
def test_a_repeat_at_the_end_of_the_calendar_asks_for_a_date(event, tmp_path, date):
    event.change(JUDGE, date=date)
    refused = deckcheck("event", "repeat", event.path, tmp_path / "next.sqlite")
    assert refused.returncode == 2 and "Give the new event's date" in refused.stderr
    assert event.repeat(tmp_path / "next.sqlite", DAY).roster.count() == 3
