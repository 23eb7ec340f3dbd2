"""Lists as people type them by hand. A judge would read each without asking, and so must we."""

import pytest

import card_db
import checker
from checker import Checker, accept_guesses, dismiss, doubts_in, to_dict
from tests.helpers import DAY, cards, deckcheck, faults, finding

RULES = Checker("pokemon-standard", DAY)
TOP, FOOT = "4 Dreepy TWM 128", "40 Psychic Energy"
LEGAL = "4 Dreepy TWM 128\n4 Iono\n52 Psychic Energy"


def between(text):
    return RULES.check_text(f"{TOP}\n{text}\n{FOOT}")


@pytest.mark.parametrize(
    ("meant", "ways"),
    {
        "3 Fire Energy": ["3 Fire", "3 fires", "Fire x3", "Fire Energy 3", "3 Energy - Fire", "3 basic fire energies"],
        "3 Metal Energy": ["3 Steel"],
        "2 Boss's Orders": ["2 Boss", "2 Bosses", "2 Boss's Orders - Ghetsis", "2 Boss's Orders (Ghetsis)"],
        "2 Night Stretcher": ["2 Stretcher", "2 night stretchers"],
        "2 Dragapult ex TWM 130": [
            "2 Dragapult TWM 130",
            "2 Dragapult V TWM 130",
            "2 Pult ex TWM 130",
            "2 Dragapult ex (Tera) TWM 130",
        ],
        "2 Teal Mask Ogerpon ex TWM 25": ["2 Ogerpon TWM 25"],
        "2 Drakloak TWM 129": [
            *("2 Drakloak 129 TWM", "2 TWM 129", "2 Drakloak, TWM, 129", "2 Drakloak (Twilight Masquerade, 129)"),
            *("Drakloak TWM 129 - 2", "Drakloak x2 TWM 129", "Drakloak TWM 129 two", "Drakloak TWM 129, qty 2"),
            *('2 Drakloak " 129', "2 Drakloak (Stage 1) TWM 129", "2 Drakloak 90HP TWM 129 $0.50"),
        ],
        "2 Drakloak TWM 129 [EN]": ["2 Drakloak TWM EN 129", "2 Drakloak H TWM EN 129/167"],
        "4 Judge": [
            *("Four copies of Judge", "playset of Judge", "Judge IIII", "4-Judge", "4/Judge", "4judge", "Judgex4"),
            *("4️⃣ Judge", '"4 Judge",', "(4) Judge (foil)", "3+1 Judge", "4 Judge (2 full art, 2 regular)"),
            *("4 Judge for disruption", "4 Judge (borrowed from Sam)", "4 Supporter Judge", "4 Judge reverse holo"),
        ],
        "1 Judge": ["Judge", "a Judge", "just one Judge"],
        "2 Judge|2 Iono": [
            *("2 Judge and 2 Iono", "2 Judge + 2 Iono", "Judge x2, Iono x2", "Judge 2, Iono 2", "2 Judge 2 Iono"),
            *(
                "2 each: Judge, Iono",
                "Judge and Iono x2 each",
                "Supporters: 2 Judge, 2 Iono",
                "For trainers I have 2 Judge and 2 Iono.",
            ),
        ],
        "3 Fire Energy|2 Water Energy": ['3 Fire Energy\n2 Water "', "3 Fire Energy\n2 Water ditto"],
        "1 Mew ex MEW 151|1 Ditto MEW 132": ["1 Mew ex MEW 151\n1 Ditto ” 132"],
        "2 Duskull PRE 35|1 Duskull SFA 18": ["3 Duskull (2 PRE 35, 1 SFA 18)"],
        "3 Duskull|2 Dusclops|1 Dusknoir": ["3-2-1 Duskull/Dusclops/Dusknoir"],
    }.items(),
)
def test_ways_to_write_cards(meant, ways):
    for text in ways:
        report = between(text)
        assert "|".join(f"{count} {label}" for count, label in cards(report)[1:-1]) == meant, text
        assert all(entry.sure for entry in report.entries) and not report.deck.questions, text


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2 Judge?",
            "2 Judge (maybe 3)",
            "2-3 Judge",
            "2 or 3 Judge",
            "2 Judge or Iono",
            "2 Judge/Iono",
            "3 Judge x2",
        ),
        *("2 Judge (1 is a proxy)", "2 Judge (and 1 gold)", "2 Judge (3 gold)", "2 Judge ~~Iono~~", "2 Dragapult"),
        *("2 Fire Energy Iono 2", "2 Energy Search (Pro) (maybe)", "2 Darkness Energy (Special)", '2 " " " " Zzqqx'),
    ],
)
def test_what_a_judge_would_ask_about_is_review_with_no_penalty(text):
    report = RULES.check_text(f"{TOP}\n{text}\n54 Psychic Energy")
    assert report.verdict == "review"
    assert not any(item.penalty for item in report.findings if "lacks a set" not in item.message)


@pytest.mark.parametrize(
    "above",
    [
        "Sam Smith",
        "Will Hunter",
        "Dana Smith",
        "Sam (age 9)",
        "Sam's Dreepy deck",
        "Hi Judge,",
        "My 60 card deck",
        "2026 Worlds",
    ],
)
@pytest.mark.parametrize(
    "below",
    ["60 in total", "=60", "I think that's 60", "Thanks, Sam", "See you at 10am", "4 Pokemon, 4 Trainers, 52 Energy"],
)
def test_writing_around_a_list_is_shown_and_changes_nothing(above, below):
    report = RULES.check_text(f"{above}\n{LEGAL}\n{below}")
    assert (report.verdict, report.total, set(report.deck.set_aside)) == ("legal", 60, {above, below})


def test_a_stated_total_that_disagrees_is_asked_about_and_hides_no_fault():
    assert "“Total 59” was set aside. The cards add up to 60." in RULES.check_text(f"{LEGAL}\nTotal 59").objections
    assert RULES.check_text(f"{LEGAL}\n1 Judge\nTotal 60").verdict == "illegal"


@pytest.mark.parametrize("change", ["Sorry, take out the Judge", "-1 Judge", "1 Judge out", "PS remove one card"])
def test_a_change_in_words_holds_a_fault_back_until_it_is_settled(change):
    report = RULES.check_text(f"{LEGAL}\n1 Judge\n{change}")
    assert report.verdict == "review" and not any(item.penalty for item in report.findings)
    assert to_dict(report)["questions"][0]["why"].startswith("It ")
    assert accept_guesses(RULES, report).questions == report.deck.questions
    assert RULES.judge(dismiss(report.deck, report.deck.questions[0])).verdict == "illegal"


def test_a_line_with_no_count_is_one_card_with_a_note():
    report = RULES.check_text(f"{TOP}\nJudge\nIono\n54 Psychic Energy")
    assert report.verdict == "legal" and finding(report, "assumed-count").entries == (1, 2)


def test_a_count_of_zero_is_shown_and_not_counted():
    report = RULES.check_text(f"{LEGAL}\n0 Battle VIP Pass")
    assert (report.verdict, [line.text for line in report.deck.struck]) == ("legal", ["0 Battle VIP Pass"])


def test_a_sideboard_is_one_question_in_a_game_that_has_none():
    deck = RULES.check_text(f"{LEGAL}\n\nSideboard\n2 Judge\n1 Iono").deck
    assert (deck.total, len(deck.struck), len(deck.questions)) == (60, 2, 1)


def test_an_evolution_line_is_offered_for_confirmation():
    report = RULES.check_text("4-4-2 Dragapult ex TWM 130\n50 Psychic Energy")
    guesses = [(4, "Dreepy TWM 128"), (4, "Drakloak TWM 129"), (2, "Dragapult ex TWM 130")]
    assert report.verdict == "review" and [doubt.guess for doubt in doubts_in(report)] == guesses
    assert RULES.judge(accept_guesses(RULES, report)).verdict == "legal"


def test_two_lists_are_never_one_sum():
    assert faults(RULES.check_text(f"{LEGAL}\n\n{LEGAL}")) == {("several-lists", "review")}


def test_the_command_line_shows_what_was_set_aside_and_no_guess_as_a_card():
    text = f"Table 4\n{TOP}\n4 Iono (borrowed from Sam)\n12 Mill Road\n52 Psychic Energy"
    printed = deckcheck("check", "--format", "pokemon-standard", "--date", DAY, "-", stdin=text.encode()).stdout
    assert "Set aside: Table 4 | borrowed from Sam" in printed and "12  “Mill Road”" in printed


CHARACTERS = [name for name in card_db.store.built_in("veefriends").names if "Rare" not in name and name != "Gift Goat"]
POINTS = {"Epic": 4, "Very Rare": 3, "Rare": 2, "Core": 0}


def veefriends(rares):
    """Fifteen Rarity Points with two Rares."""
    rarities = ["Epic", "Epic", "Very Rare", *["Rare"] * rares, *["Core"] * 20]
    return list(zip(CHARACTERS[::9][:20], rarities, strict=False))


@pytest.mark.parametrize(("rares", "verdict"), [(2, "legal"), (3, "illegal")])
class TestVeeFriends:
    @pytest.mark.parametrize(
        "form",
        [
            *(
                "[{r}] {n}",
                "{r}: {n}",
                "{n} | {r} | {p}",
                "{n} - {r} {p}",
                "{n} ({r}, {p} RP)",
                "{n} - {p} pts",
                "{n} // {r}",
            ),
            *(
                "{i}) {n} - {r} - {p}",
                "one {r} {n}",
                "PSA 9 {n} ({r})",
                "{n} ({r}, CGC 9.5)",
                "PSA GEM MT 10 {n} - {r}",
                "{n} ({r}, graded CGC 9.5, cert #4021733185)",
                "S2 {n} {r}",
                "{n} {r} #{i}",
            ),
        ],
    )
    def test_a_rarity_in_any_place(self, form, rares, verdict):
        lines = [form.format(i=i, n=n, r=r, p=POINTS[r]) for i, (n, r) in enumerate(veefriends(rares), 1)]
        assert checker.check_text("\n".join(lines), "veefriends").verdict == verdict

    @pytest.mark.parametrize(
        "heading", ["{r}s:\n", "## {r} cards ({k})\n", "{r} ({p} RP each)\n", "{k} {r}\n", "{r}: "]
    )
    def test_a_rarity_as_a_heading(self, heading, rares, verdict):
        groups = {rarity: [n for n, r in veefriends(rares) if r == rarity] for rarity in POINTS}
        joint = "\n" if heading.endswith("\n") else ", "
        blocks = [heading.format(r=r, k=len(own), p=POINTS[r]) + joint.join(own) for r, own in groups.items()]
        assert checker.check_text("\n".join(blocks), "veefriends").verdict == verdict


@pytest.mark.parametrize("graders", [["PSA 10"] * 19 + ["CGC 9"], ["PSA 10"] + [""] * 19])
def test_slabs_that_may_be_mixed_are_asked_about(graders):
    lines = [f"{name} - {rarity} {grade}" for (name, rarity), grade in zip(veefriends(2), graders, strict=True)]
    report = checker.check_text("\n".join(lines), "veefriends")
    assert report.verdict == "review" and "slabs" in report.objections[0]


MARKET = [
    f"{word} Frigate"
    for word in [
        "Amber",
        "Cobalt",
        "Silent",
        "Rogue",
        "Heavy",
        "Swift",
        "Broken",
        "Distant",
        "Hollow",
        "Iron",
        "Lunar",
        "Pale",
    ]
]
ZONES = "Starbase\nHome Anchor\nOuter regions\nNorth Reach\nFar Drift\nEmber Belt\nMarket\n"


@pytest.mark.parametrize(("last", "verdict"), [(4, "legal"), (3, "illegal"), (5, "illegal")])
@pytest.mark.parametrize(
    ("top", "form", "foot"),
    [
        (ZONES, "{n} {c}", ""),
        (ZONES, "{i}. {n} x{c}", "Thanks,\nSam Smith"),
        (ZONES, "{c} {n} (Ship)", "Side deck: none"),
        ("My starbase is Home Anchor\nRegions: North Reach, Far Drift and Ember Belt\nDeck\n", "{c}-{n}", ""),
        (ZONES, "{c} {n} (1 foil)", "Sideboard (13)\nShips (8):\n4 Alpha\n4 Bravo\n\nNews (5):\n4 Flash\n1 Scoop"),
        (ZONES, "{c}x {n}", "4. Side deck\na) Ships\n4x Alpha\n4x Bravo\nb) News\n4x Flash\n1x Scoop"),
        (ZONES, "{c} copies of {n}", "SB: 4 Alpha\nSB: 4 Bravo\nSB: 4 Flash\nSB: 1 Scoop"),
    ],
)
def test_eve_habits(top, form, foot, last, verdict):
    market = [*((4, name) for name in MARKET), (last, "Call to Arms")]
    lines = [form.format(i=i, c=c, n=n) for i, (c, n) in enumerate(market, 1)]
    assert checker.check_text(top + "\n".join(lines) + "\n\n" + foot, "eve-classic").verdict == verdict


def test_a_name_keeps_its_commas_on_a_line_of_several():
    names = ["Wise Wasp", "Very, Very, Very, Very, Lucky Black Cat", "Toronto & St. Louis"]
    report = checker.check_text(f"The rest are all core: {names[0]}, {names[1]} and {names[2]}", "veefriends")
    assert cards(report) == [(1, f"{name} - Core") for name in names]


def test_a_column_for_the_side_deck():
    report = checker.check_text("Card,Type,Main,Side\nAmber Frigate,Ship,3,1\nFlash,News,,4", "eve-classic")
    assert [(entry.count, entry.zone) for entry in report.entries] == [
        (3, "market"),
        (1, "side-deck"),
        (4, "side-deck"),
    ]


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        *((ditto, "illegal") for ditto in ('4 "', "4 ”", '4 " "', "4 〃", '4 -"-')),
        *((unclear, "review") for unclear in ('4"', "4 🔥", "4 ⚡", "4 ...", "4 ___", "4 -||-")),
        *((subtotal, "legal") for subtotal in ("4", "(4)", "= 4", "____ 4", "4 ✓")),
    ],
)
def test_a_count_beside_a_sign_is_no_subtotal_even_if_it_fits(line, verdict):
    assert RULES.check_text(f"{TOP}\n{line}\n56 Psychic Energy").verdict == verdict


def test_ditto_marks_in_a_table_are_no_quotation_marks():
    rows = ["Type|Card|Print|Qty", "Pokémon|Dreepy|TWM 128|2", '"|Duskull|PRE 35|2', '"|"|SFA 18|"']
    report = RULES.check_text("\n".join(f"| {row.replace('|', ' | ')} |" for row in rows))
    assert cards(report) == [(2, "Dreepy TWM 128"), (2, "Duskull PRE 35"), (2, "Duskull SFA 18")]


def test_a_legend_is_no_card():
    lines = [f"[{rarity[0]}] {name}" for name, rarity in veefriends(2)]
    text = "\n".join(["Key: C = Core, R = Rare, V = Very Rare, E = Epic", *lines, "Points used: 15/15"])
    assert checker.check_text(text, "veefriends").verdict == "legal"
