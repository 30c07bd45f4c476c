"""From the clauses' scores to each sentence's remarks: one for each theme and kind."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subjx.chinese.analysis import runs
from subjx.chinese.arrays import Bools, Floats, Ints

LEAST_KIND, LEAST_PAIR = 0.08, 0.04
"""A clause that makes a kind, or a theme with a kind, less likely than this adds nothing to it."""
_ALMOST = 1 - 1e-9


class Chosen(NamedTuple):
    """One item for each remark, in the order of the text."""

    clause: Ints
    """The clause that makes it likeliest."""
    kind: Ints
    theme: Ints
    probability: Floats


def changes(values: Ints) -> Bools:
    """Whether each value differs from the one before."""
    opens = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=opens[1:])
    return opens


def choose_remarks(
    clauses: Ints,
    kinds: Ints,
    kind_chances: Floats,
    theme_chances: NDArray[np.float32],
    sentence_of: Ints,
    cuts: Floats,
) -> Chosen:
    """Choose from candidates, each a clause and a kind with its probability and its themes'.

    `cuts` has a row for each kind: how likely a sentence must make the kind, the kind with its
    likeliest theme, and the kind with any further theme.
    """
    pairs = theme_chances * kind_chances[:, None]
    candidates, themes = (pairs > LEAST_PAIR).nonzero()
    if not len(candidates):
        return Chosen(themes, themes, themes, np.zeros(0))
    chances = pairs[candidates, themes]
    slots = sentence_of.take(clauses) * len(cuts) + kinds
    # Each clause is one more chance for the sentence to hold the kind, or the pair.
    kind_held = -np.expm1(np.bincount(slots, np.log1p(-kind_chances * _ALMOST)))
    keys = slots.take(candidates) * pairs.shape[1] + themes
    order = np.lexsort((-chances, keys))
    firsts, _ = runs(changes(keys.take(order)))
    pair_held = 1 - np.multiply.reduceat(1 - chances.take(order), firsts)
    best = order.take(firsts)
    candidates, themes = candidates.take(best), themes.take(best)

    slots, kinds = slots.take(candidates), kinds.take(candidates)
    slot_starts, slot_of = runs(changes(slots))
    likeliest = pair_held == np.maximum.reduceat(pair_held, slot_starts).take(slot_of)
    kind_cuts, first_cuts, further_cuts = cuts.take(kinds, axis=0).T
    sure = pair_held > np.where(likeliest, first_cuts, further_cuts)
    kept = (sure & (kind_held.take(slots) > kind_cuts)).nonzero()[0]
    clauses = clauses.take(candidates)
    kept = kept.take(clauses.take(kept).argsort(kind="stable"))
    return Chosen(clauses.take(kept), kinds.take(kept), themes.take(kept), pair_held.take(kept))
