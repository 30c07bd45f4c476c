"""A forum with its verdicts, as the columns that the page's scripts read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from subjx.chinese.remarks.patterns import Remark
from subjx.errors import InputError
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.columns import find_column
from subjx.formats.rows.fields import Field
from subjx.job import JudgedBatch, Pipeline
from subjx.job.batches import PostBatch
from subjx.results import Verdicts
from subjx.tagger import Tagger

# A browser has to hold the whole page, which takes about 160 MB for a million sentences.
MAX_CHARACTERS = 100_000_000
MAX_SENTENCES = 2_000_000
_COURSE_NAMES = ("course", "course_name", "course_id", "课程", "课程名", "课程名称")


class Judged(NamedTuple):
    """One batch, done."""

    verdicts: Verdicts
    remarks: dict[int, list[Remark]]
    """By position in `verdicts`."""


@dataclass
class Posts:
    """One entry in each list for each post that has a sentence."""

    id: list[str] = field(default_factory=list)
    first: list[int] = field(default_factory=list)
    """The position of its first sentence."""
    thread: list[int | None] = field(default_factory=list)
    group: list[int | None] = field(default_factory=list)
    time: list[str | None] = field(default_factory=list)
    staff: list[bool] = field(default_factory=list)
    kept: list[list[str]] = field(default_factory=list)


@dataclass
class Sentences:
    """Texts and not offsets: Python counts code points, and JavaScript UTF-16 units."""

    number: list[int] = field(default_factory=list)
    gap: list[str] = field(default_factory=list)
    """The white space between it and the sentence before."""
    text: list[str] = field(default_factory=list)
    verdict: list[str] = field(default_factory=list)
    """The polarity of a subjective sentence, else its label."""
    probability: list[float | None] = field(default_factory=list)
    intensity: list[str | None] = field(default_factory=list)
    cues: list[list[str]] = field(default_factory=list)


@dataclass
class Thread:
    id: str
    title: str | None
    first: int
    """The position of its first post."""


class Forum:
    """Takes from each post only what the page shows, which is no author unless kept."""

    def __init__(self, by: str | None, keep: Sequence[str]) -> None:
        self.by = by
        """The column that groups the posts."""
        self.keep = keep
        self.sources: set[str] = set()
        self.groups: dict[str, int] = {}
        self.threads: list[Thread] = []
        self.posts = Posts()
        self.sentences = Sentences()
        self.remarks: list[tuple[int, str, str]] = []
        self.labels = Counter[str]()
        self._thread_at: dict[tuple[str, str], int] = {}

    def add(self, posts: Sequence[Post], batch: PostBatch, judged: Judged) -> None:
        """Append the posts of one batch."""
        verdicts, sentences = judged.verdicts, self.sentences
        offset = len(sentences.text)
        previous, end = None, 0
        for row, at in enumerate(verdicts.post):
            if at == previous:
                sentences.gap.append(batch.texts[at][end : verdicts.start[row]])
            else:
                sentences.gap.append("")
                if not (batch.continues[at] and self.posts.id):
                    values = [cell_text(column[at]).strip() for column in batch.carried]
                    self._add_post(posts[at], offset + row, values)
            previous, end = at, verdicts.end[row]
            sentences.number.append(posts[at].sentence or verdicts.sentence[row])
        sentences.text += verdicts.text
        sentences.verdict += (
            (polarity or "neutral") if label == "subjective" else label
            for label, polarity in zip(verdicts.label, verdicts.polarity, strict=True)
        )
        sentences.probability += verdicts.probability
        sentences.intensity += verdicts.intensity
        sentences.cues += verdicts.cues
        self.labels.update(verdicts.label)
        self.remarks += (
            (offset + row, remark.stance, remark.topic)
            for row, remarks in judged.remarks.items()
            for remark in remarks
        )

    def _add_post(self, post: Post, first: int, carried: list[str]) -> None:
        self.sources.add(post.source)
        group = carried.pop() if self.by else None
        self.posts.thread.append(self._thread(post))
        self.posts.id.append(str(post.id))
        self.posts.first.append(first)
        self.posts.group.append(self.groups.setdefault(group, len(self.groups)) if group else None)
        self.posts.time.append(post.time.isoformat(" ", "minutes") if post.time else None)
        self.posts.staff.append(bool(post.staff))
        self.posts.kept.append(carried)

    def _thread(self, post: Post) -> int | None:
        if post.thread is None:
            return None
        at = self._thread_at.setdefault((post.source, post.thread), len(self.threads))
        if at == len(self.threads):
            self.threads.append(Thread(post.thread, None, len(self.posts.id)))
        self.threads[at].title = self.threads[at].title or post.title
        return at


def judge_forum(
    posts: Iterable[Post],
    pipeline: Pipeline,
    *,
    by: str | None = None,
    keep: Sequence[str] = (),
) -> Forum:
    """Tag the posts. `by` groups them, and defaults to a column that names their course."""
    posts = list(_within_limit(posts))
    forum = Forum(by or _course_column(posts), keep)
    carried = [Field(name, "--keep") for name in keep]
    carried += [] if forum.by is None else [Field(forum.by, "--by")]
    step = partial(_judge, pipeline.tagger)
    with closing(pipeline.run(posts, step, carried=carried)) as batches:
        for done in batches:
            forum.add(done.posts, done.batch, done.result)
            if forum.labels.total() > MAX_SENTENCES:
                raise _too_large(done.posts[-1], f"{MAX_SENTENCES:,} sentences")
    return forum


def _judge(tagger: Tagger, batch: JudgedBatch) -> Judged:
    verdicts = batch.verdicts
    opinions = [row for row, label in enumerate(verdicts.label) if label == "subjective"]
    remarks = tagger.remarks([verdicts.text[row] for row in opinions])
    return Judged(verdicts, dict(zip(opinions, remarks, strict=True)))


def _course_column(posts: Sequence[Post]) -> str | None:
    names = {name for post in posts for name in post.fields}
    return next(filter(None, (find_column(names, wanted) for wanted in _COURSE_NAMES)), None)


def _within_limit(posts: Iterable[Post]) -> Iterator[Post]:
    characters = 0
    for post in posts:
        characters += len(post.text)
        if characters > MAX_CHARACTERS:
            raise _too_large(post, f"{MAX_CHARACTERS:,} characters")
        yield post


def _too_large(post: Post, limit: str) -> InputError:
    return InputError(
        f"{post.source}, row {post.row}: a report holds at most {limit}; "
        "make one report for each part of the forum, or use `subjx tag --by thread`."
    )
