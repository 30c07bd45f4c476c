"""Opinion targets, as in task 3 of NLPCC 2012: a span of the post, and a polarity."""

from collections.abc import Callable, Iterable, Sequence

from subjx.evaluation.gold import GoldRow, Target
from subjx.evaluation.remarks import places
from subjx.evaluation.scores import plain
from subjx.learning import retrieval_scores
from subjx.results import Polarity, Remark, RemarkKind

Match = Callable[[Target, Target], bool]

_POLARITY: dict[RemarkKind, Polarity] = {
    "praise": "positive",
    "complaint": "negative",
    "request": "neutral",
}


def remark_targets(row: GoldRow, remarks: Iterable[Remark]) -> tuple[Target, ...]:
    """Each remark's target, where it stands nearest to the remark's words; each span once."""
    found: dict[tuple[int, int], Target] = {}
    for remark in remarks:
        if remark.target and (spans := places(row.text, remark.target)):
            _, start, end = min((abs(start - remark.start), start, end) for start, end in spans)
            target = Target(row.offset + start, row.offset + end, _POLARITY[remark.kind])
            found.setdefault((start, end), target)
    return tuple(found.values())


def _same_span(gold: Target, found: Target) -> bool:
    return (gold.start, gold.end) == (found.start, found.end)


def _overlap(gold: Target, found: Target) -> bool:
    return gold.start < found.end and found.start < gold.end


def _with_polarity(match: Match) -> Match:
    return lambda gold, found: match(gold, found) and gold.polarity == found.polarity


_MATCHES = {
    "strict": _same_span,
    "overlap": _overlap,
    "strict_with_polarity": _with_polarity(_same_span),
    "overlap_with_polarity": _with_polarity(_overlap),
}


def target_scores(
    gold: Sequence[Sequence[Target] | None], found: Sequence[Sequence[Target]]
) -> dict[str, dict[str, float]]:
    """P, R and F under each way to match. A target counts only in the sentence that judges it."""
    pairs = [(right, given) for right, given in zip(gold, found, strict=True) if right is not None]
    relevant, proposed = (sum(len(pair[side]) for pair in pairs) for side in (0, 1))
    return {
        name: {"n": relevant}
        | plain(retrieval_scores(sum(_hits(*pair, match) for pair in pairs), proposed, relevant))
        for name, match in _MATCHES.items()
    }


def _hits(gold: Sequence[Target], found: Sequence[Target], match: Match) -> int:
    """One found target matches one gold target at most, however long it is."""
    unmatched = sorted(gold, key=lambda target: target.end)
    for given in sorted(found, key=lambda target: target.end):
        if right := next((each for each in unmatched if match(each, given)), None):
            unmatched.remove(right)
    return len(gold) - len(unmatched)
