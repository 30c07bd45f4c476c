"""Running one function over a stream of batches, on several cores when that pays."""

import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from subjx.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCH_SIZE = 80_000
# One process reads for all the workers, and cannot keep more than these busy.
MAX_AUTOMATIC_JOBS = 8
# Workers start only if this many batches follow the first. A forked worker is ready at once;
# any other must first import and load what it needs.
_WORTH_FORKING, _WORTH_SPAWNING = 4, 25
# An item costs time and memory however short it is.
ITEM_OVERHEAD = 8


def batched_by_size(
    items: Iterable[Item], size_of: Callable[[Item], int], limit: int = BATCH_SIZE
) -> Iterator[list[Item]]:
    """Group items, in order, into lists whose sizes add up to about `limit`."""
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item) + ITEM_OVERHEAD
        if size >= limit:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def ordered_map(
    function: Callable[[Item], Result], batches: Iterable[Item], jobs: int | None = None
) -> Generator[Result, None, None]:
    """Yield `function(batch)` for each batch, in order, using up to `jobs` processes.

    With `jobs=None`, every available core is used if the input is long enough to gain by it.
    A short input never starts a process. `function` must be picklable.
    """
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be at least 1, or None for every core, not {jobs}.")
    return _ordered_map(function, iter(batches), jobs)


def _ordered_map(
    function: Callable[[Item], Result], batches: Iterator[Item], jobs: int | None
) -> Generator[Result, None, None]:
    # The first result waits for nothing, and what the function loads for it is there to be forked.
    yield from map(function, islice(batches, 1))
    count = jobs or min(_available_cores(), MAX_AUTOMATIC_JOBS)
    if count > 1:
        ahead = list(islice(batches, _WORTH_FORKING))
        if len(ahead) == _WORTH_FORKING:
            from subjx.parallel import workers

            eager = jobs or workers.start_method() == "fork"
            needed = _WORTH_FORKING if eager else _WORTH_SPAWNING
            ahead += islice(batches, needed - len(ahead))
            if len(ahead) == needed and workers.can_start():
                yield from workers.map_in_workers(function, chain(ahead, batches), count)
                return
        batches = chain(ahead, batches)
    yield from map(function, batches)


def _available_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
