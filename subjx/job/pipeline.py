"""From posts to judged batches. Every command that judges Chinese posts goes through here."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from subjx.formats.options import Notify, ignore
from subjx.formats.post import Post
from subjx.formats.rows.fields import Field, once_found
from subjx.job.batches import JudgedBatch, PostBatch, post_batches
from subjx.parallel.batching import ordered_map
from subjx.tagger import Tagger

if TYPE_CHECKING:
    from subjx.job.correcting import Corrections

Step = Callable[[JudgedBatch], Any]


class Done(NamedTuple):
    """One batch, back in the calling process."""

    posts: list[Post]
    """As they were read."""
    batch: PostBatch
    labels: Counter[str]
    """How many of its sentences got each label."""
    used: Counter[int]
    """How many of its sentences each row of the corrections file matched."""
    result: Any
    """What the step returned; without a step, the `JudgedBatch`."""


@dataclass(frozen=True)
class Pipeline:
    tagger: Tagger
    split: bool = True
    corrections: "Corrections | None" = None
    apply_corrections: bool = True
    """If false, corrections are only matched, for a caller that shows both verdicts."""
    weighs_urgency: bool = True
    """If false, every urgency is None, which saves time."""
    jobs: int | None = None
    """The number of processes; by default every core, for a large input."""
    files: Sequence[Path] = ()
    """The user's files that it was made from, which no output may replace."""
    watch: Callable[[Iterable[Done]], Iterable[Done]] = iter
    """Sees each batch go by, as a progress bar does."""
    notify: Notify = ignore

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
        if self.corrections:
            facts = list(dict.fromkeys([*facts, "id"]))
        pairs = once_found(post_batches(posts, facts, carried), carried)
        if self.corrections:
            pairs = self.corrections.with_authors(pairs)
        sent: deque[tuple[list[Post], PostBatch]] = deque()
        used = Counter[int]()

        def send() -> Iterator[PostBatch]:
            for pair in pairs:
                sent.append(pair)
                yield pair[1]

        # A worker shows nothing, and the functions that do may not be picklable.
        work = partial(replace(self, watch=iter, notify=ignore)._judge, step)
        with closing(ordered_map(work, send(), self.jobs)) as results:
            for done in self.watch(Done._make(sent.popleft() + result) for result in results):
                used.update(done.used)
                yield done
        if self.corrections:
            self.notify(self.corrections.summary(used))

    def _judge(self, step: Step | None, batch: PostBatch) -> tuple[Counter[str], Counter[int], Any]:
        """The work on one batch, the same in this process, in a worker and on a cluster."""
        split = self.split and not batch.numbers
        if self.weighs_urgency:
            verdicts, urgency = self.tagger.judge(batch.texts, split, batch.frames)
        else:
            verdicts = self.tagger.engine.verdicts(batch.texts, split, batch.frames)
            urgency = [None] * len(batch.texts)
        if batch.numbers:
            verdicts.sentence[:] = [
                number and batch.numbers[post]
                for post, number in zip(verdicts.post, verdicts.sentence, strict=True)
            ]
        judged = JudgedBatch(batch, verdicts, urgency, {}, {})
        if self.corrections:
            judged.matched.update(self.corrections.find(judged))
            if self.apply_corrections:
                self.corrections.apply(judged, self.corrections.overall)
        used = Counter(correction.row for correction in judged.matched.values())
        return Counter(verdicts.label), used, step(judged) if step else judged
