"""An event's players and their lists, in the order of a printout: by division, then by surname."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from checker.errors import EventError
from checker.event.event import Event
from checker.event.players.person_names import words_of
from checker.event.records import RosterEntry, StoredList
from checker.lists.people.contact import Contact
from checker.model import Player

_SUFFIX = re.compile(r"(?i)(?<=\S),? (jr|sr|ii|iii|iv)\.?$")
_REMARK = re.compile(r"(?<=\S) ?\([^()]*\)$")


@dataclass(frozen=True)
class Participant:
    """A player with their list that counts, if they have one. Or a list that counts and has no player."""

    entry: RosterEntry | None
    stored: StoredList | None
    player: Player  # as the roster gives them, or else the list
    contact: Contact
    waiting: tuple[StoredList, ...] = ()  # their late and held lists

    @property
    def surname_first(self) -> str:
        """The name as a register has it, such as "van Dijk, Anna"."""
        return ", ".join(filter(None, split_name(self.player.name or "", self.contact.surname)))


def in_print_order(event: Event, division: str | None = None) -> list[Participant]:
    """Every player, the youngest division first, and then the lists that have no player.

    With a `division`, only its players are given. Raises `EventError` if the event was purged.
    """
    if event.details.purged_at:
        raise EventError("This event was purged, so it has no names, addresses or lists left to give.")
    roster, contacts = event.roster.search(division=division), event.contacts.of_players()
    counting: dict[int, StoredList] = {}
    waiting: dict[int | None, list[StoredList]] = {}
    ownerless = []
    for stored in event.lists:
        if stored.counts and stored.player is None:
            ownerless.append(Participant(None, stored, stored.written_player, event.contacts.of_list(stored.number)))
        elif stored.counts and stored.player:
            counting[stored.player] = stored
        elif (stored.late or stored.held) and not stored.withdrawn:
            waiting.setdefault(stored.player, []).append(stored)
    players = [
        Participant(
            entry,
            counting.get(entry.number),
            entry.player,
            contacts.get(entry.number, Contact()),
            tuple(waiting.get(entry.number, ())),
        )
        for entry in roster
    ]
    players.sort(key=_by_surname)
    divisions = _divisions(event, roster)
    by_division = [own for name in [*divisions, None] for own in players if own.player.division == name]
    return by_division if division else by_division + sorted(ownerless, key=_by_surname)


def divisions_of(event: Event) -> list[str]:
    """The divisions that have players, the youngest first."""
    return _divisions(event, event.roster.search())


def split_name(name: str, surname: str = "") -> tuple[str, str]:
    """The surname and the rest. Without a known `surname`, it is what stands before a comma, or the last word."""
    name = " ".join(name.split())
    # A known surname is passed over once a judge has corrected it in the name.
    if surname and (places := list(re.finditer(rf"(?i)(?<![^\s,]){re.escape(surname)}(?![^\s,])", name))):
        found = places[-1]
        return found[0], " ".join(f"{name[: found.start()]} {name[found.end() :]}".split()).strip(", ")
    if name and unicodedata.east_asian_width(name[0]) == "W":  # Chinese, Japanese and Korean begin with the surname
        return name, ""
    bare = _SUFFIX.sub("", _REMARK.sub("", name))
    ending = name[len(bare) :].replace(",", "")
    last, _, first = bare.partition(",") if "," in bare else bare.rpartition(" ")[::-1]
    return last.strip(), f"{first}{ending}".strip()


def _by_surname(participant: Participant) -> tuple[bool, str, str, str]:
    last, first = split_name(participant.player.name or "", participant.contact.surname)
    return not last, " ".join(words_of(last)), " ".join(words_of(first)), participant.player.id or ""


def _divisions(event: Event, roster: Iterable[RosterEntry]) -> list[str]:
    oldest = event.checker.format.game.divisions
    names = {entry.player.division for entry in roster if entry.player.division}
    return sorted(names, key=lambda name: oldest.get(name, 0))
