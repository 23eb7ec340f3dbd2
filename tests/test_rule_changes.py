"""Changing an event's format or date."""

import time
from dataclasses import replace

import pytest

from checker import Conflict, Document, UsageError, correct_entry
from checker.event import BackgroundReader, Event, Penalty, ReasonNeeded, results
from tests.helpers import DAY, deck_of, deckcheck, faults, finding
from tests.test_readiness import EMILE, FAY, JUDGE, ZOE, hand_in, with_roster

ROTATED = deck_of(59) + "\n1 Battle VIP Pass FST 225"  # legal in Expanded, and in Standard until April 2024


@pytest.fixture
def event(tmp_path):
    return with_roster(tmp_path / "cup.sqlite")


def accept(event, number, rule):
    seen = event.lists.open(number)
    event.lists.accept(seen, finding(seen.report, rule), JUDGE, "Head judge's word")


def recount(event, number, count):
    """Correct the count of the list's last line."""
    seen = event.lists.open(number)
    *others, last = seen.report.entries
    deck = replace(seen.report.deck, entries=(*others, replace(last, count=count, corrected=True)))
    event.lists.correct(seen, deck, JUDGE)


def test_a_change_rechecks_every_list_keeps_corrections_and_is_logged(event):
    rotated, corrected = hand_in(event, ZOE, ROTATED), hand_in(event, FAY, deck_of(59))
    recount(event, corrected, 48)
    done = event.change(JUDGE, format="pokemon-expanded", date="2025-04-27")
    assert [(own.number, own.status) for own in done.changed] == [(rotated, "legal")]
    assert event.lists.open(corrected).report.total == 60
    assert {(own["format"], own["date"]) for own in results(event)} == {("pokemon-expanded", "2025-04-27")}
    (logged,) = event.changes()
    assert logged.judge == JUDGE and "Expanded and date from 2025-04-26 to 2025-04-27" in logged.summary
    assert not event.change(JUDGE, format="pokemon-expanded").summary and len(event.changes()) == 1


def test_no_old_verdict_is_left_if_the_recheck_never_ran(event):
    number, other = hand_in(event, ZOE, deck_of(60)), Event(event.path)
    seen = other.lists.open(number)
    event.change(JUDGE, format="pokemon-limited", recheck=False)
    assert (other.roster.get(ZOE).status, other.lists.result(number)) == ("reading", None)
    assert [own["verdict"] for own in results(other)] == ["error"]
    with pytest.raises(Conflict):
        other.lists.correct(seen, seen.report.deck, "Judge Al")
    other.recheck()
    assert other.roster.get(ZOE).status == "illegal"


def test_a_change_in_the_middle_of_a_reading_is_not_overwritten(event):
    for player, energy in ((ZOE, "Fire"), (FAY, "Water")):
        event.uploads.store_as_one([Document.from_text(deck_of(60).replace("Psychic", energy))], JUDGE, player)
    other = Event(event.path)
    event.uploads.read_waiting(progress=lambda *_: other.change(JUDGE, format="pokemon-limited", recheck=False))
    assert "legal" not in {own.status for own in event.lists}


def test_the_reader_of_another_process_takes_the_change_up(event):
    number, reader = hand_in(event, ZOE, ROTATED), BackgroundReader(Event(event.path))
    try:
        event.change(JUDGE, format="pokemon-expanded", recheck=False)
        assert reader.rechecks == 1
        reader.wake()
        while event.to_recheck() and not reader.trouble:
            time.sleep(0.02)
    finally:
        reader.stop()
    assert event.lists.get(number).status == "legal"


def test_an_acceptance_stays_only_for_the_very_same_finding(event):
    five = hand_in(event, ZOE, "4 Dreepy TWM 128\n5 Iono\n51 Psychic Energy")
    accept(event, five, "copy-limit")
    assert not event.change(JUDGE, date="2025-04-27").warnings and event.lists.get(five).status == "legal"
    recount(event, five, 50)
    assert event.change(JUDGE, format="pokemon-glc").warnings == ("To be decided again: 1 finding.",)
    event.lists.undo(event.lists.open(five), JUDGE)  # back to the revision that had the acceptance
    opened = event.lists.open(five)
    assert opened.report.total == 60 and not opened.accepted
    assert [own.level for own in opened.report.findings if "5" in own.message and "Iono" in own.message] == ["illegal"]


def test_a_ruling_on_a_card_ends_with_its_date_and_one_on_a_name_with_its_game(event):
    new, short = hand_in(event, ZOE, deck_of(59) + "\n1 Brand New Card"), hand_in(event, FAY, deck_of(59) + "\n1 Prof")
    accept(event, new, "unknown-card")
    seen = event.lists.open(short)
    event.lists.correct(seen, correct_entry(event.checker, seen.report.deck, 4, "Professor's Research"), JUDGE)
    for number in (new, short):
        event.rulings.make(event.rulings.offers(number)[0], JUDGE)
    later = hand_in(event, EMILE, deck_of(58) + "\n1 Brand New Card\n1 Prof")
    assert not event.change(JUDGE, zone="europe").warnings and event.lists.get(later).status == "legal"
    assert "Taken back: 1 ruling for every list." in event.change(JUDGE, date="2025-04-27").warnings
    assert [own.kind for own in event.rulings] == ["meaning"] and event.lists.get(later).status == "review"
    event.change(JUDGE, format="veefriends")
    assert not list(event.rulings) and len(event.rulings.taken_back()) == 2


def test_a_seen_list_comes_back_to_the_queue(event):
    event.lists.mark_seen(event.lists.open(number := hand_in(event, ZOE, deck_of(59))), JUDGE)
    event.change(JUDGE, format="pokemon-limited")
    assert [own.number for own in event.lists.queue()] == [number]


def test_a_remedy_under_the_wrong_format_is_pointed_out_and_can_be_undone(event):
    event.lists.replace_with_energy(event.lists.open(number := hand_in(event, ZOE, ROTATED)), "Fire", JUDGE)
    assert f"in list {number}." in event.change(JUDGE, format="pokemon-expanded").warnings[0]
    event.lists.undo(event.lists.open(number), JUDGE)
    report = event.lists.open(number).report
    assert (report.verdict, report.entries[-1].name) == ("legal", "Battle VIP Pass")


def test_another_game_reads_the_lists_afresh_and_a_change_back_has_the_corrections(event):
    recount(event, ours := hand_in(event, ZOE, deck_of(59)), 48)
    theirs = hand_in(event, EMILE, "1 Patient Panda\n1 Gratitude Gorilla")
    event.change(JUDGE, zone="europe")
    assert "set aside" in event.change(JUDGE, format="veefriends").warnings[0]
    fresh = event.checker.check_text("1 Patient Panda\n1 Gratitude Gorilla")
    assert event.lists.open(theirs).report.findings == fresh.findings and event.details.zone is None
    assert event.lists.get(ours).status != "legal" and not event.lists.can_undo(ours)
    assert not any(entry.corrected for entry in event.lists.open(ours).report.entries)
    event.change(JUDGE, format="pokemon-standard")
    assert (event.lists.get(ours).status, faults(event.lists.open(ours).report)) == ("legal", set())


def test_penalties_stay_and_must_be_exported_again_in_another_form(event):
    event.penalties.add(Penalty(ZOE, 1, "77", "B", "Minor", "Warning"))
    with event.penalties.summary():
        pass
    event.change(JUDGE, date="2025-04-27")
    assert event.penalties.unexported() == 0
    assert "export them again" in event.change(JUDGE, date="2026-10-03").warnings[-1]
    assert event.penalties.unexported() == 1


@pytest.mark.parametrize(
    "wrong",
    [{"format": "pokmon"}, {"date": "26/4"}, {"set": "JTG"}, {"format": "pokemon-prerelease"}, {"zone": "mars"}],
)
def test_a_change_is_validated_as_a_new_event_is(event, wrong):
    number, before = hand_in(event, ZOE, deck_of(60)), event.details
    with pytest.raises(UsageError):
        event.change(JUDGE, **wrong)
    assert (event.details, event.lists.get(number).status) == (before, "legal")


def test_an_own_format_file_comes_and_goes(event, tmp_path):
    number, own = hand_in(event, ZOE, deck_of(30)), tmp_path / "half.toml"
    for size, status in ((30, "legal"), (31, "illegal")):
        own.write_text(f'name = "Half"\nextends = "pokemon-standard"\n[rules.deck-size]\nexactly = {size}', "utf-8")
        event.change(JUDGE, format=own)
        assert event.lists.get(number).status == status
    own.unlink()
    event.change(JUDGE, date="2025-04-27")
    assert Event(event.path).checker.format.name == "Half"
    event.change(JUDGE, format="pokemon-prerelease", set="JTG")
    event.change(JUDGE, format="pokemon-standard")
    assert (Event(event.path).checker.format.id, event.details.card_set) == ("pokemon-standard", None)


def test_the_command_needs_a_reason_after_the_lock(event):
    hand_in(event, ZOE, ROTATED)
    event.lists.lock(JUDGE)
    with pytest.raises(ReasonNeeded):
        event.change(JUDGE, date="2025-04-27")
    assert deckcheck("event", "change", event.path).returncode == 2
    done = deckcheck("event", "change", event.path, "--format", "pokemon-expanded", "--reason", "Wrong menu")
    assert "List 1 is now legal: Zoe Young" in done.stdout and event.changes()[0].reason == "Wrong menu"
    assert str(event.details.date) == DAY and event.details.locked_at
