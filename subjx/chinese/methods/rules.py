"""Wang & Li's classifiers: rules 1 to 3, their baseline, and the POS patterns."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

import numpy as np

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, Floats, Ints
from subjx.chinese.methods.decision import Decision
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.knowledge import WORD_KINDS, Knowledge
from subjx.chinese.vocabulary.patterns import PatternMatcher, windows
from subjx.chinese.words import grade_code, grade_name
from subjx.learning import binary_scores
from subjx.results import INTENSITIES, Evidence


class Quota(NamedTuple):
    """A sentence is subjective when it has `count` words of at least `intensity`."""

    words: int
    intensity: str


Rule = Mapping[str, Quota]
"""A quota for each kind of word that the rule counts."""

RULE_KINDS = {"rule1": WORD_KINDS[:1], "rule2": WORD_KINDS[1:], "rule3": WORD_KINDS}
FIXED_RULES = {
    "baseline": dict.fromkeys(WORD_KINDS, Quota(1, "low")),
    "rule3-both": dict.fromkeys(WORD_KINDS, Quota(1, "medium")),
}
"""The rules that training does not fit."""
_QUOTAS_TRIED = [Quota(count, intensity) for intensity in INTENSITIES[1:] for count in range(1, 5)]


def _counted(analysis: Analysis, kind: str, quota: Quota) -> Bools:
    grades = analysis.columns[column.GRADE]
    lowest = grade_code(kind, INTENSITIES.index(quota.intensity))
    return (grades >= lowest) & (grades <= grade_code(kind, 2))


def _progress(analysis: Analysis, kind: str, quota: Quota) -> Floats:
    counts = np.add.reduceat(_counted(analysis, kind, quota), analysis.starts, dtype=np.int64)
    return counts / quota.words


def fit_rules(analysis: Analysis, subjective: Bools) -> dict[str, Rule]:
    """For each rule, the counts and intensity cuts with the best macro-F1."""
    met = {
        (kind, quota): _progress(analysis, kind, quota) >= 1
        for kind, quota in product(WORD_KINDS, _QUOTAS_TRIED)
    }

    def quality(rule: Rule) -> float:
        found = np.any([met[item] for item in rule.items()], axis=0)
        return float(binary_scores(subjective, found)["macro_f1"])

    return {
        name: max(
            (
                dict(zip(kinds, quotas, strict=True))
                for quotas in product(_QUOTAS_TRIED, repeat=len(kinds))
            ),
            key=quality,
        )
        for name, kinds in RULE_KINDS.items()
    }


class RuleMethod:
    """The score is how far a sentence gets towards its nearest quota, or if it `needs_all`,
    towards its farthest."""

    cutoff = 1.0

    def __init__(self, rule: Rule, needs_all: bool = False) -> None:
        self._rule = rule
        self._pick = np.argmin if needs_all else np.argmax
        self._combine = np.min if needs_all else np.max

    def decide(self, analysis: Analysis) -> Decision:
        scores = self._combine(self._progress(analysis), axis=0)
        counted = np.logical_or.reduce([_counted(analysis, *item) for item in self._rule.items()])
        credit = counted * (analysis.columns[column.INTENSITY] + 2.0)
        return Decision(scores, scores >= self.cutoff, credit, np.zeros_like(analysis.joins_next))

    def evidence(self, analysis: Analysis) -> list[Evidence]:
        """Every counted word. One kind of word makes the score, so the other's weigh nothing."""
        grades, deciding = analysis.columns[column.GRADE], self._pick(self._progress(analysis))
        return [
            Evidence(
                "intensity",
                grade_name(grades[word]) + " (the other kind decides)" * bool(number != deciding),
                analysis.span(word, word),
                1 / quota.words if number == deciding else 0.0,
            )
            for number, (kind, quota) in enumerate(self._rule.items())
            for word in _counted(analysis, kind, quota).nonzero()[0].tolist()
        ]

    def _progress(self, analysis: Analysis) -> list[Floats]:
        return [_progress(analysis, *item) for item in self._rule.items()]


class PatternMethod:
    """The score is the number of places where a pattern ends."""

    cutoff = 1.0

    def __init__(self, knowledge: Knowledge) -> None:
        self._patterns = knowledge.patterns
        self._matcher = PatternMatcher(self._patterns)
        slots = [pattern.slots for pattern in self._patterns]
        self._lengths = np.array([0, *map(len, slots)])
        self._opens_with_adverb = np.array([False, *(found[-1][1] for found in slots)])
        self._precisions = np.array([0.0, *(pattern.precision for pattern in self._patterns)])

    def decide(self, analysis: Analysis) -> Decision:
        found = self._matcher.match(analysis.columns[column.COARSE])
        scores = np.add.reduceat(found > 0, analysis.starts, dtype=np.float64)
        firsts, lasts = self._matches(analysis, found)
        depth = np.bincount(firsts, minlength=len(found)) - np.bincount(lasts, minlength=len(found))
        joins_next = (depth.cumsum() > 0).astype(np.int64)
        return Decision(scores, scores >= self.cutoff, self._precisions.take(found), joins_next)

    def evidence(self, analysis: Analysis) -> list[Evidence]:
        found = self._matcher.match(analysis.columns[column.COARSE])
        return [
            Evidence(
                "pattern", self._patterns[found[last] - 1].tags, analysis.span(first, last), 1.0
            )
            for first, last in zip(*self._matches(analysis, found), strict=True)
        ]

    def _matches(self, analysis: Analysis, by_word: Ints) -> tuple[Ints, Ints]:
        """The first and last word of each match."""
        positions, _ = windows(analysis.columns[column.COARSE])
        found = by_word.take(positions)
        ends = found.nonzero()[0]
        firsts = positions.take(ends + 1 - self._lengths.take(found[ends]))
        return firsts - self._opens_with_adverb.take(found[ends]), positions.take(ends)
