"""The findings, as plain data."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from heapq import merge
from typing import Literal, NamedTuple, Protocol

from subjx.chinese.remarks.themes import OVERALL
from subjx.findings.masking import Masker
from subjx.findings.statistics import wilson
from subjx.results import RemarkKind

KINDS: tuple[RemarkKind, ...] = ("complaint", "request", "praise")
"""In the order in which they are listed."""
Difference = Literal["higher", "lower"] | None


class Share(NamedTuple):
    """`posts` out of `total`, with the 95% interval from `low` to `high`."""

    posts: int
    total: int
    low: float
    high: float

    @staticmethod
    @lru_cache(maxsize=1 << 14)
    def of(posts: int, total: int) -> "Share":
        return Share(posts, total, *wilson(posts, total))

    @property
    def value(self) -> float | None:
        return self.posts / self.total if self.total else None


class PhraseCount(NamedTuple):
    phrase: str
    posts: int

    def __str__(self) -> str:
        return f"{self.phrase} ×{self.posts}"


class Quote(NamedTuple):
    text: str
    id: str | int
    """Of its post."""
    words: str
    """Those that carry the remark; empty if they were masked."""


class Period(NamedTuple):
    start: datetime | None
    end: datetime | None
    """The first instant after it."""


class Words(Protocol):
    """Unpacks and masks a topic's phrases and quotes when asked, as most are never shown."""

    def phrases(self, group: int) -> list[PhraseCount]: ...
    def quotes(self, group: int) -> list[Quote]: ...


@dataclass(slots=True)
class Finding:
    """The posts of one group that praise, criticise or ask for something under one theme."""

    group: tuple[str, ...]
    theme: str
    kind: RemarkKind
    share: Share
    _words: Words = field(repr=False, compare=False)
    _group_number: int = field(repr=False, compare=False)
    previous: Share | None = None
    """In the period before, if the group had posts then."""
    against_previous: Difference = None
    """Set only where the difference is significant, as is `against_rest`."""
    against_rest: Difference = None

    @property
    def phrases(self) -> list[PhraseCount]:
        """The commonest first, with variants merged."""
        return self._words.phrases(self._group_number)

    @property
    def quotes(self) -> list[Quote]:
        return self._words.quotes(self._group_number)

    def repeated_phrases(self) -> list[PhraseCount]:
        """A phrase that only one post used is shown better by its sentence."""
        return [phrase for phrase in self.phrases if phrase.posts > 1]

    def rank(self) -> tuple[int, bool, float, int, str, tuple[str, ...]]:
        """By the lower bound, so that 2 of 3 does not outrank 60 of 100."""
        last = self.theme == OVERALL
        order = KINDS.index(self.kind), last, -self.share.low, -self.share.posts
        return *order, self.theme, self.group


@dataclass(slots=True)
class Group:
    values: tuple[str, ...]
    """One for each column of `by`."""
    total: int
    """The posts that are counted."""
    respondents: int
    kinds: dict[RemarkKind, Share]
    """The posts with any complaint, any request and any praise."""
    without_remarks: int
    rating: float | None
    ratings: int
    findings: list[Finding] = field(default_factory=list)


@dataclass
class Findings:
    by: tuple[str, ...]
    groups: list[Group]
    """Those with the highest rate of complaints first."""
    whole: Group
    """All the groups together."""
    period: Period
    previous: Period | None
    previous_total: int
    left_out: Counter[str]
    """Posts by reason: `outside`, `undated`, `staff`, `no answer`, `unjudged` and `copy`."""
    masker: Masker | None = field(repr=False, compare=False)
    """Its `counts` are of the group names, phrases and quotes that have been read so far."""

    def ranked(self) -> list[Finding]:
        """Every group's findings in one list."""
        return list(merge(*(group.findings for group in self.groups), key=Finding.rank))
