"""Looking up one card, and the facts of the rulebooks that change by date."""

import json
from datetime import date

import pytest

from checker import Player, UsageError, look_up_card
from checker.event import Event, Penalty
from tests.helpers import DAY, deckcheck, finding, pokemon, shared_checker


def answer(card, format="pokemon-standard", day=DAY):
    return look_up_card(shared_checker(format, day), card)


@pytest.mark.parametrize(
    ("card", "verdict", "why", "counts_as"),
    [
        ("Dreepy TWM 128", "legal", "regulation mark H, and the format needs G", "Dreepy TWM 128"),
        ("4x Ultra Ball BRS 150", "legal", "same card as", "Ultra Ball PAF 91"),
        ("Fire Energy", "legal", "any print", None),
        ("Battle VIP Pass FST 225", "illegal", "mark E; the format needs G", None),
        ("Rare Candy SS 88", "review", "Compare the two cards", None),
        ("Dreepy TWM 129", "review", "is Drakloak", None),
        ("Pikachu", "review", "Give the set and number", None),
        ("Rare Candy", "legal", "some prints only", "Rare Candy PAF 89"),
        ("Poké Pad POR 81", "review", "may be newer", None),
    ],
)
def test_the_answer_and_its_reason(card, verdict, why, counts_as):
    found = answer(card).to_dict()
    assert (found["verdict"], found["counts_as"]) == (verdict, counts_as) and why in found["reason"]
    assert not any(own["penalty"] for own in found["findings"])


def test_the_date_and_the_formats_bans_decide():
    assert [answer("N's Zorua JTG 97", day=day).verdict for day in ("2025-04-10", "2025-04-11")] == ["illegal", "legal"]
    banned = answer("Ghetsis PLF 101", "pokemon-expanded")
    assert (banned.verdict, banned.counts_as) == ("illegal", None) and "banned since" in banned.reason
    assert "Rule Box" in answer("Dragapult ex TWM 130", "pokemon-glc").reason


def test_other_games():
    assert answer("calm clam", "veefriends").verdict == "legal" and answer("Zzq", "veefriends").verdict == "review"
    assert answer("Any Ship", "eve-classic").verdict == "review"
    with pytest.raises(UsageError, match="Give one card"):
        answer(" ? ")


@pytest.mark.parametrize("day", [DAY, "2026-06-12"])
@pytest.mark.parametrize(("card", "old_set"), [("Rare Candy SS 88", "Sandstorm"), ("Switch BS 95", "Base")])
def test_an_old_print_stands_beside_the_new_one(card, old_set, day):
    found = answer(card, day=day)
    old, new = found.to_dict()["facts"].values()
    assert (old["Set"], old["Regulation mark"], new["Regulation mark"]) == (old_set, "None", "G")
    assert found.compare_with == found.columns[1] and "read the cards" in found.lacks_text


def test_after_an_update_both_texts_are_shown(updated):
    found = answer("Rare Candy SS 88")
    old, new = found.to_dict()["facts"].values()
    assert "Stage 1 or Stage 2" in old["Text"] and "first turn" in new["Text"] and found.lacks_text is None


def test_the_command_exits_as_check_does():
    cards = ("Dreepy TWM 128", "Battle VIP Pass FST 225", "", "Rare Candy SS 88")
    done = [deckcheck("card", "-f", "pokemon-standard", "--date", DAY, card) for card in cards]
    assert [own.returncode for own in done] == [0, 1, 2, 3] and "Sandstorm" in done[3].stdout
    unquoted = deckcheck("card", "-f", "pokemon-standard", "--date", DAY, "--json", *cards[0].split())
    assert json.loads(unquoted.stdout)["counts_as"] == cards[0]


def test_a_promo_that_goes_by_its_mark_alone_says_so():
    report = pokemon("1 Pikachu SVP 27", "1 Iono SVP 124")
    notes = [own for own in report.findings if own.rule == "promo"]
    assert report.verdict == "legal" and [own.entries for own in notes] == [(1,)]
    assert "mark G alone" in notes[0].message == answer("Pikachu SVP 27").reason


@pytest.mark.parametrize(
    ("day", "copies", "lines", "sleeves"),
    [
        ("2025-12-31", "section 5.4", "section 7.3.2.2", "5.2.2"),
        (
            "2026-01-01",
            "section 4 of the TCG handbook of January 2026",
            "section 5.6.1 of the Penalty Guidelines",
            "2.2",
        ),
    ],
)
def test_findings_cite_the_handbook_of_the_events_date(day, copies, lines, sleeves):
    report = pokemon("5 Crispin", "1 Drakloak TWM 128", date=day)
    assert [finding(report, rule).citation for rule in ("copy-limit", "name-number-mismatch")] == [copies, lines]
    assert shared_checker("pokemon-standard", day, protectors="sleeves").checklist["alike"].section == sleeves


@pytest.mark.parametrize(
    ("born", "day", "division"),
    [
        (2013, "2025-06-30", "Junior"),
        (2013, "2025-07-01", "Senior"),
        (2014, "2026-08-31", "Junior"),
        (2014, "2026-09-01", "Senior"),
    ],
)
def test_the_season(born, day, division):
    assert shared_checker("pokemon-standard").format.game.division(born, date.fromisoformat(day)) == division


@pytest.mark.parametrize(
    ("day", "column", "rows"),
    [
        ("2026-08-31", "Player Player ID", ["B,Minor,Warning", "B,Minor,Caution", "A,Major,Game Loss"]),
        ("2026-09-01", "Competitor's Player ID", ["Legality Check,Minor,Warning", "A,Major,Game Loss"]),
    ],
)
def test_the_penalty_summary_of_the_events_date(day, column, rows, tmp_path):
    event = Event.create(file := tmp_path / "cup.sqlite", "pokemon-standard", day)
    player = event.roster.add(Player("Ash Example", "1234567"), "Jo")
    for penalty in ("warning", "caution"):
        deckcheck("event", "penalty", file, "1234567", penalty, "--severity", "minor", "--round", 1, "--judge-id", 9)
    event.penalties.add(Penalty(player, 2, "9", "A", "Major", "Game Loss"))
    with event.penalties.summary() as content:
        header, *lines = [line.split(",") for line in content.decode("utf-8-sig").splitlines()]
    assert header[3] == column and [",".join(line[4:7]) for line in lines] == rows
    assert len(event.penalties.entered()) == 3 and event.penalties.unexported() == 0


def test_a_prerelease_goes_by_its_set():
    def status(card):
        return deckcheck("card", "-f", "pokemon-prerelease", "--date", "2025-03-15", "--set", "JTG", card).returncode

    assert [status("N's Zorua JTG 97"), status("Charizard BS 4")] == [0, 1]
