"""NTCIR's ways to make one gold answer out of several annotators' votes."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from subjx.evaluation.gold.labels import Vote
from subjx.results import Polarity

STANDARDS = ("lenient", "strict", "strict-all")


class Answer(NamedTuple):
    subjective: bool
    polarity: Polarity | None = None
    polarity_scored: bool = True
    """False for an opinion whose polarity is not given, or is disputed under `strict`."""


def settle(votes: Sequence[Vote], standard: str) -> Answer | None:
    """The answer under a standard, or None for a sentence that the standard does not score.

    `lenient` needs more than half of the votes, so an even split is objective.
    """
    opinions = [vote for vote in votes if vote.subjective]
    if standard == "strict" and 0 < len(opinions) < len(votes):
        return None
    needed = len(votes) // 2 + 1 if standard == "lenient" else len(votes)
    if len(opinions) < needed:
        return Answer(False)
    polarities = Counter(vote.polarity for vote in opinions if vote.polarity)
    if not polarities:
        return Answer(True, polarity_scored=False)
    if standard != "lenient" and len(polarities) > 1:
        return Answer(True, polarity_scored=standard == "strict-all")
    return Answer(True, _commonest(polarities))


def _commonest(polarities: Counter[Polarity]) -> Polarity:
    """In a tie, neutral yields to a side, and the two sides cancel out."""
    most = max(polarities.values())
    sides = [side for side, count in polarities.items() if count == most and side != "neutral"]
    return sides[0] if len(sides) == 1 else "neutral"
