"""Finds opinions and complaints in Chinese text, and explains every verdict."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from subjx.errors import InputError, ModelError, SubjxError

if TYPE_CHECKING:
    from subjx.estimator import SubjectivityClassifier
    from subjx.results import Explanation, Frame, Remark, Sentence
    from subjx.tagger import Tagger, tag

__version__ = "0.2.0"
__all__ = [
    "Explanation",
    "Frame",
    "InputError",
    "ModelError",
    "Remark",
    "Sentence",
    "SubjectivityClassifier",
    "SubjxError",
    "Tagger",
    "tag",
]

# Loaded on first use: scikit-learn alone takes longer to import than tagging takes to start.
_LAZY = {
    "Explanation": "subjx.results",
    "Frame": "subjx.results",
    "Remark": "subjx.results",
    "Sentence": "subjx.results",
    "SubjectivityClassifier": "subjx.estimator",
    "Tagger": "subjx.tagger",
    "tag": "subjx.tagger",
}


def __getattr__(name: str) -> Any:
    if name == "english":
        return import_module("subjx.english")
    if name not in _LAZY:
        raise AttributeError(f"module 'subjx' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_LAZY[name]), name)
    return value
