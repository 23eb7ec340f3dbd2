"""The route by which the laptop opens a backup."""

import tempfile
from pathlib import PureWindowsPath
from typing import IO

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

import card_db
from checker.event import Event
from checker.ui import event_files
from checker.ui.server.guard import FORBIDDEN, Refusal, is_laptop


async def restore(request: Request) -> Response:
    """Make a copy of an event from its backup. It does not become the live event."""
    if not is_laptop(request):
        raise Refusal(FORBIDDEN, "Open a backup on the laptop.")
    card_db.home().mkdir(parents=True, exist_ok=True)
    name = PureWindowsPath(request.query_params.get("name", "backup")).name
    # Not in the system's folder for temporary files, which may be in memory.
    with tempfile.TemporaryFile(dir=card_db.home()) as file:
        async for chunk in request.stream():
            await run_in_threadpool(file.write, chunk)
        file.seek(0)
        label = await run_in_threadpool(_restore, name, file)
    return JSONResponse({"message": f"“{label}” is now among the events. It is not live until you make it so."})


def _restore(name: str, file: IO[bytes]) -> str:
    event_files.keep_choice()
    return event_files.label_of(Event.restore(event_files.free_path(PureWindowsPath(name).stem), file).details)
