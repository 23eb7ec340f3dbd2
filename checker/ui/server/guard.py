"""Who may use which address. The passcode is checked on every request."""

import inspect
from collections.abc import Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from card_db import CatalogueError
from checker import DeckcheckError, InputError
from checker.ui import cookies, event_files, gate
from checker.ui.event_files import OpenEvent

_STREAMLITS_FOR_STAFF = ("/media", "/_stcore/upload_file")
# Streamlit's dialog about a lost connection would cover the camera button and the tally, which work without one.
_HOST_CONFIG = {"allowedOrigins": [], "metricsUrl": "", "blockErrorDialogs": True}
SIGNED_OUT, FORBIDDEN, GONE, REFUSED, TOO_FAST, TRY_LATER = 401, 403, 410, 422, 429, 503


class Refusal(Exception):
    """Ends a request with this status and a message for the user."""

    def __init__(self, status: int, message: str) -> None:
        self.response = JSONResponse({"message": message}, status)


class Guard:
    """The middleware in front of Streamlit's own routes."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer, path = self.app, scope["path"] if scope["type"] == "http" else ""
        if path == "/_stcore/host-config":
            answer = JSONResponse(_HOST_CONFIG)
        elif path.startswith(_STREAMLITS_FOR_STAFF) and not is_staff(Request(scope)):
            answer = _signed_out().response
        await answer(scope, receive, send)


def is_staff(request: Request) -> bool:
    if not gate.passcode():  # any web page could point its own name at 127.0.0.1
        return is_laptop(request)
    return gate.admits(cookies.value_in(request.cookies, "staff"))


def is_laptop(request: Request) -> bool:
    is_loopback = request.client is not None and request.client.host in ("127.0.0.1", "::1")
    return gate.is_laptop(is_loopback, request.headers.get("host", ""))


def event_of(request: Request) -> OpenEvent:
    """The event that the address names."""
    if found := event_files.with_key(request.path_params["event"]):
        return found
    raise Refusal(GONE, "Its event is no longer on the laptop.")


def route(method: str, path: str, endpoint: Callable[[Request], Any], is_public: bool = False) -> Route:
    """A route that only staff may use, unless it `is_public`. Bad input gets 422, and other trouble 503."""

    async def guarded(request: Request) -> Response:
        try:
            # Another site can make a browser send a request, but not one with a header of ours.
            is_ours = method == "GET" or "x-deckcheck" in request.headers
            if not is_ours or request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
                raise Refusal(FORBIDDEN, "Only deckcheck’s own pages may ask for this.")
            if not is_public and not is_staff(request):
                raise _signed_out()
            is_async = inspect.iscoroutinefunction(endpoint)
            response: Response = await (endpoint(request) if is_async else run_in_threadpool(endpoint, request))
        except Refusal as refusal:
            response = refusal.response
        except (DeckcheckError, CatalogueError, ClientDisconnect) as error:
            response = Refusal(REFUSED if isinstance(error, InputError) else TRY_LATER, str(error)).response
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return Route(f"/deckcheck/{path}", guarded, methods=[method])


def _signed_out() -> Refusal:
    return Refusal(SIGNED_OUT, "Sign in as staff first.")
