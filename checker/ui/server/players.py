"""The routes of the page on which players hand in their lists. Anyone may use them.

Only `hand_in` stores anything. Only a private code gives a stored list, and nothing gives the roster.
"""

import asyncio
import hashlib
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import cattrs
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from checker import VISITOR_PICTURES, Checker, Deck, DeckcheckError, Document, InputError, Player
from checker.event import HAND_IN_PATH, Event, ReadList, SubmissionsClosed, WrongCode
from checker.ui import browser, checkers, edits, event_files, jobs, open_events, shelves
from checker.ui.edits import Edit
from checker.ui.server import player_answers
from checker.ui.server.guard import GONE, REFUSED, Refusal, is_staff, route
from checker.ui.server.public import limited_body
from checker.ui.server.rates import Rate, address_of

REQUESTS = Rate(300, "This phone has asked a lot.")
HAND_INS = Rate(30, "Many lists have come from here.")
WRONG_CODES = Rate(5, "Too many wrong codes were tried.")
MOST_EDITS, LONGEST_CARD, SHORTEST_ACTION = 200, 200, 32
WAIT_SECONDS = 3  # for a reading, before the phone is told to ask again
_CLOSED = "Lists cannot be handed in here at the moment. Please ask a judge."
_NOT_FROM_OUR_PAGE = "This request is not from deckcheck’s page. Load the page again."
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
_at_work = asyncio.Semaphore(2)  # so that a crowd leaves the staff their threads


@dataclass(frozen=True)
class _File:
    id: str
    name: str


@dataclass(frozen=True)
class _Sent:
    """What a phone sends: a list as `text` or as `files` on the shelf, and whose it is."""

    text: str = ""
    files: list[_File] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    name: str = ""
    id: str = ""
    year: str = ""
    code: str = ""
    action: str = ""

    @property
    def player(self) -> Player:
        year = self.year.strip()
        return Player(self.name, self.id, (int(year) if year.isdecimal() and len(year) < 6 else 0) if year else None)


class _NotYet(Exception):
    """The list is not read yet, or its files have to be sent."""

    def __init__(self, job: jobs.Job | None = None, missing: list[str] | None = None) -> None:
        self.job, self.missing = job, missing or []


_Answer = Callable[[Request, Event, _Sent], dict[str, Any]]


@cache
def _page() -> str:
    return browser.page_for_players()


async def page(_: Request) -> Response:
    return HTMLResponse(_page(), headers=_HEADERS)


def about(request: Request) -> Response:
    """The event, as far as players may know of it. With submissions closed that is only its random id."""
    REQUESTS.take(request)
    first_id = request.query_params.get("event")
    found = open_events.with_id(first_id) if first_id else open_events.taking_lists() or event_files.live()
    return JSONResponse(player_answers.of_event(found.event) if found else {"open": False})


def check(request: Request, event: Event, sent: _Sent) -> dict[str, Any]:
    if not event.details.submissions_open:
        raise Refusal(GONE, _CLOSED)
    read, deck = _read(request, event, sent)
    answer = player_answers.of_list(event.checker, deck, _photo_cache(request, sent))
    return {"list": answer | {"writtenName": None if read.seems_to_be_of(sent.name) else deck.player.name}}


def hand_in(request: Request, event: Event, sent: _Sent) -> dict[str, Any]:
    if len(sent.action) < SHORTEST_ACTION:  # whoever knows it can get the receipt
        raise InputError(_NOT_FROM_OUR_PAGE)
    code = sent.code or None
    if not (receipt := event.submissions.repeat_of(sent.action, sent.player, code=code)):
        if not event.details.submissions_open:
            raise Refusal(GONE, _CLOSED)
        read, deck = _read(request, event, sent)
        HAND_INS.take(request)
        receipt = event.submissions.hand_in(read, sent.player, code=code, corrected=deck, action=sent.action)
    return {"receipt": player_answers.of_receipt(event, receipt)}


def receipt(_: Request, event: Event, sent: _Sent) -> dict[str, Any]:
    return {"receipt": player_answers.of_receipt(event, event.submissions.receipt(sent.code))}


def _read(request: Request, event: Event, sent: _Sent) -> tuple[ReadList, Deck]:
    """The list as it was read, and with the player's edits."""
    documents, checker = _documents(request, sent), event.checker
    digests = [(document.name, hashlib.sha256(document.data).digest()) for document in documents]
    readings: dict[str, bytes] = _photo_cache(request, sent).setdefault("readings", {})

    def work(own: Checker) -> ReadList:
        read = event.submissions.read(documents, own, readings)
        readings.update(read.readings)
        return read

    # The key includes the address. Otherwise a cached answer would show that somebody else sent the same text.
    key = ("hand-in", *digests, checkers.token_of(checker), address_of(request))
    size = jobs.size_of(documents) if sent.files else 50 * len(sent.text)
    job = jobs.under_way(shelves.VISITORS, key, size, work, checker, address_of(request))
    if not job.future.done() or job.was_cancelled:
        raise _NotYet(job)
    read: ReadList = job.future.result()
    return read, edits.replayed(checker, read.deck, sent.edits, without_lost=True)


def _documents(request: Request, sent: _Sent) -> list[Document]:
    if not sent.files:
        if not sent.text.strip():
            raise InputError("Paste your list, or take a photo of it.")
        return [Document.from_text(sent.text, "Your list")]
    content = {file.id: shelves.of(is_staff(request)).get(("file", file.id)) for file in sent.files}
    if missing := [own for own, data in content.items() if data is None]:
        raise _NotYet(missing=missing)
    return [Document(file.name[-100:] or "File", content[file.id]) for file in sent.files]


def _photo_cache(request: Request, sent: _Sent) -> dict[Any, Any]:
    """What OCR found in a list's photos, and their crops, so that each is made once."""
    if not sent.files:
        return {}
    key = ("hand-in pictures", sent.files[0].id, address_of(request))
    if (cached := shelves.VISITORS.get(key)) is None:
        shelves.VISITORS.put(key, cached := {}, 2 * shelves.MEGABYTE)
    kept: dict[Any, Any] = cached
    return kept


def _parsed(body: bytes) -> _Sent:
    try:
        sent = cattrs.structure(json.loads(body), _Sent)
    except (cattrs.BaseValidationError, ValueError, TypeError, RecursionError) as error:
        raise InputError(_NOT_FROM_OUR_PAGE) from error
    if len(sent.files) > VISITOR_PICTURES:
        raise InputError(f"A list may have {VISITOR_PICTURES} photos. Please remove some.")
    if len(sent.edits) > MOST_EDITS or any(len(edit.card or "") > LONGEST_CARD for edit in sent.edits):
        raise InputError("These are too many changes. Please type your list, or ask a judge.")
    return sent


def _answered(answer: _Answer, request: Request, sent: _Sent) -> Response:
    if (found := open_events.with_id(request.path_params["event"])) is None:
        raise Refusal(GONE, _CLOSED)
    # A try counts as wrong until it proves right. Otherwise many sent at once would all pass the limit.
    if has_code := bool(sent.code) or answer is receipt:
        WRONG_CODES.take(request)
    try:
        return JSONResponse(answer(request, found.event, sent))
    except WrongCode as error:
        has_code = False
        raise Refusal(REFUSED, str(error)) from error
    except SubmissionsClosed as error:
        raise Refusal(GONE, str(error)) from error
    finally:
        if has_code:
            WRONG_CODES.give_back(request)


def _endpoint(answer: _Answer) -> Callable[[Request], Awaitable[Response]]:
    async def once(request: Request, sent: _Sent) -> Response:
        async with _at_work:
            return await run_in_threadpool(_answered, answer, request, sent)

    async def endpoint(request: Request) -> Response:
        REQUESTS.take(request)
        sent = _parsed(await limited_body(request, shelves.MEGABYTE))
        try:
            return await once(request, sent)
        except _NotYet as not_yet:
            if not not_yet.job:
                return JSONResponse({"missing": not_yet.missing})
            await _done_or_long(not_yet.job)
        with suppress(_NotYet):
            return await once(request, sent)
        return JSONResponse({"reading": True})

    return endpoint


async def _done_or_long(job: jobs.Job) -> None:
    """Wait for the job without holding a thread."""
    for _ in range(WAIT_SECONDS * 20):
        if job.future.done():
            return
        job.keep_going()
        await asyncio.sleep(0.05)


def _discreet(endpoint: Callable[[Request], Awaitable[Response]]) -> Callable[[Request], Awaitable[Response]]:
    """Trouble with the event's file is not for players, since its message names the file."""

    async def answer(request: Request) -> Response:
        try:
            return await endpoint(request)
        except InputError:
            raise
        except DeckcheckError as error:
            raise DeckcheckError("The organiser’s computer is not ready. We keep trying.") from error

    return answer


ROUTES: list[Route] = [
    Route(HAND_IN_PATH, page),  # with no guard, since a link on another site or in an e-mail leads here
    route("GET", "players", _discreet(lambda request: run_in_threadpool(about, request)), is_public=True),
    route("POST", "players/{event}/check", _discreet(_endpoint(check)), is_public=True),
    route("POST", "players/{event}/hand-in", _discreet(_endpoint(hand_in)), is_public=True),
    route("POST", "players/{event}/receipt", _discreet(_endpoint(receipt)), is_public=True),
]
