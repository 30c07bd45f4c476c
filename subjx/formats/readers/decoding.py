"""Turning a stream of bytes into text."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from subjx.errors import InputError

_CANDIDATES = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp1252"),
)
# A file that is said to be in one of these was written by Windows in a larger set.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}
# Would outweigh a few Chinese words. An even number of bytes, so that UTF-16 stays in step.
_ASCII_STRETCH = re.compile(rb"(?<=[\1-\x7f]{12})(?:[\1-\x7f]{2})+(?=[\1-\x7f]{12})")
_LEAST_GBK_CONFIDENCE = 0.015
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

    found = chardet.detect(
        _ASCII_STRETCH.sub(b"", sample), include_encodings=_CANDIDATES, no_match_encoding=None
    )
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
    return codecs.getincrementaldecoder(_SUPERSETS.get(name, name))("surrogatepass")
