"""Labelled sentences, and what each of their clauses should be found to hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, Floats, Ints
from subjx.chinese.remarks.clauses import Clauses
from subjx.chinese.remarks.scoring import Scores
from subjx.chinese.training.example import Example, GoldRemark
from subjx.results import NEEDS, REMARK_KINDS


class Mark(NamedTuple):
    """A remark at its place in a sentence. Words or a target that are not known have no length."""

    theme: str
    kind: str
    """Empty if the sentence only teaches the theme."""
    start: int = 0
    end: int = 0
    target_start: int = 0
    target_end: int = 0
    certainty: float = 1.0


class Lesson(NamedTuple):
    text: str
    marks: Sequence[Mark] | None
    """None where they were not labelled; the same holds for `needs`."""
    needs: Sequence[float] | None
    """The probability of each need."""
    weight: float = 1.0
    group: str | None = None
    question: str = ""
    teaches_spans: bool = True

    @classmethod
    def of(cls, example: Example) -> "Lesson":
        text, remarks, needs = example.text, example.remarks, example.needs
        return cls(
            text,
            None if remarks is None else [_placed(remark, text) for remark in remarks],
            None if needs is None else [float(need in needs) for need in NEEDS],
            example.weight,
            example.group,
            example.question,
        )


def _placed(remark: GoldRemark, text: str) -> Mark:
    start = text.find(remark.words) if remark.words else -1
    if start < 0:
        return Mark(remark.theme, remark.kind)
    end, target = start + len(remark.words), remark.target or ""
    # A target that is named twice is the mention nearest before the words.
    found = text.rfind(target, 0, end) if target in text[:end] else text.find(target)
    return Mark(
        remark.theme, remark.kind, start, end, *((found, found + len(target)) * (found >= 0))
    )


class Marks(NamedTuple):
    """Every mark of every lesson, as columns. Offsets are into the analysed text."""

    sentence: Ints
    theme: Ints
    kind: Ints
    """-1 for none."""
    start: Ints
    end: Ints
    target_start: Ints
    target_end: Ints
    certainty: Floats

    @classmethod
    def of(cls, lessons: Sequence[Lesson], analysis: Analysis, themes: Sequence[str]) -> "Marks":
        kinds = {"": -1} | {str(kind): number for number, kind in enumerate(REMARK_KINDS)}
        rows = [
            (sentence, themes.index(theme), kinds[kind], *rest)
            for sentence, lesson in enumerate(lessons)
            for theme, kind, *rest in lesson.marks or ()
        ]
        table = np.array(rows, float).reshape(-1, len(cls._fields)).T
        numbers = table[:-1].astype(np.int64)
        numbers[3:] += analysis.offsets().take(numbers[0])
        return cls._make([*numbers, table[-1]])

    def clauses(self, analysis: Analysis, clauses: Clauses, scores: Scores) -> Ints:
        """A remark is in the clause where its words end, else in the one that suits it best."""
        found = clauses.clause_of.take(analysis.ends.searchsorted(self.end))
        stops = np.append(clauses.firsts[1:], len(clauses.starts))
        for mark in (self.start == self.end).nonzero()[0].tolist():
            own = slice(clauses.firsts[self.sentence[mark]], stops[self.sentence[mark]])
            fit = scores.themes[own, self.theme[mark]] + scores.kinds[own, self.kind[mark]] / 2
            found[mark] = own.start + np.argmax(fit + np.log(clauses.sizes[own]))
        return found

    def only(self, kept: Bools) -> "Marks":
        return Marks._make(values[kept] for values in self)


def clause_targets(count: int, clauses: Ints, classes: Ints, width: int, chances: Floats) -> Floats:
    """For each of `count` clauses, how surely it holds each class."""
    targets = np.zeros((count, width))
    np.maximum.at(targets, (clauses, classes), chances)
    return targets
