"""Wang & Li's method on any labelled sentences, with every stage laid open."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from subjx.chinese.analysis import Analyser
from subjx.chinese.methods.rules import fit_rules
from subjx.chinese.model import Model
from subjx.chinese.training.corpus import labelled
from subjx.chinese.training.example import Example
from subjx.chinese.training.intensity import count_candidates, grade_words, memberships
from subjx.chinese.training.pattern_mining import BETA, SUPPORT, PatternMiner
from subjx.chinese.training.train import train
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.knowledge import WORD_KINDS, candidate_kind
from subjx.chinese.vocabulary.patterns import COARSE_TAGS, Pattern, PatternMatcher
from subjx.errors import InputError
from subjx.results import INTENSITIES

Record = dict[str, Any]

_WORD = ("kind", "word")
_PATTERN = ("pattern", "support", "precision")
STAGES = {
    "counts": (*_WORD, "subjective", "objective"),
    "weights": (*_WORD, "subjective", "objective", "gamma", "retained"),
    "centres": ("kind", *INTENSITIES, "words"),
    "sets": (*_WORD, "gamma", *INTENSITIES, "set"),
    "mined": (*_PATTERN, "reduced_to"),
    "reduced": (*_PATTERN, "replaces"),
}
"""Each stage in order, with the fields of its records."""


class Steps:
    """The stages by which labelled sentences become the paper's rules and patterns.

    Args:
        examples: From `read_gold(paths).examples()`.
        beta: The least share of a pattern's occurrences that are in subjective sentences.
        support: The fewest such occurrences: a count, or below 1 a share of those sentences.
        som: Whether the centres are found over the `retained` candidates or over `all`.
        base: A model that supplies all else; by default one trained on the examples.
    """

    def __init__(
        self,
        examples: Sequence[Example],
        *,
        beta: float = BETA,
        support: float = SUPPORT,
        som: str = "retained",
        seed: int = 0,
        base: Model | None = None,
    ) -> None:
        if not 0.5 < beta <= 1:
            raise InputError(f"beta is a share above 0.5 and at most 1, not {beta}.")
        if not 0 < support < np.inf:
            raise InputError(f"The support is a count or a share above 0, not {support}.")
        if som not in ("retained", "all"):
            raise InputError(f"The SOM runs over the retained candidates or all, not {som!r}.")
        if not (examples := labelled(examples)):
            raise InputError("The paper's method needs sentences labelled subjective or objective.")
        self._base = base or train(examples, seed=seed)
        self._analyser = Analyser(self._base.knowledge)
        self._texts = [example.text for example in examples]
        self._subjective = np.array([example.subjective for example in examples], bool)
        analysis = self._analyser.analyse(self._texts)
        in_subjective = self._subjective[analysis.sentence_of]
        self._counts = count_candidates(analysis, in_subjective, set(self._base.knowledge.words))
        self._over_all = som == "all"
        self._miner = PatternMiner(analysis.columns[column.COARSE], in_subjective, beta, support)
        self.grading = {
            kind: grade_words(*self._counts[kind], seed, over_all=self._over_all)
            for kind in WORD_KINDS
        }

    @cached_property
    def model(self) -> Model:
        """The model with these sets and patterns, and δ and μ fitted to them."""
        knowledge = replace(self._base.knowledge, grading=self.grading, patterns=self._miner.kept)
        rules = fit_rules(Analyser(knowledge).analyse(self._texts), self._subjective)
        mined = len(self._miner.mined)
        return replace(self._base, knowledge=knowledge, rules=rules, patterns_mined=mined)

    def table(self, stage: str) -> list[Record]:
        """A stage's records, ready for a data frame. `STAGES` lists the stages."""
        if stage not in STAGES:
            raise InputError(f"There is no stage {stage!r}: choose one of {', '.join(STAGES)}.")
        makers: dict[str, Callable[[], Iterator[Record]]] = {
            "centres": self._centres,
            "mined": self._mined,
            "reduced": self._reduced,
        }
        found = list(makers.get(stage, self._words)())
        if stage == "counts":
            found.sort(key=lambda each: (each["kind"], -each["subjective"] - each["objective"]))
        return [{name: each[name] for name in STAGES[stage]} for each in found]

    def trace(self, stage: str, text: str) -> list[Record]:
        """The part of a stage that bears on one text.

        For `mined`, that is each of its runs of tags, with `reduced_to` or why it was not mined.
        """
        analysis = self._analyser.analyse([text])
        tags = analysis.columns[column.COARSE]
        if stage == "mined":
            mined = {each["pattern"]: each for each in self.table(stage)}
            return [
                mined.get(run.tags)
                or dict(zip(STAGES[stage], (*_rounded(run), self._miner.flaw(run)), strict=True))
                for run in self._miner.runs_in(tags)
            ]
        if stage == "reduced":
            pairs = zip(self._miner.kept, self.table(stage), strict=True)
            return [each for kept, each in pairs if PatternMatcher([kept]).match(tags).any()]
        if stage == "centres":
            return self.table(stage)
        records = {(each["kind"], each["word"]): each for each in self.table(stage)}
        kinds = (candidate_kind(COARSE_TAGS[tag]) for tag in tags)
        return [records[key] for key in zip(kinds, analysis.words(), strict=True) if key in records]

    def plot(self, stage: str, path: str | os.PathLike[str]) -> None:
        """Draw a stage as .png, .svg or .pdf."""
        from subjx.evaluation import step_plots

        records = self.table(stage)
        if stage == "counts":
            step_plots.plot_counts(self.table("weights"), path)
        elif stage in ("mined", "reduced"):
            kept = self.table("reduced") if stage == "reduced" else []
            step_plots.plot_patterns(self.table("mined") if kept else records, kept, path)
        else:
            step_plots.plot_weights(self.grading, path, stage)

    def _words(self) -> Iterator[Record]:
        for kind, grading in self.grading.items():
            words = sorted(grading.weights, key=lambda word: -grading.weights[word])
            gammas = [grading.weights[word] for word in words]
            degrees = memberships(gammas, grading.centres).T.round(4).tolist()
            subjective, objective = self._counts[kind]
            for word, gamma, degree in zip(words, gammas, degrees, strict=True):
                grade = grading.grades.get(word)
                yield {
                    "kind": kind,
                    "word": word,
                    "subjective": subjective[word],
                    "objective": objective[word],
                    "gamma": gamma,
                    "retained": grade is not None,
                    **dict(zip(INTENSITIES, degree, strict=True)),
                    "set": "excluded" if grade is None else INTENSITIES[grade],
                }

    def _centres(self) -> Iterator[Record]:
        for kind, grading in self.grading.items():
            words = len(grading.weights if self._over_all else grading.grades)
            yield dict(zip(STAGES["centres"], (kind, *grading.centres, words), strict=True))

    def _mined(self) -> Iterator[Record]:
        for pattern, kept in self._miner.reductions().items():
            yield dict(zip(STAGES["mined"], (*_rounded(pattern), kept.tags), strict=True))

    def _reduced(self) -> Iterator[Record]:
        replaced = Counter(self._miner.reductions().values())
        for pattern in self._miner.kept:
            yield dict(zip(STAGES["reduced"], (*_rounded(pattern), replaced[pattern]), strict=True))


def _rounded(pattern: Pattern) -> tuple[str, int, float]:
    return pattern.tags, pattern.support, round(pattern.precision, 4)
