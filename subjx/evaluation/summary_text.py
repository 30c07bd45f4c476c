"""An evaluation's summary as text for a terminal."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from subjx.evaluation.significance import RESAMPLES
from subjx.formats.terminal import safe
from subjx.formats.writers.grid import render_table

SCORES = {"precision": "P", "recall": "R", "f1": "F", "macro_f1": "macro-F1"}
TOPICS_SHOWN = 25
_PAIRS_SHOWN = 10

Section = Mapping[str, Any]


def render_summary(summary: Section, all_topics: bool = False) -> str:
    """`all_topics` lists every topic even when there are more than TOPICS_SHOWN."""
    topics, rival = summary["topics"], summary["against"]
    list_topics = all_topics or not topics or len(topics["each"]) <= TOPICS_SHOWN
    sections = [
        _heading(summary),
        _headline(summary),
        rival and _paired_test(rival["test"]),
        summary["polarity"] and _polarity(summary["polarity"]),
        topics and len(topics["each"]) > 1 and _topics(topics, list_topics),
        summary["folds"] and _folds(summary["folds"], list_topics),
        "\n".join(_notes(summary)),
    ]
    return "\n\n".join(section for section in sections if section)


def figure(value: float, sign: str = "") -> str:
    return "-" if math.isnan(value) else f"{value:{sign}.3f}"


def _figures(scores: Section) -> list[str]:
    return [figure(scores[name]) for name in SCORES if name in scores]


def _heading(summary: Section) -> str:
    lines = [
        f"{summary['n']:,} sentences, {summary['subjective']:,} subjective, "
        f"{summary['standard']} standard"
    ]
    if disputed := summary["left_out"]["not_unanimous"]:
        lines.append(f"{disputed:,} more are not unanimous, and are not scored")
    if skipped := summary["skipped"]:
        lines.append(f"{skipped:,} skipped as not Chinese, and scored as not subjective")
    return "\n".join(lines)


def _headline(summary: Section) -> str:
    rows = [
        [summary["system"], *_figures(summary)],
        ["95% interval", *("-".join(map(figure, summary["intervals"][name])) for name in SCORES)],
        ["all-subjective baseline", *_figures(summary["all_subjective"])],
    ]
    if rival := summary["against"]:
        rows.append([rival["system"], *_figures(rival)])
    return render_table(["System", *SCORES.values()], rows)


def _paired_test(test: Section) -> str:
    results = [test[name] for name in SCORES]
    rows = [
        ["difference", *(figure(each["difference"], "+") for each in results)],
        ["95% from", *(figure(each["interval"][0], "+") for each in results)],
        ["95% to", *(figure(each["interval"][1], "+") for each in results)],
        ["p", *("<0.001" if each["p"] < 0.001 else figure(each["p"]) for each in results)],
    ]
    return render_table([f"Paired test ({RESAMPLES:,} trials)", *SCORES.values()], rows)


def _counted_table(title: str, rows: Sequence[tuple[str, Section]]) -> str:
    header = [title, "n", *(short for name, short in SCORES.items() if name in rows[0][1])]
    return render_table(header, [[name, each["n"], *_figures(each)] for name, each in rows])


def _polarity(polarity: Section) -> str:
    return _counted_table("Polarity", list(polarity.items()))


def _topics(topics: Section, list_topics: bool) -> str:
    averages = [("micro average", topics["micro"]), ("macro average", topics["macro"])]
    if list_topics:
        return _counted_table("Topic", [*topics["each"].items(), *averages])
    return _counted_table(f"{len(topics['each']):,} topics (--all-topics lists them)", averages)


def _folds(folds: Sequence[Section], list_topics: bool) -> str:
    lines = [_counted_table("Fold", [(str(number), fold) for number, fold in enumerate(folds, 1)])]
    for number, fold in enumerate(folds, 1):
        topics = fold["topics"]
        shown = topics if list_topics else topics[: TOPICS_SHOWN // len(folds) + 1]
        held = ", ".join(shown)
        if len(shown) < len(topics):
            held += f" and {len(topics) - len(shown):,} more topics"
        if fold["grouped_by"] == "document":
            held = f"{fold['documents']:,} documents"
        lines.append(safe(f"Fold {number} holds {held}"))
    return "\n".join(lines)


def _notes(summary: Section) -> Iterator[str]:
    if (error := summary["calibration_error"]) is not None:
        yield f"Calibration error (10 bins): {figure(error)}"
    if agreement := summary["agreement"]:
        yield (
            f"Agreement between the label columns: {agreement['unanimous']:.1%} of "
            f"{agreement['n']:,} rows unanimous, Fleiss' kappa {figure(agreement['fleiss_kappa'])}"
        )
        for pair in agreement["pairs"] if len(agreement["pairs"]) <= _PAIRS_SHOWN else ():
            columns = safe(" and ".join(pair["columns"]))
            yield f"  {columns}: Cohen's kappa {figure(pair['cohen_kappa'])}"
    yield f"Signature: {summary['signature']}"
    if rival := summary["against"]:
        yield f"Against:   {rival['signature']}"
