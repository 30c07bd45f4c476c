"""Lists every entry behind a remark, a need or an urgency. The weights add up to the score."""

from collections.abc import Sequence

import numpy as np

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Floats, logistic
from subjx.chinese.keys import name_entry
from subjx.chinese.remarks import scoring
from subjx.chinese.remarks.choosing import LEAST_KIND, LEAST_PAIR
from subjx.chinese.remarks.clauses import (
    GAPPED,
    PHRASE,
    TEMPLATES,
    THEME_TEMPLATES,
    feature_keys,
)
from subjx.chinese.remarks.finder import Found, RemarkFinder
from subjx.chinese.remarks.headings import ASKS, Section
from subjx.chinese.remarks.scoring import Table
from subjx.chinese.remarks.urgency import CLUES, PostSigns
from subjx.results import NEEDS, REMARK_KINDS, Evidence, Reason

_WORDS_BACK = {PHRASE: 1, GAPPED: 2}
_CORRECTION = Evidence("correction", "your label for this sentence", "", 0.0)


class RemarkExplainer:
    """Reads the scores that gave the verdicts on one analysed sentence."""

    def __init__(
        self, finder: RemarkFinder, analysis: Analysis, found: Found, sections: Sequence[Section]
    ) -> None:
        self._scorer, self._themes = finder.scorer, finder.themes
        self._analysis, self._found, self._clauses = analysis, found, found.clauses
        self._keys = feature_keys(analysis, found.clauses)
        self._asks, self._about = scoring.heading_numbers(
            found.clauses, sections, self._scorer.theme_names
        )
        self._places_in_answer = scoring.places_in_answer(found.clauses)
        self._by_phrase = self._themes.by_phrase(analysis, found.clauses)

    def reasons(self) -> list[Reason]:
        """The kind and theme of each clause that adds to a remark, and then each need."""
        found = self._found
        corrected = found.corrections.get(0, {})
        reasons: dict[tuple[int, str], Reason] = {}
        chosen = found.chosen
        for kind, theme, learned in zip(chosen.kind, chosen.theme, found.learned, strict=True):
            if "remarks" in corrected:
                subject = f"{self._themes.names[theme]} {REMARK_KINDS[kind]}"
                reasons[0, subject] = _reason(subject, "", 1, [_CORRECTION])
                continue
            for clause in (found.kind_chances[:, kind] > LEAST_KIND).nonzero()[0].tolist():
                kind_chance = found.kind_chances[clause, kind]
                themes = self._theme_reasons(clause, theme, learned)
                if kind_chance * sum(each.probability for each in themes) > LEAST_PAIR:
                    for reason in (self._kind_reason(clause, kind), *themes):
                        reasons[clause, reason.subject] = reason
        held = found.need_chances[0] > self._scorer.unkeyed["need cuts"]
        return [*reasons.values(), *map(self._need_reason, held.nonzero()[0].tolist())]

    def urgency_entries(self, scale: float) -> list[Evidence]:
        return self._entries(self._scorer.kinds, [(scoring.FOR_URGENCY, scale)])

    def _kind_reason(self, clause: int, kind: int) -> Reason:
        clauses, scorer = self._clauses, self._scorer
        clause_of = clauses.clause_of
        scales = clauses.scales.take(clause_of)
        shares = [
            (scoring.OWN.start + kind, scales * (clause_of == clause)),
            (scoring.FOR_NEXT.start + kind, scales * (clause_of == clause - 1)),
            (scoring.FOR_PREVIOUS.start + kind, scales * (clause_of == clause + 1)),
            (scoring.FOR_SENTENCE.start + kind, clauses.sentence_scales[0]),
        ]
        evidence = [_bias("every clause", scorer.unkeyed["kind bias"][kind])]
        evidence += self._entries(scorer.kinds, shares)
        if (asks := self._asks[clause]) >= 0:
            place = self._places_in_answer[clause]
            name = f"asks for {ASKS[asks]}"
            bias = scorer.unkeyed["heading bias"][asks, place, kind]
            share = [(asks * len(REMARK_KINDS) + kind, shares[0][1])]
            evidence.append(_bias(f"{name}: {scoring.PLACES_IN_ANSWER[place]}", bias, "heading"))
            evidence += [
                each._replace(kind="heading", entry=f"{name}: {each.entry}")
                for each in self._entries(scorer.headings, share)
            ]
        chance = self._found.kind_chances[clause, kind]
        return _reason(REMARK_KINDS[kind], self._text(clause), chance, evidence)

    def _theme_reasons(self, clause: int, theme: int, likeliest: int) -> list[Reason]:
        """One for the theme, or for each likely theme of the model's that a user's includes."""
        if self._by_phrase is not None and self._by_phrase[clause] >= 0:
            phrase = [_bias("in the file of themes", 0, "phrase")]
            chance = self._by_phrase[clause] == theme
            return [_reason(self._themes.names[theme], self._text(clause), chance, phrase)]
        [chances] = scoring.theme_probabilities(self._found.scores.themes[clause, None])
        return [
            _reason(
                self._scorer.theme_names[learned],
                self._text(clause),
                chances[learned],
                self._theme_evidence(clause, learned),
            )
            for learned in (self._themes.number_of == theme).nonzero()[0].tolist()
            if learned == likeliest or chances[learned] > LEAST_PAIR
        ]

    def _theme_evidence(self, clause: int, theme: int) -> list[Evidence]:
        clauses, scorer = self._clauses, self._scorer
        clause_of = clauses.clause_of
        share = (clause_of == clause) + scoring.THEME_FROM_SENTENCE
        share += (clause_of == clause - 1) * scoring.THEME_FROM_PREVIOUS
        shares = [(theme, share * clauses.scales.take(clause_of))]
        evidence = [_bias("every clause", scorer.unkeyed["theme bias"][theme])]
        if self._about[clause] == theme:
            bonus = float(scorer.unkeyed["heading's theme"])
            evidence.append(_bias(f"is about {scorer.theme_names[theme]}", bonus, "heading"))
        return evidence + self._entries(scorer.themes, shares, THEME_TEMPLATES)

    def _need_reason(self, need: int) -> Reason:
        if "needs" in self._found.corrections.get(0, {}):
            return _reason(NEEDS[need], "", 1, [_CORRECTION])
        shares = [(scoring.FOR_NEEDS.start + need, self._clauses.sentence_scales[0])]
        evidence = [_bias("every sentence", self._scorer.unkeyed["need bias"][need])]
        evidence += self._entries(self._scorer.kinds, shares)
        return _reason(NEEDS[need], "", self._found.need_chances[0, need], evidence)

    def _entries(
        self,
        table: Table,
        shares: Sequence[tuple[int, Floats | float]],
        templates: int = len(TEMPLATES),
    ) -> list[Evidence]:
        """The entries that weigh. Each share is a column, and what it counts for each word."""
        rows = table.rows.take(self._found.scores.places[:templates], axis=0)
        weights = np.sum(
            [rows[:, :, number] * table.units[number] * share for number, share in shares], axis=0
        )
        return [
            Evidence(
                *name_entry(self._keys[template, word], TEMPLATES, self._scorer.words),
                self._matched_text(template, word),
                float(weights[template, word]),
            )
            for word, template in np.argwhere(weights.T).tolist()
        ]

    def _matched_text(self, template: int, word: int) -> str:
        if template in _WORDS_BACK:
            return self._analysis.span(word - _WORDS_BACK[template], word)
        return self._analysis.cue_at(word)

    def _text(self, clause: int) -> str:
        start = self._clauses.starts[clause]
        return self._analysis.span(start, start + self._clauses.sizes[clause] - 1)


def urgency_reason(
    signs: PostSigns, clue_weights: Floats, sentences: Sequence[RemarkExplainer]
) -> Reason:
    """For the one post in `signs`, given its sentences that were judged."""
    clues = zip(CLUES, signs.clues[0] * clue_weights, strict=True)
    evidence = [_bias(name, weight, "post") for name, weight in clues]
    for sentence in sentences:
        evidence += sentence.urgency_entries(signs.scale[0])
    return _reason("urgency", "", logistic(signs.scores(clue_weights))[0], evidence)


def _reason(subject: str, clause: str, probability: float, evidence: list[Evidence]) -> Reason:
    score = sum(each.weight for each in evidence)
    ranked = sorted(evidence, key=lambda each: -abs(each.weight))
    return Reason(subject, clause, score, float(probability), ranked)


def _bias(entry: str, weight: float, kind: str = "bias") -> Evidence:
    return Evidence(kind, entry, "", float(weight))
