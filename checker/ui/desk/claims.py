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


_claims: dict[tuple[str, str], _Claim] = {}  # by event and device, since two judges may give the same name
_lock = threading.RLock()


def claim(event: str, device: str, judge: str, number: int | None) -> None:
    """Say which list this device has open, if any."""
    with _lock:
        _claims.pop((event, device), None)
        if number:
            _claims[event, device] = _Claim(number, judge, time.monotonic())


def claim_first_free(event: str, device: str, judge: str, numbers: Sequence[int]) -> int | None:
    """Choose and claim in one step, or two judges who tap together would get the same list."""
    with _lock:
        taken = of_others(event, device)
        number = next((number for number in numbers if number not in taken), None)
        claim(event, device, judge, number)
        return number


def own(event: str, device: str) -> int | None:
    """The list that this device had open a moment ago, as before a reload."""
    found = _claims.get((event, device))
    return found.number if found and time.monotonic() - found.at < SECONDS else None


def of_others(event: str, device: str) -> dict[int, str]:
    """The judge of each list that another device has open."""
    with _lock:
        return {
            found.number: found.judge
            for (its_event, its_device), found in _claims.items()
            if its_event == event and its_device != device and time.monotonic() - found.at < SECONDS
        }
