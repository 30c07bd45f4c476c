"""What a published dictionary may add to a model, and what a user's neutral entry rules out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from subjx.chinese.analysis import Analysis
from subjx.chinese.engine import Engine, Part
from subjx.chinese.methods.decision import Method
from subjx.chinese.normalising import normalise
from subjx.chinese.remarks.finder import RemarkFinder
from subjx.chinese.segmenting import Segmenter
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.chinese.vocabulary.lexicon import Entry, normalised, user_overrides
from subjx.chinese.vocabulary.readings import OPINION_KINDS, reading_of
from subjx.results import Verdicts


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


class UsersEngine(Engine):
    """An engine that respects the opinions that the user calls neutral.

    Left alone, the model would guess their side from the words around them, and 这门课让我很… is
    mostly praise. Here a sentence with such a word takes a side only if another word has it.
    """

    def __init__(
        self, knowledge: Knowledge, method: Method, finder: RemarkFinder, entries: Sequence[Entry]
    ) -> None:
        super().__init__(knowledge, method, finder, entries)
        self._neutral = {
            word
            for word, entry in user_overrides(knowledge.lexicon, entries).items()
            if entry.kind in OPINION_KINDS and entry.polarity == "neutral"
        }

    def _fill_in(self, verdicts: Verdicts, *args: Any, **kwargs: Any) -> Iterator[Part]:
        for part in super()._fill_in(verdicts, *args, **kwargs):
            if self._neutral:
                self._neutralise(verdicts, part.analysis)
            yield part

    def _neutralise(self, verdicts: Verdicts, analysis: Analysis) -> None:
        """`analysis` is of the last rows that were filled in."""
        first = len(verdicts.label) - len(analysis.starts)
        readings = np.split(analysis.columns[column.READING], analysis.starts[1:])
        for word, sentence in zip(analysis.words(), analysis.sentence_of.tolist(), strict=True):
            if word not in self._neutral:
                continue
            row = first + sentence
            sides = {reading_of(code).polarity for code in readings[sentence].tolist()}
            if verdicts.polarity[row] not in {None, *sides}:
                verdicts.polarity[row] = "neutral"
            verdicts.remarks[row] = [
                remark
                for remark in verdicts.remarks[row]
                if remark.kind == "request"
                or (
                    word not in normalise(remark.words)
                    and (remark.kind == "complaint" or "positive" in sides)
                )
            ]
