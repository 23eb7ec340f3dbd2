"""Find a table's header, and settle what each column holds by its heading and its values."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from card_db.names import name_key
from checker.lists import card_rows
from checker.lists.card_rows import COUNT, TICK
from checker.lists.columns import Column, column_called, plain
from checker.lists.part_names import is_deck_or_part, is_part

Rows = Sequence[Sequence[str]]
NO_TICK = re.compile(r"(?i)[n0✗✘☐❌]?|no|false|nein|non")
_ROW_LABEL = re.compile(r"|row|line|slot|index|idx|pos(ition)?|id|sn|sno|item|unnamed\d")
_STANDS_FOR_NAME = re.compile(r"description|product|cardandset|what")


def is_header(row: Sequence[str]) -> bool:
    filled = [cell for cell in row if cell]
    if len(filled) < 2 or not any(column_called(cell).role for cell in filled):
        return False
    columns = _columns(row)
    roles = {column.role for column in columns}
    has_count = any(column.is_count and column.is_known for column in columns)
    if any(cell[0].isdigit() for cell in filled) and not (has_count and "name" in roles and not filled[0][0].isdigit()):
        return False  # a card's row may say "Character" and "No"
    if "name" not in roles:
        return {"set", "number"} <= roles or {"code", "count"} <= roles
    # "Name, Ash" gives a player's name, and "Name, Player ID, Deck" heads their details.
    known = [column for column in columns if column.is_known]
    about_cards = [column for column in known if column.role != "deck name" and not card_rows.is_players(column)]
    says_card = any(column.role == "name" and column.rank < column_called("name").rank for column in columns)
    has_initials = sum(len(cell) <= 2 and cell.isupper() for cell in filled) >= 3  # of rarities: C, R, VR, E
    return len(known if says_card else about_cards) > 1 or has_initials


def _columns(header: Sequence[str]) -> list[Column]:
    """The columns by their headings alone. In "Qty, Trainer", the section's word heads the names."""
    columns = [column_called(cell) for cell in header]
    if any(column.role == "name" for column in columns):
        return columns
    for at, column in enumerate(columns):
        is_beside_count = any(other.role in ("count", "set") for other in columns[max(at - 1, 0) : at + 2])
        if is_beside_count and (is_part(column.label) or _STANDS_FOR_NAME.fullmatch(name_key(column.label))):
            columns[at] = Column(column.label, "name")
    return columns


def blocks(header: Sequence[str], body: Rows) -> list[dict[int, Column]]:
    """The tables that stand side by side under a header. Each has its columns by their places in the row."""
    width = max(map(len, [header, *body]))
    columns = _columns([*header, *[""] * (width - len(header))])
    values = [[text for row in body if at < len(row) and row[at] and (text := plain(row[at]))] for at in range(width)]
    edges = [0, *_later_starts(columns), width]
    return [_settled({at: columns[at] for at in range(*span)}, values) for span in pairwise(edges)]


def _later_starts(columns: Sequence[Column]) -> list[int]:
    """Where each table but the first begins: a name column that comes again has its own."""
    names = [at for at, column in enumerate(columns) if column.role == "name"]
    if sum(column.role == "count" for column in columns) < max(len(names), 2):
        labels = [name_key(columns[at].label) for at in names]
        names = [at for at, label in zip(names, labels, strict=True) if labels.count(label) > 1]
    starts = []
    for earlier, start in pairwise(names):
        gaps = [at for at in range(earlier + 1, start) if not columns[at].label]
        leading = [column.role or column.label for column in columns[: names[0]]]
        while start - 1 > earlier and (role := columns[start - 1].role or columns[start - 1].label) in leading:
            leading.remove(role)
            start -= 1
        starts.append(gaps[-1] + 1 if gaps else start)
    return starts


def _settled(block: dict[int, Column], values: Sequence[Sequence[str]]) -> dict[int, Column]:
    for at, column in block.items():
        block[at] = replace(column, role=_role_by_values(at, block, values[at]))
    _choose_name(block, values)
    _find_counts(block, values)
    for at, column in block.items():
        if column.role == "deck count" and set(values[at]) <= {"0", "1"} and _places(block, "count"):
            block[at] = replace(column, role="count")  # a 1 may be a tick, so it does not outrank another count
    return block


def _places(block: dict[int, Column], role: str | None) -> list[int]:
    return [at for at, column in block.items() if column.role == role]


def _role_by_values(at: int, block: dict[int, Column], values: Sequence[str]) -> str | None:
    column = block[at]
    are_counts = _mostly_counts(values)
    if _holds_row_numbers(at, block, values):
        return "row number"
    if column.role in ("deck count", "deck name") and values and all(map(_is_yes_or_no, values)) and not are_counts:
        return "in deck"
    if column.is_count and not values:
        return "count" if column.role == "count" and len(_places(block, "count")) == 1 else None
    if column.is_count and (column.role != "count" or len(_places(block, "count")) > 1) and not are_counts:
        return None
    if column.role == "name" and are_counts and len(_places(block, "name")) > 1 and name_key(column.label) == "cards":
        return "count"
    if column.role == "deck name" and are_counts and name_key(column.label) == "deck":
        return "deck count"
    if column.role == "deck name" and values and all(is_deck_or_part(v) for v in values):
        return "zone"
    return column.role


def _is_yes_or_no(text: str) -> bool:
    return bool(TICK.fullmatch(text) or NO_TICK.fullmatch(text))


def _mostly_counts(values: Sequence[str]) -> bool:
    return 2 * sum(bool(COUNT.fullmatch(value) or value.isdecimal()) for value in values) > len(values)


def _holds_row_numbers(at: int, block: dict[int, Column], values: Sequence[str]) -> bool:
    """Whether the column runs 1, 2, 3. In a long one, a number may be skipped, or each section may start again."""
    column = block[at]
    if column.role == "number":
        if at - 1 in _places(block, "set") or (column.rank == 0 and _places(block, "set")):
            return False
    elif column.role not in (None, "code") or not _ROW_LABEL.fullmatch(name_key(column.label)):
        return False
    numbers = [int(value.rstrip(".)")) for value in values if re.fullmatch(r"\d{1,4}[.)]?", value)]
    if len(numbers) < max(3, 0.8 * len(values)) or numbers[0] > 1:
        return False
    steps = sum(later == earlier + 1 for earlier, later in pairwise(numbers))
    return steps == len(numbers) - 1 or (max(numbers) > 4 and steps >= 0.7 * len(numbers))


def _choose_name(block: dict[int, Column], values: Sequence[Sequence[str]]) -> None:
    """Of several name columns, keep the card's. A "Name" that stays the same down the rows is the player's."""

    def repeats(at: int) -> bool:
        return 0 < 2 * len(set(values[at])) <= max(len(values[own]) for own in block)

    def is_codes(at: int) -> bool:
        return 2 * sum(map(card_rows.is_code, values[at])) >= len(values[at])

    names = sorted(_places(block, "name"), key=lambda at: (is_codes(at), block[at].rank))
    for at in names[1:]:
        is_players = column_called("name").rank == block[at].rank and repeats(at) and not is_codes(at)
        is_players = is_players and not set(values[at]) & set(values[names[0]])
        block[at] = replace(block[at], role="player name" if is_players else None)


def _find_counts(block: dict[int, Column], values: Sequence[Sequence[str]]) -> None:
    """With no count column, small numbers under "#", "No." or no heading at all are the counts."""
    if any(column.role in ("count", "deck count") for column in block.values()):
        return
    name, numbers = min(_places(block, "name"), default=None), _places(block, "number")
    for at, column in block.items():
        is_beside_name = name is not None and (at < name or not _places(block, "set"))
        may_count = (column.role == "number" and column.rank > 0) or not (column.role or column.label)
        is_spare = len(numbers) > 1 and (at == numbers[0] or any(block[own].rank < column.rank for own in numbers))
        is_free = is_beside_name or is_spare
        if may_count and is_free and values[at] and _are_counts(values[at]):
            block[at] = replace(column, role="count")
            return
    if len(numbers) > 1:
        block[numbers[0]] = replace(block[numbers[0]], rank=block[numbers[0]].rank + 1)


def _are_counts(values: Sequence[str]) -> bool:
    """Whether all the numbers are small. Headings and totals may stand among them."""
    numbers = [value for value in values if value.isdecimal()]
    are_few_copies = 2 * sum(len(number) == 1 for number in numbers) >= len(numbers)
    return _mostly_counts(values) and all(map(COUNT.fullmatch, numbers)) and are_few_copies
