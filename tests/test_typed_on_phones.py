"""Lists whose numbers and headings can be taken two ways. None may be called illegal on the wrong one."""

import pytest

from checker import Document, NoListFound, doubts_in
from tests.helpers import deck_of, sample_text, shared_checker

FRIENDS = [line.partition(" - ")[0] for line in sample_text("veefriends-legal").splitlines()[2:]]
MARKET = "\n".join(f"4 Example {letter * 5}" for letter in "ABCDEFGHIJKLM")
BASE, REGIONS = "Starbase\nExample Station", "Outer regions\nNorth\nRim\nVoid"


def veefriends(*lines):
    return shared_checker("veefriends").check_text("\n".join(lines))


def eve(*parts):
    return shared_checker("eve-classic").check_text("\n\n".join(parts))


def pokemon(eight_cards):
    return shared_checker("pokemon-standard").check_text(f"4 Dreepy TWM 128\n{eight_cards}\n48 Psychic Energy")


@pytest.mark.parametrize(
    "rares",
    [
        "3 rares - {}, {} & {}\n17 core: {rest}",
        "RARE (2 each)\n{}\n{}\n{}\nCORE (0 each)\n{rest}",
        "Rare - 2 each: {}, {}, {}\nCore: {rest}",
    ],
)
def test_the_number_in_a_raritys_heading_is_no_count_of_copies(rares):
    report = veefriends(rares.format(*FRIENDS[:3], rest=", ".join(FRIENDS[3:])))
    assert report.verdict == "legal" and dict(report.sections) == {"Core": 17, "Rare": 3}


@pytest.mark.parametrize(
    "rares",
    ["Rare - 2 copies each\n{}\n{}", "Rares, 2 of each:\n{}\n{}", "Rare x2 each\n{}\n{}", "Rares: 2x each {}, {}"],
)
def test_a_number_that_says_copies_is_no_price(rares):
    report = veefriends(rares.format(*FRIENDS[:2]), "Core", *FRIENDS[2:])
    assert (report.verdict, report.total) == ("illegal", 22)


@pytest.mark.parametrize("numbered", [range(16, 21), range(18, 21), range(2, 7)])
def test_only_some_rows_may_be_numbered(numbered):
    rows = (f"{at}. {name}" if at in numbered else name for at, name in enumerate(FRIENDS, 1))
    assert veefriends(*rows).verdict == "legal"


def test_a_number_in_brackets_begins_no_row():
    assert veefriends(*(f"{at}. {name} (PSA 10) Core" for at, name in enumerate(FRIENDS, 1))).verdict == "legal"


def test_a_column_of_card_numbers_holds_no_counts_where_a_deck_has_one_of_each():
    assert veefriends("Character,Card number", *(f"{name},{3 * at}" for at, name in enumerate(FRIENDS, 1))).total == 20
    assert veefriends("Character,Number", *(f"{name},{at}" for at, name in enumerate(FRIENDS, 30))).total == 20
    counts = [f"{name},{1 if at else 2}" for at, name in enumerate(FRIENDS)]
    assert veefriends("Character,Number", *counts).verdict == "illegal"


def test_a_card_with_a_time_is_no_sender():
    assert veefriends(*FRIENDS[1:], f"{FRIENDS[0]} — Today at 10:14").verdict != "illegal"


def test_a_total_may_have_an_emoji():
    assert shared_checker("pokemon-standard").check_text(f"{deck_of(60)}\n60 👍").verdict == "legal"


@pytest.mark.parametrize("line", ["{points} {name}", "({points}) {name}", "{points} {rarity} - {name}"])
def test_a_price_before_the_rarer_cards_is_asked_about(line):
    prices = zip(FRIENDS, (5, 4, 2), ("Spectacular", "Epic", "Rare"), strict=False)
    report = veefriends(*(line.format(name=n, points=p, rarity=r) for n, p, r in prices), *FRIENDS[3:])
    assert report.verdict == "review" and [doubt.entry for doubt in doubts_in(report)] == [0, 1, 2]


@pytest.mark.parametrize("line", ["2x {}", "2 {} - Epic", "2 {} - Core", "6 {}"])
def test_a_number_that_is_no_price_counts_copies(line):
    assert veefriends(line.format(FRIENDS[0]), *FRIENDS[1:]).verdict == "illegal"


def test_numbered_names_may_share_a_line():
    rows = [f"{number}. {name}" for number, name in enumerate(FRIENDS, 1)]
    assert veefriends(" ".join(rows)).verdict == "legal"
    assert veefriends(*map("    ".join, zip(rows[:10], rows[10:], strict=True))).verdict == "legal"


@pytest.mark.parametrize(
    ("word", "rarity"),
    [("spectaclar", "Spectacular"), ("very rate", "Very Rare"), ("epix", "Epic"), ("holo", "Spectacular")],
)
def test_a_misspelt_rarity_is_offered_and_not_dropped(word, rarity):
    (doubt,) = doubts_in(veefriends(f"{FRIENDS[0]} {word}", *FRIENDS[1:]))
    assert doubt.offers[0] == (1, f"{FRIENDS[0]} - {rarity}")


@pytest.mark.parametrize(
    "top",
    [
        ("SB: Example Station", REGIONS),
        (BASE, "ORs: North, Rim, Void"),
        (BASE, "Outer\nNorth\nRim\nVoid"),
        (BASE, "Outer regions: North Rim Void"),
    ],
)
def test_a_zone_that_may_stand_under_a_heading_we_do_not_know_is_no_fault(top):
    assert eve(*top, f"Market\n{MARKET}").verdict == "review"


def test_a_zone_may_be_named_beside_its_card_or_with_a_letter_missing():
    assert eve("Example Station (starbase)", REGIONS, f"Market\n{MARKET}").verdict == "legal"
    assert eve(BASE, REGIONS.replace("regions", "regons"), f"Market\n{MARKET}").verdict == "legal"


@pytest.mark.parametrize("top", [BASE, REGIONS])
def test_a_zone_that_is_plainly_missing_is_a_fault(top):
    assert eve(top, f"Market\n{MARKET}").verdict == "illegal"


def test_an_unknown_heading_over_the_market_does_not_put_each_card_in_doubt():
    report = eve(BASE, REGIONS, f"Marketplace\n{MARKET}")
    assert report.verdict == "review" and all(entry.count_sure for entry in report.entries if entry.count == 4)


@pytest.mark.parametrize(
    "eight_cards",
    [
        "Judge and Iono x2\n4 Arven",
        "4 Iono\n4 Arven\nalso 1 May",
        "4x: Iono PAL 185, PAF 80\n4 Arven",
        "4 Iono\n4 Arven\nall proxies — 10:14",
        "4 Iono\nfor Arven",
        "4 Iono\n$ Arven",
        "4 Iono\n4 Charmander:\n3 Charmander PAF 7\n1 Charmander MEW 4",
        "4 Iono\n4 MEW 4",
        "4 Iono\n2 Stadiums\nArtazon\n2 Arven",
    ],
)
def test_a_pokemon_line_with_two_readings_is_asked_about(eight_cards):
    assert pokemon(eight_cards).verdict == "review"


@pytest.mark.parametrize(
    "eight_cards",
    [
        "4x: Professor's Research, Professor Sada\n4 Arven",
        "**4 Iono\n4 Arven PAF 235**",
        "4 Iono\nSam — Today at 3:11 PM\n4 Arven",
    ],
)
def test_what_a_judge_reads_at_once_is_no_question(eight_cards):
    assert pokemon(eight_cards).verdict == "legal"


def test_a_bare_hash_beside_a_column_of_card_numbers_heads_the_counts():
    table = "Card,Set,Card #,#\nDreepy,TWM,128,4\nIono,PAL,185,4\nPsychic Energy,SVE,5,52"
    assert shared_checker("pokemon-standard").check(Document.from_text(table)).verdict == "legal"


def test_a_link_alone_is_told_that_it_is_not_opened():
    with pytest.raises(NoListFound, match="opens no links"):
        shared_checker("pokemon-standard").check_text("https://example.org/decks/123")


@pytest.mark.parametrize("line", ["swap Dawn for Judge", "~~4 Judge~~"])
def test_a_change_or_a_struck_card_is_one_question_and_no_card(line):
    report = pokemon(f"4 Iono\n{line}\n4 Arven")
    assert report.total == 60 and [question.written for question in report.deck.questions] == [line]


@pytest.mark.parametrize("line", ["{} ®", "{}®", "{} €", "{}**", "{}****"])
def test_a_sign_that_may_be_a_rarity_does_not_pass_for_core(line):
    assert [doubt.entry for doubt in doubts_in(veefriends(line.format(FRIENDS[0]), *FRIENDS[1:]))] == [0]


@pytest.mark.parametrize("line", ["**{}**", "{} 5 €", "{} €5"])
def test_bold_type_and_a_price_are_no_rarity(line):
    assert veefriends(line.format(FRIENDS[0]), *FRIENDS[1:]).verdict == "legal"


def test_a_remark_below_the_list_that_adds_to_it_is_asked_about():
    for remark in (
        "the first 4 are epics",
        "5 Spectacular",
        "Epic x4",
        "4 Epics\n2 Rares",
        f"Epics: {FRIENDS[0]}, {FRIENDS[1]}",
    ):
        assert veefriends(*FRIENDS, "", remark).verdict == "review"
    assert veefriends(*FRIENDS, "", "Rare = 2", "Epic = 4").verdict == "legal"
    for remark in ("plus a couple of energy", "subject to change"):
        assert shared_checker("pokemon-standard").check_text(f"{deck_of(60)}\n\n{remark}").verdict == "review"
