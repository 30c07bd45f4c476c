"""Turns a tally into findings: ranked, compared, quoted and masked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np

from subjx.findings.counting import Array, Counts, PhraseLists
from subjx.findings.figures import (
    KINDS,
    Difference,
    Finding,
    Findings,
    Group,
    Period,
    PhraseCount,
    Quote,
    Share,
)
from subjx.findings.masking import Masker
from subjx.findings.mentions import Mentions, Topic
from subjx.findings.quotes import KEPT, Shortlist, choose
from subjx.findings.statistics import differences
from subjx.findings.tally import NO_ANSWER, UNJUDGED, Tally

FEW_RESPONDENTS = 5
"""In a group with fewer than this, a quote could give its writer away."""

Quotes = dict[int, Shortlist]
"""One topic's, by group."""

_STALE = timedelta(days=7)
_DIFFERENCES: dict[int, Difference] = {1: "higher", -1: "lower", 0: None}


def summarise(tally: Tally, mask: bool = True) -> Findings:
    """This uses the tally up: each topic's remarks are let go as its findings take their place."""
    period, previous = periods(tally.scope.since, tally.scope.until, tally.last_time)
    masker = Masker(tally.names) if mask else None
    labels = [_masked_label(tally.scope.by, values, masker) for values in tally.groups]
    apart = _Level(tally, labels, period, previous)
    pooled = _Level(tally, None, period, previous) if tally.scope.by or not labels else apart

    may_quote = (apart.counts.respondents >= FEW_RESPONDENTS).tolist()
    for number, topic in enumerate(list(tally.topics)):
        mentions = tally.topics.pop(topic)
        apart.add_findings(number, topic, mentions, mentions.quotes, masker)
        if pooled is not apart:
            quotes = _pooled_quotes(mentions.quotes, may_quote)
            pooled.add_findings(number, topic, mentions, quotes, masker)
    for group in (*apart.groups, *pooled.groups):
        group.findings.sort(key=Finding.rank)

    groups = [group for group in apart.groups if group.total or group.ratings]
    groups.sort(key=lambda group: (-group.kinds["complaint"].low, -group.total, group.values))
    return Findings(
        by=tuple(tally.scope.by),
        groups=groups,
        whole=pooled.groups[0],
        period=period,
        previous=previous,
        previous_total=int(pooled.earlier.total.sum()) if pooled.earlier else 0,
        left_out=_left_out(tally, _within(tally, period), pooled.counts),
        masker=masker,
    )


def periods(
    since: datetime | None, until: datetime | None, last: datetime | None
) -> tuple[Period, Period | None]:
    """The period counted and, if it has a start, the one of the same length before it."""
    if since is None:
        return Period(None, until), None
    end = until or datetime.now(UTC).astimezone(since.tzinfo)
    if until is None and last and last >= since and not timedelta() < end - last < _STALE:
        end = last.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
    length = min(end - since, since - datetime(2, 1, 1, tzinfo=since.tzinfo))
    return Period(since, end), Period(since - length, since)


def _within(tally: Tally, period: Period) -> Array:
    times = np.asarray(tally.entries["time"])
    if period.start is None or period.end is None:
        return np.ones(len(tally.entries["post"]), bool)  # Later posts were never tallied.
    return (times >= period.start.timestamp()) & (times < period.end.timestamp())


@dataclass
class _Words:
    phrase_lists: PhraseLists
    shortlists: Quotes
    masker: Masker | None

    def phrases(self, group: int) -> list[PhraseCount]:
        phrases = self.phrase_lists.of(group)
        if self.masker and self.masker.may_change("\n".join([text for text, _ in phrases])):
            return [PhraseCount(self.masker.mask(text), posts) for text, posts in phrases]
        return phrases

    def quotes(self, group: int) -> list[Quote]:
        shortlist = self.shortlists.get(group, Shortlist())
        return choose(shortlist, self.phrase_lists.repeated(group), self.masker)


class _Level:
    """The groups with these labels or, with None, one group of all their posts."""

    def __init__(
        self,
        tally: Tally,
        labels: Sequence[tuple[str, ...]] | None,
        period: Period,
        previous: Period | None,
    ) -> None:
        pooled = labels is None
        self.counts = Counts(tally, _within(tally, period), pooled)
        self.earlier = Counts(tally, _within(tally, previous), pooled) if previous else None
        names = [()] if labels is None else labels
        self.groups = [_group(values, self.counts, at) for at, values in enumerate(names)]
        self._changes = _against_previous(self.counts, self.earlier)
        self._contrasts = _against_rest(self.counts)

    def add_findings(
        self, number: int, topic: Topic, mentions: Mentions, quotes: Quotes, masker: Masker | None
    ) -> None:
        words, earlier = _Words(self.counts.phrases(mentions), quotes, masker), self.earlier
        posts, changes = self.counts.posts[:, number], self._changes[:, number]
        # A complaint that has stopped is a finding too.
        for at in np.flatnonzero(posts | changes).tolist():
            group = self.groups[at]
            finding = Finding(
                group.values,
                *topic,
                Share.of(posts.item(at), group.total),
                words,
                at,
                against_previous=_DIFFERENCES[changes.item(at)],
                against_rest=_DIFFERENCES[self._contrasts.item(at, number)],
            )
            if earlier and earlier.total[at]:
                finding.previous = Share.of(earlier.posts.item(at, number), earlier.total.item(at))
            group.findings.append(finding)


def _group(values: tuple[str, ...], counts: Counts, at: int) -> Group:
    total, ratings = counts.total.item(at), counts.ratings.item(at)
    shares = [Share.of(posts, total) for posts in counts.kinds[at].tolist()]
    return Group(
        values,
        total,
        counts.respondents.item(at),
        dict(zip(KINDS, shares, strict=True)),
        total - counts.with_remarks.item(at),
        round(counts.rating_sum.item(at) / ratings, 6) if ratings else None,
        ratings,
    )


def _against_previous(counts: Counts, earlier: Counts | None) -> Array:
    signs = np.zeros(counts.posts.shape, np.int8)
    if earlier is not None:
        in_both = (counts.total > 0) & (earlier.total > 0)
        tested = np.nonzero(in_both[:, None] & (counts.posts + earlier.posts > 0))
        now, before = counts.total[tested[0]], earlier.total[tested[0]]
        signs[tested] = differences(counts.posts[tested], now, earlier.posts[tested], before)
    return signs


def _against_rest(counts: Counts) -> Array:
    signs = np.zeros(counts.posts.shape, np.int8)
    if np.count_nonzero(counts.total) > 1:
        anywhere = counts.posts.sum(axis=0)
        tested = np.nonzero((counts.total > 0)[:, None] & (anywhere > 0))
        posts, total = counts.posts[tested], counts.total[tested[0]]
        signs[tested] = differences(
            posts, total, anywhere[tested[1]] - posts, counts.total.sum() - total
        )
    return signs


def _pooled_quotes(by_group: Quotes, large: Sequence[bool]) -> Quotes:
    """The quotes for all groups together, which are never from a group too small to quote."""
    shortlists = [shortlist for group, shortlist in by_group.items() if large[group]]
    if len(shortlists) > KEPT:
        shortlists = [Shortlist(shortlist[:1]) for shortlist in shortlists]
    pooled = Shortlist()
    for shortlist in shortlists:
        for candidate in shortlist.candidates():
            if pooled.wants(candidate.score):
                pooled.add(candidate)
    return {0: pooled}


def _masked_label(
    by: Sequence[str], values: tuple[str, ...], masker: Masker | None
) -> tuple[str, ...]:
    return tuple(map(masker.mask_group, by, values)) if masker else values


def _left_out(tally: Tally, now: Array, counts: Counts) -> Counter[str]:
    """Each post that is counted in no group, under one reason."""
    post, state = np.asarray(tally.entries["post"]), np.asarray(tally.entries["state"])
    left_out = tally.left_out.copy()
    unexplained = np.ones(tally.posts + 1, bool)
    unexplained[post[counts.counted]] = False
    for reason, entries in {
        "outside": ~now,
        "copy": counts.copies,
        "unjudged": state == UNJUDGED,
        "no answer": state == NO_ANSWER,
    }.items():
        posts = np.unique(post[entries])
        left_out[reason] += int(unexplained[posts].sum())
        unexplained[posts] = False
    return +left_out
