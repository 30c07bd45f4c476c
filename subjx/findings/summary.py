"""Turns a tally into findings: ranked, compared, quoted and masked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta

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
from subjx.findings.quotes import Candidate, choose
from subjx.findings.statistics import differences
from subjx.findings.tally import NO_ANSWER, UNJUDGED, Tally

FEW_RESPONDENTS = 5
"""In a group with fewer than this, a quote could give its writer away."""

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
    groups = _groups(tally, labels, counts, earlier, tally.quotes, quoter)
    if tally.scope.by or not groups:
        quotes = _pooled_quotes(tally, counts)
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
        self._wordings: dict[str, str] = {}

    def phrases(self, counts: Iterable[PhraseCount]) -> list[PhraseCount]:
        if self._masker is None:
            return list(counts)
        return [PhraseCount(self._masked(self._masker, text), posts) for text, posts in counts]

    def _masked(self, masker: Masker, wording: str) -> str:
        if wording not in self._wordings:
            self._wordings[wording] = masker.mask(wording)
        return self._wordings[wording]

    def quotes(self, kept: Sequence[Candidate], phrases: dict[int, PhraseCount]) -> list[Quote]:
        common = (key for key, count in phrases.items() if count.posts > 1)
        return list(map(self._quote, choose(kept, common)))

    def _quote(self, candidate: Candidate) -> Quote:
        if self._masker is None:
            return Quote(candidate.text, candidate.id, candidate.words)
        text = self._masker.mask(candidate.context, candidate.start, candidate.end)
        id = self._masker.mask_id(candidate.id)
        words = candidate.words if candidate.words in text else ""
        return Quote(text, candidate.id if id == str(candidate.id) else id, words)


def _groups(
    tally: Tally,
    labels: Sequence[tuple[str, ...]],
    counts: Counts,
    earlier: Counts | None,
    quotes: dict[tuple[int, int], list[Candidate]],
    quoter: _Quoter,
) -> list[Group]:
    groups = [_group(values, counts, at) for at, values in enumerate(labels)]
    topics, phrases = list(tally.topics), counts.phrases()
    changes, contrasts = _against_previous(counts, earlier), _against_rest(counts)
    # A complaint that has stopped is a finding too.
    for at, topic in np.argwhere((counts.posts > 0) | (changes != 0)).tolist():
        group, own_phrases = groups[at], phrases.get((at, topic), {})
        finding = Finding(
            group.values,
            *topics[topic],
            Share.of(counts.posts.item(at, topic), group.total),
            quoter.phrases(own_phrases.values()),
            quoter.quotes(quotes.get((at, topic), ()), own_phrases),
            against_previous=_DIFFERENCES[changes.item(at, topic)],
            against_rest=_DIFFERENCES[contrasts.item(at, topic)],
        )
        if earlier and earlier.total[at]:
            finding.previous = Share.of(earlier.posts.item(at, topic), earlier.total.item(at))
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


def _pooled_quotes(tally: Tally, counts: Counts) -> dict[tuple[int, int], list[Candidate]]:
    """The quotes for all groups together, which are never from a group too small to quote."""
    pooled: dict[tuple[int, int], dict[str, Candidate]] = {}
    large = (counts.respondents >= FEW_RESPONDENTS).tolist()
    for (group, topic), kept in tally.quotes.items():
        if large[group]:
            pooled.setdefault((0, topic), {}).update((one.text, one) for one in kept)
    return {cell: list(kept.values()) for cell, kept in pooled.items()}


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
