"""A trained Chinese model, and its file."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
import orjson

from subjx.chinese.methods.joint import Weights
from subjx.chinese.methods.patterns import Pattern
from subjx.chinese.methods.rules import RULE_KINDS, Quota, Rule
from subjx.chinese.vocabulary.entry import KINDS, Entry
from subjx.chinese.vocabulary.knowledge import WORD_KINDS, Grading, Knowledge
from subjx.files.archive import Arrays, read_archive, write_archive
from subjx.files.bundled import LEXICONS
from subjx.results import SEGMENTERS

BUNDLED_MODEL = LEXICONS / "zh" / "default.subjx"
_KIND, _VERSION = "chinese", 1


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """It holds its own copy of the lexicons, so editing those never changes a stored model."""

    knowledge: Knowledge
    weights: Weights
    rules: Mapping[str, Rule]
    patterns_mined: int
    """How many patterns there were before rough-set reduction."""

    @property
    def segmenter(self) -> str:
        return self.knowledge.segmenter

    @property
    def threshold(self) -> float:
        return self.weights.threshold

    @property
    def grading(self) -> Mapping[str, Grading]:
        return self.knowledge.grading

    @cached_property
    def fingerprint(self) -> str:
        """A short hash of everything in the model."""
        content, arrays = self._parts()
        data = orjson.dumps(content) + b"".join(array.tobytes() for array in arrays.values())
        return hashlib.sha256(data).hexdigest()[:12]

    @staticmethod
    @cache
    def default() -> "Model":
        return Model.load(BUNDLED_MODEL)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Model":
        return read_archive(path, _KIND, _VERSION, _from_parts)

    def save(self, path: str | os.PathLike[str]) -> None:
        write_archive(path, _KIND, _VERSION, *self._parts())

    def _parts(self) -> tuple[dict[str, Any], Arrays]:
        knowledge, weights = self.knowledge, self.weights
        content = {
            "segmenter": knowledge.segmenter,
            "lexicon": [list(entry) for entry in knowledge.lexicon.values()],
            "compounds": knowledge.compounds,
            "words": knowledge.words,
            "grading": {kind: grading._asdict() for kind, grading in self.grading.items()},
            "patterns": [list(pattern) for pattern in knowledge.patterns],
            "leanings": knowledge.leanings,
            "patterns_mined": self.patterns_mined,
            "rules": {
                name: {kind: list(quota) for kind, quota in rule.items()}
                for name, rule in self.rules.items()
            },
            "bias": weights.bias,
            "threshold": weights.threshold,
            "has_polarity": weights.has_polarity,
            "corrections": weights.corrections,
        }
        # The steps between sorted keys compress far better than the keys.
        steps = np.diff(weights.keys, prepend=0)
        return content, {"key_steps": steps, "rows": weights.rows, "certainty": weights.certainty}


def _from_parts(content: dict[str, Any], arrays: Arrays) -> Model:
    grading = {kind: content["grading"][kind] for kind in WORD_KINDS}
    knowledge = Knowledge(
        content["segmenter"],
        {row[0]: Entry._make(row) for row in content["lexicon"]},
        content["compounds"],
        content["words"],
        {
            kind: Grading(**{**parts, "centres": tuple(parts["centres"])})
            for kind, parts in grading.items()
        },
        [Pattern(*row) for row in content["patterns"]],
        dict(content["leanings"]),
    )
    weights = Weights(
        arrays["key_steps"].cumsum(dtype=np.int64),
        arrays["rows"],
        arrays["certainty"],
        [float(value) for value in content["bias"]],
        content["threshold"],
        content["has_polarity"],
        dict(content["corrections"]),
    )
    rules = {
        name: {kind: Quota(*content["rules"][name][kind]) for kind in kinds}
        for name, kinds in RULE_KINDS.items()
    }
    if not (
        knowledge.segmenter in SEGMENTERS
        and {entry.kind for entry in knowledge.lexicon.values()} <= set(KINDS)
        and all(pattern.slots for pattern in knowledge.patterns)
        and weights.rows.shape
        == (len(weights.keys), len(weights.bias))
        == (len(weights.certainty), 4)
        and (arrays["key_steps"] > 0).all()
        and np.isfinite(weights.rows).all()
        and 0 < weights.threshold < 1
    ):
        raise ValueError("the parts of the model do not fit together")
    return Model(knowledge, weights, rules, content["patterns_mined"])
