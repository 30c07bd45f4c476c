"""The XML of the NLPCC 2012 opinion task: <weibo> posts that hold numbered <sentence>s."""

from collections.abc import Iterable, Iterator
from typing import Any

from subjx.errors import InputError
from subjx.formats.limits import MARKUP_DEPTH, POST_CHARACTERS, too_long
from subjx.formats.rows.records import Row, Table

_ROLES = {"text": "text", "id": "id", "sentence": "sentence", "thread": "topic"}


def nlpcc_table(pieces: Iterable[str], source: str, topic: str) -> Table:
    """One record a sentence, with the sentence's attributes as its columns."""
    return Table(source, _rows(pieces, source, topic), _ROLES)


def _rows(pieces: Iterable[str], source: str, topic: str) -> Iterator[Row]:
    number = 0
    for post in _posts(pieces, source):
        for position, sentence in enumerate(post.findall("sentence"), 1):
            number += 1
            stated = sentence.get("id", "")
            record = {"opinionated": None, "polarity": None} | sentence.attrib
            record |= {
                "id": post.get("id"),
                "sentence": int(stated) if stated.isdecimal() and len(stated) < 10 else position,
                "topic": topic,
                "doc": f"{topic}/{post.get('id')}",
                "text": "".join(sentence.itertext()),
            }
            yield number, record
    if not number:
        raise InputError(
            f"{source} has no <sentence> in a <weibo>, and subjx reads no other XML than that of "
            "NLPCC 2012: convert it to CSV or JSON."
        )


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
            elif opened.pop().tag == "weibo":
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
