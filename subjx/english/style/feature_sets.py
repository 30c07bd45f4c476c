"""The feature sets by name, and a table of any of them joined with `+`."""

from collections.abc import Callable, Iterable

import numpy as np

from subjx.english.document import Document
from subjx.english.style.counters import (
    Counter,
    SystemicRatios,
    WordClasses,
    WordShares,
)
from subjx.english.style.ngrams import NGRAM_SET, NGrams
from subjx.english.style.table import Block, Cells, FeatureTable
from subjx.english.systemic import ratios
from subjx.english.systemic.lexicon import Lexicon, bundled_lexicon
from subjx.english.systemic.networks import Network
from subjx.english.systemic.stream import Stream, numbering
from subjx.english.tags import UPOS
from subjx.english.word_classes import WORD_CLASSES, densities, fractions, tag_shares
from subjx.errors import InputError
from subjx.parallel.batching import batched_by_size

DEFAULT_FEATURES = "fw+con+mod+com+app"
MAX_RATIOS = 20_000
_BATCH_TOKENS = 200_000

_SYSTEMIC: dict[str, tuple[str, Callable[[Network], list[ratios.Ratio]]]] = {
    "con": ("Conjunction", ratios.whole_network),
    "mod": ("Modality", ratios.whole_network),
    "com": ("Comment", ratios.whole_network),
    "att": ("Appraisal", ratios.attitude),
    "app": ("Appraisal", ratios.appraisal),
    "appraisal": ("Appraisal", ratios.appraisal),
}
_WORD_CLASSES = {
    "density": WordClasses([f"density:{name}" for name in WORD_CLASSES], densities),
    "pos": WordClasses([f"pos:{name}" for name in WORD_CLASSES], fractions),
    "upos": WordClasses([f"pos:{tag}" for tag in UPOS], tag_shares),
    **{
        f"density:{name}": WordClasses(
            [f"density:{name}"],
            lambda counts, column=column: densities(counts)[:, [column]],  # type: ignore[misc]
        )
        for column, name in enumerate(WORD_CLASSES)
    },
}


class FeatureSets:
    """Feature sets such as `fw+con+mod`. A feature that two of them share appears once."""

    def __init__(
        self, spec: str = DEFAULT_FEATURES, lexicon: Lexicon | None = None, per_token: bool = False
    ) -> None:
        self.sets = list(dict.fromkeys(name.strip().casefold() for name in spec.split("+")))
        self.lexicon = lexicon or bundled_lexicon()
        self.per_token = per_token
        self.ratios: dict[str, ratios.Ratio] = {}
        """The systemic features, by name."""
        self._counters: list[Counter] = []
        for name in self.sets:
            if counter := self._counter(name):
                self._counters.append(counter)

    @property
    def spec(self) -> str:
        return "+".join(self.sets)

    @property
    def is_open(self) -> bool:
        """Whether the texts decide which features there are, as they do for `bow`."""
        return not all(counter.names for counter in self._counters)

    def table(self, documents: Iterable[Document]) -> FeatureTable:
        """The features of each document. Words and n-grams come last, in alphabetical order."""
        fixed = [name for counter in self._counters for name in counter.names]
        numbers = numbering()
        blocks = []
        for stream in map(Stream, batched_by_size(documents, _size, _BATCH_TOKENS)):
            parts: list[Cells] = [(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0))]
            for counter in self._counters:
                names, (rows, columns, values) = counter.measure(stream)
                places = np.fromiter(map(numbers.__getitem__, names), np.intp)
                parts.append((rows, places[columns], values))
            blocks.append(Block.of_cells(parts, len(stream.documents)))
        # Control characters and halves of characters could not be written to a file.
        found = sorted(filter(str.isprintable, numbers.keys() - set(fixed)))
        return FeatureTable(fixed + found, blocks, list(numbers))

    def _counter(self, name: str) -> Counter | None:
        """None if the sets before it already hold all its features."""
        if name == "fw":
            return WordShares(name, self.lexicon.function_words, self.per_token)
        if name == "bow":
            return WordShares(name, None, self.per_token)
        if NGRAM_SET.fullmatch(name):
            return NGrams(name)
        if name in _WORD_CLASSES:
            covered = name.startswith("density:") and "density" in self.sets
            return None if covered else _WORD_CLASSES[name]
        if name not in _SYSTEMIC and name not in self.lexicon.networks:
            raise InputError(
                f"There is no feature set {name!r}: join some of fw, con, mod, com, att, app, bow, "
                "word1 to word4, char1 to char6, density, pos and upos with +, or name a network "
                "given with --network."
            )
        network_name, listing = _SYSTEMIC.get(name, (name, ratios.whole_network))
        network = self.lexicon.network(network_name)
        listed = [ratio for ratio in listing(network) if all(map(network.has, ratio.counted))]
        if len(listed) > MAX_RATIOS:
            raise InputError(f"{network.name} gives over {MAX_RATIOS:,} features: divide it.")
        new = {}
        for ratio in listed:
            if (feature := ratio.name(network, self.per_token)) not in self.ratios:
                self.ratios[feature] = new[feature] = ratio
        return SystemicRatios(new, self.lexicon, self.per_token) if new else None


def _size(document: Document) -> int:
    return len(document.words)
