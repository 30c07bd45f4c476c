"""Every figure of one evaluation, as the data that `subjx eval --format json` prints."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from subjx.errors import InputError
from subjx.evaluation import remarks, scores
from subjx.evaluation.agreement import agreement
from subjx.evaluation.folds import unseen
from subjx.evaluation.gold import Gold
from subjx.evaluation.significance import (
    RESAMPLES,
    Units,
    bootstrap_intervals,
    choose_units,
    paired_test,
)
from subjx.evaluation.systems import System, signature
from subjx.evaluation.targets import target_scores
from subjx.learning import calibration_error, count_scores
from subjx.learning.metrics import Counts

NO_TOPIC = "(no topic)"
MOST_GROUPS = 10_000

Section = dict[str, Any]


def summarise(gold: Gold, system: System, rival: System | None = None, seed: int = 0) -> Section:
    """A section that does not apply, such as `folds` without cross-validation, is None."""
    units = choose_units(gold)
    found = measures(gold, system, range(len(gold.scored)))
    if found["remarks"]:
        pairs = _pair_counts(gold, system)
        found["remarks"]["intervals"] = bootstrap_intervals(pairs, remarks.pair_scores, units, seed)
    folds = [_fold(gold, system, part) for _, part in system.taggers if len(system.taggers) > 1]
    return {
        "system": system.name,
        "standard": gold.standard,
        **found,
        "skipped": sum(found.label == "skipped" for found in system.predictions),
        "left_out": {"unlabelled": gold.unlabelled, "not_unanimous": gold.disputed},
        "copies": int((gold.originals != np.arange(len(gold.scored))).sum()),
        "resampling": {"unit": units.kind, "units": units.number, "resamples": RESAMPLES},
        **_label_details(gold, system, units, seed),
        "by": {
            name: {group: measures(gold, system, part) for group, part in groups.items()}
            for name, groups in split_by(gold).items()
        }
        or None,
        "folds": folds or None,
        "agreement": agreement([row.votes for row in gold.rows]),
        "against": _comparison(gold, system, rival, units, seed) if rival else None,
        "signature": signature(gold, system, seed),
    }


def measures(gold: Gold, system: System, positions: Sequence[int]) -> Section:
    """All that both sides allow, over some of `Gold.scored`."""
    answers = [gold.answers[each] if "label" in system.gives else None for each in positions]
    found = [system.predictions[each] for each in positions]
    result: Section = {"rows": len(found), **scores.opinion_scores(scores.outcomes(answers, found))}
    result["polarity"] = scores.polarity_scores(answers, found)
    result |= dict.fromkeys(["remarks", "kinds", "needs", "urgency", "targets"])
    if not (marked := gold.marked.intersection(system.gives)):
        return result
    marks = [system.gold_marks(gold.scored[each]) for each in positions]
    said = [each.remarks for each in found]
    if "remarks" in marked:
        texts = [gold.texts[each] for each in positions]
        result["remarks"] = remarks.remark_scores(texts, [each.remarks for each in marks], said)
    if "kinds" in marked:
        result["kinds"] = remarks.kind_scores([each.kinds for each in marks], said)
    if "needs" in marked:
        needs = [each.needs for each in found]
        result["needs"] = remarks.need_scores([each.needs for each in marks], needs)
    if "needs_reply" in marked:
        urgency = [each.urgency for each in found]
        result["urgency"] = remarks.urgency_scores([each.needs_reply for each in marks], urgency)
    if "targets" in marked:
        targets = [each.targets for each in found]
        result["targets"] = target_scores([each.targets for each in marks], targets)
    return result


def split_by(gold: Gold) -> dict[str, dict[str, list[int]]]:
    """For each column of `Gold.by`, the positions of each of its values."""
    columns = {}
    for column, name in enumerate(gold.by):
        groups = defaultdict(list)
        for position, row in enumerate(gold.scored):
            for group in row.by[column]:
                groups[group].append(position)
        if len(groups) > MOST_GROUPS:
            raise InputError(
                f"The column {name!r} has {len(groups):,} values, and the limit for --by is "
                f"{MOST_GROUPS:,}: name a coarser one."
            )
        columns[name] = dict(sorted(groups.items()))
    return columns


def flatten(section: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """Each figure of a summary under its path, such as `polarity.negative.f1`."""
    if isinstance(section, Mapping | list):
        parts = section.items() if isinstance(section, Mapping) else enumerate(section, 1)
        for key, part in parts:
            yield from flatten(part, f"{name}.{key}" if name else str(key))
    elif section is not None and section == section:  # NaN is no figure.
        yield name, section


def _has_labels(gold: Gold, system: System) -> bool:
    return "label" in system.gives and any(gold.answers)


def _label_details(gold: Gold, system: System, units: Units, seed: int) -> Section:
    names = ["subjective", "confusion", "intervals", "all_subjective", "calibration_error"]
    if not _has_labels(gold, system):
        return dict.fromkeys([*names, "topics"])
    cells = scores.outcomes(gold.answers, system.predictions)
    counts = scores.outcome_counts(cells)
    truth, probability = scores.probabilities(gold.answers, system.predictions)
    return {
        "subjective": int(counts[:, 2:].sum()),
        "confusion": dict(zip(["tn", "fp", "fn", "tp"], counts.sum(axis=0).tolist(), strict=True)),
        "intervals": bootstrap_intervals(counts, count_scores, units, seed),
        "all_subjective": scores.all_subjective_scores(cells),
        "calibration_error": calibration_error(truth, probability) if len(truth) else None,
        "topics": _topics(gold, cells) if gold.topics else None,
    }


def _topics(gold: Gold, cells: Counts) -> Section:
    each = scores.group_scores(cells, [row.topic or NO_TOPIC for row in gold.scored])
    return {
        "micro": scores.opinion_scores(cells),
        "macro": scores.macro_average(list(each.values())),
        "each": each,
    }


def _fold(gold: Gold, system: System, positions: Sequence[int]) -> Section:
    rows = [gold.scored[position] for position in positions]
    return measures(gold, system, positions) | {
        "grouped_by": gold.group_kind,
        "topics": sorted({row.topic for row in rows if row.topic}),
        "documents": len({row.document for row in rows}),
        "copies_withheld": len(gold.scored) - len(rows) - len(unseen(gold, positions)),
    }


def _pair_counts(gold: Gold, system: System) -> Counts:
    given = [each.remarks for each in system.predictions]
    return remarks.pair_counts([system.gold_marks(row).remarks for row in gold.scored], given)


def _comparison(gold: Gold, system: System, rival: System, units: Units, seed: int) -> Section:
    both, test, pairs_test = (system, rival), None, None
    if all(_has_labels(gold, each) for each in both):
        ours, theirs = (
            scores.outcome_counts(scores.outcomes(gold.answers, each.predictions)) for each in both
        )
        test = paired_test(ours, theirs, count_scores, units, seed)
    if "remarks" in gold.marked.intersection(system.gives, rival.gives):
        ours, theirs = (_pair_counts(gold, each) for each in both)
        pairs_test = paired_test(ours, theirs, remarks.pair_scores, units, seed)
    return {
        "system": rival.name,
        **measures(gold, rival, range(len(gold.scored))),
        "test": test,
        "pairs_test": pairs_test,
        "signature": signature(gold, rival, seed),
    }
