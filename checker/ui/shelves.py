"""What the server holds in memory for a while: the files of drafts, and what was read in them.

Anything here can be had again, so the least used goes when a shelf is full. Visitors have their own shelf.
"""

import threading
from collections.abc import Hashable
from typing import Any

from cachetools import TTLCache

MEGABYTE = 2**20
SECONDS = 30 * 60
_LEAST_BYTES = 10_000  # what anything counts for


class Shelf:
    def __init__(self, megabytes: int) -> None:
        self._held = TTLCache[Hashable, tuple[Any, int]](megabytes * MEGABYTE, SECONDS, getsizeof=lambda own: own[1])
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        """What is held under this key, or None. It then stays for another while."""
        with self._lock:
            if held := self._held.get(key):
                self._held[key] = held
        return held[0] if held else None

    def put(self, key: Hashable, value: object, size: int = 0) -> None:
        with self._lock:
            self._held[key] = (value, min(size + _LEAST_BYTES, int(self._held.maxsize)))

    def drop_old(self) -> None:
        with self._lock:
            self._held.expire()


STAFF, VISITORS = Shelf(1000), Shelf(400)


def of(is_staff: bool) -> Shelf:
    return STAFF if is_staff else VISITORS
