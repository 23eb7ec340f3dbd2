"""The line that a row of a table, or a card's object in a JSON or XML file, makes."""

import re
from collections.abc import Sequence

from checker.lists.columns import Column, column_called, plain
from checker.lists.part_names import is_deck_or_part, is_outside_the_deck, means_the_deck
from checker.model import CardFields, Cell, Line, Player

Value = tuple[Column, str]
COUNT = re.compile(r"[x×]?\s*(\d{1,2})\s*[x×]?([.,]0+)?", re.IGNORECASE)
TICK = re.compile(r"(?i)[xy✓✔☑✅]|yes|true|ja|oui|s[ií]")
NO_COUNT = "Its count is empty."
EMPTY = "empty"  # the label of a heading or a key with nothing under it
_CODE = re.compile(r"#?([A-Za-z]{1,6}\d{0,3}(pt5|\.5)?[- _/]?)?[A-Za-z]{0,4}\d+[a-z]?(/\w+)?|[\da-f-]{20,}")
_PRICE = re.compile(r"(?i)price|cost|value|each|preis|prix|precio|[$€£]")
_FIELDS = ("set", "number", "rarity", "language")
_PLAYER_LABELS = {"name": "Player", "id": "Player ID", "birth_year": "Born", "division": "Division"}
_TYPE_RANK = 1  # from here on, a zone column tells what kind of card it is more than where it goes


def is_code(text: str) -> bool:
    """Whether it looks like "sv6-128" or a database's key, and not like a name."""
    return bool(_CODE.fullmatch(text))


def is_strange(label: str) -> bool:
    """Whether a heading or a key is no word that we know, and so may be a card's name or a remark."""
    return bool(label) and not (column_called(label).is_known or is_deck_or_part(label))


def names_a_card(values: Sequence[Value]) -> bool:
    roles = {column.role for column, text in values if plain(text)}
    return "name" in roles or {"set", "number"} <= roles or {"code", "count"} <= roles


def line_from(values: Sequence[Value], keys: Sequence[str] = ()) -> Line:
    """The line for one card. `keys` are the JSON keys or XML sections that it stands under, the nearest last."""
    rest = [(column, plain(text)) for column, text in values]
    count, count_doubt = _take_count(rest)
    zone, other_keys = _take_zone(rest, keys)
    given = {role: _take(rest, role) for role in ("name", *_FIELDS)}
    if not given["name"] and not (given["set"] and given["number"]):
        given["name"] = _take(rest, "code") or "?"
    card = CardFields(**given)
    spare = [Cell(column.label, text) for column, text in rest if text]
    return Line(
        str(card),
        count,
        zone,
        # A name that stands alone may hold the print or the rarity too, as a typed line does.
        fields=None if card == CardFields(card.name) else card,
        spare=(*spare, *(Cell("", key) for key in other_keys)),
        count_doubt=None if count_doubt == NO_COUNT and COUNT.match(card.name) else count_doubt,
    )


def by_board(values: Sequence[Value]) -> list[Sequence[Value]]:
    """The row as a card of the deck and one of the side deck, if it has a count for each."""
    sides = [value for value in values if value[0].is_count and is_outside_the_deck(value[0].label)]
    mains = [value for value in values if value[0].is_count and value not in sides]
    if len(sides) != 1 or not mains or not _number(sides[0][1]):
        return [values]
    (column, count), card = sides[0], [value for value in values if not value[0].is_count]
    in_the_side_deck = [*card, (Column(column.label, "count"), count), (Column("", "zone"), column.label)]
    return [[*card, *mains], in_the_side_deck] if any(_number(text) for _, text in mains) else [in_the_side_deck]


def is_players(column: Column) -> bool:
    return bool(column.role and column.role.startswith("player "))


def player_details(values: Sequence[Value]) -> dict[str, str]:
    """What the values say of the player, under the names that `Player` has for it."""
    given = {str(column.role).removeprefix("player "): plain(text) for column, text in values if is_players(column)}
    in_parts = " ".join(filter(None, (given.pop("first", ""), given.pop("last", ""))))
    return {detail: text for detail, text in (given | {"name": given.get("name") or in_parts}).items() if text}


def player_lines(details: dict[str, str]) -> list[Line]:
    return [Line.of_player(_PLAYER_LABELS[detail], detail, text) for detail, text in details.items()]


def player_of(lines: Sequence[Line]) -> Player:
    player = Player()
    for line in lines:
        player = player.over(line.player) if line.player else player
    return player


def _take(rest: list[Value], role: str) -> str:
    """The text of the best column of this role, which leaves `rest`."""
    own = [value for value in rest if value[0].role == role]
    if not own:
        return ""
    best = min(own, key=lambda value: (role == "name" and (not value[1] or is_code(value[1])), value[0].rank))
    rest.remove(best)
    return best[1]


def _take_count(rest: list[Value]) -> tuple[str | None, str | None]:
    """The count, and why it is not sure."""
    own = [value for value in rest if value[0].is_count]
    if not own:
        return None, next((f"“{c.label}” may give its count." for c, text in rest if _may_be_a_count(c, text)), None)
    has_price = any(text and _PRICE.search(column.label) for column, text in rest)
    order = ("deck count", "count", "total count", "needed count", "owned count", "extra count")
    (column, count), *others = sorted(own, key=lambda value: order.index(str(value[0].role)))
    doubt = None if count else NO_COUNT
    if column.role in ("owned count", "extra count"):
        doubt = f"“{column.label}” may not be the number in the deck."
    rest.remove((column, count))
    for other, text in others:
        if text and not COUNT.fullmatch(text) and not text.isdecimal():
            continue  # a price or a remark stays spare
        rest.remove((other, text))
        if other.role == "total count" and has_price:
            continue  # it is what the copies cost
        if text and _disagree(column, _number(count), other, _number(text)):
            doubt = f"It has two counts: {count or 'none'} under “{column.label}” and {text} under “{other.label}”."
    return count or None, doubt


def _may_be_a_count(column: Column, text: str) -> bool:
    is_unknown = is_strange(column.label) or column_called(column.label).is_count
    return not column.role and is_unknown and bool(COUNT.fullmatch(text)) and _number(text) not in (0, 1)


def _number(text: str) -> int | None:
    digits = re.search(r"\d{1,9}", text)
    return int(digits[0]) if digits else None


def _disagree(taken: Column, count: int | None, other: Column, second: int | None) -> bool:
    """Whether a second count puts the one that was taken in doubt."""
    if other.role == "extra count":  # foils, or a side deck, may come on top
        return bool(second) and taken.role != "total count"
    if other.role in (taken.role, "total count"):
        return second != count
    if taken.role == "needed count":  # it may be what the deck needs, or what is still missing
        return bool(second) and second != count
    if taken.role == "deck count" and other.role == "count":  # the other is then what the player owns
        return (second or 0) < (count or 0)
    return False


def _take_zone(rest: list[Value], keys: Sequence[str]) -> tuple[str | None, list[str]]:
    """The zone, and the keys that are left. A side deck outranks all, and a word for the whole deck yields to all."""
    for column, text in list(rest):
        if TICK.fullmatch(text) and is_outside_the_deck(column.label):  # "sideboard": true
            keys = [*keys, column.label]
            rest.remove((column, text))
    own = sorted((value for value in rest if value[0].role == "zone" and value[1]), key=lambda value: value[0].rank)
    written = [
        *(text for column, text in own if column.rank < _TYPE_RANK),
        *reversed(keys),
        *(text for column, text in own if column.rank >= _TYPE_RANK),
    ]
    zone = min(
        written,
        key=lambda text: (not is_outside_the_deck(text), means_the_deck(text)),
        default=None,
    )
    for value in own:
        if value[1] == zone or means_the_deck(value[1]):
            rest.remove(value)
    return zone, [key for key in keys if key != zone and not means_the_deck(key)]


def under(keys: Sequence[str], line: Line) -> Line:
    """A line that has no cells, with the zone that these keys give it."""
    zone, other_keys = _take_zone([], keys)
    spare = (*line.spare, *(Cell("", key) for key in other_keys))
    return Line(line.text, line.count, zone, spare=spare, count_doubt=line.count_doubt)
