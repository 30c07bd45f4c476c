"""What a user can choose about learning."""

from dataclasses import dataclass

from subjx.english.style.feature_sets import DEFAULT_FEATURES
from subjx.english.style.ngrams import NGRAM_SET
from subjx.errors import InputError

DELTA_WORDS = {"delta": 500, "cosine": 2000}
"""Burrows' Delta and cosine Delta, each with how many frequent words it compares by default."""
CLASSIFIERS = ("svm", "rbf", "bayes", *DELTA_WORDS)
_FREQUENT_NGRAMS = 3000


@dataclass(frozen=True)
class Learning:
    classifier: str = "svm"
    scale: bool = True
    select: int | None = None
    """Keep only this many features, those that differ most between the classes."""
    cost: float | None = None
    """The C of an SVM. By default it is chosen within the training texts."""
    seed: int = 0
    most_frequent: int | None = None
    """Keep only this many of each set of words or n-grams, the commonest in the training texts."""

    def __post_init__(self) -> None:
        if self.classifier not in CLASSIFIERS:
            raise InputError(
                f"There is no classifier {self.classifier!r}: use one of {', '.join(CLASSIFIERS)}."
            )
        if self.cost is not None and not 0 < self.cost <= 1e6:
            raise InputError(f"The cost cannot be {self.cost}: give one above 0, up to a million.")
        for count in (self.select, self.most_frequent):
            if count is not None and count < 1:
                raise InputError(f"Cannot select {count} features: give 1 or more.")
        if self.is_delta and (self.cost or not self.scale):
            raise InputError("Delta compares z-scores and has no cost: drop --cost and --no-scale.")

    @property
    def is_delta(self) -> bool:
        return self.classifier in DELTA_WORDS

    @property
    def default_features(self) -> str:
        return "bow" if self.is_delta else DEFAULT_FEATURES

    def limit(self, family: str) -> int | None:
        """How many of a family's commonest features to keep, or None for all."""
        is_ngrams = NGRAM_SET.fullmatch(family)
        if not is_ngrams and family not in ("fw", "bow"):
            return None
        usual = _FREQUENT_NGRAMS if is_ngrams else None
        return self.most_frequent or DELTA_WORDS.get(self.classifier, usual)
