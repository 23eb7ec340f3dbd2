"""How far a ruling and its offer reach, and where they end."""

import pytest

from card_db.pokemon.update import update
from checker.event import Event
from tests.helpers import DAY, faults
from tests.test_rulings import (  # noqa: F401 - a fixture
    BEHIND,
    accept,
    add,
    correct,
    cup,
    deck,
    rule,
    rule_illegal,
    ruled,
    statuses,
)


def offered(event, number=1):
    return [str(offer.ruling) for offer in event.rulings.offers(number)]


def test_a_new_card_ruling_ends_where_the_catalogue_has_another_card(cup, server):  # noqa: F811
    event = cup(deck("2 Blorp ZZA 1"), deck("4 Blorp ZZA 1", "4 Testmon ex ZZA 1"), deck("1 Blorp ZZA 1"), date=BEHIND)
    accept(event, 1)
    rule(event, 1)
    assert statuses(event)[2] == "legal"
    update(server.url)
    event.recheck()
    add(event, deck("3 Blorp ZZA 1"))
    assert statuses(event) == ["review"] * 4


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("Testmon TWM 130", "review"),
        ("Testmon (TWM 130)", "review"),
        ("Testmon Twilight Masquerade 130", "review"),
        ("Testmon TWM 130 (reverse holo)", "review"),
        ("Testmon TWM 999", "legal"),
        ("Testmon ex 12", "legal"),
    ],
)
def test_no_new_card_stands_at_another_cards_number(cup, words, verdict):  # noqa: F811
    assert ruled(words).check_text(deck(f"2 {words}")).verdict == verdict
    event = cup(deck(f"2 {words}"))
    accept(event, 1)
    assert bool(offered(event)) == (verdict == "legal")


@pytest.mark.parametrize("format", ["pokemon-sealed", "pokemon-prerelease"])
@pytest.mark.parametrize("name", ["Testmon", "Testmon TWM 999"])
def test_one_ruling_settles_a_new_card_at_an_event_with_a_set(tmp_path, format, name):
    event = Event.create(tmp_path / "sealed.sqlite", format, DAY, set="TWM")
    add(event, *(deck(f"{count} {name}", size=40) for count in (1, 2, 3)), deck(f"1 {name}", "1 Blorp", size=40))
    accept(event, 1)
    accept(event, 3)
    rule_illegal(event, 3)
    assert offered(event, 3) == [] and [offer.others for offer in event.rulings.offers(1)] == [2]
    rule(event, 1)
    assert statuses(event) == ["legal", "legal", "illegal", "review"]
    accept(event, 4)
    assert [own.entries for own in event.lists.open(4).report.findings if own.level == "review"] == [(2,)]
    event.rulings.take_back(1, "Jo")
    assert statuses(event) == ["review", "review", "illegal", "review"]


def test_one_ruling_settles_a_new_card_in_a_format_of_listed_sets(cup, tmp_path):  # noqa: F811
    (own := tmp_path / "league.toml").write_text(
        'extends = "pokemon-standard"\n[rules.allowed]\nsets = ["TWM"]', encoding="utf-8"
    )
    event = cup(deck("1 Testmon"), deck("2 Testmon"), format=own)
    accept(event, 1)
    assert statuses(event) == ["review", "review"]
    rule(event, 1)
    assert statuses(event) == ["legal", "legal"]


@pytest.mark.parametrize("date", [DAY, BEHIND])
def test_a_fault_that_was_let_pass_after_all_is_not_offered(cup, date):  # noqa: F811
    event = cup(deck("1 Potion BS 94"), date=date)
    rule_illegal(event, 1)
    accept(event, 1)
    assert statuses(event) == ["legal"] and offered(event) == []
    event.lists.undo(event.lists.open(1), "Jo")
    event.lists.replace_with_energy(event.lists.open(1), "Water", "Jo")
    assert offered(event) == ["Potion BS 94 is not legal."]


@pytest.mark.parametrize(
    ("line", "decide"),
    [
        ("2 Testmon", accept),
        ("2 Potion BS 94", accept),
        ("2 Potion BS 94", rule_illegal),
        ("2 Zard", lambda event, number: correct(event, number, "Charizard ex OBF 125")),
    ],
)
def test_a_decision_is_not_offered_once_its_line_is_another_card(cup, line, decide):  # noqa: F811
    event = cup(deck(line))
    decide(event, 1)
    first = offered(event)
    correct(event, 1, count=3)
    assert first and offered(event) == first
    correct(event, 1, "Blorp")
    assert offered(event) == []


@pytest.mark.parametrize(
    ("words", "meaning", "is_noted"),
    [
        ("Munki", "Munkidori TWM 95", True),
        ("Munki", "Munkidori", True),
        ("Zard", "Charizard ex OBF 125", True),
        ("Monkey TWM 95", "Munkidori TWM 95", False),
        ("Blorp", "Iono PAL 185", False),
    ],
)
def test_a_ruled_name_still_lacks_its_number(words, meaning, is_noted):
    report = ruled(words, meaning).check_text(deck(f"2 {words}"))
    assert not faults(report)
    assert [own.severity for own in report.findings if own.rule == "missing-number"] == ["Minor"] * is_noted


def test_a_ruled_name_is_among_the_minor_notes(cup):  # noqa: F811
    event = cup(deck("1 Munki"), deck("2 Munki"))
    correct(event, 1, "Munkidori TWM 95")
    rule(event, 1)
    assert [(own.stored.number, own.notes) for own in event.lists.minor_notes()] == [
        (2, ("Munkidori lacks a set or number, but a ruling makes it Munkidori TWM 95.",))
    ]
