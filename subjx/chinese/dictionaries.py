"""What a published dictionary may add to a model, and what a user's neutral entry rules out."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from subjx.chinese.analysis import Analysis
from subjx.chinese.methods.decision import Decision, Method
from subjx.chinese.segmenting import Segmenter
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.chinese.vocabulary.lexicon import Entry, normalised, user_overrides
from subjx.chinese.vocabulary.readings import OPINION_KINDS, reading_of
from subjx.results import POLARITIES, Evidence

_NEUTRAL = POLARITIES.index("neutral")


def new_entries(dictionaries: Sequence[Iterable[Entry]], knowledge: Knowledge) -> list[list[Entry]]:
    """The entries of each general dictionary that tell the model something and undo nothing.

    Such dictionaries were made for news and literature, and are often wrong about a word's use
    in a course. So they only add words that the model does not know and that hide none that it
    does, as 讓人失望 would hide 失望, and only where they agree on the polarity.
    """
    known = {*knowledge.lexicon, *knowledge.words, *knowledge.leanings}
    words = dict.fromkeys(knowledge.lexicon, "n")
    cut = Segmenter(knowledge.segmenter, words, knowledge.compounds).cut
    listed = list(map(normalised, dictionaries))
    sides = defaultdict(set)
    for entries in listed:
        for entry in entries:
            sides[entry.word].add(entry.polarity)

    def is_new(entry: Entry) -> bool:
        return (
            len(entry.word) > 1
            and entry.word not in known
            and not (entry.kind in OPINION_KINDS and entry.polarity in ("neutral", ""))
            and not sides[entry.word] >= {"positive", "negative"}
            and not any(
                part in (known if len(part) > 1 else knowledge.lexicon) for part in cut(entry.word)
            )
        )

    return [list(dict.fromkeys(filter(is_new, entries))) for entries in listed]


def with_neutral_words(method: Method, knowledge: Knowledge, entries: Iterable[Entry]) -> Method:
    """The method, made to respect the opinions that the user calls neutral, if there are any."""
    words = {
        word
        for word, entry in user_overrides(knowledge.lexicon, entries).items()
        if entry.kind in OPINION_KINDS and entry.polarity == "neutral"
    }
    return _NeutralWords(method, words) if words else method


class _NeutralWords:
    """A sentence with such a word takes a side only if another of its words has that side.

    Left alone, the model would guess from the words around it, and 这门课让我很… is mostly praise.
    """

    def __init__(self, method: Method, words: Collection[str]) -> None:
        self._method, self._words = method, words
        self.cutoff = method.cutoff

    def decide(self, analysis: Analysis) -> Decision:
        decision = self._method.decide(analysis)
        if decision.polarities is not None:
            decision.polarities[list(self._overruled(analysis, decision))] = _NEUTRAL
        return decision

    def evidence(self, analysis: Analysis) -> list[Evidence]:
        words = self._overruled(analysis, self._method.decide(analysis)).values()
        own = [Evidence("your entry", "neutral: sets the polarity", word, 0.0) for word in words]
        return self._method.evidence(analysis) + own

    def _overruled(self, analysis: Analysis, decision: Decision) -> dict[int, str]:
        """The neutral word of each sentence whose side rests on no word."""
        found = {}
        by_sentence = np.split(analysis.columns[column.READING], analysis.starts[1:])
        for word, sentence in zip(analysis.words(), analysis.sentence_of.tolist(), strict=True):
            if word in self._words and decision.polarities is not None:
                sides = {reading_of(code).polarity for code in by_sentence[sentence].tolist()}
                if POLARITIES[decision.polarities[sentence]] not in {"neutral", *sides}:
                    found[sentence] = word
        return found
