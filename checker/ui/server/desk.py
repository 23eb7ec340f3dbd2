"""The routes by which phones hand lists in and learn how they stand."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from checker import DeckcheckError, Document, InputError
from checker.event import Added, Event
from checker.ui import event_files, list_rows, shelves
from checker.ui.event_files import OpenEvent
from checker.ui.server.guard import GONE, Refusal, event_of, is_staff

LISTS_ASKED = 60


def status(request: Request) -> Response:
    """Whether the browser is signed in and, if so, the live event. `lists` asks how those lists stand."""
    content: dict[str, Any] = {"staff": is_staff(request), "event": ""}
    with suppress(DeckcheckError):  # the page says what is wrong with the file
        if content["staff"] and (live := event_files.live()):
            content |= _status(live, request.query_params.get("lists"))
    return JSONResponse(content)


def _status(live: OpenEvent, lists: str | None) -> dict[str, Any]:
    event = live.event
    content: dict[str, Any] = {"event": live.key, "stamp": list_rows.stamp(event), "trouble": live.reader.trouble}
    content |= {"purged": bool(event.details.purged_at), "rechecks": live.reader.rechecks}
    if lists is not None:
        numbers = [int(number) for number in lists.split(",")[-LISTS_ASKED:] if number.isdecimal()]
        content |= {"lists": list_rows.of_numbers(event, numbers), "latest": list_rows.latest(event)}
        content["desk"] = list_rows.desk_stamp(event)
    return content


async def hand_in(request: Request) -> Response:
    """Store one list from a phone's outbox. The address holds the phone's id for it, so a repeat changes nothing."""
    async with request.form() as form:
        fields = {name: value for name, value in form.items() if isinstance(value, str)}
        files = [file for file in form.getlist("files") if isinstance(file, UploadFile)]
        return await run_in_threadpool(_hand_in, request, fields, files)


def _hand_in(request: Request, fields: Mapping[str, str], files: Sequence[UploadFile]) -> Response:
    target, action = event_of(request), request.path_params["action"]
    if target.event.details.purged_at:
        raise Refusal(GONE, "Its event has been purged.")
    is_live = target.event.path == event_files.live_path()
    if number := target.event.uploads.list_of(action):
        return JSONResponse({"isLive": is_live, "list": number})
    documents = [Document.from_file(file.filename or "File", file.file, file.size or 0) for file in files]
    if not documents or not all(document.data for document in documents):
        raise InputError("The file is empty.")
    added = _store(target.event, documents, fields, action)
    target.reader.wake()
    if added.problem:
        raise InputError(added.problem)
    note = None if added.new else "This had been stored before."
    return JSONResponse({"isLive": is_live, "list": added.list, "note": note})


def _store(event: Event, documents: list[Document], fields: Mapping[str, str], action: str) -> Added:
    uploads, judge, taken_at = event.uploads, fields.get("judge", ""), _taken_at(fields)
    player = int(fields["player"]) if fields.get("player", "").isdecimal() else None
    if earlier := uploads.list_of(fields.get("continues", "")):
        return uploads.add_page(earlier, documents[0], judge, action=action, replaces_last="retakesPage" in fields)
    if (replaces := uploads.list_of(fields.get("replaces", ""))) and event.lists.get(replaces).player:
        player = None  # it goes to whoever has that list now
    elif player is None and len(documents) == 1 and len(list(islice(event.checker.items(documents), 2))) > 1:
        raise InputError("This file holds several lists or pages. Choose its player, or add it under “Many at once”.")
    return uploads.store_as_one(documents, judge, player, action=action, replaces=replaces, taken_at=taken_at)


def _taken_at(fields: Mapping[str, str]) -> datetime:
    """When the photo was taken, by our clock. One phone's photos keep their order, however slow an upload was."""
    age = int(fields["age"][:10]) if fields.get("age", "").isdecimal() else 0
    key = ("last taken", fields.get("device"))
    after_the_last: datetime = (shelves.STAFF.get(key) or datetime.min) + timedelta(milliseconds=1)
    shelves.STAFF.put(key, taken_at := max(datetime.now() - timedelta(milliseconds=age), after_the_last))
    return taken_at
