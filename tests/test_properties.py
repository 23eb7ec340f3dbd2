import json
import re
from functools import cache

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import card_db
from checker import Checker, Document, InputError
from tests.helpers import DAY, sample_text

POKEMON = card_db.store.built_in("pokemon")
RECENT = [str(card) for card in POKEMON if card.mark >= "F"]
NAMES = sorted({card.name for card in POKEMON if card.mark >= "F"})
CHARACTERS = [name for name in card_db.store.built_in("veefriends").names if name != "Gift Goat"]
LEGAL = [line for line in sample_text("pokemon-legal").splitlines() if line[:1].isdigit()]
POINTS = {"Core": 0, "Rare": 2, "Very Rare": 3, "Epic": 4, "Spectacular": 5}
any_card = st.sampled_from(RECENT) | st.sampled_from(NAMES) | st.sampled_from(["Zzqqx ABC 9", "Rare Cnady", "Boss"])
checker_for = cache(lambda format: Checker(format, DAY))


def verdict(lines, format="pokemon-standard"):
    return checker_for(format).check_text("\n".join(lines)).verdict


@st.composite
def decks(draw):
    lines = draw(st.lists(st.tuples(st.integers(1, 5), any_card), max_size=4))
    filler = 56 - sum(count for count, _ in lines) + draw(st.sampled_from([0, 0, 0, 0, 1, -1]))
    return [f"{count} {card}" for count, card in [(4, "Dreepy TWM 128"), *lines, (filler, "Psychic Energy")]]


@pytest.mark.parametrize("wanted", ["legal", "illegal", "review"])
def test_the_decks_get_each_verdict(wanted):
    """Else the properties below could hold of a checker that says the same of all."""
    assert find(decks(), lambda lines: verdict(lines) == wanted, settings=settings(phases=[Phase.generate]))


@given(decks(), st.data())
def test_line_order_never_changes_a_verdict(lines, data):
    assert verdict(data.draw(st.permutations(lines))) == verdict(lines)


@given(decks(), st.sampled_from([str.upper, str.lower, str.swapcase, str.title]))
def test_letter_case_never_changes_a_verdict(lines, change):
    def changed(line):
        return "".join(part if part in ("ex", "EX") else change(part) for part in re.split(r"\b(ex|EX)\b", line))

    assert verdict(map(changed, lines)) == verdict(lines)


@given(decks(), st.data())
def test_splitting_a_line_never_changes_a_verdict(lines, data):
    line = data.draw(st.sampled_from([line for line in lines if not line.startswith("1 ")]))
    count, card = line.split(" ", 1)
    part = data.draw(st.integers(1, int(count) - 1))
    at = lines.index(line)
    assert verdict([*lines[:at], f"{part} {card}", *lines[at + 1 :], f"{int(count) - part} {card}"]) == verdict(lines)


@given(any_card, st.sampled_from(["1 {}", "{}", "{} x1", "- 1x {}"]), st.integers(0, len(LEGAL)))
def test_a_61st_card_is_never_legal(card, form, at):
    assert verdict(LEGAL) == "legal"
    assert verdict([*LEGAL[:at], form.format(card), *LEGAL[at:]]) != "legal"


@given(st.sampled_from([name for name in NAMES if f"Basic {name}" not in POKEMON.aliases["en"]]), st.data())
def test_a_fifth_copy_is_never_legal(name, data):
    copies = data.draw(st.lists(st.sampled_from([name, *map(str, POKEMON.prints(name))]), min_size=5, max_size=5))
    assert verdict(["1 Dreepy TWM 128", *(f"1 {copy}" for copy in copies), "54 Psychic Energy"]) != "legal"


@given(
    st.lists(st.sampled_from(CHARACTERS), min_size=20, max_size=20, unique=True),
    st.lists(st.sampled_from(list(POINTS)), max_size=8),
    st.sampled_from(["{} - {}", "{} ({})", "{1} {0}", "{} {}", "1 {}, {}"]),
)
def test_a_sixteenth_rarity_point_is_never_legal(names, rarities, form):
    lines = [form.format(name, rarity) for name, rarity in zip(names, [*rarities, *["Core"] * 20], strict=False)]
    assert verdict(lines, "veefriends") == ("legal" if sum(map(POINTS.get, rarities)) <= 15 else "illegal")


PIECES = ["4", "0", "-1", "9" * 30, "x", " ", "\n", ",", ";", "\t", '"', ":", "(", "]", "{R}", "²", "٣", "/", "#", "."]
PIECES += ["Dreepy", "TWM", "Name", "Count", "Energy", "Market", "Rare", "Wise Wasp", "<deck>", "☆", "\0", "sep="]
json_values = st.recursive(
    st.sampled_from([None, True, 4, -1, 1e400, "", "Iono"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["name", "count", "player", "set", "x"]), inner),
)


@pytest.mark.parametrize("format", ["pokemon-standard", "veefriends", "eve-classic"])
@given(
    data=st.binary(max_size=60)
    | st.lists(st.sampled_from(PIECES), max_size=30).map(lambda parts: "".join(parts).encode())
    | json_values.map(lambda value: json.dumps(value).encode())
)
def test_nonsense_is_refused_or_not_legal(format, data):
    try:
        assert checker_for(format).check(Document("fuzz", data)).verdict != "legal"
    except InputError as error:
        assert str(error)
