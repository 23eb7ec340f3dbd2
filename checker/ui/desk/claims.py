"""Which judge has which list open, so that two are not handed the same one. Either may still open it on purpose."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass

SECONDS = 300  # since the page was last drawn


@dataclass(frozen=True)
class _Claim:
    number: int
    judge: str
    at: float


Tab = tuple[str, str]  # from `link.tab`, since two judges may give the same name
_claims: dict[tuple[str, Tab], _Claim] = {}  # by event and tab
_lock = threading.RLock()


def claim(event: str, tab: Tab, judge: str, number: int | None) -> None:
    """Say which list this tab has open, if any."""
    with _lock:
        _claims.pop((event, tab), None)
        if number:
            _claims[event, tab] = _Claim(number, judge, time.monotonic())


def claim_first_free(event: str, tab: Tab, judge: str, numbers: Sequence[int]) -> int | None:
    """Choose and claim in one step, or two judges who tap together would get the same list."""
    with _lock:
        taken = of_others(event, tab)
        number = next((number for number in numbers if number not in taken), None)
        claim(event, tab, judge, number)
        return number


def of_others(event: str, tab: Tab) -> dict[int, str]:
    """The judge of each list that another device has open."""
    with _lock:
        return {
            found.number: found.judge
            for (its_event, (device, _)), found in _claims.items()
            if its_event == event and device != tab[0] and time.monotonic() - found.at < SECONDS
        }
