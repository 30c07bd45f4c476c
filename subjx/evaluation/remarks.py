"""Scores for remarks, needs and urgency.

Each function takes one gold value and one found value for each sentence. A sentence whose gold
value is None was not labelled, and is left out.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from subjx.chinese.training.example import GoldRemark
from subjx.learning import auc, ratio, retrieval_scores
from subjx.learning.metrics import Counts, Floats
from subjx.results import NEEDS, REMARK_KINDS, Remark

Span = tuple[int, int]


class _Tally:
    """For each item: in how many sentences it was found rightly, was found, and is in the gold."""

    def __init__(self, pairs: Iterable[tuple[Iterable[Hashable] | None, Iterable[Hashable]]]):
        self.hits, self.proposed, self.relevant = Counter[Any](), Counter[Any](), Counter[Any]()
        self.sentences = self.exact = 0
        for gold, found in pairs:
            if gold is not None:
                right, given = set(gold), set(found)
                self.hits.update(right & given)
                self.proposed.update(given)
                self.relevant.update(right)
                self.sentences += 1
                self.exact += right == given

    def scores(self, counts: Callable[[Any], bool] = lambda item: True) -> dict[str, float]:
        """P, R and F over the items that count, and `n`, their number in the gold."""
        hits, proposed, relevant = (
            sum(number for item, number in counter.items() if counts(item))
            for counter in (self.hits, self.proposed, self.relevant)
        )
        found = retrieval_scores(hits, proposed, relevant)
        return {"n": relevant} | {name: float(value) for name, value in found.items()}

    def each(self, items: Iterable[str]) -> dict[str, dict[str, float]]:
        return {item: self.scores(item.__eq__) for item in items}


def remark_scores(
    texts: Sequence[str],
    gold: Sequence[Sequence[GoldRemark] | None],
    found: Sequence[Sequence[Remark]],
) -> dict[str, Any]:
    """`pairs`: micro P, R and F of each sentence's set of (theme, kind); `themes`: by theme.

    Of the right pairs, `words_overlap` is the share whose words overlap the gold words, and
    `target_match` the share whose target overlaps the gold target or is absent like it. Both
    leave out a gold remark that gives no words. The found offsets must point into `texts`.
    """
    tally = _Tally(
        (None if right is None else map(_pair, right), map(_pair, given))
        for right, given in zip(gold, found, strict=True)
    )
    themes = sorted({theme for theme, _ in [*tally.relevant, *tally.proposed]})
    matched = list(_right_pairs(texts, gold, found))
    overlapping = sum(
        _overlap(places(text, right.words), [(given.start, given.end)])
        for text, right, given in matched
    )
    same_target = sum(
        _overlap(places(text, right.target), places(text, given.target))
        if right.target and given.target
        else not (right.target or given.target)
        for text, right, given in matched
    )
    return {
        "n": tally.sentences,
        "pairs": tally.scores(),
        "words_overlap": float(ratio(overlapping, len(matched))),
        "target_match": float(ratio(same_target, len(matched))),
        "themes": {theme: tally.scores(_has_theme(theme)) for theme in themes},
    }


def pair_counts(
    gold: Sequence[Sequence[GoldRemark] | None], found: Sequence[Sequence[Remark]]
) -> Counts:
    """For each sentence, its right, found and gold pairs: what an interval resamples."""
    counts = np.zeros((len(gold), 3), np.int64)
    for row, (right, given) in enumerate(zip(gold, found, strict=True)):
        if right is not None:
            relevant, proposed = set(map(_pair, right)), set(map(_pair, given))
            counts[row] = len(relevant & proposed), len(proposed), len(relevant)
    return counts


def pair_scores(counts: Counts) -> dict[str, Floats]:
    return retrieval_scores(*np.moveaxis(counts, -1, 0))


def kind_scores(
    gold: Sequence[Collection[str] | None], found: Sequence[Sequence[Remark]]
) -> dict[str, Any]:
    """P, R and F of finding the sentences that hold a `praise`, a `complaint` and a `request`.

    `gold` holds each sentence's kinds. `exact` is the share of sentences whose set is right.
    """
    tally = _Tally(zip(gold, ([each.kind for each in given] for given in found), strict=True))
    exact = float(ratio(tally.exact, tally.sentences))
    return {"n": tally.sentences, **tally.each(REMARK_KINDS), "exact": exact}


def need_scores(
    gold: Sequence[Collection[str] | None], found: Sequence[Collection[str]]
) -> dict[str, Any]:
    """P, R and F of finding the sentences with a `question`, `confusion` and `trouble`."""
    tally = _Tally(zip(gold, found, strict=True))
    return {"n": tally.sentences, **tally.each(NEEDS)}


def urgency_scores(gold: Sequence[bool | None], found: Sequence[float | None]) -> dict[str, float]:
    """The `auc` of urgency against needing a reply. A post that was not judged ranks last."""
    pairs = zip(gold, found, strict=True)
    known = [(needed, urgency or 0.0) for needed, urgency in pairs if needed is not None]
    truth, urgencies = [needed for needed, _ in known], [urgency for _, urgency in known]
    return {"n": len(known), "needs_reply": sum(truth), "auc": auc(truth, urgencies)}


def _pair(remark: GoldRemark | Remark) -> tuple[str, str]:
    return remark.theme, remark.kind


def _has_theme(theme: str) -> Callable[[tuple[str, str]], bool]:
    return lambda pair: pair[0] == theme


def _right_pairs(
    texts: Sequence[str],
    gold: Sequence[Sequence[GoldRemark] | None],
    found: Sequence[Sequence[Remark]],
) -> Iterator[tuple[str, GoldRemark, Remark]]:
    """Only the first remark of each pair on either side, so that repeating one gains nothing."""
    for text, right, given in zip(texts, gold, found, strict=True):
        first = {_pair(remark): remark for remark in reversed(given)}
        for remark in right or ():
            if (match := first.pop(_pair(remark), None)) and remark.words:
                yield text, remark, match


def places(text: str, words: str) -> list[Span]:
    """Labels give words without offsets, so each place where they stand may be the one meant."""
    return [(at, at + len(words)) for at in range(len(text)) if text.startswith(words, at)]


def _overlap(first: Sequence[Span], second: Sequence[Span]) -> bool:
    return any(start < stop and begin < end for start, end in first for begin, stop in second)
