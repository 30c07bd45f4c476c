"""Tagging a stream of posts and writing the results."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import Any

from subjx.formats.post import Post
from subjx.formats.writers.base import Encoder, as_cell
from subjx.formats.writing import open_writer
from subjx.job.batches import JudgedBatch
from subjx.job.layout import FIELDS, Layout
from subjx.job.pipeline import Done, Pipeline
from subjx.job.summaries import TOTALS, TalliedPost, tallies


def tag_posts(
    posts: Iterable[Post],
    pipeline: Pipeline,
    layout: Layout,
    output: Path | None,
    format: str | None,
) -> Counter[str]:
    """Write the results for the posts, and count the labels."""
    summary = layout.summary(pipeline.tagger.settings["method"] == "joint") if layout.by else None
    columns = [*summary.columns, *TOTALS] if summary else [*FIELDS, *layout.carried_names()]
    labels = Counter[str]()
    if summary:
        posts = filterfalse(_is_blank_row, posts)

    def counted(batches: Iterable[Done]) -> Iterator[Any]:
        for done in batches:
            labels.update(done.labels)
            yield done.result

    with open_writer(output, format, columns) as writer:
        step = (
            partial(_tally, layout.unit)
            if summary
            else partial(_encode, writer.encoder, layout.carried_names())
        )
        with closing(pipeline.run(posts, step, facts=["id"], carried=layout.carried())) as results:
            if summary:
                tallied = (post for part in counted(results) for post in map(TalliedPost, *part))
                for batch in summary.batches(tallied):
                    writer.write(batch)
            else:
                for chunk in counted(results):
                    writer.append(chunk)
    return labels


def _tally(unit: str, judged: JudgedBatch) -> Any:
    posts = judged.posts
    columns = [posts.facts["id"], *posts.carried] if unit == "post" else posts.carried
    counts = tallies(judged.verdicts, len(posts.texts))
    return list(zip(*columns, strict=True)), posts.continues, counts


def _encode(encoder: Encoder, names: Sequence[str], judged: JudgedBatch) -> Any:
    records = judged.verdicts._asdict()
    by_post = dict(zip(names, judged.posts.carried, strict=True), **judged.posts.facts)
    for name, values in by_post.items():
        records[name] = [values[post] for post in judged.verdicts.post]
    return encoder(records)


def _is_blank_row(post: Post) -> bool:
    return not post.text.strip() and not any(
        as_cell(value).strip() for value in post.fields.values()
    )
