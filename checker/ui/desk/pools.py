"""A player's pool at a Limited event."""

from checker.event import RosterEntry
from checker.ui.desk.session import Desk


def show(desk: Desk, entry: RosterEntry) -> None:
    """Draw the player's pool and the controls that set it, if the format has pools."""
