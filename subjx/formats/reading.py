"""The one way in: posts from any file, folder or stream that subjx reads."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import chain
from pathlib import Path

from subjx.errors import InputError
from subjx.formats.options import Failure, Notify, ReadOptions, ignore
from subjx.formats.post import Post
from subjx.formats.readers.decoding import decode, join_text
from subjx.formats.readers.detection import file_tables, piazza_staff
from subjx.formats.readers.sources import (
    PathLike,
    input_files,
    read_blocks,
    source_name,
)
from subjx.formats.rows.records import PostMaker

__all__ = ["ReadOptions", "ignore", "input_files", "read_posts", "read_text"]

_FAILURES_NAMED = 20


def read_posts(
    paths: PathLike | Iterable[PathLike],
    options: ReadOptions = ReadOptions(),  # noqa: B008 - frozen
    notify: Notify = ignore,
) -> Iterator[Post]:
    """Yield the posts of files, folders and `-` in order; `notify` hears what was decided."""
    return chain.from_iterable(_post_batches(paths, options, notify))


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """The whole text of one file, which may be gzipped or `-`."""
    source = source_name(Path(path))
    return join_text(decode(read_blocks(Path(path)), source, encoding), source)


def _post_batches(
    paths: PathLike | Iterable[PathLike], options: ReadOptions, notify: Notify
) -> Iterator[list[Post]]:
    files = input_files(paths, notify, results=options.one_column)
    failures = _Failures(notify, options.keep_going)
    maker = PostMaker(options, failures.hear, is_one_file=len(files) == 1)
    staff = cache(partial(piazza_staff, files, options.encoding))
    any_read = False
    for path in files:
        rows = 0
        with failures.passing_over():
            for table in file_tables(path, options, failures.hear, staff):
                with failures.passing_over():
                    for count, posts in maker.batches(table, rows + 1):
                        rows += count
                        if posts:
                            any_read = True
                            failures.last_post = posts[-1]
                            yield posts
    maker.report()
    failures.report(any_read)


class _Failures:
    """Holds what could not be read until the end of the run."""

    def __init__(self, notify: Notify, keep_going: bool) -> None:
        self._notify, self._keep_going = notify, keep_going
        self._first: list[str] = []
        self._unnamed = 0
        self._named_in_table = 0
        self.last_post: Post | None = None

    def hear(self, message: str) -> None:
        """The `Notify` of the readers."""
        if not isinstance(message, Failure):
            self._notify(message)
        elif not self._keep_going:
            raise InputError(str(message))
        elif self._named_in_table < _FAILURES_NAMED:
            self._named_in_table += 1
            self._first.append(message)
        else:
            self._unnamed += 1

    @contextmanager
    def passing_over(self) -> Iterator[None]:
        """Give up one file or sheet at its first fault, and no more than that."""
        self.last_post, self._named_in_table = None, 0
        try:
            yield
        except InputError as error:
            if not self._keep_going:
                raise
            rest = f" Nothing after row {self.last_post.row:,} was read." if self.last_post else ""
            self._first.append(f"{error}{rest}")
        self.last_post = None

    def report(self, any_read: bool) -> None:
        messages = list(dict.fromkeys(self._first))
        if self._unnamed:
            messages.append(f"{self._unnamed:,} more rows of the files above.")
        for message in messages if any_read else messages[1:]:
            self._notify(Failure(message))
        if messages and not any_read:
            raise InputError(str(messages[0]))
