import re
from datetime import date

import pytest

import checker
from checker import Checker, Document, UsageError
from checker.games.pokemon.calendar import second_friday_after
from checker.rules import RULES
from tests.helpers import DAY, ROOT, faults, finding, pokemon

# The rule, the format, a legal list and an illegal one.
PAIRS = [
    ("copy-limit", "standard", ["4 Iono"], ["3 Iono PAL 185", "2 Iono PAF 80"]),
    ("copy-limit", "unlimited", ["6 Arceus AR AR1"], ["3 Garchomp C SV 60", "2 Garchomp C LV.X SV 145"]),
    ("copy-limit", "unlimited", ["9 Darkness Energy", "4 Darkness Energy UD 79"], ["5 Darkness Energy UD 79"]),
    ("copy-limit", "expanded", ["4 Mew ex MEW 151", "4 Mew-EX DRX 46"], ["4 Mew ex MEW 151", "1 Mew ex PAF 216"]),
    ("not-in-format", "standard", ["1 Ultra Ball SUM 135"], ["1 Battle VIP Pass FST 225"]),
    ("not-in-format", "standard", ["1 Boss's Orders BRS 132"], ["1 Darkness Energy UD 79"]),
    ("not-in-format", "expanded", ["1 Copycat TRR 83"], ["1 Rainbow Energy TR 17"]),
    ("not-in-format", "expanded", ["1 Tapu Lele-GX CEL 60"], ["1 Blastoise CEL 2"]),
    ("not-in-format", "expanded", ["1 Jirachi PR-SM SM161"], ["1 Pichu HS 28"]),
    ("not-in-format", "unlimited", ["1 Blastoise CEL 2"], ["1 Dragapult PR-SW 132"]),
    ("banned", "expanded", ["1 Archeops SIT 147"], ["1 Archeops NVI 67"]),
    ("banned", "expanded", ["1 Lysandre"], ["1 Lysandre's Trump Card"]),
    ("one-per-deck", "standard", ["1 Prime Catcher"], ["1 Prime Catcher", "1 Legacy Energy"]),
    ("one-per-deck", "expanded", ["1 Radiant Greninja ASR 46"], ["2 Radiant Greninja ASR 46"]),
    ("one-per-deck", "expanded", ["1 Ditto ◇ LOT 154", "1 Cyrus {*}"], ["2 Cyrus Prism Star"]),
    ("one-per-deck", "unlimited", ["1 Latias ☆ DX 105"], ["1 Latias Star DX 105", "1 Latios * DX 106"]),
    ("one-per-deck", "unlimited", ["2 Shining Celebi PR-SM 79"], ["2 Shining Celebi N4 106"]),
    ("one-per-deck", "unlimited", ["4 Computer Search BS 71"], ["2 Miracle Energy"]),
    ("exclusive-names", "expanded", ["4 Lysandre", "4 Professor Juniper"], ["1 Lysandre", "1 Boss's Orders"]),
]


@pytest.mark.parametrize(("rule", "format", "legal", "illegal"), PAIRS)
def test_a_legal_and_an_illegal_list(rule, format, legal, illegal):
    assert pokemon(*legal, format=f"pokemon-{format}").verdict == "legal"
    report = pokemon(*illegal, format=f"pokemon-{format}")
    assert faults(report) == {(rule, "illegal")}
    fault = finding(report, rule)
    assert fault.section and fault.remedy and fault.entries and fault.severity


@pytest.mark.parametrize(
    ("format", "size"),
    [("standard", 60), ("unlimited", 60), ("limited", 40), ("sealed", 40), ("limited-draft", 40), ("build-battle", 40)],
)
def test_deck_size(format, size):
    verdicts = [pokemon(format=f"pokemon-{format}", size=size + off).verdict for off in (-1, 0, 1)]
    assert verdicts == ["illegal", "legal", "illegal"]


def test_basic_pokemon():
    assert faults(pokemon("4 Drakloak TWM 129", basic="")) == {("basic-pokemon", "illegal")}
    assert pokemon("4 Drakloak TWM 129", "1 Zzqqx ABC 1", basic="").verdict == "review"
    assert pokemon("1 Cleffa N1 20", basic="", format="pokemon-unlimited").verdict == "legal"


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("1 Psyduck MEW 54", None),
        ("1 Charmander MEW 4", "one-type"),
        ("2 Psyduck MEW 54", "copy-limit"),
        ("1 Keldeo-EX BCR 49", "not-in-format"),
        ("1 Prime Catcher", "not-in-format"),
        ("1 Double Colorless Energy", "banned"),
    ],
)
def test_gym_leader_challenge(line, rule):
    report = pokemon(line, basic="1 Squirtle MEW 7", format="pokemon-glc")
    assert faults(report) == ({(rule, "illegal")} if rule else set())


@pytest.mark.parametrize(
    ("line", "format", "legal_on", "illegal_on"),
    [
        ("1 Comfey LOR 79", "standard", "2025-04-10", "2025-04-11"),
        ("1 N's Zorua JTG 97", "standard", "2025-04-11", "2025-04-10"),
        ("1 N's Zorua JTG 97", "unlimited", "2025-04-11", "2025-04-10"),
        ("1 Duskull CEC 83", "expanded", "2024-09-26", "2024-09-27"),
    ],
)
def test_the_day_that_legality_changes(line, format, legal_on, illegal_on):
    assert pokemon(line, format=f"pokemon-{format}", date=legal_on).verdict == "legal"
    assert pokemon(line, format=f"pokemon-{format}", date=illegal_on).verdict == "illegal"


def test_second_friday():
    assert second_friday_after(date(2025, 3, 28)) == date(2025, 4, 11)
    assert second_friday_after(date(2025, 3, 27)) == date(2025, 4, 4)


def test_a_reprint_is_named_and_a_new_print_is_legal_on_release():
    assert re.search(r"as Ultra Ball (SVI|PAF)", finding(pokemon("1 Ultra Ball SUM 135"), "reprint").message)
    assert pokemon("1 Professor's Research JTG 155", date="2025-03-28").verdict == "legal"


@pytest.mark.parametrize("line", ["1 Rare Candy SS 88", "1 Chikorita MCD21 2"])
def test_what_only_the_cards_can_settle_is_review(line):
    assert faults(pokemon(line)) == {("not-in-format", "review")}


def test_old_data_never_decides():
    rotated = "1 Battle VIP Pass FST 225"
    assert pokemon(rotated, date="2025-05-29").verdict == "illegal"
    assert faults(pokemon(rotated, date="2025-05-30")) == {("stale-catalogue", "review")}
    assert faults(pokemon("1 Ultra Ball MEG 131", date="2025-11-01")) == {("unknown-card", "review")}
    assert pokemon(date="2027-03-31").verdict == "legal"
    assert faults(pokemon(date="2027-04-01")) == {("stale-catalogue", "review")}
    assert pokemon(basic="1 N's Zorua JTG 97", date="2027-04-01").verdict == "legal"
    assert pokemon(date="2021-09-09").verdict != "legal"


def test_a_catalogue_is_behind_after_120_days(tmp_path):
    rules = tmp_path / "no-known-sets.toml"
    later = "\n".join(f"sets.{code}.released = 2030-01-01" for code in ("DRI", "BLK", "WHT"))
    rules.write_text(f'extends = "pokemon-standard"\n[rules.not-in-format]\n{later}')
    assert Checker(rules, "2025-07-26").catalogue_behind is None
    assert "121 days" in Checker(rules, "2025-07-27").catalogue_behind


def test_a_missing_number():
    identifiable = pokemon("2 Munkidori TWM", "1 Drakloak NA")
    assert identifiable.verdict == "legal"
    assert finding(identifiable, "missing-number").severity == "Minor"
    ambiguous = pokemon("2 Charmander")
    assert faults(ambiguous) == {("ambiguous-card", "review")}
    assert len(finding(ambiguous, "ambiguous-card").candidates) > 1


def test_the_game_loss_tier_has_the_name_of_its_day():
    assert finding(pokemon(size=59), "deck-size").severity == "Severe"
    fault = finding(pokemon(size=59, date="2026-02-01"), "deck-size")
    assert (fault.severity, fault.penalty) == ("Major", "Game Loss")


@pytest.mark.parametrize(
    ("event", "verdict"),
    [
        ({}, "legal"),
        ({"zone": "europe"}, "legal"),
        ({"zone": "North America"}, "illegal"),
        ({"zone": "north-america", "country": "CA"}, "legal"),
        ({"zone": "north-america", "tier": "local"}, "legal"),
        ({"zone": "north-america", "tier": "worlds"}, "review"),
        ({"zone": "north-america", "tier": "worlds", "home_zone": "europe"}, "legal"),
        ({"zone": "north-america", "tier": "worlds", "home_zone": "oceania"}, "illegal"),
        ({"zone": "north-america", "tier": "regional", "home_zone": "europe"}, "illegal"),
        ({"zone": "north-america", "tier": "regional", "home_zone": "europe", "date": "2026-02-01"}, "legal"),
    ],
)
def test_french_cards(event, verdict):
    assert pokemon(languages="en,French", **event).verdict == verdict
    assert pokemon("1 Drakloak TWM 129 [FR]", **event).verdict == verdict


def test_the_language_of_a_list_says_nothing_about_its_cards(updated):
    assert pokemon("4 Hyper Ball SVI 196", zone="north-america").verdict == "legal"


def test_the_pool():
    def against(pool, *lines):
        pool = Document.from_text("5 Dreepy TWM 128\n1 Carmine TWM 204\n" + pool)
        return faults(pokemon(*lines, format="pokemon-sealed", size=40, pool=pool))

    assert against("", "1 Dreepy", "1 Carmine TWM 145") == set()
    assert against("", "2 Dreepy TWM 128") == {("not-in-pool", "illegal")}
    assert against("", "1 Kieran") == {("not-in-pool", "illegal")}
    assert against("1 Kxxran", "1 Kieran") == {("not-in-pool", "review")}


@pytest.mark.parametrize(
    ("protectors", "verdict"),
    [
        ("sleeves", "legal"),
        ("none", "legal"),
        ("slabs", "review"),
        ("sleeves=59", "review"),
        ("sleeves,none=1", "illegal"),
    ],
)
def test_protectors(protectors, verdict):
    assert pokemon(protectors=protectors).verdict == verdict


@pytest.mark.parametrize(
    "options",
    [
        {"zone": "atlantis"},
        {"tier": "big"},
        {"languages": "xx"},
        {"protectors": "boxes"},
        {"pool": "p"},
        {"engine": "x"},
    ],
)
def test_a_wrong_option_is_a_usage_error(options):
    with pytest.raises(UsageError):
        Checker("pokemon-standard", DAY, **options)


def test_a_missing_number_is_reported_under_the_name_that_may_be_played():
    report = Checker("pokemon-standard", DAY).check_text("3 charizard ex\n4 Dreepy TWM 128\n53 Fire Energy")
    assert report.findings[0].message.startswith("Charizard ex lacks a set or number")


def test_every_format_loads_and_every_rule_id_is_documented():
    used = {rule.id for format in checker.formats() for rule in Checker(format).format.rules}
    assert set(RULES) - used == {"allowed", "card-limit", "value-limit", "match-leader"}  # only own files have these
    page = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    only_tables = {"legible", "print-needed"}  # their findings go by other ids
    assert [rule for rule in checker.RuleId if f"`{rule}`" not in page and rule not in only_tables] == []
