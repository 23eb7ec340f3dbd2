"""The penalty that a failed check suggests, and the penalties of games that are not Pokémon."""

import csv
import io
import os
import shlex

import pytest

from checker import Document, EventError, Finding, Level, Player, RuleId
from checker.event import DeckCheck, Event, Penalty
from tests.helpers import DAY, deck_of, deckcheck
from tests.tdf_files import cup

posix_only = pytest.mark.skipif(os.name == "nt", reason="the command is quoted for the system's own shell")


def event_of(folder, format, day=DAY):
    event = Event.create(folder / "the cup.sqlite", format, day)
    event.roster.add(Player("Ana Souza"))
    return event


def summary(event):
    with event.penalties.summary() as content:
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def offered(event, *words):
    printed = deckcheck("event", "deck-check", event.path, "ana", "--result", "illegal", "--judge", "Jo", *words).stdout
    assert event.penalties.entered() == []
    return shlex.split(printed.splitlines()[-1])[1:]


@posix_only
@pytest.mark.parametrize(
    ("day", "category", "severity"), [(DAY, "B", "Severe"), ("2026-10-03", "Legality Check", "Major")]
)
def test_a_failed_check_prints_the_command_for_its_penalty(tmp_path, day, category, severity):
    event = event_of(tmp_path, "pokemon-standard", day)
    event.roster.import_file(cup(2))
    event.add([Document.from_text(deck_of(59))], player=1)
    command = offered(event, "--notes", 'It\'s "short"; $HOME')
    assert deckcheck(*command).returncode == 2 and deckcheck(*command, 9).returncode == 0
    (own,) = event.penalties.entered()
    assert (own.player, own.round, own.category, own.severity, own.penalty) == (1, 2, category, severity, "Game Loss")
    assert "table 4" in own.notes and "59" in own.notes and own.notes.endswith('It\'s "short"; $HOME')


@posix_only
def test_with_no_finding_the_judge_chooses(tmp_path):
    event = event_of(tmp_path, "veefriends")
    command = offered(event, "--round", 2)
    assert deckcheck(*command).returncode == 2
    assert deckcheck(*[word.replace("PENALTY", "game-loss") for word in command]).stdout.startswith(
        "Round 2: Game Loss, by judge Jo. Failed a deck check."
    )


def test_a_doubt_makes_no_penalty_graver(tmp_path):
    penalties, check = event_of(tmp_path, "pokemon-standard").penalties, DeckCheck(1, "Jo", "illegal")
    minor = Finding(RuleId.PROTECTORS, Level.ILLEGAL, "", severity="Minor", penalty="Warning")
    doubt, fault = (
        Finding(RuleId.DECK_SIZE, level, "", severity="Severe", penalty="Game Loss")
        for level in (Level.REVIEW, Level.ILLEGAL)
    )
    found = [[minor, doubt], [minor, fault], [doubt], []]
    assert [penalties.suggest(check, own).penalty for own in found] == ["Warning", "Game Loss", "Game Loss", ""]


def test_a_doubt_is_not_noted_beside_a_fault(tmp_path):
    found = [Finding(RuleId.DECK_SIZE, Level.ILLEGAL, "Fault."), Finding(RuleId.CARD_UNREAD, Level.REVIEW, "Doubt.")]
    check = DeckCheck(1, "Jo", "illegal", findings=("Fault.", "Doubt."))
    assert event_of(tmp_path, "pokemon-standard").penalties.suggest(check, found).notes == "Failed a deck check. Fault."


@pytest.mark.parametrize("format", ["veefriends", "eve-classic"])
def test_other_games_ask_for_nothing_of_pokemons(tmp_path, format):
    event = event_of(tmp_path, format)
    done = deckcheck("event", "penalty", event.path, "ana", "warning", "--round", 1, "--judge", "Jo", "--notes", "=1")
    assert (done.stdout, done.stderr) == ("Round 1: Warning, by judge Jo. =1\n", "")
    assert summary(event) == [
        ["Round", "Judge", "Player", "Player ID", "Penalty", "Notes"],
        ["1", "Jo", "Ana Souza", "", "Warning", "'=1"],
    ]
    assert (event.penalties.unexported(), str(event.deck_checks.coverage())) == (0, "0 of 1 decks checked (0%).")
    with pytest.raises(EventError, match="Disqualification, Other"):
        event.penalties.add(Penalty(1, 1, "Jo", "", "", "Double Prize Card"))


def test_the_first_releases_calls_still_work_for_other_games(tmp_path):
    event = event_of(tmp_path, "eve-classic")
    event.penalties.add(Penalty(1, 1, "9", "a", "minor", "caution"))
    words = ["ana", "double-prize-card", "--round", 2, "--judge-id", 9, "--severity", "major"]
    assert (
        "Round 2: Double Prize Card (B, Major), by judge 9." in deckcheck("event", "penalty", event.path, *words).stdout
    )
    assert summary(event)[1] == ["", "1", "9", "", "A", "Minor", "Caution", "Player: Ana Souza (no Player ID)."]
    event.penalties.add(Penalty(1, 3, "Jo", "", "", "Warning"))
    assert [row[-1] for row in summary(event)[1:]] == ["(A, Minor)", "(B, Major)", ""]


def test_pokemon_still_needs_the_judges_id_and_a_severity(tmp_path):
    event = event_of(tmp_path, "pokemon-standard")
    done = deckcheck("event", "penalty", event.path, "ana", "warning", "--round", 1)
    assert (done.returncode, event.penalties.entered()) == (2, []) and "--judge-id and --severity" in done.stderr
