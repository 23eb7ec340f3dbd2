"""Download the Pokémon cards from TCGdex, one request at a time as its FAQ asks."""

import json
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import httpx
import stamina

from card_db.catalogue import Record
from card_db.errors import CatalogueError

LANGUAGES = ("fr", "de", "it", "es", "pt")
TIMEOUT_SECONDS = 30.0
ATTEMPTS, FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 4, 0.5, 60  # each wait is four times the last
MAX_REPLY_SECONDS = 180.0
MAX_REPLY_BYTES = 50 * 2**20
QUERY = (
    "query SetCards($id: ID!) { cards(filters: {id: $id}) { id localId name category stage suffix evolveFrom hp types "
    "abilities { type name effect } attacks { name cost damage effect } weaknesses { type value } "
    "resistances { type value } retreat effect trainerType energyType rarity regulationMark illustrator set { id } } }"
)
log = logging.getLogger(__name__)
logging.getLogger("stamina").addHandler(logging.NullHandler())  # or each retry would print a bare warning
Progress = Callable[[int, int, str], None]  # steps done, steps in all, and the name of the next


@dataclass
class Snapshot:
    """What the server said. The last one makes the next refresh cheap."""

    replies: dict[str, Record] = field(default_factory=dict)  # path to its ETag and body
    cards: dict[str, list[Record]] = field(default_factory=dict)  # by set id

    def set_record(self, set_id: str) -> Record:
        """The server's description of a set."""
        record: Record = self.replies[_set_path(set_id)]["body"]
        return record

    def names(self, language: str) -> dict[str, str]:
        """Each card's name in a language, by its id."""
        return {card["id"]: card["name"] for card in self.replies[f"{language}/cards"]["body"] if card.get("name")}


class _TryAgain(Exception):
    def __init__(self, reason: str, wait: float = 0) -> None:
        super().__init__(reason)
        self.wait = wait


def _is_worth_another_try(error: BaseException) -> bool | float:
    """Whether to retry, or the seconds that the server asked us to wait before we do."""
    if isinstance(error, _TryAgain):
        return float(error.wait) or True
    return isinstance(error, httpx.HTTPError) and not isinstance(error, httpx.UnsupportedProtocol)


def download(source: str, last: Snapshot, progress: Progress) -> Snapshot:
    """Fetch all sets and translated names from the base address `source`, reusing what is unchanged since `last`."""
    with httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=True, headers={"User-Agent": "deckcheck"}) as client:
        return _Download(client, source.rstrip("/"), last).run(progress)


class _Download:
    def __init__(self, client: httpx.Client, source: str, last: Snapshot) -> None:
        self.client, self.source, self.last = client, source, last
        self.snapshot = Snapshot()

    def run(self, progress: Progress) -> Snapshot:
        listed = self.get("en/sets")
        pocket = {brief["id"] for brief in self.get("en/series/tcgp")["sets"]}  # of the phone game, never printed
        sets = [brief for brief in listed if brief["id"] not in pocket]
        steps = len(sets) + len(LANGUAGES)
        for done, brief in enumerate(sets):
            progress(done, steps, brief["name"])
            self.snapshot.cards[brief["id"]] = self.cards_of(brief["id"])
        for done, language in enumerate(LANGUAGES, len(sets)):
            progress(done, steps, f"Names ({language})")
            self.get(f"{language}/cards")
        progress(steps, steps, "Merging")
        return self.snapshot

    def cards_of(self, set_id: str) -> list[Record]:
        set_record = self.get(_set_path(set_id))
        if set_record["id"] != set_id:
            raise CatalogueError(f"Asked for the set {set_id}, the server sent {set_record['id']}.")
        ids = {card["id"] for card in set_record["cards"]}
        if not ids:
            return []
        if set_id in self.last.cards and self.last.set_record(set_id) == set_record:
            return self.last.cards[set_id]
        _, reply = self.request("POST", "graphql", json={"query": QUERY, "variables": {"id": f"{set_id}-*"}})
        # The filter matches substrings, so it may bring another set's cards too.
        cards = [card for card in (reply.get("data") or {}).get("cards") or () if card and card["id"] in ids]
        if {card["id"] for card in cards} != ids:
            raise CatalogueError(f"The server sent {len(cards)} of the {len(ids)} cards of {set_record['name']}.")
        return [self.whole_card(card["id"]) if None in (card.get("attacks") or ()) else card for card in cards]

    def whole_card(self, card_id: str) -> Record:
        """Fetch one card over REST, which keeps a nameless attack that GraphQL drops."""
        card: Record = self.request("GET", f"en/cards/{quote(card_id, safe='')}")[1]
        if card["id"] != card_id:
            raise CatalogueError(f"Asked for the card {card_id}, the server sent {card['id']}.")
        return card

    def get(self, path: str) -> Any:
        """The body at `path`, kept in the snapshot. An ETag spares downloading what has not changed."""
        known = self.last.replies.get(path)
        headers = {"If-None-Match": known["etag"]} if known and known["etag"] else {}
        response, body = self.request("GET", path, headers=headers)
        unchanged = known if response.status_code == httpx.codes.NOT_MODIFIED else None
        self.snapshot.replies[path] = unchanged or {"etag": response.headers.get("ETag"), "body": body}
        return self.snapshot.replies[path]["body"]

    def request(self, method: str, path: str, **options: Any) -> tuple[httpx.Response, Any]:
        url, waits = f"{self.source}/{path}", {"wait_initial": FIRST_WAIT_SECONDS, "wait_exp_base": 4, "wait_jitter": 0}
        retrying = stamina.retry(on=_is_worth_another_try, attempts=ATTEMPTS, timeout=None, wait_max=8, **waits)
        try:
            return retrying(self.attempt)(method, url, options)
        except (httpx.UnsupportedProtocol, httpx.InvalidURL) as error:
            raise CatalogueError(f"{self.source} is not a web address.") from error
        except (httpx.HTTPError, _TryAgain) as error:
            reason = str(error) or "no answer"
            raise CatalogueError(f"Could not download {url} ({reason}). Check the connection.") from error

    def attempt(self, method: str, url: str, options: dict[str, Any]) -> tuple[httpx.Response, Any]:
        deadline = time.monotonic() + MAX_REPLY_SECONDS
        with self.client.stream(method, url, **options) as response:
            status = response.status_code
            log.debug("%s %s: HTTP %d", method, url, status)
            if status == httpx.codes.NOT_MODIFIED:
                return response, None
            if status == httpx.codes.TOO_MANY_REQUESTS or response.is_server_error:
                asked = response.headers.get("Retry-After", "")
                raise _TryAgain(f"HTTP {status}", min(int(asked), LONGEST_WAIT_SECONDS) if asked.isdecimal() else 0)
            if status != httpx.codes.OK:
                raise CatalogueError(f"{url} answered HTTP {status}.")
            body = bytearray()
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                    raise CatalogueError(f"The reply from {url} does not end.")
        try:
            return response, json.loads(body)
        except (ValueError, RecursionError) as error:
            raise _TryAgain("the reply is not JSON; a Wi-Fi sign-in page may be in the way") from error


def _set_path(set_id: str) -> str:
    return f"en/sets/{quote(set_id, safe='')}"
