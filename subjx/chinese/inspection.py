"""Looking up what a model knows of each word."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from subjx.chinese.keys import split_keys
from subjx.chinese.methods.features import TEMPLATES
from subjx.chinese.model import Model
from subjx.chinese.vocabulary.lexicon import Entry, user_overrides
from subjx.results import INTENSITIES


class WordFacts(NamedTuple):
    """The first four fields are the lexicon's, so a TSV of these is itself a lexicon."""

    word: str
    kind: str
    polarity: str | None
    strength: str | None
    candidate: str | None
    """`indicator` or `sentiment`, for a word that Wang & Li's rules may count."""
    gamma: float | None
    intensity: str | None
    """Its fuzzy set; None if its γ shows no link to the subjective class."""
    weight: float | None
    """The word's own entry in `joint`, to which its class and characters add."""


def describe_words(model: Model, user_entries: Iterable[Entry] = ()) -> Iterator[WordFacts]:
    """Every word that is in a lexicon or has a weight, in code point order."""
    lexicon = model.knowledge.lexicon
    lexicon = {**lexicon, **user_overrides(lexicon, user_entries)}
    templates, _, numbers = split_keys(model.weights.keys)
    own = templates == [template.name for template in TEMPLATES].index("word")
    found = dict(zip(numbers[own].tolist(), model.weights.rows[own, 0].tolist(), strict=True))
    weights = {word: found[n] for n, word in enumerate(model.knowledge.words, 1) if n in found}
    candidates = {word: kind for kind, grading in model.grading.items() for word in grading.weights}
    for word in sorted({*lexicon, *weights, *candidates} - {"\n"}):
        entry = lexicon.get(word, Entry(word, "word"))
        grading = model.grading[candidates[word]] if word in candidates else None
        grade = grading.grades.get(word) if grading else None
        yield WordFacts(
            word,
            entry.kind,
            entry.polarity or None,
            entry.strength or None,
            candidates.get(word),
            grading.weights[word] if grading else None,
            None if grade is None else INTENSITIES[grade],
            weights.get(word),
        )
