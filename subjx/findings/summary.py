"""Turns a tally into findings: ranked, compared, quoted and masked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache

import numpy as np

from subjx.findings.counting import Array, Counts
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
from subjx.findings.quotes import KEPT, Candidate, choose
from subjx.findings.statistics import differences
from subjx.findings.tally import NO_ANSWER, UNJUDGED, Tally

FEW_RESPONDENTS = 5
"""In a group with fewer than this, a quote could give its writer away."""

Quotes = dict[int, list[Candidate]]
"""One topic's, by group."""

_STALE = timedelta(days=7)
_DIFFERENCES: dict[int, Difference] = {1: "higher", -1: "lower", 0: None}


def summarise(tally: Tally, mask: bool = True) -> Findings:
    period, previous = periods(tally.scope.since, tally.scope.until, tally.last_time)
    times = np.asarray(tally.entries["time"])
    now = _within(times, period)
    before = _within(times, previous) if previous else None
    masker = Masker(tally.names) if mask else None
    quoter = _Quoter(masker)

    counts = Counts(tally, now)
    labels = [_masked_label(tally.scope.by, values, masker) for values in tally.groups]
    earlier = None if before is None else Counts(tally, before)
    quotes: list[Quotes] = [mentions.quotes for mentions in tally.topics.values()]
    groups = _groups(tally, labels, counts, earlier, quotes, quoter)
    if tally.scope.by or not groups:
        large = (counts.respondents >= FEW_RESPONDENTS).tolist()
        quotes = [_pooled_quotes(by_group, large) for by_group in quotes]
        counts = Counts(tally, now, pooled=True)
        earlier = None if before is None else Counts(tally, before, pooled=True)
        [whole] = _groups(tally, [()], counts, earlier, quotes, quoter)
    else:
        [whole] = groups
    groups = [group for group in groups if group.total or group.ratings]
    groups.sort(key=lambda group: (-group.kinds["complaint"].low, -group.total, group.values))
    return Findings(
        tuple(tally.scope.by),
        groups,
        whole,
        period,
        previous,
        int(earlier.total.sum()) if earlier else 0,
        _left_out(tally, now, counts),
        masker.counts if masker else None,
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


def _within(times: Array, period: Period) -> Array:
    chosen = np.ones(len(times), bool)
    if period.start:
        chosen &= times >= period.start.timestamp()
    if period.end:
        chosen &= times < period.end.timestamp()
    return chosen


class _Quoter:
    """Chooses and masks the words that findings show."""

    def __init__(self, masker: Masker | None) -> None:
        self._masker = masker
        self._mask_wording = lru_cache(maxsize=1 << 14)(masker.mask) if masker else str

    def phrases(self, counts: Iterable[PhraseCount]) -> list[PhraseCount]:
        return [
            count
            if (text := self._mask_wording(count.phrase)) == count.phrase
            else PhraseCount(text, count.posts)
            for count in counts
        ]

    def quotes(self, kept: Sequence[Candidate], phrases: dict[int, PhraseCount]) -> list[Quote]:
        common = (key for key, count in phrases.items() if count.posts > 1)
        return list(map(self._quote, choose(kept, common)))

    def _quote(self, candidate: Candidate) -> Quote:
        if self._masker is None:
            return Quote(candidate.text, candidate.id, candidate.words)
        text = self._masker.mask(candidate.context, candidate.start, candidate.end)
        id = self._masker.mask_id(candidate.id)
        words = candidate.words
        return Quote(
            text, candidate.id if id == str(candidate.id) else id, words if words in text else ""
        )


def _groups(
    tally: Tally,
    labels: Sequence[tuple[str, ...]],
    counts: Counts,
    earlier: Counts | None,
    quotes: Sequence[Quotes],
    quoter: _Quoter,
) -> list[Group]:
    groups = [_group(values, counts, at) for at, values in enumerate(labels)]
    changes, contrasts = _against_previous(counts, earlier), _against_rest(counts)
    for number, (topic, mentions) in enumerate(tally.topics.items()):
        phrases = counts.phrases(mentions)
        # A complaint that has stopped is a finding too.
        for at in np.flatnonzero(counts.posts[:, number] | changes[:, number]).tolist():
            group, own_phrases = groups[at], phrases.get(at, {})
            finding = Finding(
                group.values,
                *topic,
                Share.of(counts.posts.item(at, number), group.total),
                quoter.phrases(own_phrases.values()),
                quoter.quotes(quotes[number].get(at, ()), own_phrases),
                against_previous=_DIFFERENCES[changes.item(at, number)],
                against_rest=_DIFFERENCES[contrasts.item(at, number)],
            )
            if earlier and earlier.total[at]:
                finding.previous = Share.of(earlier.posts.item(at, number), earlier.total.item(at))
            group.findings.append(finding)
    for group in groups:
        group.findings.sort(key=Finding.rank)
    return groups


def _group(values: tuple[str, ...], counts: Counts, at: int) -> Group:
    total, ratings = counts.total.item(at), counts.ratings.item(at)
    shares = [Share.of(posts, total) for posts in counts.kinds[at].tolist()]
    return Group(
        values,
        total,
        counts.respondents.item(at),
        dict(zip(KINDS, shares, strict=True)),
        total - counts.with_remarks.item(at),
        counts.rating_sum.item(at) / ratings if ratings else None,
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
    best = {kept[0].text: kept[0] for group, kept in by_group.items() if kept and large[group]}
    if len(best) < KEPT:
        best = {one.text: one for group, kept in by_group.items() if large[group] for one in kept}
    return {0: list(best.values())}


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
