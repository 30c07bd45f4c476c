"""POS patterns, and finding them in a batch of sentences.

A pattern is a run of up to five coarse tags. An adverb is not a step of the run but a mark on
the word it modifies, so `r r v i n` also matches `r r d v i n`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subjx.chinese.arrays import Ints

WIDTH = 5
# Jieba's tags by first letter, with `$` for a sentence's edge and `w` for punctuation.
COARSE_TAGS = "$abcdefghijklmnopqrstuvwxyz"
EDGE, ADVERB = COARSE_TAGS.index("$"), COARSE_TAGS.index("d")


class Pattern(NamedTuple):
    tags: str
    """Such as `r d v n`."""
    support: int = 0
    """Its occurrences in subjective training sentences."""
    precision: float = 0.0
    """The share of all its occurrences that are in subjective sentences."""

    @property
    def slots(self) -> list[tuple[int, bool]]:
        """Each tag, from the last backwards, with whether an adverb must precede it."""
        tags = self.tags.split()
        return [
            (COARSE_TAGS.index(tag), before == "d")
            for before, tag in zip(["", *tags], tags, strict=False)
            if tag != "d"
        ][::-1]


def windows(coarse_tags: Ints) -> tuple[Ints, Ints]:
    """The position of each word that is no adverb, and the WIDTH slots that end there.

    A slot is twice the tag, plus one after an adverb. Row 0 is the word, row 1 the one before.
    """
    adverbs = coarse_tags == ADVERB
    positions = (~adverbs).nonzero()[0]
    slots = coarse_tags.take(positions) * 2 + adverbs.take(positions - 1)
    # Wrapping round reaches the batch's last word, which is an edge like any other.
    return positions, slots.take(np.arange(len(slots)) - _STEPS_BACK, mode="wrap")


_STEPS_BACK = np.arange(WIDTH)[:, None]
_SLOTS = 2 * len(COARSE_TAGS)


class PatternMatcher:
    """Tests all patterns at once: each slot of a window allows a set of patterns, held as bits."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        allowed = np.zeros((WIDTH, _SLOTS, -(-max(len(patterns), 1) // 64) * 64), bool)
        for number, pattern in enumerate(patterns):
            slots = pattern.slots
            allowed[len(slots) :, :, number] = True
            for step, (tag, modified) in enumerate(slots):
                allowed[step, 2 * tag + modified : 2 * tag + 2, number] = True
        packed = np.packbits(allowed, axis=2, bitorder="little")
        self._allowed = packed.view("<u8").reshape(WIDTH * _SLOTS, -1)
        self._offsets = _STEPS_BACK * _SLOTS

    def match(self, coarse_tags: Ints) -> Ints:
        """For each word, the number of the first pattern that ends there, from 1; else 0."""
        positions, slots = windows(coarse_tags)
        matches = np.bitwise_and.reduce(self._allowed.take(slots + self._offsets, axis=0))
        flat = matches.ravel().nonzero()[0][::-1]
        bits = matches.take(flat)
        window, block = np.divmod(flat, matches.shape[1])
        found = np.zeros_like(coarse_tags)
        # `put` writes in order, so the first pattern of a window is written last and stays.
        found.put(positions.take(window), block * 64 + np.bitwise_count(bits ^ (bits - 1)))
        return found
