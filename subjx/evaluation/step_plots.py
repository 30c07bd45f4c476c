"""Pictures of the stages of Wang & Li's method."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import LogFormatter

from subjx.chinese.training.intensity import memberships
from subjx.chinese.vocabulary.knowledge import WORD_KINDS, Grading
from subjx.report.figures import drawing
from subjx.results import INTENSITIES

FilePath = str | os.PathLike[str]
Records = Sequence[Mapping[str, Any]]

_PATTERNS_NAMED = 5
_KIND_TITLES = {"indicator": "Opinion indicators", "sentiment": "Sentiment words"}


def plot_counts(words: Records, path: FilePath) -> None:
    """Each candidate's count in subjective sentences against its count in objective ones."""
    with drawing(path, 10, 4.6) as figure:
        for axes, kind in zip(figure.subplots(1, len(WORD_KINDS)), WORD_KINDS, strict=True):
            for retained, name, colour in [(False, "excluded", "0.7"), (True, "retained", "C0")]:
                shown = [w for w in words if (w["kind"], w["retained"]) == (kind, retained)]
                x, y = ([each[side] for each in shown] for side in ("objective", "subjective"))
                axes.scatter(x, y, s=12, alpha=0.6, color=colour, label=f"{name} words")
            axes.set(title=_KIND_TITLES[kind], xscale="symlog", yscale="symlog")
            axes.set(xlabel="Count in objective sentences", ylabel="Count in subjective sentences")
            axes.set(xlim=(-0.3, None), ylim=(-0.3, None))
            _plain_ticks(axes.xaxis, axes.yaxis)
        entries = axes.get_legend_handles_labels()
        figure.legend(*entries, loc="outside lower center", ncols=2, frameon=False)


def plot_weights(grading: Mapping[str, Grading], path: FilePath, stage: str = "sets") -> None:
    """A histogram of the `weights` of each kind of word, with the `centres` or the fuzzy `sets`."""
    with drawing(path, 11, 4.2) as figure:
        for axes, kind in zip(figure.subplots(1, len(WORD_KINDS)), WORD_KINDS, strict=True):
            _weights(axes, grading[kind])
            centres = ", ".join(f"{centre:.2f}" for centre in grading[kind].centres)
            axes.set_title(_KIND_TITLES[kind] + f": centres {centres}" * (stage != "weights"))
            if stage == "centres":
                for number, centre in enumerate(grading[kind].centres):
                    axes.axvline(centre, color=f"C{number}", label=INTENSITIES[number])
            elif stage == "sets":
                _curves(axes, grading[kind])
        entries = {
            label: handle
            for axes in figure.axes
            for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
        }
        figure.legend(entries.values(), entries, loc="outside lower center", ncols=5, frameon=False)


def plot_patterns(mined: Records, kept: Records, path: FilePath) -> None:
    """Each pattern's precision against its support. The commonest are named."""
    with drawing(path, 7, 4.6) as figure:
        axes = figure.subplots()
        layers = [(mined, "mined", "0.7"), (kept, "after reduction", "C0")]
        for patterns, name, colour in layers if kept else [(mined, "mined", "C0")]:
            x, y = ([each[part] for each in patterns] for part in ("support", "precision"))
            axes.scatter(x, y, s=16, color=colour, label=f"{name}: {len(patterns):,}")
        for each in sorted(kept or mined, key=lambda each: -each["support"])[:_PATTERNS_NAMED]:
            place = each["support"], each["precision"]
            axes.annotate(each["pattern"], place, (0, 4), textcoords="offset points", ha="center")
        axes.set(title="POS patterns", xlabel="Support", ylabel="Precision")
        axes.set_xscale("log" if mined else "linear")
        _plain_ticks(axes.xaxis)
        figure.legend(loc="outside lower center", ncols=2, frameon=False)


def _plain_ticks(*scales: Axis) -> None:
    """A logarithmic scale labels its ticks as formulae, which our figures do not typeset."""
    for scale in scales:
        scale.set_major_formatter("{x:,.0f}")
        scale.set_minor_formatter(LogFormatter(labelOnlyBase=False))


def _weights(axes: Axes, grading: Grading) -> None:
    retained = [weight for word, weight in grading.weights.items() if word in grading.grades]
    excluded = [weight for word, weight in grading.weights.items() if word not in grading.grades]
    span = [*grading.weights.values(), *grading.centres]
    edges = np.arange(np.floor(min(span) * 10) - 2, max(span) * 10 + 3) / 10  # An edge at zero.
    names, colours = ["retained words", "excluded words"], ["0.6", "0.85"]
    axes.hist([retained, excluded], edges.tolist(), stacked=True, color=colours, label=names)
    axes.set(xlabel="Weight γ", ylabel="Words", xlim=(edges[0], edges[-1]))


def _curves(axes: Axes, grading: Grading) -> None:
    curves, (left, right) = axes.twinx(), axes.get_xlim()
    weights = np.array([left, *grading.centres, right])
    for name, membership in zip(INTENSITIES, memberships(weights, grading.centres), strict=True):
        curves.plot(weights, membership, label=name, linewidth=2)
    curves.set(ylim=(0, 1.05), ylabel="Membership")
