"""Worker processes, each with a pipe of its own.

The standard pools share one result pipe, and wait for ever if a worker is killed while it writes
to it. Here a dead worker closes its pipe, which the parent sees at once. Loky's pool survives
that, but its workers either load the model again or, if forked, outlive a killed parent.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from subjx.errors import SubjxError
from subjx.parallel.tuning import tune_memory

Item = TypeVar("Item")
Result = TypeVar("Result")

START_METHODS = ("fork", "spawn", "forkserver")
"""Python's own. joblib adds others, whose processes cannot be killed."""
_BATCHES_A_WORKER = 3


def start_method() -> str:
    """The program's own choice, else the fastest method that is safe here."""
    if (chosen := multiprocessing.get_start_method(allow_none=True)) in START_METHODS:
        return str(chosen)
    with suppress(OSError):
        if len(list(Path("/proc/self/task").iterdir())) == 1:  # Linux, with no other thread.
            return "fork"
    return multiprocessing.get_all_start_methods()[0]


def can_start() -> bool:
    """False inside a worker of another pool, which may not have children."""
    return not multiprocessing.current_process().daemon


def map_in_workers(
    function: Callable[[Item], Result], batches: Iterable[Item], count: int
) -> Iterator[Result]:
    """Deal the batches to `count` workers in turn, and yield their results in order."""
    method = start_method()
    with ExitStack() as stack:
        workers = []
        for _ in range(count):
            with _interrupt_held(method):
                workers.append(_Worker(method, function if method == "fork" else None))
                stack.callback(workers[-1].stop)
        if method != "fork":
            for worker in workers:
                worker.send(function)
        waiting: deque[_Worker] = deque()
        for number, batch in enumerate(batches):
            waiting.append(workers[number % count])
            waiting[-1].send(batch)
            if len(waiting) == count * _BATCHES_A_WORKER:
                yield waiting.popleft().receive()
        while waiting:
            yield waiting.popleft().receive()


class _Worker:
    def __init__(self, method: str, function: Callable[[Any], Any] | None) -> None:
        """Start a worker. Without a function, it takes the first thing that it is sent for one."""
        context: Any = multiprocessing.get_context(method)
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, function), daemon=True)
        with far_end:
            self._process.start()

    def send(self, message: Any) -> None:
        with self._reporting_death():
            self._pipe.send(message)

    def receive(self) -> Any:
        with self._reporting_death():
            result, error = self._pipe.recv()
        if error:
            raise error
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    @contextmanager
    def _reporting_death(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError):
            self._process.join(timeout=1)
            code = self._process.exitcode or 0
            cause = (
                f"was killed by signal {-code}, perhaps for lack of memory"
                if code < 0
                else f"stopped with exit code {code}"
            )
            raise SubjxError(f"A worker process {cause}: try again with fewer jobs.") from None


@contextmanager
def _interrupt_held(method: str) -> Iterator[None]:
    """Delay Ctrl-C here, and hide it from a worker that is not yet ready to ignore it."""
    if sys.platform == "win32":
        yield
        return
    if method != "fork":
        resource_tracker.ensure_running()  # Starting it later would lift the block.
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _serve(pipe: Connection, function: Callable[[Any], Any] | None) -> None:
    """A worker's life. Threads empty and fill the pipe, so neither side waits for the other."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent stops its workers itself.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    tune_memory()
    inbox: SimpleQueue[bytes] = SimpleQueue()
    outbox: SimpleQueue[bytes] = SimpleQueue()
    parent = multiprocessing.parent_process()
    assert parent
    _exit_after(parent.join)
    _exit_after(lambda: _relay(pipe.recv_bytes, inbox.put))
    _exit_after(lambda: _relay(outbox.get, pipe.send_bytes))
    while True:
        try:
            function = function or pickle.loads(inbox.get())
            outbox.put(pickle.dumps((function(pickle.loads(inbox.get())), None)))
        except Exception as error:
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            outbox.put(pickle.dumps((None, error)))


def _relay(take: Callable[[], bytes], give: Callable[[bytes], None]) -> None:
    with suppress(EOFError, OSError):
        while True:
            give(take())


def _exit_after(task: Callable[[], None]) -> None:
    """Run a task in a thread, and end the process when it ends."""

    def run() -> None:
        try:
            task()
        finally:
            os._exit(1)

    Thread(target=run, daemon=True).start()
