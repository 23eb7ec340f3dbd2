"""The house rules of leagues: sets, lists of cards, a newest date, limits, and bans by class."""

from functools import cache

import pytest

import checker
from checker import Checker, Document, OwnFormat, UsageError
from tests.helpers import DAY, faults, sample_text

OUT, ASKED = {("not-in-format", "illegal")}, {("not-in-format", "review")}
OVER, UNKNOWN = {("card-limit", "illegal")}, {("unknown-card", "review")}
LATER = "2026-12-01"  # the built-in catalogue is behind by then


def own(text, extends="pokemon-standard", **options):
    return OwnFormat((Document("house.toml", f'extends = "{extends}"\n[rules]\n{text}'.encode()),), **options)


@cache
def league(text, extends="pokemon-standard", date=DAY):
    return Checker(own(text, extends), date)


def judged(rules, lines, basic="4 Dreepy TWM 128", size=60):
    """The report on these lines, in a deck that is otherwise sound. No line may have two findings for one cause."""
    lines = [basic, *filter(None, lines.split("; "))]
    filler = size - sum(int(line.split()[0]) for line in lines)
    report = rules.check_text("\n".join([*lines, f"{filler} Psychic Energy SVE 5"]))
    assert len(faults(report)) == sum(item.level != "note" for item in report.findings)
    assert all(item.remedy for item in report.findings if item.level != "note")
    return report


@pytest.mark.parametrize("extends", ["pokemon-standard", "pokemon-unlimited"])
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("1 Charizard BS 4; 2 Lapras FO 10; 4 Switch", set()),
        ("1 Charizard B2 4; 1 Charizard CEL 4; 4 Bill HS 89", set()),
        ("1 Charizard", set()),
        ("1 Charizard VIV 25", OUT),
        ("1 Iono", OUT),
        ("1 Mewtwo PR 3", OUT),
        ("4 Switch SVI 194", ASKED),
        ("1 Charizard ZZZ 4", UNKNOWN),
    ],
)
def test_a_list_of_sets(extends, lines, expected):
    rules = league('allowed.sets = ["Base to Fossil"]', extends, LATER)
    assert faults(judged(rules, lines, "4 Pikachu BS 58")) == expected


def test_a_look_up_gives_the_print_that_a_reprint_counts_as():
    rules = league('allowed.sets = ["Base to Fossil"]', "pokemon-standard", LATER)
    same, other = (checker.look_up_card(rules, card) for card in ("Charizard B2 4", "Charizard VIV 25"))
    assert (same.verdict, str(same.counts_as), other.verdict) == ("legal", "Charizard BS 4", "illegal")


def test_a_league_may_take_any_print_of_an_old_trainer():
    rules = league('allowed.sets = ["BS", "TR"]\nnot-in-format.reprints.same_by_name_from = 1999-01-01')
    assert judged(rules, "4 Switch SVI 194", "4 Pikachu BS 58").verdict == "legal"
    assert faults(judged(rules, "1 Rainbow Energy CES 151", "4 Pikachu BS 58")) == OUT


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("4 Battle VIP Pass; 2 Iono PAL 185; 2 Iono PAF 80", set()),
        ("1 Dreepy TWM 128", OUT),
        ("1 Quick Ball", OUT),
        ("1 Pikachu SVP 27", ASKED),
    ],
)
def test_standard_as_it_was(lines, expected):
    rules = league("allowed.newest = 2023-06-30", date=LATER)
    assert faults(judged(rules, lines, "4 Comfey LOR 79")) == expected


def test_a_newest_date_undoes_later_official_bans_but_not_the_leagues_own():
    text = 'allowed.newest = 2017-01-01\nbanned.cards = [{ name = "N", since = 2025-01-01 }]'
    reports = [
        judged(league(text, "pokemon-expanded"), f"1 {card}", "1 Shaymin-EX ROS 77")
        for card in ("Hex Maniac", "Lysandre's Trump Card", "N")
    ]
    assert [report.verdict for report in reports] == ["legal", "illegal", "illegal"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [("3 Iono; 1 Charizard B2 4", set()), ("1 Charizard VIV 25", OUT), ("1 Arven", OUT), ("1 Qwertyzard", UNKNOWN)],
)
def test_a_cube(lines, expected):
    rules = league('allowed.cards = ["Dreepy", "iono", "Charizard BS 4"]', "pokemon-limited")
    assert faults(judged(rules, lines, size=40)) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("4 Battle VIP Pass; 1 Charizard B2 4; 1 Fezandipiti ex SFA 38; 4 Iono", set()),
        ("5 Battle VIP Pass", {("copy-limit", "illegal")}),
        ("1 Charizard VIV 25", OUT),
        ("1 Dragapult ex TWM 130", OUT),
        ("1 Prime Catcher", OUT),
        ("1 Dragapult ex ZZZ 130", UNKNOWN),
    ],
)
def test_these_cards_too_and_bans_by_class(lines, expected):
    text = 'allowed.also = ["Battle VIP Pass", "Charizard BS 4", "Fezandipiti ex"]'
    assert faults(judged(league(f'{text}\nbanned.classes = ["ex", "ACE SPEC", "rule-box"]'), lines)) == expected


def test_ex_and_capital_ex_are_two_classes_and_a_list_adds_to_inherited_bans():
    rules = league('banned.classes = ["EX", "stage: Stage 2"]', "pokemon-unlimited")
    cards = ("Dragapult TWM 0", "Fezandipiti ex SFA 38", "Shaymin-EX ROS 77", "Charizard BS 4", "EVO 112")
    assert [judged(rules, f"1 {card}").verdict for card in cards] == ["review", "legal", *["illegal"] * 3]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("1 Iono; 6 Nest Ball; 4 Dragapult ex TWM 130", set()),
        ("1 Prime Catcher; 1 Unfair Stamp", set()),
        ("1 Iono PAL 185; 1 Iono PAF 80", OVER),
        ("5 Iono", OVER),
        ("7 Nest Ball", OVER),
        ("3 Prime Catcher", OVER),
        ("3 Dragapult ex TWM 130; 2 Fezandipiti ex SFA 38", OVER),
        ("5 Arven", {("copy-limit", "illegal")}),
    ],
)
def test_limits_lower_and_higher_than_the_general_one(lines, expected):
    rules = league(
        'card-limit.cards = { iono = 1, "Nest Ball" = 6 }\ncard-limit.total = { rule-box = 4, ace-spec = 2 }'
    )
    assert faults(judged(rules, lines)) == expected


def test_a_limit_gives_found_against_allowed_and_the_remedy_takes_only_the_excess():
    rules = league("card-limit.cards = { Iono = 1 }")
    report = judged(rules, "3 Iono")
    assert report.objections == ("Iono is limited to 1; the deck has 3.",)
    mended = rules.judge(checker.replace_with_energy(rules, report.deck, "Fire"))
    assert (mended.verdict, mended.entries[1].count) == ("legal", 1)


def test_a_limit_for_one_print_holds_for_its_reprints_and_is_a_doubt_with_no_print():
    rules = league('card-limit.cards = { "Charizard BS 4" = 1 }', "pokemon-unlimited")
    assert judged(rules, "1 Charizard BS 4; 3 Charizard VIV 25").verdict == "legal"
    assert faults(judged(rules, "1 Charizard BS 4; 1 Charizard B2 4")) == OVER
    assert faults(judged(rules, "1 Charizard BS 4; 4 Charizard VIV 25")) == {("copy-limit", "illegal")}
    assert ("card-limit", "review") in faults(judged(rules, "2 Charizard"))


@pytest.mark.parametrize("text", ["card-limit.cards = { Iono = 1 }", 'allowed.cards = ["Dreepy"]'])
def test_no_fault_rests_on_a_count_that_is_in_doubt(text):
    report = league(text).check_text("4 Dreepy TWM 128\n2 Iono x1\n54 Psychic Energy")
    assert not report.entries[1].count_sure and report.verdict == "review"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('allowed.sets = ["Fosil"]', r"allowed\.sets: .*Did you mean FO"),
        ('allowed.sets = ["SVI to DRI"]', r"allowed\.sets: .*'DRI'.*get the current cards"),
        ('allowed.sets = ["FO to BS"]', r"allowed\.sets: .*older set first"),
        ('allowed.cards = ["Charizard BS 5"]', r"allowed\.cards: .*Did you mean BS 4"),
        ('allowed.also = ["Ionno"]', r"allowed\.also: .*Did you mean Iono"),
        ("allowed.newest = 2010-08-13", r"allowed\.newest: .*only from 2021-09-10 on. List the sets"),
        ('allowed.newest = "May"', r"allowed\.newest: must be a date"),
        ('banned.classes = ["Ex"]', r"banned\.classes.*Write ex or EX"),
        ('banned.classes = ["zzzzz"]', r"banned\.classes.*Choose from: rule-box, ex, EX, "),
        ('banned.classes = "ex"', r"banned\.classes: must be a list"),
        ("card-limit.cards.Ionno = 1", r"card-limit\.cards\.Ionno: .*Did you mean Iono"),
        ("card-limit.total.rulebx = 1", r"card-limit\.total\.rulebx: .*rule-box"),
        ('card-limit.each."stage: Stage 3" = 1', r"card-limit\.each.*Stage 2"),
        ("value-limit.max.Colour = 1", r"value-limit\.max\.Colour: .*no column"),
    ],
)
def test_a_mistake_is_refused_with_its_key(text, message):
    with pytest.raises(UsageError, match=message):
        Checker(own(text))


def test_an_event_whose_set_the_catalogue_lacks_calls_no_card_illegal_for_it():
    rules = Checker(own('allowed.sets = ["TWM", "DRI"]', in_use=True), DAY)
    assert faults(judged(rules, "1 Arven")) == ASKED


@pytest.mark.parametrize(
    ("text", "expected"),
    [('allowed.sets = ["Core"]', ASKED), ('card-limit.cards."{card}" = 0', OVER), ('allowed.also = ["Other"]', set())],
)
def test_a_game_with_no_catalogue(text, expected):
    deck = checker.check_text(sample_text("eve-legal"), "eve-classic").deck
    rules = Checker(own(text.format(card=deck.entries[-1].name), "eve-classic"))
    assert faults(rules.judge(deck)) == expected


def after_accepting(rules, line, basic="4 Dreepy TWM 128"):
    """What is left once a judge has accepted that a card is newer than the catalogue."""
    report = rules.check_text(f"{basic}\n{line}\n{60 - int(basic[0]) - int(line[0])} Psychic Energy")
    accepted = {report.deck.key_of(own): "I saw it" for own in report.findings if own.needs_update}
    assert accepted
    return faults(rules.judge(report.deck, accepted=accepted))


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ('banned.classes = ["ex"]', "4 Mega Lucario ex MEG 77", OUT),
        ('banned.classes = ["ACE SPEC"]', "1 Poké Pad POR 81", ASKED),
        ("card-limit.total = { rule-box = 2 }", "4 Mega Lucario ex MEG 77", OVER),
        ("card-limit.total = { rule-box = 2 }", "2 Mega Lucario ex MEG 77", set()),
        ("card-limit.total = { rule-box = 2 }", "4 Poké Pad POR 81", {("card-limit", "review")}),
        ('allowed.sets = ["BS", "TWM"]', "4 Charmander PFL 11", ASKED),
        ('banned.cards = ["Judge"]', "4 Mega Lucario ex MEG 77", set()),
    ],
)
def test_accepting_a_new_card_skips_no_house_rule(text, line, expected):
    assert after_accepting(league(text, date=LATER), line) == expected


def test_accepting_a_new_card_skips_no_rule_of_gym_leader_challenge():
    left = after_accepting(Checker("pokemon-glc", LATER), "1 Mega Dragonite ex ASC 152", "1 Dreepy TWM 128")
    assert left == OUT | {("one-type", "review")}


@pytest.mark.parametrize("text", ['allowed.sets = ["Base to Neo Destiny"]', "allowed.newest = 2002-03-01"])
@pytest.mark.parametrize(
    ("lines", "expected"),
    [("4 Darkness Energy N1 104", set()), ("8 Darkness Energy", ASKED), ("1 Fairy Energy", OUT)],
)
def test_a_retro_format_has_only_the_basic_energy_of_its_day(text, lines, expected):
    assert faults(judged(league(text, "pokemon-unlimited"), lines, "4 Sneasel N1 25")) == expected


@pytest.mark.parametrize("card", ["Charizard ex OBF 125", "Charizard ex SVP 56", "Charmander SVP 44"])
def test_a_promo_makes_no_card_legal_just_before_its_set(card):
    days = ("2023-08-11", "2023-08-25")
    assert [checker.look_up_card(Checker("pokemon-standard", day), card).verdict for day in days] == ["review", "legal"]


def test_a_later_card_is_not_called_a_promo():
    reason = checker.look_up_card(league("allowed.newest = 2022-08-18"), "Comfey LOR 79").reason
    assert "Comfey LOR 79 is a promo" not in reason and "SWSH242" in reason


@pytest.mark.parametrize(
    "limit", ['cards = { "Prime Catcher" = 2 }', 'cards = { "Ditto ◇" = 2 }', "each = { ace-spec = 2 }"]
)
def test_a_limit_that_could_have_no_effect_is_refused(limit):
    with pytest.raises(UsageError, match="holds it to one"):
        league(f"card-limit.{limit}", "pokemon-expanded")


def test_a_singleton_cube_has_any_number_of_basic_energy():
    rules = league('copy-limit = { max = 1, remedy = "Keep one." }', "pokemon-limited")
    assert [faults(judged(rules, f"{count} Iono", "1 Dreepy TWM 128", 40)) for count in (1, 2)] == [
        set(),
        {("copy-limit", "illegal")},
    ]


def test_house_rules_at_a_prerelease():
    added = Checker(own('allowed.also = ["Charizard BS 4"]', "pokemon-prerelease"), DAY, set="JTG")
    listed = league('allowed.sets = ["JTG"]', "pokemon-prerelease")
    assert [faults(judged(rules, "1 Charizard BS 4", "4 N's Zorua JTG 97", 40)) for rules in (added, listed)] == [
        set(),
        OUT,
    ]


@pytest.mark.parametrize("written", ["JGT", "Prismatic", "SV09"])
def test_a_mistyped_set_is_not_taken_for_a_new_one(written):
    with pytest.raises(UsageError, match="has no set"):
        Checker("pokemon-prerelease", LATER, set=written)


def test_a_leader_is_one_by_its_type_and_no_value_is_no_colour():
    rules = """game.id = "own"
        game.cards = "c.csv"
        game.zones.leader = { name = "Leader", kinds = ["leader"] }
        game.zones.main = { name = "Main", main = true, kinds = ["unit"] }
        rules.deck-size.zones = { leader.exactly = 1, main.exactly = 4 }
        rules.match-leader = { zone = "leader", attribute = "Colour" }"""
    cards = "Name,Type,Colour\nTest Chief,Leader,Red\nTest Scout,Unit,Red\nTest Drone,Unit,N/A"
    game = Checker(OwnFormat((Document("own.toml", rules.encode()), Document("c.csv", cards.encode()))))
    assert game.check_text("Leader\n1 Test Chief\n4 Test Drone").verdict == "legal"
    assert game.check_text("Leader\n1 Test Scout\nMain\n4 Test Drone").verdict == "illegal"
