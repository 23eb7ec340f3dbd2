import re

import pytest

from checker import Checker, UsageError
from tests.helpers import ROOT, faults, pokemon, sample_text


@pytest.fixture
def written(tmp_path):
    def write(text, name="house.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_house_bans_add_to_the_official_ones(written):
    rules = written('extends = "pokemon-expanded"\n[rules.banned]\ncards = ["iono"]\nlift = ["Ghetsis"]')
    verdicts = [pokemon(f"1 {card}", format=rules).verdict for card in ("Iono", "Hex Maniac", "Ghetsis", "Arven")]
    assert verdicts == ["illegal", "illegal", "legal", "legal"]


def test_another_cap_another_size_and_a_rule_turned_off(written):
    text = 'extends = "veefriends"\n[rules]\nrarity-points.max = 16\ncopy-limit.enabled = false\ndeck-size.min = 5'
    assert Checker(written(text)).check_text(sample_text("veefriends-illegal") + "Calm Clam").verdict == "legal"


def test_extending_the_rotation_table(written):
    rules = written('extends = "pokemon-standard"\n[rules.not-in-format.oldest_mark]\n2027-04-09 = "I"')
    assert pokemon(basic="1 N's Zorua JTG 97", format=rules, date="2027-06-01").verdict == "legal"
    assert pokemon(format=rules, date="2027-04-08").verdict == "legal"
    assert "needs I or later" in pokemon(format=rules, date="2027-06-01").findings[0].message


def test_a_mistyped_format_is_told_the_nearest():
    with pytest.raises(UsageError, match=r"Did you mean pokemon-standard\?"):
        Checker("pokemon-standrd")


def test_the_examples_in_the_manual(written):
    page = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    written(re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1], "cards.csv")
    *_, new_game = [Checker(written(example)) for example in re.findall(r"```toml\n(.*?)```", page, re.DOTALL)]
    assert new_game.check_text("2 Example Knight\n28 Example Field").verdict == "legal"
    assert faults(new_game.check_text("3 Example Knight\n27 Example Field")) == {("copy-limit", "illegal")}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[rules.copy-limit]\nmaks = 2", r"rules\.copy-limit\.maks: unknown key; did you mean max"),
        ('[rules.copy-limit]\nmax = "two"', r"rules\.copy-limit\.max: must be a whole number"),
        ("[rules.copy-limit]\nmax = -1", r"rules\.copy-limit\.max"),
        ("[rules.copy-limits]\nmax = 2", r"rules\.copy-limits: unknown key; did you mean copy-limit"),
        ("[rule.copy-limit]\nmax = 2", "rule: unknown key"),
        ('[rules.banned]\ncards = ["Wyse Wosp"]', r"rules\.banned\.cards: .*Wyse Wosp"),
        ('[rules.banned]\ncards = [{ name = "Wise Wasp", since = "May" }]', r"rules\.banned\.cards\[1\]\.since"),
        ("[rules.rarity-points.points]\nEpik = 1", r"rules\.rarity-points\.points\.Epik"),
        ("[rules.deck-size.zones.side]\nmax = 1", r"rules\.deck-size\.zones\.side"),
        ("[rules.protectors.kinds.boxes]", r"rules\.protectors\.kinds\.boxes"),
        ("[rules.exclusive-names]", r"rules\.exclusive-names\.groups: is missing"),
        ('[game]\ncards = "absent.csv"', r"game\.cards: .*absent\.csv"),
        ("max = = 2", "not valid TOML.*line 2"),
        ("name = “League”", "line 2.*curly quotation mark"),
        ("[rules.copy-limit]\nmax =\N{NO-BREAK SPACE}2", "line 3.*no-break space"),
    ],
)
def test_a_mistake_names_its_key(written, text, message):
    with pytest.raises(UsageError, match=message):
        Checker(written(f'extends = "veefriends"\n{text}'))


@pytest.mark.parametrize(
    ("text", "key"), [('extends = "house.toml"', "extends"), ('extends = "x"', "extends"), ("", "game")]
)
def test_a_format_needs_a_game(written, text, key):
    with pytest.raises(UsageError, match=f": {key}: "):
        Checker(written(text))
