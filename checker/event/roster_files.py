"""Players from CSV, XLSX, or the .tdf file of Tournament Operations Manager. Of a birth date only the year is kept."""

import re
from collections.abc import Iterator

from card_db import textfiles
from card_db.errors import UnreadableText
from card_db.names import name_key
from checker.errors import InputError
from checker.intake import limits
from checker.intake.documents import Document
from checker.intake.kinds import kind_of
from checker.lists import forms
from checker.lists.columns import plain
from checker.model import Player, birth_year

HEADER_WITHIN = 30  # rows from the top
_SUMMARY_ROW = re.compile(r"(?i)(grand )?total\b.*|\d+ (players|rows|records).*")
_ADVICE = "A roster needs a header row with a Name column, or with First name and Last name."


def read_roster(document: Document, year: int) -> list[Player]:
    """The players in a roster file. `year` is the event's: it tells the century of a two-digit year of birth."""
    kind = kind_of(document.head)
    if kind not in ("text", "spreadsheet"):
        raise InputError("A roster is a CSV, XLSX or .tdf file.")
    limits.check_bytes(len(document.data), limits.FORM_BYTES, "a roster")
    try:
        is_xml = kind == "text" and document.text().lstrip().startswith("<")
        players = list(_from_tdf(document.text(), year) if is_xml else _from_table(document, year))
    except UnreadableText as error:
        raise InputError(str(error)) from error
    if not players:
        raise InputError(f"No players found. {'Save the tournament again.' if is_xml else _ADVICE}")
    if len(players) > limits.FORM_ROWS:
        raise InputError(f"This is over the limit of {limits.FORM_ROWS:,} players for a roster.")
    return players


def _from_tdf(text: str, year: int) -> Iterator[Player]:
    for player in textfiles.parse_xml(text).findall("players/player"):
        name = " ".join(f"{player.findtext('firstname', '')} {player.findtext('lastname', '')}".split())
        player_id = player.get("userid", "").strip()
        if name or player_id:
            yield Player(name or None, player_id or None, birth_year(player.findtext("birthdate", ""), year))


def _from_table(document: Document, year: int) -> Iterator[Player]:
    headers = [
        (len(roles), top, roles, rows)
        for rows in forms.tables(document)
        for top, row in enumerate(rows[:HEADER_WITHIN])
        if (roles := forms.columns(row)).keys() & {"name", "first", "last"}
    ]
    if not headers:
        return
    _, top, roles, rows = max(headers, key=lambda header: header[0])
    for row_number, row in enumerate(rows[top + 1 :], top + 2):
        player = forms.player_in(row, roles, year)
        is_summary = not player.birth_year and _SUMMARY_ROW.fullmatch(next(filter(None, row), ""))
        is_comment = sum(map(bool, row)) == 1 and row[0].startswith("#")
        if name_key(str(player)) and row != rows[top] and not is_summary and not is_comment:
            born = plain(row[roles["birth"]]) if "birth" in roles and roles["birth"] < len(row) else ""
            _refuse_if_garbled(row_number, player, born)
            yield player


def _refuse_if_garbled(row: int, player: Player, born: str) -> None:
    if re.fullmatch(r"(?i)\d[.,]\d+e\+?\d+", player.id or ""):
        raise InputError(f"Row {row}: a spreadsheet rounded the ID to {player.id}. Format that column as text.")
    if not player.birth_year and re.search(r"\d", born):
        raise InputError(
            f"Row {row}: “{born}” gives no year of birth. Write the year with four digits, or leave it out."
        )
