"""The fields, cells and tables that the pages of an event share."""

from checker.event import RosterEntry, StoredList
from checker.ui import style
from checker.ui.browser import tables
from checker.ui.browser.forms import Field
from checker.ui.desk.navigation import go_to_list
from checker.ui.desk.session import Desk


def player_field(desk: Desk, label: str, live: bool = False, when: tuple[str, list[str]] | None = None) -> Field:
    """A search box of the roster, called "player". Its value is the number, as text."""
    options = {str(number): name for number, name in desk.event.roster.labels().items()}
    return Field("player", label, "pick", None, options, "Type a name or an ID", live, when=when)


def reason_field(desk: Desk) -> list[Field]:
    """The field for a reason while the lists are locked, and otherwise none."""
    return [Field("reason", "Reason, since the lists are locked")] if desk.event.details.locked_at else []


def status_badge(status: str) -> tables.Badge:
    return tables.badge(status, style.status_name(status))


def player_cell(entry: RosterEntry) -> tables.Cell:
    """A player's name and marks."""
    return [entry.player.name or "No name", *(tables.badge("note", mark) for mark in entry.marks)]


def show_lists(desk: Desk, name: str, lists: list[StoredList]) -> None:
    """Draw a table of lists, each of which opens on a tap."""
    rows = [tables.row(own.number, status_badge(own.status), _list_cell(own), own.added_at[11:16]) for own in lists]
    tables.show(desk.scope(name), "Lists", ["Verdict", "List", "Added"], rows, lambda own: go_to_list(desk, own), 1)


def _list_cell(stored: StoredList) -> tables.Cell:
    marks = {
        "withdrawn": stored.withdrawn,
        "late": stored.late and not stored.withdrawn,
        "no code": stored.held and not stored.withdrawn,
        "replaced": not (stored.counts or stored.late or stored.held or stored.withdrawn),
        "no player": stored.player is None and stored.status != "reading",
        "names another": stored.names_another,
        "seen": stored.seen_by,
    }
    return [stored.title, *(tables.badge("note", mark) for mark, holds in marks.items() if holds)]
