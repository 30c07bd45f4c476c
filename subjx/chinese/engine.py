"""From posts to verdicts: split, analyse, decide, and find the remarks."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from subjx.chinese.analysis import Analyser, Analysis
from subjx.chinese.arrays import Bools, constant, logistic
from subjx.chinese.cues import pick_cues
from subjx.chinese.methods.decision import Decision, Method
from subjx.chinese.placing import place_sentences
from subjx.chinese.remarks.explaining import RemarkExplainer, urgency_reason
from subjx.chinese.remarks.finder import Found, RemarkFinder
from subjx.chinese.remarks.headings import Section, find_sections, sections_within
from subjx.chinese.remarks.urgency import PostSigns, Signs, post_signs
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.chinese.vocabulary.lexicon import Entry
from subjx.errors import InputError
from subjx.parallel.batching import BATCH_SIZE, batched_by_size
from subjx.results import (
    POLARITIES,
    Explanation,
    Frame,
    Judged,
    Label,
    Sentence,
    Verdicts,
    no_verdicts,
)

LONGEST_SENTENCE = 2_000_000
_PART_SIZE = 2 * BATCH_SIZE
_ZERO, _ONE, _PLACES = constant(0), constant(1), constant(1e4)
_LABELS: tuple[Label, ...] = ("objective", "subjective")

Frames = Sequence[Frame | None] | None


def is_skipped(analysis: Analysis) -> Bools:
    """Whether each sentence is empty, or in a language that the model cannot judge."""
    votes = np.add.reduceat(analysis.columns[column.CHINESE], analysis.starts)
    return (votes < _ZERO) | (analysis.sizes == _ONE)


class Part(NamedTuple):
    """Some consecutive rows of a batch, with all that their verdicts were made from."""

    posts: list[int]
    analysis: Analysis
    decision: Decision
    sections: list[Section]
    found: Found


class Engine:
    """Holds no state between calls, so threads may share it."""

    def __init__(
        self,
        knowledge: Knowledge,
        method: Method,
        finder: RemarkFinder,
        user_entries: Iterable[Entry] = (),
    ) -> None:
        self.analyser = Analyser(knowledge, user_entries, finder.scorer.words)
        self.method = method
        self.finder = finder
        self._clue_weights = finder.scorer.unkeyed["urgency clues"]

    def verdicts(self, posts: Sequence[str], split: bool = True, frames: Frames = None) -> Verdicts:
        """Without `split`, every post gives exactly one row, even an empty one."""
        verdicts = no_verdicts()
        for _ in self._fill_in(verdicts, posts, split, frames):
            pass
        return verdicts

    def judge(self, posts: Sequence[str], split: bool = True, frames: Frames = None) -> Judged:
        """The verdicts, and each post's urgency."""
        verdicts = no_verdicts()
        urgency: list[float | None] = [None] * len(posts)
        if signs := _gathered(self._fill_in(verdicts, posts, split, frames)):
            chances = logistic(signs.scores(self._clue_weights)).round(4)
            for post, chance in zip(signs.post.tolist(), chances.tolist(), strict=True):
                urgency[post] = chance
        return Judged(verdicts, urgency)

    def explain(self, post: str, split: bool, frame: Frame) -> list[Explanation]:
        verdicts = no_verdicts()
        parts = list(self._fill_in(verdicts, [post], split, [frame], part_size=0))
        explainers = [
            RemarkExplainer(self.finder, part.analysis, part.found, part.sections) for part in parts
        ]
        urgency = None
        if signs := _gathered(parts):
            judged = [
                each for each, part in zip(explainers, parts, strict=True) if not part.found.skipped
            ]
            urgency = urgency_reason(signs, self._clue_weights, judged)
        return [
            self._explain_label(verdict, part)._replace(reasons=each.reasons(), urgency=urgency)
            for verdict, part, each in zip(
                map(Sentence, *verdicts[1:]), parts, explainers, strict=True
            )
        ]

    def _fill_in(
        self,
        verdicts: Verdicts,
        posts: Sequence[str],
        split: bool,
        frames: Frames,
        part_size: int = _PART_SIZE,
    ) -> Iterator[Part]:
        """A very long post is analysed in parts, which keeps the arrays small."""
        judged = place_sentences(verdicts, posts, split, frames)
        all_sections = find_sections(judged, verdicts.post, frames)
        for texts in batched_by_size(judged, len, part_size):
            if len(texts[-1]) > LONGEST_SENTENCE:
                raise InputError(
                    f"The sentence that begins {texts[-1][:20]!r} is longer than the limit of "
                    f"{LONGEST_SENTENCE:,} characters: split it up."
                )
            rows = slice(len(verdicts.label), len(verdicts.label) + len(texts))
            analysis = self.analyser.analyse(texts)
            skipped, decision = is_skipped(analysis), self.method.decide(analysis)
            _add_labels(verdicts, analysis, decision, skipped)
            sections = sections_within(all_sections, rows)
            found = self.finder.find(analysis, sections, skipped)
            verdicts.needs.extend(self.finder.needs(found))
            verdicts.remarks.extend(
                self.finder.remarks(analysis, found, verdicts.text[rows], verdicts.start[rows])
            )
            yield Part(verdicts.post[rows], analysis, decision, sections, found)

    def _explain_label(self, verdict: Sentence, part: Part) -> Explanation:
        analysis, cutoff = part.analysis, self.method.cutoff
        words = list(zip(analysis.words(), analysis.tags(), strict=True))[:-1]
        if verdict.label == "skipped":
            return Explanation(verdict, words, [], 0.0, cutoff)
        evidence = sorted(self.method.evidence(analysis), key=lambda found: -abs(found.weight))
        return Explanation(verdict, words, evidence, float(part.decision.scores[0]), cutoff)


def _gathered(parts: Iterable[Part]) -> PostSigns | None:
    signs = [part.found.signs(part.analysis, part.posts) for part in parts]
    columns = [np.concatenate(each) for each in zip(*signs, strict=True)]
    return post_signs(Signs(*columns)) if columns and len(columns[0]) else None


def _add_labels(verdicts: Verdicts, analysis: Analysis, decision: Decision, skipped: Bools) -> None:
    cues, intensities = pick_cues(analysis, decision)
    subjective = decision.subjective.tolist()
    nothing = [None] * len(subjective)
    done = len(verdicts.label)
    verdicts.label.extend(map(_LABELS.__getitem__, subjective))
    verdicts.cues.extend(cues)
    if decision.probabilities is None:
        verdicts.probability.extend(nothing)
        verdicts.intensity.extend(nothing)
    else:
        verdicts.probability.extend((np.rint(decision.probabilities * _PLACES) / _PLACES).tolist())
        verdicts.intensity.extend(
            [
                level if opinion else None
                for level, opinion in zip(intensities, subjective, strict=True)
            ]
        )
    if decision.polarities is None:
        verdicts.polarity.extend(nothing)
    else:
        verdicts.polarity.extend(
            [
                POLARITIES[side] if opinion else None
                for side, opinion in zip(decision.polarities.tolist(), subjective, strict=True)
            ]
        )
    for row in (skipped.nonzero()[0] + done).tolist():
        verdicts.label[row] = "skipped"
        verdicts.probability[row] = verdicts.polarity[row] = verdicts.intensity[row] = None
        verdicts.cues[row] = []
