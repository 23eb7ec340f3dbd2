"""What TCGdex has sent, kept in a file for each set, so that an update that is cut off loses only one."""

import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from card_db import storage, store
from card_db.catalogue import Record
from card_db.errors import CatalogueError

GO_ON_WITHIN_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Reply:
    """The server's answer for one path. Times are in seconds since 1970."""

    source: str
    etag: str | None
    body: Any
    asked_at: float
    cards: list[Record]  # in full, if the path is a set's
    cards_at: float


def _folder() -> Path:
    return store.home() / "cache" / "tcgdex"


def _file(path: str) -> Path:
    return _folder() / f"{quote(path, safe='')}.json.gz"


def set_path(set_id: str) -> str:
    return f"en/sets/{quote(set_id, safe='')}"


def kept(path: str) -> Reply | None:
    """The last reply for this path, unless there is none or its file is damaged."""
    with suppress(CatalogueError, TypeError):
        return Reply(**storage.read_json(_file(path)))
    return None


def keep(path: str, reply: Reply) -> None:
    with suppress(CatalogueError):  # without it, the next update is only slower
        storage.write_json(_file(path), vars(reply))


def begin() -> float:
    """Note that a download is under way. Gives when it began, which is earlier if it goes on from one that was cut."""
    now = time.time()
    with suppress(CatalogueError, TypeError):
        begun: float = storage.read_json(_file("unfinished"))
        if 0 <= now - begun < GO_ON_WITHIN_SECONDS:
            return begun
    with suppress(CatalogueError):
        storage.write_json(_file("unfinished"), now)
    return now


def finish() -> None:
    for file in (_file("unfinished"), _folder().with_suffix(".json.gz")):  # the second is an earlier release's cache
        with suppress(OSError):
            file.unlink()


def discard() -> None:
    """Forget every reply, so that a wrong one does not spoil the next update too."""
    shutil.rmtree(_folder(), ignore_errors=True)
