"""Pictures of the stages of Wang & Li's method."""

import os
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from subjx.chinese.training.intensity import memberships
from subjx.chinese.vocabulary.knowledge import WORD_KINDS, Grading
from subjx.report.figures import drawing
from subjx.results import INTENSITIES

FilePath = str | os.PathLike[str]

_KIND_TITLES = {"indicator": "Opinion indicators", "sentiment": "Sentiment words"}


def plot_fuzzy_sets(grading: Mapping[str, Grading], path: FilePath) -> None:
    """The three membership functions over a histogram of the weights, for each kind of word."""
    with drawing(path, 11, 4.2) as figure:
        for axes, kind in zip(figure.subplots(1, len(WORD_KINDS)), WORD_KINDS, strict=True):
            _weights(axes, grading[kind], _KIND_TITLES[kind])
            _curves(axes, grading[kind])
        entries = [axes.get_legend_handles_labels() for axes in figure.axes[::2]]
        handles, labels = (first + second for first, second in zip(*entries, strict=True))
        figure.legend(handles, labels, loc="outside lower center", ncols=len(labels), frameon=False)


def _weights(axes: Axes, grading: Grading, title: str) -> None:
    retained = [weight for word, weight in grading.weights.items() if word in grading.grades]
    excluded = [weight for word, weight in grading.weights.items() if word not in grading.grades]
    span = [*grading.weights.values(), *grading.centres]
    edges = np.linspace(min(span) - 0.2, max(span) + 0.2, 50)
    names, colours = ["retained words", "excluded words"], ["0.6", "0.85"]
    axes.hist([retained, excluded], edges.tolist(), stacked=True, color=colours, label=names)
    centres = ", ".join(f"{centre:.2f}" for centre in grading.centres)
    axes.set(title=f"{title}: centres {centres}", xlabel="Weight γ", ylabel="Words")
    axes.set_xlim(edges[0], edges[-1])


def _curves(axes: Axes, grading: Grading) -> None:
    curves, (left, right) = axes.twinx(), axes.get_xlim()
    weights = np.array([left, *grading.centres, right])
    for name, membership in zip(INTENSITIES, memberships(weights, grading.centres), strict=True):
        curves.plot(weights, membership, label=name, linewidth=2)
    curves.set(ylim=(0, 1.05), ylabel="Membership")
