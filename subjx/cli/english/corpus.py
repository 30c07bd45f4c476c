"""The input of the English commands: files to tag, or databases of texts that are tagged."""

import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from subjx.cli.options.reading import notify
from subjx.cli.progress import progress
from subjx.english.labelled import Labelled
from subjx.english.style import database
from subjx.english.systemic.lexicon import Lexicon, bundled_lexicon
from subjx.errors import InputError
from subjx.formats.linguistic.documents import Entry, document_files, read_documents, tag_entries
from subjx.formats.options import Failure, ReadOptions
from subjx.formats.post import Post
from subjx.formats.readers.sources import (
    JSON_SUFFIXES,
    STDIN,
    TABLE_SUFFIXES,
    WORKBOOK_SUFFIXES,
    suffix,
)
from subjx.formats.rows.fields import Labels
from subjx.formats.systemic import load_lexicon
from subjx.formats.writing import refuse_overwrite

_TABLES = (*TABLE_SUFFIXES, *JSON_SUFFIXES, *WORKBOOK_SUFFIXES)


class Corpus:
    def __init__(
        self,
        paths: Sequence[Path],
        reading: ReadOptions,
        lexicons: Sequence[Path] = (),
        networks: Sequence[Path] = (),
        texts: Sequence[str] = (),
    ) -> None:
        if texts and paths:
            raise InputError("Give either files or -t, not both.")
        if not texts and not paths and sys.stdin.isatty():
            raise InputError("Nothing to measure: give a file or a folder.")
        self.all_was_read = True
        self.files = [] if texts else document_files(paths or [STDIN], self._notify)
        self.inputs = [*self.files, *lexicons, *networks]
        self.own_lexicon = load_lexicon(lexicons, networks) if lexicons or networks else None
        self._reading, self._texts = reading, texts
        self._databases = list(filter(database.is_database, self.files))
        if self._databases and reading.selects_posts:
            raise InputError(
                f"{self._databases[0]} is read whole: give the options that choose posts to "
                "`subjx style annotate` instead."
            )

    def protect(self, *outputs: Path | None) -> None:
        """Stop before any work if an output is one of the inputs."""
        for output in outputs:
            refuse_overwrite(output, self.inputs)

    def lexicon(self) -> Lexicon:
        """That of the options, else that of the databases, else the bundled one."""
        if self.own_lexicon or not self._databases:
            return self.own_lexicon or bundled_lexicon()
        first, *others = map(database.stored_lexicon, self._databases)
        if any(other.content() != first.content() for other in others):
            raise InputError(
                "The databases were annotated with different lexicons: give --lexicon, or "
                "annotate them into one."
            )
        return first

    def ids_can_repeat(self) -> bool:
        """Row numbers start again in each table."""
        files = [file for file in self.files if file not in self._databases]
        files += [Path(source) for path in self._databases for source in database.sources(path)]
        return len(files) > 1 and any(suffix(file) in _TABLES for file in files)

    def labelled(self, label: str | None, group: str | None = None) -> Iterator[Labelled]:
        """The English texts that have a label."""
        labels, groups = Labels(label), Labels(group, "--group") if group else None
        found = unlabelled = 0
        for post, document in self.entries():
            name, key = labels.of(post), groups.of(post) if groups else ""
            if document and name:
                found += 1
                yield Labelled(document, name, key or None)
            elif document:
                unlabelled += 1
        for column in filter(None, [labels, groups]):
            column.require()
        if not found:
            raise InputError("No English text has a label: fill the column in, or change --label.")
        if unlabelled:
            notify(f"Left out {unlabelled:,} of the texts, which have no label.")

    def entries(self) -> Iterator[Entry]:
        return progress(self._entries(), "texts")

    def _notify(self, message: str) -> None:
        self.all_was_read &= not isinstance(message, Failure)
        notify(message)

    def _entries(self) -> Iterator[Entry]:
        if self._texts:
            posts = (Post(number, text, "-t", number) for number, text in enumerate(self._texts, 1))
            yield from tag_entries(((post, None) for post in posts), "-t", notify)
        for is_stored, run in groupby(self.files, self._databases.__contains__):
            if is_stored:
                for path in run:
                    yield from _stored_entries(path)
            else:
                yield from read_documents(list(run), self._reading, self._notify)


def _stored_entries(path: Path) -> Iterator[Entry]:
    if unfinished := database.unfinished_sources(path):
        notify(
            f"{path} may lack some texts, since the import of {unfinished[0]} was interrupted: "
            "run `subjx style annotate` again to finish it."
        )
    for text in database.read_texts(path):
        yield Post(text.id, text.text, text.source, text.row, text.metadata), text.document
