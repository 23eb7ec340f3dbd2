"""Reading that runs in a thread of its own, and is found again by whoever asks for the same thing."""

import threading
import time
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from checker import Cancelled, Checker, Document
from checker.ui.shelves import MEGABYTE, Shelf

FORGOTTEN_AFTER_SECONDS = 8  # long enough for a reload


@dataclass
class Job:
    future: "Future[Any]" = field(default_factory=Future)
    asked_at: float = field(default_factory=time.monotonic)

    def keep_going(self) -> None:
        """Say that somebody still waits for it."""
        self.asked_at = time.monotonic()

    def is_wanted(self) -> bool:
        return time.monotonic() - self.asked_at < FORGOTTEN_AFTER_SECONDS

    @property
    def was_cancelled(self) -> bool:
        return self.future.done() and isinstance(self.future.exception(), Cancelled)

    def run(self, work: Callable[[Checker], object], checker: Checker) -> None:
        try:
            self.future.set_result(work(checker))
        except Exception as error:
            self.future.set_exception(error)


def under_way(
    shelf: Shelf, key: Hashable, size: int, work: Callable[[Checker], object], checker: Checker, visitor: str | None
) -> Job:
    """The job with this key, which is started if the shelf lacks it. A `visitor`'s ends once nobody waits for it."""
    job: Job | None = shelf.get(key)
    if job is None or job.was_cancelled:
        shelf.put(key, job := Job(), size)
        own = checker if visitor is None else checker.for_visitor(job.is_wanted, visitor)
        threading.Thread(target=job.run, args=(work, own), daemon=True).start()
    job.keep_going()
    return job


def size_of(documents: Iterable[Document]) -> int:
    """Roughly what is held for these documents and what was read in them."""
    return sum(len(document.data) + MEGABYTE for document in documents)
