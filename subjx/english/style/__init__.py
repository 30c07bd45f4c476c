"""Classifying English texts by style, after Argamon et al. (2007), and by Delta."""

from typing import TYPE_CHECKING

from subjx.lazy import lazy_names

if TYPE_CHECKING:
    from subjx.english.style.analysis import oppositions, top_features
    from subjx.english.style.clustering import StyleSpace
    from subjx.english.style.estimator import StyleClassifier
    from subjx.english.style.examples import Examples
    from subjx.english.style.feature_sets import FeatureSets
    from subjx.english.style.model import Prediction, StyleModel
    from subjx.english.style.settings import Learning
    from subjx.english.style.transformer import StyleFeatures
    from subjx.english.style.validation import cross_validate

__all__ = [
    "Examples",
    "FeatureSets",
    "Learning",
    "Prediction",
    "StyleClassifier",
    "StyleFeatures",
    "StyleModel",
    "StyleSpace",
    "cross_validate",
    "oppositions",
    "top_features",
]
__getattr__ = lazy_names(
    __name__,
    {
        "Examples": "examples",
        "FeatureSets": "feature_sets",
        "Learning": "settings",
        "Prediction": "model",
        "StyleClassifier": "estimator",
        "StyleFeatures": "transformer",
        "StyleModel": "model",
        "StyleSpace": "clustering",
        "cross_validate": "validation",
        "oppositions": "analysis",
        "top_features": "analysis",
    },
)
