"""The words of a text that a feature counts."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subjx.english.document import Document
from subjx.english.style.ngrams import NGRAM_SET, SPACE, spelled_out
from subjx.english.systemic.items import folded
from subjx.english.systemic.lexicon import Lexicon
from subjx.english.systemic.networks import names_in
from subjx.english.systemic.ratios import PER_TOKEN
from subjx.english.systemic.stream import Stream, enclosing
from subjx.english.systemic.units import spans
from subjx.english.tagging.tokens import bounds
from subjx.english.tags import TAG_INDEX, UPOS
from subjx.english.word_classes import WORD_CLASSES
from subjx.errors import InputError

_CONTEXT_TOKENS = 15
Found = tuple[int, int, list[str]]


class Passage(NamedTuple):
    words: str
    options: list[str]
    """The most delicate options of a unit, or the tag of a word."""
    start: int
    end: int
    context: str
    """The sentence, or as much of a long one as is near."""


class PassageFinder:
    """Takes a feature's name, such as `Appraisal:Negative|Affect`, `fw:upon` or `pos:ADJ`.

    A network alone, or with any of its options (`Modality:Obligation&High`), also serves.
    """

    def __init__(self, feature: str, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        family, _, self._detail = (part.strip() for part in feature.partition(":"))
        self._find: Callable[[Stream], Iterator[Found]]
        if family.casefold() in ("fw", "bow"):
            self._find = self._words
        elif NGRAM_SET.fullmatch(family.casefold()):
            self._find = self._tokens if family.casefold().startswith("word") else self._characters
        elif family.casefold() in ("density", "pos"):
            # Letter case tells the class pos:verb, which has auxiliaries, from the tag pos:VERB.
            tags = WORD_CLASSES.get(self._detail, (self._detail.upper(),))
            if not set(tags) <= set(TAG_INDEX):
                raise InputError(f"{feature!r} names no word class: try pos:adjective or pos:ADJ.")
            self._tags = [TAG_INDEX[tag] for tag in tags]
            self._find = self._word_classes
        elif family.casefold() in lexicon.networks:
            self._network = lexicon.network(family)
            options = self._detail.removesuffix(f"|{PER_TOKEN}").replace("|", " ")
            self._options = self._network.closure(names_in(options))
            self._find = self._units
        else:
            raise InputError(
                f"{feature!r} is not a feature: start with {', '.join(lexicon.matchers)}, fw, bow, "
                "word2, char4, density or pos, as in 'Appraisal:Negative|Affect' or fw:upon."
            )

    def passages(self, document: Document) -> Iterator[Passage]:
        stream = Stream([document])
        for first, after, options in self._find(stream):
            left, right = enclosing(stream.sentence_bounds, first)
            left, right = max(left, first - _CONTEXT_TOKENS), min(right, after + _CONTEXT_TOKENS)
            start, end = int(document.starts[first]), int(document.ends[after - 1])
            context = document.text[document.starts[left] : document.ends[right - 1]]
            yield Passage(document.text[start:end], options, start, end, " ".join(context.split()))

    def _units(self, stream: Stream) -> Iterator[Found]:
        for first, after, options in spans(stream, self._lexicon, self._network.name):
            if options >= self._options:
                yield first, after, self._network.most_delicate(options)

    def _words(self, stream: Stream) -> Iterator[Found]:
        return _single(stream, stream.where(folded(self._detail).__eq__))

    def _tokens(self, stream: Stream) -> Iterator[Found]:
        run = folded(self._detail).split()
        for first in np.flatnonzero(stream.where(run[:1].__contains__)).tolist():
            if stream.words[first : first + len(run)] == run:
                yield first, first + len(run), []

    def _characters(self, stream: Stream) -> Iterator[Found]:
        """The tokens that hold the run."""
        run = folded(self._detail)
        gaps = bounds(len(word) + 1 for word in stream.words)
        pattern = f"(?={re.escape(run)})" if run.strip(SPACE) else "(?!)"
        for match in re.finditer(pattern, spelled_out(stream.words)):
            ends = [match.start(), match.start() + len(run) - 1]
            first, after = gaps.searchsorted(ends[0], "right") - 1, gaps.searchsorted(ends[1])
            yield int(first), int(after), []

    def _word_classes(self, stream: Stream) -> Iterator[Found]:
        return _single(stream, np.isin(np.frombuffer(stream.tags, np.uint8), self._tags))


def _single(stream: Stream, chosen: NDArray[np.bool_]) -> Iterator[Found]:
    return ((at, at + 1, [UPOS[stream.tags[at]]]) for at in np.flatnonzero(chosen).tolist())
