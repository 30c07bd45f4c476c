"""JSON Lines, and the same records as one JSON array."""

import re
from collections.abc import Mapping
from itertools import repeat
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
_RECORDS_AT_ONCE = 64


class JsonLinesEncoder(Encoder):
    def encode(self, columns: Columns) -> bytes:
        # A few dicts are filled again and again, a column at a time. That is faster than a
        # new dict for each record, and they stay in the CPU's cache.
        [count] = set(map(len, columns))
        records = [dict.fromkeys(self.columns) for _ in range(min(count, _RECORDS_AT_ONCE))]
        remaining = list(zip(self.columns, map(iter, columns), strict=True))
        parts = []
        for done in range(0, count, _RECORDS_AT_ONCE):
            del records[count - done :]
            for name, values in remaining:
                for record, value in zip(records, values, strict=False):
                    record[name] = value
            encoded = map(orjson.dumps, records, repeat(_plain), repeat(orjson.OPT_APPEND_NEWLINE))
            parts.append(b"".join(encoded))
        lines = b"".join(parts)
        for first_byte, control in _CONTROLS.items():
            if _occurs(control, first_byte, lines):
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


def _occurs(control: re.Pattern[bytes], first_byte: bytes, lines: bytes) -> bool:
    """Quotation marks share a first byte with controls, and `find` passes the rest far faster."""
    at = lines.find(first_byte)
    while at >= 0 and not control.match(lines, at):
        at = lines.find(first_byte, at + 1)
    return at >= 0


def _plain(value: Any) -> Any:
    """What JSON holds for a type that it lacks."""
    if (converted := native(value)) is not value:
        return converted
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, tuple) else str(value)
