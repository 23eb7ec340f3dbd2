"""Which of a player's lists counts, and pages that are added, taken again and taken off."""

from datetime import datetime, timedelta

import pytest

import checker
from checker import Document, EventError, Player
from checker.event import Event, ReasonNeeded
from tests.helpers import DAY, cards, deck_of

ASH, MISTY = 1, 2
FRONT, BACK = "4 Dreepy TWM 128\n5 Iono", "4 Arven\n48 Psychic Energy"


@pytest.fixture
def event(tmp_path):
    event = Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY)
    event.roster.import_file(
        Document.from_text("Name,ID,Born\nAsh Example,1234567,1980\nMisty Waters,7654321,", "a.csv")
    )
    return event


def file(text, name="list.txt"):
    return Document.from_text(text, name)


def hand_in(event, text, player=ASH, **options):
    number = event.uploads.store_as_one([file(text)], "Jo", player, **options).list
    event.uploads.read_waiting()
    return number


def add_page(event, number, text, **options):
    number = event.uploads.add_page(number, file(text), "Jo", **options).list
    event.uploads.read_waiting()
    return number


def corrected_front(event):
    seen = event.lists.open(hand_in(event, FRONT))
    event.lists.correct(seen, checker.correct_entry(event.checker, seen.report.deck, 1, count=4), "Jo")
    return seen.stored.number


def test_a_photo_that_was_long_on_its_way_does_not_displace_a_newer_list(event):
    newer = hand_in(event, deck_of(60))
    hand_in(event, deck_of(61), taken_at=datetime.now() - timedelta(minutes=2))
    assert event.roster.get(ASH).list == newer


@pytest.mark.parametrize("hours", [-48, 5])
def test_a_list_from_the_desk_counts_over_a_form_that_was_sent_before_it(event, hours):
    """An old form that is imported later, and one whose clock is ahead of ours."""
    sent = f"{datetime.now() + timedelta(hours=hours):%Y-%m-%d %H:%M:%S}"
    form = file(f'Timestamp,Name,Deck list\n{sent},Ash Example,"{deck_of(61)}"', "form.csv")
    event.add([form] if hours > 0 else [])
    at_the_desk = hand_in(event, deck_of(60))
    event.add([form])
    assert (event.roster.get(ASH).list, event.roster.get(ASH).lists) == (at_the_desk, 2)


def test_one_file_of_an_import_that_is_run_again_displaces_nothing(event):
    old = file(deck_of(61), "Ash Example.txt")
    event.add([old])
    newer = hand_in(event, deck_of(60))
    assert [added.counts for added in event.uploads.store([old], as_import=True)] == [False]
    assert event.roster.get(ASH).list == newer


def test_a_page_that_is_taken_again_leaves_the_others_and_their_corrections(event):
    number = add_page(event, corrected_front(event), "smudge")
    assert event.lists.get(number).status == "review"
    add_page(event, number, BACK, replaces_last=True)
    assert (event.roster.get(ASH).status, event.roster.get(ASH).lists) == ("legal", 1)


def test_a_page_on_the_wrong_list_can_be_taken_off(event):
    number = add_page(event, hand_in(event, deck_of(60)), f"Name: Misty Waters\n{deck_of(59)}")
    assert event.lists.get(number).names_another
    event.lists.lock("Head judge")
    with pytest.raises(ReasonNeeded):
        event.uploads.remove_last_page(number, "Jo")
    without = event.uploads.remove_last_page(number, "Jo", "It was Misty’s")
    event.uploads.read_waiting()
    assert (event.roster.get(ASH).list, event.roster.get(ASH).status, event.lists.queue()) == (without, "legal", [])
    with pytest.raises(EventError, match="no added page"):
        event.uploads.remove_last_page(without, "Jo", "Again")


def test_a_first_page_that_is_handed_in_again_counts_alone(event):
    add_page(event, hand_in(event, deck_of(60)), "4 Crispin")
    hand_in(event, deck_of(60))
    assert event.roster.get(ASH).status == "legal"


def test_a_page_after_the_lock_makes_a_late_list_that_has_the_corrections(event):
    number = corrected_front(event)
    event.lists.lock("Head judge")
    late = event.lists.get(add_page(event, number, BACK))
    assert (late.late, late.status, event.roster.get(ASH).list) == (True, "legal", number)


def test_after_the_lock_a_list_with_no_player_needs_a_reason_to_replace_one(event):
    locked, stray = hand_in(event, deck_of(61)), event.lists.get(hand_in(event, deck_of(60), player=None))
    event.lists.lock("Head judge")
    with pytest.raises(ReasonNeeded):
        event.lists.attach(stray, ASH, "Jo")
    event.lists.attach(stray, MISTY, "Jo")
    assert (event.roster.get(ASH).list, event.roster.get(MISTY).list) == (locked, stray.number)


def test_a_child_with_a_parents_name_never_takes_the_parents_entry(event):
    for name in ("Ash Example Jr", "Ash"):
        with pytest.raises(EventError, match="Ash Example has the Player ID"):
            event.roster.add(Player(name, "1234567"))
    event.roster.add(Player("Ash Example", birth_year=2014))
    event.roster.import_file(file("Name,ID\nAsh Example Jr,1234567", "b.csv"))
    assert (event.roster.count(), str(event.roster.get(ASH).player)) == (4, "Ash Example 1234567")
    assert event.roster.get(ASH).player.birth_year == 1980


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("veefriends", "Epic\nWise Wasp\nCore\nKind Kudu"),
        ("pokemon-standard", "4 Crispin SCR 133 [FR]\n4 Iono"),
        ("eve-classic", "Side deck\n2 Test Frigate\nMarket\n4 Test News"),
    ],
)
def test_a_struck_line_is_offered_back_as_it_last_counted(tmp_path, format, text):
    event = Event.create(tmp_path / "other.sqlite", format, DAY)
    seen = event.lists.open(event.add([file(text)])[0].list)
    event.lists.correct(seen, checker.remove_entry(seen.report.deck, 0), "Jo")
    back = checker.as_written(event.checker, event.lists.open(1).report.deck.struck[0])
    assert ((back.count, back.card.label), back.zone) == (cards(seen.report)[0], seen.report.entries[0].zone)


def test_an_unknown_card_that_a_judge_typed_is_shown_as_typed(event):
    deck = checker.correct_entry(event.checker, event.checker.check_text("2 Iono").deck, 0, "Zzqx Wvk")
    assert deck.entries[0].title == "“Zzqx Wvk”"
