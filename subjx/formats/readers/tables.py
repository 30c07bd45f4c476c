"""Finding the header in a grid of cells, whether it came from CSV or from a sheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import Any

from subjx.errors import InputError
from subjx.formats.limits import COLUMNS
from subjx.formats.options import Failure, Notify
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.columns import is_metadata_name, is_usual_name, names_text, unique_names
from subjx.formats.rows.table import Row, Table

Cells = tuple[int, Sequence[Any]]
"""A row's number and its cells. A blank line has no cells."""

HEADER_ROWS = 50
"""How far down the header may be."""
_DATA = re.compile(r"[。！!，]|\.$|^[\d\s.,:/+-]+$")
_NUMBER = re.compile(r"[\d\s.,:/+-]+")
_STATEMENT = re.compile(
    r"[很挺]|太(?![极空阳])|非常|不错|还行|有点|希望|[不没][好懂行会用]|[了吧啊呀]$"
)
_QUESTION = re.compile(
    r"^(?:\d+[.、]\D|Q\d|第\d+题|[你您](?!好)|请(?!问)|對|对.*的)|[你您]的|\byour?\b.*\?$"
)
_TOTALS = {"合计", "总计", "合計", "總計", "平均", "平均分", "平均值", "Total", "Average"}
_CODE = re.compile(r"(?:[A-Za-z]{1,8}_?\d[\d_.]*(?:TEXT)?)?")
_NAMES_NUMBERS = re.compile(
    r"(?:\b(?:id|no\.?|date|time)|[编編学學序][号號]|[时時][间間]|日期)$", re.I
)
_ANSWER_KINDS = ("Response", "Open-Ended Response")
"""What SurveyMonkey writes under a question that has no parts."""
_LONGEST_NAME = 200
_LONE_HEADER_ROWS = 3
_MOST_PADDING = 256


def grid_table(
    grid: Iterable[Cells], source: str, columns: tuple[str, ...], notify: Notify
) -> Table:
    """The records below the header. Columns without a name are called 1, 2, 3..."""
    grid = iter(grid)
    head = [*islice(_from_first_filled(grid), HEADER_ROWS)]
    if not head:
        return Table(source, ())
    rows = [labels(cells) for _, cells in head]
    if max(map(len, rows)) > COLUMNS:
        raise InputError(f"{source} has more than the limit of {COLUMNS:,} columns; remove some.")
    position = text_header(rows, columns)
    if position is None:
        position = _other_header(rows)
        # Asking for a column by number says that a row of unknown names is not a header.
        if position is not None and any(map(str.isdigit, columns)):
            position = position if any(map(is_usual_name, rows[position])) else None
    if position is None:
        notify(f"{source} has no header row, so its columns are called 1, 2, 3...")
        header = [""] * max(map(len, rows))
    else:
        if position:
            notify(
                f"{source}: the header is in row {head[position][0]}; rows above it are not read."
            )
        header, height = _whole_header(rows[position:])
        if height > 1:
            notify(f"{source}: the header takes {height} rows.")
        head = head[position + height :]
    return Table(source, _records(chain(head, grid), header, source, notify), spreadsheet=True)


def text_header(rows: Sequence[Sequence[str]], columns: tuple[str, ...]) -> int | None:
    """The position of the row that names the column of text, among the first rows of a table."""
    if not rows:
        return None
    # A number may be a value in any row, so it does not help to find the header.
    columns = tuple(column for column in columns if not column.isdigit())
    width = _usual_width(rows)
    lone = None
    below_full_row = False
    for position, cells in enumerate(rows):
        filled = [cell for cell in cells if cell]
        names = [cell for cell in filled if len(cell) <= _LONGEST_NAME]
        usual = sum(map(is_usual_name, names))
        # A cell that merely mentions 内容 names a column only in a row of names.
        exactly = not usual or looks_like_data(filled)
        if any(names_text(name, columns, exactly) for name in names):
            # Below a full row, one usual name is more likely a value, as in a column of kinds.
            is_sure = not below_full_row or bool(columns) or usual > 1
            if len(filled) > 1 and is_sure:
                return position
            if len(filled) == 1 and lone is None and position < _LONE_HEADER_ROWS:
                lone = position
        below_full_row |= len(filled) >= max(width, 2)
    # A lone 评论 above a row of names is a title.
    other = _other_header(rows)
    return lone if width == 1 or other is None else None


def looks_like_data(cells: Iterable[str]) -> bool:
    """Whether a row holds a number, a date or a sentence."""
    return any(_DATA.search(cell) for cell in cells)


def _other_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The first row with two usual names, or else the first full row unless it reads as data."""
    width = _usual_width(rows)
    filled = [[cell for cell in cells if cell] for cells in rows]
    for position, cells in enumerate(filled):
        if sum(map(is_usual_name, cells)) > 1:
            return position
    if width == 1 and len(filled[0]) == 1:
        # Only a name like `q_1` over Chinese rows is surely not a post itself.
        is_name = re.fullmatch(r"[A-Za-z]+[_\d]\w*", filled[0][0], re.ASCII)
        return 0 if is_name and not "".join(chain.from_iterable(filled)).isascii() else None
    for position, cells in enumerate(filled):
        if len(cells) > max(1, width // 2):
            return position if _is_header(rows[position], rows[position + 1 :]) else None
    return None


def _is_header(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a row of unknown names reads as headings, and not as the first post."""
    cells = [cell for cell in row if cell]
    if any(is_usual_name(cell) or is_metadata_name(cell) for cell in cells):
        return True
    is_too_narrow = 2 * sum(any(other[len(row) :]) for other in below) > max(len(below), 1)
    if is_too_narrow or any(map(_NUMBER.fullmatch, cells)):
        return False
    for position, cell in enumerate(row):
        column = [other[position] for other in below if position < len(other) and other[position]]
        if cell and len(column) > len(below) / 2 and all(map(_NUMBER.fullmatch, column)):
            return True
    if any(_QUESTION.search(cell) and not cell.endswith(("！", "了")) for cell in cells):
        # Unless such cells go on down the column, as posts would.
        return 4 * sum(any(map(_QUESTION.search, other)) for other in below) <= len(below)
    return not looks_like_data(cells) and not any(map(_STATEMENT.search, cells))


def _whole_header(rows: Sequence[list[str]]) -> tuple[list[str], int]:
    """The names in the header that `rows` start with, and how many rows it takes."""
    top, second, third = (rows[n] if n < len(rows) else [] for n in range(3))
    if third and third[0].startswith('{"ImportId"'):  # Qualtrics has the questions in row 2.
        return [
            code if is_usual_name(code) else text for code, text in zip(top, second, strict=False)
        ], 3
    if len(second) != len(top) or any(map(_is_value, second)):
        return top, 1
    numbered = _numbered_columns(rows[2:], len(top))
    if _names_again(second, numbered):
        pairs = zip(top, second, strict=True)
        return [lower if lower and _CODE.fullmatch(upper) else upper for upper, lower in pairs], 2
    kinds = [cell in _ANSWER_KINDS for cell in second]
    second = ["" if is_kind else cell for cell, is_kind in zip(second, kinds, strict=True)]
    # A second tier leaves the cell under 学号 or 序号 empty, for the two are merged.
    is_tier = (
        len(rows) > 2
        and top[0] != second[0] == ""
        and (is_metadata_name(top[0]) or 0 in numbered)
        and all(row[0] for row in rows[2:] if any(row))
        and (any(kinds) or any(low and not up for up, low in zip(top, second, strict=True)))
    )
    if not is_tier:
        return top, 1
    spread: Iterator[str] = accumulate(top, lambda left, cell: cell or left)
    return [f"{upper} {lower}".strip() for upper, lower in zip(spread, second, strict=True)], 2


def _is_value(cell: str) -> bool:
    return cell.endswith(("。", "！")) or _NUMBER.fullmatch(cell) is not None


def _numbered_columns(rows: Sequence[Sequence[str]], width: int) -> list[int]:
    """The positions of the columns that have a number or a date in every row."""
    filled = [row for row in rows if any(row)]
    return [
        position
        for position in range(width if filled else 0)
        if all(position < len(row) and _NUMBER.fullmatch(row[position]) for row in filled)
    ]


def _names_again(row: Sequence[str], numbered: Sequence[int]) -> bool:
    """Whether the row under a header spells out its codes, or translates it."""
    above_numbers = [row[position] for position in numbered]
    is_worded = all(cell and not cell[-1].isdigit() for cell in above_numbers)
    has_names = any(map(_NAMES_NUMBERS.search, above_numbers))
    return has_names and is_worded and not any(map(_is_remark, row))


def _is_remark(cell: str) -> bool:
    return bool(_STATEMENT.search(cell)) and not _QUESTION.search(cell) and "？" not in cell


def _usual_width(rows: Sequence[Sequence[str]]) -> int:
    widths = sorted(width for cells in rows if (width := sum(map(bool, cells))))
    return widths[len(widths) // 2] if widths else 0


def labels(cells: Sequence[Any]) -> list[str]:
    """The cells of a row as names."""
    return [cell_text(cell).strip().lstrip("\ufeff") for cell in cells]


def _from_first_filled(grid: Iterator[Cells]) -> Iterator[Cells]:
    for row in grid:
        if any(labels(row[1])):
            return chain([row], grid)
    return grid


def _records(
    grid: Iterable[Cells], header: list[str], source: str, notify: Notify
) -> Iterator[Row]:
    names = unique_names(header)
    width = len(names)
    marker = max(range(width), key=lambda position: bool(header[position]))
    # The first record names every column. Filling out all would cost columns times rows.
    padding = [""] * width
    repeats = 0
    empty = range(0)
    name = header[marker]
    for number, cells in grid:
        # Nearly every row is as wide as the header, filled, and plainly no repeat of it.
        first = cells[marker] if len(cells) == width and not empty else ""
        if first and type(first) is str and first not in _TOTALS and not (name and name in first):
            yield number, dict(zip(names, cells, strict=False))
            continue
        if len(cells) == 1 < width and not cell_text(cells[0]).strip():
            continue
        # In a table of one column, a lone "" is how programs write a missing value.
        if not any(cells) and all(cell == "" for cell in cells) and not len(cells) == width == 1:
            # Empty rows keep their place, but those at the end are only padding.
            if cells or width == 1:
                empty = range(number - len(empty), number + 1)
            continue
        for row in empty:
            yield row, dict(zip(names, padding, strict=False))
            del padding[_MOST_PADDING:]
        empty = range(0)
        if len(cells) != width:
            if not any(header) and width < len(cells) <= COLUMNS:
                width = len(cells)
                names = unique_names([""] * width)
            if any(labels(cells[width:])):
                problem = f"there are {len(cells)} cells under {width} column names"
                fix = "put quotes around text that holds the separator"
                notify(Failure(f"{source}, row {number}: {problem}; {fix}."))
                continue
            cells = [*cells, *padding][:width]
        first = str(cells[marker]) if marker < len(cells) else ""
        if name and name in first and labels(cells) == header:
            repeats += 1
            continue
        others = labels(cells[marker + 1 :]) if first in _TOTALS else []
        if any(others) and all(map(_NUMBER.fullmatch, filter(None, others))):
            notify(f"{source}: passed over row {number}, which sums up the others.")
            continue
        yield number, dict(zip(names, cells, strict=False))
        del padding[_MOST_PADDING:]
    if repeats:
        notify(f"{source}: passed over {repeats:,} repeat{'s' * (repeats > 1)} of the header.")
