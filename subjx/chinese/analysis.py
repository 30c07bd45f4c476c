"""Turns a batch of sentences into flat arrays. Every method decides over this one analysis."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from subjx.chinese.arrays import Bools, Ints, constant
from subjx.chinese.composition import PhraseRules
from subjx.chinese.context import ClauseRules
from subjx.chinese.normalising import as_lines, normalise
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.chinese.vocabulary.lexicon import Entry
from subjx.chinese.vocabulary.readings import END, FLIPPING_RULES, READINGS, RULES, Reading
from subjx.chinese.words import TAGS, WordTable

_DENIALS = np.repeat(
    [column.DENIED * (rule in FLIPPING_RULES) for rule in RULES], READINGS.size // len(RULES)
)
_FIRST_WORD = constant(Reading("word").code)
_SILENT = constant(column.SILENT, np.int32)


class Analysis(NamedTuple):
    """The words of all sentences in a row, each sentence closed by an end mark."""

    text: str
    """The sentences as given, a line each."""
    normalised: str
    columns: Ints
    """One row for each `column`, one item for each word."""
    previous: Ints
    """The same for the word before."""
    ends: Ints
    """Where each word ends in `text`."""
    joins_next: Ints
    starts: Ints
    """The first word of each sentence."""
    sizes: Ints
    sentence_of: Ints
    clause_starts: Ints
    clause_of: Ints
    outlines: Ints
    """One row for each outline, one item for each sentence: the roles that it holds, as bits."""
    rules: ClauseRules

    def words(self) -> list[str]:
        """The normalised words."""
        spans = zip(self.columns[column.LENGTH].tolist(), self.ends.tolist(), strict=True)
        return [self.normalised[end - length : end] for length, end in spans]

    def tags(self) -> list[str]:
        return [TAGS[tag] or "x" for tag in self.columns[column.TAG].tolist()]

    def offsets(self) -> Ints:
        """Where each sentence starts in `text`."""
        return np.append(1, self.ends.take(self.starts[1:] - 1))

    def span(self, first: int, last: int) -> str:
        """The text from one word to another, as it was given."""
        start = self.ends[first] - self.columns[column.LENGTH, first] if first >= 0 else 0
        return self.text[start : self.ends[last]].strip()

    def cue_at(self, last: int) -> str:
        """A word's text, with the modifiers that lead up to it."""
        first = last
        while first and self.joins_next[first - 1]:
            first -= 1
        return self.span(first, last)


def runs(opens: Bools) -> tuple[Ints, Ints]:
    """Where each run of words starts, and the run that each word is in."""
    steps = opens.astype(np.int64)
    steps[0] = 0
    return opens.nonzero()[0], np.add.accumulate(steps)


class Analyser:
    def __init__(
        self,
        knowledge: Knowledge,
        user_entries: Iterable[Entry] = (),
        remark_words: Sequence[str] = (),
    ) -> None:
        self.table = WordTable(knowledge, user_entries, remark_words)
        self._phrase_rules = PhraseRules(knowledge.constants)
        self._clause_rules = ClauseRules(knowledge.constants)

    def analyse(self, sentences: list[str]) -> Analysis:
        """Analyse one or more sentences."""
        # The leading line break gives the first word a word before it.
        text = "\n" + as_lines(sentences)
        # Most reviews lack a final stop, and that must not count as a sign of opinion.
        normalised = normalise(text).replace("。\n", " \n").replace(".\n", " \n")
        rows = self.table.rows(normalised)
        heard = (rows[:, column.BARE_READING] != _SILENT).nonzero()[0]
        ends = np.add.accumulate(rows[:, column.LENGTH]).take(heard[1:])
        rows = rows.take(heard, axis=0)
        padded = rows.T.astype(np.int64, order="C")
        columns, previous = padded[:, 1:], padded[:, :-1]

        before = previous[column.BARE_READING]
        starts, sentence_of = runs(before == END)
        clause_starts, clause_of = runs(before < _FIRST_WORD)
        readings, joins_next = self._phrase_rules.read(padded[column.BARE_READING])
        padded[column.READING], joins_next = readings, joins_next[1:]
        denials = _DENIALS.take(columns[column.READING])
        if np.count_nonzero(denials):
            columns[column.DENIABLE] += denials
        columns[column.ROLE_IN_MOOD], outlines = self._clause_rules.read(
            columns[column.READING], starts, sentence_of, clause_starts, clause_of
        )
        sizes = np.bincount(sentence_of)
        return Analysis(
            text,
            normalised,
            columns,
            previous,
            ends,
            joins_next,
            starts,
            sizes,
            sentence_of,
            clause_starts,
            clause_of,
            outlines,
            self._clause_rules,
        )
