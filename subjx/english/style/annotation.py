"""Storing annotated texts. Each batch is one transaction, so an interrupted import can go on."""

import hashlib
import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, count, islice, repeat
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from subjx.english.document import Document
from subjx.english.style import database
from subjx.english.style.database import AnnotatedText
from subjx.english.systemic.lexicon import Lexicon, bundled_lexicon
from subjx.english.systemic.matching import Options
from subjx.english.systemic.networks import Network
from subjx.english.systemic.units import find_units
from subjx.english.tags import UPOS
from subjx.errors import InputError
from subjx.parallel.batching import batched_by_size

STANDARD_INPUT = "-"
_BATCH_CHARACTERS = 500_000
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass
class Outcome:
    added: int = 0
    present: int = 0
    removed: int = 0
    relabelled: bool = False
    """Whether a new lexicon made the units of the earlier texts be found again."""


def annotate(
    texts: Iterable[AnnotatedText],
    path: Path,
    lexicon: Lexicon | None = None,
    replace_changed: bool = False,
    all_was_read: Callable[[], bool] = lambda: True,
) -> Outcome:
    """Add the texts that the database lacks. Without `lexicon`, it keeps the one that it has.

    With `replace_changed`, stored texts that their source no longer holds are removed at the end,
    but only if `all_was_read`: a text that could not be read may still be there.
    """
    batches = batched_by_size(map(_storable, texts), lambda text: len(text.text), _BATCH_CHARACTERS)
    first = list(islice(batches, 1))  # Input that cannot be read leaves no database behind.
    outcome = Outcome()
    with database.connect(path, create=True) as db:
        with _transaction(db):
            outcome.relabelled = _prepare(db, lexicon)
        stored = _Stored(db, path)
        sources: set[str] = set()
        for batch in chain(first, batches):
            with _transaction(db):
                stored.catch_up()
                for text in batch:
                    if text.source not in sources:
                        sources.add(text.source)
                        _mark(db, text.source, finished=False)
                    digest = _digest(text)
                    is_changed = stored.meet_place(text)
                    if stored.meet_copy(digest):
                        outcome.present += 1
                        continue
                    if is_changed and not replace_changed:
                        raise InputError(
                            f"{text.source}: the text {text.id!r} has changed since it was stored "
                            f"in {path}; add --replace to store the file as it is now, or name a "
                            "new database."
                        )
                    stored.add(text, digest)
                    outcome.added += 1
        with _transaction(db):
            stored.catch_up()
            stale = stored.never_met(sources) if replace_changed and all_was_read() else []
            db.executemany("DELETE FROM texts WHERE text_id = ?", zip(stale))
            outcome.removed = len(stale)
            for source in sources:
                _mark(db, source, finished=True)
    return outcome


class _Stored:
    """What the database holds, set against what this run has met in its input.

    Texts are known by content, so a file can be moved. Another run may write between two of our
    transactions, so each of them starts with `catch_up`.
    """

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db, self._path = db, path
        self._version = self._lexicon_json = None
        self._copies: defaultdict[bytes, list[tuple[int, str]]] = defaultdict(list)
        self._places: set[tuple[str, str | int]] = set()
        self._met_copies: Counter[bytes] = Counter()
        self._met_places: set[tuple[str, str | int]] = set()

    def catch_up(self) -> None:
        # SQLite changes this number whenever another connection commits.
        (version,) = self._db.execute("PRAGMA data_version").fetchone()
        if version == self._version:
            return
        self._version = version
        self._copies.clear()
        self._places.clear()
        rows = self._db.execute("SELECT text_id, source, id, digest FROM texts ORDER BY text_id")
        for text_id, source, name, digest in rows:
            self._copies[digest].append((text_id, source))
            self._places.add((source, name))
        (content,) = self._db.execute("SELECT content FROM lexicon").fetchone()
        if content != self._lexicon_json:
            self._lexicon_json, self._lexicon = content, database.stored_lexicon(self._path)

    def meet_place(self, text: AnnotatedText) -> bool:
        """Whether a text is stored under this file and id, the first time that they are met."""
        place = text.source, text.id
        is_first = place not in self._met_places
        self._met_places.add(place)
        return is_first and text.source != STANDARD_INPUT and place in self._places

    def meet_copy(self, digest: bytes) -> bool:
        """Whether this copy is stored. Each stored copy stands for one copy in the input."""
        self._met_copies[digest] += 1
        return self._met_copies[digest] <= len(self._copies[digest])

    def add(self, text: AnnotatedText, digest: bytes) -> None:
        self._copies[digest].append((_insert(self._db, text, digest, self._lexicon), text.source))

    def never_met(self, sources: set[str]) -> list[int]:
        files = sources - {STANDARD_INPUT}
        return [
            text_id
            for digest, copies in self._copies.items()
            for text_id, source in copies[self._met_copies[digest] :]
            if source in files
        ]


@contextmanager
def _transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:  # Commits, or rolls back on any exception.
        yield


def _prepare(db: sqlite3.Connection, lexicon: Lexicon | None) -> bool:
    """Create the tables, or bring the units in line with a new lexicon and say so."""
    if database.is_blank(db):
        # executescript would commit first, and a kill could then leave half the tables.
        for statement in Path(__file__).with_name("schema.sql").read_text("utf-8").split(";"):
            db.execute(statement)
        db.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {database.SCHEMA_VERSION}")
        db.execute("INSERT INTO lexicon VALUES (?)", [_json(lexicon or bundled_lexicon())])
        return False
    if lexicon is None or db.execute("SELECT content FROM lexicon").fetchone() == (_json(lexicon),):
        return False
    db.execute("UPDATE lexicon SET content = ?", [_json(lexicon)])
    db.execute("DELETE FROM units")
    for text_id, text in db.execute("SELECT text_id, text FROM texts"):
        if document := database.stored_document(db, text_id, text):
            _insert_units(db, text_id, document, lexicon)
    return True


def _json(lexicon: Lexicon) -> str:
    return orjson.dumps(lexicon.content()).decode()


def _mark(db: sqlite3.Connection, source: str, finished: bool) -> None:
    db.execute(
        "INSERT INTO sources VALUES (?, ?) "
        "ON CONFLICT (source) DO UPDATE SET finished = excluded.finished",
        [source, finished],
    )


def _insert(db: sqlite3.Connection, text: AnnotatedText, digest: bytes, lexicon: Lexicon) -> int:
    row = [text.source, text.row, text.id, digest, text.text]
    text_id = db.execute("INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
    assert text_id is not None
    fields = ((text_id, *field) for field in text.metadata.items())
    db.executemany("INSERT INTO metadata VALUES (?, ?, ?)", fields)
    if text.document:
        _insert_tokens(db, text_id, text.document)
        _insert_units(db, text_id, text.document, lexicon)
    return text_id


def _insert_tokens(db: sqlite3.Connection, text_id: int, document: Document) -> None:
    bounds = document.sentence_bounds
    sentences = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    tokens = zip(
        repeat(text_id),
        count(),
        sentences.tolist(),
        (np.arange(len(sentences)) - bounds[sentences]).tolist(),
        document.words,
        map(UPOS.__getitem__, document.tags.tolist()),
        map(_capitalization, document.words),
        map(len, document.words),
        document.starts.tolist(),
        document.ends.tolist(),
    )
    db.executemany("INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", tokens)


def _insert_units(
    db: sqlite3.Connection, text_id: int, document: Document, lexicon: Lexicon
) -> None:
    units = (
        (text_id, network, _options_json(lexicon.network(network), options), *place)
        for network, options, *place in find_units(document, lexicon)
    )
    db.executemany("INSERT INTO units VALUES (?, ?, ?, ?, ?, ?, ?, ?)", units)


@lru_cache(maxsize=4096)
def _options_json(network: Network, options: Options) -> str:
    return orjson.dumps(network.in_order(options)[1:]).decode()


def _capitalization(word: str) -> str:
    if word.islower():
        return "lower"
    if word.istitle():
        return "capitalized"
    if word.isupper():
        return "upper"
    return "none" if word.lower() == word else "mixed"


def _digest(text: AnnotatedText) -> bytes:
    # A text file's id is its path, which changes with the folder that the command is run from.
    metadata = {name: value for name, value in text.metadata.items() if name != "id"}
    name = text.metadata.get("file") or text.metadata.get("id")
    content = orjson.dumps([text.text, name, metadata], option=orjson.OPT_SORT_KEYS)
    return hashlib.blake2b(content, digest_size=16).digest()


def _storable(text: AnnotatedText) -> AnnotatedText:
    document, content = text.document, _cell(text.text)
    if document and content != text.text:
        document = replace(document, text=content, words=list(map(_cell, document.words)))
    # The column of text is not kept twice.
    metadata = {
        _cell(name): _cell(value) for name, value in text.metadata.items() if value != text.text
    }
    return AnnotatedText(_cell(text.source), text.row, _cell(text.id), content, metadata, document)


def _cell(value: Any) -> Any:
    """SQLite takes no lone surrogate, no integer past 64 bits and no list."""
    if value is None or type(value) is float or (type(value) is int and abs(value) < 2**63):
        return value
    if isinstance(value, list | dict):
        return _cell(json.dumps(value, ensure_ascii=False, default=str))
    return _SURROGATE.sub("\ufffd", str(value))
