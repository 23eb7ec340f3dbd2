"""Lists in JSON: cards as objects, strings, rows or a map of names to counts, under any keys."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from card_db import textfiles
from card_db.names import name_key
from checker.intake.spreadsheet import Row
from checker.lists import card_rows, headers, tables, whole_lists
from checker.lists.card_rows import COUNT, EMPTY, Value
from checker.lists.columns import Column, column_called, plain
from checker.lists.json_values import Json, Object, children, is_scalar, text_of
from checker.lists.part_names import is_deck_or_part, is_part, is_section, means_the_deck
from checker.model import Cell, Line, Player

Keys = tuple[str, ...]
# What stands under these keys is about the list, and is never counted.
_ABOUT = re.compile(
    r"notes?|comments?|description|remarks?|tags?|icons?|sprites?|images?|cover(card)?|featured(cards?)?|archetype"
    r"|meta(data)?|record|stats|statistics|summary|totals?(cards|count)?|(deck)?size|counts|version|schema(version)?"
    r"|format|game|date|year|age|created(at)?|updated(at)?|author|owner|user(name)?|country|url|links?|legalit(y|ies)"
    r"|placing|place(ment)?|rank|points|wins|losses|ties|drop(ped)?|table|rounds?|seed|likes|views|price|colou?rs?"
)
_PLAYERS = re.compile(r"players|participants|entrants|standings")
_NESTED_CARD = re.compile(r"card(data|info|details?)?|details|print(ing)?|character")
_KEYS_OF_A_SET = ("ptcgocode", "code", "abbreviation", "abbr", "name", "id")
_KEYS_OF_A_PLAYER = {"name": "player name", "id": "player id"}
_ENOUGH_FOR_A_MAP = 5


def read(document: Json) -> list[Line]:
    """Raises `InputError` if it holds the lists of several players."""
    if separate := separate_lists(document):
        raise whole_lists.several_lists(len(separate))
    lines = lines_of(document)
    return [*dict.fromkeys(line for line in lines if line.player), *(line for line in lines if not line.player)]


def lines_of(value: Json, keys: Keys = ()) -> list[Line]:
    if isinstance(value, list):
        return _array_lines(value, keys)
    if isinstance(value, Object) and (rows := _rows_of_columns(value)):
        return [_in_zone(line, keys) for line in tables.read(rows)]
    if isinstance(value, Object):
        return _card_lines(value, keys) if _is_card(value, in_array=False) else _object_lines(value, keys)
    typed = textfiles.tidy(value).split("\n") if isinstance(value, str) else [text_of(value)]
    # A zone on each line would outrank the headings in the text.
    keys = tuple(key for key in keys if not means_the_deck(key)) if len(typed) > 1 else keys
    return [card_rows.under(keys, Line(text.strip())) for text in typed if text.strip()]


def _rows_of_columns(value: Object) -> list[Row]:
    """The table that an object holds column by column, as pandas writes it. Any other object gives no rows."""
    columns = [[child for _, child in children(column)] for _, column in value.pairs]
    header = [key for key, _ in value.pairs]
    is_even = len({len(column) for column in columns}) == 1 and bool(columns[0])
    if not (is_even and all(is_scalar(cell) for column in columns for cell in column) and headers.is_header(header)):
        return []
    return [Row(header), *(Row(map(text_of, cells)) for cells in zip(*columns, strict=True))]


def player_in(value: Json) -> Player:
    if isinstance(value, Object) and _is_standing(value):
        value = Object([(key, None if name_key(key) == "decklist" else child) for key, child in value.pairs])
    return card_rows.player_of(lines_of(value))


def separate_lists(document: Json) -> list[tuple[str, Json]]:
    """The lists of a file that holds several, each with its key if it has one. There are none for a single list."""
    found = _lists_in(document, "")
    return found if len(found) > 1 else []


def _lists_in(value: Json, key: str) -> list[tuple[str, Json]]:
    if _is_standing(value) or (isinstance(value, Object) and _rows_of_columns(value)):
        return []
    if isinstance(value, list) and (by_player := _cards_by_player(value)):
        return by_player
    inner = [(key, child) for key, child in children(value) if _may_be_a_list(key, child)]
    nested = [_lists_in(child, own) for own, child in inner]
    if _PLAYERS.fullmatch(name_key(key)):
        inner = [(own or text_of(dict(children(child)).get("name")), child) for own, child in inner]
    if not any(nested):
        if sum(not is_deck_or_part(key) for key, _ in inner) < 2:
            return []
        if sum(_stands_alone(key, child) for key, child in inner) < 2:
            return []
    return [
        found
        for (key, child), own in zip(inner, nested, strict=True)
        for found in own or ([(key, child)] if _is_standing(child) or whole_lists.counts(lines_of(child)) else [])
    ]


def _may_be_a_list(key: str, value: Json) -> bool:
    if isinstance(value, str):
        return "\n" in value and not _is_about(key)
    return not (is_scalar(value) or _is_about(key) or (isinstance(value, Object) and _is_card(value, not key)))


def _stands_alone(key: str, value: Json) -> bool:
    if is_deck_or_part(key) or (isinstance(value, Object) and _own_key(value)):
        return False
    if _is_standing(value):
        return True
    lines = lines_of(value)
    return whole_lists.is_whole(lines) or bool(card_rows.player_of(lines).name and whole_lists.counts(lines))


def _cards_by_player(items: list[Json]) -> list[tuple[str, Json]]:
    """The cards of each player, where every card's object names its own."""
    owners: dict[str, list[Json]] = {}
    for item in items:
        if not (isinstance(item, Object) and any(card_rows.is_players(column_called(key)) for key, _ in item.pairs)):
            owners.setdefault("", []).append(item)
        elif _is_card(item, in_array=True):
            details = card_rows.player_details(list(_card_values(item)))
            owners.setdefault(name_key(f"{details.get('name', '')} {details.get('id', '')}"), []).append(item)
        else:
            return []
    return [("", own) for own in owners.values()] if len(owners.keys() - {""}) > 1 else []


@lru_cache(maxsize=1024)
def _is_about(key: str) -> bool:
    return bool(_ABOUT.fullmatch(name_key(key)))


def _is_empty(value: Json) -> bool:
    return not (text_of(value) if is_scalar(value) else children(value))


def _is_strange(key: str) -> bool:
    return card_rows.is_strange(key) and not _is_about(key)


def _is_standing(value: Json) -> bool:
    """Whether it is a player's record in Limitless standings, where "name" is the player's and "player" a user name."""
    keys = {name_key(key) for key, _ in children(value)}
    return {"name", "decklist"} <= keys and bool(keys & {"placing", "record", "country", "drop"})


def _is_card(value: Object, in_array: bool) -> bool:
    """Whether the object gives one card. One with only a name may be a deck or an event, unless it is in an array."""
    if _is_standing(value):
        return False
    roles = {column.role for column, text in _card_values(value) if text}
    has_count, has_print = bool(roles & {"count", "deck count"}), bool(roles & {"set", "number", "rarity"})
    for key, child in value.pairs:
        is_filled = bool(children(child)) or (isinstance(child, str) and "\n" in child)
        if is_filled and (means_the_deck(key) or (is_part(key) and not has_count)):
            return False
        if not has_count and not _is_about(key) and _holds_counted_cards(child):
            return False
    if {"set", "number"} <= roles or (has_count and roles & {"name", "code"}):
        return True
    return "name" in roles and (in_array or has_print)


def _holds_counted_cards(value: Json) -> bool:
    return any(
        (isinstance(child, Object) and any(column_called(key).role == "count" for key, _ in child.pairs))
        or _holds_counted_cards(child)
        for _, child in children(value)
    )


def _card_values(card: Object) -> Iterator[Value]:
    """Every scalar in a card's object. Those of a nested card, set or name object keep their meaning."""
    for key, value in card.pairs:
        column = column_called(key)
        if _is_empty(value) and _is_strange(key):
            yield Column(EMPTY), key
        elif is_scalar(value):
            yield Column(key) if isinstance(value, bool) else column, text_of(value)
        elif isinstance(value, Object) and _NESTED_CARD.fullmatch(name_key(key)):
            yield from _card_values(value)
        elif isinstance(value, Object) and column.role in ("set", "name", "rarity", "player name"):
            order = _KEYS_OF_A_SET if column.role == "set" else ("name", "en")
            given = [(own, text_of(child)) for own, child in value.pairs if name_key(own) in order and is_scalar(child)]
            best = min(given, key=lambda pair: (not pair[1], order.index(name_key(pair[0]))), default=("", ""))
            yield column, best[1]
            rest = Object([pair for pair in value.pairs if pair[0] != best[0]])
            yield from ((Column(cell.label), cell.text) for cell in _cells(key, rest))
        else:
            yield from ((Column(cell.label), cell.text) for cell in _cells(key, value))


def _cells(label: str, value: Json) -> Iterator[Cell]:
    """Every scalar in the value, labelled with the keys that lead to it."""
    if is_scalar(value) and (text := text_of(value)):
        yield Cell(label, text)
    for key, child in children(value):
        yield from _cells(f"{label} {key}".strip(), child)


def _card_lines(card: Object, keys: Keys, key: str = "") -> list[Line]:
    """The card's line, after any for its player. `key` is the one that it has in a map of cards."""
    values = list(_card_values(card))
    if key and key not in (text for _, text in values):
        has_a_name = any(column.role == "name" for column, _ in values)
        is_a_name = not has_a_name and not (card_rows.names_a_card(values) and card_rows.is_code(key))
        values.append((Column("", "name" if is_a_name else None), key))
    line = card_rows.line_from([value for value in values if not card_rows.is_players(value[0])], keys)
    texts = Counter(own for own, _ in {(own, text_of(child)) for own, child in card.pairs if is_scalar(child)})
    if repeated := [own for own, times in texts.items() if times > 1]:
        line = replace(line, count_doubt=_twice(repeated[0]))
    return [*card_rows.player_lines(card_rows.player_details(values)), line]


def _twice(key: str) -> str:
    return f"The file gives “{key}” more than once, and may mean only one of them."


def _array_lines(items: list[Json], keys: Keys) -> list[Line]:
    if all(isinstance(item, list) and all(map(is_scalar, item)) for item in items):
        rows = [Row(text_of(cell) for _, cell in children(item)) for item in items]
        if any(headers.is_header(row) or any(map(COUNT.fullmatch, row)) for row in rows):
            return [_in_zone(line, keys) for line in tables.read(rows)]
    lines = []
    for item in items:
        is_card = isinstance(item, Object) and _is_card(item, in_array=True)
        lines += _card_lines(item, keys) if is_card and isinstance(item, Object) else lines_of(item, keys)
    return lines


def _in_zone(line: Line, keys: Keys) -> Line:
    placed = card_rows.under([*keys, *filter(None, [line.zone])], line)
    return replace(line, zone=placed.zone, spare=placed.spare)


def _own_key(value: Object) -> str | None:
    """The key under which a section says what it is, as "name" does in {"name": "Sideboard", "cards": [...]}."""
    labels = (key for key, child in value.pairs if isinstance(child, str) and is_part(child))
    return next((key for key in labels if column_called(key).role in ("name", "zone", "rarity")), None)


def _object_lines(value: Object, keys: Keys) -> list[Line]:
    """The lines of an object that is no card: a deck, a section, or a map of cards."""
    own_key, is_standing = _own_key(value), _is_standing(value)
    keys += tuple(text_of(child) for key, child in value.pairs if key == own_key)
    player: list[Value] = []
    beside: list[Cell] = []
    found: list[tuple[str, list[Line]]] = []
    entries = _map_entries(value)
    gives_counts = any(key in entries and type(child) is int for key, child in value.pairs)
    for key, child in value.pairs:
        column = column_called(key)
        if is_standing and name_key(key) in ("name", "player", "deck"):
            if name_key(key) == "name":
                player.append((Column(key, "player name"), text_of(child)))
            else:
                beside += (replace(c, label="deck name" if key == "deck" else "user name") for c in _cells(key, child))
        elif card_rows.is_players(column) and is_scalar(child):
            player.append((column, text_of(child)))
        elif column.role == "player name" and isinstance(child, Object) and not _holds_counted_cards(child):
            player += _player_values(child, beside)
        elif key in entries and is_scalar(child):
            found.append((key, [card_rows.under(keys, _entry_line(key, child, gives_counts))]))
        elif lines := _child_lines(key, child, keys):
            found.append((key, lines))
        elif _is_empty(child) and _is_strange(key):
            beside.append(Cell(EMPTY, key))
        elif key != own_key:
            beside += _cells(key, child)
    about = [Line("", spare=tuple(beside))] if beside else []
    return [*card_rows.player_lines(card_rows.player_details(player)), *about, *_joined(found)]


def _player_values(player: Object, beside: list[Cell]) -> Iterator[Value]:
    for key, child in player.pairs:
        column = Column(key, _KEYS_OF_A_PLAYER.get(name_key(key)) or column_called(key).role)
        if card_rows.is_players(column) and is_scalar(child):
            yield column, text_of(child)
        else:
            beside += _cells(f"player {key}", child)


def _map_entries(value: Object) -> set[str]:
    """The keys that are cards' names, as in {"Judge": 4} or {"Wise Wasp": "Epic"}."""
    free = [(key, child) for key, child in value.pairs if not (_is_about(key) or _is_word_of_ours(key))]
    counted = {key for key, child in free if is_scalar(child) and COUNT.fullmatch(text_of(child))}
    if any(children(child) and (means_the_deck(key) or is_section(key)) for key, child in value.pairs):
        return set()  # the cards are in there, and these are settings
    numbers = sum(type(child) in (int, float) for _, child in free)
    is_map = 2 * max(len(counted), numbers) > len(free) or _ENOUGH_FOR_A_MAP <= len(free) == len(value.pairs)
    return {key for key, _ in free} if is_map else counted


def _is_word_of_ours(key: str) -> bool:
    column = column_called(key)
    return bool(column.role and column.is_known) or is_deck_or_part(key)


def _entry_line(key: str, value: Json, among_counts: bool) -> Line:
    text = text_of(value)
    if type(value) in (int, float) or COUNT.fullmatch(text) or (among_counts and plain(text)):
        return Line(key, plain(text))
    if key.isdecimal():  # a count or a row's number
        return Line(f"{key} {text}")
    return Line(key, spare=(Cell("", text),)) if text else Line(key, count_doubt=card_rows.NO_COUNT)


def _child_lines(key: str, child: Json, keys: Keys) -> list[Line]:
    """The lines of the cards under a key; none if it holds no card."""
    if _is_about(key):
        return []
    if is_scalar(child):
        text = child if isinstance(child, str) else ""
        is_typed = "\n" in text.strip() or (means_the_deck(key) and re.match(r"\d+x? ", text))
        if is_typed:
            return lines_of(text, (*keys, key) if is_part(key) else keys)
        return lines_of(text, (*keys, key)) if is_part(key) and not COUNT.fullmatch(text) else []
    if isinstance(child, Object) and not means_the_deck(key):
        if is_part(key) and _is_card(child, in_array=True):
            return _card_lines(child, (*keys, key))
        named = Object([*child.pairs, ("name", key)])
        if not is_part(key) and _is_card(named, in_array=False):
            return _card_lines(child, keys, key)
    lines = lines_of(child, (*keys, key))
    return lines if any(line.text for line in lines) else []


def _joined(found: Sequence[tuple[str, list[Line]]]) -> Iterator[Line]:
    """The lines under each key. Those that may not add to the rest are in doubt, or set apart."""
    times = Counter(key for key, _ in found)
    decks = [key for key, lines in found if means_the_deck(key) and whole_lists.counts(lines)]
    whole = [key for key, lines in found if not is_part(key) and whole_lists.is_whole(lines)] if found[1:] else []
    for key, lines in found:
        if times[key] > 1:
            yield from whole_lists.in_doubt(lines, _twice(key))
        elif key in whole and len(whole) > 1:
            yield from whole_lists.in_doubt(lines, f"“{whole[0]}” and “{whole[1]}” may each be the whole list.")
        elif decks and key not in decks and not is_part(key):
            yield from whole_lists.set_apart(lines, f"the key “{key}”")
        else:
            yield from lines
