"""Gold files that give each annotator's label a row of its own."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from subjx.errors import InputError
from subjx.evaluation.gold.annotations import MOST_ANNOTATORS
from subjx.evaluation.gold.rows import UNMARKED, GoldRow

_PEOPLE = ("annotator", "rater", "coder", "judge", "assessor", "labeler", "labeller")
ANNOTATOR_NAMES = (
    *(person + ending for person in _PEOPLE for ending in ("", "_id", "_name")),
    *("worker_id", "标注者", "标注员", "标注人", "標註者", "標註員", "標註人", "编码员"),
)


def repeats_sentences(rows: Sequence[GoldRow], has_id: bool) -> bool:
    """Whether, with no column of annotators, the rows mostly repeat an id and its text.

    A stray repeat is left alone, and so is a text that recurs under other ids.
    """
    places = np.fromiter((hash(_place(row, has_id)) for row in rows), np.int64)
    counts = np.unique(places, return_counts=True)[1]
    repeated = counts[counts > 1]
    return len(repeated) > 2 and 2 * repeated.sum() > len(rows)


def merge_annotators(rows: Sequence[GoldRow], annotators: Sequence[str | None]) -> list[GoldRow]:
    """One row for each sentence, with all its votes.

    An annotator is "" where the rows name none, and None for a row that must stay as it is.
    """
    named = [row for row, annotator in zip(rows, annotators, strict=True) if annotator is not None]
    # Ids that never recur number the rows, and not the sentences.
    has_id = len({(row.source, row.id) for row in named}) < len(named)
    first: dict[Hashable, GoldRow] = {}
    turns, merged = Counter[Hashable](), []
    for row, annotator in zip(rows, annotators, strict=True):
        if annotator is None:
            merged.append(row)
            continue
        place = _place(row, has_id)
        turns[place, annotator] += 1
        turn = turns[place, annotator]
        # Someone who labels a text a second time has met a second sentence with that text.
        kept = first.setdefault((place, turn if annotator else 1), row)
        name = annotator or f"label {turn}"
        votes = {
            name if len(row.votes) == 1 else f"{name}: {column}": vote
            for column, vote in row.votes.items()
        }
        if kept is row:
            row.votes = votes
            merged.append(row)
        else:
            kept.votes, kept.repeats = {**kept.votes, **votes}, (*kept.repeats, row.id)
            kept.marks = row.marks if kept.marks == UNMARKED else kept.marks
        if len(kept.repeats) >= MOST_ANNOTATORS:
            raise InputError(
                f"{row.source}, row {row.row} repeats a sentence more often than the limit of "
                f"{MOST_ANNOTATORS} annotators: give one row for each annotator."
            )
    return merged


def _place(row: GoldRow, has_id: bool) -> Hashable:
    return row.topic, row.doc, row.id if has_id else None, row.sentence, row.text.strip()
