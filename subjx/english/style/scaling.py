"""Choosing and scaling features, from the training texts alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_matrix

from subjx.english.style.table import Indices
from subjx.english.systemic.ratios import PER_TOKEN
from subjx.english.word_classes import Floats
from subjx.errors import InputError
from subjx.learning import numbered

# A feature in fewer of the texts is left uncentred, which keeps a bag of words sparse.
_CENTRED_SHARE = 0.25


@dataclass(frozen=True)
class Scaling:
    """Maps the features `columns` to `value ** power * factors - centres`."""

    columns: Indices
    power: float
    factors: Floats
    centres: Floats

    @classmethod
    def fit(
        cls, matrix: Any, classes: Indices, families: Indices, scale: bool, select: int | None
    ) -> Self:
        """Keeps what varies and is in two texts or more; with `select`, the strongest of that.

        The square root evens out the variance of frequencies. Dividing by the spread alone would
        blow up the rarest words, so the typical spread of the feature's family is added to it.
        Features that differ between the classes get more room. The variance ends at 1 on average
        in every family, so a set weighs in proportion to the number of its features.
        """
        power = 0.5 if scale else 1.0
        texts = matrix.shape[0]
        means, spreads, relevance = _moments(matrix.power(power), classes)
        columns, present = _varying(matrix, spreads, relevance, select)
        if not scale:
            return cls(columns, power, np.ones(len(columns)), np.zeros(len(columns)))
        spreads, families = spreads[columns], families[columns]
        factors = np.sqrt(relevance[columns] + 1e-9) / (spreads + _typical(spreads, families))
        factors /= _typical(spreads * factors, families)
        is_common = present[columns] >= _CENTRED_SHARE * texts
        return cls(columns, power, factors, means[columns] * factors * is_common)

    @classmethod
    def z_scores(
        cls, matrix: Any, classes: Indices | None = None, select: int | None = None
    ) -> Self:
        """Each feature less its mean, over its standard deviation, as Delta takes them."""
        alike = np.zeros(matrix.shape[0], np.intp)
        means, spreads, relevance = _moments(matrix, alike if classes is None else classes)
        columns, _ = _varying(matrix, spreads, relevance, select)
        return cls(columns, 1.0, 1 / spreads[columns], means[columns] / spreads[columns])

    def within(self, columns: Indices) -> Self:
        """For a whole matrix, if this was fitted on its `columns`."""
        return replace(self, columns=columns[self.columns])

    def apply(self, matrix: Any) -> Any:
        scaled = matrix[:, self.columns].power(self.power)
        scaled.data *= self.factors[scaled.indices]
        return scaled - csr_matrix(np.ones((scaled.shape[0], 1))) @ csr_matrix(self.centres)


class Families(NamedTuple):
    """Which kind each feature is of: `fw`, `bow`, `char4`, `Modality` and so on."""

    names: list[str]
    numbers: Indices
    """For each feature, its family's place in `names`."""

    @classmethod
    def of(cls, features: Sequence[str]) -> Self:
        # Rates per token are far smaller than the shares beside them, so they stand apart.
        each = [name.partition(":")[0] + "|" * name.endswith(f"|{PER_TOKEN}") for name in features]
        return cls(list(dict.fromkeys(each)), numbered(each))

    def frequent(self, matrix: Any, limit: Callable[[str], int | None]) -> Indices:
        """The columns that are left when each family keeps its `limit` of commonest features."""
        totals = np.bincount(matrix.indices, matrix.data, matrix.shape[1])
        kept = [np.empty(0, np.intp)]
        for number, name in enumerate(self.names):
            own = np.flatnonzero(self.numbers == number)
            kept.append(own[np.argsort(-totals[own], kind="stable")[: limit(name)]])
        return np.sort(np.concatenate(kept))


def _varying(
    matrix: Any, spreads: Floats, relevance: Floats, select: int | None
) -> tuple[Indices, Indices]:
    """The columns to keep, and how many texts have each of the matrix's features."""
    present = np.bincount(matrix.indices, minlength=matrix.shape[1])
    # Among a handful of texts, a feature of one text is all the evidence there is.
    columns = np.flatnonzero((spreads > 0) & (present >= (2 if matrix.shape[0] > 4 else 1)))
    if not len(columns):
        raise InputError(
            "No feature differs between the texts: give longer texts or other --features."
        )
    return np.sort(columns[np.argsort(-relevance[columns], kind="stable")[:select]]), present


def _moments(matrix: Any, classes: Indices) -> tuple[Floats, Floats, Floats]:
    """Each column's mean, standard deviation and correlation ratio (eta) with the classes."""
    texts = len(classes)
    _, classes, sizes = np.unique(classes, return_inverse=True, return_counts=True)
    averaging = csr_matrix((1 / sizes[classes], (classes, np.arange(texts))))
    class_means = averaging @ matrix
    means = (sizes / texts) @ class_means
    squares = np.bincount(matrix.indices, matrix.data**2, matrix.shape[1]) / texts
    variances = squares - means**2
    variances[variances <= 1e-9 * squares] = 0  # what rounding leaves of a constant
    between = np.maximum((sizes / texts) @ class_means.power(2) - means**2, 0)
    return means, np.sqrt(variances), np.sqrt(between / np.where(variances, variances, np.inf))


def _typical(values: Floats, families: Indices) -> Floats:
    """For each value, the root mean square of its family."""
    return np.sqrt(np.bincount(families, values**2)[families] / np.bincount(families)[families])
