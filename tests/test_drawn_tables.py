"""A drawn table keeps its round, and a draw that is refused says why."""

import pytest

from checker import EventError
from checker.event import DeckCheck, Event, Seat
from tests.helpers import DAY, deckcheck
from tests.tdf_files import MASTERS, cup, paired, tdf


@pytest.fixture
def event(tmp_path):
    return Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY)


def run(event, command, *words):
    done = deckcheck("event", command, event.path, *words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_record_and_its_penalty_have_the_round_and_table_of_the_draw(event):
    event.roster.import_file(cup(1))
    event.deck_checks.draw_tables(2, "Jo", division="Masters")
    assert event.deck_checks.moved(2) == ""
    event.roster.import_file(cup(2))
    assert "Drawn at round 1, table 3. Now: round 2, table 4." in run(event, "draw")
    printed = run(event, "deck-check", "#2", "--result", "illegal")
    assert "Now: round 2, table 4" in printed and "--round 1" in printed and "at table 3" in printed
    run(event, "deck-check", "#3", "--result", "legal", "--round", 2)
    run(event, "deck-check", "#7", "--result", "legal", "--round", 1)
    assert [(own.round, own.table_number) for own in event.deck_checks.done()] == [(1, 3), (2, 3), (1, 2)]
    assert event.deck_checks.seat(2) == Seat(2, 4, 5)  # a second check is a new one


@pytest.mark.parametrize(("drawn_in", "ticked"), [(1, None), (2, None), (3, "legal")])
def test_only_a_table_of_the_cut_ticks_off_its_worklist(event, drawn_in, ticked):
    event.roster.import_file(cup(drawn_in))
    event.deck_checks.draw_tables(9, "Jo")
    event.roster.import_file(cup(3))
    seat = event.deck_checks.seat(1)
    event.deck_checks.record(DeckCheck(1, "Jo", "legal", seat.round, seat.table))
    assert seat.round == drawn_in
    assert {own.entry.number: own.deck_check for own in event.tournament.top_cut()} == {1: ticked, 3: None}


def test_each_refusal_gives_its_own_reason(event):
    def refusal(draw, division):
        with pytest.raises(EventError) as error:
            draw(1, "Jo", division=division)
        return str(error.value)

    checks = event.deck_checks
    assert "the roster has no Junior player" in refusal(checks.draw, "junior")
    event.roster.import_file(tdf([(2, MASTERS, [paired((1, 1, 2), (2, 3, 4))])], dropped=[1]))
    assert "no Junior player is at a table in the latest round" in refusal(checks.draw_tables, "junior")
    checks.draw_tables(1, "Jo")
    assert "each that is still in play have been checked" in refusal(checks.draw_tables, None)
    event.tournament.drop([3])
    assert "a player of each has dropped" in refusal(checks.draw_tables, None)


def test_a_dropped_player_is_not_shown_as_missing(event):
    event.roster.import_file(cup(1, dropped=[5]))
    assert run(event, "roster", "--show", "dropped") == "#5    dropped  Ana Souza 8000005  Masters\n"
    assert '"status": "missing"' in run(event, "roster", "--show", "dropped", "--json")
