"""A trained style model, and its file."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import mode
from typing import Any, NamedTuple, Self

import numpy as np

from subjx.english.document import Document, Text, analyse
from subjx.english.excerpts import excerpts
from subjx.english.language import require_english
from subjx.english.style.classifier import Classifier
from subjx.english.style.doubt import Doubt
from subjx.english.style.examples import Examples
from subjx.english.style.feature_sets import FeatureSets
from subjx.english.style.scaling import Scaling
from subjx.english.style.settings import Learning
from subjx.english.style.table import Indices
from subjx.english.systemic.lexicon import Lexicon
from subjx.english.tagging.tokens import bounds
from subjx.files.archive import Arrays, read_archive, write_archive

KIND, VERSION = "style", 2
_LEARNED = "learned-"


class Prediction(NamedTuple):
    """All is None for a text that is empty or not English, and all but `label` without `doubt`."""

    label: str | None = None
    probability: float | None = None
    """That the label is right, if the text is of one of the model's classes."""
    unlike_any: bool | None = None
    """Whether the text lies outside every class's own range."""
    probabilities: Mapping[str, float] | None = None


@dataclass(frozen=True)
class StyleModel:
    """It carries its own lexicon, so later changes to any lexicon file do not touch it."""

    sets: FeatureSets
    names: Sequence[str]
    """The features that it uses."""
    labels: Sequence[str]
    classifier: Classifier
    excerpt_words: int | None
    doubt: Doubt | None = None
    """None for a file of version 1, and if there were too few texts to measure it."""

    @classmethod
    def train(cls, examples: Examples, learning: Learning = Learning()) -> Self:  # noqa: B008
        # Predicting needs no scikit-learn.
        from subjx.english.style.calibration import calibrate
        from subjx.english.style.learning import fit

        examples = examples.with_columns(
            examples.families.frequent(examples.matrix, learning.limit)
        )
        fitted = fit(examples, learning)
        doubt = calibrate(examples, learning, fitted)
        names = [examples.names[column] for column in fitted.scaling.columns]
        scaling = replace(fitted.scaling, columns=np.arange(len(names)))
        classifier = replace(fitted, scaling=scaling)
        return cls(examples.sets, names, examples.labels, classifier, examples.excerpt_words, doubt)

    def predict(self, texts: Iterable[Text]) -> list[str | None]:
        """A label for each text; None for one that is empty or not English."""
        return [prediction.label for prediction in self.judge(texts)]

    def judge(self, texts: Iterable[Text]) -> list[Prediction]:
        """Each text's label, with how far to trust it."""
        documents = analyse(texts)
        checked = zip(documents, require_english(documents), strict=True)
        return self.judge_documents([each if is_english else None for each, is_english in checked])

    def judge_documents(self, documents: Sequence[Document | None]) -> list[Prediction]:
        """A model trained on excerpts lets the excerpts of a longer text vote."""
        parts = [self._parts(document) if document else [] for document in documents]
        if not any(parts):
            return [Prediction()] * len(parts)
        table = self.sets.table(part for own in parts for part in own).with_columns(self.names)
        found = iter(self._votes(table.matrix(), bounds(len(own) for own in parts if own)))
        return [next(found) if own else Prediction() for own in parts]

    def _votes(self, matrix: Any, limits: Indices) -> list[Prediction]:
        """A prediction for the rows between each two `limits`."""
        scores = self.classifier.scores(matrix) if self.doubt else None
        best = scores.decision.argmax(axis=1) if scores else self.classifier.predict(matrix)
        found, spans = best.tolist(), pairwise(limits.tolist())
        labels = [self.labels[mode(found[start:end])] for start, end in spans]
        if not (self.doubt and scores):
            return list(map(Prediction, labels))
        shares = np.add.reduceat(self.doubt.probabilities(scores), limits[:-1])
        shares /= np.diff(limits)[:, None]
        unlike = np.add.reduceat(self.doubt.unlike_any(scores), limits[:-1]) > np.diff(limits) / 2
        named = (dict(zip(self.labels, row, strict=True)) for row in shares.tolist())
        rows = zip(labels, unlike.tolist(), named, strict=True)
        return [Prediction(label, each[label], is_unlike, each) for label, is_unlike, each in rows]

    def _parts(self, document: Document) -> list[Document]:
        cut = excerpts([document], [""], self.excerpt_words) if self.excerpt_words else []
        return [excerpt.document for excerpt in cut] or [document]

    def save(self, path: str | os.PathLike[str]) -> None:
        scaling = self.classifier.scaling
        content: dict[str, Any] = {
            "features": self.sets.spec,
            "per_token": self.sets.per_token,
            "lexicon": self.sets.lexicon.content(),
            "names": self.names,
            "labels": self.labels,
            "excerpt_words": self.excerpt_words,
            "classifier": self.classifier.kind,
            "power": scaling.power,
        }
        arrays = {_LEARNED + name: array for name, array in self.classifier.arrays.items()}
        arrays |= {"factors": scaling.factors, "centres": scaling.centres}
        if self.doubt:
            content["sharpness"] = self.doubt.sharpness
            arrays["ranges"] = np.array([self.doubt.least_likeness, self.doubt.greatest_distance])
        write_archive(path, KIND, VERSION, content, arrays)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        return read_archive(path, KIND, VERSION, cls._of_archive)

    @classmethod
    def _of_archive(cls, content: dict[str, Any], arrays: Arrays) -> Self:
        names, labels = content["names"], content["labels"]
        lexicon = Lexicon.from_content(content["lexicon"])
        learned = {
            name.removeprefix(_LEARNED): array
            for name, array in arrays.items()
            if name.startswith(_LEARNED)
        }
        columns = np.arange(len(names))
        scaling = Scaling(columns, content["power"], arrays["factors"], arrays["centres"])
        model = cls(
            FeatureSets(content["features"], lexicon, content["per_token"]),
            names,
            labels,
            Classifier(content["classifier"], scaling, np.arange(len(labels)), learned),
            content["excerpt_words"],
            Doubt(content["sharpness"], *arrays["ranges"]) if "sharpness" in content else None,
        )
        # A trial run, so that parts which do not fit together are found now.
        model.judge_documents([Document.from_tagged([[("good", "ADJ")]])])
        return model
