"""A ruling is made once, and holds for every list of the event."""

import json
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace

import pytest

import card_db
import checker
from card_db.pokemon.update import update
from checker import Conflict, Document, EventError, EventRuling, Picture, Player, RulingKind
from checker.event import Event, ReasonNeeded
from tests.helpers import DATA, DAY, ODD_NAME, cards, deckcheck, faults, shared_checker

BEHIND = "2026-06-12"  # the built-in catalogue lacks that day's newest sets
ZARD = "Charizard ex OBF 125"


def deck(*lines, size=60):
    """Each line begins with its count, or ends with it."""
    counts = sum(int(line[0] if line[0].isdigit() else line[-1]) for line in lines)
    return "\n".join(["4 Dreepy TWM 128", *lines, f"{size - 4 - counts} Psychic Energy"])


def add(event, *texts):
    for text in texts:
        player = event.roster.add(Player(f"Player {chr(65 + event.roster.count())}"), "Jo")
        event.add([Document.from_text(text)], player=player)


@pytest.fixture
def cup(tmp_path):
    def made(*texts, date=DAY, format="pokemon-standard"):
        event = Event.create(tmp_path / "cup.sqlite", format, date)
        add(event, *texts)
        return event

    return made


def statuses(event):
    """As stored, which must be what each list shows when it is opened."""
    stored = [own.status for own in event.lists]
    assert stored == [event.lists.open(own.number).report.verdict for own in event.lists]
    return stored


def correct(event, number, card=None, count=None, at=1):
    seen = event.lists.open(number)
    event.lists.correct(seen, checker.correct_entry(event.checker, seen.report.deck, at, card, count), "Jo")


def accept(event, number):
    seen = event.lists.open(number)
    event.lists.accept(seen, seen.report.findings[0], "Jo", "I saw the card")


def rule_illegal(event, number, which=0):
    seen = event.lists.open(number)
    event.lists.rule_illegal(seen, checker.legality_doubts_in(seen.report)[which], "Jo", "Its text differs")


def rule(event, number):
    return [event.rulings.make(offer, "Jo") for offer in event.rulings.offers(number)]


def ruled(subject, meaning="", format="pokemon-standard", date=DAY):
    kind = RulingKind.MEANING if meaning else RulingKind.NEW_CARD
    return shared_checker(format, date).with_rulings([EventRuling(kind, subject, meaning, number=1)])


@pytest.mark.parametrize("date", [DAY, BEHIND])
def test_a_short_name_is_ruled_for_stored_and_later_lists_and_taken_back(cup, date):
    event = cup(deck("2 Pult"), deck("3x PULT"), deck("pult x1"), deck("2 Gardy"), deck("5 Pult"), date=date)
    assert event.rulings.offers(1) == []
    correct(event, 1, "Dragapult ex TWM 130")
    (offer,) = event.rulings.offers(1)
    assert (str(offer.ruling), offer.others) == ("“Pult” means Dragapult ex TWM 130.", 3)
    assert statuses(event) == ["legal", *["review"] * 4]
    ruling = event.rulings.make(offer, "Max")
    add(event, deck("1 Pult"))
    assert statuses(event) == ["legal", "legal", "legal", "review", "illegal", "legal"]
    assert list(Event(event.path).rulings) == [ruling] and event.rulings.offers(1) == []
    note = next(own for own in event.lists.result(6)["findings"] if own["ruling"] == 1)
    assert note["entries"] == [1] and all(word in note["message"] for word in ("Max", ruling.at[:10], "list 1"))
    assert "Made ruling 1" in str(event.lists.history(2)[-1])
    event.rulings.take_back(1, "Jo", "Ask each player")
    assert statuses(event) == ["legal", *["review"] * 5]
    assert [(own.taken_back_by, own.taken_back_reason) for own in event.rulings.taken_back()] == [
        ("Jo", "Ask each player")
    ]


def test_no_change_to_a_list_makes_a_ruling_part_of_it(cup):
    event = cup(deck("2 Zard"), deck("2 Zard", "3 Iono"), deck("2 Zard", size=59))
    correct(event, 1, ZARD)
    rule(event, 1)
    correct(event, 2, "Arven", at=2)
    correct(event, 3, count=3)
    assert event.recheck() == [] and statuses(event) == ["legal"] * 3
    assert event.lists.can_undo(2) and event.lists.can_undo(3)
    event.rulings.take_back(1, "Jo")
    assert statuses(event) == ["legal", "review", "review"]
    assert [(e.count, e.title) for e in event.lists.open(2).report.entries[1:3]] == [(2, "“Zard”"), (3, "Arven")]
    assert [(e.count, e.title) for e in event.lists.open(3).report.entries[1:2]] == [(3, "“Zard”")]


def test_a_judges_own_decision_on_a_list_comes_first(cup):
    event = cup(*(deck(f"{count} Zard") for count in (1, 2, 3, 4)), deck("1 Zard", "1 Iono"))
    correct(event, 1, ZARD)
    correct(event, 2, "Charizard ex PAF 54")
    accept(event, 3)
    rule_illegal(event, 4)
    rival = event.rulings.offers(2)[0]
    assert event.rulings.offers(1)[0].others == 1
    rule(event, 1)
    titles = [event.lists.open(number).report.entries[1].title for number in range(1, 6)]
    assert titles == [ZARD, "Charizard ex PAF 54", "“Zard”", "“Zard”", ZARD]
    assert statuses(event) == ["legal", "legal", "legal", "illegal", "legal"]
    with pytest.raises(Conflict, match="Jo has ruled otherwise"):
        event.rulings.make(rival, "Max")


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        (["2 Zard", "3 Charizard ex PAF 54"], {("copy-limit", "illegal")}),
        (["2 Zárd!"], set()),
        (["2 Zard ex"], {("unknown-card", "review")}),
        (["2 Zard OBF 999"], {("unknown-card", "review")}),
    ],
)
def test_a_meaning_is_judged_as_its_card_and_covers_only_its_words(lines, found):
    assert faults(ruled("Zard", ZARD).check_text(deck(*lines))) == found


@pytest.mark.parametrize("line", ["2 Zard (proxy)", "2 Zard?", "2 Zard x3", "2 Zard or Pidgeot", "2-1-2 Zard"])
def test_a_meaning_lifts_no_other_doubt_of_its_line(line):
    assert ruled("Zard", ZARD).check_text(deck(line)).verdict == "review"


def test_a_meaning_may_be_a_banned_card_or_make_the_size_sure():
    banned = ruled("LTC", "Lysandre's Trump Card", "pokemon-expanded").check_text(deck("1 LTC"))
    assert faults(banned) == {("banned", "illegal")}
    assert faults(ruled("Zard", ZARD).check_text(deck("2 Zard", size=61))) == {("deck-size", "illegal")}


@pytest.mark.parametrize("line", ["2 Iono", "2 Dragapult", "2 Dragapult [JP]", "2 Dreepy TWM 129", "2 Iono PAL 999"])
def test_no_ruling_gives_a_cards_own_name_another_meaning(cup, line):
    assert ZARD not in dict(map(reversed, cards(ruled(line[2:], ZARD).check_text(deck(line)))))
    event = cup(deck(line))
    correct(event, 1, ZARD)
    assert event.rulings.offers(1) == []


def test_a_photographed_line_is_only_offered_the_meaning():
    rules = ruled("Zard", ZARD)
    read = shared_checker("pokemon-standard").read(Document.from_text(deck("2 Zard")))
    box = ((0, 0), (9, 0), (9, 9), (0, 9))
    entries = tuple(replace(entry, line=replace(entry.line, box=box)) for entry in read.entries)
    report = rules.judge(replace(read, entries=entries, pictures=(Picture(b""),)))
    assert report.verdict == "review" and checker.doubts_in(report)[0].offers[0] == (2, ZARD)


def test_an_amendment_or_an_undone_correction_is_no_offer(cup):
    event = cup(deck("2 Zard"))
    seen = event.lists.open(1)
    event.lists.amend(seen, checker.correct_entry(event.checker, seen.report.deck, 1, "Iono"), "Jo", "Lost the card")
    assert event.rulings.offers(1) == []
    event.lists.undo(event.lists.open(1), "Jo")
    correct(event, 1, "Arven")
    correct(event, 1, ZARD)
    (offer,) = event.rulings.offers(1)
    assert offer.ruling.meaning == ZARD
    event.lists.undo(event.lists.open(1), "Max")
    with pytest.raises(Conflict, match="has changed"):
        event.rulings.make(offer, "Jo")


def test_each_list_keeps_its_own_rarity(cup):
    names = [card.name for card in card_db.load("veefriends") if "Panda" not in card.name][:19]
    event = cup(
        *("\n".join([*names[:9], own, *names[9:]]) for own in ("PeePee - Rare", "PeePee - Epic", "PeePee")),
        format="veefriends",
    )
    correct(event, 1, "Patient Panda - Rare", at=9)
    assert [str(own) for own in rule(event, 1)] == ["“PeePee” means Patient Panda."]
    assert statuses(event) == ["legal"] * 3
    assert [event.lists.open(number).report.meters[-1].value for number in (1, 2, 3)] == [2, 4, 0]


@pytest.mark.parametrize("date", [DAY, BEHIND])
def test_a_new_card_is_legal_as_that_print_and_still_counts(cup, date):
    lists = {
        deck("2 Testmon ex ZZA 1"): "legal",
        deck("4x testmon EX ZZA 001"): "legal",
        deck("2 Testmon ex ZZA 2"): "review",
        deck("2 Testmon ex"): "review",
        deck("2 Testmon ex ZZA 1", "1 Test Whistle ZZA 9"): "review",
        deck("3 Testmon ex ZZA 1", "TESTMON EX ZZA 001 x2"): "review",
        deck("2 Testmon ex ZZA 1", size=61): "illegal",
        "4 Testmon ex ZZA 1\n56 Psychic Energy": "review",  # nobody has said that it is a Basic Pokémon
    }
    event = cup(*lists, date=date)
    accept(event, 1)
    assert [(str(own), own.reason) for own in rule(event, 1)] == [
        ("“Testmon ex ZZA 1” is a legal card.", "I saw the card")
    ]
    assert statuses(event) == list(lists.values())
    assert faults(event.lists.open(6).report) == {("copy-limit", "review")}
    passed = next(own for own in event.lists.open(2).report.findings if own.accepted)
    assert passed.ruling == 1 and "By Jo" in passed.accepted and "I saw the card" in passed.accepted


@pytest.mark.parametrize("date", [DAY, BEHIND])
@pytest.mark.parametrize("other", ["Tesmon ex ZZA 1", "Testmon ZZA 1", "Essaimon ex ZZA 001", "Testmon ex"])
def test_two_ruled_spellings_of_a_new_card_share_its_limit(cup, other, date):
    event = cup(deck("1 Testmon ex ZZA 1"), deck(f"1 {other}"), date=date)
    for number in (1, 2):
        accept(event, number)
        rule(event, number)
    assert event.checker.check_text(deck("2 Testmon ex ZZA 1", f"2 {other}")).verdict == "legal"
    assert faults(event.checker.check_text(deck("3 Testmon ex ZZA 1", f"2 {other}"))) == {("copy-limit", "review")}


def test_a_short_name_may_mean_a_new_card(cup):
    event = cup(deck("2 Testy"), deck("3 Testy"), date=BEHIND)
    correct(event, 1, "Testmon ex ZZA 1")
    rule(event, 1)
    assert statuses(event) == ["review", "review"]
    accept(event, 1)
    rule(event, 1)
    assert statuses(event) == ["legal", "legal"]
    event.rulings.take_back(2, "Jo")
    assert statuses(event) == ["legal", "review"]


def test_the_catalogue_decides_a_new_card_once_it_has_it(cup, server):
    event = cup(deck("1 Test Whistle ZZA 2"), deck("2 Test Whistle ZZA 2"), date=BEHIND)
    accept(event, 1)
    rule(event, 1)
    assert statuses(event) == ["legal", "legal"]
    update(server.url)
    event.recheck()
    assert faults(event.lists.open(2).report) == {("one-per-deck", "illegal")}


@pytest.mark.parametrize("date", [DAY, BEHIND])
@pytest.mark.parametrize(
    ("decide", "verdict", "other"), [(accept, "legal", rule_illegal), (rule_illegal, "illegal", accept)]
)
def test_an_old_print_is_ruled_a_reprint_or_not(cup, decide, verdict, other, date):
    event = cup(
        deck("1 Potion BS 94"), deck("3 Potion BS 94"), deck("1 Potion B2 122"), deck("2 Potion BS 94"), date=date
    )
    other(event, 4)
    own = event.lists.get(4).status
    decide(event, 1)
    assert [offer.others for offer in event.rulings.offers(1)] == [1]
    rule(event, 1)
    assert statuses(event) == [verdict, verdict, "review", own] and own not in (verdict, "review")
    assert ("copy-limit", "illegal") in faults(event.checker.check_text(deck("5 Potion BS 94")))
    event.rulings.take_back(1, "Jo")
    assert statuses(event) == [verdict, "review", "review", own]


def test_a_print_ruled_illegal_takes_the_remedy_or_a_judges_exception(cup):
    event = cup(*(deck(f"{count} Potion BS 94") for count in (1, 2, 3)))
    rule_illegal(event, 1)
    event.lists.replace_with_energy(event.lists.open(1), "Water", "Jo")
    rule(event, 1)
    report = event.lists.open(2).report
    assert report.findings[0].penalty == "Game Loss"
    assert "Its text differs" in str(report.findings) and "Its text differs" not in str(checker.plain_verdict(report))
    event.lists.replace_with_energy(event.lists.open(2), "Water", "Jo")
    accept(event, 3)
    assert statuses(event) == ["legal"] * 3 and (2, "Water Energy") in cards(event.lists.open(2).report)


@pytest.mark.parametrize("line", ["1 Pikachu BS 58", "1 Pikachu", "1 Lysandre FLF 999"])
def test_what_is_let_pass_for_one_player_is_no_offer(cup, line):
    event = cup(deck(line))
    accept(event, 1)
    assert event.rulings.offers(1) == []


def test_after_the_lock(cup):
    event = cup(deck("1 Zard"), deck("2 Zard"))
    event.lists.lock("Jo")
    correct(event, 1, ZARD)
    rule(event, 1)
    with pytest.raises(ReasonNeeded):
        correct(event, 2, count=3)
    with pytest.raises(ReasonNeeded):
        event.rulings.take_back(1, "Jo")
    correct(event, 2, "Charizard ex PAF 54")
    assert "amendment" not in [change.kind for change in event.lists.history(2)]
    assert statuses(event) == ["legal", "legal"]


def test_a_player_is_judged_by_the_rulings_and_makes_none(cup):
    event = cup(deck("1 Zard"))
    correct(event, 1, ZARD)
    rule(event, 1)
    event.submissions.open("Jo")
    read = event.submissions.read([Document.from_text(deck("2 Zard", "1 Gardy"))])
    assert read.deck.entries[1].title == ZARD
    corrected = checker.correct_entry(event.checker, read.deck, 2, "Gardevoir ex SVI 86")
    event.submissions.hand_in(read, Player("Kim Example", "7654321", 2012), corrected=corrected)
    assert statuses(event) == ["legal", "legal"] and event.rulings.offers(2) == []
    event.rulings.take_back(1, "Jo")
    assert statuses(event) == ["legal", "review"]


def test_two_judges_tap_the_same_offer(cup):
    event = cup(deck("1 Zard"), deck("2 Zard"))
    correct(event, 1, ZARD)
    (offer,) = event.rulings.offers(1)
    with ThreadPoolExecutor() as judges:
        made = list(judges.map(lambda name: Event(event.path).rulings.make(offer, name), ["Jo", "Max"]))
    assert made == [*event.rulings] * 2 and statuses(event) == ["legal", "legal"]
    event.rulings.take_back(1, "Jo")
    event.rulings.take_back(1, "Max")
    assert [own.taken_back_by for own in event.rulings.taken_back()] == ["Jo"]
    with pytest.raises(EventError, match="no ruling"):
        event.rulings.take_back(10**30, "Jo")


def test_rulings_reach_other_processes(cup):
    event = cup(deck("1 Zard"))
    correct(event, 1, ZARD)
    rule(event, 1)
    assert pickle.loads(pickle.dumps(event.checker)).check_text(deck("2 Zard")).verdict == "legal"
    with ProcessPoolExecutor(1) as executor:
        event.add([Document.from_text(deck("2 Zard"))], executor=executor)
    assert statuses(event) == ["legal", "legal"]
    event.rulings.take_back(1, "Jo")
    assert statuses(event) == ["legal", "review"]


def test_the_purge_leaves_nothing_of_a_ruling(cup):
    event = cup(deck("1 Zardoz"), deck("2 Zardoz"), deck("1 Potion BS 94"), deck("2 Potion BS 94"), deck("1 Newthing"))
    correct(event, 1, ZARD)
    rule_illegal(event, 3)
    accept(event, 5)
    for number in (1, 3, 5):
        event.rulings.make(event.rulings.offers(number)[0], "Judge Quill", "Asked Wilhelmina")
    event.rulings.take_back(3, "Judge Quill", "Wilhelmina was wrong")
    event.purge()
    left = event.path.read_bytes().decode("latin-1") + json.dumps([event.lists.result(n) for n in range(1, 6)])
    assert [word for word in ("Quill", "Wilhelmina", "Zardoz", "Newthing", "text differs") if word in left] == []
    assert list(event.rulings) == [] and event.checker.conditions.rulings == ()


@pytest.mark.parametrize(
    ("version", "text", "card"),
    [
        (1, "4 Example Knight\n{} Drgn\n{} Example Field", "Example Dragon"),
        (2, "4 Example Knight\n{} Drgn\n{} Example Field", "Example Dragon"),
        (3, "6 N's Zorua JTG 97\n{} Big Fox\n3{} Darkness Energy", "N's Zoroark ex JTG 98"),
    ],
)
def test_an_older_event_takes_rulings(tmp_path, version, text, card):
    event = Event(shutil.copy(DATA / f"event-v{version}.sqlite", tmp_path))
    first, second = (event.add([Document.from_text(text.format(*own))])[0].list for own in [(1, 3), (2, 2)])
    correct(event, first, card)
    rule(event, first)
    assert event.lists.result(second)["entries"][1]["sure"] and event.lists.open(second).report.entries[1].title == card
    assert [own.stored.number for own in event.lists.minor_notes()] == ([second] if version == 3 else [])


def test_minor_notes_are_listed_by_player(cup):
    event = cup(deck("2 Munkidori"), deck("2 Iono"), deck("1 Munkidori"))
    for name in (ODD_NAME, "Émile"):
        event.add(
            [Document.from_text(deck("1 Munkidori", f"{len(name) % 4} Drakloak"))],
            player=event.roster.add(Player(name), "Jo"),
        )
    event.lists.withdraw(3, "Jo")
    found = event.lists.minor_notes()
    assert [(own.stored.title, len(own.notes)) for own in found] == [("Émile", 2), ("Player A", 1), (ODD_NAME, 2)]
    assert "Munkidori lacks a set or number" in found[1].notes[0] and found[1].penalty == "Warning"
    assert "Player A\n        Munkidori lacks" in deckcheck("event", "minor", event.path).stdout
    assert [
        json.loads(line)["list"] for line in deckcheck("event", "minor", event.path, "--json").stdout.splitlines()
    ] == [5, 1, 4]


def test_the_command_line(cup):
    def run(command, *arguments, status=0):
        done = deckcheck("event", command, event.path, *arguments)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    event = cup(*(deck(f"{count} {card}") for card in ("Zard", "Potion BS 94", "Newthing") for count in (1, 2)))
    assert "no rulings" in run("rulings")
    assert "List 2 is now legal" in run("correct", 1, "--line", 2, "--card", ZARD, "--every-list", "--judge", "Jo")
    assert "List 4 is now illegal" in run("illegal", 3, 1, "--reason", "Other text", "--every-list")
    assert "would apply to 1 other list now" in run("accept", 5, 1, "--reason", "Out today")
    assert "no offer 2" in run("rulings", "--from-list", 5, "--offer", 2, status=2)
    assert "3     “Newthing” is a legal card." in run("rulings", "--from-list", 5)
    assert "List 2 is now review" in run("rulings", "--take-back", 1, "--reason", "Wrong print")
    listed = [json.loads(line) for line in run("rulings", "--json").splitlines()]
    assert [(own["kind"], own["taken_back_reason"]) for own in listed] == [
        ("meaning", "Wrong print"),
        ("illegal-print", None),
        ("new-card", None),
    ]
    assert "list 6 alone" in run("correct", 6, "--line", 1, "--card", "Budew PRE 4", "--every-list", status=2)
    assert "takes --line and --card" in run("correct", 2, "--guesses", "--every-list", status=2)
    assert "no list 99" in run("rulings", "--from-list", 99, status=2)
