"""Reading for a page, beside the page's own run, so that a tap or a reload does not begin it again."""

import threading
import time
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from checker import Cancelled, Checker, Deck, Document, Reading
from checker.ui import access, checkers, shelves
from checker.ui.browser import link

T = TypeVar("T")
FORGOTTEN_AFTER_SECONDS = 8  # long enough for a reload


@dataclass
class _Job:
    future: "Future[Any]" = field(default_factory=Future)
    asked_at: float = field(default_factory=time.monotonic)

    def is_wanted(self) -> bool:
        return time.monotonic() - self.asked_at < FORGOTTEN_AFTER_SECONDS

    def run(self, work: Callable[[Checker], object], checker: Checker) -> None:
        try:
            self.future.set_result(work(checker))
        except Exception as error:
            self.future.set_exception(error)


def result(what: str, documents: Mapping[str, Document], checker: Checker, work: Callable[[Checker], T]) -> T:
    """What `work` gives or raises. It is done once for each `what`, set of `documents` by id, and way to read cards.

    A visitor's work waits for the staff's, and is cancelled once no page asks for it.
    """
    is_staff, key = access.is_staff(), (what, *documents, checkers.token_of(checker))
    shelf = shelves.of(is_staff)
    while True:
        job: _Job | None = shelf.get(key)
        if job is None or (job.future.done() and isinstance(job.future.exception(), Cancelled)):
            shelf.put(key, job := _Job(), _size(documents))
            own = checker if is_staff else checker.for_visitor(job.is_wanted, str(st.context.ip_address))
            threading.Thread(target=job.run, args=(work, own), daemon=True).start()
        while not job.future.done():
            job.asked_at = time.monotonic()
            wait([job.future], 0.1)
            link.pause(0)
        if not isinstance(job.future.exception(), Cancelled):
            found: T = job.future.result()
            return found


def is_done(what: str, ids: list[str], checker: Checker) -> bool:
    """Whether `result` would answer at once."""
    job: _Job | None = shelves.of(access.is_staff()).get((what, *ids, checkers.token_of(checker)))
    return job is not None and job.future.done()


def read_list(documents: Mapping[str, Document], checker: Checker) -> Deck:
    """The documents as one list. A photo goes through OCR once, whatever else changes."""
    shelf = shelves.of(access.is_staff())
    key: Hashable = ("readings", next(iter(documents)))
    readings: dict[str, Reading] = shelf.get(key) or {}
    shelf.put(key, readings, _size(documents))
    return result("list", documents, checker, lambda own: own.read(*documents.values(), readings=readings))


def _size(documents: Mapping[str, Document]) -> int:
    """Roughly what is held for these documents and what was read in them."""
    return sum(len(document.data) + shelves.MEGABYTE for document in documents.values())
