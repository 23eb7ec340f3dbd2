"""A review that is ruled illegal, and the remedy's question of which card stays."""

import io
from unittest import mock

import pytest

import checker
from checker import Document, EventError, UsageError, legality_doubts_in, remedy_choices, replace_with_energy
from checker.event import ReasonNeeded
from tests.helpers import DAY, cards, deckcheck, faults, shared_checker
from tests.test_rulings import BEHIND, accept, correct, cup, deck, rule_illegal, statuses  # noqa: F401 - a fixture

ACE_SPECS = ["1 Prime Catcher", "1 Unfair Stamp"]
IONO = ["3 Iono PAL 185", "2 Iono PAF 80"]


def lines_of(report):
    return [f"{count} {label}" for count, label in cards(report) if label not in ("Dreepy TWM 128", "Psychic Energy")]


def remedy(event, number=1, keep=()):
    event.lists.replace_with_energy(event.lists.open(number), "Water", "Jo", keep)
    return event.lists.open(number).report


@pytest.mark.parametrize("date", [DAY, BEHIND])
@pytest.mark.parametrize(
    "line", ["2 Potion BS 94", "2 Testmon ex ZZA 1", "2 Ball", "2 Pikachu ex", "2 Drakloak TWM 128"]
)
def test_a_review_is_ruled_illegal_undone_and_mended(cup, line, date):  # noqa: F811
    event = cup(deck(line), date=date)
    rule_illegal(event, 1)
    event.recheck()
    fault = event.lists.result(1)["findings"][0]
    assert statuses(event) == ["illegal"] and fault["ruled_illegal"] and fault["entries"] == [1]
    assert fault["penalty"] == "Game Loss" and "Its text differs (Jo)" in str(event.lists.result(1))
    event.lists.undo(event.lists.open(1), "Jo")
    assert statuses(event) == ["review"]
    rule_illegal(event, 1)
    assert checker.remedy_may_help(event.checker, event.lists.open(1).report)
    assert lines_of(remedy(event)) == ["2 Water Energy"] and statuses(event) == ["legal"]


def test_of_several_cards_in_one_finding_only_the_chosen_is_illegal(cup):  # noqa: F811
    event = cup(deck("2 Testmon ex ZZA 1", "1 Test Whistle ZZA 2"), date=BEHIND)
    refused = deckcheck("event", "illegal", event.path, 1, 1, "--reason", "Not out yet")
    assert refused.returncode == 2 and "one line at a time" in refused.stderr
    assert deckcheck("event", "illegal", event.path, 1, 1, "--reason", "Not out yet", "--line", 3).returncode == 0
    seen = event.lists.open(1)
    assert [(own.level, own.entries) for own in seen.report.findings[:2]] == [("illegal", (2,)), ("review", (1,))]
    event.lists.accept(seen, seen.report.findings[1], "Jo", "Out today")
    assert lines_of(remedy(event)) == ["2 Testmon ex ZZA 1", "1 Water Energy"] and statuses(event) == ["legal"]


@pytest.mark.parametrize("date", [DAY, BEHIND])
def test_of_an_accepted_new_card_only_the_excess_goes(cup, date):  # noqa: F811
    event = cup(deck("6 Testmon ex ZZA 1"), date=date)
    seen = event.lists.open(1)
    event.lists.accept(seen, next(own for own in seen.report.findings if own.rule == "unknown-card"), "Jo", "New")
    rule_illegal(event, 1)
    report = remedy(event)
    assert [entry.count for entry in report.entries] == [4, 4, 50, 2] and statuses(event) == ["legal"]


def test_a_doubt_about_the_reading_cannot_be_ruled_illegal(cup):  # noqa: F811
    event = cup(deck("2 Iono x3"), deck("2 Iono", size=61))
    for number, problem in ((1, "how the list was read"), (2, "in review")):
        seen = event.lists.open(number)
        assert legality_doubts_in(seen.report) == []
        with pytest.raises(EventError, match=problem):
            event.lists.rule_illegal(seen, seen.report.findings[0], "Jo", "Because")


def test_ruling_illegal_needs_a_reason_and_after_the_lock_so_does_undoing_it(cup):  # noqa: F811
    event = cup(deck("2 Potion BS 94"))
    event.lists.lock("Jo")
    seen = event.lists.open(1)
    with pytest.raises(ReasonNeeded):
        event.lists.rule_illegal(seen, seen.report.findings[0], "Jo", " ")
    rule_illegal(event, 1)
    with pytest.raises(ReasonNeeded):
        event.lists.undo(event.lists.open(1), "Jo")
    correct(event, 1, count=2, at=1)
    assert statuses(event) == ["illegal"]
    accept(event, 1)
    assert statuses(event) == ["legal"]


@pytest.mark.parametrize(
    ("lines", "keep", "asked", "left"),
    [
        (ACE_SPECS, [], [(1, 2)], ["1 Prime Catcher", "1 Water Energy"]),
        (ACE_SPECS, [2], [], ["1 Unfair Stamp", "1 Water Energy"]),
        ([*ACE_SPECS, "2 Master Ball"], [3], [], ["1 Master Ball", "3 Water Energy"]),
        (
            ["1 Radiant Greninja ASR 46", "1 Radiant Charizard PGO 11"],
            [2],
            [],
            ["1 Radiant Charizard PGO 11", "1 Water Energy"],
        ),
        (IONO, [2], [], ["2 Iono PAL 185", "2 Iono PAF 80", "1 Water Energy"]),
        ([*IONO, "1 Iono PAL 254"], [3], [(1, 2)], ["3 Iono PAL 185", "1 Iono PAL 254", "2 Water Energy"]),
        ([*ACE_SPECS, *IONO], [4], [(1, 2)], ["1 Prime Catcher", "2 Iono PAL 185", "2 Iono PAF 80", "2 Water Energy"]),
        (["3 Iono", "2 Iono"], [], [], ["3 Iono", "1 Iono", "1 Water Energy"]),
        (
            ["2 Boss's Orders PAL 172", "1 Lysandre", "1 Boss's Orders RCL 154"],
            [1],
            [],
            ["2 Boss's Orders PAL 172", "1 Boss's Orders RCL 154", "1 Water Energy"],
        ),
        (["2 Boss's Orders", "1 Lysandre"], [2], [], ["1 Lysandre", "2 Water Energy"]),
    ],
)
def test_the_remedy_asks_which_card_stays(lines, keep, asked, left):
    rules = shared_checker("pokemon-expanded")
    read = rules.read(Document.from_text(deck(*lines)))
    assert [choice.entries for choice in remedy_choices(rules, read, keep=keep)] == asked
    report = rules.judge(replace_with_energy(rules, read, "Water", keep=keep))
    assert lines_of(report) == left and faults(report) == set()


def test_a_card_that_must_go_anyway_leaves_no_choice():
    rules = shared_checker("pokemon-standard")
    read = rules.read(Document.from_text(deck("1 Computer Search BCR 137", "1 Prime Catcher")))
    assert remedy_choices(rules, read) == []
    assert lines_of(rules.judge(replace_with_energy(rules, read, "Water"))) == ["1 Prime Catcher", "1 Water Energy"]
    for line in (0, 1, 9, -1):
        with pytest.raises(UsageError, match=r"[Ll]ine"):
            replace_with_energy(rules, read, "Water", keep=[line])


def test_the_command_takes_the_choice_asks_for_it_or_says_how_to_give_it(cup):  # noqa: F811
    class Terminal(io.TextIOWrapper):
        def isatty(self):
            return True

    event = cup(*(deck(*ACE_SPECS, f"{count} Arven") for count in (1, 2, 3)))
    assert "--keep 3 for Unfair Stamp" in deckcheck("event", "remedy", event.path, 1, "water").stderr
    assert deckcheck("event", "remedy", event.path, 2, "water", "--keep", 3).stderr == ""
    with mock.patch("io.TextIOWrapper", Terminal):
        assert "Which line stays?" in deckcheck("event", "remedy", event.path, 3, "water", stdin=b"1\nx\n3\n").stdout
    kept = [event.lists.open(number).report.entries[1].name for number in (1, 2, 3)]
    assert kept == ["Prime Catcher", "Unfair Stamp", "Unfair Stamp"] and statuses(event) == ["legal"] * 3


def test_cards_in_a_wrong_language_are_replaced():
    rules = checker.Checker("pokemon-standard", DAY, zone="europe", tier="cup")
    report = rules.check_text(deck("2 Iono PAL 185 (Japanese)", "1 Iono PAF 80"))
    assert checker.remedy_may_help(rules, report)
    mended = rules.judge(replace_with_energy(rules, report.deck, "Water"))
    assert lines_of(mended) == ["1 Iono PAF 80", "2 Water Energy"] and faults(mended) == set()


@pytest.mark.parametrize(
    ("keep", "asked", "left"),
    [
        ([], [(0, 2, 3)], ["Dreepy", "Drakloak"]),
        ([0], [], ["Dreepy", "Drakloak"]),
        ([1], [], ["Dreepy", "Drakloak"]),
        ([2], [], ["Charmander"]),
        ([3, 2], [], ["Squirtle"]),
    ],
)
def test_the_remedy_asks_which_type_stays(keep, asked, left):
    rules = shared_checker("pokemon-glc")
    text = "1 Dreepy TWM 128\n1 Drakloak TWM 129\n1 Charmander OBF 26\n1 Squirtle MEW 7\n56 Psychic Energy"
    read = rules.read(Document.from_text(text))
    assert [choice.entries for choice in remedy_choices(rules, read, keep=keep)] == asked
    report = rules.judge(replace_with_energy(rules, read, "Water", keep=keep))
    assert [entry.name for entry in report.entries[:-2]] == left and faults(report) == set()


@pytest.mark.parametrize(
    ("text", "options", "refusal"),
    [
        (deck("2 Iono", size=61), {}, "cannot mend.*61"),
        ("60 Psychic Energy", {}, "cannot mend.*no Basic"),
        (deck(), {"zone": "europe", "languages": "ja"}, "cannot mend.*Japanese.*Swap"),
        (deck("1 Potion BS 94"), {}, "Settle its doubts"),
        (deck(), {}, "No line of this list is at fault"),
    ],
)
def test_a_refusal_of_the_remedy_is_true(text, options, refusal):
    rules = checker.Checker("pokemon-standard", DAY, **options)
    with pytest.raises(UsageError, match=refusal):
        replace_with_energy(rules, rules.read(Document.from_text(text)), "Water")
