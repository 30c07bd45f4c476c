"""The plots of an evaluation. They hold no Chinese, since a machine may lack the fonts."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import average_precision_score, precision_recall_curve

from subjx.chinese.model import Model
from subjx.chinese.training.intensity import memberships
from subjx.chinese.vocabulary.knowledge import WORD_KINDS, Grading
from subjx.evaluation import scores
from subjx.evaluation.gold import Gold
from subjx.evaluation.sweep import QUOTAS, sweep_rules
from subjx.evaluation.systems import System
from subjx.files.atomic import atomic_write
from subjx.results import INTENSITIES

_KIND_TITLES = {"indicator": "Opinion indicators", "sentiment": "Sentiment words"}


def write_plots(folder: Path, gold: Gold, systems: Sequence[System]) -> Iterator[Path]:
    """Write each plot that the first system allows, and yield its path. A run file has no model."""
    figures = {"precision-recall": precision_recall(gold, systems)}
    if taggers := systems[0].taggers:
        figures["sweep"] = sweep(gold, systems[0])
        figures["fuzzy-sets"] = fuzzy_sets(taggers[0][0].model)
    for name, figure in figures.items():
        path = folder / f"{name}.png"
        with atomic_write(path) as file:
            figure.savefig(file, format="png", dpi=150)
        yield path


def precision_recall(gold: Gold, systems: Sequence[System]) -> Figure:
    """A dot for each system, on a curve over all thresholds if it gives probabilities."""
    figure = Figure((6, 5), layout="constrained")
    axes = figure.subplots()
    truth = np.array([answer.subjective for answer in gold.answers])
    for number, system in enumerate(systems):
        found = scores.opinion_scores(scores.outcomes(gold.answers, system.predictions))
        name = system.name if system.name.isascii() else f"system {number + 1}"
        label = f"{name}: F {found['f1']:.3f}".replace("$", r"\$").lstrip("_")
        given = [each.probability or 0.0 for each in system.predictions]
        if any(given) and truth.any():
            precision, recall, _ = precision_recall_curve(truth, given)
            axes.plot(recall, precision, color=f"C{number}", drawstyle="steps-post")
            label += f", average precision {average_precision_score(truth, given):.3f}"
        axes.plot(found["recall"], found["precision"], "o", color=f"C{number}", label=label)
    axes.axhline(truth.mean(), color="grey", linestyle="--", label="all-subjective precision")
    axes.set(xlim=(0, 1.02), ylim=(0, 1.02), xlabel="Recall", ylabel="Precision")
    axes.set_title(f"Subjective sentences, {gold.standard} standard")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower left", fontsize="small")
    return figure


def sweep(gold: Gold, system: System) -> Figure:
    """F and macro-F1 of the rules over δ and μ, in a column for each intensity cut."""
    tables = np.sum(
        [
            sweep_rules(
                tagger, [gold.texts[i] for i in part], [gold.answers[i].subjective for i in part]
            )
            for tagger, part in system.taggers
        ],
        axis=0,
    )
    found = scores.count_scores(tables)
    figure = Figure((12, 8), layout="constrained")
    figure.suptitle("Rule 3 over δ and μ. With μ off it is rule 1, and with δ off it is rule 2.")
    grid = figure.subplots(2, len(INTENSITIES))
    cuts = ("any intensity", "medium and high intensity", "high intensity")
    for row, (name, title) in zip(grid, [("f1", "F"), ("macro_f1", "Macro-F1")], strict=True):
        for axes, values, cut in zip(row, found[name], cuts, strict=True):
            _heat_map(axes, np.nan_to_num(values))
            axes.set_title(f"{title}, words of {cut}", fontsize="medium")
    return figure


def _heat_map(axes: Axes, values: scores.Floats) -> None:
    axes.imshow(values, cmap="Blues", vmin=0.2, vmax=1, origin="lower")
    for (delta, mu), value in np.ndenumerate(values):
        colour, weight = (
            "white" if value > 0.65 else "black",
            "bold" if value == values.max() else "normal",
        )
        axes.text(
            mu, delta, f"{value:.2f}", ha="center", va="center", color=colour, weight=weight, size=9
        )
    ticks = ["off" if np.isinf(quota) else str(quota) for quota in QUOTAS]
    axes.set_xticks(range(len(ticks)), ticks)
    axes.set_yticks(range(len(ticks)), ticks)
    axes.set(xlabel="μ (sentiment words)", ylabel="δ (opinion indicators)")


def fuzzy_sets(model: Model) -> Figure:
    """The three membership functions over a histogram of the weights, for each kind of word."""
    figure = Figure((11, 4.2), layout="constrained")
    for axes, kind in zip(figure.subplots(1, len(WORD_KINDS)), WORD_KINDS, strict=True):
        _grading(axes, model.grading[kind], _KIND_TITLES[kind])
    entries = [axes.get_legend_handles_labels() for axes in figure.axes[::2]]
    handles, labels = (first + second for first, second in zip(*entries, strict=True))
    figure.legend(handles, labels, loc="outside lower center", ncols=len(labels), frameon=False)
    return figure


def _grading(axes: Axes, grading: Grading, title: str) -> None:
    retained = [weight for word, weight in grading.weights.items() if word in grading.grades]
    excluded = [weight for word, weight in grading.weights.items() if word not in grading.grades]
    span = [*grading.weights.values(), *grading.centres]
    edges = np.linspace(min(span) - 0.2, max(span) + 0.2, 50)
    names, colours = ["retained words", "excluded words"], ["0.7", "0.9"]
    axes.hist([retained, excluded], edges.tolist(), stacked=True, color=colours, label=names)
    centres = ", ".join(f"{centre:.2f}" for centre in grading.centres)
    axes.set(title=f"{title}: centres {centres}", xlabel="Weight γ", ylabel="Words")
    curves = axes.twinx()
    weights = np.array([edges[0], *grading.centres, edges[-1]])
    for name, membership in zip(INTENSITIES, memberships(weights, grading.centres), strict=True):
        curves.plot(weights, membership, label=name, linewidth=2)
    curves.set(ylim=(0, 1.05), ylabel="Membership")
