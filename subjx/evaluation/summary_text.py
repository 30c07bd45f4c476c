"""An evaluation's summary as text for a terminal."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from subjx.evaluation.significance import FEWEST_UNITS, RESAMPLES
from subjx.evaluation.summary import flatten
from subjx.formats.terminal import safe
from subjx.formats.writers.grid import render_table
from subjx.results import NEEDS, REMARK_KINDS

SCORES = {"precision": "P", "recall": "R", "f1": "F", "macro_f1": "macro-F1"}
TOPICS_SHOWN = 25
_PAIRS_SHOWN = 10
# The columns of a table of groups: those that any group has a figure for.
_GROUP_SCORES = {
    "f1": "F",
    "macro_f1": "macro-F1",
    "polarity.negative.f1": "negative",
    "remarks.pairs.f1": "pairs",
    "kinds.complaint.f1": "complaint",
    "kinds.request.f1": "request",
    "kinds.exact": "exact",
    **{f"needs.{need}.f1": need for need in NEEDS},
    "urgency.auc": "AUC",
    "targets.strict.f1": "strict",
    "targets.overlap.f1": "overlap",
}

Section = Mapping[str, Any]


def render_summary(summary: Section, all_topics: bool = False) -> str:
    """`all_topics` lists every topic even when there are more than TOPICS_SHOWN."""
    topics, rival = summary["topics"], summary["against"]
    list_topics = all_topics or not topics or len(topics["each"]) <= TOPICS_SHOWN
    sections = [
        _heading(summary),
        summary["n"] and _headline(summary),
        rival and rival["test"] and _paired_test("Paired test", rival["test"]),
        summary["polarity"] and _counted_table("Polarity", list(summary["polarity"].items())),
        *_marks(summary),
        *(_rivals_marks(summary, rival) if rival else ()),
        *(_groups(name, groups) for name, groups in (summary["by"] or {}).items()),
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
        if summary["n"]
        else f"{summary['rows']:,} rows, scored for {safe(summary['system'])}"
    ]
    if summary["n"] and (more := summary["rows"] - summary["n"]):
        lines.append(f"{more:,} more have no label, and are scored on the rest")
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
    if (rival := summary["against"]) and rival["n"]:
        rows.append([rival["system"], *_figures(rival)])
    return render_table(["System", *SCORES.values()], rows)


def _paired_test(title: str, test: Section) -> str:
    results = [test[name] for name in SCORES if name in test]
    rows = [
        ["difference", *(figure(each["difference"], "+") for each in results)],
        ["95% from", *(figure(each["interval"][0], "+") for each in results)],
        ["95% to", *(figure(each["interval"][1], "+") for each in results)],
        ["p", *("<0.001" if each["p"] < 0.001 else figure(each["p"]) for each in results)],
    ]
    return render_table([title, *(short for name, short in SCORES.items() if name in test)], rows)


def _counted_table(title: str, rows: Sequence[tuple[str, Section]]) -> str:
    header = [title, "n", *(short for name, short in SCORES.items() if name in rows[0][1])]
    return render_table(header, [[name, each["n"], *_figures(each)] for name, each in rows])


def _marks(found: Section, whose: str = "") -> Iterator[str]:
    """Remarks, needs, targets and urgency, for those that were scored."""
    remarks, kinds, needs = found["remarks"], found["kinds"], found["needs"]
    rows = [("(theme, kind) pairs", remarks["pairs"])] if remarks else []
    rows += [(f"sentences with {kind}", kinds[kind]) for kind in REMARK_KINDS if kinds]
    rows += [(f"sentences with {need}", needs[need]) for need in NEEDS if needs]
    if rows:
        title = "Remarks and needs" if kinds and needs else "Remarks" if kinds else "Needs"
        yield "\n".join([_counted_table(title + whose, rows), *_remark_notes(remarks, kinds)])
    if targets := found["targets"]:
        rows = [(name.replace("_", " "), each) for name, each in targets.items()]
        yield _counted_table(f"Targets{whose}", rows)
    if urgency := found["urgency"]:
        yield (
            f"Urgency{safe(whose)}: AUC {figure(urgency['auc'])} over {urgency['n']:,} posts, of "
            f"which {urgency['needs_reply']:,} need a reply"
        )


def _rivals_marks(summary: Section, rival: Section) -> Iterator[str]:
    """Two methods of one model find the same remarks, which are shown once."""
    parts = ("kinds", "needs", "targets", "urgency")
    ours, theirs = (dict(flatten([each[part] for part in parts])) for each in (summary, rival))
    test = rival["pairs_test"]
    if ours != theirs or (test and test["f1"]["difference"]):
        yield from _marks(rival, f" ({rival['system']})")
        if test:
            yield _paired_test("Paired test of pairs", test)


def _remark_notes(remarks: Section | None, kinds: Section | None) -> Iterator[str]:
    if remarks and "intervals" in remarks:
        yield f"95% interval of the pairs' F: {'-'.join(map(figure, remarks['intervals']['f1']))}"
    if remarks and not math.isnan(remarks["words_overlap"]):
        yield (
            f"Of the right pairs, the words overlap in {remarks['words_overlap']:.1%} and the "
            f"target matches in {remarks['target_match']:.1%}"
        )
    if kinds:
        yield f"The set of kinds is exactly right in {kinds['exact']:.1%} of {kinds['n']:,} rows"


def _groups(title: str, groups: Mapping[str, Section]) -> str:
    figures = {group: dict(flatten(found)) for group, found in groups.items()}
    shown = [name for name in _GROUP_SCORES if any(name in each for each in figures.values())]
    rows = [
        [group or "(none)", each["rows"], *(figure(each.get(name, math.nan)) for name in shown)]
        for group, each in figures.items()
    ]
    return render_table([title, "n", *map(_GROUP_SCORES.__getitem__, shown)], rows)


def _topics(topics: Section, list_topics: bool) -> str:
    averages = [("micro average", topics["micro"]), ("macro average", topics["macro"])]
    if list_topics:
        return _counted_table("Topic", [*topics["each"].items(), *averages])
    return _counted_table(f"{len(topics['each']):,} topics (--all-topics lists them)", averages)


def _folds(folds: Sequence[Section], list_topics: bool) -> str:
    numbered = [(str(number), fold) for number, fold in enumerate(folds, 1)]
    lines = [_counted_table("Fold", numbered) if folds[0]["n"] else _groups("Fold", dict(numbered))]
    for number, fold in enumerate(folds, 1):
        topics = fold["topics"]
        shown = topics if list_topics else topics[: TOPICS_SHOWN // len(folds) + 1]
        held = ", ".join(shown)
        if len(shown) < len(topics):
            held += f" and {len(topics) - len(shown):,} more topics"
        if fold["grouped_by"] == "document":
            held = f"{fold['documents']:,} documents"
        lines.append(safe(f"Fold {number} holds {held}"))
    if copies := sum(fold["copies_withheld"] for fold in folds):
        lines.append(f"Copies of held-out sentences that were kept from training: {copies:,}")
    return "\n".join(lines)


def _resampling(summary: Section) -> str:
    unit, units = summary["resampling"]["unit"], summary["resampling"]["units"]
    note = f"Intervals and tests resample the {units:,} {unit}s {RESAMPLES:,} times"
    if unit != "topic" and summary["topics"]:
        note += f"; with under {FEWEST_UNITS} topics, they do not speak for other topics"
    return note


def _notes(summary: Section) -> Iterator[str]:
    if summary["n"] or summary["remarks"]:
        yield _resampling(summary)
    if copies := summary["copies"]:
        yield f"Rows that repeat an earlier row's text: {copies:,}"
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
