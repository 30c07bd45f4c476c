"""What a command shows on stderr as it works: a progress bar, and what the library logs."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from subjx.formats.terminal import safe

Item = TypeVar("Item")

_QUIET_SECONDS = 1.0


def progress(
    iterable: Iterable[Item],
    unit: str,
    total: int | None = None,
    *,
    size_of: Callable[[Item], int] = lambda _: 1,
) -> Iterator[Item]:
    """Yield the items, with a bar on stderr if that is a terminal and the job takes a while."""
    if not sys.stderr.isatty():
        yield from iterable
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its monitor is a thread, and a process with threads cannot fork.
    with tqdm(total=total, unit=f" {unit}", delay=_QUIET_SECONDS, leave=False) as bar:
        for item in iterable:
            yield item
            bar.update(size_of(item))


class _EachMessageOnce(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._shown: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._shown:
            self._shown.add(message)
            click.echo(safe(message), err=True)


@contextmanager
def showing_log() -> Iterator[None]:
    """Print what subjx logs, such as how it read a lexicon."""
    log, handler = logging.getLogger("subjx"), _EachMessageOnce()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(logging.NOTSET)
