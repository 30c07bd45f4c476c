"""The plots of `subjx style`: feature sets compared, a dendrogram, and principal components."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase
from matplotlib.transforms import Bbox

from subjx.english.word_classes import Floats
from subjx.report.figures import drawing, label_text, refuse_crowd

if TYPE_CHECKING:
    from subjx.english.style import StyleSpace

_MOST_LEAVES, _MOST_NAMED = 1000, 40
# Dark enough to serve as the colour of text. The two counts share no factor, so pairs differ.
_COLOURS = (
    "#1f6fb2", "#d55e00", "#00875f", "#b0368f", "#6b4c2a", "#5b4bc4", "#9a7d00", "#c41e3a",
    "#008b9c", "#444444",
)  # fmt: skip
_MARKERS = "os^DvPX"
_SIDES = (
    ((6, 0), "left", "center"),
    ((-6, 0), "right", "center"),
    ((0, 5), "center", "bottom"),
    ((0, -5), "center", "top"),
    ((4, -4), "left", "top"),
    ((4, 4), "left", "bottom"),
    ((-4, -4), "right", "top"),
    ((-4, 4), "right", "bottom"),
)


def chart_height(bars: int) -> float:
    """In inches."""
    return 1.4 + 0.36 * bars


def draw_accuracies(
    figure: FigureBase, summaries: Sequence[Mapping[str, Any]], title: str = ""
) -> None:
    """A bar for each `Validation.summary`, from the share of the largest class."""
    accuracies = [summary["accuracy"] for summary in summaries]
    errors = [summary["standard_error"] for summary in summaries]
    majority, places = summaries[0]["majority"], range(len(summaries))
    axes = figure.subplots()
    bars = axes.barh(
        places,
        [accuracy - majority for accuracy in accuracies],
        left=majority,
        xerr=errors,
        color=["#1f6fb2" if accuracy == max(accuracies) else "#9dc3e6" for accuracy in accuracies],
        error_kw={"capsize": 3, "ecolor": "#444444", "linewidth": 1},
    )
    axes.bar_label(bars, [f"{accuracy:.3f}" for accuracy in accuracies], padding=4)
    axes.axvline(majority, color="#444444", linestyle="--", linewidth=1)
    axes.set_yticks(places, [label_text(summary["features"]) for summary in summaries])
    axes.invert_yaxis()
    axes.use_sticky_edges = False
    axes.margins(x=0.14)
    axes.set_xticks([tick for tick in axes.get_xticks()[1:-1] if 0 <= tick <= 1])
    axes.set_title(title, loc="left")
    axes.set_xlabel(
        f"Accuracy ± standard error over {summaries[0]['folds']} folds "
        f"(dashed: always the largest class, {majority:.3f})"
    )
    axes.spines[["top", "right"]].set_visible(False)


def plot_tree(
    space: "StyleSpace",
    path: str | os.PathLike[str],
    names: Sequence[Any],
    labels: Sequence[Any] | None = None,
) -> None:
    """A dendrogram, with each text's name in the colour of its label."""
    from scipy.cluster.hierarchy import dendrogram

    refuse_crowd(len(names), _MOST_LEAVES, "texts", "pool them with --by")
    names, labels = _as_text(names, labels)
    looks = _looks(labels)
    leaves = [
        label_text(name, keep_end=True)
        + (f" ({label_text(label)})" if label not in ("", name) else "")
        for name, label in zip(names, labels, strict=True)
    ]
    with drawing(path, 9, 1.4 + 0.17 * max(len(names), 10)) as figure:
        axes = figure.subplots()
        drawn = dendrogram(
            space.tree,
            ax=axes,
            labels=leaves,
            orientation="left",
            leaf_font_size=9,
            link_color_func=lambda _: "#555555",
        )
        for tick, text in zip(axes.get_yticklabels(), drawn["leaves"], strict=True):
            tick.set_color(looks[labels[text]][0])
        axes.invert_yaxis()
        measure = "Cosine Delta" if space.distance == "cosine" else "Burrows' Delta"
        axes.set_title(f"{measure}, on {len(space.names):,} features", loc="left")
        axes.set_xlabel("Height at which Ward's linkage joins the branches")
        axes.spines[["top", "left", "right"]].set_visible(False)


def plot_components(
    space: "StyleSpace",
    path: str | os.PathLike[str],
    names: Sequence[Any],
    labels: Sequence[Any] | None = None,
) -> None:
    """The texts on their first two principal components. A few texts are also named."""
    names, labels = _as_text(names, labels)
    looks = _looks(labels)
    refuse_crowd(len(looks), len(_COLOURS) * len(_MARKERS), "classes", "use coarser labels")
    points, explained = space.components
    is_few = len(names) <= _MOST_NAMED
    with drawing(path, 10, 7) as figure:
        axes = figure.subplots()
        marks = [
            axes.scatter(
                points[np.equal(labels, label), 0],
                points[np.equal(labels, label), 1],
                s=40 if is_few else 14,
                color=colour,
                marker=marker,
                alpha=0.8,
            )
            for label, (colour, marker) in looks.items()
        ]
        if any(labels):
            legend = [label_text(label) or "(no label)" for label in looks]
            columns = 1 + len(looks) // 26
            figure.legend(marks, legend, loc="outside right upper", frameon=False, ncols=columns)
        axes.margins(0.1)
        axes.set_title(f"Principal components of {len(space.names):,} features", loc="left")
        axes.set_xlabel(f"First component ({explained[0]:.1%} of the variance)")
        axes.set_ylabel(f"Second component ({explained[1]:.1%})")
        axes.spines[["top", "right"]].set_visible(False)
        if is_few:
            _name_points(figure, axes, points, names)


def _name_points(figure: Figure, axes: Axes, points: Floats, names: Sequence[str]) -> None:
    """Each name goes on the first side of its point that is free, and is left out if none is."""
    figure.draw_without_rendering()
    taken = [Bbox([spot - 4, spot + 4]) for spot in axes.transData.transform(points)]
    for name, point in zip(names, points, strict=True):
        for offset, across, up in _SIDES:
            note = axes.annotate(
                label_text(name, keep_end=True),
                point,
                offset,
                textcoords="offset points",
                ha=across,
                va=up,
                fontsize=8,
                in_layout=False,
            )
            box = note.get_window_extent()
            if not box.count_overlaps(taken) and axes.bbox.contains(box.x1, box.y1):
                taken.append(box)
                break
            note.remove()


def _as_text(names: Sequence[Any], labels: Sequence[Any] | None) -> tuple[list[str], list[str]]:
    return list(map(str, names)), [""] * len(names) if labels is None else list(map(str, labels))


def _looks(labels: Sequence[str]) -> dict[str, tuple[str, str]]:
    """A colour and a marker for each label. Markers help where colours are hard to tell apart."""
    return {
        label: (_COLOURS[number % len(_COLOURS)], _MARKERS[number % len(_MARKERS)])
        for number, label in enumerate(sorted(set(labels)))
    }
