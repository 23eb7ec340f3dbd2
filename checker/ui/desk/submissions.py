"""The organiser's side of lists that players hand in themselves."""

from checker.event import StoredList
from checker.ui.desk.session import Desk


def show_controls(desk: Desk) -> None:
    """Draw the controls that open and close submissions."""


def show_origin(desk: Desk, stored: StoredList) -> None:
    """If a player handed this list in, say so, and what they changed."""
