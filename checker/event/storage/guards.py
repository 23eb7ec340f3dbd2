"""Refuse a change that lacks its judge or its reason."""

from checker.errors import EventError
from checker.event.storage.database import Connection
from checker.event.storage.queries import (
    read_details,
)


class ReasonNeeded(EventError):
    """The change was refused only for want of a reason. Ask for one, and try again."""


def required(text: str | None, what: str) -> str:
    """The text, stripped. If it is blank, the error asks for `what`."""
    if not text or not text.strip():
        raise EventError(f"Give {what}.")
    return text.strip()


def required_reason(reason: str | None, why: str = "") -> str:
    """The reason, stripped. If it is blank, `ReasonNeeded` says `why` one is needed."""
    if not reason or not reason.strip():
        raise ReasonNeeded(f"Give a reason: {why}." if why else "Give a reason.")
    return reason.strip()


def require_reason_if_locked(db: Connection, reason: str | None, why: str = "this is an amendment") -> None:
    if read_details(db).locked_at:
        required_reason(reason, f"the lists are locked, so {why}")
