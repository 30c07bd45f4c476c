"""Gold files: labelled sentences to score against or to learn from."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from subjx.chinese.training.example import Example
from subjx.errors import InputError
from subjx.evaluation.annotations import known_column, read_votes
from subjx.evaluation.labels import Vote
from subjx.evaluation.standards import STANDARDS, Answer, settle
from subjx.formats.options import Notify, ignore
from subjx.formats.post import Post
from subjx.formats.reading import ReadOptions, read_posts
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.columns import require_column

_TOPIC_NAMES = ("topic", "topic_id", "主题", "主題", "话题", "話題")
_DOCUMENT_NAMES = ("doc", "document", "doc_id", "document_id", "docno", "文档", "文檔")
_NUMBER_NAMES = ("sentence", "sentence_number", "sentence_no")


@dataclass(frozen=True, kw_only=True)
class GoldOptions:
    standard: str = "lenient"
    labels: tuple[str, ...] = ()
    """The label columns, one for each annotator. Found by name when empty, as are the others."""
    polarities: tuple[str, ...] = ()
    topic: str | None = None


class GoldRow(NamedTuple):
    post: Post
    votes: dict[str, Vote]
    """By annotator; empty for a row without a label."""
    answer: Answer | None
    """None for a row that is not scored."""
    topic: str | None
    document: str
    sentence: str
    """Its number in its post, or "" where the file gives none."""


class Gold:
    """Every row of some gold files, and in `scored` those that have an answer."""

    def __init__(self, rows: Sequence[GoldRow], standard: str) -> None:
        self.rows = rows
        self.standard = standard
        self.scored = [row for row in rows if row.answer is not None]
        self.answers = [row.answer for row in rows if row.answer is not None]
        self.texts = [row.post.text for row in self.scored]
        self.topics = list(dict.fromkeys(row.topic for row in self.scored if row.topic))
        self.unlabelled = sum(not row.votes for row in rows)
        self.disputed = len(rows) - len(self.scored) - self.unlabelled

    @property
    def group_kind(self) -> str:
        """What held-out folds keep together: a single topic cannot be held out."""
        return "topic" if len(self.topics) > 1 else "document"

    def examples(self) -> list[Example]:
        """One example for each scored row, in order."""
        by_topic = self.group_kind == "topic"
        return [
            Example(
                row.post.text,
                answer.subjective,
                answer.polarity,
                row.topic if by_topic and row.topic else row.document,
            )
            for row, answer in zip(self.scored, self.answers, strict=True)
        ]


def read_gold(
    paths: Sequence[str | os.PathLike[str]],
    options: GoldOptions | None = None,
    reading: ReadOptions | None = None,
    notify: Notify = ignore,
) -> Gold:
    """Read labelled sentences, one a row, from files or folders in any format that subjx reads."""
    options = options or GoldOptions()
    if options.standard not in STANDARDS:
        raise InputError(f"The standard {options.standard!r} is not one of {', '.join(STANDARDS)}.")
    posts = read_posts(paths, (reading or ReadOptions()).one_text_a_row(), notify)
    files = groupby(posts, lambda post: post.source)
    rows = [row for _, file in files for row in _file_rows(list(file), options, notify)]
    gold = Gold(rows, options.standard)
    named = f"{paths[0]}{' and the other gold files' * (len(paths) > 1)}"
    if not gold.scored and gold.disputed:
        raise InputError(f"{named}: no sentence has unanimous labels; use --standard lenient.")
    if not gold.scored:
        raise InputError(f"{named}: no row has both a text and a label; fill in both columns.")
    if gold.unlabelled:
        notify(f"Rows left out for lack of a text or a label: {gold.unlabelled:,}.")
    if gold.disputed:
        notify(f"Rows left out because their labels differ: {gold.disputed:,}.")
    return gold


def _file_rows(posts: Sequence[Post], options: GoldOptions, notify: Notify) -> Iterator[GoldRow]:
    source = posts[0].source
    names = list(dict.fromkeys(name for post in posts for name in post.fields))
    topic_column = known_column(names, _TOPIC_NAMES)
    if options.topic:
        topic_column = require_column(names, options.topic, source, "--topic")
    document_column = known_column(names, _DOCUMENT_NAMES)
    number_column = known_column(names, _NUMBER_NAMES)
    every_vote = read_votes(posts, names, options.labels, options.polarities, notify)
    for post, given in zip(posts, every_vote, strict=True):
        votes = given if post.text.strip() else {}
        yield GoldRow(
            post,
            votes,
            settle(list(votes.values()), options.standard) if votes else None,
            _name(post, topic_column) or post.thread,
            _name(post, document_column) or str(post.id),
            number if (number := _name(post, number_column)).isdecimal() else "",
        )


def _name(post: Post, column: str | None) -> str:
    return cell_text(post.fields.get(column)).strip() if column else ""
