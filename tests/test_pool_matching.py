"""Each copy in a Limited deck needs a copy of its own in the pool, and a doubt stays on its line."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker import Document, EventError, legality_doubts_in, remedy_choices, replace_with_energy
from checker.rules.sharing import short_groups
from tests.helpers import faults, finding, shared_checker
from tests.test_pools import DECK, event, give, status  # noqa: F401 - a fixture
from tests.test_readiness import JUDGE, ZOE, hand_in, with_roster

GRASS, DRAGON = "Applin TWM 17", "Applin TWM 126"


def sealed(pool, *lines):
    rules = shared_checker("pokemon-sealed").with_pool(Document.from_text("\n".join(pool)))
    energy = 40 - sum(int(line[0]) for line in lines)
    return rules, rules.check_text("\n".join([*lines, f"{energy} Psychic Energy"]))


@pytest.mark.parametrize(
    ("pool", "lines", "message"),
    [
        (["2 Applin"], [f"2 {GRASS}", f"2 {DRAGON}"], "The deck has 4 Applin; the pool has 2."),
        (["2 Applin"], [f"1 {GRASS}", f"1 {DRAGON}"], None),
        (["1 Applin", f"1 {GRASS}"], [f"1 {GRASS}", f"1 {DRAGON}"], None),
        (["1 Applin", f"1 {GRASS}"], [f"2 {GRASS}", f"1 {DRAGON}"], "The deck has 3 Applin; the pool has 2."),
        (["1 Applin", f"3 {GRASS}"], [f"1 {GRASS}", f"2 {DRAGON}"], "The deck has 2 Applin; the pool has 1."),
        ([f"1 {GRASS}", f"1 {DRAGON}"], ["1 Applin", f"1 {GRASS}"], None),
        ([f"1 {GRASS}", f"1 {DRAGON}"], ["2 Applin", f"1 {GRASS}"], "The deck has 3 Applin; the pool has 2."),
        ([f"1 {GRASS}"], [f"1 {GRASS}", "1 Carmine", "2 Carmine"], "The deck has 3 Carmine; the pool has 0."),
    ],
)
def test_a_pool_line_with_no_number_is_counted_once(pool, lines, message):
    _, report = sealed(pool, *lines)
    found = [(own.level, own.message) for own in report.findings if own.rule == "not-in-pool"]
    assert found == ([("illegal", message)] if message else [])


def test_the_remedy_asks_which_print_stays_and_takes_only_the_excess():
    rules, report = sealed(["3 Applin"], f"2 {GRASS}", f"2 {DRAGON}")
    assert [own.entries for own in remedy_choices(rules, report.deck)] == [(0, 1)]
    mended = replace_with_energy(rules, report.deck, "Water", keep=[1])
    assert [entry.count for entry in mended.entries] == [1, 2, 36, 1] and not faults(rules.judge(mended))


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.sets(st.integers(0, 3))), max_size=5),
    st.lists(st.integers(0, 3), min_size=4, max_size=4),
)
def test_the_groups_are_short_by_as_much_as_the_worst_set_of_lines(lines, held):
    def shortage(group):
        return sum(lines[at][0] for at in group) - sum(
            held[own] for own in set().union(*(lines[at][1] for at in group))
        )

    wanted, fits = ({at: line[part] for at, line in enumerate(lines)} for part in (0, 1))
    groups = short_groups(wanted, dict(enumerate(held)), fits)
    worst = max(shortage(own) for size in range(len(lines) + 1) for own in combinations(wanted, size))
    assert all(shortage(group) > 0 for group in groups) and sum(map(shortage, groups)) == worst


@pytest.mark.parametrize(
    "unclear",
    ["1 Blorp", "1 Iono ?", "1 Iono?", "1 Iono x3", "1 Ball", "Blorp", "1 Iono (proxy)", "1 Imakuni? ?", "1 Blorp ??"],
)
def test_saving_a_pools_text_unchanged_spreads_no_doubt(event, unclear):  # noqa: F811
    holds, lacks = hand_in(event, ZOE, DECK), hand_in(event, ZOE, DECK.replace("2 Carmine", "2 Crispin"))
    texts = [f"3 Dreepy TWM 128\n{unclear}\n2 Carmine"]
    for _ in range(4):
        pool = give(event, ZOE, texts[-1])
        assert pool.doubts and (status(event, holds), status(event, lacks)) == ("legal", "review")
        texts.append(pool.text)
    assert texts[-1] == texts[-2] and "? ?" not in texts[-1].replace("Imakuni?", "")


@pytest.mark.parametrize("unclear", ["1 Blorp ?", "1 Blorp (proxy)", "1 Blorp or Blip"])
def test_no_doubt_spreads_in_a_game_with_no_catalogue(tmp_path, unclear):
    eve, texts = with_roster(tmp_path / "eve.sqlite", "eve-limited"), [f"3 Rifter\n{unclear}\n2 Big Ship"]
    eve.add([Document.from_text("3 Rifter\n2 Big Ship")], player=ZOE)
    for _ in range(4):
        pool = give(eve, ZOE, texts[-1])
        judged_by = eve.lists.checker_of(eve.lists.of_player(ZOE)[0]).conditions.pool
        assert pool.doubts and {"Rifter", "Big Ship"} <= {entry.name for entry in judged_by.entries if entry.sure}
        texts.append(pool.text)
    assert texts[-1] == texts[-2]


def test_a_marked_line_stays_in_doubt_and_costs_no_card_that_the_pool_shows(event):  # noqa: F811
    number = hand_in(event, ZOE, "3 Dreepy TWM 128\n4 Carmine\n33 Psychic Energy")
    assert give(event, ZOE, "3 Dreepy TWM 128\n2 Carmine ?").text == "3 Dreepy TWM 128\n2 Carmine ?"
    seen = event.lists.open(number)
    (excess,) = legality_doubts_in(seen.report)
    event.lists.rule_illegal(seen, excess, JUDGE, "Only two were opened")
    event.lists.replace_with_energy(event.lists.open(number), "Water", JUDGE)
    seen = event.lists.open(number)
    assert [entry.count for entry in seen.report.entries] == [3, 2, 33, 2] and status(event, number) == "review"
    assert legality_doubts_in(seen.report) == []
    with pytest.raises(EventError):
        event.lists.rule_illegal(seen, finding(seen.report, "not-in-pool"), JUDGE, "No")
    give(event, ZOE, "3 Dreepy TWM 128\n2 Carmine")
    assert status(event, number) == "legal"
