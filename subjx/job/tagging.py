"""Tagging a stream of posts and writing the results."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import filterfalse
from operator import attrgetter
from pathlib import Path
from typing import Any

from subjx.formats.post import Post
from subjx.formats.rows.units import same_post
from subjx.formats.writers.base import Encoder, Writer, as_cell
from subjx.formats.writing import choose_format, open_writer
from subjx.job.batches import JudgedBatch
from subjx.job.layout import Layout
from subjx.job.pipeline import Done, Pipeline
from subjx.job.summaries import FACTS, Tally, tally

Opener = Callable[[Sequence[str]], AbstractContextManager[Writer]]


@dataclass
class Counts:
    """What a run went through."""

    labels: Counter[str] = field(default_factory=Counter)
    non_answers: Counter[str] = field(default_factory=Counter)
    """The posts that only say that there is no answer, by what they say."""
    used: Counter[int] = field(default_factory=Counter)
    """How many sentences each row of the corrections file matched."""

    has_ratings: bool = False

    def add(self, other: "Counts") -> None:
        self.has_ratings |= other.has_ratings
        self.labels += other.labels
        self.non_answers += other.non_answers
        self.used += other.used

    def watch(self, batches: Iterable[Done]) -> Iterator[Done]:
        """Count the batches as they go by."""
        for done in batches:
            non_answers = Counter(post.text.strip() for post in done.posts if post.no_answer)
            del non_answers[""]
            has_ratings = any(map(attrgetter("is_rated"), done.posts))
            self.add(Counts(done.labels, non_answers, done.used, has_ratings))
            yield done


def tag_posts(
    posts: Iterable[Post],
    pipeline: Pipeline,
    layout: Layout,
    output: Path | None,
    format: str | None,
) -> Counts:
    """Write a record for each sentence, or for each group if the layout has any."""
    counts = Counts()
    if not pipeline.split and choose_format(output, format) == "run":
        from subjx.formats.writers.run import as_gold_rows

        posts = as_gold_rows(posts)
    pipeline = replace(pipeline, weighs_urgency=layout.unit == "post")
    write = _write_sentences if layout.unit == "sentence" else _write_summary
    write(posts, pipeline, layout, partial(open_writer, output, format), counts)
    return counts


def _write_sentences(
    posts: Iterable[Post], pipeline: Pipeline, layout: Layout, opened: Opener, counts: Counts
) -> None:
    carried = layout.carried()
    with opened([*layout.results(), *carried]) as writer:
        step = partial(_encode, writer.encoder, list(carried))
        batches = pipeline.run(posts, step, facts=["id"], carried=list(carried.values()))
        with closing(batches):
            for done in counts.watch(batches):
                writer.append(done.result)


def _write_summary(
    posts: Iterable[Post], pipeline: Pipeline, layout: Layout, opened: Opener, counts: Counts
) -> None:
    summary = layout.summary(pipeline.tagger.settings["method"] == "joint")
    posts = filterfalse(_is_blank_row, posts)
    step = partial(tally, layout.unit == "post")
    batches = pipeline.run(posts, step, facts=FACTS, carried=list(layout.carried().values()))
    with opened([*summary.columns, *summary.totals]) as writer, closing(batches):
        for records in summary.batches(_tallies(counts.watch(batches))):
            writer.write(records)


def _tallies(batches: Iterable[Done]) -> Iterator[Tally]:
    before, number = None, 0
    for done in batches:
        for post, (values, counts, urgency, row) in zip(done.posts, done.result, strict=True):
            number += not same_post(before, post)
            before = post
            yield Tally(values, counts, urgency, row, number)


def _encode(encoder: Encoder, names: Sequence[str], judged: JudgedBatch) -> Any:
    post_of = judged.verdicts.post
    records = judged.verdicts._asdict()
    if "corrected" in encoder.columns:
        records["corrected"] = [judged.corrected.get(row, []) for row in range(len(post_of))]
    by_post = dict(zip(names, judged.posts.carried, strict=True), id=judged.posts.facts["id"])
    for name, values in by_post.items():
        records[name] = [values[post] for post in post_of]
    return encoder(records)


def _is_blank_row(post: Post) -> bool:
    return not post.text.strip() and not any(
        as_cell(value).strip() for value in post.fields.values()
    )
