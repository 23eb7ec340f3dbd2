"""The two made-up games in samples/, and the general rules that they show."""

from functools import cache

import pytest

import card_db
from card_db.card_lists import values_of
from checker import Checker, Document, OwnFormat, UsageError, write_list
from checker.event import Event
from tests.helpers import SAMPLES, deckcheck, faults


def text_of(game, name):
    return (SAMPLES / game / name).read_text(encoding="utf-8")


@cache
def rules(game, more=""):
    """The game's checker, with `more` rules laid over its own."""
    files = [Document(name, text_of(game, name).encode()) for name in (f"{game}.toml", "cards.csv")]
    return Checker(OwnFormat((Document("league.toml", f'extends = "{game}.toml"\n{more}'.encode()), *files)))


def changed(game, old, new, more=""):
    legal = text_of(game, "legal.txt")
    assert old in legal
    return rules(game, more).check_text(legal.replace(old, new))


@pytest.mark.parametrize(
    ("game", "broken"), [("tidewater", {"deck-size", "card-limit"}), ("skyfleet", {"copy-limit", "match-leader"})]
)
def test_the_sample_lists(game, broken):
    folder = SAMPLES / game
    assert "made up" in text_of(game, f"{game}.toml")
    assert deckcheck("check", "--format", folder / f"{game}.toml", folder / "legal.txt").returncode == 0
    assert faults(rules(game).check(folder / "illegal.txt")) == {(rule, "illegal") for rule in broken}


@pytest.mark.parametrize("game", ["tidewater", "skyfleet"])
@pytest.mark.parametrize(("style", "suffix"), [("text", "txt"), ("csv", "csv"), ("json", "json")])
def test_a_list_that_is_written_back_reads_the_same(game, style, suffix):
    first = rules(game).check(SAMPLES / game / "legal.txt")
    again = rules(game).check(Document(f"list.{suffix}", write_list(first, rules(game).format.game, style).encode()))
    assert again.verdict == "legal"
    assert [(e.count, e.card.label, e.zone) for e in again.entries] == [
        (e.count, e.card.label, e.zone) for e in first.entries
    ]


MAIN, SIDE = text_of("tidewater", "legal.txt").split("\n\n")
IN_GROUPS = MAIN.replace("2 Rogue", "\n2 Rogue").replace("12 Sheltered", "\n12 Sheltered")
SHORT = MAIN.replace("12 Windy", "11 Windy")


@pytest.mark.parametrize(
    ("text", "verdict", "sizes"),
    [
        (f"{MAIN}\n\n{SIDE}", "legal", [60, 15]),
        (f"Jo Example\n\n{MAIN}\n\n\n{SIDE}\nTotal: 75", "legal", [60, 15]),
        (IN_GROUPS, "legal", [60, 0]),
        (MAIN.replace("12 Sheltered", "\n12 Sheltered"), "legal", [60, 0]),
        (f"{IN_GROUPS}\n\n{SIDE}", "legal", [60, 15]),
        (f"{IN_GROUPS}\nSideboard\n{SIDE}", "legal", [60, 15]),
        (f"{MAIN}\n" + "".join(f"SB: {line}\n" for line in SIDE.splitlines()), "legal", [60, 15]),
        (f"{SHORT}\n\n{SIDE}", "illegal", [59, 15]),
        (f"{MAIN}\n\n{SIDE}1 Signal Flare", "illegal", [60, 16]),
        (f"{MAIN}\n\nSideboard\n{SIDE}\n1 Signal Flare", "illegal", [60, 16]),
        (f"{MAIN}\n\n{SIDE}\n1 Signal Flare", "review", [60, 0, 16]),
        (f"{MAIN}\n\n16 Windy Pier\n\n4 Signal Flare", "review", [60, 0, 20]),
        (f"{IN_GROUPS.replace('12 Windy', '11 Windy')}\n\n{SIDE}", "review", [59, 0, 15]),
        (f"{MAIN.replace('12 Windy', '1 Windy').replace('12 Shel', '8 Shel')}\n\n{SIDE}", "review", [45, 0, 15]),
        (f"Sideboard\n{SIDE}\n{MAIN}", "review", [0, 15, 60]),
    ],
)
def test_a_side_board_after_a_blank_line(text, verdict, sizes):
    report = rules("tidewater").check_text(text)
    assert (report.verdict, [size for _, size in report.sections]) == (verdict, sizes)


def test_a_table_with_no_column_for_the_side_board_is_asked_about():
    rows = [line.replace(" ", ",", 1) for line in f"{SHORT}\n{SIDE}".splitlines()]
    report = rules("tidewater").check(Document("list.csv", "\n".join(["Count,Name", *rows]).encode()))
    assert faults(report) == {("deck-size", "review")}


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("3 Old Ferryman", set()),
        ("3 Windy Pier", set()),
        ("1 Rogue Wave", {("card-limit", "illegal")}),
        ("3 Admiral of Clouds", {("card-limit", "illegal")}),
        ("1 Reef Sentry", {("copy-limit", "illegal")}),
        ("1 Trench Lurker", {("value-limit", "illegal")}),
        ("1 Endless Whirlpool", {("banned", "illegal")}),
        ("1 Trench Thing", {("unknown-card", "review")}),
    ],
)
def test_limits_and_factions_count_the_side_board_too(new, expected):
    assert faults(changed("tidewater", "3 Thunder Bosun", new)) == expected


@pytest.mark.parametrize("more", ['sets = ["tw1"]', "newest = 2024-06-01"])
def test_sets_and_a_newest_date_from_a_card_list(more):
    league = rules("tidewater", f"[rules.allowed]\n{more}\nalso = ['Signal Flare']")
    assert league.check_text("4 Reef Sentry\n4 Signal Flare\n52 Windy Pier").verdict == "legal"
    assert faults(league.check_text("4 Spray Dancer\n56 Windy Pier")) == {("not-in-format", "illegal")}


@pytest.mark.parametrize(
    "line",
    [
        "4xsf01-010",
        "4x SF01-010_p1",
        "SF01-010 x4",
        "4 SF01 010 Rigger Joss",
        "4 SF01-010 - Rigger Joss",
        "4 Rigger Joss - SF01-010",
        "4 Rigger Joss [SF01-010] (Alternate Art)",
        "4 Joss (SF01-010)",
        "4 Rigger Joss SF01",
        "2xSF01-010, 2xSF01-010",
    ],
)
def test_the_ways_to_write_a_number(line):
    report = changed("skyfleet", "4xSF01-010", line)
    assert report.verdict == "legal"
    assert sum(entry.count for entry in report.entries if entry.card.number == "SF01-010") == 4


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("4xSF01-010", "4xSF02-017", ("match-leader", "illegal")),
        ("4xSF01-010", "4 Rigger Joss", ("match-leader", "review")),
        ("1xSF01-002", "1 Captain Orla Venn", ("match-leader", "review")),
        ("1xSF01-002", "1 Commodore Bask", None),
        ("1xSF01-002", "1xSF01-999", ("unknown-card", "review")),
        ("1xSF01-002\n", "", ("deck-size", "illegal")),
        ("4xSF01-010", "4 Frost Pilot (SF01-010)", ("name-number-mismatch", "review")),
        ("4xSF01-010", "4 Frost Pilot (SF01-999)", ("unknown-card", "review")),
        ("4xSF01-010", "4xSF01-016", ("copy-limit", "illegal")),
        ("4xSF01-010", "4 Deckhand Pim", ("copy-limit", "review")),
        ("4 Deckhand Pim (SF01-016)\n4 Deckhand Pim (SF02-016)", "8 Deckhand Pim", ("copy-limit", "review")),
        ("Broadside SF01-021", "Broadside SF02-021", ("banned", "illegal")),
        ("Broadside SF01-021", "Broadside", ("banned", "review")),
    ],
)
def test_colours_and_numbers_give_one_finding_for_a_cause(old, new, expected):
    found = [(item.rule, item.level) for item in changed("skyfleet", old, new).findings if item.level != "note"]
    assert found == ([expected] if expected else [])


def test_a_bare_name_is_a_doubt_only_where_its_number_matters():
    def found(more):
        small = rules("skyfleet", f"[rules]\ndeck-size.zones.main.exactly = 4\n{more}")
        return faults(small.check_text("1xSF01-002\n4 Deckhand Pim"))

    assert found("") == set()
    assert found('allowed.sets = ["SF01"]') == {("not-in-format", "review")}
    assert found('allowed.cards = ["SF01-002"]') == {("not-in-format", "illegal")}
    assert found("card-limit.cards.SF02-016 = 1") == {("card-limit", "review")}
    assert found("value-limit.max.Colour = 2") == set()


def test_a_game_may_want_all_of_a_cards_colours_in_its_leader():
    strict = rules("skyfleet", '[rules.match-leader]\nneeds = "all"').check(SAMPLES / "skyfleet" / "legal.txt")
    assert strict.objections == (
        "The Colour of Dusk Courier is Green/Blue; that of the leader, Commodore Bask, is Red/Green.",
    )


@pytest.mark.parametrize(
    ("game", "more", "message"),
    [
        ("skyfleet", 'rules.match-leader.attribute = "Color"', r"match-leader\.attribute: .*Did you mean Colour"),
        ("skyfleet", 'rules.match-leader.zone = "leeder"', r"match-leader\.zone: .*Did you mean leader"),
        ("skyfleet", 'rules.card-limit.cards."Deckhand Pim" = 1', "Write SF01-016 or SF02-016"),
        ("skyfleet", "rules.allowed.newest = 2024-01-01", r"allowed\.newest: .*Released column"),
        ("tidewater", 'game.copies_by = "number"', r"game\.copies_by: .*Number column"),
        ("tidewater", "game.zones.main.after_blank_line = true", r"game\.zones\.main\.after_blank_line"),
        ("tidewater", 'rules.banned.classes = ["Rarity: Fabeld"]', "Did you mean Fabled"),
    ],
)
def test_a_mistake_names_its_key(game, more, message):
    with pytest.raises(UsageError, match=message):
        rules(game, more)


@pytest.mark.parametrize("game", ["tidewater", "skyfleet"])
def test_an_event_keeps_zones_and_numbers(game, tmp_path):
    folder = SAMPLES / game
    Event.create(tmp_path / "event.sqlite", folder / f"{game}.toml").add([folder / "legal.txt", folder / "illegal.txt"])
    reports = [Event(tmp_path / "event.sqlite").lists.open(number).report for number in (1, 2)]
    assert [faults(own) for own in reports] == [set(), faults(rules(game).check(folder / "illegal.txt"))]


def test_attributes_survive_export_and_import(tmp_path):
    cards = list(card_db.import_catalogue([SAMPLES / "skyfleet" / "cards.csv"], "skyfleet"))
    card_db.export_catalogue("skyfleet", tmp_path / "cards.json.gz")
    card_db.import_catalogue([SAMPLES / "tidewater" / "cards.csv"], "skyfleet", force=True)
    card_db.import_catalogue([tmp_path / "cards.json.gz"], force=True)
    assert list(card_db.load("skyfleet")) == cards
    assert values_of(card_db.load("skyfleet").prints("Commodore Bask")[1], "colour") == ["Red", "Green"]
