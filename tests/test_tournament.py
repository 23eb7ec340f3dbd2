"""An event follows its .tdf file: drops, divisions, tables and the top cut."""

import hashlib
import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from checker import DeckcheckError, Document, EventError, InputError, Player
from checker.event import DeckCheck, Event, Penalty
from checker.event.from_tdf import create_from_tdf
from checker.event.tournament.entrants import Seat
from tests.helpers import DATA, DAY, deckcheck, sample_text
from tests.tdf_files import ID, MASTERS, PEOPLE, cup, paired, tdf


@pytest.fixture
def event(tmp_path):
    return Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY)


def numbers(event, show=None, **options):
    return sorted(entry.number for entry in event.roster.search(show=show, **options))


def tables(event):
    return {entry.number: entry.table for entry in event.roster.search() if entry.table}


def saved(folder, document):
    (path := folder / document.name).write_bytes(document.data)
    return path


def run(event, command, *words, status=0):
    done = deckcheck("event", command, event.path, *words)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_a_real_cup(shared, tmp_path):
    event, imported = create_from_tdf(tmp_path / "e", shared / "corpus/organiser-files/cup-with-drops.tdf")
    assert (imported.new, imported.warnings, str(event.details.date)) == (29, (), "2025-11-30")
    everyone = event.roster.search()
    dropped = {entry.number for entry in everyone if entry.dropped}
    assert len(dropped) == 5 and dropped == {entry.number for entry in event.roster.search("dropped")}
    assert Counter(entry.player.division for entry in everyone) == {"Junior": 2, "Senior": 9, "Masters": 18}
    assert [own.entry.player.division for own in event.tournament.top_cut()] == ["Senior"] * 4 + ["Masters"] * 4
    assert event.roster.count(show="missing") == 24
    assert set(event.deck_checks.draw(99, "Jo").players) == {entry.number for entry in everyone} - dropped
    event.penalties.add(Penalty(1, 1, "9", "B", "Minor", "Warning"))
    with event.penalties.summary() as content:
        assert content.decode().splitlines()[1].startswith(f"{event.details.tournament_id},1,9,")
    assert event.details.tournament_id.startswith("25-11-")


def test_round_after_round(event):
    assert event.roster.import_file(cup(0)) == (9, 0)
    assert (event.details.tournament_id, tables(event), numbers(event, "top-cut")) == (ID, {}, [])
    with pytest.raises(EventError, match="No pairings"):
        event.deck_checks.draw_tables(1, "Jo")
    event.roster.import_file(cup(1))
    assert tables(event) == {1: 3, 2: 3, 3: 4, 4: 4, 6: 1, 8: 1, 7: 2, 9: 2}
    assert [str(event.tournament.seat(player)) for player in (1, 5)] == ["Round 1, table 3", "Round 1, bye"]
    last = cup(3, dropped=[2], disqualified=[9])
    imported, state = event.roster.take_in(last), event.roster.search()
    assert imported.summary == "The latest rounds paired are 2 and 3. 2 players dropped. 2 players in the top cut."
    assert (numbers(event, "dropped"), numbers(event, "top-cut")) == ([2, 9], [1, 3])
    assert numbers(event, "missing") == [1, 3, 4, 5, 6, 7, 8]
    assert (event.tournament.seat(1), event.tournament.seat(4)) == (Seat(3, 1, 3), None)
    assert [table.players for table in event.tournament.tables(1, "masters")] == [(1, 2), (3, 4)]
    assert (event.roster.take_in(last), event.roster.search()) == (imported, state)


def test_the_files_division_wins_where_it_gives_one(event):
    adults = {key: (first, last, 2000) for key, (first, last, _) in PEOPLE.items()}
    event.roster.import_file(cup(1, people=PEOPLE | {1: ("Łukasz", "Żak", 2016)}))
    assert [numbers(event, division=name) for name in ("juniors", "SENIOR", "master")] == [[6, 7], [8, 9], [*MASTERS]]
    event.roster.import_file(cup(2, people=adults, standings={0: [6], 1: [7, 8, 9], 2: MASTERS}))
    assert [event.roster.get(number).player.division for number in (6, 7)] == ["Junior", "Senior"]
    assert (event.roster.counts(division="Senior")["missing"], event.roster.count("teen", division="Senior")) == (3, 2)
    with pytest.raises(EventError, match="Junior, Senior, Masters"):
        event.roster.search(division="adults")


def test_a_round_that_is_paired_again(event):
    first, second = paired((1, 1, 2), (2, 3, 4), done=True), paired((1, 1, 3), (2, 2, 4))
    event.roster.import_file(tdf([(2, MASTERS, [first, second])]))
    assert event.roster.take_in(tdf([(2, MASTERS, [paired((1, 1, 4), (2, 2, 3), at="11:20")])])).warnings == ()
    assert (event.tournament.seat(1), event.tournament.tables(2)) == (Seat(1, 1, 4), [])


@pytest.mark.parametrize("rounds", [0, 1])
def test_an_older_file_undoes_nothing(event, rounds):
    event.roster.import_file(cup(2, dropped=[4]))
    before = event.roster.search()
    assert "older" in event.tournament.doubts(cup(rounds))[0]
    assert "older" in event.roster.take_in(cup(rounds)).warnings[0] and event.roster.search() == before
    event.roster.take_in(cup(rounds), force=True)
    assert numbers(event, "dropped") == []


@pytest.mark.parametrize("other", [{"id": "25-04-999999"}, {"id": "", "start": "04/19/2025"}])
def test_another_tournament_is_refused_once_play_has_begun(event, other):
    event.roster.import_file(cup(1))
    before, file = event.roster.search(), tdf(people={20: ("Far", "Away", 1980)}, **other)
    with pytest.raises(EventError, match="another tournament"):
        event.roster.import_file(file)
    assert event.tournament.doubts(file) and event.roster.search() == before
    assert "not in the file" in event.roster.take_in(file, force=True).warnings[-1]
    assert (tables(event), event.details.tournament_id) == ({}, other["id"] or ID)


def test_the_right_file_replaces_last_weeks(event):
    (warning,) = event.roster.take_in(cup(3, dropped=[2], id="25-04-000001", start="04/19/2025")).warnings
    assert "2025-04-19" in warning and DAY in warning
    event.roster.import_file(cup(0))
    assert (event.details.tournament_id, numbers(event, "dropped"), numbers(event, "top-cut")) == (ID, [], [])


def test_an_id_that_was_typed_stays_and_one_that_comes_late_is_taken(event, tmp_path):
    assert event.roster.take_in(cup(1, id="")).warnings == () and event.details.tournament_id is None
    assert event.roster.take_in(cup(2)).warnings == () and event.details.tournament_id == ID
    typed = Event.create(tmp_path / "typed", "pokemon-standard", DAY, tournament_id="25-04-7")
    assert "25-04-7" in typed.roster.take_in(cup(1)).warnings[0] and typed.details.tournament_id == "25-04-7"
    assert typed.tournament.doubts(cup(2)) == []


@pytest.mark.parametrize(
    ("format", "game", "name"),
    [
        ("pokemon-standard", "VIDEO_GAME", "Video Game"),
        ("pokemon-standard", "GO", "Go"),
        ("veefriends", "TRADING_CARD_GAME", "Pokémon"),
    ],
)
def test_another_game_is_warned_of(tmp_path, format, game, name):
    event, imported = create_from_tdf(tmp_path / "e", cup(1, game=game, dropped=[5]), format)
    (warning,) = imported.warnings
    assert "another game" in warning and name in warning and numbers(event, "dropped") == [5]
    assert bool(event.roster.get(1).player.division) == (format != "veefriends")


def test_what_is_set_by_hand_holds_until_the_file_changes_its_word(event):
    event.roster.import_file(cup(1, dropped=[5]))
    event.tournament.drop([2], "Jo")
    event.tournament.drop([5], "Jo", dropped=False)
    event.tournament.set_top_cut([6], "Jo")
    warnings = event.roster.take_in(cup(2, dropped=[5])).warnings
    assert [warning.partition(": ")[2] for warning in warnings] == ["Zoë O'Hara.", "Ana Souza."]
    assert (numbers(event, "dropped"), numbers(event, "top-cut")) == ([2], [6])
    event.roster.import_file(cup(2, dropped=[2]))
    assert event.roster.take_in(cup(3)).warnings == ("No longer dropped, by this file: Zoë O'Hara.",)
    assert (numbers(event, "dropped"), numbers(event, "top-cut")) == ([], [1, 3, 6])
    with pytest.raises(EventError):
        event.tournament.drop([1, 99], "Jo")
    assert numbers(event, "dropped") == []


@pytest.mark.parametrize("data", [cup(2).data[:900], b"", b"<deck/>", b"Name\nAna\n", b"\x89PNG\r\n\x1a\n" + bytes(40)])
def test_a_file_that_is_no_whole_tdf_makes_no_event(tmp_path, data):
    with pytest.raises(InputError):
        create_from_tdf(tmp_path / "new" / "e", Document("cup.tdf", data))
    assert not (tmp_path / "new").exists()


def test_a_cut_off_file_changes_nothing_and_odd_values_do_no_harm(event):
    event.roster.import_file(cup(1))
    before = event.roster.search()
    with pytest.raises(InputError, match="cut off"):
        event.roster.import_file(Document("cup.tdf", cup(2, dropped=[1]).data[:-40]))
    assert event.roster.search() == before
    event.roster.import_file(
        tdf([(2, MASTERS, [paired(("9" * 30, 1, 2), (2, 3, 77), (3, 4, 4), at="12:00")])], start="?")
    )
    assert (tables(event), event.tournament.tables()) == ({3: 2}, [])


def test_a_failed_import_leaves_no_event_and_replaces_none(event, tmp_path, monkeypatch):
    with pytest.raises(EventError, match="exists"):
        create_from_tdf(event.path, cup(1))
    assert event.roster.count() == 0
    monkeypatch.setattr("checker.intake.limits.FORM_ROWS", 3)
    for file, problem in [
        (cup(1), "over the limit"),
        (cup(1, mode="PRERELEASE"), "needs the event's set"),
        (cup(1, game="VIDEO_GAME"), "give the format"),
        (cup(1, start=""), "no date"),
    ]:
        with pytest.raises(DeckcheckError, match=problem):
            create_from_tdf(tmp_path / "new", file)
        assert not (tmp_path / "new").exists()


def test_draws_leave_out_those_who_dropped(event):
    event.roster.import_file(cup(1, dropped=[5]))
    checks = event.deck_checks
    assert set(checks.draw(99, "Jo", division="masters").players) == {1, 2, 3, 4}
    event.roster.import_file(cup(1, dropped=[4, 5]))
    assert (sorted(checks.picked()), checks.draws()[0].division) == ([1, 2, 3], "Masters")
    with pytest.raises(EventError, match="has dropped"):
        checks.pick(5, "Jo")
    event.roster.import_file(cup(1))
    assert sorted(checks.picked()) == [1, 2, 3, 4]
    checks.record(DeckCheck(6, "Jo", "legal"))
    by_division = {name: (own.checked, own.players) for name, own in checks.coverage_by_division().items()}
    assert by_division == {"Junior": (1, 2), "Senior": (0, 2), "Masters": (0, 5)}


@pytest.mark.parametrize("seed", ["a", "b", "é"])
def test_a_table_draw_follows_its_seed_and_is_made_once(event, seed):
    event.roster.import_file(cup(1))
    order = sorted(range(1, 5), key=lambda table: hashlib.sha256(f"{seed}:1:{table}".encode()).digest())
    drawn = event.deck_checks.draw_tables(2, "Jo", seed, action="tap")
    assert [(table.round, table.number) for table in drawn.tables] == [(1, table) for table in order[:2]]
    assert [tables(event)[player] for player in event.deck_checks.picked()] == [order[0]] * 2 + [order[1]] * 2
    event.roster.import_file(cup(2))
    assert [event.deck_checks.draw_tables(2, "Jo", action="tap")] == event.deck_checks.draws() == [drawn]


def test_which_tables_can_be_drawn(event):
    checks = event.deck_checks
    event.roster.import_file(cup(1, dropped=[9]))
    for player in (1, 3, 4):
        checks.record(DeckCheck(player, "Jo", "legal", 1))
    assert [table.players for table in checks.draw_tables(9, "Jo").tables] == [(6, 8), (1, 2)]
    with pytest.raises(EventError, match="no table left"):
        checks.draw_tables(1, "Jo")
    event.roster.import_file(cup(3))  # only the cut's table is still in play, and its players are checked anew
    assert checks.draw_tables(9, "Jo").players == (1, 3)


def test_the_top_cut_is_checked_afresh(event):
    def worklist():
        return {own.entry.number: own.deck_check for own in event.tournament.top_cut()}

    checks = event.deck_checks
    event.roster.import_file(cup(2))
    swiss = checks.record(DeckCheck(1, "Jo", "legal", 2))
    checks.record(DeckCheck(3, "Jo", "review", 3))  # before the file of that round came
    event.roster.import_file(cup(3))
    checks.record(DeckCheck(1, "Jo", "legal", 2, notes="Mended"), replaces=swiss)
    checks.record(DeckCheck(1, "Jo", "legal", 1))  # entered late
    assert worklist() == {1: None, 3: "review"}
    last = checks.record(DeckCheck(1, "Jo", "illegal"))
    event.roster.import_file(cup(3))
    assert worklist() == {1: "illegal", 3: "review"}
    checks.remove(last, "Jo")
    assert worklist()[1] is None


def test_a_removed_player_comes_back_as_they_were(event):
    event.roster.import_file(cup(3, dropped=[3]))
    before = event.roster.get(3)
    event.roster.remove(3)
    assert (numbers(event, "top-cut"), event.tournament.tables(3)) == ([1], [])
    event.roster.restore(3)
    assert event.roster.get(3) == before


def test_the_purge_leaves_no_name_table_or_place(event):
    event.roster.import_file(cup(3, dropped=[2]), "Judge Quill")
    event.tournament.drop([4], "Judge Quill")
    event.deck_checks.draw_tables(1, "Judge Quill", "privy seed")
    event.purge()
    content = event.path.read_bytes().lower()
    assert [word for word in ("quill", "privy", "800000", "souza", "ukasz") if word.encode() in content] == []
    assert {(own.table, own.top_cut, own.player.division) for own in event.roster.search()} == {(None, False, None)}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_earlier_event_file_follows_too_and_its_names_are_found(tmp_path, version):
    path = shutil.copy(DATA / f"event-v{version}.sqlite", tmp_path / "old")
    with closing(sqlite3.connect(path)) as db, db:
        query = "INSERT INTO players (name, name_key, registered) VALUES ('Łukasz Żak', 'zak łukasz', 1)"
        number = db.execute(query).lastrowid
    event = Event(path)
    assert event.roster.one("lukasz").number == event.roster.one("Żak, Łukasz").number == number
    assert event.roster.import_file(cup(1)) == (8, 1) and event.roster.get(number).table == 3
    assert len(event.deck_checks.draw_tables(1, "Jo").players) == 2


def test_names_are_found_without_their_accents(event):
    event.roster.import_file(cup(0))
    event.roster.add(Player("Þóra Strauß-Sørensen"))
    typed = ["lukasz", "ŁUKASZ zak", "dorde ilic", "zoe ohara", "thora strauss sorensen"]
    assert [event.roster.one(text).number for text in typed] == [1, 1, 4, 2, 10]
    event.add([Document.from_text(f"Name: Lukasz Zak\n{sample_text('pokemon-legal')}")])
    assert event.roster.get(1).status == "legal"
    run(event, "player", "dorde", "--remove")
    assert "on the roster again" in run(event, "player", "dorde ilic", "--restore")


def test_the_command_line(tmp_path):
    made = deckcheck("event", "new", tmp_path / "e", saved(tmp_path, cup(1, dropped=[5])))
    assert "9 new players" in made.stdout and "Round 1 is paired. 1 player dropped." in made.stdout
    event = Event(tmp_path / "e")
    details = event.details
    assert (details.name, str(details.date), details.tournament_id, details.tier) == ("Harbour Cup", DAY, ID, "cup")
    assert "Dropped already" in run(event, "draw", 1, "--pick", "zoe", "--pick", "souza", status=2)
    assert event.deck_checks.draws() == event.deck_checks.picked() == []
    assert "Round 1, table 4" in run(event, "draw", "--pick", "lukasz", "--pick", "zoe", "--pick", "#3")
    assert event.deck_checks.picked() == [1, 2, 3]
    drawn = run(event, "draw", "--tables", 1, "--division", "junior")
    assert "Young" in drawn and "Teen" in drawn and "Żak" not in drawn and "0 of 2 decks" in drawn
    run(event, "deck-check", "lukasz", "--result", "legal")
    assert [(check.round, check.table_number) for check in event.deck_checks.done()] == [(1, 3)]
    assert "Masters: 1 of 5 decks" in run(event, "status")
    assert "Round 1, table 3: Łukasz Żak 8000001 and Zoë O'Hara 8000002" in run(event, "pairings")
    assert "Ilić" in run(event, "drop", "dorde", "kit") and "Kit" not in run(event, "drop", "kit", "--undo")
    assert "0 of 2 checked since the cut" in run(event, "top-cut", "lukasz", "pia")
    lines = map(json.loads, run(event, "roster", "--json", "--division", "masters").splitlines())
    state = {line["number"]: (line["dropped"], line["table"], line["top_cut"]) for line in lines}
    assert (len(state), state[1], state[5]) == (5, (False, 3, True), (True, None, False))
    assert "Warning: The file is older" in run(event, "roster", saved(tmp_path, cup(0)))
    assert "another tournament" in run(event, "roster", saved(tmp_path, cup(2, id="7")), status=2)
    assert "Round 2 is paired" in run(event, "roster", tmp_path / "cup.tdf", "--force")
    assert deckcheck("event", "new", tmp_path / "other").returncode == 2
