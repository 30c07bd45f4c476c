"""English word classes, formality and style.

`tagging` turns text into a `Document`, and `systemic` finds its units. `style` learns from both,
and `density` holds the two studies of word classes, which learn through `style`.
"""

from typing import TYPE_CHECKING

from subjx.english.density.formality import measure
from subjx.english.density.scale import Scale
from subjx.english.document import Document, analyse, pos_tag
from subjx.english.excerpts import excerpts
from subjx.english.labelled import labelled
from subjx.english.profiles import profiles
from subjx.english.tags import UPOS
from subjx.lazy import lazy_names

if TYPE_CHECKING:
    from subjx.english.density.holdout import classify
    from subjx.english.density.ranking import rank, spearman
    from subjx.english.density.transformers import Densities, PosFractions
    from subjx.english.style.learners import NaiveBayes, RbfSvm

__all__ = [
    "UPOS",
    "Densities",
    "Document",
    "NaiveBayes",
    "PosFractions",
    "RbfSvm",
    "Scale",
    "analyse",
    "classify",
    "excerpts",
    "labelled",
    "measure",
    "pos_tag",
    "profiles",
    "rank",
    "spearman",
]
__getattr__ = lazy_names(
    __name__,
    {
        "Densities": "density.transformers",
        "NaiveBayes": "style.learners",
        "PosFractions": "density.transformers",
        "RbfSvm": "style.learners",
        "classify": "density.holdout",
        "rank": "density.ranking",
        "spearman": "density.ranking",
    },
)
