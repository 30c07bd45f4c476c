"""Trains every method of a model from labelled sentences."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from subjx.chinese.analysis import Analyser
from subjx.chinese.methods.rules import fit_rules
from subjx.chinese.model import Model
from subjx.chinese.privacy import sentence_digests
from subjx.chinese.training.corpus import Corpus, check_chinese, labelled
from subjx.chinese.training.design import entry_keys, widespread_words
from subjx.chinese.training.example import Example, Hint
from subjx.chinese.training.fitting import fit_weights
from subjx.chinese.training.intensity import count_candidates, grade_words
from subjx.chinese.training.pattern_mining import PatternMiner
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.knowledge import (
    WORD_KINDS,
    Knowledge,
    leaning_of,
)
from subjx.chinese.vocabulary.lexicon import bundled_compounds, bundled_lexicon
from subjx.errors import InputError

FEWEST_PER_CLASS = 3
_LARGE_CORPUS = 2000


def train(
    examples: Sequence[Example],
    *,
    segmenter: str = "rjieba",
    seed: int = 0,
    variance: float | None = None,
    hints: Sequence[Hint] = (),
    word_scores: Mapping[str, Sequence[float]] | None = None,
    min_groups: int | None = None,
    withheld: Collection[str] = (),
) -> Model:
    """Train a model. The same examples and seed give the same model.

    `variance` is the prior variance of the weights (scikit-learn's C); by default it shrinks as
    the data grows. With `min_groups`, a word or phrase enters the model only if that many groups
    use it, which keeps one person's name or wording out of a model that is to be shared.
    `withheld` words get no entry at all. `word_scores` are a teacher's probabilities for single
    words, in the order of a Hint's.
    """
    examples = labelled(examples)
    _check_classes(examples)
    corpus = Corpus.of(examples, hints)
    subjective = corpus.subjectivity[: corpus.examples, 0] > 0.5
    least = min_groups or (2 if len(examples) > _LARGE_CORPUS else 1)

    scored = {word: leaning_of(scores) for word, scores in (word_scores or {}).items()}
    knowledge = Knowledge(segmenter, bundled_lexicon(), bundled_compounds())
    analyser = Analyser(knowledge)
    leanings = {
        word: name
        for word, name in scored.items()
        if name and word not in withheld and analyser.table.may_be_stored(word)
    }
    gold = analyser.analyse(corpus.texts[: corpus.examples])
    check_chinese(gold)
    analysis = analyser.analyse(corpus.texts) if hints else gold
    places = corpus.groups if min_groups else sentence_digests(analysis)
    words = set(widespread_words(analyser.table, analysis, places, least)).difference(withheld)
    tags, in_subjective = gold.columns[column.COARSE], subjective[gold.sentence_of]
    miner = PatternMiner(tags, in_subjective)
    counts = count_candidates(gold, in_subjective, words, least)
    grading = {kind: grade_words(*counts[kind], seed) for kind in WORD_KINDS}
    knowledge = replace(
        knowledge, words=sorted(words), leanings=leanings, grading=grading, patterns=miner.kept
    )

    analyser = Analyser(knowledge)
    rules = fit_rules(analyser.analyse(corpus.texts[: corpus.examples]), subjective)
    analysis = analyser.analyse(corpus.texts)
    keys = entry_keys(analysis, places, least)
    variance = variance or min(20 / len(examples) ** 0.5, 2.0)
    return Model(
        knowledge, fit_weights(corpus, analysis, keys, variance, seed), rules, len(miner.mined)
    )


def _check_classes(examples: Sequence[Example]) -> None:
    subjective = sum(bool(example.subjective) for example in examples)
    if min(subjective, len(examples) - subjective) < FEWEST_PER_CLASS:
        raise InputError(
            f"Training needs at least {FEWEST_PER_CLASS} examples of each class, but there are "
            f"{subjective} subjective and {len(examples) - subjective} objective: add more, or "
            "adapt the bundled model with --from default."
        )
