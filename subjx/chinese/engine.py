"""From posts to verdicts: split, analyse, decide."""

from collections.abc import Iterable, Sequence

import numpy as np

from subjx.chinese.analysis import Analyser, Analysis
from subjx.chinese.arrays import constant
from subjx.chinese.cues import pick_cues
from subjx.chinese.methods.decision import Method
from subjx.chinese.placing import place_sentences
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.chinese.vocabulary.lexicon import Entry
from subjx.errors import InputError
from subjx.parallel.batching import BATCH_SIZE, batched_by_size
from subjx.results import POLARITIES, Explanation, Frame, Judged, Label, Sentence, Verdicts

LONGEST_SENTENCE = 2_000_000
_PART_SIZE = 2 * BATCH_SIZE
_ZERO, _ONE, _PLACES = constant(0), constant(1), constant(1e4)
_LABELS: tuple[Label, ...] = ("objective", "subjective")


def skipped_sentences(analysis: Analysis) -> list[int]:
    """The sentences that are empty, or in a language that the model cannot judge."""
    votes = np.add.reduceat(analysis.columns[column.CHINESE], analysis.starts)
    return ((votes < _ZERO) | (analysis.sizes == _ONE)).nonzero()[0].tolist()


class Engine:
    """Holds no state between calls, so threads may share it."""

    def __init__(
        self, knowledge: Knowledge, method: Method, user_entries: Iterable[Entry] = ()
    ) -> None:
        self.analyser = Analyser(knowledge, user_entries)
        self.method = method

    def judge(
        self, posts: Sequence[str], split: bool = True, frames: Sequence[Frame | None] | None = None
    ) -> Judged:
        """Without `split`, every post gives exactly one row, even an empty one."""
        verdicts = Verdicts(*([] for _ in Verdicts._fields))
        judged = place_sentences(verdicts, posts, split, frames)
        # A very long post is analysed in parts, which keeps the arrays small.
        for part in batched_by_size(judged, len, _PART_SIZE):
            if len(part[-1]) > LONGEST_SENTENCE:
                raise InputError(
                    f"The sentence that begins {part[-1][:20]!r} is longer than the limit of "
                    f"{LONGEST_SENTENCE:,} characters: split it up."
                )
            self._fill_in(verdicts, self.analyser.analyse(part))
        return Judged(verdicts, [None] * len(posts))

    def _fill_in(self, verdicts: Verdicts, analysis: Analysis) -> None:
        decision = self.method.decide(analysis)
        cues, intensities = pick_cues(analysis, decision)
        subjective = decision.subjective.tolist()
        nothing = [None] * len(subjective)
        done = len(verdicts.label)
        verdicts.label.extend(map(_LABELS.__getitem__, subjective))
        verdicts.cues.extend(cues)
        verdicts.needs.extend([] for _ in cues)
        verdicts.remarks.extend([] for _ in cues)
        if decision.probabilities is None:
            verdicts.probability.extend(nothing)
            verdicts.intensity.extend(nothing)
        else:
            verdicts.probability.extend(
                (np.rint(decision.probabilities * _PLACES) / _PLACES).tolist()
            )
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
        for skipped in skipped_sentences(analysis):
            row = done + skipped
            verdicts.label[row] = "skipped"
            verdicts.probability[row] = verdicts.polarity[row] = verdicts.intensity[row] = None
            verdicts.cues[row] = []

    def explain(self, verdict: Sentence) -> Explanation:
        analysis = self.analyser.analyse([verdict.text])
        words = list(zip(analysis.words(), analysis.tags(), strict=True))[:-1]
        if verdict.label == "skipped":
            return Explanation(verdict, words, [], 0.0, self.method.cutoff)
        evidence = sorted(self.method.evidence(analysis), key=lambda found: -abs(found.weight))
        score = float(self.method.decide(analysis).scores[0])
        return Explanation(verdict, words, evidence, score, self.method.cutoff)
