"""Which column of a roster or a form holds what, by its heading and by its cells."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from card_db.names import name_key
from checker.intake.spreadsheet import Row
from checker.lists.columns import plain
from checker.lists.people import cells
from checker.lists.people.headings import PLAIN, STRONG, WEAK
from checker.lists.people.tables import Table, cell_of
from checker.model import Player

NAME_ROLES = ("name", "first", "last")
SAMPLE = 200  # cells of a column that are looked at
_ACCOUNT = 0.5  # the fit of the name that a form copies from whoever is signed in


@dataclass
class Columns:
    """The columns of one table, by role. Of several for one detail, a row's first that is filled counts."""

    table: Table
    this_year: int | None = None  # as for `birth_year`
    taken: dict[str, list[int]] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)  # by role: why the organiser has to choose

    def of(self, *roles: str) -> list[int]:
        return [at for role in roles for at in self.taken.get(role, ())]

    def free(self) -> list[int]:
        """The columns that hold something and have no role yet. An address changes nothing else that is read."""
        used = self.of(*self.taken.keys() - {"email"})
        return [at for at in range(len(self.table.headings)) if at not in used and self.table.cells(at)]

    def doubt(self, role: str, what: str, one: Sequence[int], other: Sequence[int]) -> None:
        first, second = (" with ".join(f"“{self.table.labels[at]}”" for at in own) for own in (one, other))
        self.doubts.setdefault(role, f"Either {first} or {second} could be {what}.")

    def is_struck(self, row: Row) -> bool:
        """People strike out a whole row, or only its name or its list."""
        return row.struck or not row.struck_cells.isdisjoint(self.of(*NAME_ROLES, "list"))

    def player_in(self, row: Sequence[str]) -> Player:
        group = self._name_group(row)
        is_child = _is_childs(self.table, group)
        ids = ((at, cells.id_in(cell_of(row, at))) for at in self._own("id", is_child))
        player_id = next((one for at, one in ids if self._is_id(one, at)), None)
        years = (
            cells.year_in(cell_of(row, at), self._year_first[at], self.this_year) for at in self._own("birth", is_child)
        )
        division = next(filter(None, (plain(cell_of(row, at)) for at in self.of("division"))), None)
        return Player(_name(row, group) or None, player_id, next(filter(None, years), None), division)

    def surname_in(self, row: Sequence[str]) -> str:
        """The player's last name, if it has a column of its own."""
        return _name(row, tuple(at for at in self._name_group(row) if at not in self.of("name", "first")))

    def _name_group(self, row: Sequence[str]) -> tuple[int, ...]:
        return next((group for group in self._name_groups if _name(row, group)), ())

    def _is_id(self, written: str, at: int) -> bool:
        """What a heading such as "Player ID (1234 if you have none)" offers is nobody's ID."""
        is_offered = written in re.findall(r"\d{3,}", self.table.headings[at].text)
        return bool(written) and not is_offered and (cells.has_digit(written) or at in self._ids_are_words)

    def _own(self, role: str, is_child: bool) -> list[int]:
        """Where a form asks for both the child's detail and the adult's, a child never gets the adult's."""
        childs = [at for at in self.of(role) if _is_childs(self.table, (at,))]
        return childs if is_child and childs else sorted(self.of(role), key=lambda at: at not in childs)

    @cached_property
    def _name_groups(self) -> list[tuple[int, ...]]:
        """The columns that make a whole name, the likeliest to be the player's first."""
        firsts, lasts = self.of("first"), self.of("last")
        if len(firsts) == 1 and lasts[1:]:  # a last name in two parts
            return [(*firsts, *lasts), *((at,) for at in self.of("name"))]
        groups: list[tuple[int, ...]] = [*zip(firsts, lasts, strict=False)]
        groups += [(at,) for at in [*self.of("name"), *firsts[len(lasts) :], *lasts[len(firsts) :]]]
        return sorted(groups, key=lambda group: not any(self.table.headings[at].whose for at in group))

    @cached_property
    def _ids_are_words(self) -> set[int]:
        """The ID columns with no digit at all. In any other, words say why there is no ID."""
        ids = {at: list(filter(None, map(cells.id_in, self.table.cells(at)))) for at in self.of("id")}
        return {at for at, own in ids.items() if len(set(own)) == len(own) and not any(map(cells.has_digit, own))}

    @cached_property
    def _year_first(self) -> dict[int, bool]:
        return {at: cells.is_year_first(self.table.headings[at].text, self.table.cells(at)) for at in self.of("birth")}


def choose_details(columns: Columns) -> None:
    """Fill in each of the player's details for which the organiser chose no column."""
    if "id" not in columns.taken:
        fits: dict[tuple[int, ...], float] = {(at,): _id_fit(columns.table, at) for at in columns.free()}
        columns.taken["id"] = [at for (at,) in _best(columns, "id", "the Player ID", fits, _id)]
    if not columns.of(*NAME_ROLES):
        _choose_names(columns)
    elif not columns.of("name"):
        for role in {"first", "last"} - columns.taken.keys():
            columns.taken[role] = [at for at in columns.free() if _name_fit(columns.table, at, role)][:1]
    if "birth" not in columns.taken:
        _choose_birth(columns)
    if "division" not in columns.taken:
        columns.taken["division"] = [at for at in columns.free() if columns.table.headings[at].fit("division")][:1]


def mostly(values: Sequence[str], test: Callable[[str], object]) -> bool:
    """Whether at least half of a column's values pass the test."""
    sample = values[:SAMPLE]
    return bool(sample) and 2 * sum(bool(test(value)) for value in sample) >= len(sample)


def _best(
    columns: Columns,
    role: str,
    what: str,
    fits: Mapping[tuple[int, ...], float],
    read: Callable[[Sequence[str], tuple[int, ...]], object],
) -> list[tuple[int, ...]]:
    """The candidates that fit best. A form that branches has several; if two disagree in a row, that is a doubt."""
    childs = {group: fit for group, fit in fits.items() if fit and _is_childs(columns.table, group)}
    if childs and role != "name" and (others := {group: fits[group] for group in fits if group not in childs}):
        is_everyones = all(any(read(row, group) for group in childs) for row in columns.table.rows.values())
        return _best(columns, role, what, childs, read) + (
            [] if is_everyones else _best(columns, role, what, others, read)
        )
    top = max(fits.values(), default=0)
    best = [group for group, fit in fits.items() if fit == top > 0]
    for row in columns.table.rows.values() if best[1:] else ():
        given = {value: group for group in reversed(best) if (value := read(row, group))}
        if len(given) > 1:
            columns.doubt(role, what, *sorted(given.values())[:2])
            return best[:1]
    return best


def _is_childs(table: Table, group: tuple[int, ...]) -> bool:
    return any(table.headings[at].whose == "child" for at in group)


def _id(row: Sequence[str], group: tuple[int, ...]) -> str:
    written = cells.id_in(cell_of(row, group[0]))
    return written.lstrip("0") if cells.has_digit(written) else ""


def _id_fit(table: Table, at: int) -> float:
    heading = table.headings[at]
    fit, ids = heading.fit("id"), [one for cell in table.cells(at) if (one := cells.id_in(cell))]
    if not fit or (fit == WEAK and _is_forms_own(table, at)) or mostly(ids, cells.EMAIL.search):
        return 0
    if cells.are_row_numbers(ids):
        return 0.5 if fit == STRONG else 0
    if mostly(ids, lambda one: cells.has_digit(one) and " " not in one):
        return fit if heading.says("id", "number") or mostly(ids, str.isdecimal) else 0
    if fit == STRONG and any(one.isdecimal() for one in ids):  # most players may have written why they have none
        return fit
    return 0.25 if fit == STRONG and mostly(ids, lambda one: " " not in one and not cells.is_yes_or_no(one)) else 0


def _is_forms_own(table: Table, at: int) -> bool:
    """Whether Microsoft Forms made the column. It begins with its own ID, times, and the account's address and name."""
    headings = table.headings
    if len(headings) < 4 or headings[0].main != {"id"} or not headings[1].fit("time"):
        return False
    return at == 0 or (at <= 4 and headings[at - 1].says("private") and headings[at].main == {"name"})


def _name(row: Sequence[str], group: tuple[int, ...]) -> str:
    return " ".join(filter(None, (cells.name_in(cell_of(row, at)) for at in group)))


def _name_words(row: Sequence[str], group: tuple[int, ...]) -> frozenset[str]:
    return frozenset(map(name_key, _name(row, group).split()))


def _name_fit(table: Table, at: int, role: str) -> float:
    fit = table.headings[at].fit(role)
    if not fit or not mostly(list(filter(None, map(cells.name_in, table.cells(at)))), cells.is_name):
        return 0
    # Labels down the side, such as "Name" above "Deck list", make one list's cover sheet. List is a surname too.
    is_surname = role == "last" and any(heading.fit("first") for heading in table.headings)
    if not is_surname and any(name_key(cell) in ("deck", "list", "decklist") for cell in table.cells(at)[:SAMPLE]):
        return 0
    return _ACCOUNT if _is_forms_own(table, at) else fit


def _choose_names(columns: Columns) -> None:
    table = columns.table
    found = {
        role: {at: fit for at in columns.free() if role not in columns.taken and (fit := _name_fit(table, at, role))}
        for role in NAME_ROLES
    }
    # Spanish and Dutch last names come in two columns. The first stands for both until the names are chosen.
    lasts = found["last"]
    is_split = len(lasts) == 2 and len(found["first"]) < 2 and _are_one_last_name(table, *lasts)
    second_part = [lasts.popitem()[0]] if is_split else []
    fits = _whole_names(table, found)
    best = _best(columns, "name", "the player's name", fits, _name_words)
    # Adults leave "Child's name" empty, and then "Your name" is the player's.
    is_optional = any(_is_childs(table, group) or _has_if(table, group[0]) for group in best)
    if is_optional and not all(any(_name(row, group) for group in best) for row in table.rows.values()):
        others = {group: fit for group, fit in fits.items() if group not in best}
        best += _best(columns, "name", "the player's name", others, _name_words)
    for group in best:
        roles = ("first", "last") if group[1:] else [role for role in NAME_ROLES if group[0] in found[role]]
        for role, at in zip(roles, group, strict=True):
            columns.taken.setdefault(role, []).extend([at, *second_part] if role == "last" else [at])


def _are_one_last_name(table: Table, one: int, other: int) -> bool:
    first, second = table.headings[one], table.headings[other]
    return other == one + 1 and first.whose == second.whose and first.text != second.text


def _has_if(table: Table, at: int) -> bool:
    return "if" in table.headings[at].text.lower().replace("(", " ").split()


def _whole_names(table: Table, found: dict[str, dict[int, float]]) -> dict[tuple[int, ...], float]:
    """Each column or pair of columns that gives a name, with its fit. A pair has the first name first."""
    names, firsts, lasts = (dict(found[role]) for role in NAME_ROLES)
    fits: dict[tuple[int, ...], float] = {}
    for first in list(firsts):
        if lasts:
            last = min(lasts, key=lambda at: (lasts[at] != firsts[first], abs(at - first - 0.5)))
            fits[first, last] = max(firsts.pop(first), lasts.pop(last))
    for at, fit in (firsts | lasts).items():
        # Beside "Prénom", "Nom" is the last name. Beside "Apellidos", "Nombre" is the first.
        rest = [other for other in names if names[other] >= PLAIN and not _holds(table, other, at)]
        if other := sorted(rest, key=lambda other: abs(other - at))[:1]:
            fits[(at, *other) if at in firsts else (*other, at)] = max(fit, names.pop(other[0]))
        else:
            fits[at,] = fit - 0.25
    return fits | {(at,): fit for at, fit in names.items()}


def _holds(table: Table, whole: int, part: int) -> bool:
    """Whether one column's names have the other's in them."""
    rows = [row for row in table.rows.values() if cell_of(row, part)]
    return 2 * sum(_name_words(row, (part,)) <= _name_words(row, (whole,)) for row in rows) > len(rows)


def _choose_birth(columns: Columns) -> None:
    table = columns.table
    headed = {at: fit for at in columns.free() if (fit := table.headings[at].fit("birth"))}
    year_first = {at: cells.is_year_first(table.headings[at].text, table.cells(at)) for at in headed}

    def year(row: Sequence[str], group: tuple[int, ...]) -> int | None:
        return cells.year_in(cell_of(row, group[0]), year_first[group[0]], columns.this_year)

    fits: dict[tuple[int, ...], float] = {}
    for at, fit in headed.items():
        years = [found for row in table.rows.values() if (found := year(row, (at,)))]
        if fit > WEAK and not years and mostly(table.cells(at), cells.has_digit):
            fits[at,] = 0.5  # taken for want of a better one, so that a roster is refused with the cause
        elif years and (fit > WEAK or len(set(years)) > 1 or _follows_month(table, at)):
            fits[at,] = fit
    columns.taken["birth"] = [at for (at,) in _best(columns, "birth", "the date of birth", fits, year)]


def _follows_month(table: Table, at: int) -> bool:
    return at > 0 and table.headings[at - 1].says("month")
