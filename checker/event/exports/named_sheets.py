"""Our printable sheet for an event's players, each with their name and ID filled in."""

from collections.abc import Collection

from checker.errors import EventError
from checker.event.event import Event
from checker.event.exports.print_order import in_print_order


def write_sheets(
    event: Event,
    players: Collection[int] | None = None,
    *,
    only_missing: bool = False,
    division: str | None = None,
    paper: str = "a4",
    notice: str = "",
) -> bytes:
    """A PDF with a sheet for each of the `players`, by division and surname. `notice` goes at the foot of each.

    With no `players`, it is for everybody who has not dropped. Raises `EventError` if that leaves nobody.
    """
    from checker.sheets import make_named_sheets

    chosen = None if players is None else {event.roster.get(number).number for number in players}
    found = [
        own.player
        for own in in_print_order(event, division)
        if own.entry
        and (not own.entry.dropped if chosen is None else own.entry.number in chosen)
        and not (only_missing and own.stored)
    ]
    if not found:
        who = "No player is missing a list" if only_missing else "The roster has no such player"
        raise EventError(f"{who}, so there is no sheet to print.")
    return make_named_sheets(event.checker.format, found, paper, notice)
