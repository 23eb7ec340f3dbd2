"""How often one address may do a thing."""

import math
import threading
import time

from cachetools import TTLCache
from starlette.requests import Request

from checker.ui.server.guard import TOO_FAST, Refusal

_ADDRESSES_KEPT = 50_000


class Rate:
    """Lets each address have `a_minute` turns at once, and gives them back evenly over a minute."""

    def __init__(self, a_minute: int, refusal: str) -> None:
        self._a_minute, self._refusal = a_minute, refusal
        self._left = TTLCache[str, tuple[float, float]](_ADDRESSES_KEPT, 60)  # the turns, and when they were counted
        self._lock = threading.Lock()

    def take(self, request: Request) -> None:
        """Use a turn, or raise a `Refusal` that says how long to wait."""
        if (short := self._add(request, -1)) > 0:
            seconds = math.ceil(short * 60 / self._a_minute)
            raise Refusal(TOO_FAST, f"{self._refusal} Please wait {seconds} s.")

    def give_back(self, request: Request) -> None:
        self._add(request, 1)

    def _add(self, request: Request, turns: int) -> float:
        """Gives by how much the address falls short, in which case nothing changes."""
        address, now = address_of(request), time.monotonic()
        with self._lock:
            left, then = self._left.get(address, (self._a_minute, now))
            left = min(left + (now - then) * self._a_minute / 60, self._a_minute) + turns
            if left >= 0:
                self._left[address] = left, now
        return -left


def address_of(request: Request) -> str:
    """Behind a proxy on this computer, uvicorn has put the visitor's own address here."""
    return request.client.host if request.client else ""
