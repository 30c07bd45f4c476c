"""Wang & Li's tables: their rules with and without intensity, and their patterns."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from eval.tables import markdown
from subjx.chinese.analysis import Analyser
from subjx.chinese.methods.rules import Quota, Rule
from subjx.chinese.model import Model
from subjx.chinese.training.example import Example
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.patterns import Pattern, PatternMatcher
from subjx.evaluation import Steps, scores
from subjx.evaluation.folds import Fold, cross_validate, unseen
from subjx.evaluation.gold import Gold
from subjx.evaluation.summary_text import SCORES, figure
from subjx.evaluation.sweep import QUOTAS, sweep_rules
from subjx.evaluation.systems import model_system
from subjx.learning import count_scores
from subjx.learning.metrics import Counts
from subjx.parallel.batching import batched_by_size
from subjx.tagger import Tagger

NLPCC_FOLDS = 5
TIMINGS = 15
PAPERS_EXAMPLE = "我特别喜欢这部电影"
RULES = {
    "Rule 1": ("rule1", ("delta",)),
    "Rule 2": ("rule2", ("mu",)),
    "Rule 3, either": ("rule3", ("delta", "mu")),
    "Rule 3, both": ("rule3-both", ("delta", "mu")),
}


class TestSet(NamedTuple):
    name: str
    gold: Gold
    training: Sequence[Example] | None
    """None for a set that is cross-validated."""

    def folds(self, learn: Callable[[Sequence[Example]], Model]) -> list[Fold]:
        if self.training is None:
            return list(cross_validate(self.gold, NLPCC_FOLDS, learn))
        return [Fold(learn(self.training), range(len(self.gold.scored)))]

    def learned_from(self, fold: Fold) -> Sequence[Example]:
        if self.training is not None:
            return self.training
        examples = self.gold.examples()
        return [examples[position] for position in unseen(self.gold, fold.positions)]

    def outcomes(self, folds: Sequence[Fold], **engine: Any) -> Counts:
        system = model_system(self.name, self.gold, folds, **engine)
        return scores.outcomes(self.gold.answers, system.predictions)

    def unadapted(self) -> list[Fold]:
        return [Fold(Model.default(), range(len(self.gold.scored)))]


Trained = tuple[TestSet, Sequence[Fold]]


def side_by_side(sets: Sequence[TestSet], results: Sequence[dict[str, Counts]]) -> str:
    """A row for each system, and for each set its P / R / F and its macro-F1."""

    def cells(outcomes: Counts) -> list[str]:
        *retrieval, macro_f1 = (figure(scores.opinion_scores(outcomes)[name]) for name in SCORES)
        return [" / ".join(retrieval), macro_f1]

    header = [title for each in sets for title in (f"{each.name} P / R / F", "macro-F1")]
    rows = [
        [name, *(cell for each in results for cell in cells(each[name]))] for name in results[0]
    ]
    return markdown(["System", *header], rows)


def rule_table(trained: Sequence[Trained]) -> str:
    return side_by_side([test for test, _ in trained], [_rule_results(*each) for each in trained])


def _rule_results(test: TestSet, folds: Sequence[Fold]) -> dict[str, Counts]:
    over_all, ungraded = [], []
    for fold in folds:
        examples = test.learned_from(fold)
        rules = _fit_without_intensity(fold.model, examples)
        over_all.append(fold._replace(model=Steps(examples, base=fold.model, som="all").model))
        ungraded.append(fold._replace(model=replace(fold.model, rules=rules)))
    results: dict[str, Counts] = {}
    for name, (method, counts) in RULES.items():
        ones: dict[str, Any] = {"method": method, **dict.fromkeys(counts, 1)}
        results |= {
            f"{name}, SOM over all": test.outcomes(over_all, min_intensity="medium", **ones),
            f"{name}, SOM over retained": test.outcomes(folds, min_intensity="medium", **ones),
            f"{name}, no intensity": test.outcomes(folds, min_intensity="low", **ones),
        }
        if method in folds[0].model.rules:
            results[f"{name}, fitted"] = test.outcomes(folds, method=method)
            results[f"{name}, no intensity, fitted"] = test.outcomes(ungraded, method=method)
    return results | {"`joint`": test.outcomes(folds)}


def _fit_without_intensity(model: Model, examples: Sequence[Example]) -> dict[str, Rule]:
    """Each rule's best counts on the training data when every retained word counts."""
    texts, truth = [each.text for each in examples], [bool(each.subjective) for each in examples]
    quality = count_scores(sweep_rules(Tagger(model), texts, truth)[0])["macro_f1"]
    quotas = [Quota(int(count), "low") for count in QUOTAS[:-1]]
    delta, mu = divmod(int(quality[:-1, :-1].argmax()), len(quotas))
    return {
        "rule1": {"indicator": quotas[quality[:-1, -1].argmax()]},
        "rule2": {"sentiment": quotas[quality[-1, :-1].argmax()]},
        "rule3": {"indicator": quotas[delta], "sentiment": quotas[mu]},
    }


def pattern_table(trained: Sequence[Trained]) -> str:
    header = ["Set", "Reduction", "Patterns", *SCORES.values(), "µs a sentence", "Time saved"]
    return markdown(header, [row for each in trained for row in _pattern_rows(*each)])


def _pattern_rows(test: TestSet, folds: Sequence[Fold]) -> Iterator[list[str]]:
    unreduced: list[Fold] = []
    reduced: list[Fold] = []
    for fold in folds:
        steps = Steps(test.learned_from(fold), base=fold.model)
        for stage, variant in [("mined", unreduced), ("reduced", reduced)]:
            patterns = [Pattern(*list(each.values())[:3]) for each in steps.table(stage)]
            knowledge = replace(fold.model.knowledge, patterns=patterns)
            variant.append(fold._replace(model=replace(fold.model, knowledge=knowledge)))
    seconds = _matching_seconds([unreduced, reduced], test.gold)
    for name, variant, spent in zip(
        ("without", "with"), (unreduced, reduced), seconds, strict=True
    ):
        found = scores.opinion_scores(test.outcomes(variant, method="patterns"))
        number = np.mean([len(fold.model.knowledge.patterns) for fold in variant])
        yield [
            *(test.name, name, f"{number:,.0f}", *(figure(found[score]) for score in SCORES)),
            f"{spent / len(test.gold.scored) * 1e6:.2f}",
            f"{1 - spent / seconds[0]:z.0%}" if variant is reduced else "",
        ]


def _matching_seconds(variants: Sequence[Sequence[Fold]], gold: Gold) -> list[float]:
    """The least CPU time that each variant's matcher needs for the tagger's own batches."""
    work = [
        [
            (
                PatternMatcher(model.knowledge.patterns),
                _tag_batches(model, [gold.texts[i] for i in part]),
            )
            for model, part in folds
        ]
        for folds in variants
    ]
    seconds = np.zeros((TIMINGS, len(variants)))
    for trial, variant in np.ndindex(seconds.shape):
        start = time.process_time()
        for matcher, batches in work[variant]:
            for tags in batches:
                matcher.match(tags)
        seconds[trial, variant] = time.process_time() - start
    return seconds.min(axis=0).tolist()


def _tag_batches(model: Model, texts: Sequence[str]) -> list[Counts]:
    analyser = Analyser(model.knowledge)
    return [analyser.analyse(batch).columns[column.COARSE] for batch in batched_by_size(texts, len)]


def example_table(examples: Sequence[Example]) -> str:
    """How the longer runs of tags in the paper's own example fare in the training sentences."""
    runs = Steps(examples, base=Model.default()).trace("mined", PAPERS_EXAMPLE)
    rows = [
        [f"`{run['pattern']}`", f"{run['support']:,}", figure(run["precision"]), run["reduced_to"]]
        for run in runs
        if len(run["pattern"].split()) > 2
    ]
    return markdown(["Run", "Support", "Precision", "Outcome"], rows)
