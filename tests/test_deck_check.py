"""The physical deck against its list, and what the judge finds by hand."""

import pytest

from checker import Checker, Inspection, Scan, UsageError, correct_card
from checker.matching.faces.titles import in_doubt
from checker.model import Back, Identity, ScannedCard, SlabLabel
from tests.helpers import DAY, faults, finding, sample_text

LIST = "4 Dreepy TWM 128\n2 Iono PAL 185\n2 Boss's Orders PAL 172 [EN]\n52 Psychic Energy"


def scan_of(rules, text, whole=True):
    deck = rules.check_text(text).deck
    return Scan(tuple(ScannedCard(entry.card) for entry in deck.entries for _ in range(entry.count)), whole=whole)


def compared(deck_text, whole=True, listed=LIST, format="pokemon-standard"):
    rules = Checker(format, DAY)
    return rules.judge(rules.check_text(listed).deck, inspection=Inspection(scan_of(rules, deck_text, whole)))


def messages(report):
    return " | ".join(report.objections)


def test_a_deck_that_equals_its_list_is_legal():
    assert compared(LIST).verdict == "legal"


@pytest.mark.parametrize(
    ("old", "new", "message", "severity"),
    [
        ("2 Iono", "1 Iono", "Missing: the list has 2 Iono PAL 185, and the deck 1", "Severe"),
        ("2 Iono", "3 Iono", "Wrong count: the deck has 3 Iono, and the list 2", "Severe"),
        ("52 P", "1 Arven\n52 P", "Extra: the deck has 1 Arven", "Severe"),
        ("Dreepy TWM 128", "Dreepy RCL 89", "A different card of the same name", "Severe"),
        ("Iono PAL 185", "Iono PAF 80", "Another print of the same card", "Minor"),
        ("[EN]", "[FR]", "Wrong language", "Minor"),
    ],
)
def test_each_kind_of_difference(old, new, message, severity):
    found = finding(compared(LIST.replace(old, new)), "deck-mismatch")
    assert (message in found.message, found.severity, found.section) == (True, severity, "7.3.2.2")


def test_cards_that_were_not_read_are_never_missing():
    assert faults(compared(LIST.replace("2 Iono", "1 Iono"), whole=False)) == {("card-unread", "review")}
    rules = Checker("pokemon-standard", DAY)
    scan = scan_of(rules, LIST.replace("2 Iono", "1 Iono"))
    scan = Scan((*scan.cards, ScannedCard(in_doubt(Identity(), "Glare."))), whole=True)
    deck = rules.check_text(LIST).deck
    assert faults(rules.judge(deck, inspection=Inspection(scan))) == {("card-unread", "review")}
    assert rules.judge(deck, inspection=Inspection(correct_card(rules, scan, 59, "Iono PAL 185"))).verdict == "legal"


def test_a_print_that_was_not_seen_is_named():
    report = compared(LIST.replace("Iono PAL 185", "Iono"))
    assert report.verdict == "legal" and "Iono PAL 185" in finding(report, "print-unconfirmed").message


def test_the_wrong_rarity_is_left_to_the_judge():
    listed = sample_text("veefriends-legal")
    assert "- Rare" in listed
    report = compared(listed.replace("- Rare", "- Epic", 1), listed=listed, format="veefriends")
    assert "Wrong rarity" in messages(report) and finding(report, "deck-mismatch").severity is None


def test_a_game_with_no_catalogue_is_compared_by_name():
    listed = sample_text("eve-legal")
    assert compared(listed.upper(), listed=listed, format="eve-classic").verdict == "legal"


def test_cards_alone_are_not_called_short_until_a_person_has_counted():
    rules = Checker("pokemon-standard", DAY)
    short = LIST.replace("52", "51")
    verdicts = [rules.judge(rules.deck_from(scan_of(rules, short, whole))).verdict for whole in (False, True)]
    assert verdicts == ["review", "illegal"]


def inspected(format, listed, protectors=None, **inspection):
    rules = Checker(format, DAY, protectors=protectors)
    return rules.judge(rules.check_text(listed).deck, inspection=Inspection(**inspection))


def test_the_checklist_fits_the_protector_and_its_answers_become_findings():
    assert "pedigree" in Checker("veefriends", protectors="slabs").checklist
    assert "pedigree" not in Checker("veefriends", protectors="sleeves").checklist
    listed = sample_text("veefriends-legal")
    assert inspected("veefriends", listed, "slabs", answers={"pedigree": True}).verdict == "legal"
    report = inspected("veefriends", listed, "slabs", answers={"pedigree": False})
    assert (report.verdict, finding(report, "checklist").section) == ("illegal", "1.3.4")
    with pytest.raises(UsageError, match="no item"):
        inspected("veefriends", listed, answers={"typo": True})


def test_marked_cards_show_what_they_share():
    identify = Checker("pokemon-standard").names.identify
    pattern = inspected("pokemon-standard", LIST, marked=(identify("Iono"), identify("Boss's Orders")) * 2)
    assert "kind trainer (4 of the list's 4)" in messages(pattern)
    chance = inspected("pokemon-standard", LIST, marked=(identify("Iono"), identify("Psychic Energy")))
    assert [finding(report, "marked-cards").severity for report in (pattern, chance)] == ["Severe", "Minor"]


@pytest.mark.parametrize(
    ("graders", "verdict"), [(["PSA"] * 20, "legal"), (["PSA"] * 19 + ["CGC"], "review"), (["PSA"] * 12, "review")]
)
def test_slab_labels_only_prompt(graders, verdict):
    labels = tuple(SlabLabel(grader, ()) for grader in graders)
    assert inspected("veefriends", sample_text("veefriends-legal"), labels=labels).verdict == verdict


def test_backs_only_prompt():
    even = (Back(()),) * 60
    assert inspected("pokemon-standard", LIST, backs=even).verdict == "legal"
    for backs in (even[1:], (Back((), "shade"), *even[1:]), (Back((), art_to_edge=True),) * 60):
        assert faults(inspected("pokemon-standard", LIST, backs=backs)) == {("backs", "review")}
