"""Wherever a card is written it is noticed, and writing that is no card never makes a deck illegal."""

import csv
import io
import json
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import card_db
from checker import Checker, Document, Failure
from tests.helpers import DAY, sample_text

FORMATS = {"pokemon-standard": "pokemon", "veefriends": "veefriends", "eve-classic": "eve"}
checker_for = cache(lambda format: Checker(format, DAY))
each_format = pytest.mark.parametrize("format", FORMATS)
seeded = settings(max_examples=150)  # conftest.py fixes the seed


@cache
def verdict(format, text):
    """That of the file's one list. A file that is refused, or holds several, has none."""
    results = list(checker_for(format).check_each([Document("list", text.encode())]))
    return results[0].verdict if len(results) == 1 and not isinstance(results[0], Failure) else None


@cache
def legal_lines(format):
    lines = [line for line in sample_text(f"{FORMATS[format]}-legal").splitlines() if not line.startswith("#")]
    assert verdict(format, "\n".join(lines)) == "legal"
    return lines


@cache
def legal_rows(format):
    rules = checker_for(format)
    entries = rules.check_text("\n".join(legal_lines(format))).entries
    return [{"count": entry.count, "name": entry.card.label, "section": entry.zone or ""} for entry in entries]


@cache
def counted_cards(format):
    if format == "eve-classic":  # with no catalogue, a name is known by its capitals or by being on the list
        names = [row["name"] for row in legal_rows(format)] + ["Amber Frigate", "Lone Wolf"]
    else:
        catalogue = card_db.store.built_in(FORMATS[format])
        names = sorted({card.name for card in catalogue if card.mark >= "F" or not card.set})
    forms = st.sampled_from(["{0} {1}", "{0}x {1}", "{1} x{0}"])
    return st.builds(str.format, forms, st.integers(1, 4), st.sampled_from(names))


def as_csv(rows):
    writer = csv.DictWriter(buffer := io.StringIO(), list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows(rows)
    return buffer.getvalue()


ALONE = ["# {}", "// {}", "({})", "[{}]", "Note: {}", "Name: {}", "Event: {}", "Deck name: {}", "Table: {}", "~~{}~~"]
ALONE += ["PS I also play {}", "Thanks! {}", "Total: {}", "Maybe: {}", "<!-- {} -->", "Sleeves: {}", "Hi, {} please"]
BESIDE = [" // {}", " # {}", " ({})", " [{}]", " <{}>", " (foil) ({})", " ~~{}~~", " - note: {}"]
LABELS = ["Notes", "Comment", "Price", "ID", "Type", "Rarity", "Language", "Owner", "Extra", "Foil", "Set", "Number"]


@each_format
@seeded
@given(data=st.data())
def test_a_card_on_a_line_of_other_writing_is_never_legal(format, data):
    lines = legal_lines(format)
    at, card = data.draw(st.integers(0, len(lines))), data.draw(counted_cards(format))
    line = data.draw(st.sampled_from(ALONE)).format(card)
    assert verdict(format, "\n".join([*lines[:at], line, *lines[at:]])) != "legal"


@each_format
@seeded
@given(data=st.data())
def test_a_card_at_the_end_of_any_line_is_never_legal(format, data):
    lines = list(legal_lines(format))
    at, card = data.draw(st.integers(0, len(lines) - 1)), data.draw(counted_cards(format))
    lines[at] += data.draw(st.sampled_from(BESIDE)).format(card)
    assert verdict(format, "\n".join(lines)) != "legal"


@each_format
@pytest.mark.parametrize("write", [as_csv, json.dumps])
@seeded
@given(data=st.data())
def test_a_card_in_a_spare_cell_or_its_heading_is_never_legal(format, write, data):
    rows = [dict(row) for row in legal_rows(format)]
    assert verdict(format, write(rows)) == "legal"
    card = data.draw(counted_cards(format))
    label, value = data.draw(
        st.tuples(st.sampled_from(LABELS), st.just(card)) | st.tuples(st.just(card), st.sampled_from(["x", "", "no"]))
    )
    data.draw(st.sampled_from(rows))[label] = value
    assert verdict(format, write(rows)) != "legal"


@each_format
@seeded
@given(data=st.data())
def test_a_card_under_any_key_beside_the_list_is_never_legal(format, data):
    card, key = data.draw(counted_cards(format)), data.draw(st.sampled_from(["note", "name", "title", "event", "x"]))
    extra = data.draw(st.sampled_from([{key: card}, {key: [card]}, {key: {"text": card}}, {card: None}, {card: "yes"}]))
    assume(format != "eve-classic" or extra != {key: [card]})  # that is a card of the market, which has no upper limit
    assert verdict(format, json.dumps({"cards": legal_rows(format), **extra})) != "legal"


WORDS = [
    "in",
    "total",
    "cards",
    "Age",
    "Table",
    "years",
    "old",
    "Road",
    "Mill",
    "Sample",
    "Player",
    "thanks",
    "see",
    "you",
]
WORDS += [
    "at",
    "round",
    "wins",
    "Subtotal",
    "Junior",
    "Saturday",
    "sleeves",
    "dice",
    "coins",
    "août",
    "of",
    "my",
    "Room",
]
WORDS += [
    "Pokémon",
    "Trainers",
    "Energy",
    "deck",
    "list",
    "points",
    "Total:",
    "-",
    "x",
    "Stage",
    "Basic",
    "Zzqqx",
    "ABC",
]
numbers = (st.integers(0, 70) | st.sampled_from([2026, 1234567])).map(str)
no_card = st.lists(st.sampled_from(WORDS) | numbers, min_size=1, max_size=5).map(" ".join)


@pytest.mark.parametrize("format", ["pokemon-standard", "veefriends"])
@settings(seeded, max_examples=600)
@given(line=no_card, data=st.data())
def test_a_line_that_names_no_card_never_makes_a_deck_illegal(format, line, data):
    lines = legal_lines(format)
    at = data.draw(st.integers(0, len(lines)))
    assert verdict(format, "\n".join([*lines[:at], line, *lines[at:]])) in ("legal", "review")


@pytest.mark.parametrize(
    "line",
    ["60 in total", "Age: 12", "Table 4", "12 years old", "Thanks! See you at 10", "15 août 2026", "2 friends coming"],
)
def test_nor_with_no_catalogue_if_it_is_not_shaped_like_a_name(line):
    lines = legal_lines("eve-classic")
    for at in range(len(lines) + 1):
        assert verdict("eve-classic", "\n".join([*lines[:at], line, *lines[at:]])) in ("legal", "review"), at
