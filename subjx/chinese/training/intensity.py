"""Wang & Li's word weights and their three fuzzy sets of intensity. Used in training only."""

from collections import Counter
from collections.abc import Container

import numpy as np
import skfuzzy
from minisom import MiniSom
from numpy.typing import ArrayLike

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, Floats
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.knowledge import WORD_KINDS, Centres, Grading, candidate_kind
from subjx.chinese.vocabulary.patterns import COARSE_TAGS

SMOOTHING = 0.5
_SOM_STEPS = 3000


def count_candidates(
    analysis: Analysis, subjective: Bools, known: Container[str], least: int = 1
) -> dict[str, tuple[Counter[str], Counter[str]]]:
    """n_ij: for each kind of candidate, its words' counts in subjective and in objective sentences.

    `subjective` has an item for each word. A word must be `known`, and occur `least` times.
    """
    words, tags = analysis.words(), analysis.columns[column.COARSE].tolist()
    totals = Counter(words)
    counts = {kind: (Counter[str](), Counter[str]()) for kind in WORD_KINDS}
    uses = Counter(zip(words, tags, subjective.tolist(), strict=True))
    for (word, tag, in_subjective), count in uses.items():
        if word in known and totals[word] >= least and (kind := candidate_kind(COARSE_TAGS[tag])):
            counts[kind][not in_subjective][word] += count
    return counts


def interaction_weights(counts: ArrayLike) -> Floats:
    """γ_ij = ln n_ij − mean_j ln n_ij − mean_i ln n_ij + mean_ij ln n_ij (their equation 9).

    `counts` has a row for each word and a column for each class; SMOOTHING is added to each.
    """
    logs = np.log(np.asarray(counts) + SMOOTHING)
    return logs - logs.mean(axis=1, keepdims=True) - logs.mean(axis=0) + logs.mean()


def som_centres(weights: Floats, seed: int = 0) -> Centres:
    """The three units of a self-organising map over the weights, in rising order."""
    som = MiniSom(
        3,
        1,
        1,
        sigma=0.4,
        learning_rate=0.1,
        decay_function="linear_decay_to_zero",
        random_seed=seed,
    )
    samples = weights[:, None]
    som.get_weights()[:, 0] = np.quantile(samples, [1 / 6, 1 / 2, 5 / 6], axis=0)
    som.train(np.random.default_rng(seed).choice(samples, _SOM_STEPS), _SOM_STEPS)
    # The small steps keep the centres apart when every weight is the same.
    low, medium, high = np.sort(som.get_weights().ravel()) + np.array([-1e-4, 0, 1e-4])
    return round(float(low), 5), round(float(medium), 5), round(float(high), 5)


def memberships(weights: ArrayLike, centres: Centres) -> Floats:
    """Membership of the low, medium and high sets (their equations 10 to 12), a row for each."""
    low, medium, high = centres
    # Clipping turns the two outer triangles into shoulders.
    inside = np.clip(np.asarray(weights, float), low, high)
    corners = ([low, low, medium], [low, medium, high], [medium, high, high])
    return np.array([skfuzzy.trimf(inside, triangle) for triangle in corners])


def grade_words(
    subjective: Counter[str], objective: Counter[str], seed: int = 0, *, over_all: bool = False
) -> Grading:
    """Weigh the candidates of one kind, and grade those that lean to the subjective class.

    The centres are found among those words, or with `over_all` among all the candidates.
    """
    words = sorted(subjective | objective)
    if not words:
        return Grading({}, (0.0, 0.5, 1.0), {})
    counts = [(subjective[word], objective[word]) for word in words]
    gammas = interaction_weights(counts)[:, 0].round(4)
    retained = gammas > 0
    centres = som_centres(gammas if over_all or not retained.any() else gammas[retained], seed)
    grades = memberships(gammas, centres).argmax(axis=0)
    return Grading(
        dict(zip(words, gammas.tolist(), strict=True)),
        centres,
        {words[index]: int(grades[index]) for index in retained.nonzero()[0]},
    )
