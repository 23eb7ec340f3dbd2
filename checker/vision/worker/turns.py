"""Who asks for a read, and whose turn it is."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from checker.errors import Cancelled

POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Caller:
    """Whoever a read is for. By default a member of staff who waits for it."""

    is_wanted: Callable[[], bool] = lambda: True
    visitor: str | None = None  # tells one member of the public from another
    in_background: bool = False  # nobody stands waiting, so other staff go first

    def check(self) -> None:
        """Raise `Cancelled` if the read is no longer wanted."""
        if not self.is_wanted():
            raise Cancelled("The reading was cancelled, since nobody waits for it.")

    @contextmanager
    def asking(self) -> Iterator[None]:
        """Inside the block, this thread's requests to the OCR workers are this caller's."""
        token = CALLER.set(self)
        try:
            yield
        finally:
            CALLER.reset(token)


CALLER: ContextVar[Caller] = ContextVar("caller")


class Turns:
    """Lets in `size` callers at once, and none while the queue `ahead` of it is full. Visitors take turns."""

    def __init__(self, size: int, ahead: "Turns | None" = None) -> None:
        self._size, self._ahead = size, ahead
        self._changed = threading.Condition()
        self._waiting: dict[tuple[bool, str | None], deque[object]] = {}  # in the order of the rotation
        self.inside = 0

    @property
    def is_full(self) -> bool:
        return self.inside >= self._size

    @contextmanager
    def turn(self, caller: Caller) -> Iterator[None]:
        """Wait for a turn, which lasts for the block. Raises what `caller.check` raises."""
        group, ticket = (caller.in_background, caller.visitor), object()
        with self._changed:
            self._waiting.setdefault(group, deque()).append(ticket)
        entered = False
        try:
            while not entered:
                caller.check()
                with self._changed:
                    if entered := self._changed.wait_for(lambda: self._is_next(ticket), POLL_SECONDS):
                        self.inside += 1
                        self._leave_queue(group, ticket)
                        self._to_the_back(group)
            yield
        finally:
            with self._changed:
                if entered:
                    self.inside -= 1
                    self._to_the_back(group)  # behind those who came meanwhile too
                else:
                    self._leave_queue(group, ticket)
                self._changed.notify_all()

    def _is_next(self, ticket: object) -> bool:
        if self.is_full or (self._ahead and self._ahead.is_full):
            return False
        return self._waiting[min(self._waiting, key=lambda group: group[0])][0] is ticket

    def _leave_queue(self, group: tuple[bool, str | None], ticket: object) -> None:
        self._waiting[group].remove(ticket)
        if not self._waiting[group]:
            del self._waiting[group]

    def _to_the_back(self, group: tuple[bool, str | None]) -> None:
        if group in self._waiting:
            self._waiting[group] = self._waiting.pop(group)
