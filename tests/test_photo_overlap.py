"""Photos of cards may overlap. What holds only when they are added up is a question, until a judge says they do not."""

import json
from dataclasses import replace

import pytest

from checker import Checker, Inspection, Scan, correct_entry
from checker.model import ScannedCard
from checker.ui.parts import inspection
from tests.helpers import DAY, deckcheck, faults, finding, shared_checker

STANDARD = "pokemon-standard"
REST = "4 Dreepy TWM 128\n52 Psychic Energy"
LIST = f"4 Iono PAL 185\n{REST}"
EPICS = "1 Wise Wasp - Epic\n1 Patient Panda - Epic\n1 Gary Bee - Epic"


def photos(*texts, format=STANDARD, whole=True):
    """A scan with the cards of each text in a photo of its own."""
    cards = [
        ScannedCard(entry.card, picture=at)
        for at, text in enumerate(texts)
        for entry in shared_checker(format).check_text(text).entries
        for _ in range(entry.count)
    ]
    return Scan(tuple(cards), whole=whole)


def judged(scan, listed=None, format=STANDARD):
    rules = shared_checker(format)
    if listed:
        return rules.judge(rules.check_text(listed).deck, inspection=Inspection(scan))
    return rules.judge(rules.deck_from(scan))


def levels(report, rule):
    return {level for own, level in faults(report) if own == rule}


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize(
    ("rule", "first", "second", "format", "listed"),
    [
        ("copy-limit", f"3 Iono PAL 185\n{REST}", "2 Iono PAL 185", STANDARD, None),
        ("copy-limit", f"3 Iono PAL 185\n{REST}", "2 Iono", STANDARD, None),  # one photo does not show the print
        ("one-per-deck", f"1 Prime Catcher TEF 157\n{REST}", "1 Prime Catcher TEF 157", STANDARD, None),
        ("deck-size", LIST, "1 Psychic Energy", STANDARD, None),
        ("rarity-points", EPICS, EPICS, "veefriends", None),
        ("deck-mismatch", LIST, "1 Iono PAL 185", STANDARD, LIST),
    ],
)
def test_a_fault_of_the_sum_is_a_question_until_it_is_confirmed(rule, first, second, format, listed, whole):
    scan = photos(first, second, format=format, whole=whole)
    report = judged(scan, listed, format)
    asked = [own for own in report.findings if own.rule == rule and "may be in two photos" in own.message]
    assert [(own.level, own.severity, "Confirm that no card" in own.remedy) for own in asked] == [
        ("review", None, True)
    ]
    assert "illegal" not in levels(report, rule)
    assert "illegal" in levels(judged(replace(scan, no_overlap=True), listed, format), rule)


@pytest.mark.parametrize(
    ("rule", "first", "second", "listed"),
    [
        ("copy-limit", "5 Iono PAL 185", "1 Iono PAL 185", None),
        ("copy-limit", f"5 Iono PAL 185\n{REST}", f"5 Iono PAL 185\n{REST}", None),  # and no "several lists"
        ("one-per-deck", "1 Prime Catcher TEF 157\n1 Iono", "1 Master Ball TEF 153\n1 Iono", None),
        ("deck-size", LIST, "1 Iono\n1 Arven", None),
        ("deck-size", "4 Iono\n4 Dreepy TWM 128", "4 Iono", None),  # too few, even if none was seen twice
        ("deck-mismatch", "5 Iono PAL 185", f"1 Iono PAL 185\n{REST}", LIST),
        ("deck-mismatch", f"{LIST}\n1 Arven", "1 Arven", LIST),
    ],
)
def test_a_fault_that_no_overlap_explains_stays_sure(rule, first, second, listed):
    assert "illegal" in levels(judged(photos(first, second), listed), rule)


def test_a_card_may_be_seen_twice_though_others_were_not_seen_at_all():
    assert levels(judged(photos("4 Iono PAL 185", "1 Iono PAL 185", whole=False), LIST), "deck-mismatch") == {"review"}


def test_the_same_photo_twice_is_never_illegal():
    assert [judged(photos(LIST, LIST), listed).verdict for listed in (None, LIST)] == ["review", "review"]


def test_a_card_seen_twice_is_not_taken_for_another_lines_wrong_card():
    listed = "1 Wise Wasp - Core\n1 Wise Wasp - Rare"
    scan = photos("1 Wise Wasp - Core", "1 Wise Wasp - Core", format="veefriends", whole=False)
    for no_overlap, level in ((False, "review"), (True, "illegal")):
        found = finding(judged(replace(scan, no_overlap=no_overlap), listed, "veefriends"), "deck-mismatch")
        assert (found.message.startswith("Wrong rarity"), found.level) == (True, level)


def test_a_pool_is_not_short_for_a_card_seen_twice():
    rules = shared_checker("pokemon-sealed")
    rules = rules.with_pool(rules.check_text("1 Iono PAL 185").deck)
    scan = photos("1 Iono PAL 185", "1 Iono", format="pokemon-sealed")
    reports = [rules.judge(rules.deck_from(replace(scan, no_overlap=said))) for said in (False, True)]
    assert [levels(report, "not-in-pool") for report in reports] == [{"review"}, {"illegal"}]


@pytest.mark.parametrize("listed", [None, LIST])
def test_a_card_seen_twice_may_hide_a_missing_one(listed):
    scan = photos(f"3 Iono PAL 185\n{REST}", "1 Iono PAL 185")
    assert faults(judged(scan, listed)) == {("photos-overlap", "review")}
    assert "The same Iono may be in two photos" in finding(judged(scan, listed), "photos-overlap").message
    assert judged(replace(scan, no_overlap=True), listed).verdict == "legal"
    assert judged(photos("4 Iono PAL 185", REST), listed).verdict == "legal"


def test_a_count_that_a_judge_gives_is_no_longer_in_doubt():
    rules = shared_checker(STANDARD)
    deck = rules.deck_from(photos(LIST, "2 Iono PAL 185"))
    assert rules.judge(correct_entry(rules, deck, 0, count=4)).verdict == "legal"


def test_the_command_takes_the_judges_word(monkeypatch):
    monkeypatch.setattr(Checker, "scan", lambda *_: photos(LIST, "1 Iono PAL 185"))
    command = ["check", "--format", STANDARD, "--date", DAY, "--json", "--cards", "a.jpg", "b.jpg", "--whole"]
    verdicts = [json.loads(deckcheck(*command, *more).stdout)["verdict"] for more in ([], ["--no-overlap"])]
    assert verdicts == ["review", "illegal"]


def test_the_app_keeps_its_photos_apart_and_asks_again_for_a_new_one(monkeypatch):
    scans, ticked = dict[str, Scan](), set()

    def add(name):
        scans[name] = replace(photos("3 Iono PAL 185"), pictures=(None,))

    def form(name, fields):
        shown.append(name)
        return {field.name: name in ticked for field in fields}

    monkeypatch.setattr(inspection.files, "choose", lambda *_, **__: None)
    monkeypatch.setattr(inspection.files, "ids", lambda _: list(scans))
    monkeypatch.setattr(inspection, "_read_each", lambda *_: scans.items())
    monkeypatch.setattr(inspection.scan_editor, "show", lambda _, scan, __: scan)
    monkeypatch.setattr(inspection.forms, "show", form)
    shown, found = [], []
    for step in (lambda: add("a"), lambda: add("b"), lambda: ticked.add(shown[-1]), lambda: add("c")):
        step()
        found.append(levels(judged(inspection._faces(None, "scope", None)), "copy-limit"))
    assert found == [set(), {"review"}, {"illegal"}, {"review"}]
