"""Works out which posts of a thread are still waiting for staff."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

Status = Literal["no reply", "classmates only", "replied"]


@dataclass(slots=True, eq=False)
class Turn:
    """A post's place in its thread, without its text."""

    id: str
    parent: str | None
    time: datetime | None
    author: str | None
    staff: bool | None
    accepted: bool
    says_solved: bool
    thread: "list[Turn]"
    """All the posts of its thread, in file order."""
    asks: bool = False
    """Whether its text needs staff. If such a post is accepted, it is a resolved question."""


class Wait(NamedTuple):
    status: Status
    replies: int
    """By other people."""


def waiting(thread: Sequence[Turn]) -> dict[Turn, Wait]:
    """The students' posts that have no later answer.

    An answer is a post by staff or an accepted one. At the top level it answers all before it.
    Under a reply it answers only that branch and the opening post, since staff who reply to one
    follow-up have not dealt with the next. A writer's own 已解决 closes what they asked before.
    """
    if all(turn.time for turn in thread):
        thread = sorted(thread, key=lambda turn: turn.time or datetime.min)
    opener = next((turn for turn in thread if turn.parent is None), thread[0])
    branches = _branches(thread, opener)
    answered = {turn for turn in thread if turn.accepted and turn.asks and branches[turn] is turn}
    solved: set[str] = set()
    # Later posts by the branch that they are in, or None for the whole thread, and by author too.
    later = Counter[Turn | None]()
    own = Counter[tuple[Turn | None, str]]()
    later_unknown: set[Turn | None] = set()
    result = {}
    for turn in reversed(thread):
        branch = branches[turn]
        scope = None if turn is opener or turn.parent is None else branch
        if turn.staff or (turn.accepted and turn not in answered):
            if branch is turn:
                break
            answered |= {branch, opener}
        if turn.says_solved and turn.author:
            solved.add(turn.author)
        if branch not in answered and turn.author not in solved:
            replies = later[scope] - own[scope, turn.author or ""]
            by_whom: Status = "replied" if scope in later_unknown else "classmates only"
            result[turn] = Wait(by_whom if replies else "no reply", replies)
        for within in (None, branch):
            later[within] += 1
            if turn.author:
                own[within, turn.author] += 1
            if turn.staff is None:
                later_unknown.add(within)
    return result


def _branches(thread: Sequence[Turn], opener: Turn) -> dict[Turn, Turn]:
    """For each post, the top-level reply that it is or stands under."""
    by_id = {turn.id: turn for turn in thread}
    branches: dict[Turn, Turn] = {opener: opener}
    for turn in thread:
        path: dict[Turn, None] = {}
        while turn not in branches:
            path[turn] = None
            parent = by_id.get(turn.parent or "", opener)
            if parent is opener or parent in path:
                branches[turn] = turn
            else:
                turn = parent
        branches |= dict.fromkeys(path, branches[turn])
    return branches
