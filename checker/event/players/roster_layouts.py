"""Rosters that are not one player in each row: tables side by side, a family in a row, waiting lists and remarks."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from copy import copy
from dataclasses import replace
from itertools import groupby

from checker.lists.people.addresses import asks_for_address
from checker.lists.people.columns import NAME_ROLES
from checker.lists.people.tables import GROUP, Table, cell_of

NOT_PLAYING = re.compile(r"(?i)staff|judge|volunteer|wait|cancel|refund|drop|withdr|prize|example|instruction")
_NOT_COMING = re.compile(r"(?i)(fully )?refunded|cancell?ed|void(ed)?|withdrawn|not attending|wait(ing)? ?list(ed)?")
_NUMBERED = re.compile(r"(?i)\b(?:child|kid|player|participant|attendee)\W{0,2}(\d)\b")
_FILLED_IN_NAME = re.compile(r"(?i)(player|(player )?name)\s*:\s*(?!first|last|full|sur)\w.*")  # "Name: Ann Lee"
_CARD_HEADINGS = ({"count", "qty", "quantity", "copies"}, {"set", "rarity", "section", "zone"})
LONGEST_NAME = 7  # in words


def one_player_a_row(table: Table) -> list[Table]:
    """The table, or one for each set of columns if its rows hold several players."""
    for sets, shared in ((_numbered(table), _family_addresses(table)), (_side_by_side(table), [])):
        if len(with_names := [own for own in sets if _has_names(table, own)]) > 1:
            return [_with_columns(table, own, shared) for own in with_names]
    return [table]


def only_players(table: Table) -> tuple[Table, list[str]]:
    """The table without the rows that are no player's, and a note for each cause."""
    left_out: dict[str, list[int]] = defaultdict(list)
    for number, cause in _causes(table):
        left_out[cause].append(number)
    gone = {number for numbers in left_out.values() for number in numbers}
    rows = {number: row for number, row in table.rows.items() if number not in gone}
    return replace(table, rows=rows), [f"Left out {cause}: {table.place(own)}." for cause, own in left_out.items()]


def is_deck_list(table: Table) -> bool:
    """Whether it is a typed list that begins with its player's name, or a table of cards with their counts."""
    headings = [heading.text.strip().lower() for heading in table.headings if heading.text.strip()]
    is_typed = len(headings) == 1 and _FILLED_IN_NAME.fullmatch(headings[0])
    return bool(is_typed) or all(own.intersection(headings) for own in _CARD_HEADINGS)


def _causes(table: Table) -> Iterator[tuple[int, str]]:
    statuses = [at for at, heading in enumerate(table.headings) if "status" in heading.text.lower()]
    group = " ".join(table.above)
    for number in sorted([*table.rows, *table.skipped]):
        if number in table.skipped:
            group = table.skipped[number]
            continue
        row = table.rows[number]
        first, *others = filter(None, row)
        if NOT_PLAYING.search(group) and GROUP.fullmatch(group):
            yield number, f"under “{group.strip()}”"
        elif status := next((cell_of(row, at) for at in statuses if _NOT_COMING.fullmatch(cell_of(row, at))), ""):
            yield number, f"as “{status}”"
        elif not others and sum(map(bool, table.header)) > 1 and _is_remark(first):
            yield number, "as a remark"


def _is_remark(cell: str) -> bool:
    words = len(re.sub(r"\(.*", "", cell).split())
    return words > LONGEST_NAME or (words > 3 and bool(re.search(r"[!:*]|[a-z]{3}\.$", cell)))


def _numbered(table: Table) -> list[list[int]]:
    """The columns of "Child 1", those of "Child 2", and so on."""
    sets: dict[str, list[int]] = defaultdict(list)
    for at, heading in enumerate(table.headings):
        sets[found[1] if (found := _NUMBERED.search(heading.text)) else "1"].append(at)
    # With no "Child 1", the unnumbered name may be the first child's or the parent's.
    first_is_named = any(table.headings[at].whose in ("child", "player") for at in sets["1"])
    return list(sets.values()) if first_is_named else []


def _family_addresses(table: Table) -> list[int]:
    """The columns with an e-mail address for all the children in a row."""
    return [at for at, own in enumerate(table.headings) if asks_for_address(own) and not _NUMBERED.search(own.text)]


def _side_by_side(table: Table) -> list[list[int]]:
    """The runs of columns between empty ones, if those with names have the same headings."""
    runs = groupby(range(len(table.headings)), lambda at: bool(table.headings[at].text or table.cells(at)))
    sets = [own for is_filled, run in runs if is_filled and _has_names(table, own := list(run))]
    return sets if len({tuple(table.headings[at].main for at in own) for own in sets}) == 1 else []


def _has_names(table: Table, columns: Collection[int]) -> bool:
    return any(table.headings[at].fit(role) for at in columns for role in NAME_ROLES)


def _with_columns(table: Table, columns: Collection[int], shared: Collection[int]) -> Table:
    """The table with all but these and the `shared` columns emptied, so that each keeps its letter and its label."""
    rows = {}
    for number, row in table.rows.items():
        if any(cell_of(row, at) for at in columns):
            rows[number] = copy(row)
            rows[number][:] = [cell if at in columns or at in shared else "" for at, cell in enumerate(row)]
    return replace(table, rows=rows, above=[cell_of(table.above, at) for at in columns])
