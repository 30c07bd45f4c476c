"""Lets a page find the labels that a page of subjx 0.1 left in the reader's browser.

Those are stored by position, under a digest of the title, the file names, the ids and the
sentences. The digest is worked out again for the same posts, and is also read from the old page
when the new one is about to replace it.
"""

import hashlib
import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any

from subjx.formats.post import Post

# Enough to pick a list out of a browser's few, and too little to test guesses at a masked detail.
_KEY_START = 3


class OldLabels:
    def __init__(
        self,
        cells: Sequence[Post],
        title: str | None,
        files: Sequence[str],
        replaced: Mapping[str, Any] | None,
    ) -> None:
        """`replaced` is the data of the 0.1 page that is being replaced, if there is one."""
        ids: dict[str, list[str]] = {}
        last = None
        for cell in cells:
            goes_on = last and cell.sentence is not None and cell.id == last.id
            if _has_prose(cell) and not goes_on:
                ids.setdefault(_column(cell), []).append(str(cell.id))
            last = cell
        # That version read one column, which may have been any.
        self._digests = {
            column: [
                hashlib.sha256(_json([name, files, own, []])[:-2])
                for name in dict.fromkeys([title, None])
            ]
            for column, own in ids.items()
        }
        self._begun: set[str] = set()
        self._replaced = replaced
        self._wanted = dict.fromkeys(replaced["sentences"]["text"] if replaced else (), -1)
        self._count = 0

    def add(self, cells: Sequence[Post], posts: Sequence[int], texts: Sequence[str | None]) -> None:
        """Add a batch's sentences: each one's position in `cells`, and its text if 0.1 had it."""
        by_column: dict[str, list[str]] = {}
        lists = [by_column.setdefault(_column(cell), []) for cell in cells]
        for post, text in zip(posts, texts, strict=True):
            if text:
                lists[post].append(text)
        for column, own in by_column.items():
            if own and column in self._digests:
                content = b"," * (column in self._begun) + _json(own)[1:-1]
                self._begun.add(column)
                for digest in self._digests[column]:
                    digest.update(content)
        if self._wanted:
            found = {text: at for at, text in enumerate(texts, self._count) if text in self._wanted}
            self._wanted.update(found)
        self._count += len(texts)

    def reports(self) -> list[dict[str, Any]]:
        """How each old report's key may start, and its question or where its sentences now are."""
        reports: list[dict[str, Any]] = []
        if self._replaced:
            sentences = [self._wanted[text] for text in self._replaced["sentences"]["text"]]
            reports.append({"keys": [self._replaced["key"][:_KEY_START]], "sentences": sentences})
        for column, digests in self._digests.items():
            for digest in digests:
                digest.update(b"]]")
            keys = [b64encode(digest.digest()).decode()[:_KEY_START] for digest in digests]
            reports.append({"keys": keys, "question": column})
        return reports


def _column(cell: Post) -> str:
    return cell.column if cell.text_columns > 1 else ""


def _has_prose(cell: Post) -> bool:
    text = cell.text
    for start, end in reversed(cell.unjudged):
        text = text[:start] + text[end:]
    return bool(text.strip())


def _json(value: Any) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace")
