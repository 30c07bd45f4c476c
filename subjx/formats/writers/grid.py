"""Columns of values drawn as aligned lines that fit a width."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat, zip_longest
from numbers import Real
from typing import Any

from subjx.formats.terminal import safe
from subjx.formats.writers.base import Columns, as_cell, as_cells, native
from subjx.formats.writers.wrapping import display_width, wrap

_GAP = "  "
_NOTE_MARK = "> "
_NARROWEST_WRAPPED = 12
_NARROWEST_TEXT = 24
_PLAIN = "\x1b[0m"

Highlight = tuple[str, Sequence[str]]
"""A style, and the words that get it."""


class _Column:
    def __init__(self, name: str, values: Sequence[Any], highlights: Sequence[Highlight]) -> None:
        kinds = set(map(type, values)) - {type(None)}
        self.name = safe(name)
        self.numeric = bool(kinds) and all(issubclass(kind, Real) for kind in kinds)
        has_floats = any(issubclass(kind, Real) for kind in kinds - {int})
        texts = list(map(_rounded, values)) if has_floats else as_cells(values)
        self.cells = texts if "".join(texts).isprintable() else list(map(safe, texts))
        self.highlights = highlights
        self.widths = {cell: display_width(cell) for cell in {self.name, *self.cells}}
        self.width = max(self.widths.values())

    def narrowest(self) -> int:
        floor = _NARROWEST_TEXT if self.name == "text" else _NARROWEST_WRAPPED
        return self.width if self.numeric else min(self.width, max(floor, self.widths[self.name]))

    def padded(self, cell: str) -> str:
        blank = " " * (self.width - self.widths[cell])
        return blank + cell if self.numeric else cell + blank

    def lines(self) -> list[list[str]]:
        """The padded lines of each cell."""
        if self.highlights:
            return list(map(self._lines, self.cells, self.highlights))
        lines = {cell: self._lines(cell, ("", ())) for cell in self.widths}
        return list(map(lines.__getitem__, self.cells))

    def _lines(self, cell: str, highlight: Highlight) -> list[str]:
        style, words = highlight
        if not words and self.widths[cell] <= self.width:
            return [self.padded(cell)]
        marked = _marked(cell, words)
        return [
            _styled(cell, start, end, marked, style) + " " * (self.width - width)
            for start, end, width in wrap(cell, self.width)
        ] or [self.padded(cell)]


def draw(
    names: Sequence[str],
    values: Columns,
    width: int | None = None,
    highlights: Sequence[Highlight] = (),
    notes: Sequence[Sequence[str]] = (),
) -> tuple[str, str]:
    """The heading and the body of a table.

    `highlights` are for the column named `text`. `notes` are lines to put under each row.
    """
    notes = notes or [()] * len(values[0])
    columns = [
        _Column(name, column, highlights if name == "text" else ())
        for name, column in zip(names, values, strict=True)
    ]
    if width is not None and not _shrink(columns, width - len(_GAP) * (len(columns) - 1)):
        if len(values[0]):
            return "", _stacked(columns, width, notes)
        return "", ""
    heading = [
        [column.padded(column.name) for column in columns],
        ["-" * column.width for column in columns],
    ]
    blanks = [" " * column.width for column in columns]
    # Notes start where the text does.
    margin = blanks[: names.index("text")] if "text" in names else []
    body = []
    for *row, under in zip(*(column.lines() for column in columns), notes, strict=True):
        first, *rest = zip_longest(*row)
        body.append(first)
        body.extend(
            tuple([part or blank for part, blank in zip(line, blanks, strict=True)])
            for line in rest
        )
        for note in under:
            body.extend(_note_lines(note, margin, width))
    return _joined(heading), _joined(body)


def render_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """A whole table, aligned and unwrapped, without a final line break."""
    columns = list(zip(*rows, strict=True)) or [()] * len(header)
    return "".join(draw(header, columns)).removesuffix("\n")


def _rounded(value: Any) -> str:
    value = native(value)
    return f"{value:.3f}" if isinstance(value, float) and value == value else as_cell(value)


def _shrink(columns: Sequence[_Column], room: int) -> bool:
    """Narrow the wide columns until all fit, favouring the text; False if they cannot."""
    widths = {column: column.narrowest() for column in columns}
    spare = room - sum(widths.values())
    if spare < 0:
        return False
    while spare and (growing := [column for column in columns if widths[column] < column.width]):
        neediest = min(growing, key=lambda column: widths[column] / column.narrowest() ** 2)
        widths[neediest] += 1
        spare -= 1
    for column, width in widths.items():
        column.width = width
    return True


def _note_lines(note: str, margin: Sequence[str], width: int | None) -> list[tuple[str, ...]]:
    note = safe(note)
    room = (width or 0) - sum(len(blank + _GAP) for blank in margin) - len(_NOTE_MARK)
    if width is None or 2 * len(note) <= room:
        return [(*margin, _NOTE_MARK + note)]
    marks = chain([_NOTE_MARK], repeat(" " * len(_NOTE_MARK)))
    spans = wrap(note, max(room, _NARROWEST_WRAPPED))
    return [
        (*margin, mark + note[start:end])
        for (start, end, _), mark in zip(spans, marks, strict=False)
    ]


def _stacked(columns: Sequence[_Column], width: int, notes: Sequence[Sequence[str]]) -> str:
    """One field a line, for records with more columns than the screen has room for."""
    label_width = max(column.widths[column.name] for column in columns)
    labels = [column.name + " " * (label_width - column.widths[column.name]) for column in columns]
    for column in columns:
        column.width = max(width - label_width - len(_GAP), _NARROWEST_WRAPPED)
        column.numeric = False
    lines: list[Sequence[str]] = []
    for *row, under in zip(*(column.lines() for column in columns), notes, strict=True):
        for label, cell in zip(labels, row, strict=True):
            lines.extend(zip_longest([label], cell, fillvalue=" " * label_width))
        for note in under:
            lines.extend(_note_lines(note, [" " * label_width], width))
        lines.append(())
    return _joined(lines)


def _joined(lines: Sequence[Sequence[str]]) -> str:
    return "".join([_GAP.join(line).rstrip(" ") + "\n" for line in lines])


def _marked(text: str, words: Sequence[str]) -> bytearray:
    """1 for each character that is part of one of the words."""
    marked = bytearray(len(text))
    for word in filter(None, map(safe, words)):
        start = text.find(word)
        while start >= 0:
            marked[start : start + len(word)] = b"\1" * len(word)
            start = text.find(word, start + len(word))
    return marked


def _styled(text: str, start: int, end: int, marked: bytearray, style: str) -> str:
    parts = []
    while (first := marked.find(1, start, end)) >= 0:
        last = marked.find(0, first, end)
        last = end if last < 0 else last
        parts += [text[start:first], style, text[first:last], _PLAIN]
        start = last
    return "".join([*parts, text[start:end]])
