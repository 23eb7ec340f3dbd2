"""What staff can download. Each file is made when it is asked for, and none is kept."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from datetime import datetime
from pathlib import Path, PureWindowsPath
from typing import IO

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import FileResponse, Response, StreamingResponse

import card_db
from checker.event import (
    Event,
    results_file,
    write_missing,
    write_open_list_key,
    write_open_lists,
    write_packet,
    write_replies,
    write_report,
    write_sheets,
)
from checker.ui import event_files
from checker.ui.server.guard import GONE, REFUSED, Refusal, event_of, route

CHUNK_BYTES = 2**20


def backup(request: Request) -> Response:
    event = event_of(request).event
    return _streamed(event.backup_file(), f"{event.path.stem}-backup-{datetime.now():%H%M}{event_files.ENDING}")


def results(request: Request) -> Response:
    event, kind = event_of(request).event, request.path_params["kind"]
    return _streamed(results_file(event, kind), f"{event.path.stem}-results.{kind}")


def printout(write: Callable[[Event, str | None, str], bytes]) -> Callable[[Request], Response]:
    """The endpoint for a PDF, for a `division` and a `paper` in the query."""

    def endpoint(request: Request) -> Response:
        event, query = event_of(request).event, request.query_params
        return _named_after(request, event, write(event, query.get("division"), query.get("paper", "a4")))

    return endpoint


def table(write: Callable[[Event, str, str | None], bytes]) -> Callable[[Request], Response]:
    """The endpoint for a CSV or XLSX file, for a `division` in the query."""

    def endpoint(request: Request) -> Response:
        event, division = event_of(request).event, request.query_params.get("division")
        return _named_after(request, event, write(event, request.path_params["kind"], division))

    return endpoint


def sheets(request: Request) -> Response:
    event, query = event_of(request).event, request.query_params
    if not all(number.isdecimal() and len(number) < 10 for number in query.getlist("player")):
        raise Refusal(REFUSED, "A player is given by their number in the roster.")
    players, paper = list(map(int, query.getlist("player"))) or None, query.get("paper", "a4")
    content = write_sheets(event, players, only_missing="missing" in query, division=query.get("division"), paper=paper)
    return _named_after(request, event, content)


def penalties(request: Request) -> Response:
    with event_of(request).event.penalties.summary() as content:
        return Response(content, headers=_saved_as("penalty-summary.csv"))


def report(request: Request) -> Response:
    number, kind = request.path_params["number"], request.path_params["kind"]
    return Response(write_report(event_of(request).event, number, kind), headers=_saved_as(f"list-{number}.{kind}"))


def original(request: Request) -> Response:
    originals = event_of(request).event.lists.originals(min(request.path_params["number"], 2**62))
    if request.path_params["index"] >= len(originals):
        raise Refusal(GONE, "The list has no such file.")
    document = originals[request.path_params["index"]]
    return Response(document.data, headers=_saved_as(PureWindowsPath(document.name).name))


def catalogue(request: Request) -> Response:
    if (game := request.path_params["game"]) not in card_db.games():
        raise Refusal(GONE, "There is no such catalogue.")
    with tempfile.TemporaryDirectory() as folder:
        card_db.export_catalogue(game, Path(folder, "export"))
        return Response(Path(folder, "export").read_bytes(), headers=_saved_as(f"{game}-catalogue.json.gz"))


def _streamed(opening: AbstractContextManager[IO[bytes]], name: str) -> Response:
    """A file that may be too large for memory. It is closed once it is sent."""
    stack = ExitStack()
    file = stack.enter_context(opening)
    size = file.seek(0, os.SEEK_END)
    file.seek(0)

    def chunks() -> Iterator[bytes]:
        with stack:
            yield from iter(lambda: file.read(CHUNK_BYTES), b"")

    # Streamlit would compress it on the thread that serves everyone.
    headers = _saved_as(name) | {"Content-Length": str(size), "Content-Encoding": "identity"}
    return StreamingResponse(chunks(), headers=headers, background=BackgroundTask(stack.close))


def _named_after(request: Request, event: Event, content: bytes) -> Response:
    """The file, under the names of its event, its division and its address."""
    parts = [event.path.stem, request.query_params.get("division"), request.url.path.rpartition("/")[2]]
    return Response(content, headers=_saved_as("-".join(filter(None, parts))))


def _saved_as(name: str) -> dict[str, str]:
    """The headers that have a browser save a file under this name, and never show it."""
    disposition = FileResponse("", filename=name or "original").headers["content-disposition"]
    return {"Content-Disposition": disposition, "Content-Type": "application/octet-stream"}


ROUTES = [
    route("GET", "events/{event}/backup", backup),
    route("GET", "events/{event}/results.{kind}", results),
    route("GET", "events/{event}/lists.pdf", printout(write_packet)),
    route("GET", "events/{event}/open-lists.pdf", printout(write_open_lists)),
    route("GET", "events/{event}/open-lists-key.{kind}", table(write_open_list_key)),
    route("GET", "events/{event}/sheets.pdf", sheets),
    route("GET", "events/{event}/replies.{kind}", table(write_replies)),
    route("GET", "events/{event}/missing.{kind}", table(write_missing)),
    route("GET", "events/{event}/penalties.csv", penalties),
    route("GET", "events/{event}/lists/{number:int}/report.{kind}", report),
    route("GET", "events/{event}/lists/{number:int}/originals/{index:int}", original),
    route("GET", "catalogues/{game}", catalogue),
]
