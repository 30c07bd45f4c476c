"""From the posts of gold files to rows with answers. Posts stream by, and none is kept."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, groupby, islice

from subjx.errors import InputError
from subjx.evaluation.gold.annotations import Ballots, LabelColumns, known_column, no_labels
from subjx.evaluation.gold.labels import SIGNS_NOTE, SMP2019_LABELS, Vote, parse_map
from subjx.evaluation.gold.marks import MarkColumns
from subjx.evaluation.gold.repeats import ANNOTATOR_NAMES, merge_annotators, repeats_sentences
from subjx.evaluation.gold.rows import UNMARKED, Gold, GoldRow
from subjx.evaluation.gold.standards import STANDARDS, settle
from subjx.formats.limits import COLUMNS
from subjx.formats.options import Notify, ReadOptions, ignore
from subjx.formats.post import Post
from subjx.formats.readers.nlpcc import SMP2019
from subjx.formats.reading import read_posts, read_text
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.columns import find_column, is_usual_name, require_column
from subjx.formats.rows.fields import Field, members
from subjx.formats.terminal import safe
from subjx.formats.writers.run import Numbering

FilePath = str | os.PathLike[str]

_TOPIC_NAMES = ("topic", "topic_id", "主题", "主題", "话题", "話題")
_QUESTION_NAMES = ("question", "column", "问题", "题目")
_NOT_COVERED = ("holder", "opinion_holder", "relevant", "relevance")
_PADDED_NUMBER = re.compile(r"(?:doc_?)?0*(\d+)", re.IGNORECASE)
_SAMPLE = 1000
_NO_VOTES: Mapping[str, Vote] = {}


@dataclass(frozen=True, kw_only=True)
class GoldOptions:
    standard: str = "lenient"
    labels: tuple[str, ...] = ()
    """The label columns, one for each annotator. Found by name when empty, as are the others."""
    polarities: tuple[str, ...] = ()
    topic: str | None = None
    label_map: tuple[str, ...] = ()
    """What the files' own labels mean, as pairs such as `2=negative`."""
    polarity_map: tuple[str, ...] = ()
    answers: FilePath | None = None
    """A file with an id and a label on each line, for texts that come without labels."""
    by: tuple[str, ...] = ()
    """Columns by whose values the rows are also to be scored."""


def read_gold(
    paths: Sequence[FilePath],
    options: GoldOptions | None = None,
    reading: ReadOptions | None = None,
    notify: Notify = ignore,
) -> Gold:
    """Read labelled sentences, one a row, from files or folders in any format that subjx reads."""
    options = options or GoldOptions()
    if options.standard not in STANDARDS:
        raise InputError(f"The standard {options.standard!r} is not one of {', '.join(STANDARDS)}.")
    reader = _Reader(options, notify)
    posts = read_posts(paths, (reading or ReadOptions()).one_text_a_row(), notify)
    if options.answers:
        posts = _answered(posts, options.answers)
    for _, file in groupby(posts, lambda post: post.source):
        reader.read_file(file)
    gold = reader.finish()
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


def id_key(value: object) -> str:
    """An id as it is matched between files: `0001`, `Doc1` and `1` are the same."""
    text = safe(str(value)).strip()
    return number[1] if (number := _PADDED_NUMBER.fullmatch(text)) else text


def _answered(posts: Iterable[Post], path: FilePath) -> Iterator[Post]:
    """The posts, each with the label that the file of answers gives its id."""
    answers: dict[str, str] = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not (fields := re.split(r"[\s,]+", line.strip()))[0]:
            continue
        if len(fields) != 2:
            raise InputError(f"{path}, line {number}: write an id and a label, and nothing else.")
        is_header = number == 1 and is_usual_name(fields[0])
        if not is_header and answers.setdefault(id_key(fields[0]), fields[1]) != fields[1]:
            raise InputError(f"{path}, line {number} gives {fields[0]} a second label: keep one.")
    unused = dict.fromkeys(answers)
    for post in posts:
        unused.pop(key := id_key(post.id), None)
        post.fields = {**post.fields, "gold": answers.get(key)}
        yield post
    if unused:
        raise InputError(
            f"{path} labels ids that no text has ({len(unused):,}, the first being "
            f"{next(iter(unused))!r:.60}): give the texts that go with it."
        )


class _Columns:
    """What the columns of one file hold."""

    def __init__(self, names: Iterable[str], text: str, options: GoldOptions) -> None:
        self.known = dict.fromkeys(names)
        self.names = [name for name in self.known if name != text]
        self.labels = LabelColumns(self.names, options.labels, options.polarities)
        self.marks = MarkColumns(self.names)
        self.numbering = Numbering(self.names)
        self.topic = known_column(self.names, [options.topic] if options.topic else _TOPIC_NAMES)
        self.question = known_column(self.names, _QUESTION_NAMES)
        others = [name for name in self.names if name not in self.labels.names]
        self.annotator = known_column(others, ANNOTATOR_NAMES)
        # As in `subjx tag`, a heading is the question, but `text` or `message` asks nothing.
        self.heading = "" if text.isascii() and is_usual_name(text) else text


class _Reader:
    def __init__(self, options: GoldOptions, notify: Notify) -> None:
        self._options, self._notify = options, notify
        self._label_map = parse_map(options.label_map, "--label-map")
        self._polarity_map = parse_map(options.polarity_map, "--polarity-map")
        self._meanings = dict(self._label_map)
        self._by = [Field(name, "--by") for name in options.by]
        self._shared_groups: dict[object, tuple[Sequence[str], ...]] = {}
        self._has_ids = False
        self._rows: list[GoldRow] = []
        self._annotators: list[str | None] = []

    def read_file(self, posts: Iterator[Post]) -> None:
        sample = list(islice(posts, _SAMPLE))
        text = sample[0].column
        columns = _Columns(chain.from_iterable(p.fields for p in sample), text, self._options)
        ballots, numbers, rows, annotators = Ballots(), [], [], []
        for post in chain(sample, posts):
            # A JSON record may bring a key that no earlier one had.
            if not post.fields.keys() <= columns.known.keys() and len(columns.known) < COLUMNS:
                columns = _Columns([*columns.known, *post.fields], text, self._options)
            rows.append(self._row(post, columns))
            numbers.append(ballots.add(post, columns.labels, columns.marks.has_remarks_or_needs))
            annotators.append(_cell(post, columns.annotator) if columns.annotator else None)
        self._check_columns(sample, columns)
        votes = self._votes(sample[0], ballots)
        for row, number in zip(rows, numbers, strict=True):
            row.votes = votes[number] if row.text.strip() else _NO_VOTES
            if columns.marks.has_targets and row.votes and row.marks.targets is None:
                row.marks = row.marks._replace(targets=())
        if not self._label_map and all(vote.polarity for each in votes for vote in each.values()):
            _refuse_blank_objectives(rows, sample[0])
        self._rows += rows
        self._has_ids |= columns.numbering.has_id
        unnamed = not columns.annotator and _has_row_per_annotator(rows, columns)
        self._annotators += [""] * len(rows) if unnamed else annotators

    def finish(self) -> Gold:
        for field in self._by:
            field.require()
        rows = self._rows
        if any(annotator is not None for annotator in self._annotators):
            rows = merge_annotators(rows, self._annotators)
        if len(rows) < len(self._rows):
            self._notify(
                f"Rows that repeat a sentence are its annotators' votes: {len(self._rows):,} rows "
                f"are {len(rows):,} sentences."
            )
        answer = lru_cache(maxsize=4096)(settle)
        for row in rows:
            if row.votes:
                row.answer = answer(tuple(row.votes.values()), self._options.standard)
        return Gold(rows, self._options.standard, self._options.by, self._meanings, self._has_ids)

    def _row(self, post: Post, columns: _Columns) -> GoldRow:
        title = (post.opens_thread and post.title) or ""
        marks = columns.marks.read(post)
        has_text = post.text.strip() or (title and marks.needs_reply is not None)
        groups = tuple([tuple(map(cell_text, members(field.value(post)))) for field in self._by])
        offset = post.fields.get("offset") if post.sentence is not None else 0
        return GoldRow(
            post.text,
            post.id,
            post.source,
            post.row,
            _NO_VOTES,
            topic=_cell(post, columns.topic) or post.thread,
            doc=_held_once(columns.numbering.document(post)),
            sentence=columns.numbering.sentence(post),
            offset=offset if isinstance(offset, int) else 0,
            marks=marks if has_text and marks != UNMARKED else UNMARKED,
            question=_cell(post, columns.question) or columns.heading,
            title=title,
            by=self._shared_groups.setdefault(groups, groups),
        )

    def _check_columns(self, sample: Sequence[Post], columns: _Columns) -> None:
        source, options, choices = sample[0].source, self._options, columns.labels.choices
        named = {"--label": options.labels, "--polarity": options.polarities}
        for option, wanted in (named | {"--group": (options.topic,)}).items():
            for name in filter(None, wanted):
                require_column(columns.names, name, source, option)
        if not (choices or columns.marks.found):
            raise no_labels(sample, columns.names)
        if choices and len(choices[0]) > 1 and not options.labels:
            self._notify(f"{source}: one annotator in each of {', '.join(choices[0])}.")
        if unread := list(filter(None, (find_column(columns.names, n) for n in _NOT_COVERED))):
            self._notify(f"{source}: subjx does not cover {' or '.join(map(repr, unread))}.")

    def _votes(self, first: Post, ballots: Ballots) -> list[dict[str, Vote]]:
        layout = SMP2019_LABELS if first.fields.get("layout") == SMP2019 else {}
        self._meanings = {**layout, **self._meanings}
        votes = ballots.votes({**layout, **self._label_map}, self._polarity_map)
        if "-1" in ballots.label_spellings() and "-1" not in self._label_map:
            self._notify(f"{first.source}: {SIGNS_NOTE}")
        return votes


def _cell(post: Post, column: str | None) -> str:
    return _held_once(cell_text(post.fields.get(column)).strip()) if column else ""


@lru_cache(maxsize=10_000)
def _held_once(name: str) -> str:
    """The same object for a name that recent rows have had, which saves its memory."""
    return name


def _has_row_per_annotator(rows: Sequence[GoldRow], columns: _Columns) -> bool:
    """Only votes can be merged. In corrections, a repeat is a change of mind."""
    has_id = columns.numbering.has_id
    is_placed = has_id or (rows[0].doc and rows[0].sentence is not None)
    return bool(is_placed) and not columns.marks.found and repeats_sentences(rows, has_id)


def _refuse_blank_objectives(rows: Sequence[GoldRow], first: Post) -> None:
    """Among nothing but POS, NEG and NEU, a blank may mean either "objective" or "not done"."""
    blank = next((r for r in rows if r.text and not r.votes and r.marks == UNMARKED), None)
    if blank and any(row.votes for row in rows) and "layout" not in first.fields:
        raise InputError(
            f"{blank.source}, row {blank.row}: the label is blank and no row is labelled "
            "objective; write 'objective' where that is meant, or delete the unlabelled rows."
        )
