"""Turning a stream of bytes into text, and cutting it into lines or joining it within a limit."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from subjx.errors import InputError
from subjx.formats.limits import DOCUMENT_CHARACTERS, too_long

_CANDIDATES = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp1252"),
)
# A file that is said to be in one of these was written by Windows in a larger set.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}
# Would outweigh a few Chinese words. An even number of bytes, so that UTF-16 stays in step.
_ASCII_STRETCH = re.compile(rb"(?<=[\1-\x7f]{12})(?:[\1-\x7f]{2})+(?=[\1-\x7f]{12})")
_LEAST_GBK_CONFIDENCE = 0.015
_GBK_EURO = re.compile(rb"([\x81-\xfe][\x30-\xfe])|\x80")
_MAYBE_TEXT = (None, "text/plain", "application/octet-stream")
_FIX = "name its encoding with --encoding (utf-8, utf-16, gbk, big5, big5hkscs...)"


def decode(blocks: Iterable[bytes], source: str, encoding: str | None) -> Iterator[str]:
    """Yield the text of `blocks` piece by piece, without a byte order mark."""
    blocks = iter(blocks)
    decoder = _decoder(encoding) if encoding else None
    line = 1
    try:
        for number, block in enumerate(chain(blocks, [b""])):
            # ASCII reads the same in all but UTF-16, so the choice waits for another byte.
            if decoder is None and (not block.isascii() or b"\0" in block[:2]):
                block += next(blocks, b"")
                decoder = _decoder(encoding := _detect(block, source))
            text = decoder.decode(block, final=not block) if decoder else block.decode()
            yield text if number else text.lstrip("\ufeff")
            line += text.count("\n")
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        raise InputError(
            f"{source}, line {line}: this is not {encoding} text; mend the line, or {_FIX}."
        ) from error


def _detect(sample: bytes, source: str) -> str:
    import chardet

    detect = partial(chardet.detect, include_encodings=_CANDIDATES, no_match_encoding=None)
    sample = _ASCII_STRETCH.sub(b"", sample)
    found = detect(sample)
    if found["encoding"] in (None, "Windows-1252") and b"\x80" in sample:
        # chardet does not know that Windows' GBK has € there.
        without_euro = detect(_GBK_EURO.sub(rb"\1", sample))
        found = without_euro if without_euro["encoding"] == "GB18030" else found
    # Where nothing fits, reading the bytes as UTF-8 finds the line that is wrong.
    encoding = found["encoding"] or "utf-8"
    if not found["encoding"] and found["mime_type"] not in _MAYBE_TEXT:
        raise InputError(f"{source} is not text, a table or JSON: export the posts as CSV.")
    # Nearly any bytes are valid GB18030, so text that barely looks like it is not.
    if encoding == "GB18030" and found["confidence"] < _LEAST_GBK_CONFIDENCE:
        raise InputError(f"{source} is in no encoding that subjx is sure of: {_FIX}.")
    # Windows' Big5 is far commoner than Hong Kong's, which reads ～ and ‧ differently.
    return encoding.removesuffix("hkscs")


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # Refuses codecs such as zlib, which are not text encodings.
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError) as error:
        raise InputError(
            f"{encoding!r} is not an encoding: give --encoding utf-8, utf-16, gbk or big5."
        ) from error
    name = _SUPERSETS.get(name, name)
    return codecs.getincrementaldecoder(name)("gbk-euro" if name == "gb18030" else "surrogatepass")


def _gbk_euro(error: UnicodeError) -> tuple[str, int]:
    if isinstance(error, UnicodeDecodeError) and error.object[error.start] == 0x80:
        return "€", error.start + 1
    raise error


codecs.register_error("gbk-euro", _gbk_euro)


def split_lines(
    pieces: Iterable[str], source: str, limit: int = DOCUMENT_CHARACTERS
) -> Iterator[str]:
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
