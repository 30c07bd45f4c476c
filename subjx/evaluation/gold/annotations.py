"""Finding the label columns of one gold file, and reading each annotator's vote from them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from subjx.errors import InputError
from subjx.evaluation.gold.labels import (
    Meanings,
    Spellings,
    Vote,
    polarity_meanings,
    spelling,
    unknown_polarity,
)
from subjx.formats.post import Post
from subjx.formats.rows.columns import find_column

_LIST_NAMES = ("annotations", "labels")
_LABEL_NAMES = (
    *("gold", "gold_label", "label", "opinionated", "subjective", "is_subjective", "subjectivity"),
    *("annotation", "class", "标签", "標籤", "标注", "標註", "人工标注", "人工標註"),
    *("主客观", "主客觀", "主观性", "主觀性", "是否主观", "是否主觀"),
)
_POLARITY_NAMES = ("polarity", "极性", "極性", "情感极性", "情感極性", "情感倾向", "情感傾向")
_ONE_ANNOTATOR = re.compile(
    r"(label|annotation|opinionated|ann|标签|標籤|标注|標註)[ _.-]?(\d+|[a-z])"
    r"|(annotator|rater|coder|judge|assessor|标注[者员人]|標註[者員人])"
    r"[ _.-]?(?!(id|name|count|notes?|comments?)$)[^\W_]+([ _.-]label)?"
    r"|a\d+([ _.-]label)?",
    re.IGNORECASE,
)
_ONE_POLARITY = re.compile(
    r"(polarity|pol|极性|極性)[ _.-]?(\d+|[a-z])|.*(\d|[ _.-][a-z])[ _.-]polarity", re.IGNORECASE
)
_SEPARATOR = re.compile("[,;|，；]")
MOST_ANNOTATORS = 100


class _Cell(NamedTuple):
    annotator: str
    label: Any
    polarity: Any = None


def known_column(names: Sequence[str], candidates: Sequence[str]) -> str | None:
    return next(filter(None, (find_column(names, wanted) for wanted in candidates)), None)


class LabelColumns:
    """The columns among `names` that hold labels and polarities, unless the user has named them."""

    def __init__(
        self, names: Sequence[str], labels: Sequence[str], polarities: Sequence[str]
    ) -> None:
        named = list(filter(None, (find_column(names, wanted) for wanted in labels)))
        self.choices = [named] if labels else _label_columns(names)
        """The sets of columns that may hold a row's labels, the most detailed first."""
        self.polarities = list(filter(None, (find_column(names, wanted) for wanted in polarities)))
        if not polarities:
            self.polarities = _polarity_columns(names)
        self.names = (*(name for choice in self.choices for name in choice), *self.polarities)


class Ballots:
    """The label cells of one file's rows. What they mean is known only once all have been seen.

    Rows that are labelled alike share one ballot, so that a large file needs little memory.
    """

    def __init__(self) -> None:
        self._numbers: dict[tuple[object, ...], int] = {}
        self._ballots: list[tuple[str, list[_Cell]]] = []
        self._counts = Counter[int]()

    def add(self, post: Post, columns: LabelColumns, polarity_suffices: bool) -> int:
        """The number of the row's ballot. With `polarity_suffices`, a polarity implies a label."""
        key = (columns.names, *[str(post.fields.get(name)) for name in columns.names])
        if (number := self._numbers.get(key)) is None:
            number = self._numbers[key] = len(self._ballots)
            cells = _row_cells(post, columns.choices, columns.polarities)
            if polarity_suffices and not cells:
                cells = _row_cells(post, [columns.polarities], [])
            self._ballots.append((f"{post.source}, row {post.row}", cells))
        self._counts[number] += 1
        return number

    def label_spellings(self) -> set[str]:
        return {spelling(cell.label) for _, _, cell in self._cells()}

    def votes(self, labels: Meanings, polarities: Meanings) -> list[dict[str, Vote]]:
        """For each ballot, the votes by annotator. The arguments are what the user has said."""
        meanings = self._meanings(labels)
        sides = polarity_meanings(
            {spelling(cell.polarity) for *_, cell in self._cells()}, polarities
        )
        votes: list[dict[str, Vote]] = [{} for _ in self._ballots]
        for number, place, cell in self._cells():
            vote = meanings[cell.annotator][spelling(cell.label)]
            if vote and vote.subjective and not vote.polarity:
                if spelling(cell.polarity) not in sides:
                    raise unknown_polarity(place, cell.polarity)
                vote = Vote(True, sides[spelling(cell.polarity)])
            if vote:
                votes[number][cell.annotator] = vote
        return votes

    def _cells(self) -> Iterator[tuple[int, str, _Cell]]:
        for number, (place, cells) in enumerate(self._ballots):
            yield from ((number, place, cell) for cell in cells)

    def _meanings(self, given: Meanings) -> Mapping[str, Meanings]:
        """By annotator. Columns that leave N or 1 open are read together, as one scheme."""
        columns, together = defaultdict[str, Spellings](Spellings), Spellings()
        for number, place, cell in self._cells():
            columns[cell.annotator].add(cell.label, place, self._counts[number])
        settled = {name: each for name, each in columns.items() if each.settles_itself()}
        for number, place, cell in self._cells():
            if cell.annotator not in settled:
                together.add(cell.label, place, self._counts[number])
        return {name: settled.get(name, together).meanings(given) for name in columns}


def no_labels(sample: Sequence[Post], names: Sequence[str]) -> InputError:
    """The error for a file without labels, which points to any column that seems to hold them."""
    likely = [name for name in names if _holds_labels(sample, name)]
    fix = " ".join(f"--label {name!r}" for name in likely)
    return InputError(
        f"{sample[0].source} has no column 'label': name the labels with "
        f"{fix or '--label COLUMN, or give a file of ids and labels with --answers FILE'}."
    )


def _holds_labels(sample: Sequence[Post], name: str) -> bool:
    column = Spellings()
    for post in sample:
        column.add(post.fields.get(name), "")
    try:
        column.meanings({})
    except InputError:
        return False
    return len(column.counts) > 1


def _label_columns(names: Sequence[str]) -> list[list[str]]:
    listed, single = known_column(names, _LIST_NAMES), known_column(names, _LABEL_NAMES)
    several = [name for name in names if _ONE_ANNOTATOR.fullmatch(name.strip())]
    choices = [[listed]] if listed else []
    choices += [several] if len(several) > 1 or (several and not single) else []
    return choices + ([[single]] if single else [])


def _polarity_columns(names: Sequence[str]) -> list[str]:
    several = [name for name in names if _ONE_POLARITY.fullmatch(name.strip())]
    single = known_column(names, _POLARITY_NAMES)
    return several if len(several) > 1 or not single else [single]


def _row_cells(post: Post, choices: list[list[str]], polarities: list[str]) -> list[_Cell]:
    """The filled cells of the first choice of columns that has any, each with its polarity."""
    given = [cell.label for name in polarities for cell in _unpack(name, post.fields.get(name))]
    for columns in choices:
        cells = [cell for name in columns for cell in _unpack(name, post.fields.get(name))]
        if not any(spelling(cell.label) for cell in cells):
            continue
        if len(cells) > MOST_ANNOTATORS:
            raise InputError(
                f"{post.source}, row {post.row} has {len(cells):,} labels, and the limit is "
                f"{MOST_ANNOTATORS}: give one label for each annotator."
            )
        if len(given) not in (0, 1, len(cells)):
            raise InputError(
                f"{post.source}, row {post.row}: {len(given)} polarities do not pair with "
                f"{len(cells)} labels; name one column, or one for each label, with --polarity."
            )
        paired = given if len(given) > 1 else (given or [None]) * len(cells)
        return [
            cell if spelling(cell.polarity) else cell._replace(polarity=polarity)
            for cell, polarity in zip(cells, paired, strict=True)
            if spelling(cell.label)
        ]
    return []


def _unpack(name: str, value: Any) -> list[_Cell]:
    """One cell for each annotator in a value: a label, a record, or a list or map of either."""
    if isinstance(value, str) and (value.startswith("[") or _SEPARATOR.search(value)):
        # A list that was saved in a table, such as `Y;N;Y` or `['Y', 'N', 'Y']`.
        value = [part.strip("[]'\" ") for part in _SEPARATOR.split(value)]
    if isinstance(value, list):
        return [_cell(f"{name}[{number}]", item) for number, item in enumerate(value, 1)]
    if isinstance(value, dict) and not known_column(list(value), _LABEL_NAMES):
        return [_cell(annotator, item) for annotator, item in value.items()]
    return [_cell(name, value)]


def _cell(annotator: str, item: Any) -> _Cell:
    if isinstance(item, dict) and (label := known_column(list(item), _LABEL_NAMES)):
        return _Cell(annotator, item[label], item.get(known_column(list(item), _POLARITY_NAMES)))
    return _Cell(annotator, item)
