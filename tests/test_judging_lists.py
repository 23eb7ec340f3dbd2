"""What judges record about a list: its protectors, that it was seen, whose it is, and changes after the lock."""

import re
from dataclasses import replace

import pytest

import checker
import checker.event
from checker import Conflict, Document, EventError, Player, UsageError
from checker.event import Event, results, write_report, write_results
from tests.helpers import DAY, deck_of, deckcheck, sample_text

MIXED = "slabs:PSA=19,slabs:CGC=1"
ROSTER = (
    "Name,Player ID\nAsh Example,1234567\nBo Example,1234568\nRobert Stone,5550001\nDaniel Lee,7001002\nCy Other,\n"
)
ASH, BO, ROBERT, DANIEL, CY = range(1, 6)


def made(folder, format="pokemon-standard"):
    event = Event.create(folder / "cup.sqlite", format, DAY)
    event.roster.import_file(Document.from_text(ROSTER, "roster.csv"))
    return event


@pytest.fixture
def event(tmp_path):
    return made(tmp_path)


@pytest.fixture
def slabbed(tmp_path):
    """An event whose list 1 is Ash's, and illegal only for its protectors."""
    event = made(tmp_path, "veefriends")
    assert event.lists.get(hand_in(event, veefriends(), ASH)).status == "legal"
    event.lists.declare_protectors(event.lists.open(1), MIXED, "Jo")
    return event


def veefriends(head=""):
    return sample_text("veefriends-legal").replace("Name: Sample Player", head)


def hand_in(event, text, player=None):
    return event.add([Document.from_text(text, "list.txt")], "Desk", player=player)[0].list


def queued(event):
    return [stored.number for stored in event.lists.queue()]


def correct(event, number, judge, line, **change):
    seen = event.lists.open(number)
    event.lists.correct(seen, checker.correct_entry(event.checker, seen.report.deck, line, **change), judge)


def needs_a_reason(action, *arguments):
    with pytest.raises(EventError, match="reason") as refusal:
        action(*arguments)
    assert isinstance(refusal.value, checker.event.ReasonNeeded)


def test_every_judging_of_a_list_uses_its_protectors(slabbed):
    correct(slabbed, 1, "Max", 0)
    slabbed.lists.undo(slabbed.lists.open(1), "Max")
    assert slabbed.recheck() == []
    event = Event(slabbed.path)
    verdicts = [event.lists.open(1).report.verdict, event.roster.get(ASH).status, next(results(event))["verdict"]]
    assert verdicts == ["illegal"] * 3
    words = "PSA slabs for 19 and CGC slabs for 1"
    assert words in write_results(event, "csv").decode("utf-8-sig") and any(
        words in str(change) for change in event.lists.history(1)
    )
    assert b"<h1>Illegal: Ash" in write_report(event, 1, "html")
    event.lists.declare_protectors(event.lists.open(1), "", "Jo")
    assert (event.lists.get(1).status, event.lists.get(1).protectors) == ("legal", "")


def test_only_another_declaration_conflicts_with_one(slabbed):
    lists, stale = slabbed.lists, slabbed.lists.open(1)
    correct(slabbed, 1, "Max", 0, count=2)
    drafting = lists.open(1)
    lists.declare_protectors(stale, "sleeves", "Jo")
    assert lists.result(1)["total"] == 21
    lists.declare_protectors(stale, " Sleeves ", "Jo")
    with pytest.raises(Conflict, match="sleeves"):
        lists.declare_protectors(stale, "none", "Max")
    with pytest.raises(UsageError, match="cling film"):
        lists.declare_protectors(lists.open(1), "cling film", "Max")
    lists.correct(drafting, stale.report.deck, "Max")
    assert (lists.get(1).status, sum("Protectors" in change.summary for change in lists.history(1))) == ("legal", 2)


@pytest.mark.parametrize(("head", "player"), [("Name: Ash", ASH), ("Name: Ash Example", None), ("Name: No One", None)])
def test_a_newer_list_takes_over_the_protectors(slabbed, head, player):
    newer = slabbed.lists.get(hand_in(slabbed, veefriends(head), player))
    if newer.player is None:
        slabbed.lists.attach(newer, ASH, "Jo")
    entry = slabbed.roster.get(ASH)
    assert (entry.list, entry.status, slabbed.lists.get(2).protectors) == (2, "illegal", MIXED)
    assert any("last declared" in change.summary for change in slabbed.lists.history(2))


def test_the_latest_declaration_holds_and_a_misfiled_list_does_not_take_it_away(slabbed):
    misfiled = hand_in(slabbed, veefriends("Name: Bo Example"), ASH)
    slabbed.lists.attach(slabbed.lists.get(misfiled), BO, "Jo")
    assert [entry.status for entry in slabbed.roster.several([ASH, BO])] == ["illegal", "legal"]
    newer = hand_in(slabbed, veefriends("Name: Ash"), ASH)
    slabbed.lists.declare_protectors(slabbed.lists.open(newer), "sleeves", "Jo")
    slabbed.lists.make_count(1, "Jo")
    assert (slabbed.roster.get(ASH).status, slabbed.lists.get(1).protectors) == ("legal", "sleeves")


def test_after_the_lock_only_a_first_declaration_needs_no_reason(slabbed):
    lists, other = slabbed.lists, hand_in(slabbed, veefriends(), BO)
    lists.lock("Organiser")
    lists.declare_protectors(lists.open(other), "sleeves", "Jo")
    for text in ("sleeves", ""):
        needs_a_reason(lists.declare_protectors, lists.open(1), text, "Jo")
    lists.declare_protectors(lists.open(1), "sleeves", "Jo", "Took them out of the slabs")
    assert lists.history(1)[-1].reason == "Took them out of the slabs"


def test_a_list_with_protectors_still_finds_its_player_in_a_later_roster(event):
    number = hand_in(event, f"Name: Dee Late\n{deck_of(60)}")
    event.lists.declare_protectors(event.lists.open(number), "sleeves", "Jo")
    assert event.roster.get(event.roster.add(Player("Dee Late"))).list == number


def test_a_seen_list_stays_illegal_and_leaves_the_queue_until_it_changes(event):
    lists, number = event.lists, hand_in(event, deck_of(61), ASH)
    for judge in ("Jo", "Max"):
        lists.mark_seen(lists.open(number), judge)
    event.recheck()
    assert (queued(event), lists.get(number).seen_by, event.roster.get(ASH).status) == ([], "Jo", "illegal")
    stale = lists.open(number)
    correct(event, number, "Max", 3, card="Water Energy")
    assert (queued(event), lists.get(number).seen_by) == ([number], None)
    with pytest.raises(Conflict):
        lists.mark_seen(stale, "Jo")
    lists.mark_seen(stale := lists.open(number), "Jo")
    lists.declare_protectors(stale, "sleeves=30,none=31", "Max")
    assert queued(event) == [number]
    with pytest.raises(Conflict):
        lists.mark_seen(stale, "Jo")


def test_seen_hides_neither_a_doubt_nor_a_list_with_no_player(event):
    doubtful, nobodys = hand_in(event, f"2 Bos\n{deck_of(58)}", ASH), hand_in(event, deck_of(61))
    with pytest.raises(EventError, match="Only an illegal list"):
        event.lists.mark_seen(event.lists.open(doubtful), "Jo")
    event.lists.mark_seen(event.lists.open(nobodys), "Jo")
    assert queued(event) == [nobodys, doubtful]


def test_a_judges_change_does_not_cancel_the_reading_of_a_new_page(event):
    seen = event.lists.open(number := hand_in(event, deck_of(58), ASH))
    event.uploads.add_page(number, Document.from_text("2 Crispin"), "Desk")
    with pytest.raises(Conflict):
        event.lists.mark_seen(seen, "Jo")
    event.lists.declare_protectors(seen, "sleeves", "Jo")
    correct(event, number, "Jo", 0)
    assert event.uploads.waiting() == [number]


def test_a_list_that_names_another_player_waits_for_a_judge(event):
    first = hand_in(event, f"Name: Bo Example\n{deck_of(60)}", ASH)
    second = hand_in(event, f"Name: Cy\n{deck_of(60)}", ASH)
    assert queued(event) == [first, second]
    assert [event.roster.likely_for(stored)[0].number for stored in event.lists.queue()] == [BO, CY]
    assert "names Bo Example" in deckcheck("event", "queue", event.path).stdout
    event.lists.attach(event.lists.get(first), BO, "Jo")
    event.lists.lock("Organiser")
    event.lists.attach(event.lists.get(second), ASH, "Jo")
    event.recheck()
    assert (queued(event), event.lists.history(second)[-1].summary.split()[0]) == ([], "Confirmed")


def test_attaching_needs_a_judge(event):
    with pytest.raises(EventError, match="judge"):
        event.lists.attach(event.lists.get(hand_in(event, deck_of(60))), ASH, " ")


TYPED, PICTURE = False, True
NAMINGS = [  # the chosen player, what the list says, how it was read, and whether it names another
    (ASH, None, None, TYPED, False),
    (ASH, "EXAMPLE, Ash", "01234567", TYPED, False),
    (ASH, "A. Example", None, TYPED, False),
    (ASH, "Ash E.", None, TYPED, False),
    (ASH, "AE", None, TYPED, False),
    (ASH, "Ash Exampel", None, TYPED, False),
    (ASH, 'Ash "Sparky" Example', None, TYPED, False),
    (ASH, "Sparky", None, TYPED, False),
    (ASH, "Ash Example", "1234576", TYPED, False),
    (ASH, "A5h Examp1e", "1284561", PICTURE, False),
    (ASH, "AshExamole", None, PICTURE, False),
    (ASH, "Ash Example", "12345", PICTURE, False),
    (ASH, "Vvu lrnq", "1234567", PICTURE, False),
    (ROBERT, "Bob Stone", None, TYPED, False),
    (DANIEL, "Dan Lee", None, TYPED, False),
    (CY, "Cy Other", "9990001", TYPED, False),
    (ASH, "Bo Example", "1234567", TYPED, True),
    (ASH, "Amy Example", None, TYPED, True),
    (ASH, "Amy Example", "1234567", PICTURE, True),
    (ASH, "B. Example", None, PICTURE, True),
    (ASH, "E. Example", None, TYPED, True),
    (ASH, "8o Example", None, PICTURE, True),
    (ASH, "Ash Example", "1234568", PICTURE, True),
    (ASH, "Ash Example", "9080706", TYPED, True),
    (ASH, None, "1234569", TYPED, True),
    (ASH, None, "9080706", PICTURE, True),
    (ASH, "Zed Stranger", None, PICTURE, True),
    (DANIEL, "Daniela Lee", None, TYPED, True),
    (CY, None, "5550001", TYPED, True),
]


def test_which_lists_name_another(event):
    from checker.event.players.list_owners import attach_if_sure

    stored, wrong = event.lists.get(hand_in(event, deck_of(60))), []
    for player, name, player_id, from_picture, expected in NAMINGS:
        read = replace(stored, player=player, written_player=Player(name, player_id), from_picture=from_picture)
        with event._store.writing() as db:
            attach_if_sure(db, [read])
        wrong += [(name, player_id)] if event.lists.get(stored.number).names_another != expected else []
    assert wrong == []


def settle(event, number, judge):
    seen = event.lists.open(number)
    event.lists.correct(seen, checker.accept_guesses(event.checker, seen.report), judge)


def accept(event, number, judge):
    seen = event.lists.open(number)
    event.lists.accept(seen, seen.report.findings[0], judge, "Allowed")


def amend(event, number, judge):
    seen = event.lists.open(number)
    event.lists.amend(seen, checker.remove_entry(seen.report.deck, 0), judge, "Lost the cards")


@pytest.mark.parametrize(
    ("line", "change", "by", "when", "is_free"),
    [
        ("2 Bos", settle, "Jo", "before", False),
        ("2 Bos", settle, "Max", "after", False),
        ("2 Bos", settle, "Jo", "between", False),
        ("2 Bos", settle, "Jo", "after", True),
        ("2 Zzqqx Prize", accept, "Jo", "before", False),
        ("2 Zzqqx Prize", accept, "Jo", "after", True),
        ("2 Iono", accept, "Jo", "after", False),
        ("2 Crispin", amend, "Jo", "after", False),
    ],
)
def test_undo_after_the_lock(event, line, change, by, when, is_free):
    lists, number = event.lists, hand_in(event, f"{line}\n{deck_of(58)}", ASH)
    first = lists.open(number).report.findings
    if when != "before":
        lists.lock("Organiser")
    change(event, number, by)
    if when == "between":
        lists.lock("Organiser", False)
    lists.lock("Organiser")
    if not is_free:
        needs_a_reason(lists.undo, lists.open(number), "Jo")
    lists.undo(lists.open(number), "Jo", None if is_free else "It was wrong")
    assert lists.open(number).report.findings == first


@pytest.mark.parametrize("count", ["4 ", "4? "], ids=["sure", "in doubt"])
def test_a_change_of_zone_after_the_lock_is_an_amendment(tmp_path, count):
    event = made(tmp_path, "eve-classic")
    number = hand_in(event, sample_text("eve-legal").replace("4 Example Frigate", f"{count}Example Frigate"), ASH)
    event.lists.lock("Organiser")
    seen = event.lists.open(number)
    at, entry = next((at, entry) for at, entry in enumerate(seen.report.entries) if "Frigate" in entry.line.text)
    assert entry.sure == (count == "4 ")
    moved = checker.correct_entry(event.checker, seen.report.deck, at, zone="side-deck")
    needs_a_reason(event.lists.correct, seen, moved, "Jo")
    event.lists.correct(seen, moved, "Jo", "Wrong column")
    change = event.lists.history(number)[-1]
    assert change.kind == "amendment" and re.fullmatch(r"Moved: .* Example Frigate to Side deck\.", change.summary)


def test_every_refusal_that_a_reason_would_cure_says_so(event):
    lists, number = event.lists, hand_in(event, deck_of(61), ASH)
    lists.lock("Organiser")
    seen = lists.open(number)
    deck = checker.remove_entry(seen.report.deck, 0)
    needs_a_reason(lists.correct, seen, deck, "Jo")
    needs_a_reason(lists.amend, seen, deck, "Jo", " ")
    needs_a_reason(lists.accept, seen, seen.report.findings[0], "Jo", "")
    needs_a_reason(lists.attach, seen.stored, BO, "Jo")
    needs_a_reason(lists.withdraw, number, "Jo")
    needs_a_reason(lists.make_count, number, "Jo")
    lists.amend(seen, deck, "Max", "Lost the cards")
    with pytest.raises(Conflict):  # no reason would cure this one
        lists.correct(seen, deck, "Jo")


def test_who_locked_is_kept_and_shown(event):
    for judge, locked in [("Jo", True), ("Max", False), ("Kim", True), ("Max", True)]:
        event.lists.lock(judge, locked)
    assert "lists locked by Kim" in deckcheck("event", "status", event.path).stdout
    assert [(change.judge, change.summary.split()[0]) for change in event.lists.locks()] == [
        ("Jo", "Locked"),
        ("Max", "Unlocked"),
        ("Kim", "Locked"),
    ]
    event.lists.lock("Jo", False)
    assert event.details.locked_by is None


@pytest.mark.parametrize(
    "options", [["--strike", "--card", "Iono"], ["--guesses", "--count", 3], ["--undo", "--line", 1, "--count", 3]]
)
def test_correct_refuses_options_that_it_would_ignore(event, options):
    number = hand_in(event, deck_of(60), ASH)
    correct(event, number, "Jo", 0)
    assert deckcheck("event", "correct", event.path, number, *options).returncode == 2
    assert event.lists.get(number).revision == 2
