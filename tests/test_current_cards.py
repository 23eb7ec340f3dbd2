"""Lists that are newer than the catalogue: one finding, written names, and the way out."""

import gzip
import json

import pytest

import checker
from card_db.names import name_key
from card_db.pokemon.update import update
from checker import Checker, Document
from checker.event import Event
from tests.helpers import deckcheck, faults, finding, pokemon, shared_checker

LATER = "2026-06-12"
NEW = ("4 Poké Pad POR 81", "2 Ultra Ball MEG 131", "1 Meowth ex POR 62", "2 Energy Retrieval SVI 171", "3 Hilda")


def later(*lines, **options):
    return pokemon(*lines, date=LATER, **options)


def objections(report):
    return [own for own in report.findings if own.level != "note"]


def test_all_that_needs_the_current_cards_is_one_finding_with_no_penalty():
    (only,) = objections(later(*NEW))
    assert (only.rule, only.level, only.needs_update, only.entries) == ("unknown-card", "review", True, (1, 2, 3, 4, 5))
    assert (only.severity, only.penalty, only.suggestion) == (None, None, None)
    for part in (
        "Poké Pad POR 81",
        "Energy Retrieval SVI 171",
        "“Hilda”",
        "60 cards",
        "too many copies",
        "2 other lines",
    ):
        assert part in only.message
    assert checker.doubts_in(later(*NEW)) == [] and len(checker.new_cards_in(later(*NEW))) == 4


def test_rotated_cards_alone_are_one_finding_about_the_catalogue():
    (only,) = objections(later("4 Iono PAL 185", "4 Arven OBF 186"))
    assert (only.rule, only.needs_update, only.entries) == ("stale-catalogue", True, (1, 2))


@pytest.mark.parametrize("format", ["pokemon-standard", "pokemon-expanded", "pokemon-sealed"])
def test_a_deck_whose_only_pokemon_are_new_has_no_second_finding(format):
    report = later(basic="4 Meowth ex POR 62", format=format, size=40 if "sealed" in format else 60)
    assert [own.needs_update for own in objections(report)] == [True]


@pytest.mark.parametrize(
    ("line", "card"),
    [
        ("Lillie's Determination MEG 119", ("Lillie's Determination", "MEG", "119")),
        ("Special Red Card CRI 82", ("Special Red Card", "CRI", "82")),
        ("Zekrom ex BLK 34", ("Zekrom ex", "BLK", "34")),  # the catalogue has a Zekrom-EX
        ("Team Rocket's Porygon2 DRI 154", ("Team Rocket's Porygon2", "DRI", "154")),
        ("Dawn (PFL) 087", ("Dawn", "PFL", "87")),
        ("Dawn, PFL, 87", ("Dawn", "PFL", "87")),
        ("Energy Search POR-72", ("Energy Search", "POR", "72")),
        ("ultra ball meg 131/132 reverse holo", ("Ultra Ball", "MEG", "131")),
        ("Testmon ex ZZQ 5", ("Testmon ex", "ZZQ", "5")),  # a set that nobody has told us of
        ("Testmon ex SVP 290", ("Testmon ex", "SVP", "290")),
        ("Special Red Card", (None, None, None)),
        ("Hilda", (None, None, None)),
    ],
)
def test_a_new_card_is_never_named_as_an_old_one(line, card):
    report = later(f"2 {line}")
    entry = checker.to_dict(report)["entries"][1]
    assert (entry["name"], entry["set"], entry["number"], entry["sure"]) == (*card, False)
    assert report.total == 60 and [own.needs_update for own in objections(report)] == [True]


@pytest.mark.parametrize(
    ("lines", "level"),
    [
        (["3 Poké Pad POR 81", "2 Poke Pad ASC 198"], "illegal"),
        (["3 Night Stretcher ASC 196", "2 Night Stretcher SFA 61"], "illegal"),
        (["9 Énergie Feu MEE 2"], "review"),
        (["9 Feuer MEE 2"], "review"),
        (["5 Testmon ZZQ 5"], "review"),
    ],
)
def test_new_cards_count_for_copies_but_basic_energy_in_any_language_is_never_illegal(lines, level):
    report = later(*lines)
    assert finding(report, "copy-limit").level == level
    assert "too many copies" not in finding(report, "unknown-card").message


def test_new_cards_count_for_size():
    report = later("4 Poké Pad POR 81", size=61)
    assert finding(report, "deck-size").level == "illegal" and "has 61" not in finding(report, "unknown-card").message


@pytest.mark.parametrize("line", ["Basic {R} Energy MEE 2", "Fire Energy MEE-2", "Fire MEE 2"])
def test_basic_energy_from_a_set_that_we_lack_is_legal(line):
    assert later(f"9 {line}").verdict == "legal"


@pytest.mark.parametrize(
    ("line", "offer"), [("Drakloak TMW 129", "Drakloak TWM 129"), ("Night Stretc", "Night Stretcher")]
)
def test_a_likely_slip_is_still_asked_about_on_its_own(line, offer):
    (doubt,) = checker.doubts_in(later(f"2 {line}", "4 Poké Pad POR 81"))
    assert doubt.entry == 1 and (2, offer) in doubt.offers


def test_accepting_it_settles_every_line_and_outlasts_a_correction_of_one():
    rules, report = shared_checker("pokemon-standard", LATER), later(*NEW, "1 Charmander PFL 11")
    accepted = {report.deck.key_of(objections(report)[0]): "I saw the cards"}
    settled = rules.judge(report.deck, accepted=accepted)
    assert settled.verdict == "legal" and [own.accepted for own in settled.findings if own.accepted] == [
        "I saw the cards"
    ]
    changed = checker.correct_entry(rules, report.deck, 1, "Battle Cage PFL 85")
    assert [own.entries for own in objections(rules.judge(changed, accepted=accepted))] == [(1,)]


def test_accepting_it_hides_no_copies_under_a_misspelt_name():
    rules, report = shared_checker("pokemon-standard", LATER), later("3 Night Strecher ASC 196", "2 Night Stretcher")
    accepted = {report.deck.key_of(objections(report)[0]): "I saw the cards"}
    assert faults(rules.judge(report.deck, accepted=accepted)) == {("copy-limit", "review")}


def test_a_line_that_was_accepted_on_its_own_in_an_earlier_release_stays_accepted():
    accepted = {"unknown-card\n4 4 Poké Pad POR 81\nin doubt": "New card"}
    report = shared_checker("pokemon-standard", LATER).judge(later(*NEW[:2]).deck, accepted=accepted)
    assert [own.entries for own in objections(report)] == [(2,)]


def test_accepting_a_wrong_number_does_not_accept_a_rotated_card():
    rules, report = shared_checker("pokemon-standard", LATER), later("4 Battle VIP Pass FST 226")
    accepted = {report.deck.key_of(objections(report)[0]): "A slip"}
    assert faults(rules.judge(report.deck, accepted=accepted)) == {("stale-catalogue", "review")}


def test_corrections_at_an_event_survive_the_update(server, tmp_path):
    event = Event.create(tmp_path / "cup.sqlite", "pokemon-standard", LATER)
    event.add([Document.from_text("4 Dreepy TWM 128\n3 Testmon ex ZZA 1\n1 Crispin\n1 Zzqqx\n52 Psychic Energy")])
    seen = event.lists.open(1)
    deck = checker.correct_entry(event.checker, seen.report.deck, 1, count=2)
    event.lists.correct(seen, checker.correct_entry(event.checker, deck, 3, "Test Whistle ZZA 2"), "Jo")
    assert event.lists.get(1).status == "review"
    update(server.url)
    event.recheck()
    report = event.lists.open(1).report
    assert report.verdict == "legal" and [(e.count, e.name) for e in report.entries[1::2]] == [
        (2, "Testmon ex"),
        (1, "Test Whistle"),
    ]


def test_the_command_line_says_it_in_one_line_and_only_while_it_is_true():
    text = b"4 Dreepy TWM 128\n56 Psychic Energy"
    (line,) = deckcheck("check", "-f", "pokemon-standard", "--date", LATER, "-", stdin=text).stderr.splitlines()
    assert line.startswith("Get the current cards with `deckcheck db update`.")
    assert deckcheck("check", "-f", "pokemon-standard", "--date", "2025-04-26", "-", stdin=text).stderr == ""


def test_after_an_update_that_was_not_enough_it_says_so(server):
    update(server.url)
    assert "was not enough" in checker.update_advice(Checker("pokemon-standard", LATER))


def test_a_sure_fault_is_not_hidden():
    report = later(*NEW, "5 Crispin")
    assert report.verdict == "illegal" and faults(report) == {("copy-limit", "illegal"), ("unknown-card", "review")}


def test_the_played_lists_of_2026_with_the_built_in_catalogue(shared):
    with gzip.open(shared / "corpus" / "tournament-decks.jsonl.gz", "rt", encoding="utf-8") as lines:
        decks = [deck for deck in map(json.loads, lines) if deck["date"] >= "2026"]
    assert len(decks) == 50
    for deck in decks:
        text = "\n".join("{count} {name} {set} {number}".format(**line) for line in deck["lines"])
        report = shared_checker("pokemon-standard", deck["date"]).check_text(text)
        assert report.verdict == "review" and len(objections(report)) == 1
        assert [name_key(entry.name) for entry in report.entries] == [name_key(line["name"]) for line in deck["lines"]]


@pytest.mark.parametrize(
    "line",
    [
        "4 Poké Pad POR 81 2 Hilda WHT 84",
        "4 Poké Pad POR 81, 2 Hilda WHT 84",
        "4 Crispin SCR 133 2 Hilda WHT 84",
        "4 Poké Pad POR 81 + 2 Hilda",
        "3-3 Mega Lucario ex MEG 77",
        "4-2 Riolu/Mega Lucario ex MEG 77",
        "3 Hilda and Dawn PFL 87",
        "4 Poké Pad POR 81 (+2 reverse)",
    ],
)
def test_several_new_cards_on_one_line_never_make_a_deck_short(line):
    text = f"4 Dreepy TWM 128\n{line}\n50 Psychic Energy"
    assert shared_checker("pokemon-standard", LATER).check_text(text).verdict == "review"


@pytest.mark.parametrize(
    "lines",
    [
        ("3 Meowth ex", "2 Meowth SFA 48"),  # EX is also the code of Expedition, which has a Meowth 121
        ("3 Meowth ex 121", "2 Meowth SFA 48"),
        ("3 Froslass ASC 47", "2 Froslass TWM 53"),  # the first is Mega Froslass ex
        ("3 Lucario ex MEG 77", "2 Lucario ex PRE 51"),
        ("9 Feuer-Energie MEE 2",),
        ("9 Feuer-Energie",),
    ],
)
def test_a_name_that_may_be_a_new_cards_is_no_sure_fault_even_once_accepted(lines):
    report = later(*lines)
    accepted = {report.deck.key_of(own): "I saw them" for own in report.findings if own.needs_update}
    assert report.verdict == "review" and accepted
    assert shared_checker("pokemon-standard", LATER).judge(report.deck, accepted=accepted).verdict != "illegal"


def test_five_of_one_new_print_are_illegal_whatever_its_name():
    assert finding(later("5 Froslass ASC 47"), "copy-limit").level == "illegal"


@pytest.mark.parametrize("name", ["Mega Charizard Y ex", "Team Rocket's Energy", "Ignition Energy", "Jumbo Ice Cream"])
def test_a_new_name_keeps_every_word_where_its_set_stands_apart(name):
    table = Document("a.csv", f"Count,Name,Set,Number\n4,Dreepy,TWM,128\n2,{name},ASC,22\n54,Psychic Energy,,".encode())
    for report in (shared_checker("pokemon-standard", LATER).check(table), later(f"2 {name} (ASC-22)")):
        assert report.entries[1].name == name and len(objections(report)) == 1


@pytest.mark.parametrize("line", ["3 Mega Lucario ex", "1 Special Red Card 82", "2 Ultra Ball 131"])
def test_a_new_card_with_no_set_is_in_the_one_finding_and_is_not_guessed(line):
    report = later(line)
    assert [own.needs_update for own in objections(report)] == [True]
    assert checker.accept_guesses(shared_checker("pokemon-standard", LATER), report) == report.deck


def test_a_name_with_only_rotated_prints_hints_at_no_penalty():
    assert {(own.rule, own.penalty) for own in objections(later("2 Solrock"))} == {
        ("stale-catalogue", None),
        ("ambiguous-card", None),
    }
