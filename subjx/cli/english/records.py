"""The results of the English commands."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from subjx.english.document import BATCH_CHARACTERS, Document
from subjx.formats.linguistic.documents import Entry, entry_size
from subjx.formats.post import Post
from subjx.formats.rows.fields import Field, headings, once_found
from subjx.formats.writing import open_writer
from subjx.parallel.batching import batched_by_size

Batch = dict[str, list[Any]]
_ROWS_AT_ONCE = 2000


def batches(read: Iterable[Entry]) -> Iterator[tuple[Sequence[Post], Sequence[Document | None]]]:
    for batch in batched_by_size(read, entry_size, BATCH_CHARACTERS):
        yield [post for post, _ in batch], [document for _, document in batch]


def kept_fields(keep: Sequence[str], taken: Sequence[str], with_file: bool) -> dict[str, Field]:
    """The input columns to copy, by a heading that is none of `taken`."""
    names = list(dict.fromkeys(("file", *keep) if with_file else keep))
    fields = [Field(name, "--keep") for name in names]
    return dict(zip(headings(names, ("id", *taken)), fields, strict=True))


def each_text(
    read: Iterable[Entry],
    kept: dict[str, Field],
    judge: Callable[[Sequence[Post], Sequence[Document | None]], Batch],
) -> Iterator[Batch]:
    """A record for each text: its id, the columns that `judge` gives, and the kept ones."""
    records = (
        judge(posts, documents)
        | {"id": [post.id for post in posts]}
        | {heading: field.values(posts) for heading, field in kept.items()}
        for posts, documents in batches(read)
    )
    return once_found(records, kept.values())


def write_rows(
    rows: Iterable[Sequence[Any]],
    columns: Sequence[str],
    output: Path | None,
    output_format: str | None,
    inputs: Sequence[Path],
) -> None:
    remaining = iter(rows)
    with open_writer(output, output_format, columns, inputs=inputs) as writer:
        while batch := list(islice(remaining, _ROWS_AT_ONCE)):
            writer.write(dict(zip(columns, zip(*batch, strict=True), strict=True)))
