"""How each list stands, as the registration desk shows it. js/capture.js draws these rows."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from checker import EventError, RuleId
from checker.event import ADDED_PAGE, Event, StoredList
from checker.ui import style

LATEST = 8
Row = dict[str, Any]


def stamp(event: Event) -> str:
    """Changes whenever the event does. A deadline locks the lists without a change to the file."""
    try:
        return f"{event.path.stat().st_mtime_ns} {event.details.locked_at}"
    except (OSError, EventError):
        return ""


def desk_stamp(event: Event) -> str:
    """Changes when the roster or the lock does, which the registration desk shows too."""
    return str(hash((*event.roster.labels().items(), event.details.locked_at)))


def latest(event: Event) -> list[Row]:
    has_roster = bool(event.roster.count())
    return [_row(event, stored, has_roster) for stored in event.lists.latest(LATEST)]


def of_numbers(event: Event, numbers: Iterable[int]) -> list[Row]:
    rows, has_roster = [], bool(event.roster.count())
    for number in numbers:
        with suppress(EventError):  # an older backup may have been put in the file's place
            rows.append(_row(event, event.lists.get(number), has_roster))
    return rows


def why_it_does_not_count(stored: StoredList) -> str | None:
    if stored.counts:
        return None
    if stored.held and not stored.withdrawn:
        late = " It also came after the lock." if stored.late else ""
        cause = "came without the code of the player’s earlier one, or replaces one that was withdrawn or moved"
        return f"This list {cause}. Ask the player which is theirs.{late}"
    why = "was withdrawn" if stored.withdrawn else "came after the lock" if stored.late else "was replaced"
    return f"This list {why}, and does not count."


def names_another(stored: StoredList) -> str | None:
    return f"The list names {stored.written_player}, not {stored.player_name}." if stored.names_another else None


def _row(event: Event, stored: StoredList, has_roster: bool) -> Row:
    is_read = stored.status != "reading"
    fault = _fault_of_the_photo(event, stored) if is_read and stored.status != "legal" else None
    has_no_player = is_read and has_roster and stored.player is None and not stored.withdrawn
    warnings = [fault, names_another(stored), why_it_does_not_count(stored)]
    warnings.append("It has no player yet. Tap it to say whose it is." if has_no_player else None)
    retake = bool(fault) and not stored.withdrawn and (stored.counts or stored.late)
    return {
        "list": stored.number,
        "title": stored.title,
        "isNamed": bool(stored.player_name or str(stored.written_player)),
        "hasPlayer": stored.player is not None,
        "kind": "error" if retake else stored.status,
        "state": "take it again" if retake else style.status_name(stored.status) if is_read else "stored",
        "retake": retake,
        "mayGoOn": not stored.withdrawn and (stored.counts or stored.late),
        "warnings": list(filter(None, warnings)),
    }


def _fault_of_the_photo(event: Event, stored: StoredList) -> str | None:
    result = event.lists.result(stored.number) or {}
    faults = [
        own["message"] for own in result.get("findings", ()) if own["rule"] == RuleId.RETAKE and own["level"] != "note"
    ]
    faults += [
        f"{own['text']}: {own['why']}" for own in result.get("questions", ()) if own["text"].startswith(ADDED_PAGE)
    ]
    message: str = result.get("message", "") if stored.status == "error" else next(iter(faults), "")
    return style.sentence(message) or None
