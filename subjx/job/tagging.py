"""Tagging a stream of posts and writing the results."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path
from typing import Any, NamedTuple

from subjx.formats.post import Post
from subjx.formats.writers.base import Encoder, as_cell
from subjx.formats.writing import open_writer
from subjx.job.batches import PostBatch, post_batches
from subjx.job.layout import FIELDS, Layout
from subjx.job.summaries import TOTALS, TalliedPost, tallies
from subjx.parallel.batching import ordered_map
from subjx.tagger import Tagger


class Tagged(NamedTuple):
    """One batch, done."""

    labels: Counter[str]
    content: Any
    """Encoded records, or the tallies for a summary."""


@dataclass(frozen=True)
class _TagBatch:
    """The work on one batch, the same in this process, in a worker and on a cluster."""

    tagger: Tagger
    layout: Layout
    encoder: Encoder

    def __call__(self, batch: PostBatch) -> Tagged:
        verdicts = self.tagger.tag_batch(batch.texts, self.layout.split and not batch.numbers)
        labels = Counter[str](verdicts.label)
        if self.layout.by is not None:
            columns = [batch.ids, *batch.carried] if self.layout.unit == "post" else batch.carried
            counts = tallies(verdicts, len(batch.ids))
            return Tagged(labels, (list(zip(*columns, strict=True)), batch.continues, counts))
        by_post = dict(zip(self.layout.carried_names(), batch.carried, strict=True), id=batch.ids)
        if batch.numbers:
            by_post["sentence"] = batch.numbers
        records = verdicts._asdict()
        for name, values in by_post.items():
            records[name] = [values[post] for post in verdicts.post]
        return Tagged(labels, self.encoder(records))


def tag_posts(
    posts: Iterable[Post],
    tagger: Tagger,
    layout: Layout,
    output: Path | None,
    format: str | None,
    *,
    jobs: int | None = None,
    watch: Callable[[Iterable[Tagged]], Iterable[Tagged]] = iter,
) -> Counter[str]:
    """Write the results for the posts, and count the labels. `watch` sees each batch go by."""
    summary = layout.summary(tagger.settings["method"] == "joint") if layout.by else None
    columns = [*summary.columns, *TOTALS] if summary else [*FIELDS, *layout.carried_names()]
    labels = Counter[str]()
    if summary:
        posts = filterfalse(_is_blank_row, posts)

    def counted(results: Iterable[Tagged]) -> Iterator[Any]:
        for result in watch(results):
            labels.update(result.labels)
            yield result.content

    with open_writer(output, format, columns) as writer:
        work = _TagBatch(tagger, layout, writer.encoder)
        with closing(ordered_map(work, post_batches(posts, layout.carried()), jobs)) as results:
            if summary:
                tallied = (post for part in counted(results) for post in map(TalliedPost, *part))
                for batch in summary.batches(tallied):
                    writer.write(batch)
            else:
                for chunk in counted(results):
                    writer.append(chunk)
    return labels


def _is_blank_row(post: Post) -> bool:
    return not post.text.strip() and not any(
        as_cell(value).strip() for value in post.fields.values()
    )
