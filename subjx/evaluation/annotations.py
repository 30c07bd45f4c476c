"""Finding the label columns of one gold file, and reading each annotator's vote from them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from subjx.errors import InputError
from subjx.evaluation.labels import (
    POLARITY_EXAMPLES,
    Vote,
    label_meanings,
    polarity_meanings,
    spelling,
    unknown_label,
)
from subjx.formats.options import Notify
from subjx.formats.post import Post
from subjx.formats.rows.columns import find_column, require_column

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


def read_votes(
    posts: Sequence[Post],
    names: Sequence[str],
    labels: Sequence[str],
    polarities: Sequence[str],
    notify: Notify,
) -> list[dict[str, Vote]]:
    """Each row's votes by annotator. `labels` and `polarities` name columns, or are empty."""
    source = posts[0].source
    labels = [require_column(names, wanted, source, "--label") for wanted in labels]
    polarities = [require_column(names, wanted, source, "--polarity") for wanted in polarities]
    choices = [labels] if labels else _label_columns(posts, names)
    polarities = polarities or _polarity_columns(names)
    if len(choices[0]) > 1 and not labels:
        notify(f"{source}: one annotator in each of {', '.join(choices[0])}.")
    rows = [_row_cells(post, choices, polarities) for post in posts]
    votes = _interpret(posts, rows)
    _refuse_blank_objectives(posts, votes)
    return votes


def _label_columns(posts: Sequence[Post], names: Sequence[str]) -> list[list[str]]:
    """The sets of columns that may hold a row's labels, the most detailed first."""
    listed, single = known_column(names, _LIST_NAMES), known_column(names, _LABEL_NAMES)
    several = [name for name in names if _ONE_ANNOTATOR.fullmatch(name.strip())]
    choices = [[listed]] if listed else []
    choices += [several] if len(several) > 1 or (several and not single) else []
    choices += [[single]] if single else []
    if choices:
        return choices
    likely = [name for name in names if _holds_labels(posts, name)]
    fix = " ".join(f"--label {name!r}" for name in likely) or "--label COLUMN"
    raise InputError(f"{posts[0].source} has no column 'label': name the labels with {fix}.")


def _holds_labels(posts: Sequence[Post], name: str) -> bool:
    spellings = {spelling(post.fields.get(name)) for post in posts} - {""}
    return len(spellings) > 1 and spellings <= label_meanings(spellings).keys()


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


def _interpret(posts: Sequence[Post], rows: list[list[_Cell]]) -> list[dict[str, Vote]]:
    columns: defaultdict[str, set[str]] = defaultdict(set)
    for cells in rows:
        for cell in cells:
            columns[cell.annotator].add(spelling(cell.label))
    whole_file = set().union(*columns.values())
    # A column of nothing but N follows the file's other columns.
    labels = {
        name: label_meanings(whole_file if values == {"n"} else values)
        for name, values in columns.items()
    }
    polarities = polarity_meanings({spelling(cell.polarity) for cells in rows for cell in cells})

    def vote(post: Post, cell: _Cell) -> Vote:
        found = labels[cell.annotator].get(spelling(cell.label))
        if found is None:
            raise unknown_label(f"{post.source}, row {post.row}", cell.label)
        if not found.subjective or found.polarity:
            return found
        if spelling(cell.polarity) not in polarities:
            raise InputError(
                f"{post.source}, row {post.row}: the polarity {cell.polarity!r:.60} is unknown; "
                f"write {POLARITY_EXAMPLES}."
            )
        return Vote(True, polarities[spelling(cell.polarity)])

    return [
        {cell.annotator: vote(post, cell) for cell in cells}
        for post, cells in zip(posts, rows, strict=True)
    ]


def _refuse_blank_objectives(posts: Sequence[Post], rows: list[dict[str, Vote]]) -> None:
    """Among nothing but POS, NEG and NEU, a blank may mean either "objective" or "not done"."""
    votes = [vote for row in rows for vote in row.values()]
    blank = next(
        (post for post, row in zip(posts, rows, strict=True) if post.text and not row), None
    )
    if blank and votes and all(vote.polarity for vote in votes):
        raise InputError(
            f"{blank.source}, row {blank.row}: the label is blank and no row is labelled "
            "objective; write 'objective' where that is meant, or delete the unlabelled rows."
        )
