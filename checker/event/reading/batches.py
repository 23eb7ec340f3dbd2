"""Work in batches, so that many lists share a transaction."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
# A transaction costs a disk flush, so quick lists share one.
BATCH_SECONDS, BATCH_LISTS, BATCH_BYTES = 0.3, 50, 2**24


def batched(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """The items in batches, each ended by BATCH_LISTS, by BATCH_SECONDS, or by a total `size` of BATCH_BYTES."""
    batch: list[T] = []
    total, started = 0, time.monotonic()
    for item in items:
        batch.append(item)
        total += size(item)
        if len(batch) >= BATCH_LISTS or total >= BATCH_BYTES or time.monotonic() - started > BATCH_SECONDS:
            yield batch
            batch, total, started = [], 0, time.monotonic()
    if batch:
        yield batch
