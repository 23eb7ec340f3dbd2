"""Requests to a TCGdex server, with retries, and with its mirrors where it has any."""

import json
import logging
import ssl
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import httpx
import stamina
import truststore

from card_db.errors import CatalogueError

CONNECT_SECONDS, TIMEOUT_SECONDS = 6.0, 30.0
ATTEMPTS, FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 4, 0.5, 60  # each wait is four times the last
NO_RETRY_AFTER_SECONDS = 90
MAX_REPLY_SECONDS = 180.0
MAX_REPLY_BYTES = 50 * 2**20
log = logging.getLogger(__name__)
logging.getLogger("stamina").addHandler(logging.NullHandler())  # or each retry would print a bare warning


class NotThere(CatalogueError):
    """The server works, and has nothing at this address."""


class _TryAgain(Exception):
    def __init__(self, reason: str, wait: float = 0) -> None:
        super().__init__(reason)
        self.wait = wait


class _SlowDown(_TryAgain):
    """The service asks for fewer requests, so going to its mirrors would be rude."""


def _is_worth_another_try(error: BaseException) -> bool | float:
    """Whether to retry, or the seconds that the server asked us to wait before we do."""
    if isinstance(error, _TryAgain):
        return float(error.wait) or True
    return isinstance(error, httpx.HTTPError) and not isinstance(error, httpx.UnsupportedProtocol)


@contextmanager
def connected(sources: Sequence[str]) -> Iterator["Servers"]:
    """The servers at these base addresses, which all hold the same cards."""
    # The system's certificates include those of a school's or a store's filtering proxy.
    with httpx.Client(
        timeout=httpx.Timeout(TIMEOUT_SECONDS, connect=CONNECT_SECONDS),
        verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        follow_redirects=True,
        headers={"User-Agent": "deckcheck"},
    ) as client:
        yield Servers(client, [source.rstrip("/") for source in sources])


class Servers:
    """Asks the first of its `sources` that answers, and stays with that one."""

    def __init__(self, client: httpx.Client, sources: list[str]) -> None:
        self.client, self.sources = client, sources

    def request(self, method: str, path: str, **options: Any) -> tuple[httpx.Response, Any]:
        """The response and its JSON, which is None for "not modified". Raises `CatalogueError`."""
        waits = {"wait_initial": FIRST_WAIT_SECONDS, "wait_exp_base": 4, "wait_jitter": 0, "wait_max": 8}
        retrying = stamina.retry(on=_is_worth_another_try, attempts=ATTEMPTS, timeout=NO_RETRY_AFTER_SECONDS, **waits)
        try:
            return retrying(self._from_any)(method, path, options)
        except (httpx.UnsupportedProtocol, httpx.InvalidURL) as error:
            raise CatalogueError(f"{self.sources[0]} is not a web address.") from error
        except (httpx.HTTPError, _TryAgain) as error:
            reason, where = str(error) or "no answer", " or its mirrors" if len(self.sources) > 1 else ""
            advice = "Check the connection."
            if "certificate" in reason.lower():
                advice = "This computer does not trust the server. Check its clock, and sign in to the Wi-Fi."
            raise CatalogueError(f"Could not download {self.sources[0]}/{path}{where} ({reason}). {advice}") from error

    def _from_any(self, method: str, path: str, options: dict[str, Any]) -> tuple[httpx.Response, Any]:
        errors: list[Exception] = []
        for at, source in enumerate(self.sources):
            try:
                answer = self._attempt(method, f"{source}/{path}", options)
            except _SlowDown:
                raise
            except (httpx.HTTPError, _TryAgain, CatalogueError) as error:
                errors.append(error)
            else:
                self.sources = [*self.sources[at:], *self.sources[:at]]
                return answer
        raise errors[0]

    def _attempt(self, method: str, url: str, options: dict[str, Any]) -> tuple[httpx.Response, Any]:
        deadline = time.monotonic() + MAX_REPLY_SECONDS
        with self.client.stream(method, url, **options) as response:
            status = response.status_code
            log.debug("%s %s: HTTP %d", method, url, status)
            if status == httpx.codes.NOT_MODIFIED:
                return response, None
            if status == httpx.codes.TOO_MANY_REQUESTS or response.is_server_error:
                asked = response.headers.get("Retry-After", "")
                kind = _TryAgain if response.is_server_error else _SlowDown
                raise kind(f"HTTP {status}", min(int(asked), LONGEST_WAIT_SECONDS) if asked.isdecimal() else 0)
            if status != httpx.codes.OK:
                refusal = NotThere if status == httpx.codes.NOT_FOUND else CatalogueError
                raise refusal(f"{url} answered HTTP {status}.")
            body = bytearray()
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                    raise CatalogueError(f"The reply from {url} does not end.")
        try:
            return response, json.loads(body)
        except (ValueError, RecursionError) as error:
            raise _TryAgain("the reply is not JSON; a Wi-Fi sign-in page may be in the way") from error
