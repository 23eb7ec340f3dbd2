"""The next event of a league, made from the last one."""

import datetime
from pathlib import Path

from checker.errors import EventError
from checker.event.players import contacts
from checker.event.storage import copies
from checker.event.storage.database import Connection
from checker.event.storage.queries import log_action, read_details
from checker.event.storage.store import Store

_WEEK = datetime.timedelta(weeks=1)
# What is copied, by table. A column that is not named here belongs to the one event, as a drop or a deadline does.
_COPIED = {
    "event": ("name", "format", "date", "tier", "zone", "country", "card_set"),
    "format_files": ("name", "data"),
    # With `registered`, a roster that was made from lists goes on taking new players from theirs.
    "players": ("number", "name", "player_id", "birth_year", "name_key", "id_key", "registered"),
    "player_contacts": ("player", "addresses", "surname", "by_hand"),
    "corrected_details": ("player", "detail"),
    "former_details": ("player", "name_key", "id_key"),
}


def repeat(store: Store, path: Path, date: datetime.date | None, name: str | None, judge: str) -> None:
    """Carry out `Event.repeat`."""
    with store.reading() as db:
        details = read_details(db)
        if details.purged_at:
            raise EventError("This event was purged, so it has no roster to repeat. Make a new event.")
        rows = {table: db.execute(_query(table)).fetchall() for table in _COPIED}
    if date is None and datetime.date.max - details.date < _WEEK:
        raise EventError(f"There is no date a week after {details.date}. Give the new event's date.")
    date = date or details.date + _WEEK
    known = contacts.Contacts(store).of_players()  # with what came in forms, whose lists stay behind
    name = (name or "").strip() or details.name
    if (name, date) == (details.name, details.date):
        raise EventError("Give the new event another date or another name, so that the two can be told apart.")

    def fill(db: Connection) -> None:
        for table, columns in _COPIED.items():
            places = ", ".join("?" * len(columns))
            db.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})", rows[table])
        for player, contact in known.items():
            contacts.keep_for_player(db, player, contact)
        query = "UPDATE event SET name = ?1, date = ?2, id = ?3, first_id = ?3"
        db.execute(query, [name, date.isoformat(), copies.new_id()])
        log_action(db, judge, f"Repeated the event of {details.date}.")

    copies.create(path, fill)


def _query(table: str) -> str:
    # A removed player's address stays behind, or it would go to the next player to get their number.
    condition = "player IN (SELECT number FROM players)" if "player" in _COPIED[table] else "TRUE"
    return f"SELECT {', '.join(_COPIED[table])} FROM {table} WHERE {condition} ORDER BY rowid"
