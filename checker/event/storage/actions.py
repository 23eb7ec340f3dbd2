"""Actions that may arrive twice, as after a double tap or a lost answer. Each has an id, and is carried out once."""

from checker.event.storage.database import Connection


def result_of(db: Connection, action: str | None) -> int | None:
    """The number of the list, draw, deck check or penalty that this action made, if it has been carried out."""
    row = db.execute("SELECT result FROM actions WHERE id = ?", [action]).fetchone()
    return int(row[0]) if row else None


def note_done(db: Connection, action: str | None, result: int) -> None:
    """Record an action, in the transaction that carries it out. One with no id leaves no record."""
    if action:
        db.execute("INSERT INTO actions VALUES (?, ?)", [action, result])
