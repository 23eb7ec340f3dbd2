"""The staff passcode. With none set, the app is on this computer only, and everyone is staff."""

import hmac
import math
import os
import secrets
import threading
import time
from dataclasses import dataclass, field

import streamlit as st

from checker.ui import cookies, startup, style

LONGEST_WAIT = 60  # seconds


@dataclass
class Gate:
    """Checks the passcode, and holds the tokens of those signed in. Each wrong try doubles its address's wait."""

    tokens: set[str] = field(default_factory=set)
    _failures: dict[str, tuple[int, float]] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def enter(self, address: str, given: str, passcode: str, now: float) -> tuple[str | None, int]:
        """Try the `given` passcode, at `now` in seconds. Gives a token, or None and the seconds to wait.

        During a wait even the right passcode is refused.
        """
        with self._lock:
            count, until = self._failures.get(address, (0, 0.0))
            if now < until:
                return None, math.ceil(until - now)
            if not hmac.compare_digest(given.strip().casefold().encode(), passcode.casefold().encode()):
                wait = min(2 ** min(count, 10), LONGEST_WAIT)
                self._failures[address] = (count + 1, now + wait)
                return None, wait
            self._failures.pop(address, None)
            self.tokens.add(token := secrets.token_urlsafe(24))
            return token, 0


_gate = Gate()


def is_staff() -> bool:
    """Whether this browser may see the staff's pages."""
    return not os.environ.get(startup.PASSCODE) or cookies.recall("staff") in _gate.tokens


def sign_in() -> None:
    """Draw the sign-in page."""
    st.title("Staff")
    st.write("Events are for judges and organisers. Players can use “Check a deck”, which stores nothing.")
    with st.form("sign-in"):
        judge = st.text_input("Your name", cookies.recall("judge"), max_chars=80)
        given = st.text_input("Staff passcode", type="password", max_chars=200)
        if not st.form_submit_button("Sign in", type="primary"):
            return
    token, wait = _gate.enter(str(st.context.ip_address), given, os.environ[startup.PASSCODE], time.monotonic())
    if token is None:
        style.box("error", f"Not signed in. Check the passcode, and try again in {wait} s.")
        return
    cookies.remember("staff", token)
    cookies.remember("judge", judge.strip())
    st.rerun()


def offer_sign_out() -> None:
    """Draw a sign-out button, if there is a passcode."""
    if os.environ.get(startup.PASSCODE):
        st.button("Sign out", on_click=lambda: _gate.tokens.discard(cookies.recall("staff")))
