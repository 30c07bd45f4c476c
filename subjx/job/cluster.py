"""Running one function on each of many files, on a Dask cluster."""

import pickle
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from pathlib import Path
from typing import TypeVar

from subjx import __version__
from subjx.errors import InputError, SubjxError
from subjx.formats.options import Failure, Notify

Result = TypeVar("Result")

_CONNECT_SECONDS = 10


def map_files(
    address: str, files: Sequence[Path], work: Callable[[Path], Result], notify: Notify
) -> Iterator[tuple[Path, Result]]:
    """Yield each file with `work(file)` as it ends. `work` is pickled, and gets the full path.

    A file that fails does not stop the others: it goes to `notify` as a `Failure`.
    """
    try:
        import distributed
    except ImportError:
        raise SubjxError("--scheduler needs Dask: install subjx with its dask extra.") from None

    distinct = {file.resolve(): file for file in files}
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}: check the address and that it is running."
        ) from error
    failures = []
    with client:
        if not client.nthreads():
            notify(f"Waiting for a worker to join {address}.")
        # A task and not scattered data, so that it can be made again when a worker is lost.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # The model, sent once.
            shared = client.submit(pickle.loads, pickle.dumps(work), pure=False)
        futures = client.map(_run, list(distinct), work=shared, version=__version__, pure=False)
        file_of = dict(zip(futures, distinct.values(), strict=True))
        for future in distributed.as_completed(futures, loop=client.loop):
            try:
                yield file_of[future], future.result()
            except SubjxError as error:
                failures.append(str(error))
            except distributed.KilledWorker:
                failures.append(f"Workers kept dying on {file_of[future]}: give them more memory.")
            except CancelledError as error:
                raise SubjxError(
                    f"The scheduler at {address} stopped the job: run this again to go on."
                ) from error
            except Exception as error:  # Whatever the cluster or its network raises.
                raise SubjxError(
                    f"The cluster failed ({type(error).__name__}: {error}): check that it is "
                    "running and has subjx installed, then run this again to go on."
                ) from error
    for failure in sorted(failures):
        notify(Failure(failure))
    if failures and len(failures) == len(distinct):
        raise InputError("None of the files could be read: mend them and run this again.")


def _run(file: Path, work: Callable[[Path], Result], version: str) -> Result:
    if version != __version__:
        raise RuntimeError(f"a worker has subjx {__version__}, not {version}")
    return work(file)
