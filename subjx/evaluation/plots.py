"""The plots of an evaluation. They hold no Chinese, since a machine may lack the fonts."""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import average_precision_score, precision_recall_curve

from subjx.errors import InputError
from subjx.evaluation import scores
from subjx.evaluation.gold import Gold
from subjx.evaluation.step_plots import plot_weights
from subjx.evaluation.sweep import QUOTAS, sweep_rules
from subjx.evaluation.systems import System
from subjx.formats.terminal import safe
from subjx.learning import count_scores
from subjx.learning.metrics import Floats
from subjx.report.figures import drawing
from subjx.results import INTENSITIES


def _is_picture(path: Path) -> bool:
    return path.suffix.lower() in (".png", ".svg", ".pdf") and not path.is_dir()


def prepare(path: Path, gold: Gold) -> None:
    """Fail now, if at all, and not after the long work."""
    if not any(gold.answers):
        raise InputError("The plots are of the sentence label, which the gold lacks: drop --plot.")
    if not _is_picture(path):
        path.mkdir(parents=True, exist_ok=True)


def write_plots(path: Path, gold: Gold, systems: Sequence[System]) -> list[Path]:
    """Precision and recall to a file, or into a folder each plot that the first system allows."""
    if not (systems := [each for each in systems if "label" in each.gives]):
        raise InputError("The plots are of the sentence label, which the run lacks: drop --plot.")
    written = [path if _is_picture(path) else path / "precision-recall.png"]
    with drawing(written[0], 5.5, 4) as figure:
        _precision_recall(figure, gold, systems)
    if systems[0].taggers and not _is_picture(path):
        written += [path / "sweep.png", path / "fuzzy-sets.png"]
        with drawing(written[1], 12, 8) as figure:
            _sweep(figure, gold, systems[0])
        plot_weights(systems[0].taggers[0][0].model.grading, written[2])
    return written


def _precision_recall(figure: Figure, gold: Gold, systems: Sequence[System]) -> None:
    """A dot for each system, on a curve over all thresholds if it gives probabilities."""
    axes = figure.subplots()
    truth = np.array([answer.subjective for answer in gold.answers if answer])
    for number, system in enumerate(systems):
        found = scores.opinion_scores(scores.outcomes(gold.answers, system.predictions))
        name = safe(system.name) if system.name.isascii() else f"system {number + 1}"
        label = f"{name}: F {found['f1']:.3f}".lstrip("_")
        labelled = compress(system.predictions, gold.answers)
        given = [each.probability or 0.0 for each in labelled]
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


def _sweep(figure: Figure, gold: Gold, system: System) -> None:
    """F and macro-F1 of the rules over δ and μ, in a column for each intensity cut."""
    tables = []
    for tagger, positions in system.taggers:
        labelled = [(gold.texts[i], answer) for i in positions if (answer := gold.answers[i])]
        texts, truth = [text for text, _ in labelled], [each.subjective for _, each in labelled]
        tables.append(sweep_rules(tagger, texts, truth))
    found = count_scores(np.sum(tables, axis=0))
    figure.suptitle("Rule 3 over δ and μ. With μ off it is rule 1, and with δ off it is rule 2.")
    grid = figure.subplots(2, len(INTENSITIES))
    cuts = ("any intensity", "medium and high intensity", "high intensity")
    for row, (name, title) in zip(grid, [("f1", "F"), ("macro_f1", "Macro-F1")], strict=True):
        for axes, values, cut in zip(row, found[name], cuts, strict=True):
            _heat_map(axes, np.nan_to_num(values))
            axes.set_title(f"{title}, words of {cut}", fontsize="medium")


def _heat_map(axes: Axes, values: Floats) -> None:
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
