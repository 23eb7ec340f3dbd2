"""The reading of one stored list: taken from the file, carried out anywhere, and brought back as an `Outcome`."""

from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass, field, replace

from checker.api import Checker
from checker.errors import NoListFound
from checker.event.storage.database import Connection
from checker.event.storage.queries import find_list, originals
from checker.model import Failure, Reading, Report
from checker.pipeline.items import Item

_DAMAGED = "This list is damaged in the event file. Hand it in again."


@dataclass(frozen=True)
class Task:
    """All that it takes to read a list, with no need of the event file."""

    number: int
    item: Item
    readings: dict[str, bytes] = field(default_factory=dict)  # as stored
    has_deck: bool = False  # it has been read before


@dataclass(frozen=True)
class Outcome:
    """What reading a list gave."""

    result: Report | Failure
    readings: dict[str, bytes] = field(default_factory=dict)  # those that were used or made
    unread: dict[int, str] = field(default_factory=dict)  # why each of these files, by its index, was left out


class StoredReadings(MutableMapping[str, Reading]):
    """Readings that are unpacked as they are asked for. A damaged one counts as missing."""

    def __init__(self, stored: dict[str, bytes]) -> None:
        self._packed = dict(stored)
        self.used: dict[str, bytes] = {}

    def __getitem__(self, key: str) -> Reading:
        from checker.pipeline.packing import unpacked  # it needs numpy, which a typed list does without

        if (reading := unpacked(self._packed[key])) is None:
            raise KeyError(key)
        self.used[key] = self._packed[key]
        return reading

    def __setitem__(self, key: str, reading: Reading) -> None:
        from checker.pipeline.packing import packed

        self._packed[key] = self.used[key] = packed(reading)

    def __delitem__(self, key: str) -> None:
        del self._packed[key]
        self.used.pop(key, None)

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


def load(db: Connection, number: int) -> Task:
    try:
        stored, documents = find_list(db, number), originals(db, number)
    except (ValueError, TypeError):
        return Task(number, Item("", problem=_DAMAGED))
    if not documents or not all(isinstance(document.data, bytes) for document in documents):
        return Task(number, Item(stored.source, problem=_DAMAGED))
    item = Item(stored.source, documents, player=stored.written_player)
    return Task(number, item, stored_readings(db, number), bool(stored.revision))


def stored_readings(db: Connection, number: int) -> dict[str, bytes]:
    return dict(db.execute("SELECT key, CAST(reading AS BLOB) FROM readings WHERE list = ?", [number]).fetchall())


def carry_out(checker: Checker, task: Task) -> Outcome:
    """Read the list. A page that was added and cannot be read is left out, so that it does not spoil the others."""
    readings, documents = StoredReadings(task.readings), task.item.documents
    result, unread = checker.check_item(task.item, readings=readings), {}
    if isinstance(result, Failure) and task.has_deck:
        for at, document in enumerate(documents[1:], 1):
            try:
                checker.read(document, readings=readings)
            except NoListFound:
                continue  # it may still be part of one
            except Exception as error:
                unread[at] = checker.failure(document.name, error).message
        if unread:
            others = tuple(document for at, document in enumerate(documents) if at not in unread)
            result = checker.check_item(replace(task.item, documents=others), readings=readings)
    return Outcome(result, readings.used, unread)
