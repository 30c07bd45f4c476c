"""The figures of the two density studies."""

import os
from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from subjx.english.density.ranking import Ranking
from subjx.english.profiles import Profile
from subjx.english.word_classes import WORD_CLASSES, Floats, share
from subjx.report.figures import drawing, label_text, refuse_crowd

_MOST_CATEGORIES = 100
_MOST_PROFILES = 20


def plot_ranking(
    ranking: Ranking, path: str | os.PathLike[str], word_class: str = "adjective"
) -> None:
    """Each category's density, with its 95% interval, against its rank; and the fitted line."""
    refuse_crowd(len(ranking.categories), _MOST_CATEGORIES, "classes", "use coarser labels")
    labels, _, _, values, low, high, ranks, _ = map(np.array, zip(*ranking.categories, strict=True))
    scale = ranking.scale
    line = f"Y = {scale.intercept:.3f} + {scale.slope:.3f} X   (r = {ranking.r:.3f})"
    names = [f"{label_text(label)} ({rank:g})" for rank, label in zip(ranks, labels, strict=True)]
    with drawing(path, max(7, 0.35 * len(labels)), 5) as figure:
        axes = figure.subplots()
        axes.plot(ranks, scale.intercept + scale.slope * ranks, color="grey", label=line)
        reach = np.abs([values - low, high - values])
        axes.errorbar(ranks, values, reach, fmt="o", capsize=3, label="density and 95% interval")
        axes.set_xticks(ranks, names, rotation=35, ha="right", rotation_mode="anchor")
        axes.set(xlabel="Rank by density (X)", ylabel=f"{word_class.title()}s per 100 words (Y)")
        axes.legend(frameon=False, loc="upper left")


def plot_fractions(profiles: Sequence[Profile], path: str | os.PathLike[str]) -> None:
    """The overall fractions; the same relative to the first class; and their spread by excerpt."""
    refuse_crowd(len(profiles), _MOST_PROFILES, "classes", "use coarser labels")
    heights = [max(3.6, 0.25 * len(profiles)), 0.8 + 1.15 * len(profiles)]
    colours = colormaps["tab10" if len(profiles) <= 10 else "tab20"](range(len(profiles)))
    with drawing(path, 11, sum(heights)) as figure:
        rows = figure.add_gridspec(2, height_ratios=heights)
        _draw_overall(figure.add_subfigure(rows[0]), profiles, colours)
        _draw_excerpts(figure.add_subfigure(rows[1]), profiles, colours)


def _draw_overall(figure: SubFigure, profiles: Sequence[Profile], colours: Floats) -> None:
    labels = [label_text(profile.label) for profile in profiles]
    overall = np.array([profile.overall for profile in profiles])
    absolute, relative = figure.subplots(1, 2)
    _bars(absolute, overall, colours)
    absolute.set_title("Fraction of the five word classes")
    _bars(relative, share(overall, overall[0]), colours)
    relative.axhline(1, color="grey", linewidth=0.8)
    relative.set_title(f"Relative to {labels[0]}")
    relative.legend(
        absolute.containers, labels, loc="upper left", bbox_to_anchor=(1, 1), frameon=False
    )


def _draw_excerpts(figure: SubFigure, profiles: Sequence[Profile], colours: Floats) -> None:
    figure.suptitle(f"Fractions in excerpts of {profiles[0].excerpt_words:,} words")
    grid = figure.subplots(len(profiles), len(WORD_CLASSES), sharex="col", squeeze=False)
    highest = np.vstack([profile.excerpts for profile in profiles]).max(axis=0, initial=0.05)
    for row, profile, colour in zip(grid, profiles, colours, strict=True):
        row[0].set_ylabel(label_text(profile.label), rotation=0, ha="right", va="center")
        for axes, values, limit in zip(row, profile.excerpts.T, highest, strict=True):
            axes.hist(values, bins=25, range=(0, limit), color=colour)
            note = f"mean {values.mean():.3f}" if len(values) else "no excerpt"
            axes.set_title(note, loc="right", fontsize=8, pad=2)
            axes.set_yticks([])
    for axes, name in zip(grid[-1], WORD_CLASSES, strict=True):
        axes.set_xlabel(name)


def _bars(axes: Axes, values: Floats, colours: Floats) -> None:
    places, width = np.arange(len(WORD_CLASSES)), 0.8 / len(values)
    for number, (row, colour) in enumerate(zip(values, colours, strict=True)):
        axes.bar(places + (number + 0.5) * width - 0.4, row, width, color=colour)
    axes.set_xticks(places, list(WORD_CLASSES))
