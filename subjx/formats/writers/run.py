"""NLPCC's run layout (running id, run tag, post id, sentence id, Y or N), and then the polarity."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.columns import find_column, role_columns
from subjx.formats.terminal import safe
from subjx.formats.writers.base import Columns, Encoder, Writer, as_cells

RUN_TAG = "subjx"
_POLARITIES = {"positive": "POS", "negative": "NEG", "neutral": "NEU", None: ""}
_DOCUMENT_NAMES = ("doc", "document", "doc_id", "document_id", "docno", "文档", "文檔")
_NUMBER_NAMES = (
    *("sentence", "sentence_number", "sentence_no", "sentence_id", "sent", "sent_id", "sent_no"),
    *("句号", "句子编号", "句子序号"),
)


class Numbering:
    """The columns in which a gold table says which sentence of which document a row is."""

    def __init__(self, names: Iterable[str]) -> None:
        names = list(names)
        self._documents = [found for each in _DOCUMENT_NAMES if (found := find_column(names, each))]
        self._numbers = [found for each in _NUMBER_NAMES if (found := find_column(names, each))]
        id_column = role_columns(names).get("id")
        self.has_id = bool(id_column) and not (self._documents and id_column in self._numbers)
        """Whether rows have an id that is not just the sentence's number in its document."""

    def document(self, post: Post) -> str:
        """Empty where the row names none. A column called `document` may hold the text itself."""
        columns = (name for name in self._documents if name != post.column)
        return next(filter(None, _cells(post.fields, columns)), "")

    def sentence(self, post: Post) -> int | None:
        numbers = filter(str.isdecimal, _cells(post.fields, self._numbers))
        return next((int(each) for each in numbers if len(each) < 10), None)


def _cells(fields: Mapping[str, Any], columns: Iterable[str]) -> Iterator[str]:
    return (cell_text(fields.get(name)).strip() for name in columns)


def as_gold_rows(posts: Iterable[Post]) -> Iterator[Post]:
    """Give each unsplit row the post id and the sentence id by which its gold file knows it."""
    numbering_of = lru_cache(maxsize=64)(Numbering)
    for post in posts:
        numbering = numbering_of(tuple(post.fields))
        if (number := numbering.sentence(post)) is not None:
            post.sentence = number
        if not numbering.has_id:
            post.id = numbering.document(post) or post.id
        yield post


class RunEncoder(Encoder):
    def encode(self, columns: Columns) -> list[bytes]:
        batch = dict(zip(self.columns, columns, strict=True))
        labels = ["Y" if label == "subjective" else "N" for label in batch["label"]]
        polarities = batch.get("polarity", [None] * len(labels))
        rows = zip(as_cells(batch["id"]), batch["sentence"], labels, polarities, strict=True)
        return [
            f"{RUN_TAG}\t{safe(post)}\t{sentence}\t{label}\t{_POLARITIES[polarity]}".encode()
            for post, sentence, label, polarity in rows
        ]


class RunWriter(Writer):
    encoder_class = RunEncoder
    _written = 0

    def append(self, chunk: list[bytes]) -> None:
        numbered = enumerate(chunk, self._written + 1)
        self._written += len(chunk)
        super().append(b"".join([b"%d\t%b\n" % line for line in numbered]))
