"""The tagging job on a Dask cluster: each worker reads whole files and writes their results."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import orjson

from subjx import __version__
from subjx.errors import InputError
from subjx.files.atomic import atomic_write, remove_partials, write_failure
from subjx.formats.options import Failure, Notify, ignore
from subjx.formats.reading import ReadOptions, read_posts
from subjx.job.cluster import map_files
from subjx.job.layout import Layout
from subjx.job.pipeline import Pipeline
from subjx.job.tagging import Counts, tag_posts

_RECEIPTS = ".subjx"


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
    address: str, files: Sequence[Path], job: FileJob, notify: Notify
) -> Iterator[FileResult]:
    """Yield the result for each file as it ends."""
    ours = {_receipt_path(job.folder, file.resolve()) for file in files}
    if others := set((job.folder / _RECEIPTS).glob("*.json")) - ours:
        notify(f"{job.folder} also holds earlier results for {len(others)} other input file(s).")
    work = partial(tag_file, job, job.signature())
    return (result for _, result in map_files(address, files, work, notify))


def tag_file(job: FileJob, signature: str, file: Path) -> FileResult:
    """Tag one file, unless its receipt shows that the result is there and up to date."""
    output = job.folder / f"{_result_name(file)}.{job.format}"
    receipt = _receipt_path(job.folder, file)
    try:
        receipt.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_failure(job.folder, error) from error
    for path in (output, receipt):
        remove_partials(path)
    made_from = [_digest(file), signature]
    earlier = None
    with suppress(OSError, ValueError, LookupError, TypeError, InputError):
        facts = orjson.loads(receipt.read_bytes())
        earlier = output.with_suffix(f".{facts['format']}")
        if facts["made_from"] == made_from and facts["digest"] == _digest(output):
            labels, non_answers, used = (Counter(dict(pairs)) for pairs in facts["counts"])
            counts = Counts(labels, non_answers, used)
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
    facts["counts"] = [list(c.items()) for c in (counts.labels, counts.non_answers, counts.used)]
    with atomic_write(receipt) as stream:
        stream.write(orjson.dumps(facts))
    return FileResult(counts, messages, reused=False)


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
