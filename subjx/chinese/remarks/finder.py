"""Finds the remarks and needs of analysed sentences."""

import math
from collections.abc import Mapping, Sequence
from itertools import compress, product
from typing import NamedTuple

import numpy as np

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, Floats, Ints, logistic
from subjx.chinese.keys import KeyedWeights
from subjx.chinese.remarks.choosing import LEAST_KIND, Chosen, choose_remarks
from subjx.chinese.remarks.clauses import Clauses, find_clauses
from subjx.chinese.remarks.corrected import (
    Correction,
    correct_needs,
    correct_remarks,
    corrections_for,
    sentence_keys,
)
from subjx.chinese.remarks.headings import Section
from subjx.chinese.remarks.scoring import (
    Scorer,
    Scores,
    kind_probabilities,
    theme_probabilities,
)
from subjx.chinese.remarks.spans import find_spans
from subjx.chinese.remarks.themes import Themes
from subjx.chinese.remarks.urgency import Signs
from subjx.results import NEEDS, REMARK_KINDS, Need, Remark

_LEAST_KIND_SCORE = math.log(LEAST_KIND)
"""A kind that scores less is less likely than LEAST_KIND."""
_NEED_BITS = np.array([4, 2, 1])
_NEEDS_BY_BITS = [tuple(compress(NEEDS, held)) for held in product((0, 1), repeat=len(NEEDS))]


class Found(NamedTuple):
    skipped: Bools
    clauses: Clauses
    scores: Scores
    kind_chances: Floats
    """For each clause."""
    need_chances: Floats
    """For each sentence."""
    chosen: Chosen
    learned: Ints
    """For each remark, the likeliest of the model's themes that its theme includes."""
    corrections: Mapping[int, Correction]
    """For the sentences whose labels the model keeps."""

    def signs(self, analysis: Analysis, posts: Sequence[int]) -> Signs:
        """What urgency needs, given each sentence's post."""
        kinds = np.maximum.reduceat(self.kind_chances, self.clauses.firsts)
        chances = np.concatenate([self.need_chances, kinds], axis=1)
        judged = (~self.skipped).nonzero()[0]
        columns = (posts, chances, analysis.sizes, self.scores.urgency)
        return Signs._make(np.take(values, judged, axis=0) for values in columns)


class RemarkFinder:
    def __init__(self, weights: KeyedWeights, themes: Themes) -> None:
        self.scorer = Scorer(weights)
        self.themes = themes
        self._corrections = weights.content["corrections"]

    def find(self, analysis: Analysis, sections: Sequence[Section], skipped: Bools) -> Found:
        clauses = find_clauses(analysis, sections)
        scores = self.scorer.score(analysis, clauses, sections, _LEAST_KIND_SCORE)
        speaks = np.logical_or.reduceat(clauses.meaningful, clauses.starts)
        speaks &= ~(clauses.is_label | skipped.take(clauses.sentence_of))
        kind_chances = kind_probabilities(scores.kinds) * speaks[:, None]
        need_chances = logistic(scores.needs) * ~skipped[:, None]

        candidates, kinds = (kind_chances > LEAST_KIND).nonzero()
        themes = self.themes.merged(theme_probabilities(scores.themes.take(candidates, axis=0)))
        if (by_phrase := self.themes.by_phrase(analysis, clauses)) is not None:
            phrased = (by_phrase.take(candidates) >= 0).nonzero()[0]
            themes[phrased] = 0
            themes[phrased, by_phrase.take(candidates[phrased])] = 1
        chosen = choose_remarks(
            candidates,
            kinds,
            kind_chances[candidates, kinds],
            themes,
            clauses.sentence_of,
            self.scorer.unkeyed["remark cuts"],
        )
        corrections = {}
        if self._corrections:
            keys = sentence_keys(analysis, clauses, sections)
            corrections = corrections_for(keys, self._corrections)
            correct_needs(need_chances, corrections)
            themes_known = self.scorer.theme_names, self.themes.number_of
            chosen = correct_remarks(chosen, corrections, clauses, *themes_known)
        included = self.themes.number_of == chosen.theme[:, None]
        learned = (scores.themes.take(chosen.clause, axis=0) + 1000 * included).argmax(axis=1)
        return Found(
            skipped, clauses, scores, kind_chances, need_chances, chosen, learned, corrections
        )

    def needs(self, found: Found) -> list[list[Need]]:
        bits = (found.need_chances > self.scorer.unkeyed["need cuts"]) @ _NEED_BITS
        return [[*_NEEDS_BY_BITS[held]] for held in bits.tolist()]

    def remarks(
        self, analysis: Analysis, found: Found, texts: Sequence[str], starts: Sequence[int]
    ) -> list[list[Remark]]:
        """Each sentence's remarks, given its text as it is shown and its start in its post."""
        remarks: list[list[Remark]] = [[] for _ in texts]
        chosen, names = found.chosen, self.themes.names
        if not len(chosen.clause):
            return remarks
        sentences = found.clauses.sentence_of.take(chosen.clause)
        learned = chosen._replace(theme=found.learned)
        spans = find_spans(self.scorer, found.scores, analysis, found.clauses, learned)
        for sentence, theme, kind, probability, start, end, target_start, target_end in zip(
            sentences.tolist(),
            chosen.theme.tolist(),
            chosen.kind.tolist(),
            chosen.probability.round(3).tolist(),
            *(np.array(spans) - analysis.offsets().take(sentences)).tolist(),
            strict=True,
        ):
            text, offset = texts[sentence], starts[sentence]
            remarks[sentence].append(
                Remark(
                    names[theme],
                    REMARK_KINDS[kind],
                    text[target_start:target_end] or None,
                    text[start:end],
                    offset + start,
                    offset + end,
                    probability,
                )
            )
        return remarks
