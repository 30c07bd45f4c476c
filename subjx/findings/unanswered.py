"""The students' posts that need staff and have had no answer."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from urllib.parse import quote

from subjx.errors import InputError
from subjx.findings.faults import Fault, Report, cluster_reports, names_a_fault
from subjx.findings.posts import author_of, course_of
from subjx.findings.threads import Status, Turn, Wait, waiting
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.units import same_post
from subjx.job import JudgedBatch, Pipeline
from subjx.results import NEEDS, Judged, Need

URGENT = 0.4
"""The urgency from which a post needs staff: a missed post costs more than a needless one."""

_GRAVEST_FIRST: tuple[Need, ...] = ("trouble", "question", "confusion")
_SHORT_POST = 60
_SUGGESTED = 3
_MANY_REPLIES = 3
_SOLVED = re.compile(
    r"(?:^|[\s，。！,.!]|问题|已经?|现在)(?:解[决決]了|已解[决決]|搞定了|弄好了|可以了|恢复正常了?)"
    r"(?![吗嗎么没沒？?]|.*(?:但|不[过過]|可是|[还還又]|[？?]))"
)
_ME_TOO = re.compile(
    r"同[问問求]|同上|\+ ?1|＋1|加一|我也(?:是|一[样樣]|遇到|这样|這樣)|同[样樣]的?[问問][题題]"
)
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_ASSUMPTIONS = {
    "roles": {
        "zh": "导出文件未标明谁是教师或助教，因此所有人都按学生计，有回复的帖子也会列出。"
        "可用 --staff 姓名 指定。",
        "en": "The export does not say who is staff, so everyone is taken for a student and posts "
        "with replies are listed too. Name staff with --staff NAME.",
    },
    "threads": {
        "zh": "导出文件未标明帖子所属的主题，因此每条帖子都按无人回复计。",
        "en": "The export has no threads, so every post is taken to have no reply.",
    },
    "times": {
        "zh": "导出文件没有时间，因此按文件中的顺序判断先后。",
        "en": "The export has no times, so its order says which post is later.",
    },
}


class Call(NamedTuple):
    """What a post's text says that it needs."""

    urgency: float
    needs: list[Need]
    reason: str
    """The sentence that shows the gravest need."""


@dataclass
class Entry:
    """A post that waits for staff."""

    post: Post
    position: int
    """How many posts were added before it."""
    urgency: float
    needs: list[Need]
    reason: str
    status: Status
    replies: int
    fault: Fault | None = None

    @property
    def id(self) -> str | int:
        return self.post.id

    @property
    def thread(self) -> str | None:
        return self.post.thread

    @property
    def time(self) -> datetime | None:
        return self.post.time

    def hours_waited(self, now: datetime) -> float | None:
        return max(0.0, (now - self.time).total_seconds() / 3600) if self.time else None


def calls(texts: Sequence[str], judged: Judged | JudgedBatch) -> list[Call | None]:
    """For each post of a batch, its call on staff, if it makes one."""
    verdicts = judged.verdicts
    shown: dict[int, dict[Need, str]] = {}
    for post, sentence, needs in zip(verdicts.post, verdicts.text, verdicts.needs, strict=True):
        for need in needs:
            shown.setdefault(post, {}).setdefault(need, sentence)
    result: list[Call | None] = [None] * len(texts)
    for post, urgency in enumerate(judged.urgency):
        if urgency is not None and urgency >= URGENT:
            reasons = shown.get(post, {})
            reason = next((reasons[need] for need in _GRAVEST_FIRST if need in reasons), "")
            result[post] = Call(urgency, [need for need in NEEDS if need in reasons], reason)
    return result


class Inbox:
    """Takes every post of an export, staff's too, and lists those that still wait."""

    def __init__(self) -> None:
        self.posts = 0
        self.last_time: datetime | None = None
        """Of any post."""
        self._turns: list[Turn] = []
        self._calls: dict[Turn, tuple[int, Post, Call]] = {}
        self._threads: dict[tuple[str, str], list[Turn]] = {}
        self._waits: dict[Turn, dict[Turn, Wait]] = {}
        self._known: set[str] = set()
        self._last: Post | None = None

    def add(self, post: Post, call: Call | None) -> None:
        """Add the next post of the export, with what `calls` gave for it."""
        turn = self._turns[-1] if same_post(self._last, post) else self._new_turn(post)
        if call and not post.staff:
            turn.asks = True
            earlier = self._calls.get(turn)
            if earlier is None or call.urgency > earlier[2].urgency:
                self._calls[turn] = len(self._turns), post, call
        self._turns.append(turn)
        self._last = post

    def _new_turn(self, post: Post) -> Turn:
        id, author = str(post.id), author_of(post)
        if post.thread is not None:
            thread = self._threads.setdefault((post.source, post.thread), [])
        else:
            # Without a column of threads, a reply shares the thread of the post that it answers.
            thread = self._threads.setdefault((post.source, post.parent or id), [])
            thread = thread if post.parent or not thread or thread[0].parent else []
            self._threads[post.source, id] = thread
        solved = bool(author and len(post.text) < _SHORT_POST and _SOLVED.search(post.text))
        turn = Turn(id, post.parent, post.time, author, post.staff, post.accepted, solved, thread)
        # Piazza marks a follow-up as resolved, which says nothing of the posts before it.
        turn.asks = post.accepted and post.fields.get("type") == "followup"
        thread.append(turn)
        self.posts += 1
        if post.staff is not None:
            self._known.add("roles")
        if post.thread is not None or post.parent is not None:
            self._known.add("threads")
        if post.time and (self.last_time is None or post.time > self.last_time):
            self._known.add("times")
            self.last_time = post.time
        return turn

    def status(self, position: int) -> Status | None:
        """How a post has been replied to, whatever it needs; None if it is answered or staff's."""
        wait = self._wait(self._turns[position])
        return wait.status if wait else None

    def _wait(self, turn: Turn) -> Wait | None:
        first = turn.thread[0]
        if len(turn.thread) == 1:
            return None if turn.staff or turn.accepted or turn.says_solved else Wait("no reply", 0)
        if first not in self._waits:
            self._waits[first] = waiting(turn.thread)
        return self._waits[first].get(turn)

    def entries(self, in_period: Callable[[datetime | None], bool] | None = None) -> list[Entry]:
        """Most urgent first. Replies count even where `in_period` refuses their time."""
        entries = {}
        for turn, (position, post, call) in self._calls.items():
            if (in_period is None or in_period(post.time)) and (wait := self._wait(turn)):
                reason = call.reason or post.text.strip()[:_SHORT_POST] or post.title or ""
                entries[turn] = Entry(post, position, call.urgency, call.needs, reason, *wait)
        _find_faults(entries)
        return sorted(entries.values(), key=lambda entry: (-entry.urgency, entry.position))

    def likely_staff(self) -> list[tuple[str, int]]:
        """Where roles are unknown, those who reply most to others, with how often they do."""
        if "roles" in self._known:
            return []
        replies = (turn for turn in self._turns if turn.author != turn.thread[0].author)
        busiest = Counter(turn.author for turn in replies if turn.author).most_common(_SUGGESTED)
        return [(author, count) for author, count in busiest if count >= _MANY_REPLIES]

    def assumptions(self, language: str) -> list[str]:
        """What had to be assumed of this export, in `zh` or `en`."""
        missing = [name for name in _ASSUMPTIONS if name not in self._known]
        return [
            _ASSUMPTIONS[name][language]
            for name in (["threads"] if "threads" in missing else missing)
        ]


def find_inbox(posts: Iterable[Post], pipeline: Pipeline) -> Inbox:
    """Judge the posts of an export, which must include staff's."""
    inbox = Inbox()
    with closing(pipeline.run(posts, _calls_of_batch)) as batches:
        for done in batches:
            for post, call in zip(done.posts, done.result, strict=True):
                inbox.add(post, call)
    return inbox


def _calls_of_batch(judged: JudgedBatch) -> list[Call | None]:
    return calls(judged.posts.texts, judged)


def _find_faults(entries: dict[Turn, Entry]) -> None:
    """Give one Fault to the entries of several students that report the same thing."""
    reporters: list[Entry] = []
    reports: list[Report] = []
    latest: dict[tuple[Turn, str | None], int] = {}
    for turn, entry in entries.items():
        post, thread = entry.post, turn.thread[0]
        echoed = None
        if len(post.text) < _SHORT_POST and _ME_TOO.search(post.text):
            echoed = latest.get((thread, turn.parent), latest.get((thread, None)))
        # 为什么登录不上？ may be judged a question and no more.
        if echoed is not None or "trouble" in entry.needs or names_a_fault(entry.reason):
            latest[thread, turn.id] = latest[thread, None] = len(reports)
            text = post.text if entry.reason == post.title else entry.reason
            reports.append(Report(text, post.title or "", post.time, course_of(post), echoed))
            reporters.append(entry)
    shared = []
    for cluster in cluster_reports(reports):
        members = [reporters[at] for at in cluster.members]
        students = len({author_of(entry.post) or entry.position for entry in members})
        if students > 1:
            shared.append((max(entry.urgency for entry in members), students, cluster, members))
    shared.sort(key=lambda item: -item[0])
    for number, (_, students, cluster, members) in enumerate(shared, 1):
        fault = cluster.fault(number, students)
        for entry in members:
            entry.fault = fault


def link(template: str, entry: Entry | Post) -> str | None:
    """Fill in `{id}`, `{thread}`, `{parent}` or any `{column}`; None if the post lacks one."""
    post = entry.post if isinstance(entry, Entry) else entry
    values = {**post.fields, "id": post.id, "thread": post.thread, "parent": post.parent}
    for name in _PLACEHOLDER.findall(template):
        if not cell_text(values.get(name)):
            return None
    # A template that is one column, such as {url}, takes that address as it is.
    whole = _PLACEHOLDER.fullmatch(template)
    address = _PLACEHOLDER.sub(
        lambda match: quote(
            cell_text(values[match[1]]), ":/?#&=%+@" if whole else ":+@", errors="replace"
        ),
        template,
    )
    return address if address.lower().startswith(("http://", "https://")) else None


def check_template(template: str) -> None:
    if not _PLACEHOLDER.search(template) or not re.match(r"https?://|\{[^{}]*\}$", template, re.I):
        raise InputError(
            f"--url cannot use {template!r}: write it as https://example.edu/t/{{thread}}#{{id}}."
        )
