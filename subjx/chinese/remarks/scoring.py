"""Adds up the remarks' weighted entries into scores for kinds, themes and needs."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subjx.chinese.analysis import Analysis, runs
from subjx.chinese.arrays import Bools, Floats, Ints, constant
from subjx.chinese.keys import KeyedWeights
from subjx.chinese.lookup import KeyTable
from subjx.chinese.remarks.clauses import (
    KEYS_A_WORD,
    LONGEST_CLAUSE,
    TEMPLATES,
    THEME_TEMPLATES,
    Clauses,
    feature_keys,
)
from subjx.chinese.remarks.headings import ASKS, Section

# What an entry's row in the table `kinds` holds. It has a weight for each kind of remark in its
# own clause, in the next clause, in the one before, and in every clause of its sentence.
OWN, FOR_NEXT, FOR_PREVIOUS, FOR_SENTENCE, FOR_NEEDS = (slice(n, n + 3) for n in range(0, 15, 3))
FOR_URGENCY = 15
KIND_COLUMNS = 16
# For a clause's theme, the share of a word's weight that counts from outside the clause.
THEME_FROM_PREVIOUS, THEME_FROM_SENTENCE = 0.15, 0.08
PLACES_IN_ANSWER = ("only clause", "first clause", "later clause")
_LIFT = constant(128 * KEYS_A_WORD, np.int16)
"""More than a word's entries can weigh together."""
assert 2 * int(_LIFT) * LONGEST_CLAUSE < 1 << 16


class Table:
    """One row of weights for each entry. They are whole numbers of a unit, so sums are exact."""

    def __init__(self, weights: KeyedWeights, name: str, order: NDArray[np.int32]) -> None:
        stored = weights.arrays[name]
        # Row 0 is for a key that has no entry. The empty columns are for `each_clause`.
        self.rows = np.zeros((len(stored) + 1, stored.shape[1] + -stored.shape[1] % 4), np.int8)
        self.rows[1:, : stored.shape[1]] = stored.take(order, axis=0)
        self.units = np.array(weights.content["units"][name], np.float32)

    def each_word(self, places: Ints) -> NDArray[np.int16]:
        """The sum of each word's entries, in units."""
        total = self.rows.take(places[0], axis=0).astype(np.int16)
        for template in places[1:]:
            total += self.rows.take(template, axis=0)
        return total

    def each_clause(self, each_word: NDArray[np.int16], sizes: Ints) -> NDArray[np.float32]:
        """The sums over runs of words of these sizes, which are at most LONGEST_CLAUSE."""
        # NumPy sums a column at a time, so four are summed at once as one 64-bit column. Lifted
        # above zero, and with so few words, none of the four can carry into the next.
        lifted = (each_word + _LIFT).view(np.uint64)
        sums = np.add.reduceat(lifted, np.add.accumulate(sizes) - sizes).view(np.uint16)
        sums -= (sizes * _LIFT).astype(np.uint16)[:, None]
        return sums.view(np.int16)[:, : len(self.units)] * self.units

    def weights(self, places: Ints, columns: Ints) -> NDArray[np.float32]:
        """The sum of each word's entries in one column, which may differ from word to word."""
        return np.add.reduce(
            self.rows.take(places * self.rows.shape[1] + columns)
        ) * self.units.take(columns)


class Scores(NamedTuple):
    places: Ints
    """For each template and word, the row of its entry."""
    kinds: Floats
    """For each clause, the log-odds of each kind of remark against none."""
    themes: NDArray[np.float32]
    """For each clause."""
    needs: Floats
    """For each sentence, the log-odds of each need."""
    urgency: NDArray[np.float32]
    """For each sentence, the sum of its weights for urgency."""


class Scorer:
    def __init__(self, weights: KeyedWeights) -> None:
        weights = weights.under(TEMPLATES)
        self.words: Sequence[str] = weights.words
        self.theme_names: list[str] = weights.content["themes"]
        self.unkeyed = {name: np.array(row) for name, row in weights.content["unkeyed"].items()}
        """The biases, cuts and other numbers that belong to no entry."""
        # The commonest entries come first, and so stay in the CPU's cache together.
        self._order = np.argsort(-weights.arrays["log uses"], kind="stable").astype(np.int32)
        self._weights = weights
        self.kinds, self.themes, self.spans = (
            Table(weights, name, self._order) for name in ("kinds", "themes", "spans")
        )
        self._keys = KeyTable(weights.keys.take(self._order))

    @cached_property
    def headings(self) -> Table:
        return Table(self._weights, "headings", self._order)

    def score(
        self,
        analysis: Analysis,
        clauses: Clauses,
        sections: Sequence[Section],
        least_kind: float = -np.inf,
    ) -> Scores:
        """A sentence in which no kind scores over `least_kind` gets no scores for themes."""
        keys = feature_keys(analysis, clauses)
        places = np.array(list(self._keys.find_rows(keys)))
        sums = self.kinds.each_clause(self.kinds.each_word(places), clauses.sizes)
        sentences = np.add.reduceat(sums, clauses.firsts)
        urgency = sentences[:, FOR_URGENCY].copy()
        sentences *= clauses.sentence_scales[:, None]
        sums *= clauses.scales[:, None]
        follows = clauses.follows[1:, None]
        kinds = sums[:, OWN] + self.unkeyed["kind bias"]
        kinds += sentences[:, FOR_SENTENCE].take(clauses.sentence_of, axis=0)
        kinds[1:] += sums[:-1, FOR_NEXT] * follows
        kinds[:-1] += sums[1:, FOR_PREVIOUS] * follows

        if sections:
            asks, about = heading_numbers(clauses, sections, self.theme_names)
            self._add_headings(kinds, places, clauses, asks)
        # Many sentences hold no remark, and then their themes do not matter.
        likely = np.logical_or.reduceat(
            (kinds > least_kind).ravel(), clauses.firsts * kinds.shape[1]
        )
        themes = self._theme_scores(places[:THEME_TEMPLATES], clauses, likely)
        if sections:
            themed = (about >= 0).nonzero()[0]
            themes[themed, about[themed]] += self.unkeyed["heading's theme"]
        needs = sentences[:, FOR_NEEDS] + self.unkeyed["need bias"]
        return Scores(places, kinds, themes, needs, urgency)

    def _theme_scores(self, places: Ints, clauses: Clauses, wanted: Bools) -> NDArray[np.float32]:
        """For the clauses of the wanted sentences; zeros for the others."""
        scores = np.zeros((len(clauses.starts), len(self.theme_names)), np.float32)
        in_wanted = wanted.take(clauses.sentence_of)
        kept = in_wanted.nonzero()[0]
        if not len(kept):
            return scores
        each_word = self.themes.each_word(places.compress(in_wanted.repeat(clauses.sizes), axis=1))
        own = self.themes.each_clause(each_word, clauses.sizes.take(kept))
        own *= clauses.scales.take(kept)[:, None]
        follows = clauses.follows.take(kept)
        firsts, sentence_of = runs(~follows)
        shared = np.add.reduceat(own, firsts) * THEME_FROM_SENTENCE
        shared += self.unkeyed["theme bias"].astype(np.float32)
        themes = shared.take(sentence_of, axis=0)
        themes += own
        own[:-1] *= (follows[1:, None] * THEME_FROM_PREVIOUS).astype(np.float32)
        themes[1:] += own[:-1]
        scores[kept] = themes
        return scores

    def _add_headings(self, kinds: Floats, places: Ints, clauses: Clauses, asks: Ints) -> None:
        asked = (asks >= 0).nonzero()[0]
        if len(asked):
            words = (asks >= 0).take(clauses.clause_of).nonzero()[0]
            each_word = self.headings.each_word(places[:, words])
            sums = self.headings.each_clause(each_word, clauses.sizes.take(asked))
            own = sums.reshape(len(asked), len(ASKS), -1)[np.arange(len(asked)), asks[asked]]
            bias = self.unkeyed["heading bias"][asks[asked], places_in_answer(clauses)[asked]]
            kinds[asked] += own * clauses.scales[asked, None] + bias


def heading_numbers(
    clauses: Clauses, sections: Sequence[Section], themes: Sequence[str]
) -> tuple[Ints, Ints]:
    """For each clause, its heading's place in ASKS and in `themes`; -1 where there is none."""
    numbers = {name: number for names in (ASKS, themes) for number, name in enumerate(names)}
    pairs = [(numbers.get(asks, -1), numbers.get(theme, -1)) for *_, (asks, theme) in sections]
    asks, about = np.array([(-1, -1), *pairs]).T
    return asks.take(clauses.section_of), about.take(clauses.section_of)


def places_in_answer(clauses: Clauses) -> Ints:
    """Each clause's place in PLACES_IN_ANSWER. A label before it does not count as a clause."""
    later = clauses.follows & ~np.roll(clauses.is_label, 1)
    # What follows a final ！ is only the end mark.
    goes_on = np.roll(clauses.follows & ~clauses.is_label & (clauses.sizes > 1), -1)
    return np.where(later, 2, goes_on)


def kind_probabilities(kinds: Floats) -> Floats:
    """The three kinds compete with each other, and with no remark at all."""
    odds = np.exp(np.minimum(kinds, 50))
    return odds / (odds[:, :1] + odds[:, 1:2] + odds[:, 2:] + 1)


def theme_probabilities(themes: NDArray[np.float32]) -> NDArray[np.float32]:
    odds = np.exp(themes - themes.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds
