"""Download the Pokémon cards from TCGdex, one request at a time as its FAQ asks."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from urllib.parse import quote

from card_db.catalogue import Record
from card_db.errors import CatalogueError
from card_db.pokemon import downloads, naming, servers
from card_db.pokemon.downloads import Reply

LANGUAGES = ("fr", "de", "it", "es", "pt")
# A corrected mark or text does not change a set's reply, so only fetching its cards again finds it.
CARDS_KEPT_FOR = timedelta(days=30)
MARKS_FOLLOW_WITHIN = timedelta(days=365)  # of a set's release
QUERY = (
    "query SetCards($id: ID!) { cards(filters: {id: $id}) { id localId name category stage suffix evolveFrom hp types "
    "abilities { type name effect } attacks { name cost damage effect } weaknesses { type value } "
    "resistances { type value } retreat effect trainerType energyType rarity regulationMark illustrator set { id } } }"
)
Progress = Callable[[int, int, str], None]  # steps done, steps in all, and the name of the next


@dataclass
class Snapshot:
    """All that the server has."""

    sets: list[tuple[Record, list[Record]]] = field(default_factory=list)  # each with its cards
    names: dict[str, dict[str, str]] = field(default_factory=dict)  # by language, then by card id


def download(sources: Sequence[str], full: bool, progress: Progress) -> Snapshot:
    """Fetch all sets and translated names from a server or its mirrors. Without `full`, reuse what is unchanged."""
    with servers.connected(sources) as server:
        snapshot = _Download(server, sources[0], full).run(progress)
    downloads.finish()
    return snapshot


class _Download:
    def __init__(self, server: servers.Servers, source: str, full: bool) -> None:
        self.server, self.source, self.begun = server, source, downloads.begin()
        self.oldest_cards = self.begun if full else time.time() - CARDS_KEPT_FOR.total_seconds()

    def run(self, progress: Progress) -> Snapshot:
        listed = self.get("en/sets", self.kept("en/sets")).body
        pocket = self.get("en/series/tcgp", self.kept("en/series/tcgp")).body["sets"]
        never_printed = {brief["id"] for brief in pocket}  # the sets of TCG Pocket, a phone game
        sets = [brief for brief in listed if brief["id"] not in never_printed]
        snapshot, steps = Snapshot(), len(sets) + len(LANGUAGES)
        for done, brief in enumerate(sets):
            progress(done, steps, brief["name"])
            reply = self.whole_set(brief["id"])
            snapshot.sets.append((reply.body, reply.cards))
        for done, language in enumerate(LANGUAGES, len(sets)):
            progress(done, steps, f"Names ({language})")
            last = self.kept(path := f"{language}/cards")
            cards = (last if last and last.asked_at >= self.begun else self.get(path, last)).body
            snapshot.names[language] = {card["id"]: card["name"] for card in cards if card.get("name")}
        progress(steps, steps, "Merging")
        return snapshot

    def kept(self, path: str) -> Reply | None:
        last = downloads.kept(path)
        return last if last and last.source == self.source else None

    def get(self, path: str, last: Reply | None) -> Reply:
        downloads.keep(path, reply := self.ask(path, last))
        return reply

    def ask(self, path: str, last: Reply | None) -> Reply:
        """Today's reply for `path`. An ETag spares downloading what has not changed since the `last`."""
        headers = {"If-None-Match": last.etag} if last and last.etag else {}
        response, body = self.server.request("GET", path, headers=headers)
        if last and body in (None, last.body):
            return replace(last, etag=response.headers.get("ETag", last.etag), asked_at=time.time())
        return Reply(self.source, response.headers.get("ETag"), body, time.time(), [], 0)

    def whole_set(self, set_id: str) -> Reply:
        last = self.kept(path := downloads.set_path(set_id))
        if last and last.asked_at >= self.begun and last.cards_at >= self.oldest_cards:
            return last  # from a try that was cut off
        reply = self.ask(path, last)
        if reply.body["id"] != set_id:
            raise CatalogueError(f"Asked for the set {set_id}, the server sent {reply.body['id']}.")
        if reply.cards_at < self.oldest_cards or _may_have_gained(reply.body, reply.cards):
            reply = replace(reply, cards=self.cards_of(reply.body), cards_at=time.time())
        downloads.keep(path, reply)
        return reply

    def cards_of(self, set_record: Record) -> list[Record]:
        ids = [card["id"] for card in set_record["cards"]]
        if not ids:
            return []
        query = {"query": QUERY, "variables": {"id": f"{set_record['id']}-*"}}
        sent = (self.server.request("POST", "graphql", json=query)[1].get("data") or {}).get("cards")
        if sent is None:
            raise CatalogueError(f"The server sent none of the {len(ids)} cards of {set_record['name']}.")
        # GraphQL gives null for a nameless attack, and for a whole card that lacks a field. REST gives what there is.
        whole = {card["id"]: card for card in sent if _is_usable(card) and None not in (card.get("attacks") or ())}
        cards = [whole.get(card_id) or self.one_card(card_id) for card_id in ids]
        return [card for card in cards if card and _is_usable(card)]

    def one_card(self, card_id: str) -> Record | None:
        try:
            card: Record = self.server.request("GET", f"en/cards/{quote(card_id, safe='')}")[1]
        except servers.NotThere:
            return None
        if card["id"] != card_id:
            raise CatalogueError(f"Asked for the card {card_id}, the server sent {card['id']}.")
        return card


def _is_usable(card: Record | None) -> bool:
    return card is not None and all(card.get(key) for key in ("id", "localId", "name", "category"))


def _may_have_gained(set_record: Record, cards: list[Record]) -> bool:
    """Whether the set lacks a card or a mark that may have come since, although its own reply is unchanged."""
    is_recent = date.today() - date.fromisoformat(set_record["releaseDate"]) <= MARKS_FOLLOW_WITHIN
    # Promos come out for years after their set's date.
    is_growing = naming.is_promo_set(set_record["name"]) and any(card.get("regulationMark") for card in cards)
    lacks_a_mark = any(
        not card.get("regulationMark") and naming.standard_name(card["name"]) not in naming.BASIC_ENERGY_NAMES
        for card in cards
    )
    return len(cards) < len(set_record["cards"]) or (lacks_a_mark and (is_recent or is_growing))
