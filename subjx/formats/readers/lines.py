"""Cutting streamed text into lines, or joining it, within a limit."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain

from subjx.formats.limits import DOCUMENT_CHARACTERS, too_long


def split_lines(pieces: Iterable[str], source: str, limit: int) -> Iterator[str]:
    """The lines of a text with their endings. Only LF, CRLF and CR end a line."""
    return chain.from_iterable(_line_batches(pieces, source, limit))


def _line_batches(pieces: Iterable[str], source: str, limit: int) -> Iterator[list[str]]:
    unfinished: list[str] = []
    length = count = 0
    carried = ""
    for piece in pieces:
        # A CR at the end waits for the next piece, which may start with the LF of a CRLF.
        text = carried + piece
        text, carried = (text[:-1], "\r") if text.endswith("\r") else (text, "")
        lines = io.StringIO(text, newline="").readlines()
        rest = lines.pop() if lines and not text.endswith(("\n", "\r")) else ""
        if lines:
            lines[0] = "".join([*unfinished, lines[0]])
            unfinished, length = [], 0
            count += len(lines)
            yield lines
        unfinished.append(rest)
        if (length := length + len(rest)) > limit:
            raise too_long(f"{source}, line {count + 1}", limit)
    if last := "".join(unfinished) + carried:
        yield [last]


def join_text(pieces: Iterable[str], source: str, limit: int = DOCUMENT_CHARACTERS) -> str:
    """The whole text, refused as soon as it passes `limit` characters."""
    text = io.StringIO(newline="")
    length = 0
    for piece in pieces:
        if (length := length + text.write(piece)) > limit:
            raise too_long(source, limit)
    return text.getvalue()
