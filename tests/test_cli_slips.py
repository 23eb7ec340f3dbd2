"""An organiser in a hurry: wrong files, mistyped names, commands run twice or stopped, and a newcomer's --help."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import checker.cli
from checker import Document, EventError, InputError, Player
from checker.event import Event, Penalty
from checker.event.reading import tasks
from tests.helpers import DAY, SAMPLES, deckcheck, sample_text
from tests.tdf_files import cup, tdf

LEGAL, ILLEGAL = SAMPLES / "pokemon-legal.txt", SAMPLES / "pokemon-illegal.txt"
CHECK = ("check", "--format", "pokemon-standard", "--date", DAY)
PENALTY = ("penalty", "cup.sqlite", "Kit", "warning", "--round", 1, "--judge-id", 5, "--severity", "minor")


@pytest.fixture
def event(tmp_path, monkeypatch):
    """cup.sqlite in the current folder, with the nine players of cup.tdf."""
    monkeypatch.chdir(tmp_path)
    Path("cup.tdf").write_bytes(cup(1).data)
    assert run("new", "cup.sqlite", "cup.tdf").returncode == 0
    return Event("cup.sqlite")


def run(*words, stdin=b""):
    return deckcheck("event", *words, stdin=stdin)


def refusal(*words):
    done = deckcheck(*words)
    assert done.returncode == 2
    return done.stderr


def follow_advice(done):
    """Run the command that the last line of standard error gives."""
    return run(
        *done.stderr.splitlines()[-1].partition(": deckcheck event ")[2].replace("'", "").replace('"', "").split()
    )


def test_every_command_and_option_explains_itself_in_a_sentence():
    def texts(command, path):
        yield path, command.help
        yield from ((f"{path} {own.name}", own.help) for own in command.params)
        for name, inner in getattr(command, "commands", {}).items():
            yield from texts(inner, f"{path} {name}")

    every = dict(texts(typer.main.get_command(checker.cli._commands(with_events=True)), "deckcheck"))
    sentence = re.compile(r"(?!By default|For example|Such as|The same)[A-Z]\S*( \S+){2,}?\.(\s|$)")
    assert len(every) > 300 and [path for path, text in every.items() if not sentence.match(text or "")] == []


def test_h_is_short_for_help():
    assert deckcheck("event", "add", "-h").stdout == deckcheck("event", "add", "--help").stdout != ""


@pytest.mark.skipif(os.name == "nt", reason="needs the pipes of POSIX")
@pytest.mark.parametrize("words", [("formats",), (*CHECK, LEGAL), (*CHECK, "--json", LEGAL)])
def test_output_that_cannot_be_written_does_not_end_as_illegal(words):
    def ended(output):
        command = [sys.executable, "-m", "checker", *words]
        done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True)
        return done.returncode, done.stderr

    reader, writer = os.pipe()
    os.close(reader)
    assert ended(writer) == (141, "")
    os.close(writer)
    if Path("/dev/full").exists():
        with Path("/dev/full").open("w") as full:
            assert ended(full) == (2, "deckcheck: [Errno 28] No space left on device\n")


def test_a_bug_does_not_end_as_illegal(monkeypatch, capsys):
    monkeypatch.setattr(checker.cli, "formats", lambda: 1 / 0)
    assert checker.cli._status_of(["formats"]) == 2 and "ZeroDivisionError" in capsys.readouterr().err


def test_a_batch_ends_with_the_lists_that_are_not_legal():
    lines = deckcheck(*CHECK, ILLEGAL, LEGAL, "absent.txt").stdout.splitlines()
    assert lines[-3].startswith(f"illegal  {ILLEGAL}  Sample Player")
    assert lines[-2:] == ["error    absent.txt", "3 lists: 1 error, 1 illegal, 1 legal"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("event status cup", "Did you mean cup.sqlite?"),
        ("event roster cup.tdf cup.sqlite", "cup.tdf is no event file. Give the event's file first"),
        ("event add . cup.sqlite", "Give the event's file first"),
        ("event new next.tdf --format veefriends", "as in: deckcheck event new cup.sqlite next.tdf"),
        ("event new next.sqlite absent.tdf", "absent.tdf: The file could not be opened"),
        ("event roster cup.sqlite absent.csv", "absent.csv: The file could not be opened"),
        ("sheet -f veefriends --roster absent.csv", "absent.csv: The file could not be opened"),
        ("sheet -f veefriends --fill absent.txt", "absent.txt: The file could not be opened"),
        ("sheet -f veefriends --notice-file absent.txt", "absent.txt: The file could not be opened"),
        ("sheet -f veefriends --output cup.tdf", "has to end in .pdf"),
        ("event poster cup.sqlite http://192.0.2.1 --output poster.png", "has to end in .pdf"),
        ("event penalties cup.sqlite --output penalties.xlsx", "has to end in .csv"),
        ("event export cup.sqlite --output results", "Give results one of those endings"),
        ("event add cup.sqlite cup.tdf", "Run: deckcheck event roster cup.sqlite cup.tdf"),
        ("event show cup.sqlite Kit", "Give the list's number"),
        ("event drop cup.sqlite 3", 'For a number on the roster, write "#3"'),
        ("event drop cup.sqlite #99", "The roster has no player #99"),
        ("event drop cup.sqlite Kit_Yuong", "Nearest: #6 Kit Young 8000006"),
        ("event change cup.sqlite --format pokemon-prerelease", "Use --set CODE"),
        ("check -f veefriends", "Give a list to check"),
    ],
)
def test_a_slip_is_named_and_changes_no_file(event, words, message):
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    assert message in refusal(*words.split())
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


def test_a_refusal_names_the_option_that_settles_it(event):
    Path("other.tdf").write_bytes(tdf(id="1", start="", game="GO").data)
    assert "Use --force" in refusal("event", "roster", "cup.sqlite", "other.tdf")
    assert "Use --format" in refusal("event", "new", "next.sqlite", "other.tdf")
    assert "Use --date" in refusal("event", "new", "next.sqlite", "other.tdf", "--format", "veefriends")
    event.lists.lock("Jo")
    assert "Use --reason" in refusal("event", "change", "cup.sqlite", "--date", "2025-05-01")


def test_a_few_digits_name_a_player_only_as_their_whole_id(event):
    short = event.roster.add(Player("Max Short", "3"))
    assert (event.roster.one("3").number, event.roster.one("8000004").number) == (short, 4)
    event.roster.add(Player("Ida Long", "7654321"))
    assert event.roster.one("4321").player.name == "Ida Long"
    with pytest.raises(EventError, match="No player has the ID 21"):
        event.roster.one("21")


@pytest.mark.parametrize(
    "text",
    [sample_text("pokemon-legal"), sample_text("veefriends-legal"), "Count,Name,Set,Number\n4,Dreepy,TWM,128\n"],
    ids=["pokemon", "veefriends", "table"],
)
def test_a_deck_list_is_not_taken_for_a_roster(event, text):
    with pytest.raises(InputError, match="seems to be a deck list"):
        event.roster.take_in(Document.from_text(text))
    assert event.roster.count() == 9
    assert event.roster.take_in(Document.from_text(text), columns={"name": "B" if "Count," in text else "A"}).new


@pytest.mark.parametrize("header", ["Name", "Name:", "Name: first and last", "Name,Quantity"])
def test_a_roster_of_names_alone_is_no_deck_list(event, header):
    assert event.roster.take_in(Document("roster.csv", f"{header}\nAnn Lee\nBo Day\n".encode())).new == 2


def test_add_takes_standard_input_and_says_what_comes_next(event):
    done = run("add", "cup.sqlite", "-", stdin=LEGAL.read_bytes())
    assert done.returncode == 0 and "It is list 1: Sample Player." in done.stderr
    assert "no player" in follow_advice(done).stdout


def test_show_says_why_a_list_has_no_deck(event):
    event.add([Document("link.txt", b"https://example.org/deck")])
    event.uploads.store_as_one([LEGAL])
    assert "from link.txt, could not be read: no deck list found" in refusal("event", "show", "cup.sqlite", 1)
    assert "List 2 is still to be read" in refusal("event", "show", "cup.sqlite", 2)


def test_after_ctrl_c_no_command_hides_the_unread_lists(event, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(tasks, "carry_out", interrupt)
        stopped = run("add", "cup.sqlite", LEGAL, ILLEGAL)
    assert stopped.returncode == 130
    for done in (stopped, run("queue", "cup.sqlite"), run("ready", "cup.sqlite")):
        assert "Still to be read: 2 lists." in done.stderr
    follow_advice(stopped)
    assert [stored.status for stored in event.lists] == ["legal", "illegal"]


def test_an_empty_answer_says_so(event):
    assert run("queue", "cup.sqlite").stderr == "No list waits for a judge.\n"
    assert run("penalties", "cup.sqlite").stderr == "The event has no penalties.\n"
    assert run("roster", "cup.sqlite", "--search", "zzz").stderr == "No player fits.\n"
    assert run("player", "cup.sqlite", "Kit", "--name", "Kit Younger").stdout == "#6 Kit Younger 8000006\n"


def test_a_record_that_is_entered_twice_can_be_taken_back_at_once(event):
    for words in (PENALTY, ("deck-check", "cup.sqlite", "Kit", "--result", "Legal")):
        assert run(*words).stderr == ""
        assert follow_advice(run(*words)).returncode == 0
    assert (len(event.penalties.entered()), len(event.deck_checks.done())) == (1, 1)


def test_change_renames_an_event_even_after_the_lock(event):
    event.lists.lock("Jo")
    run("change", "cup.sqlite", "--name", "Spring Cup")
    assert (event.details.name, event.details.tournament_id) == ("Spring Cup", "25-04-000123")
    run("change", "cup.sqlite", "--tournament-id", "25-04-9")
    assert (event.details.name, event.details.tournament_id) == ("Spring Cup", "25-04-9")


def test_purge_refuses_before_it_asks_and_says_how_to_go_on(event):
    run(*PENALTY)
    done = run("purge", "cup.sqlite")
    assert (done.returncode, done.stdout) == (2, "")
    follow_advice(done)
    assert run("purge", "cup.sqlite", stdin=b"y\n").returncode == 0 and event.details.purged_at


def test_a_penalty_that_no_export_takes_does_not_hold_up_the_purge(tmp_path):
    event = Event.create(tmp_path / "cup.sqlite", "pokemon-standard", "2026-10-01")
    form, player = event.penalties.form, event.roster.add(Player("Ann Lee", "1234567"))
    event.penalties.add(Penalty(player, 1, "5", form.usual_category, form.severities[0], form.unreported[0]))
    event.purge()
    assert event.details.purged_at
