"""The routes that "Check a deck" needs, which anyone may use. None of them touches an event or the disk."""

import asyncio

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from checker import VISITOR_BYTES, InputError
from checker.ui import browser, checkers, shelves
from checker.ui.server.guard import GONE, TRY_LATER, Refusal, is_staff

STAFF_BYTES = 500 * shelves.MEGABYTE
SUGGESTIONS = 6
_visitors_sending = asyncio.Semaphore(6)


def script(request: Request) -> Response:
    if (content := browser.SCRIPTS.get(request.path_params["name"])) is None:
        raise Refusal(GONE, "There is no such script.")
    return Response(content, media_type="text/javascript", headers={"Cache-Control": "max-age=31536000, immutable"})


def cards(request: Request) -> Response:
    """Suggestions for what has been typed in a card field."""
    checker, text = checkers.with_token(request.path_params["token"]), request.query_params.get("text", "").strip()
    return JSONResponse({"cards": checker.names.search(text[:100], SUGGESTIONS) if checker and text else []})


async def hold_file(request: Request) -> Response:
    """Take a draft's file into memory, where the page that waits for it finds it."""
    if is_staff(request):
        shelf, content = shelves.STAFF, await limited_body(request, STAFF_BYTES)
    elif _visitors_sending.locked():
        raise Refusal(TRY_LATER, "Many files are on their way. Yours is next.")
    else:
        async with _visitors_sending:
            shelf, content = shelves.VISITORS, await limited_body(request, VISITOR_BYTES)
    shelf.put(("file", request.path_params["id"]), content, len(content))
    return JSONResponse({})


async def limited_body(request: Request, limit: int) -> bytes:
    """The whole body. One over the `limit` is read to its end and dropped, or a browser would miss the refusal."""
    content, size = bytearray(), 0
    async for chunk in request.stream():
        size += len(chunk)
        content += chunk if size <= limit else b""
    if size > limit:
        raise InputError(f"This is over the limit of {limit // shelves.MEGABYTE} MB for a file. Save it smaller.")
    return bytes(content)
