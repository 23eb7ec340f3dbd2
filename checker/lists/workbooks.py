"""Which sheets of a workbook make the list."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from card_db import textfiles
from card_db.names import name_key
from checker.intake.spreadsheet import Row
from checker.lists import card_rows, headers, tables, whole_lists
from checker.lists.part_names import is_outside_the_deck, is_part, means_the_deck
from checker.model import Cell, Line, Player

Sheets = Mapping[str, Sequence[Row]]
SHOWN_APART = 200  # of the lines of a sheet that is not the list, which may be a table of every card
_UNNAMED = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|planilha|blad|page|part|table|tab|deck|list)\d*")
_FOR_REFERENCE = re.compile(
    r"(?i)\b(look-?ups?|collection|inventory|binder|database|all cards|card ?pool|prices?|notes?|info|instructions?"
    r"|read ?me|ideas|example|template|summary|stats)\b"
)
_VERSION = re.compile(r"(?i)\b(old|older|new|previous|final|backup|copy|draft|test(ing)?|v\d+|version)\b|\(\d\)$")
_OUT_OF_DATE = re.compile(r"(?i)\b(old|older|previous|backup)\b")
_PLAYERS_ROW = re.compile(r"(?i)(player|name|pop id|date of birth|dob|division)[\w ]{0,8}[:\t]")
_PLAYERS_NAME = re.compile(r"(?i)(?:player|(?:player'?s? )?name)[:\t]\s*([^\t]+)")


def lines_by_sheet(sheets: Sheets) -> dict[str, list[Line]]:
    """The lines of each sheet that has any."""
    return {name: lines for name, rows in sheets.items() if any(map(_says_something, lines := tables.read(rows)))}


def _says_something(line: Line) -> bool:
    return bool(line.text or line.spare)


def players_sheets(sheets: Sheets, lines: Mapping[str, list[Line]]) -> list[str]:
    """The sheets that each hold one player's list, if there are several."""
    own = [name for name in _candidates(sheets, lines) if may_be_a_players(name)]
    named = [name for name in own if is_named(name) or any(map(_gives_the_player, lines[name]))]
    whole = [name for name in named if whole_lists.is_whole(lines[name])]
    if len(whole) < 2:
        return []
    return [name for name in own if name in whole or any(whole_lists.counts(lines[name])) or len(lines[name]) > 10]


def is_named(sheet: str) -> bool:
    """Whether the sheet's name may be a player's."""
    return not (_UNNAMED.fullmatch(name_key(sheet)) or means_the_deck(sheet))


def may_be_a_players(sheet: str) -> bool:
    return not (_FOR_REFERENCE.search(sheet) or _VERSION.search(sheet))


def _may_be_the_list(sheet: str) -> bool:
    return not (_FOR_REFERENCE.search(sheet) or _OUT_OF_DATE.search(sheet))


def player_on(lines: Sequence[Line]) -> Player:
    """The player that a sheet's columns or labels give."""
    player = card_rows.player_of(lines)
    for line in lines:
        if not line.count and (labelled := _PLAYERS_NAME.match(line.text)):
            player = player.with_detail("name", labelled[1].strip())
    return player


def _gives_the_player(line: Line) -> bool:
    return bool(line.player or _PLAYERS_ROW.match(line.text))


def _candidates(sheets: Sheets, lines: Mapping[str, list[Line]]) -> list[str]:
    """The sheets that may hold a whole list."""
    return [name for name in lines if not sheets[name][-1].sheet_hidden and not is_part(name)]


def read(sheets: Sheets) -> list[Line]:
    """The list's lines, and those of the other sheets set apart. Raises `InputError` for a sheet per player."""
    lines = lines_by_sheet(sheets)
    if players := players_sheets(sheets, lines):
        raise whole_lists.several_lists(len(players))
    main, sections = _sheets_of_the_list(sheets, lines)
    others = [name for name in _candidates(sheets, lines) if name != main and _may_be_the_list(name)]
    rival = next((name for name in others if whole_lists.is_whole(lines[name])), None)
    read: list[Line] = []
    for name in sorted(lines, key=lambda name: name != main):
        title, own, is_counted = textfiles.tidy(name), lines[name], name == main or name in sections
        if name in sections and (main or len(sections) > 1):
            own = [_in_zone(line, title) for line in own]
        elif name == main and sections and means_the_deck(name):
            read.append(Line(title))  # as a heading, so that those on the sheet still hold
        else:
            own = own if is_counted else _apart(own, title)
            read.append(Line("", spare=(Cell("sheet", title),)))
        if name == main and _may_be_extra(name, own, [lines[section] for section in sections]):
            own = whole_lists.in_doubt(own, f"The sheet “{title}” may not be part of the list.")
        if rival and is_counted:
            own = whole_lists.in_doubt(own, f"The sheet “{textfiles.tidy(rival)}” may be the list instead.")
        read += own
    empty = [textfiles.tidy(name) for name in sheets if name not in lines and is_named(name)]
    return [*read, *(Line("", spare=(Cell("sheet", title),)) for title in empty)]


def _may_be_extra(name: str, own: list[Line], sections: Sequence[list[Line]]) -> bool:
    """Whether the sheets that are named after parts may make the list without this one."""
    return not (means_the_deck(name) or whole_lists.is_whole(own)) and whole_lists.is_whole(list(chain(*sections)))


def _sheets_of_the_list(sheets: Sheets, lines: Mapping[str, list[Line]]) -> tuple[str | None, list[str]]:
    """The sheet most like a list, and those that are named after its parts."""
    candidates = _candidates(sheets, lines)
    sections = [name for name in lines if name not in candidates and not sheets[name][-1].sheet_hidden]
    likeness = {name: _likeness(name, sheets[name], lines[name]) for name in candidates}
    main = max(likeness, key=likeness.__getitem__, default=None)
    inside = [name for name in sections if not is_outside_the_deck(name)]
    if main is None or not inside:
        return main, sections
    in_sections = [line for name in inside for line in lines[name]]
    cards = {line.text for line in lines[main] if line.text and not _gives_the_player(line)}
    may_add_to_them = not whole_lists.is_whole(lines[main]) and cards.isdisjoint(line.text for line in in_sections)
    if not all(likeness[main][:2]):
        return None, sections
    if whole_lists.is_whole(in_sections) and not (means_the_deck(main) or may_add_to_them):
        return None, sections
    # A sheet that shows the list's cards again is a view of them.
    return main, [name for name in sections if name not in inside or cards.isdisjoint(own.text for own in lines[name])]


def _likeness(name: str, rows: Sequence[Row], lines: list[Line]) -> tuple[bool, ...]:
    """How much the sheet looks like the list. Of equals, the first is taken."""
    counts, is_whole = whole_lists.counts(lines), whole_lists.is_whole(lines)
    has_counts = 2 * sum(count is not None for count in counts) > len(counts)
    has_header = any(map(headers.is_header, filter(None, rows)))
    has_cards = has_counts or has_header or is_whole
    return has_cards, _may_be_the_list(name), is_whole, has_counts, means_the_deck(name), has_header


def _in_zone(line: Line, sheet: str) -> Line:
    if not line.text or (line.zone and not is_outside_the_deck(sheet) and is_outside_the_deck(line.zone)):
        return line
    return replace(line, zone=sheet, spare=(*line.spare, *([Cell("type", line.zone)] if line.zone else [])))


def _apart(lines: list[Line], sheet: str) -> list[Line]:
    lines = list(filter(_says_something, lines))
    if len(lines) > SHOWN_APART:
        lines = [*lines[:SHOWN_APART], Line("more rows, which are not shown", str(len(lines) - SHOWN_APART))]
    where = f"the sheet “{sheet}”"
    return [line if _gives_the_player(line) else replace(line, apart=line.apart or where) for line in lines]
