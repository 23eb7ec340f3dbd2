"""Accepting a doubt about a line settles that doubt alone."""

import pytest

import checker
from checker import Checker, RuleId, UsageError
from checker.event import Event
from tests.helpers import DAY, faults, pokemon, sample_text

ABOUT_A_LINE = ("unknown-card", "ambiguous-card", "name-number-mismatch", "unreadable")


def accepted(report, rules=ABOUT_A_LINE):
    keys = {report.deck.key_of(item): "Seen" for item in report.findings if item.rule in rules}
    assert keys
    return Checker(report.format, report.date).judge(report.deck, accepted=keys)


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        (["4 Battle VIP Pass FST 226"], {("not-in-format", "illegal")}),
        (["4 Battle VIP Pass FST 999"], {("not-in-format", "illegal")}),
        (["4 Batle VIP Pass FST 226"], {("not-in-format", "illegal")}),
        (["4 Battle VIP"], {("not-in-format", "illegal")}),
        (["1 Dreepy TWM 129"], {("copy-limit", "illegal")}),
        (["1 Prime Catcher TEF 158", "1 Unfair Stamp"], {("one-per-deck", "illegal")}),
        # Other prints are legal, but none of this set.
        (["4 Pikachu BS 59"], {("not-in-format", "review")}),
        (["4 Btle VP Pas"], {("not-in-format", "review")}),
        (["5 Brand New Card"], {("copy-limit", "review")}),
        (["4 Drakloak TWM 128"], set()),
        (["2 Professor"], set()),
        (["4 Brand New Card"], set()),
    ],
)
def test_the_other_rules_apply_to_the_card_as_named(lines, wanted):
    assert faults(accepted(pokemon(*lines))) == wanted


def test_a_banned_card_with_a_mistyped_number_stays_banned():
    report = pokemon("1 Lysandre's Trump Card PHF 98", format="pokemon-expanded")
    assert faults(accepted(report)) == {("banned", "illegal")}


def test_an_accepted_card_that_the_catalogue_lacks_may_be_the_basic_pokemon():
    assert faults(accepted(pokemon(basic="4 Brand New Mon ZZZ 1"))) == {("basic-pokemon", "review")}


def test_an_accepted_unknown_card_costs_its_rarity_points():
    text = sample_text("veefriends-legal").replace("Calm Clam - Core", "Zzyzx Quux - Rare")
    assert faults(accepted(checker.check_text(text, "veefriends"))) == {("rarity-points", "illegal")}


def test_writing_that_was_accepted_as_harmless_holds_no_fault_back():
    report = pokemon("5 Iono", "// swap 1 Iono for 1 Crispin")
    assert report.verdict == "review" and faults(accepted(report)) == {("copy-limit", "illegal")}


def test_accepting_a_possible_fault_does_not_accept_the_certain_one():
    report = accepted(pokemon("1 Dreepy TWM 129"), [*ABOUT_A_LINE, "copy-limit"])
    assert faults(report) == {("copy-limit", "illegal")}


def test_an_event_asks_about_the_fault_next(tmp_path):
    event = Event.create(tmp_path / "cup", "pokemon-standard", DAY)
    event.add([checker.Document.from_text("4 Dreepy TWM 128\n4 Battle VIP Pass FST 226\n52 Psychic Energy")])
    for status in ("illegal", "legal"):
        seen = event.lists.open(1)
        event.lists.accept(seen, seen.report.findings[0], "Jo", "Seen")
        assert event.lists.get(1).status == status


@pytest.mark.parametrize(
    ("protectors", "verdict"),
    [
        ("slabs: 19 PSA and 1 CGC", "illegal"),
        ("slabs: 19 PSA, 1 CGC", "illegal"),
        ("slabs:PSA/CGC", "illegal"),
        ("slabs: 19x psa", "illegal"),
        ("slabs: 10 Beckett + 10 BGS", "legal"),
        ("slabs:ACE Grading=20", "legal"),
        ("slabs:tag", "legal"),
    ],
)
def test_slabs_in_plain_words(protectors, verdict):
    assert checker.check_text(sample_text("veefriends-legal"), "veefriends", protectors=protectors).verdict == verdict


@pytest.mark.parametrize("protectors", ["slabs:PSB", "slabs: mixed", "slabs: PSA 10", "slabs: PSA or CGC", "slabs:+"])
def test_an_unknown_grader_is_refused(protectors):
    with pytest.raises(UsageError, match="PSA, BGS, CGC, SGC, TAG, ACE"):
        Checker("veefriends", protectors=protectors)


def test_one_count_for_two_graders_is_refused():
    with pytest.raises(UsageError, match="one count of its own"):
        Checker("veefriends", protectors="slabs:PSA and CGC=20")


def test_every_rule_has_a_title_of_its_own():
    from checker.model.findings import _TITLES

    assert len({_TITLES[rule] for rule in RuleId}) == len(RuleId)
    assert [checker.rule_title(rule) for rule in ("copy-limit", "my_own-rule")] == ["Too many copies", "My own rule"]
