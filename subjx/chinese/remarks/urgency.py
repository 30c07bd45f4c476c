"""How likely it is that staff should respond to a post, from its sentences' needs and words."""

from typing import NamedTuple

import numpy as np

from subjx.chinese.analysis import runs
from subjx.chinese.arrays import Floats, Ints
from subjx.chinese.remarks.choosing import changes
from subjx.results import NEEDS, REMARK_KINDS

SIGNS = (*NEEDS, *REMARK_KINDS)
CLUES = (
    "every post",
    *(f"its likeliest {sign}" for sign in SIGNS),
    *(f"log-odds of its likeliest {sign}" for sign in SIGNS),
    "log of its length in words",
)
_SURE = 0.002


class Signs(NamedTuple):
    """What urgency takes from each sentence that was judged."""

    post: Ints
    chances: Floats
    """The probability of each of SIGNS."""
    size: Ints
    entries: Floats
    """The sum of its entries' weights for urgency."""


class PostSigns(NamedTuple):
    post: Ints
    clues: Floats
    """A column for each of CLUES."""
    scale: Floats
    """What each entry counts: less in a long post."""
    entries: Floats

    def scores(self, clue_weights: Floats) -> Floats:
        """The log-odds that staff should respond."""
        return np.add.reduce(self.clues * clue_weights, axis=1) + self.entries * self.scale


def post_signs(signs: Signs) -> PostSigns:
    """Gather the sentences of each post. There must be at least one."""
    starts, _ = runs(changes(signs.post))
    chances = np.maximum.reduceat(signs.chances, starts).clip(_SURE, 1 - _SURE)
    sizes = np.add.reduceat(signs.size, starts)
    clues = [np.ones(len(starts)), chances, np.log(chances / (1 - chances)), np.log(sizes)]
    return PostSigns(
        signs.post.take(starts),
        np.column_stack(clues),
        np.sqrt(12 / sizes),
        np.add.reduceat(signs.entries, starts),
    )
