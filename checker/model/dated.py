"""Facts that change on a date, such as a rotation or a rulebook's edition."""

from collections.abc import Mapping
from datetime import date
from typing import TypeVar

T = TypeVar("T")


def in_force(changes: Mapping[date, T], day: date) -> T | None:
    """The value of the last change by that day. None before the first."""
    since = max((since for since in changes if since <= day), default=None)
    return changes[since] if since else None
