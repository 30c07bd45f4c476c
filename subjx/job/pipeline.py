"""From posts to judged batches. Every command that judges Chinese posts goes through here."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from subjx.formats.post import Post
from subjx.formats.rows.fields import Field, once_found
from subjx.job.batches import JudgedBatch, PostBatch, post_batches
from subjx.parallel.batching import ordered_map
from subjx.tagger import Tagger

Step = Callable[[JudgedBatch], Any]


class Done(NamedTuple):
    """One batch, back in the calling process."""

    posts: list[Post]
    """As they were read."""
    batch: PostBatch
    labels: Counter[str]
    """How many of its sentences got each label."""
    result: Any
    """What the step returned; without a step, the `JudgedBatch`."""


@dataclass(frozen=True)
class Pipeline:
    tagger: Tagger
    split: bool = True
    jobs: int | None = None
    """The number of processes; by default every core, for a large input."""
    files: Sequence[Path] = ()
    """The user's files that it was made from, which no output may replace."""
    watch: Callable[[Iterable[Done]], Iterable[Done]] = iter
    """Sees each batch go by, as a progress bar does."""

    def run(
        self,
        posts: Iterable[Post],
        step: Step | None = None,
        *,
        facts: Sequence[str] = (),
        carried: Sequence[Field] = (),
    ) -> Generator[Done, None, None]:
        """Judge the posts in batches, in order. Closing the generator ends the workers.

        `step` runs on each batch in the process that judged it, so it and its result must be
        picklable. Besides the texts it sees only the attributes of `Post` named in `facts`, and
        the values of the `carried` fields: sending whole posts would cost more than judging them.
        """
        sent: deque[tuple[list[Post], PostBatch]] = deque()

        def send() -> Iterator[PostBatch]:
            for pair in once_found(post_batches(posts, facts, carried), carried):
                sent.append(pair)
                yield pair[1]

        work = partial(_judge, self.tagger, self.split, step)
        with closing(ordered_map(work, send(), self.jobs)) as results:
            yield from self.watch(Done(*sent.popleft(), *result) for result in results)


def _judge(
    tagger: Tagger, split: bool, step: Step | None, batch: PostBatch
) -> tuple[Counter[str], Any]:
    """The work on one batch, the same in this process, in a worker and on a cluster."""
    verdicts, urgency = tagger.judge(batch.texts, split and not batch.numbers, batch.frames)
    if batch.numbers:
        verdicts.sentence[:] = [batch.numbers[post] for post in verdicts.post]
    judged = JudgedBatch(batch, verdicts, urgency, {})
    return Counter(verdicts.label), step(judged) if step else judged
