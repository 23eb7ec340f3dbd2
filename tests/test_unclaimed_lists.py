"""Replies while lists wait for their player: no address is told two things about one person."""

import pytest

from checker.event import Event, player_replies, write_missing
from tests.helpers import DAY, deckcheck
from tests.test_replies import BAD, GOOD, HEADER, rows_of, table

ANN, PAT, NEW = "ann@example.org", "pat@example.org", "new@example.org"


@pytest.fixture
def event(tmp_path):
    event = Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY)
    players = [("Ann Lee", "4000001", ANN), ("Bo Orr", "4000002", PAT), ("Cy Orr", "4000003", PAT)]
    event.roster.import_file(table(("Name", "Player ID", "Email"), *players))
    return event


def send(event, *answers):
    """Each is (address, name, ID, list). The form has the newest first."""
    rows = [(f"2025-04-20 10:0{minute}:00", *answer) for minute, answer in enumerate(answers)]
    event.add([table(HEADER, *rows[::-1])])


def told(event, address, division=None):
    return [(own.name, own.status) for own in player_replies(event, division) if own.address.lower() == address]


def body(event, address):
    return " ".join(own.body for own in player_replies(event) if own.address == address)


def noted(event):
    return [row["Name"] for row in rows_of(write_missing(event)) if "may be theirs" in row["Note"]]


@pytest.mark.parametrize("who", [("Ann Lee", "4000010"), ("Annabel Lee", "4000010"), ("Ann", ""), ("", ""), ("", "9")])
def test_a_list_with_a_players_name_or_address_gives_one_reply(event, who):
    send(event, (ANN.title(), *who, GOOD))
    assert (told(event, ANN), noted(event)) == ([("Ann Lee", "review")], ["Ann Lee"])
    assert "If it is yours: Your list is OK" in body(event, ANN) and "We need" not in body(event, ANN)


def test_only_the_sender_hears_what_is_in_the_list(event):
    send(event, (NEW, "Ann Lee", "4000010", BAD))
    assert (told(event, ANN), told(event, NEW)) == ([("Ann Lee", "review")], [("Ann Lee", "illegal")])
    assert "61" not in body(event, ANN) and "61" in body(event, NEW)


@pytest.mark.parametrize("address", [ANN, NEW])
def test_only_a_senders_latest_list_is_answered(event, address):
    send(event, (address, "", "", GOOD), ("z@example.org", "", "", GOOD), (address, "", "", BAD))
    assert [status for _, status in told(event, address)] == ["illegal"]
    assert told(event, "z@example.org") == [("", "legal")]


def test_a_list_sent_again_with_the_right_id_ends_the_matter(event):
    send(event, (ANN, "Ann Lee", "4000010", BAD), (ANN, "Ann Lee", "4000001", GOOD))
    assert told(event, ANN) == [("Ann Lee", "legal")] and "may be yours" not in body(event, ANN)


def test_a_later_list_with_a_wrong_id_is_mentioned(event):
    send(event, (ANN, "Ann Lee", "4000001", GOOD), (ANN, "Ann Lee", "4000010", BAD))
    assert told(event, ANN) == [("Ann Lee", "legal")] and "A later list came" in body(event, ANN)


def test_siblings_share_an_address_and_not_a_list(event):
    send(event, (PAT, "Bo Orr", "4000003", BAD), (PAT, "Di Orr", "4000004", GOOD))
    assert told(event, PAT) == [("Bo Orr", "illegal"), ("Cy Orr", "missing"), ("Di Orr", "legal")]
    assert "in another name" in body(event, PAT)


def test_nameless_lists_of_siblings_get_no_verdict(event):
    send(event, (PAT, "", "", BAD), (PAT, "", "", GOOD))
    assert (told(event, PAT), noted(event)) == ([("Bo Orr", "review"), ("Cy Orr", "review")], ["Bo Orr", "Cy Orr"])
    assert "cannot tell whose each is" in body(event, PAT) and "OK" not in body(event, PAT)


def test_both_exports_warn_until_the_list_has_its_player(event):
    send(event, (ANN, "Ann Lee", "4000010", GOOD))
    for command in ("replies", "missing"):
        assert "Warning: 1 list has no player yet" in deckcheck("event", command, event.path).stderr
    event.lists.attach(event.lists.get(1), 1, "Jo")
    assert (event.contacts.warning(), noted(event)) == ("", [])
