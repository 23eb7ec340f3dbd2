"""Make an event from the .tdf file of Tournament Operations Manager."""

import datetime
import os
from typing import Any

from checker.errors import UsageError
from checker.event.event import Event
from checker.event.tournament.following import Imported
from checker.event.tournament.tdf import read_tournament
from checker.intake.documents import Source, document_of
from checker.pipeline.format_files import FormatSource


def create_from_tdf(
    path: str | os.PathLike[str],
    source: Source,
    format: FormatSource | None = None,
    date: datetime.date | str | None = None,
    *,
    judge: str = "",
    **details: str | None,
) -> tuple[Event, Imported]:
    """Make an event with the file's name, date, ID, tier and players. If anything fails, no file is left.

    `format`, `date` and the `details` are those of `Event.create`, and what is given wins over the file. With no
    `format`, it is the one that such an event usually plays.
    """
    document = document_of(source)
    file = read_tournament(document)
    if not (format := format or file.format):
        game = f"is for {file.game_name}, which deckcheck does not check" if file.game_type else "names no game"
        raise UsageError(f"The file {game}. To use it all the same, give the format.")
    if not (date := date or file.date):
        raise UsageError("The file gives no date that can be read. Give the event's date.")
    options: dict[str, Any] = {"name": file.name, "tournament_id": file.id, "tier": file.tier}
    event = Event.create(path, format, date, **options | {key: value for key, value in details.items() if value})
    try:
        if not file.entrants:  # a roster with no players is refused, but a tournament may be set up before any come
            return event, Imported(0, 0, "The file has no players yet.", tuple(event.tournament.doubts(document)))
        return event, event.roster.take_in(document, judge)
    except BaseException:
        event.path.unlink()
        raise
