"""Reading for a page, beside the page's own run, so that a tap or a reload does not begin it again."""

from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import wait
from typing import TypeVar

import streamlit as st

from checker import Checker, Deck, Document, Reading
from checker.ui import access, checkers, jobs, shelves
from checker.ui.browser import link

T = TypeVar("T")


def result(what: str, documents: Mapping[str, Document], checker: Checker, work: Callable[[Checker], T]) -> T:
    """What `work` gives or raises. It is done once for each `what`, set of `documents` by id, and way to read cards.

    A visitor's work waits for the staff's, and is cancelled once no page asks for it.
    """
    is_staff, key = access.is_staff(), (what, *documents, checkers.token_of(checker))
    shelf, visitor = shelves.of(is_staff), None if is_staff else str(st.context.ip_address)
    while True:
        job = jobs.under_way(shelf, key, jobs.size_of(documents.values()), work, checker, visitor)
        while not job.future.done():
            job.keep_going()
            wait([job.future], 0.1)
            link.pause(0)
        if not job.was_cancelled:
            found: T = job.future.result()
            return found


def is_done(what: str, ids: list[str], checker: Checker) -> bool:
    """Whether `result` would answer at once."""
    job: jobs.Job | None = shelves.of(access.is_staff()).get((what, *ids, checkers.token_of(checker)))
    return job is not None and job.future.done()


def read_list(documents: Mapping[str, Document], checker: Checker) -> Deck:
    """The documents as one list. A photo goes through OCR once, whatever else changes."""
    shelf = shelves.of(access.is_staff())
    key: Hashable = ("readings", next(iter(documents)))
    readings: dict[str, Reading] = shelf.get(key) or {}
    shelf.put(key, readings, jobs.size_of(documents.values()))
    return result("list", documents, checker, lambda own: own.read(*documents.values(), readings=readings))
