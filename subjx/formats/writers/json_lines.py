"""JSON Lines, and the same records as one JSON array."""

import re
from collections.abc import Mapping
from typing import Any

import orjson

from subjx.formats.writers.base import Columns, Encoder, Writer, native

# The controls of `terminal.safe` that JSON allows unescaped, in UTF-8. Each pattern has its own
# first byte, which is found several times faster than a choice of bytes.
_CONTROLS = {
    b"\x7f": re.compile(rb"\x7f"),
    b"\xc2": re.compile(rb"\xc2[\x80-\x9f]"),
    b"\xd8": re.compile(rb"\xd8\x9c"),
    b"\xe2": re.compile(rb"\xe2(?:\x80[\x8e\x8f\xa8-\xae]|\x81[\xa6-\xa9])"),
}


class JsonLinesEncoder(Encoder):
    def encode(self, columns: Columns) -> bytes:
        # Filling copies of one dict, a column at a time, is a third faster than dict(zip()).
        blank = dict.fromkeys(self.columns)
        records = [blank.copy() for _ in columns[0]]
        for name, column in zip(self.columns, columns, strict=True):
            for record, value in zip(records, column, strict=True):
                record[name] = value
        gathered = bytearray()
        for record in records:
            gathered += orjson.dumps(record, _plain, orjson.OPT_APPEND_NEWLINE)
        lines = bytes(gathered)
        for first_byte, control in _CONTROLS.items():
            if first_byte in lines:
                lines = control.sub(lambda match: b"\\u%04x" % ord(match[0].decode()), lines)
        return lines


class JsonLinesWriter(Writer):
    encoder_class = JsonLinesEncoder


class JsonWriter(JsonLinesWriter):
    _separator = b""

    def opening(self) -> bytes:
        return b"[\n"

    def append(self, chunk: bytes) -> None:
        if chunk:
            super().append(self._separator + chunk[:-1].replace(b"\n", b",\n"))
            self._separator = b",\n"

    def finish(self) -> None:
        super().append(b"\n]\n")


def _plain(value: Any) -> Any:
    """What JSON holds for a type that it lacks."""
    if (converted := native(value)) is not value:
        return converted
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, tuple) else str(value)
