"""Players from CSV, XLSX, or the .tdf file of Tournament Operations Manager. Of a birth date only the year is kept."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from card_db.errors import UnreadableText
from card_db.names import name_key
from checker.errors import InputError
from checker.event.players.person_names import id_key, person_key
from checker.event.players.roster_layouts import NOT_PLAYING, is_deck_list, one_player_a_row, only_players
from checker.event.tournament import tdf
from checker.intake import limits
from checker.intake.documents import Document
from checker.intake.kinds import kind_of
from checker.lists.columns import plain
from checker.lists.people import addresses, previews
from checker.lists.people.columns import NAME_ROLES, Columns, choose_details
from checker.lists.people.contact import Contact
from checker.lists.people.previews import ColumnChoice, Preview
from checker.lists.people.tables import cell_of, tables_in
from checker.model import Player
from checker.model.player import is_no_answer

Listed = tuple[Player, Contact]
_ROLES = (*NAME_ROLES, "id", "birth", "email")
_ADVICE = "A roster needs a header row with a Name column, or with First name and Last name."
_NO_ROWS = f"{_ADVICE} Each player has a row below it."


class RosterFile(NamedTuple):
    """What a roster file holds. A table has a `preview` of its columns, and a .tdf file has a `tournament`."""

    listed: list[Listed]
    preview: Preview | None = None
    tournament: tdf.TournamentFile | None = None


def read_roster(document: Document, year: int, columns: ColumnChoice | None = None) -> list[Player]:
    """The players in a roster file. `year` is the event's: it tells the century of a two-digit year of birth."""
    return [player for player, _ in read_roster_file(document, year, columns).listed]


def read_roster_file(document: Document, year: int, columns: ColumnChoice | None = None) -> RosterFile:
    """As `read_roster`, with all else that the file says. Raises `InputError` if its columns are in doubt."""
    file = _read(document, year, columns)
    if file.preview:
        file.preview.refuse_if_in_doubt()
    return file


def preview_roster(document: Document, year: int, columns: ColumnChoice | None = None) -> Preview | None:
    """How `read_roster` takes the file's columns; None for a .tdf file, which has none."""
    return _read(document, year, columns).preview


def _read(document: Document, year: int, columns: ColumnChoice | None) -> RosterFile:
    if kind_of(document.head) not in ("text", "spreadsheet"):
        raise InputError("A roster is a CSV, XLSX or .tdf file.")
    limits.check_bytes(len(document.data), limits.FORM_BYTES, "a roster")
    try:
        file = _from_tdf(document, year) if tdf.is_xml(document) else _from_tables(document, year, columns)
    except UnreadableText as error:
        raise InputError(str(error)) from error
    if not file.listed and not (file.preview and file.preview.doubts):
        advice = (" ".join(file.preview.notes) or _NO_ROWS) if file.preview else "Save the tournament again."
        raise InputError(f"No players found. {advice}")
    if len(file.listed) > limits.FORM_ROWS:
        raise InputError(f"This is over the limit of {limits.FORM_ROWS:,} players for a roster.")
    return file


def _from_tdf(document: Document, year: int) -> RosterFile:
    tournament = tdf.read_tournament(document, year)
    listed = [(entrant.player, Contact(surname=entrant.surname)) for entrant in tournament.entrants]
    return RosterFile(listed, tournament=tournament)


def _from_tables(document: Document, year: int, columns: ColumnChoice | None) -> RosterFile:
    chosen = previews.headings_in(columns)
    tables = tables_in(document, chosen)
    previews.require_headings(tables, chosen)
    thinned = [only_players(part) for table in tables for part in one_player_a_row(table)]
    found = [previews.as_chosen(table, chosen, year) for table, _ in thinned if table.rows]
    for own in found:
        choose_details(own)
        addresses.choose_addresses(own)
    reasons = _reasons_to_leave_out(found)
    used = [own for own, reason in zip(found, reasons, strict=True) if not reason]
    notes = list(dict.fromkeys([*previews.notes_on(used), *(note for _, own in thinned for note in own)]))
    for own, reason in zip(found, reasons, strict=True):
        notes += [f"Left out, since {reason}: {own.table.place([*own.table.rows])}."] if reason else []
    players: list[Listed] = []
    for own in used:
        if not own.of(*NAME_ROLES) and not (chosen.get("id") and own.of("id")):
            own.doubts["name"] = f"No heading says which column has the players' names. {_ADVICE}"
        elif not chosen.get("name") and is_deck_list(own.table):
            own.doubts["name"] = "This seems to be a deck list, and no roster: its cards would become players."
        players = _merged(players, list(_players(own)))
    preview = previews.preview_of(document.name, used, _ROLES, [player for player, _ in players], notes)
    return RosterFile(players, preview)


def _reasons_to_leave_out(found: Sequence[Columns]) -> list[str]:
    """For each table, why it is no part of the roster, or "". Each test applies only if some table passes it."""
    tests: dict[str, Callable[[Columns], object]] = {
        "the sheet is hidden": lambda own: not own.table.is_hidden,
        "no column has names": lambda own: any(map(own.table.cells, own.of(*NAME_ROLES))),
        "the sheet's name says that these do not play": lambda own: not NOT_PLAYING.search(own.table.sheet),
        "there are only names, unlike on other sheets": lambda own: own.of("id", "birth", "division", "last"),
    }
    reasons = [""] * len(found)
    for reason, test in tests.items():
        passed = {at: test(own) for at, own in enumerate(found) if not reasons[at]}
        if any(passed.values()):
            reasons = [old or ("" if passed[at] else reason) for at, old in enumerate(reasons)]
    return reasons


def _players(columns: Columns) -> Iterator[Listed]:
    for number, row in columns.table.rows.items():
        player = columns.player_in(row)
        if columns.is_struck(row) or not name_key(str(player)):
            continue
        place = columns.table.place([number]).replace("row", "Row", 1)
        if re.fullmatch(r"(?i)\d[.,]\d+e\+?\d+", player.id or ""):
            rounded = f"{place}: a spreadsheet rounded the ID to {player.id}. Format that column as text."
            columns.doubts.setdefault("id", rounded)
        born = next(filter(None, (plain(cell_of(row, at)) for at in columns.of("birth"))), "")
        if not player.birth_year and re.search(r"\d", born) and not is_no_answer(born):
            advice = "Write the year with four digits, or leave it out."
            columns.doubts.setdefault("birth", f"{place}: “{born}” gives no year of birth. {advice}")
        yield player, addresses.contact_in(columns, row)


def _merged(earlier: list[Listed], more: Sequence[Listed]) -> list[Listed]:
    """The players of several tables. One who is in two, as in "All" and "Juniors", is one player."""
    by_name: dict[str, list[int]] = {}
    for at, (player, _) in enumerate(earlier):
        by_name.setdefault(person_key(player.name), []).append(at)
    players = list(earlier)
    for player, contact in more:
        namesakes = by_name.get(person_key(player.name), []) if player.name else []
        same = [at for at in namesakes if _may_be_one(players[at][0], player)]
        if same:
            known, known_contact = players[same[0]]
            players[same[0]] = known.over(player), known_contact.over(contact)
        else:
            players.append((player, contact))
    return players


def _may_be_one(one: Player, other: Player) -> bool:
    ids, years = {id_key(one.id), id_key(other.id)} - {None}, {one.birth_year, other.birth_year} - {None}
    return len(ids) < 2 and len(years) < 2
