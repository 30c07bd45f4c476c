"""A trained Chinese model, and its file."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from typing import Any

import orjson

from subjx.chinese import version1
from subjx.chinese.codec import UnknownNameError, places
from subjx.chinese.constants import RULES_REVISION, Constants
from subjx.chinese.context import ClauseRules
from subjx.chinese.keys import KeyedWeights, current_names
from subjx.chinese.methods.features import TEMPLATES
from subjx.chinese.methods.joint import LABELS, Weights
from subjx.chinese.methods.rules import RULE_KINDS, Quota, Rule
from subjx.chinese.remarks.bundled import bundled_remarks
from subjx.chinese.vocabulary.knowledge import LEANINGS, WORD_KINDS, Grading, Knowledge
from subjx.chinese.vocabulary.lexicon import Entry
from subjx.chinese.vocabulary.patterns import Pattern
from subjx.chinese.vocabulary.readings import KINDS
from subjx.errors import ModelError
from subjx.files.archive import Arrays, read_archive, write_archive
from subjx.files.bundled import LEXICONS
from subjx.results import SEGMENTERS

BUNDLED_MODEL = LEXICONS / "zh" / "default.subjx"
_KIND, _VERSION = "chinese", 2
_UNKEYED = ("bias", "threshold", "has_polarity")


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """It holds its own lexicons and rule constants, so editing those changes no stored model."""

    knowledge: Knowledge
    weights: Weights
    rules: Mapping[str, Rule]
    patterns_mined: int
    """How many patterns there were before rough-set reduction."""
    remarks: KeyedWeights | None = None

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
        """A short hash of everything in the model, and of the rules that run it."""
        content, arrays = self._parts()
        data = [
            orjson.dumps([RULES_REVISION, content]),
            *(each.tobytes() for each in arrays.values()),
        ]
        return hashlib.sha256(b"".join(data)).hexdigest()[:12]

    @staticmethod
    @cache
    def default() -> "Model":
        return replace(Model.load(BUNDLED_MODEL), remarks=bundled_remarks())

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Model":
        def build(content: dict[str, Any], arrays: Arrays) -> Model:
            try:
                return _from_parts(content, arrays)
            except UnknownNameError as error:
                raise ModelError(
                    f"{path} uses {error.args[0]!r}, which this subjx does not know: upgrade subjx."
                ) from error

        return read_archive(path, _KIND, _VERSION, build, {1: version1.migrate})

    def save(self, path: str | os.PathLike[str]) -> None:
        write_archive(path, _KIND, _VERSION, *self._parts())

    def _parts(self) -> tuple[dict[str, Any], Arrays]:
        knowledge, weights = self.knowledge, self.weights
        leanings: dict[str, list[str]] = {}
        for word, name in knowledge.leanings.items():
            leanings.setdefault(name, []).append(word)
        content: dict[str, Any] = {
            "names": current_names(),
            "constants": asdict(knowledge.constants),
            "segmenter": knowledge.segmenter,
            "lexicon": [list(entry) for entry in knowledge.lexicon.values()],
            "compounds": knowledge.compounds,
            "grading": {kind: grading._asdict() for kind, grading in self.grading.items()},
            "patterns": [list(pattern) for pattern in knowledge.patterns],
            "leanings": leanings,
            "corrections": sorted(weights.corrections.items()),
            "patterns_mined": self.patterns_mined,
            "rules": {
                name: {kind: list(quota) for kind, quota in rule.items()}
                for name, rule in self.rules.items()
            },
        }
        label = KeyedWeights(
            TEMPLATES,
            knowledge.words,
            weights.keys,
            {"rows": weights.rows, "certainty": weights.certainty},
            {name: getattr(weights, name) for name in _UNKEYED},
        )
        arrays: dict[str, Any] = {}
        for part, table in {"label": label, "remarks": self.remarks}.items():
            if table is not None:
                content[part], stored = table.stored(part)
                arrays |= stored
        return content, arrays


def _from_parts(content: dict[str, Any], arrays: Arrays) -> Model:
    tables = {
        part: KeyedWeights.restored(part, content[part], arrays, content["names"])
        for part in ("label", "remarks")
        if part in content
    }
    label = tables["label"].under(TEMPLATES)
    weights = Weights(
        label.keys,
        label.arrays["rows"],
        label.arrays["certainty"],
        corrections=dict(content["corrections"]),
        **label.content,
    )
    places(list(content["constants"]), list(asdict(Constants())))
    grading = {kind: content["grading"][kind] for kind in WORD_KINDS}
    knowledge = Knowledge(
        content["segmenter"],
        {row[0]: Entry._make(row) for row in content["lexicon"]},
        content["compounds"],
        label.words,
        {
            kind: Grading(**{**parts, "centres": tuple(parts["centres"])})
            for kind, parts in grading.items()
        },
        [Pattern(*row) for row in content["patterns"]],
        {word: name for name, words in content["leanings"].items() for word in words},
        Constants(**content["constants"]),
    )
    rules = {
        name: {kind: Quota(*content["rules"][name][kind]) for kind in kinds}
        for name, kinds in RULE_KINDS.items()
    }
    # These fail on a name that the tables lack, here and not in the middle of a run.
    ClauseRules(knowledge.constants)
    places(list({entry.kind for entry in knowledge.lexicon.values()}), KINDS)
    places(list(content["leanings"]), LEANINGS.tables[0])
    if not (
        knowledge.segmenter in SEGMENTERS
        and all(pattern.slots for pattern in knowledge.patterns)
        and weights.rows.shape[1] == len([float(each) for each in weights.bias]) == 4
        and set(weights.corrections.values()) <= set(LABELS)
        and 0 < weights.threshold < 1
    ):
        raise ValueError("the parts of the model do not fit together")
    return Model(knowledge, weights, rules, content["patterns_mined"], tables.get("remarks"))
