"""What every output format shares."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, BinaryIO

from subjx.results import Remark

Batch = Mapping[str, Sequence[Any]]
Columns = Sequence[Sequence[Any]]

_SEPARATES_REMARKS = re.compile(r"[;；|\r\n]")


@dataclass(frozen=True)
class Encoder:
    """Turns a batch into a chunk of output. It holds no state, so any process can run it."""

    columns: Sequence[str]
    terminal: bool = False

    def __call__(self, batch: Batch) -> Any:
        columns = [native(batch[name]) for name in self.columns]
        try:
            return self.encode(columns)
        except (UnicodeEncodeError, TypeError):
            # Too rare to look for in advance: a lone surrogate, or an integer past 64 bits.
            return self.encode([list(map(_encodable, column)) for column in columns])

    def encode(self, columns: Columns) -> Any:
        raise NotImplementedError


class Writer:
    """Writes batches in one format. `write(batch)` is `append(encoder(batch))`."""

    encoder_class: type[Encoder]

    def __init__(self, file: BinaryIO, columns: Sequence[str]) -> None:
        self.file = file
        self.encoder = self.encoder_class(tuple(columns), file.isatty())
        self._started = False

    def write(self, batch: Batch) -> None:
        """Write the records of a batch, which has one list for each column."""
        self.append(self.encoder(batch))

    def append(self, chunk: Any) -> None:
        """Write what the encoder made, perhaps in another process."""
        # The opening waits for the first records, so that a bad input prints nothing.
        if not self._started:
            self._started = True
            self.file.write(self.opening())
        self.file.write(chunk)
        self.file.flush()

    def opening(self) -> bytes:
        return b""

    def finish(self) -> None:
        """Complete the output after the last batch."""
        self.append(b"")

    def release(self) -> None:
        """Let go of what is held, whether or not the output was completed."""


def as_cell(value: Any) -> str:
    """A value as one cell of text: nothing for a missing value, spaces between a list's items."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        if value and isinstance(value[0], Remark):
            return "; ".join(map(_remark_cell, value))
        return " ".join(map(as_cell, value))
    return "" if value is None or value != value else str(value)


def _remark_cell(remark: Remark) -> str:
    """As a corrections file has it, so that a row of results can be pasted there and edited."""
    name, target = f"{remark.theme} {remark.kind}", remark.target or ""
    if _SEPARATES_REMARKS.search(target + remark.words):
        return name
    return f"{name}: {target}|{remark.words}" if target else f"{name}: {remark.words}"


def as_cells(values: Sequence[Any]) -> Sequence[str]:
    """`as_cell` of each value, without a call for each in the common cases."""
    kinds = set(map(type, values))
    if kinds <= {str}:
        return values
    if kinds <= {str, type(None)}:
        return [value or "" for value in values]
    if kinds <= {int}:
        return list(map(str, values))
    if kinds <= {float, type(None)}:
        cells = {value: as_cell(value) for value in set(values)}
        return list(map(cells.__getitem__, values))
    if kinds <= {list}:
        items = set(map(type, chain.from_iterable(values)))
        if items <= {str}:
            return list(map(" ".join, values))
        if items == {Remark}:
            return ["; ".join(map(_remark_cell, value)) if value else "" for value in values]
    return list(map(as_cell, values))


def native(value: Any) -> Any:
    """A NumPy array or number as Python's own; anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def _encodable(value: Any) -> Any:
    if isinstance(value, str):
        # One replacement character for each lone surrogate, so that offsets stay true.
        return value.encode("utf-32", "surrogatepass").decode("utf-32", "replace")
    if isinstance(value, Remark):
        return replace(value, target=_encodable(value.target), words=_encodable(value.words))
    if isinstance(value, Mapping):
        return {_encodable(str(key)): _encodable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_encodable, value))
    return str(value) if isinstance(value, int) and not -(2**63) <= value < 2**64 else value
