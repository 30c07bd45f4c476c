"""A table for people to read: wrapped to the terminal, with cue words highlighted."""

import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from subjx.formats.writers.base import Columns, Encoder, Writer, as_cell
from subjx.formats.writers.grid import Highlight, draw

_WIDTH_OF_A_FILE = 120
_HEADINGS = {"sentence": "#", "probability": "prob"}
_UNDER_THE_ROW = ("remarks", "needs", "corrected", "column")
# Bold and underlined as well as coloured, so that a cue shows on any palette.
_CUE_STYLES = {"positive": "\x1b[1;4;32m", "negative": "\x1b[1;4;31m"}
_OTHER_CUE = "\x1b[1;4;36m"


@dataclass(frozen=True)
class TableEncoder(Encoder):
    width: int = field(
        default_factory=lambda: shutil.get_terminal_size((_WIDTH_OF_A_FILE, 0)).columns
    )
    colour: bool = field(
        default_factory=lambda: not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )

    def encode(self, columns: Columns) -> tuple[bytes, bytes]:
        batch = dict(zip(self.columns, columns, strict=True))
        highlights: list[Highlight] = []
        notes: list[list[str]] = []
        if "sentences" in batch and not any(batch.get("no_answer", [True])):
            del batch["no_answer"]
        for name in self.columns:
            if name in batch and f"{name}_share" in batch:
                batch[name] = _with_percentages(name, batch[name], batch.pop(f"{name}_share"))
        names = list(batch)
        if {"text", "start", "end", "polarity", "cues"} <= batch.keys():
            # Offsets mean nothing to a reader, and highlighted cues need no column of their own.
            del batch["start"], batch["end"]
            if self.terminal and self.colour:
                styles = [_CUE_STYLES.get(polarity, _OTHER_CUE) for polarity in batch["polarity"]]
                highlights = list(zip(styles, batch.pop("cues"), strict=True))
            # As columns, these would leave the text no room on a screen.
            lists = {name: batch.pop(name) for name in _UNDER_THE_ROW if name in batch}
            notes = [_notes(lists, row) for row in range(len(batch["text"]))]
            names = [_HEADINGS.get(name, name) for name in batch]
        heading, body = draw(names, list(batch.values()), self.width, highlights, notes)
        if not heading and {"sentences", "skipped"} <= batch.keys():
            # Too wide for columns. A reader would rather lose the least of them than the table.
            del batch["skipped"]
            narrower = draw(list(batch), list(batch.values()), self.width)
            heading, body = narrower if narrower[0] else (heading, body)
        return heading.encode(), body.encode()


class TableWriter(Writer):
    """Lays out each batch as it comes, and repeats the heading only when the layout changes."""

    encoder_class = TableEncoder
    _heading: bytes | None = None

    def append(self, chunk: tuple[bytes, bytes]) -> None:
        heading, body = chunk
        if body:
            if heading != self._heading:
                body = (b"" if self._heading is None else b"\n") + heading + body
                self._heading = heading
            super().append(body)

    def finish(self) -> None:
        if self._heading is None:
            heading, _ = self.encoder(dict.fromkeys(self.encoder.columns, ()))
            super().append(heading)


def _notes(lists: Mapping[str, Sequence[Any]], row: int) -> list[str]:
    """A line for each remark, and one for each other field that is not empty."""
    notes = []
    for name, column in lists.items():
        if name == "remarks":
            notes += [as_cell([remark]) for remark in column[row]]
        elif column[row]:
            notes.append(f"{name}: {as_cell(column[row])}")
    return notes


def _with_percentages(
    name: str, counts: Sequence[int | None], shares: Sequence[float | None]
) -> list[str]:
    """A count and its share in one cell, which is half as wide as two columns."""
    cells = [
        f"{as_cell(count)} {'' if share is None else format(share, '.0%'):>4}"
        for count, share in zip(counts, shares, strict=True)
    ]
    width = max(map(len, [name, *cells]))
    return [cell.rjust(width) for cell in cells]
