"""Players hand in their own lists: codes, second lists, the deadline and the purge."""

import datetime
import io
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import cv2
import numpy as np
import pypdfium2
import pytest

from checker import Document, EventError, InputError, Player, UsageError, correct_entry
from checker.event import Event, ReasonNeeded, SubmissionsClosed, WrongCode, hand_in_link, write_poster
from checker.event.submissions import submissions
from checker.event.submissions.deadlines import as_time
from tests.helpers import DAY, ODD_NAME, cards, deck_of, deckcheck
from tests.tdf_files import tdf, user
from tests.test_event import everything_in

MIRA = Player("Mira Holt", "4012345", 2014)
ROSTER = "Name,Player ID,Date of birth\nMira Holt,4012345,\nLeo Holt,4012346,2016\n"
SOON = datetime.datetime.now() + datetime.timedelta(days=1)


def new_event(folder, roster=ROSTER, format="pokemon-standard"):
    event = Event.create(folder / "cup.sqlite", format, DAY, name="Spring Cup")
    if roster:
        event.roster.import_file(Document.from_text(roster))
    event.submissions.open("Jo")
    return event


@pytest.fixture
def event(tmp_path):
    return new_event(tmp_path)


def hand_in(event, size=60, player=MIRA, **options):
    read = event.submissions.read([Document.from_text(deck_of(size))])
    return event.submissions.hand_in(read, player, **options)


def played(event, who="Mira Holt"):
    """The size of the list that counts."""
    return event.lists.open(event.roster.one(who).list).report.total


def pass_the_deadline(event):
    past = (datetime.datetime.now() - datetime.timedelta(seconds=1)).astimezone().isoformat(timespec="seconds")
    with closing(sqlite3.connect(event.path)) as db, db:
        db.execute("UPDATE event SET deadline = ?", [past])
    return past


def test_a_list_goes_to_its_player_and_its_code_shows_and_replaces_it(event):
    first = hand_in(event, 59)
    assert re.fullmatch(r"(\w{4}-){2}\w{4}", first.code) and first.player == MIRA
    assert (first.latest.standing, first.latest.report.verdict) == ("counts", "illegal")
    assert event.roster.one("Mira Holt").player.division == "Junior"
    second = hand_in(event, 60, None, code=f" {first.code.lower().replace('-', ' ')} ")
    assert (second.code, second.latest.standing, played(event)) == (first.code, "counts", 60)
    assert event.submissions.receipt(first.code) == second and event.lists.queue() == []
    for wrong in ("", "AAAA-AAAA-AAAA", first.code[:-1]):
        with pytest.raises(WrongCode):
            event.submissions.receipt(wrong)


@pytest.mark.parametrize("claimed", [MIRA, Player("HOLT, Mira", "04012345", 1990), Player("mira holt", None, 2014)])
@pytest.mark.parametrize("size", [60, 58])
def test_a_second_list_without_the_code_waits_for_a_judge(event, claimed, size):
    own, other = hand_in(event), hand_in(event, size, claimed)
    assert other.code != own.code and (other.latest.standing, other.counting) == ("held", None)
    again = hand_in(event, 57, None, code=other.code)
    assert (again.latest.standing, played(event)) == ("held", 60)
    assert [(stored.number, stored.held) for stored in event.lists.queue()] == [(again.latest.list, True)]
    assert hand_in(event, 61, None, code=own.code).latest.standing == "counts"
    assert event.roster.one("Mira Holt").player.birth_year == 2014


@pytest.mark.parametrize("withdraws", [False, True])
def test_once_a_judge_prefers_the_second_list_the_first_code_replaces_nothing(event, withdraws):
    impostor, own = hand_in(event, 58), hand_in(event, 60)
    if withdraws:
        event.lists.withdraw(impostor.latest.list, "Jo")
        assert hand_in(event, 57, None, code=impostor.code).latest.standing == "held"
    event.lists.make_count(own.latest.list, "Jo")
    assert hand_in(event, 56, None, code=impostor.code).latest.standing == "held"
    assert hand_in(event, 61, None, code=own.code).latest.standing == "counts"
    event.lists.withdraw(own.latest.list, "Jo")
    assert played(event) == 61


def test_no_code_replaces_a_list_that_the_desk_took(event):
    own = hand_in(event, 58)
    event.add([Document.from_text(deck_of(60))], "Jo", player=event.roster.one("Mira Holt").number)
    seen = event.submissions.receipt(own.code)
    assert (seen.latest.standing, seen.latest.report.total, seen.counting) == ("replaced", 58, None)
    assert (hand_in(event, 57, None, code=own.code).latest.standing, played(event)) == ("held", 60)


def test_a_second_list_is_held_even_if_the_roster_comes_afterwards(event):
    late_comer = Player("Noor Aziz", "4012399", 2010)
    first = hand_in(event, 59, late_comer)
    hand_in(event, 60, None, code=first.code)
    hand_in(event, 58, late_comer)
    assert [stored.player for stored in event.lists.queue()] == [None, None]
    event.roster.add(late_comer)
    assert played(event, "Noor Aziz") == 60 and [stored.held for stored in event.lists.queue()] == [True]


def test_a_held_list_counts_once_a_judge_gives_it_to_a_namesake(event):
    hand_in(event)
    other = hand_in(event, 59, Player("Mira Holt", None, 1988))
    namesake = event.roster.add(Player("Mira Holt", "77", 1988))
    event.lists.attach(event.lists.get(other.latest.list), namesake, "Jo")
    assert (played(event, "77"), played(event, "4012345")) == (59, 60)
    assert hand_in(event, 61, None, code=other.code).latest.standing == "counts" and played(event, "77") == 61


def test_a_receipt_is_the_same_on_and_off_the_roster_and_one_phone_serves_a_family(event):
    people = [MIRA, Player("L Holt", "4012346", 2016), Player("Not Listed", "5", 2000)]
    receipts = [hand_in(event, 60, player) for player in people]
    assert [(own.player, own.latest.standing) for own in receipts] == [(player, "counts") for player in people]
    assert len({own.code for own in receipts}) == 3 and played(event, "Leo Holt") == 60


def test_with_no_roster_the_players_make_one(tmp_path):
    event = new_event(tmp_path, roster="")
    hand_in(event, 60, Player(ODD_NAME, "n/a", 2001))
    assert [(entry.player.name, entry.player.id, entry.status) for entry in event.roster.search()] == [
        (ODD_NAME, None, "legal")
    ]


def test_a_repeat_is_stored_once_and_gets_its_code_again(event):
    with ThreadPoolExecutor(4) as pool:
        receipts = list(pool.map(lambda _: hand_in(event, action="secret"), range(4)))
    assert len({own.code for own in receipts}) == len(list(event.lists)) == 1
    assert hand_in(event, 60, Player("Leo Holt", "4012346", 2016), action="secret").code != receipts[0].code
    event.submissions.close("Jo")
    assert event.submissions.repeat_of("secret", MIRA) == receipts[0]
    assert event.submissions.repeat_of("another", MIRA) is None


def test_closed_submissions_store_nothing_and_still_show_a_receipt(event):
    own = hand_in(event)
    event.submissions.close("Jo")
    before = event.path.read_bytes()
    for options in ({}, {"code": own.code}):
        with pytest.raises(SubmissionsClosed):
            hand_in(event, 59, **options)
    assert event.path.read_bytes() == before and event.submissions.receipt(own.code) == own


def test_judges_see_the_original_and_what_the_player_changed_and_a_recheck_keeps_it(event):
    text = "Name: Leo Holt\n4 Dreepy TWM 128\n2 Bos\n54 Psychic Energy"
    read = event.submissions.read([Document.from_text(text)])
    settled = correct_entry(event.checker, read.deck, 1, "Boss's Orders")
    number = event.submissions.hand_in(read, MIRA, corrected=settled).latest.list
    event.recheck()
    assert event.lists.get(number).status == "legal" and event.lists.originals(number)[0].text() == text
    [change] = event.submissions.changes_by_player(number)
    assert "Bos”" in change.summary and "In: 2 Boss's Orders" in change.summary
    assert "The list itself names Leo Holt." in [change.summary for change in event.lists.history(number)]
    assert event.submissions.changes_by_player(hand_in(event).latest.list) == []
    assert event.submissions.changes_by_player(event.add([Document.from_text(deck_of(3))])[0].list) is None


def test_the_deadline_locks_the_lists_while_no_program_runs(event):
    own = hand_in(event, 59)
    past = pass_the_deadline(event)
    event = Event(event.path)
    assert (event.details.locked_at, event.details.locked_by) == (past, "The deadline")
    assert [change.at for change in event.lists.locks()] == [past]
    late = hand_in(event, 60, None, code=own.code)
    assert (late.latest.standing, late.counting.list, played(event)) == ("late", own.latest.list, 59)
    assert [change.at for change in event.lists.locks()] == [past]
    with pytest.raises(ReasonNeeded):
        event.lists.make_count(late.latest.list, "Jo")
    event.lists.make_count(late.latest.list, "Jo", "The Wi-Fi was down")
    assert played(event) == 60


def test_a_passed_deadline_is_lifted_by_unlocking_or_by_a_later_one_but_not_by_closing(event):
    pass_the_deadline(event)
    event.lists.lock("Jo", False)
    assert (event.details.locked_at, event.details.deadline) == (None, None)
    pass_the_deadline(event)
    event.submissions.open("Jo", SOON)
    assert event.details.locked_at is None and event.details.deadline.startswith(str(SOON.date()))
    pass_the_deadline(event)
    event.submissions.close("Jo")
    assert event.details.locked_by == "The deadline"


def test_a_deadline_must_lie_ahead_and_does_not_lift_a_judges_lock(event):
    with pytest.raises(EventError, match="has passed"):
        event.submissions.open("Jo", "9:30")
    event.lists.lock("Jo")
    with pytest.raises(EventError, match="Unlock"):
        event.submissions.open("Jo", SOON)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((own, "2027-01-09 09:30") for own in ("9:30", " 09.30 ", "9h30", "9:30 am", "9.30AM")),
        *((own, "2027-01-09 18:00") for own in ("6pm", "6 p.m.", "18h", "18:00:00", "6:00 PM")),
        ("2027-01-08 23:59", "2027-01-08 23:59"),
        ("2027-01-08T7 pm", "2027-01-08 19:00"),
        *((own, None) for own in ("9", "930", "25:00", "01/02/2027 9:30", "2027-01-08", "noon", "9:30 friday")),
        *((own, None) for own in ("2027-02-30 9:30", "9:30 CET", "9:30 1/8")),
    ],
)
def test_deadlines_as_people_type_them(written, meant):
    if meant:
        assert f"{as_time(written, datetime.date(2027, 1, 9)):%F %R}" == meant
    else:
        with pytest.raises(EventError, match="is no time"):
            as_time(written, datetime.date(2027, 1, 9))


@pytest.mark.parametrize(
    ("player", "message"),
    [
        (Player(" ", "1", 2014), "name"),
        (Player("4012345", "", 2014), "name"),
        (Player("M" * 81, "1", 2014), "80 letters"),
        *((Player("Mira Holt", "1", year), "year you were born") for year in (None, 14, 1014, 2999)),
    ],
)
def test_details_that_will_not_do(event, player, message):
    with pytest.raises(InputError, match=message):
        hand_in(event, 60, player)
    assert list(event.lists) == [] and event.submissions.count() == 0


def test_a_game_with_no_divisions_asks_for_no_year_of_birth(tmp_path):
    event = new_event(tmp_path, format="veefriends")
    read = event.submissions.read([Document.from_text("Patient Panda\nWise Wasp")])
    assert event.submissions.hand_in(read, Player("Mira Holt")).latest.report.total == 2


@pytest.mark.parametrize(("limit", "value"), [("LISTS_A_CODE", 2), ("LISTS_AN_EVENT", 2), ("EVENT_BYTES", 100)])
def test_limits_on_what_is_stored(event, monkeypatch, limit, value):
    monkeypatch.setattr(submissions, limit, value)
    code = hand_in(event).code
    hand_in(event, 59, None, code=code)
    with pytest.raises(InputError, match="judge"):
        hand_in(event, 58, None, code=code)
    assert played(event) == 59


def test_a_receipt_tells_nothing_of_what_staff_recorded(event):
    own = hand_in(event)
    event.lists.declare_protectors(event.lists.open(own.latest.list), "slabs", "Jo")
    assert event.submissions.receipt(own.code).latest.needs_judge
    other = hand_in(event).latest
    assert (other.report.verdict, other.needs_judge) == ("legal", False)


def test_the_file_never_holds_a_code_and_the_purge_leaves_no_name(event):
    codes = [hand_in(event, action="my-secret").code, hand_in(event, 60, Player("Noor Aziz", "4012399", 2010)).code]
    secrets = [b"my-secret", *(own.lower().encode() for code in codes for own in (code, code.replace("-", "")))]
    assert b"noor" in everything_in(event.path) and [own for own in secrets if own in everything_in(event.path)] == []
    event.purge()
    assert [own for own in (b"mira", b"noor", b"aziz", b"40123") if own in everything_in(event.path)] == []
    assert not event.details.submissions_open and event.submissions.count() == 0
    with pytest.raises(WrongCode):
        event.submissions.receipt(codes[0])


@pytest.mark.parametrize("name", ["Spring Cup", f"{ODD_NAME} Łódź " * 20])
def test_the_poster_is_one_page_whose_code_leads_to_the_event(event, name):
    event.rename(name, None)
    event.submissions.open("Jo", SOON)
    [page] = pypdfium2.PdfDocument(io.BytesIO(write_poster(event, "http://192.168.1.5:8501/", "Wi-Fi: <Shop>")))
    text, link = page.get_textpage().get_text_range(), hand_in_link(event, "http://192.168.1.5:8501")
    assert all(part in text for part in (name[:10], "Wi-Fi: <Shop>", "192.168.1.5:8501/hand-in", f"{SOON:%H:%M}"))
    assert cv2.QRCodeDetector().detectAndDecode(np.asarray(page.render(1.5).to_pil()))[0] == link
    with pytest.raises(UsageError):
        write_poster(event, "192.168.1.5")


def test_the_command_line(event, tmp_path):
    (path := tmp_path / "list.txt").write_text(deck_of(59))
    assert "open, until" in deckcheck("event", "submissions", event.path, "--deadline", f"{SOON:%F %R}").stdout
    done = deckcheck("event", "hand-in", event.path, path, "--name", "Mira Holt", "--birth-year", "2014")
    code = re.search(r"code: (\S+)", done.stdout)[1]
    assert done.returncode == 1 and "Your deck has the wrong number of cards." in done.stdout
    path.write_text(deck_of(60))
    assert deckcheck("event", "hand-in", event.path, path, "--code", code).returncode == 0
    assert "list 2 counts" in deckcheck("event", "receipt", event.path, code).stdout
    assert "closed" in deckcheck("event", "submissions", event.path, "--close").stdout
    assert deckcheck("event", "hand-in", event.path, path, "--code", code).returncode == 2


@pytest.mark.parametrize("name", ["Mira Holt", "Not Listed"])
@pytest.mark.parametrize("ids", [(None, None), ("4012345", "4012354"), ("4012354", "4012345")])
def test_a_second_list_under_one_name_is_held_on_and_off_the_roster(event, name, ids):
    first, second = (hand_in(event, 60, Player(name, own, 2014)) for own in ids)
    assert (first.latest.standing, second.latest.standing) == ("counts", "held")
    assert [hand_in(event, 59, None, code=own.code).latest.standing for own in (second, first)] == ["held", "counts"]


@pytest.mark.parametrize("more", ["Maybeboard\n2 Judge", "Sideboard:\n2 Judge", "4 Night Stret", "5 Ultra Ball", ""])
@pytest.mark.parametrize("is_corrected", [False, True])
def test_the_text_for_changing_a_list_has_its_cards_and_its_verdict(event, more, is_corrected):
    read = event.submissions.read([Document.from_text(f"2 Crispin\n{deck_of(57)}\n{more}")])
    corrected = correct_entry(event.checker, read.deck, 0, count=3) if is_corrected else None
    first = event.submissions.hand_in(read, MIRA, corrected=corrected).latest
    again = event.checker.check_text(first.text)
    assert (cards(again), again.verdict) == (cards(first.report), first.report.verdict) and "Total" not in first.text


@pytest.mark.parametrize(
    ("typed", "owner"),
    [
        (Player("Holt", "2000002", 2014), None),
        (Player("Leo Holt", "2000002", 2016), None),
        (Player("L Holt", "2000002", 2016), None),
        (Player("Leon Holt", None, 1985), None),
        (Player("Leon", "2000002", 2014), "Leon Holt"),
        (Player("holt leon", None, 2014), "Leon Holt"),
        (Player("Leon Holt", "2000002", 2004), "Leon Holt"),
    ],
    ids=str,
)
def test_details_that_may_be_a_siblings_wait_for_a_judge(tmp_path, typed, owner):
    event = new_event(tmp_path, roster := "Name,Player ID,Born\nLeo Holt,2000001,2016\nLeon Holt,2000002,2014")
    number = hand_in(event, 60, typed).latest.list
    event.roster.import_file(Document.from_text(roster))
    assert event.lists.get(number).player_name == owner and len(event.lists.queue()) == (owner is None)
    assert event.roster.one("2000002").player.birth_year == 2014


@pytest.mark.parametrize("roster", [ROSTER, ""])
def test_a_year_of_birth_goes_with_the_list_that_gave_it(tmp_path, roster):
    event = new_event(tmp_path, roster)
    _, own = hand_in(event, 60, Player("Mira Holt", "4012345", 1985)), hand_in(event)
    assert event.roster.one("Mira").player.division == "Masters"
    event.lists.make_count(own.latest.list, "Jo")
    hand_in(event, 59, None, code=own.code)
    event.add([Document.from_text(deck_of(60))], player=event.roster.one("Mira").number)
    assert event.roster.one("Mira").player.division == "Junior"


def test_a_list_that_a_judge_withdrew_does_not_come_back_with_its_code(event):
    own = hand_in(event)
    event.lists.withdraw(own.latest.list, "Jo")
    assert [hand_in(event, 60, None, code=own.code).latest.standing for _ in range(2)] == ["held", "held"]
    assert event.roster.one("Mira").list is None


@pytest.mark.parametrize("has_own_list", [True, False])
def test_a_code_does_not_replace_a_list_that_went_to_a_sibling(event, has_own_list):
    own = hand_in(event, 59)
    moved = hand_in(event, 60, None, code=own.code) if has_own_list else own
    event.lists.attach(event.lists.get(moved.latest.list), event.roster.one("Leo").number, "Jo")
    assert event.submissions.receipt(own.code).latest.list == own.latest.list
    assert hand_in(event, 58, None, code=own.code).latest.standing == "held"
    assert played(event, "Leo") == moved.latest.report.total


@pytest.mark.parametrize(
    ("name", "year", "is_asked"), [("Leo Holt", 2015, True), ("Bobby", 2000, True), ("M Holt", 2012, False)]
)
def test_a_tournament_file_gives_nobody_a_list_that_only_has_their_id(tmp_path, name, year, is_asked):
    event = new_event(tmp_path, roster="")
    own = hand_in(event, 60, Player(name, str(user(1)), year))
    event.roster.import_file(tdf(people={1: ("Mira", "Holt", 2012)}))
    assert event.readiness().can_start != is_asked
    hand_in(event, 60, None, code=own.code)
    assert event.readiness().can_start != is_asked


def test_a_mistyped_id_shows_as_a_duplicate_once_the_roster_comes(tmp_path):
    event = new_event(tmp_path, roster="")
    hand_in(event, 60, Player("Mira Holt", "8000009", 2012))
    event.roster.import_file(tdf(people={1: ("Mira", "Holt", 2012)}))
    assert len(event.readiness().by_kind()["duplicated"]) == 2


def test_a_roster_that_comes_after_the_lock_changes_no_list_that_counts(tmp_path):
    event = new_event(tmp_path, "Name\nRobert Stone\n")
    hand_in(event, 60, Player("Robert Stone", None, 2000))
    form = f'Timestamp,Name,Player ID,Deck list\n2025/04/20 10:00:00,Rob Stone,{user(1)},"{deck_of(59)}"'
    event.add([Document("form.csv", form.encode())])
    pass_the_deadline(event)
    event.roster.import_file(tdf(people={1: ("Robert", "Stone", 2000)}))
    assert played(event, "Robert") == 60 and [own.player for own in event.lists.queue()] == [None]
