"""The event that a player's page is for. It need not be the live one, as in the week before a cup."""

from contextlib import suppress

from checker import DeckcheckError
from checker.ui import event_files
from checker.ui.event_files import OpenEvent


def taking_lists() -> OpenEvent | None:
    """The event for a player who names none: the live one if its submissions are open, or else the only such."""
    with suppress(DeckcheckError):  # staff are told what is wrong with the file
        if (live := event_files.live()) and live.event.details.submissions_open:
            return live
        files = [own for own in event_files.listed() if own.details and not own.details.copied_at]
        ready = [own.path for own in files if own.details and own.details.submissions_open]
        return event_files.opened(ready[0]) if len(ready) == 1 else None
    return None


def with_id(first_id: str) -> OpenEvent | None:
    """The event that a poster names. A restored copy stands for it only while it is live. Raises `EventError`."""
    if (live := event_files.live()) and live.event.details.first_id == first_id:
        return live
    path = next((own.path for own in event_files.listed() if own.details and own.details.id == first_id), None)
    return event_files.opened(path) if path and first_id else None
