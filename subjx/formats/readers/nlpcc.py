"""Posts that hold numbered <sentence>s: NLPCC 2012's <weibo> and SMP2019's <Doc>."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from subjx.errors import InputError
from subjx.formats.limits import MARKUP_DEPTH, POST_CHARACTERS, too_long
from subjx.formats.rows.table import Row, Table

XML_START = re.compile(
    r"\s*(<\?xml[^>]*>\s*<|<Result>|(<[\w.-]+>\s*)?(?i:<(doc|weibo) id=[^>]*>\s*<sentence))"
)
SMP2019 = "SMP2019"
"""In the column `layout`, it tells the gold reader what the labels 0, 1 and 2 mean."""

_NO_ROOT = re.compile(r"\s*(<\?xml[^>]*>)?(?=\s*<(doc|weibo)\s)", re.IGNORECASE)
_ROLES = {"text": "text", "id": "id", "sentence": "sentence", "thread": "topic"}


def nlpcc_table(pieces: Iterable[str], source: str, topic: str) -> Table:
    """One record a sentence, with the sentence's attributes as its columns."""
    return Table(source, _rows(_rooted(iter(pieces)), source, topic), _ROLES)


def _rooted(pieces: Iterator[str]) -> Iterable[str]:
    """An excerpt is often saved as a bare run of posts, which XML does not allow."""
    start = next(pieces, "")
    if bare := _NO_ROOT.match(start):
        return chain(["<posts>", start[bare.end() :]], pieces, ["</posts>"])
    return chain([start], pieces)


def _rows(pieces: Iterable[str], source: str, topic: str) -> Iterator[Row]:
    number = 0
    for post in _posts(pieces, source):
        post_id, offset = _attributes(post).get("id"), 0
        # NLPCC has a file for each topic, and SMP2019 a file for each part of its corpus.
        shared = (
            {"opinionated": None, "polarity": None, "topic": topic}
            if post.tag.lower() == "weibo"
            else {"label": None, "layout": SMP2019, "topic": None}
        )
        sentences = (each for each in post if each.tag.lower() == "sentence")
        for position, sentence in enumerate(sentences, 1):
            number += 1
            record, text = shared | _attributes(sentence), "".join(sentence.itertext())
            stated = record.get("id") or ""
            record |= {
                "id": post_id,
                "sentence": int(stated) if stated.isdecimal() and len(stated) < 10 else position,
                "doc": f"{topic}/{post_id}",
                "offset": offset,
                "text": text,
            }
            offset += len(text)
            yield number, record
    if not number:
        raise InputError(
            f"{source} has no <sentence> in a <weibo> or a <Doc>, and subjx reads no other XML "
            "than that of NLPCC 2012 and SMP2019: convert it to CSV or JSON."
        )


def _attributes(element: Any) -> dict[str, Any]:
    return {name.lower(): value for name, value in element.items()}


def _posts(pieces: Iterable[str], source: str) -> Iterator[Any]:
    from defusedxml import DefusedXmlException, ElementTree

    stream = _Stream(pieces, source)
    opened = []
    try:
        for event, element in ElementTree.iterparse(stream, ("start", "end")):
            if event == "start":
                opened.append(element)
                if len(opened) > MARKUP_DEPTH:
                    raise InputError(
                        f"{source} nests deeper than the limit of {MARKUP_DEPTH} levels: "
                        "flatten it."
                    )
            elif opened.pop().tag.lower() in ("weibo", "doc"):
                yield element
                # What has been read is dropped, so that memory stays flat.
                stream.held = 0
                for ancestor in opened:
                    ancestor.clear()
    except DefusedXmlException as error:
        raise InputError(
            f"{source} declares XML entities, which are refused: remove its DOCTYPE."
        ) from error
    except ElementTree.ParseError as error:
        raise InputError(f"{source} is not valid XML ({error}): mend it there.") from error


class _Stream:
    """Decoded text as the file that the parser wants, with a bound on how much it holds."""

    def __init__(self, pieces: Iterable[str], source: str) -> None:
        self._pieces = filter(None, pieces)
        self._source = source
        self.held = 0

    def read(self, size: int) -> str:
        piece = next(self._pieces, "")
        self.held += len(piece)
        if self.held > POST_CHARACTERS:
            raise too_long(self._source, POST_CHARACTERS)
        return piece
