"""English input of any kind, as posts with their tagged documents."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from subjx.english.document import BATCH_CHARACTERS, Document, analyse
from subjx.english.language import is_english
from subjx.errors import InputError
from subjx.formats.linguistic.tagged import is_conllu, parse_conllu, parse_word_tags
from subjx.formats.options import Failure, Notify, ReadOptions, ignore
from subjx.formats.post import Post
from subjx.formats.readers.sources import input_files, source_name, suffix
from subjx.formats.reading import read_posts, read_text
from subjx.formats.rows.fields import is_whole_file
from subjx.parallel.batching import batched_by_size

Entry = tuple[Post, Document | None]
_PLACES_NAMED = 3


def read_documents(
    paths: Sequence[str | Path],
    options: ReadOptions | None = None,
    notify: Notify = ignore,
) -> Iterator[Entry]:
    """Each row of a table, text file, or `# newdoc` of CoNLL-U, with its tags.

    A file's post has the fields "file" and "folder". A post that is empty or not English comes
    with None, and is reported through `notify`. If none is English, nothing is yielded and an
    `InputError` is raised.
    """
    options = replace((options or ReadOptions()).one_text_a_row(), whole_files=True)
    items = _posts(document_files(paths, notify), options, notify)
    names = ", ".join(source_name(Path(path)) for path in paths[:_PLACES_NAMED])
    return tag_entries(items, names + (", ..." if len(paths) > _PLACES_NAMED else ""), notify)


def tag_entries(items: Iterable[Entry], source: str, notify: Notify) -> Iterator[Entry]:
    """Tag the posts that have no document yet, and check the language as `read_documents` says."""
    empty, foreign = _Tally("without words"), _Tally("not English")
    held: list[Entry] = []
    any_english = False
    for batch in batched_by_size(items, entry_size, BATCH_CHARACTERS):
        documents = analyse([tagged or post.text for post, tagged in batch])
        for (post, _), document in zip(batch, documents, strict=True):
            if is_english(document):
                any_english = True
                held.append((post, document))
            else:
                (foreign if any(map(str.isalpha, post.text)) else empty).add(post)
                held.append((post, None))
        if any_english:
            yield from held
            held = []
    if not any_english:
        if foreign.count:
            raise InputError(
                f"The text of {source} is not English: these measures are for English only "
                "(for Chinese, use `subjx tag`)."
            )
        raise InputError(f"There are no words in {source}: give some English text.")
    for tally in (empty, foreign):
        if tally.count:
            notify(str(tally))


def entry_size(entry: Entry) -> int:
    """Its weight in a batch: a post takes about as much memory as 100 characters of tagged text."""
    return len(entry[0].text) + 100


def document_files(paths: Sequence[str | Path], notify: Notify = ignore) -> list[Path]:
    """The files that `read_documents` reads."""
    files = []
    for path in map(Path, paths):
        # A treebank's folder also holds its statistics and its text again, untagged.
        inside = path.rglob("[!.]*") if os.path.isdir(path) else ()  # noqa: PTH112
        if treebanks := sorted(filter(_is_treebank, inside)):
            notify(f"{path}: reading its CoNLL-U files and no others.")
        files += treebanks or input_files(path, notify)
    return files


class _Tally:
    def __init__(self, fault: str) -> None:
        self.fault = fault
        self.count = 0
        self.places: list[str] = []

    def add(self, post: Post) -> None:
        self.count += 1
        if self.count <= _PLACES_NAMED:
            self.places.append(place(post))

    def __str__(self) -> str:
        texts = "1 text is" if self.count == 1 else f"{self.count:,} texts are"
        more = "; ..." if self.count > len(self.places) else "."
        return f"{texts} {self.fault} and not measured: {'; '.join(self.places)}{more}"


def place(post: Post) -> str:
    """Where a post is, as messages name it."""
    return post.source if is_whole_file(post) else f"{post.source}, row {post.row}"


def _posts(files: Sequence[Path], options: ReadOptions, notify: Notify) -> Iterator[Entry]:
    if options.selects_posts and (treebank := next(filter(_is_treebank, files), None)):
        raise InputError(f"{treebank} is read whole: drop the options that choose posts.")
    for is_treebank, run in groupby(files, _is_treebank):
        if is_treebank:
            for path in run:
                yield from _passing_over(_treebank_file(path, options), options, notify)
        else:
            for post in read_posts(list(run), options, notify):
                yield from _passing_over(_with_own_tags(post), options, notify)


def _passing_over(
    entries: Iterator[Entry], options: ReadOptions, notify: Notify
) -> Iterator[Entry]:
    """Give up one file or post at its first fault, and no more than that."""
    try:
        yield from entries
    except InputError as error:
        if not options.keep_going:
            raise
        notify(Failure(error))


def _treebank_file(path: Path, options: ReadOptions) -> Iterator[Entry]:
    source, fields = source_name(path), {"file": path.name, "folder": path.parent.name}
    yield from _treebank(Post(source, read_text(path, options.encoding), source, fields=fields))


def _with_own_tags(post: Post) -> Iterator[Entry]:
    if is_conllu(post.text):
        yield from _treebank(post)
        return
    try:
        tagged = parse_word_tags(post.text)
    except InputError as error:
        raise InputError(f"{place(post)}: {error}") from error
    yield (replace(post, text=tagged.text) if tagged else post), tagged


def _is_treebank(path: Path) -> bool:
    return suffix(path) == ".conllu"


def _treebank(whole: Post) -> Iterator[Entry]:
    for number, (fields, document) in enumerate(parse_conllu(whole.text, whole.source), 1):
        name = fields.get("id", whole.id if number == 1 else f"{whole.id}#{number}")
        merged = {**whole.fields, **fields, "id": name}
        yield replace(whole, id=name, text=document.text, fields=merged), document
