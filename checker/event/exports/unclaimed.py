"""Whose each list with no player may be, so that no address gets replies that contradict each other."""

from collections import defaultdict
from dataclasses import dataclass

from checker.event.event import Event
from checker.event.exports.print_order import Participant
from checker.event.players.attaching import claimed_by
from checker.event.players.identities import name_fit
from checker.event.players.person_names import id_key, person_key, words_of
from checker.event.records import StoredList


@dataclass(frozen=True)
class Unclaimed:
    """A list with no player. It is likely that of one of `players`, and has only the ID or address of those `near`."""

    stored: StoredList
    addresses: frozenset[str]
    players: frozenset[int]
    near: frozenset[int]

    def came_from(self, address: str) -> bool:
        return address.casefold() in self.addresses

    @property
    def author(self) -> object:
        """What tells the lists of siblings apart, who share a parent's address."""
        written = self.stored.written_player
        return self.players if len(self.players) == 1 else person_key(written.name) or id_key(written.id)


class UnclaimedLists:
    """An event's lists that have no player and are not withdrawn."""

    def __init__(self, event: Event) -> None:
        senders = event.contacts._of_lists()
        self._turns = {number: turn for turn, number in enumerate(senders)}
        self._names: dict[int, str | None] = {}
        self._by_id: dict[str | None, set[int]] = defaultdict(set)
        self._by_word: dict[str, set[int]] = defaultdict(set)
        self._by_address: dict[str, set[int]] = defaultdict(set)
        self._index_players(event)
        self._lists: dict[int, Unclaimed] = {}
        self._of_player: dict[int | None, list[Unclaimed]] = defaultdict(list)
        self._of_sender: dict[tuple[str, object], list[int]] = defaultdict(list)
        waiting = [stored for stored in event.lists if stored.player is None and stored.number in senders]
        for stored in sorted(waiting, key=lambda own: self._turns[own.number]):
            addresses = frozenset(address.casefold() for address in senders[stored.number].addresses)
            own = self._lists[stored.number] = self._place(stored, addresses)
            for player in own.players | own.near:
                self._of_player[player].append(own)
            for address in addresses if stored.counts else ():
                self._of_sender[address, own.author].append(stored.number)

    def likely_of(self, participant: Participant) -> list[Unclaimed]:
        """Those that are likely the player's and came after any list of theirs that counts, the latest last."""
        number = participant.entry.number if participant.entry else None
        since = self._turns.get(participant.stored.number, -1) if participant.stored else -1
        return [
            own for own in self._of_player[number] if number in own.players and self._turns[own.stored.number] > since
        ]

    def near(self, participant: Participant) -> list[Unclaimed]:
        """Those that have the player's ID or address, and a name that is nobody's on the roster."""
        number = participant.entry.number if participant.entry else None
        return [own for own in self._of_player[number] if number in own.near]

    def answered_by(self, stored: StoredList, address: str) -> int:
        """How many lists the reply about this one covers. It is 0 if another reply to the address speaks of it."""
        own, address = self._lists.get(stored.number), address.casefold()
        if own is None or own.players & self._by_address[address]:
            return 0
        sent = self._of_sender[address, own.author]
        return len(sent) if sent[-1:] == [stored.number] else 0

    def _index_players(self, event: Event) -> None:
        for entry in event.roster.search():
            self._names[entry.number] = entry.player.name
            if key := id_key(entry.player.id):
                self._by_id[key].add(entry.number)
            for word in words_of(entry.player.name):
                self._by_word[word].add(entry.number)
        for number, contact in event.contacts.of_players().items():
            for address in contact.addresses:
                self._by_address[address.casefold()].add(number)

    def _place(self, stored: StoredList, addresses: frozenset[str]) -> Unclaimed:
        written, name = stored.written_player, claimed_by(stored).name
        by_id = self._by_id[id_key(written.id)]
        by_address = {player for address in addresses for player in self._by_address[address]}
        words = words_of(name)
        # A first name alone says little of somebody with another address.
        by_word = {player for word in words for player in self._by_word[word]} if len(words) > 1 else set()
        fits = {player: name_fit(name, self._names.get(player)) for player in by_word | by_address | by_id}
        named = {player for player, fit in fits.items() if fit and fit == max(fits.values())}
        players = (named & by_address) or named or (by_address & by_id if not written.name else set())
        if not players and not written.name:
            players = by_address
        near = set() if players else by_address | by_id
        return Unclaimed(stored, addresses, frozenset(players), frozenset(near))
