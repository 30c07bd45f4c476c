"""The tagging job on a Dask cluster: each worker reads whole files and writes their results."""

import hashlib
import pickle
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import orjson

from subjx import __version__
from subjx.errors import InputError, SubjxError
from subjx.files.atomic import atomic_write, remove_partials, write_failure
from subjx.formats.options import Failure, ignore
from subjx.formats.reading import ReadOptions, read_posts
from subjx.job.layout import Layout
from subjx.job.pipeline import Pipeline
from subjx.job.tagging import Counts, tag_posts

_RECEIPTS = ".subjx"
_CONNECT_SECONDS = 10


class FileResult(NamedTuple):
    counts: Counts
    messages: list[str]
    reused: bool


@dataclass(frozen=True)
class FileJob:
    """What to do with each file."""

    pipeline: Pipeline
    reading: ReadOptions
    layout: Layout
    folder: Path
    format: str

    def signature(self) -> str:
        """Changes with anything, the input aside, that could change a result."""
        tagger = self.pipeline.tagger
        engine = (tagger.model.fingerprint, tagger.settings, self.pipeline.split)
        files = [(path.name, _digest(path)) for path in self.pipeline.files]
        settings = (__version__, engine, files, self.reading, self.layout, self.format)
        return hashlib.sha256(ascii(settings).encode()).hexdigest()


def tag_files(
    address: str, files: Sequence[Path], job: FileJob, notify: Callable[[str], None]
) -> Iterator[FileResult]:
    """Yield the result for each file as it ends. A file that fails does not stop the others."""
    try:
        import distributed
    except ImportError:
        raise SubjxError("--scheduler needs Dask: install subjx with its dask extra.") from None

    files = list(dict.fromkeys(file.resolve() for file in files))
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}: check the address and that it is running."
        ) from error
    failures = []
    with client:
        _prepare_folder(job.folder, files, notify)
        if not client.nthreads():
            notify(f"Waiting for a worker to join {address}.")
        # A task and not scattered data, so that it can be made again when a worker is lost.
        shared = client.submit(pickle.loads, pickle.dumps(job), pure=False)
        futures = client.map(
            tag_file, files, job=shared, signature=job.signature(), version=__version__, pure=False
        )
        file_of = dict(zip(futures, files, strict=True))
        for future in distributed.as_completed(futures, loop=client.loop):
            try:
                yield future.result()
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
    if failures:
        for failure in sorted(failures):
            notify(failure)
        raise SubjxError(
            f"{len(failures)} of {len(files)} files failed: mend them and run this again to go on."
        )


def tag_file(file: Path, job: FileJob, signature: str, version: str) -> FileResult:
    """Tag one file, unless its receipt shows that the result is there and up to date."""
    if version != __version__:
        raise RuntimeError(f"a worker has subjx {__version__}, not {version}")
    output = job.folder / f"{_result_name(file)}.{job.format}"
    receipt = _receipt_path(job.folder, file)
    for path in (output, receipt):
        remove_partials(path)
    made_from = [_digest(file), signature]
    earlier = None
    with suppress(OSError, ValueError, LookupError, TypeError, InputError):
        facts = orjson.loads(receipt.read_bytes())
        earlier = output.with_suffix(f".{facts['format']}")
        if facts["made_from"] == made_from and facts["digest"] == _digest(output):
            counts = Counts(*(Counter(dict(pairs)) for pairs in facts["counts"]))
            return FileResult(counts, [], reused=True)
    messages: list[str] = []
    posts = read_posts([file], job.reading, messages.append)
    layout, posts = job.layout.fitted(posts, [file])
    pipeline = replace(job.pipeline, jobs=1, watch=iter, notify=ignore)
    counts = tag_posts(posts, pipeline, layout, output, job.format)
    if earlier and earlier != output:
        earlier.unlink(missing_ok=True)
    # A file that was read only in part is tried, and its fault named, again in the next run.
    if any(isinstance(message, Failure) for message in messages):
        made_from = []
    facts = {"made_from": made_from, "format": job.format, "digest": _digest(output)}
    facts["counts"] = [list(counter.items()) for counter in vars(counts).values()]
    with atomic_write(receipt) as stream:
        stream.write(orjson.dumps(facts))
    return FileResult(counts, messages, reused=False)


def _prepare_folder(folder: Path, files: Sequence[Path], notify: Callable[[str], None]) -> None:
    try:
        (folder / _RECEIPTS).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_failure(folder, error) from error
    ours = {_receipt_path(folder, file) for file in files}
    if others := set((folder / _RECEIPTS).glob("*.json")) - ours:
        notify(f"{folder} also holds earlier results for {len(others)} other input file(s).")


def _result_name(file: Path) -> str:
    """Tells apart files of one name in different folders, and is the same in every run."""
    return f"{file.name[:50]}-{hashlib.sha256(bytes(file)).hexdigest()[:10]}"


def _receipt_path(folder: Path, file: Path) -> Path:
    return folder / _RECEIPTS / f"{_result_name(file)}.json"


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(
            f"Cannot read {path} ({error.strerror}): every worker must see it at that path."
        ) from error
