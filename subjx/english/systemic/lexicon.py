"""The networks, entries and function words that style features are counted from."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, Self

from subjx.english.systemic.items import Phrase, TagSequences, phrases, tag_sequences
from subjx.english.systemic.matching import Matcher, Options, Sense
from subjx.english.systemic.networks import Network, SystemRow, names_in
from subjx.errors import InputError
from subjx.files.bundled import LEXICONS, tsv_rows

_BUNDLED_ENTRIES = ("conjunction", "modality", "comment", "appraisal")


class EntryRow(NamedTuple):
    """One line of a lexicon file, as it is written."""

    item: str
    pos: str
    network: str
    options: str


class Lexicon:
    """Checked when it is made, and not changed afterwards. Each row comes with its place."""

    def __init__(
        self,
        systems: Iterable[tuple[str, SystemRow]],
        layers: Iterable[Iterable[tuple[str, EntryRow]]],
        function_words: Iterable[str],
    ) -> None:
        self._systems = list(systems)
        self._layers = [list(layer) for layer in layers]
        self.function_words = tuple(function_words)
        self.networks = Network.of_rows(self._systems)
        self.matchers = {network.name: Matcher() for network in self.networks.values()}
        self._meanings: dict[tuple[str, str], tuple[Matcher, Options]] = {}
        for number, layer in enumerate(self._layers):
            for place, row in layer:
                try:
                    self._add(row, number)
                except InputError as error:
                    raise InputError(f"{place}: {error}") from None

    @classmethod
    def from_content(cls, content: Mapping[str, Any]) -> Self:
        """The reverse of `content`."""
        return cls(
            (("a stored network", SystemRow(*row)) for row in content["systems"]),
            ((("a stored entry", EntryRow(*row)) for row in rows) for rows in content["layers"]),
            content["function_words"],
        )

    def content(self) -> dict[str, Any]:
        """Everything in it as plain lists, for a model file or a database to keep."""
        return {
            "systems": [list(row) for _, row in self._systems],
            "layers": [[list(row) for _, row in layer] for layer in self._layers],
            "function_words": list(self.function_words),
        }

    def extended(
        self,
        systems: Iterable[tuple[str, SystemRow]] = (),
        layers: Iterable[Iterable[tuple[str, EntryRow]]] = (),
    ) -> Self:
        """A lexicon with further systems, and a further layer of entries for each file."""
        known = {row for _, row in self._systems}
        added = [system for system in systems if system[1] not in known]
        return type(self)(self._systems + added, [*self._layers, *layers], self.function_words)

    def network(self, name: str) -> Network:
        if name.casefold() not in self.networks:
            raise InputError(
                f"there is no network {name!r}: use one of {', '.join(self.matchers)}, "
                "or add yours with --network."
            )
        return self.networks[name.casefold()]

    def has_item(self, item: str) -> bool:
        """Whether any network has an entry for the first form of `item`."""
        return any(phrases(item)[0] in matcher for matcher in self.matchers.values())

    def __deepcopy__(self, memo: object) -> Self:
        """scikit-learn copies an estimator's parameters for every fold."""
        return self

    def _add(self, row: EntryRow, layer: int) -> None:
        key = row.network, row.options
        if key not in self._meanings:
            network = self.network(row.network)
            options = network.closure(names_in(row.options))
            self._meanings[key] = self.matchers[network.name], options
        matcher, options = self._meanings[key]
        sense = Sense(tag_sequences(row.pos), options, layer)
        for phrase in phrases(row.item):
            _check_length(phrase, sense.tags)
            matcher.add(phrase, sense)


def _check_length(phrase: Phrase, sequences: TagSequences) -> None:
    for tags in sequences:
        if len(tags) != len(phrase):
            raise InputError(
                f"{' '.join(phrase)!r} has {len(phrase)} tokens but pos gives {len(tags)} tags: "
                "give one tag for each token, or * for any."
            )


@cache
def bundled_lexicon() -> Lexicon:
    entries = (row for name in _BUNDLED_ENTRIES for row in _bundled_rows(name))
    return Lexicon(
        ((place, SystemRow(**cells)) for place, cells in _bundled_rows("networks")),
        [((place, EntryRow(**cells)) for place, cells in entries)],
        (cells["word"] for _, cells in _bundled_rows("function-words")),
    )


def _bundled_rows(name: str) -> Iterator[tuple[str, dict[str, str]]]:
    lines = (LEXICONS / "en" / f"{name}.tsv").read_text("utf-8").splitlines()
    return ((f"{name}.tsv, line {number}", cells) for number, cells in tsv_rows(lines))
