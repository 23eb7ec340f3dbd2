"""A second thread for work on one picture. The models and OpenCV release the GIL, so it gains a core."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def meanwhile(work: Callable[[], T]) -> Iterator[Future[T]]:
    """Do the work while the block runs. The block's end waits for it."""
    with ThreadPoolExecutor(1) as thread:
        yield thread.submit(copy_context().run, work)
