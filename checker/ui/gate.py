"""The staff passcode. With none set, the app is on this computer only, and everyone is staff."""

import hashlib
import hmac
import math
import os
import secrets
import threading
import time

from checker.ui import saved

PASSCODE = "DECKCHECK_PASSCODE"
LOCAL_NAMES = ("127.0.0.1", "localhost")
LONGEST_WAIT = 60  # seconds
SIGN_IN_SECONDS = 24 * 3600
MADE_UP_SECONDS = 18 * 3600
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_LENGTH = 8
_lock = threading.Lock()
_failures: dict[str, tuple[int, float]] = {}  # by address: how many in a row, and when the next try may come


def passcode() -> str:
    return os.environ.get(PASSCODE, "")


def made_up_passcode() -> str:
    """A random passcode. It stays the same for a day's event, or a restart would lock every phone out."""
    last = saved.read("passcode") or {}
    if time.time() < last.get("until", 0):
        return str(last["passcode"])
    new = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
    saved.write("passcode", {"passcode": new, "until": time.time() + MADE_UP_SECONDS})
    return new


def enter(address: str, given: str, now: float) -> tuple[str | None, int]:
    """Try the `given` passcode, at `now` in seconds. Gives a token, or None and the seconds to wait.

    Each wrong try doubles its address's wait, during which even the right passcode is refused.
    """
    with _lock:
        count, until = _failures.get(address, (0, 0.0))
        if now < until:
            return None, math.ceil(until - now)
        if not hmac.compare_digest(given.strip().casefold().encode(), passcode().casefold().encode()):
            wait = min(2 ** min(count, 10), LONGEST_WAIT)
            _failures[address] = (count + 1, now + wait)
            return None, wait
        _failures.pop(address, None)
        token = secrets.token_urlsafe(24)
        saved.write("sign-ins", _signed_in() | {_digest(token): time.time() + SIGN_IN_SECONDS})
        return token, 0


def leave(token: str) -> None:
    with _lock:
        saved.write("sign-ins", {digest: until for digest, until in _signed_in().items() if digest != _digest(token)})


def admits(token: str) -> bool:
    """Whether the holder of this token is staff."""
    return not passcode() or _digest(token) in _signed_in()


def is_laptop(is_loopback: bool, host: str) -> bool:
    """Whether a browser is on the computer that runs the app. Behind a proxy, only the `host` asked for tells."""
    return is_loopback and host.partition(":")[0].lower() in LOCAL_NAMES


def _signed_in() -> dict[str, float]:
    return {digest: until for digest, until in (saved.read("sign-ins") or {}).items() if time.time() < until}


def _digest(token: str) -> str:
    """The passcode is hashed too, so that a new one signs everyone out."""
    return hashlib.sha256(f"{token} {passcode().casefold()}".encode()).hexdigest()
