"""The events on this computer, and which of them is live: the one that every page and phone works on."""

import os
import re
import threading
import time
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from pathlib import Path

import card_db
from checker import DeckcheckError, EventError
from checker.event import BackgroundReader, Details, Event, details_of
from checker.ui import saved, style

ENDING = ".sqlite"
_GIVEN = "DECKCHECK_EVENT"
_AT_REST_SECONDS = 3  # some disks keep a file's time in steps of two seconds, and would hide a second change


@dataclass(frozen=True)
class OpenEvent:
    """An event with its background reader. `key` is its unique name in addresses and drafts."""

    event: Event
    reader: BackgroundReader
    key: str


@dataclass(frozen=True)
class EventFile:
    """An event as it is listed. `details` is None if the file cannot be opened, and may miss a deadline's lock."""

    path: Path
    label: str
    details: Details | None


_open: dict[Path, OpenEvent] = {}
_lock = threading.RLock()


def opened(path: Path) -> OpenEvent:
    """The event in this file. It is opened anew if another has taken its place."""
    with _lock:
        if path not in _open or _open[path].key != _key(path, details_of(path)):
            close(path)
            event = Event(path)
            _open[path] = OpenEvent(event, BackgroundReader(event), _key(path, event.details))
        return _open[path]


def close(path: Path) -> None:
    with _lock:
        if path in _open:
            _open.pop(path).reader.stop()


def with_key(key: str) -> OpenEvent | None:
    """The event with this key, live or not; None if it is no longer here. Raises `EventError` if it may be back."""
    path = next((path for path, own in list(_open.items()) if own.key == key), None)
    path = path or next((own.path for own in listed() if own.details and _key(own.path, own.details) == key), None)
    if path is None:
        live()  # which raises while the live file is away
    elif not path.exists():
        raise _away(path)
    found = opened(path) if path else None
    return found if found and found.key == key else None


def live_path() -> Path | None:
    """The file of the live event. Where none was ever chosen, an only event is the live one."""
    with _lock:
        chosen = saved.read("live-event")
        if chosen is None and len(files := listed()) == 1 and files[0].details and not files[0].details.copied_at:
            make_live(files[0].path)
            return files[0].path
    return _folder() / chosen["file"] if chosen and chosen["file"] else None


def live() -> OpenEvent | None:
    """The live event. While its file is away this raises `EventError`: no other event ever stands in for it."""
    path = live_path()
    if path and not path.exists():
        raise _away(path)
    return opened(path) if path else None


def make_live(path: Path | None) -> None:
    """Choose the live event, or with None have none."""
    if path:
        opened(path)  # a file that is no event is refused
    saved.write("live-event", {"file": path and str(path.name if path.parent == _folder() else path)})


def keep_choice() -> None:
    """Call this before adding an event. Otherwise, if none was ever chosen, the new one would become live by itself."""
    with _lock:
        if live_path() is None:
            make_live(None)


def offer_and_make_live(path: Path) -> None:
    """Take up an event file from anywhere on this computer."""
    Event(path)  # its refusal names the file as it was given
    make_live(path.absolute())
    os.environ[_GIVEN] = str(path.absolute())


def listed() -> list[EventFile]:
    """Every event here, the latest first, each with a label that no other has."""
    outside = [os.environ.get(_GIVEN), (saved.read("live-event") or {}).get("file")]
    found: dict[Path, Details | None] = {}
    for path in [*sorted(_folder().glob(f"*{ENDING}")), *(_folder() / name for name in outside if name)]:
        try:
            found[path] = _listed_details(path)
        except DeckcheckError:
            found[path] = None
    labels = {
        path: label_of(details) if details else f"{path.name} (cannot be opened)" for path, details in found.items()
    }
    copies = Counter(labels.values())
    files = [
        EventFile(path, f"{label} · in {path.name}" if copies[label] > 1 else label, found[path])
        for path, label in labels.items()
        if path.exists()
    ]
    return sorted(files, key=lambda own: str(own.details.date) if own.details else "", reverse=True)


def _listed_details(path: Path) -> Details:
    """Pages list every event at each redraw, so a file that has been at rest is not opened again until it changes."""
    with suppress(OSError):
        stat = path.stat()
        if time.time() - stat.st_mtime > _AT_REST_SECONDS:
            return _details_at(path, (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
    return details_of(path)


@lru_cache(maxsize=2048)
def _details_at(path: Path, version: object) -> Details:
    """`version` is only part of the cache's key."""
    return details_of(path)


def label_of(details: Details) -> str:
    """What an event is called. A copy says so first, since a phone may cut the rest off."""
    if details.copied_at:
        return f"Copy of {details.name} · {details.date} · restored {style.minute(details.copied_at)}"
    return f"{details.name} · {details.date}"


def free_path(name: str) -> Path:
    """A path in the events folder that is named after `name` and is not taken, even by a live file that is away."""
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60] or "event"
    stems = (f"{stem}-{number}" if number > 1 else stem for number in range(1, 10_000))
    paths, taken = (_folder() / f"{stem}{ENDING}" for stem in stems), live_path()
    return next(path for path in paths if not path.exists() and path != taken)


def repeat(event: Event, day: date, name: str, judge: str) -> Event:
    """Make the next event from this one. A second tap, or another judge's, makes no second one."""
    with _lock:
        for other in (file.details for file in listed()):
            if other and (other.name, other.date) == (name, day):
                raise EventError(f"There is an event {name} on {day} already. Give another date or another name.")
        keep_choice()
        return event.repeat(free_path(f"{day} {name}"), day, name=name, judge=judge)


def delete(path: Path) -> None:
    """Remove an event's file for good. If it was live, none is."""
    with _lock:
        keep_choice()
        was_live = live_path() == path
        close(path)
        try:
            path.unlink()
        except OSError as error:
            raise EventError(f"Could not delete {path.name}: {error.strerror}.") from error
        with suppress(OSError):
            path.with_name(f"{path.name}-journal").unlink()
        if was_live:
            make_live(None)


def _folder() -> Path:
    return card_db.home().absolute() / "events"


def _key(path: Path, details: Details) -> str:
    """The key includes the file's name, since a file that is copied by hand keeps its id."""
    return f"{details.id}{zlib.crc32(os.fsencode(path.name)):08x}"


def _away(path: Path) -> EventError:
    return EventError(f"The event’s file, {path.name}, cannot be found at the moment. Nothing goes to another event.")
