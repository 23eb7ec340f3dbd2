"""Our own HTTP routes: the players' page, and under /deckcheck what must not depend on a page's socket."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from starlette.middleware import Middleware
from starlette.routing import Route

from checker import DeckcheckError
from checker.ui import event_files, shelves
from checker.ui.server import backups, desk, downloads, players, public
from checker.ui.server.guard import Guard, route

ROUTES: list[Route] = [
    route("GET", "files/{version}/{name}", public.script, is_public=True),
    route("GET", "status", desk.status, is_public=True),
    route("GET", "cards/{token}", public.cards, is_public=True),
    route("PUT", "drafts/{id}", public.hold_file, is_public=True),
    route("POST", "events/{event}/lists/{action}", desk.hand_in),
    route("PUT", "backups", backups.restore),
    *downloads.ROUTES,
    *players.ROUTES,
]
MIDDLEWARE = [Middleware(Guard)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """After a restart, reading goes on before anyone has opened a page."""
    with suppress(DeckcheckError):  # the pages say what is wrong
        await asyncio.to_thread(event_files.live)
    tidying = asyncio.create_task(_keep_tidy())
    yield
    tidying.cancel()


async def _keep_tidy() -> None:
    while True:
        await asyncio.sleep(60)
        for shelf in (shelves.STAFF, shelves.VISITORS):
            shelf.drop_old()
