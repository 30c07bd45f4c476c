"""Which words of its clause carry a remark, and which name its target."""

from typing import NamedTuple

import numpy as np

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, Floats, Ints
from subjx.chinese.remarks.choosing import Chosen
from subjx.chinese.remarks.clauses import MARK, MODIFIER, NOUN, PARTICLE, THEME_TEMPLATES, Clauses
from subjx.chinese.remarks.scoring import Scorer, Scores
from subjx.chinese.vocabulary import column
from subjx.chinese.words import TAGS
from subjx.results import REMARK_KINDS

# An entry's row in the table `spans` has two weights for its word, and two for the word before.
SPAN_COLUMNS = 4
_NEVER = -100.0
_NEARLY_BEST = 0.8
_TARGET_FROM = -0.5
_NAMES_NOTHING = np.array([tag.startswith(("u", "w")) for tag in TAGS])
_REQUEST = REMARK_KINDS.index("request")


class Candidates(NamedTuple):
    """The words of every remark's clause, one remark after another."""

    words: Ints
    remark_of: Ints
    starts: Ints
    places: Ints
    """Those of Scores, for these words."""
    clues: Floats
    """For each word: 1, and its weights for the remark's kind and theme."""


def candidate_words(scorer: Scorer, scores: Scores, clauses: Clauses, chosen: Chosen) -> Candidates:
    sizes = clauses.sizes.take(chosen.clause)
    starts = np.add.accumulate(sizes) - sizes
    remark_of = np.arange(len(sizes)).repeat(sizes)
    words = np.arange(len(remark_of)) + (clauses.starts.take(chosen.clause) - starts).repeat(sizes)
    places = scores.places.take(words, axis=1)
    clues = np.ones((3, len(words)))
    clues[1] = scorer.kinds.weights(places, chosen.kind.repeat(sizes))
    clues[2] = scorer.themes.weights(places[:THEME_TEMPLATES], chosen.theme.repeat(sizes))
    return Candidates(words, remark_of, starts, places, clues)


def find_spans(
    scorer: Scorer, scores: Scores, analysis: Analysis, clauses: Clauses, chosen: Chosen
) -> tuple[Ints, Ints, Ints, Ints]:
    """The start and end in `analysis.text` of each remark's words, and of its target.

    A target that the clause does not name has no length.
    """
    found = candidate_words(scorer, scores, clauses, chosen)
    words = found.words
    parts = clauses.parts.take(words)
    # The word after each candidate is the next candidate, except at the end of a clause.
    own = scorer.spans.each_word(found.places).T
    following = np.roll(own, -1, axis=1)
    lasts = np.append(found.starts[1:], len(words)) - 1
    following[:, lasts] = scorer.spans.each_word(
        scores.places.take(words.take(lasts) + 1, axis=1, mode="clip")
    ).T
    units, clue_weights = scorer.spans.units[:, None], scorer.unkeyed["span clues"][:, :, None]
    carrying, naming = (
        own[:2] * units[:2]
        + following[2:] * units[2:]
        + np.add.reduce(found.clues * clue_weights, axis=1)
    )
    silent = (parts == MARK) | (parts == PARTICLE)
    carrying[silent] = naming[silent] = _NEVER
    # 的 or a bracket may stand inside a span, but never begins its words or is its target.
    nameless = _NAMES_NOTHING.take(analysis.columns[column.TAG].take(words))

    peaks = _peaks(carrying + np.where(clauses.meaningful.take(words), 0, _NEVER / 2), found)
    floors = np.minimum(carrying.take(peaks) - _NEARLY_BEST, 0).take(found.remark_of)
    first, last = _run_around(peaks, carrying > floors, found)
    first += _NAMES_NOTHING.take(analysis.columns[column.TAG].take(first)) & (
        first < words.take(peaks)
    )
    # What is asked for follows the verb: 改成 alone would say nothing.
    clause_ends = np.maximum.reduceat(words * ~(silent | nameless), found.starts)
    last = np.where(chosen.kind == _REQUEST, np.maximum(last, clause_ends), last)
    # A phrase that a rule has joined stays whole, or 不枯燥 could be shown as 枯燥.
    joined = analysis.joins_next.astype(bool) & (clauses.parts != NOUN)
    joined[:-1] |= (clauses.parts[:-1] == MODIFIER) & (clauses.parts[1:] != MARK)
    phrase_ends = (~joined).nonzero()[0]
    first = np.append(-1, phrase_ends).take(phrase_ends.searchsorted(first)) + 1
    last = phrase_ends.take(phrase_ends.searchsorted(last))

    peaks = _peaks(naming + nameless * _NEVER, found)
    target_first, target_last = _run_around(peaks, naming > _TARGET_FROM, found)
    begins = analysis.ends - analysis.columns[column.LENGTH]
    target_start = begins.take(target_first)
    named = (naming.take(peaks) > _TARGET_FROM) & ~nameless.take(peaks)
    target_end = np.where(named, analysis.ends.take(target_last), target_start)
    return begins.take(first), analysis.ends.take(last), target_start, target_end


def _peaks(scores: Floats, found: Candidates) -> Ints:
    """Each remark's first candidate with its highest score."""
    highest = (scores == np.maximum.reduceat(scores, found.starts).take(found.remark_of)).nonzero()
    return highest[0].take(highest[0].searchsorted(found.starts))


def _run_around(peaks: Ints, inside: Bools, found: Candidates) -> tuple[Ints, Ints]:
    """The first and last word of the unbroken run that is `inside` around each peak."""
    opens = np.ones(len(inside) + 1, bool)
    opens[1:-1] = ~(inside[1:] & inside[:-1])
    opens[found.starts] = True
    edges = opens.nonzero()[0]
    after = edges.searchsorted(peaks, "right")
    return found.words.take(edges.take(after - 1)), found.words.take(edges.take(after) - 1)
