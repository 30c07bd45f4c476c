"""Fits each of the remarks' tables to lessons, as a change to the weights that it already has."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy import sparse

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Floats
from subjx.chinese.remarks import scoring
from subjx.chinese.remarks.choosing import Chosen
from subjx.chinese.remarks.clauses import CONTEXT, MARK, WORD, Clauses
from subjx.chinese.remarks.corrected import sentence_keys
from subjx.chinese.remarks.headings import ASKS, Section
from subjx.chinese.remarks.scoring import Scorer, Scores
from subjx.chinese.remarks.spans import candidate_words
from subjx.chinese.training.logistic import fit_logistic
from subjx.chinese.training.remarks.design import Design, Matrix, selecting
from subjx.chinese.training.remarks.lessons import Lesson, Marks, clause_targets
from subjx.chinese.training.remarks.tables import Tables
from subjx.chinese.vocabulary import column
from subjx.results import NEEDS, REMARK_KINDS

# The prior variance of each sort of weight.
_OWN, _AROUND, _THEME, _NEED, _HEADING, _SPAN, _BIAS = 0.4, 0.05, 1.0, 0.6, 0.4, 0.15, 30.0
_FIRMNESS = 0.1
"""What each earlier use of an entry adds to the precision of its prior."""
_LEAST_CERTAINTY = 0.3
_STEPS = 45
_PLAIN = (WORD, CONTEXT)
"""The templates that reach beyond their clause."""


class Block(NamedTuple):
    """Some columns of a design, with the weights that they stand for."""

    matrix: Matrix
    weights: Floats
    """A view of the tables, with a row for each column, which `fit_blocks` changes in place."""
    precisions: Floats
    traits: Matrix | None = None
    variance: float = 0.0


def scores_of(blocks: Sequence[Block]) -> Floats:
    return np.sum([block.matrix @ block.weights for block in blocks], axis=0)


def fit_blocks(
    blocks: Sequence[Block], targets: Floats, row_weights: Floats, offsets: Floats | float = 0.0
) -> None:
    """With one more column of targets than of weights, the last is the class that scores zero."""
    rows = (row_weights > 0).nonzero()[0]
    if not len(rows):
        return
    width = blocks[0].weights.shape[1]
    scores = scores_of(blocks) + offsets
    scores = np.pad(scores[rows], ((0, 0), (0, targets.shape[1] - width)))
    # Each basis turns what is fitted into a change of weights, and leaves out the unused columns.
    bases, matrices, precisions = [], [], []
    for block in blocks:
        matrix = block.matrix[rows]
        used = np.bincount(matrix.indices, minlength=matrix.shape[1]).nonzero()[0]
        basis = selecting(used, matrix.shape[1]).T.tocsr()
        precisions.append(block.precisions[used])
        if block.traits is not None:
            basis = sparse.hstack([basis, block.traits], format="csr")
            precisions.append(np.full(block.traits.shape[1], 1 / block.variance))
        bases.append(basis)
        matrices.append(matrix @ basis)
    features = sparse.hstack(matrices, format="csr")
    del matrices
    found = fit_logistic(
        features, targets[rows], row_weights[rows], np.concatenate(precisions), scores, _STEPS
    )
    if targets.shape[1] > width:
        found = found[:, :-1] - found[:, -1:]
    changes = np.split(found, np.cumsum([basis.shape[1] for basis in bases[:-1]]))
    for block, basis, change in zip(blocks, bases, changes, strict=True):
        block.weights[:] += basis @ change


class Fitter:
    """Changes `tables` in place. With `traits`, entries that share a trait move together."""

    def __init__(
        self,
        tables: Tables,
        lessons: Sequence[Lesson],
        analysis: Analysis,
        clauses: Clauses,
        sections: Sequence[Section],
        traits: Matrix | None,
    ) -> None:
        self._tables, self._lessons, self.traits = tables, lessons, traits
        self._analysis, self._clauses, self._sections = analysis, clauses, sections
        self._design = Design(analysis, clauses, tables.keys)
        self._asks, self._about = scoring.heading_numbers(clauses, sections, tables.themes)
        self._weights = np.array([lesson.weight for lesson in lessons])
        labelled = np.array([_teaches_kinds(lesson) for lesson in lessons])
        self._clause_weights = (self._weights * labelled)[clauses.sentence_of] * ~clauses.is_label
        self._marks = Marks.of(lessons, analysis, tables.themes)
        _, scores = self._scored()
        self._clause_of_mark = self._marks.clauses(analysis, clauses, scores)

    def fit(self) -> None:
        if len(self._marks.sentence) or self._clause_weights.any():
            self._fit_kinds()
        if len(self._marks.sentence):
            self._fit_themes()
            self._fit_spans()
        self._fit_needs()
        self._tables.uses += self._design.sentences(scaled=False).T @ self._weights.clip(max=1)

    def keep_corrections(self) -> None:
        """Store each lesson's own remarks and needs, under a key that does not show its text."""
        clauses = self._clause_of_mark - self._clauses.firsts[self._marks.sentence]
        remaining = iter(clauses.tolist())
        keys = sentence_keys(self._analysis, self._clauses, self._sections)
        for key, lesson in zip(keys, self._lessons, strict=True):
            kept = self._tables.corrections[key] = dict(self._tables.corrections.get(key, {}))
            if lesson.needs is not None:
                kept["needs"] = list(compress(NEEDS, lesson.needs))
            if lesson.marks is not None:
                kept["remarks"] = [
                    [next(remaining), mark.kind, mark.theme] for mark in lesson.marks
                ]

    def _fit_kinds(self) -> None:
        """First without headings, and then what each sort of heading changes."""
        design, rows, unkeyed = self._design, self._tables.rows["kinds"], self._tables.unkeyed
        own, plain = design.clauses(), design.clauses(_PLAIN)
        whole = design.from_sentence @ design.sentences(_PLAIN)
        blocks = [
            self._bias(own.shape[0], unkeyed["kind bias"][None]),
            self._entries(own, rows[:, scoring.OWN], _OWN, self.traits),
            self._entries(design.from_previous @ plain, rows[:, scoring.FOR_NEXT], _AROUND),
            self._entries(
                design.from_previous.T.tocsr() @ plain, rows[:, scoring.FOR_PREVIOUS], _AROUND
            ),
            self._entries(whole, rows[:, scoring.FOR_SENTENCE], _AROUND),
        ]
        targets = self._kind_targets()
        fit_blocks(blocks, targets, self._clause_weights * (self._asks < 0))

        offsets = scores_of(blocks)
        places = selecting(scoring.places_in_answer(self._clauses), len(scoring.PLACES_IN_ANSWER))
        headings = np.split(self._tables.rows["headings"], len(ASKS), axis=1)
        for asks, weights in enumerate(headings):
            blocks = [
                Block(
                    places, unkeyed["heading bias"][asks], self._bias_precisions(places.shape[1])
                ),
                self._entries(own, weights, _HEADING, self.traits),
            ]
            fit_blocks(blocks, targets, self._clause_weights * (self._asks == asks), offsets)

    def _fit_themes(self) -> None:
        tables, marks = self._tables, self._marks
        wanted, numbers = np.unique(self._clause_of_mark, return_inverse=True)
        held = clause_targets(
            len(wanted), numbers, marks.theme, len(tables.themes), marks.certainty
        )
        certainty = held.max(axis=1)
        weights = self._weights[self._clauses.sentence_of[wanted]] * certainty
        about = self._about[wanted, None] == np.arange(len(tables.themes))
        blocks = [
            self._bias(len(wanted), tables.unkeyed["theme bias"][None]),
            self._entries(self._design.themes(wanted), tables.rows["themes"], _THEME, self.traits),
        ]
        fit_blocks(
            blocks,
            held / held.sum(axis=1, keepdims=True).clip(1e-9),
            weights * (certainty > _LEAST_CERTAINTY),
            about * tables.unkeyed["heading's theme"],
        )

    def _fit_needs(self) -> None:
        unlabelled = [0.0] * len(NEEDS)
        targets = np.array([lesson.needs or unlabelled for lesson in self._lessons])
        weights = self._weights * [lesson.needs is not None for lesson in self._lessons]
        sentences, rows = self._design.sentences(), self._tables.rows["kinds"][:, scoring.FOR_NEEDS]
        for need in range(len(NEEDS)):
            own = slice(need, need + 1)
            blocks = [
                self._bias(len(targets), self._tables.unkeyed["need bias"][None, own]),
                self._entries(sentences, rows[:, own], _NEED, self.traits),
            ]
            fit_blocks(blocks, targets[:, own], weights)

    def _fit_spans(self) -> None:
        """After the kinds and themes, as a word's weights for those are among its clues."""
        analysis, clauses, marks = self._analysis, self._clauses, self._marks
        exact = np.array([lesson.teaches_spans for lesson in self._lessons])[marks.sentence]
        exact &= (marks.end > marks.start) & (marks.kind >= 0)
        marks = marks.only(exact)
        chosen = Chosen(self._clause_of_mark[exact], marks.kind, marks.theme, marks.certainty)
        found = candidate_words(*self._scored(), clauses, chosen)
        words, entries = found.words, self._design.words()
        ends = analysis.ends[words]
        begins = ends - analysis.columns[column.LENGTH, words]
        is_word = clauses.parts[words] != MARK
        following = selecting(words + 1, entries.shape[0], is_word) @ entries
        rows, clues = self._tables.rows["spans"], self._tables.unkeyed["span clues"]
        spans = ((marks.start, marks.end), (marks.target_start, marks.target_end))
        for side, (start, end) in enumerate(spans):
            inside = np.maximum(begins, start[found.remark_of]) < np.minimum(
                ends, end[found.remark_of]
            )
            blocks = [
                Block(
                    Matrix(found.clues.T, dtype=np.float32),
                    clues[side, :, None],
                    self._bias_precisions(3),
                ),
                self._entries(entries[words], rows[:, side, None], _SPAN * 2, self.traits),
                self._entries(following, rows[:, 2 + side, None], _SPAN),
            ]
            fit_blocks(
                blocks,
                inside[:, None] * 1.0,
                self._weights[marks.sentence][found.remark_of] * is_word,
            )

    def _kind_targets(self) -> Floats:
        """A column for each kind, and one for no remark."""
        marks, kinded = self._marks, self._marks.kind >= 0
        held = clause_targets(
            len(self._clauses.starts),
            self._clause_of_mark[kinded],
            marks.kind[kinded],
            len(REMARK_KINDS),
            marks.certainty[kinded],
        )
        held = np.column_stack([held, 1 - held.max(axis=1)])
        return held / held.sum(axis=1, keepdims=True)

    def _scored(self) -> tuple[Scorer, Scores]:
        scorer = Scorer(self._tables.stored())
        return scorer, scorer.score(self._analysis, self._clauses, self._sections)

    def _entries(
        self, matrix: Matrix, weights: Floats, variance: float, traits: Matrix | None = None
    ) -> Block:
        precisions = 1 / variance + self._tables.uses * _FIRMNESS
        return Block(matrix, weights, precisions, traits, variance)

    def _bias(self, count: int, weights: Floats) -> Block:
        return Block(selecting(np.zeros(count, np.int64), 1), weights, self._bias_precisions(1))

    def _bias_precisions(self, count: int) -> Floats:
        return np.full(count, 1 / _BIAS + self._tables.uses.max(initial=0) * _FIRMNESS)


def _teaches_kinds(lesson: Lesson) -> bool:
    return lesson.marks is not None and all(mark.kind for mark in lesson.marks)
