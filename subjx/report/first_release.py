"""Lets a page find the labels that a page of subjx 0.1 left in the reader's browser.

Those are stored by position, under a digest of the title, the file names, the ids and the
sentences. The digest is worked out again for the same posts, and is also read from the old page
when the new one is about to replace it.
"""

import hashlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from subjx.formats.post import Post
from subjx.report.parts import compact_json

# Enough to pick a list out of a browser's few, and too little to test guesses at a masked detail.
_KEY_START = 3


class OldLabels:
    """Takes every cell, and then every sentence. That version read one column, but any one."""

    def __init__(self, title: str | None, replaced: Mapping[str, Any] | None) -> None:
        """`replaced` is the data of the 0.1 page that is being replaced, if there is one."""
        self._titles = list(dict.fromkeys([title, None]))
        self._replaced = replaced
        self._ids = defaultdict[str, list[str | int]](list)
        self._digests: dict[str, list[Any]] = {}
        self._positions = dict.fromkeys(replaced["sentences"]["text"] if replaced else (), -1)
        self._count = 0

    def add_cell(self, cell: Post) -> None:
        text, ids = cell.text, self._ids[cell.column]
        for start, end in () if cell.no_answer else reversed(cell.unjudged):
            text = text[:start] + text[end:]
        if text.strip() and not (cell.sentence is not None and ids and ids[-1] == cell.id):
            ids.append(cell.id)

    def add_sentences(
        self, files: Sequence[str], columns: Sequence[str], texts: Sequence[str | None]
    ) -> None:
        """`texts` has None for each sentence that version 0.1 did not have."""
        by_column = defaultdict[str, list[str]](list)
        for column, text in zip(columns, texts, strict=True):
            if text:
                by_column[column].append(text)
        for column, own in by_column.items():
            content = b"," * (column in self._digests) + compact_json(own)[1:-1]
            if column not in self._digests:
                ids = list(map(str, self._ids.pop(column, ())))
                starts = (compact_json([title, files, ids, []])[:-2] for title in self._titles)
                self._digests[column] = list(map(hashlib.sha256, starts))
            for digest in self._digests[column]:
                digest.update(content)
        for position, text in enumerate(texts if self._positions else (), self._count):
            if text in self._positions:
                self._positions[text] = position
        self._count += len(texts)

    def reports(self) -> list[dict[str, Any]]:
        """How each old report's key may start, and its column or where its sentences now are."""
        reports: list[dict[str, Any]] = []
        if self._replaced:
            sentences = [self._positions[text] for text in self._replaced["sentences"]["text"]]
            reports.append({"keys": [self._replaced["key"][:_KEY_START]], "sentences": sentences})
        for column, digests in self._digests.items():
            for digest in digests:
                digest.update(b"]]")
            keys = [b64encode(digest.digest()).decode()[:_KEY_START] for digest in digests]
            reports.append({"keys": keys, "column": column})
        return reports
