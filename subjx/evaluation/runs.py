"""Another system's answers, in the NLPCC run layout: id, run tag, post id, sentence id, label."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from subjx.errors import InputError
from subjx.evaluation.gold import Gold
from subjx.evaluation.labels import label_meanings, spelling, unknown_label
from subjx.evaluation.scores import Prediction
from subjx.formats.reading import read_text
from subjx.formats.terminal import safe

_FIELDS = 5
_IDS_NAMED = 10

Key = tuple[str, str]
"""A post id and a sentence id."""


class _Line(NamedTuple):
    running_id: str
    key: Key
    prediction: Prediction


def read_run(path: Path, gold: Gold) -> list[Prediction]:
    """The run's prediction for each scored row. Its lines may come in any order."""
    lines = _read_lines(path)
    keys = _gold_keys(gold, {line.key for line in lines})
    _check_ids(path, lines, keys, [bool(row.votes) for row in gold.rows])
    # Where gold files share an id, only the order can tell their sentences apart.
    by_running_id = sorted(lines, key=lambda line: (len(line.running_id), line.running_id))
    orders = [by_running_id, lines] if _numbered_once(lines) else [lines]
    in_order = next((order for order in orders if [line.key for line in order] == keys), None)
    if in_order:
        pairs = zip(in_order, gold.rows, strict=True)
        return [line.prediction for line, row in pairs if row.answer]
    predictions = _by_key(path, lines)
    return [predictions[key] for key, row in zip(keys, gold.rows, strict=True) if row.answer]


def _gold_keys(gold: Gold, in_run: set[Key]) -> list[Key]:
    """A table may number its sentences, yet `tag --no-split` calls each of its rows sentence 1."""
    numbered = [(_id(row.post.id), row.sentence or "1") for row in gold.rows]
    unsplit = [(_id(row.post.id), _id(row.post.sentence or 1)) for row in gold.rows]
    return min(numbered, unsplit, key=lambda keys: len(in_run ^ set(keys)))


def _id(value: object) -> str:
    return safe(str(value)).strip()


def _read_lines(path: Path) -> list[_Line]:
    rows: dict[int, list[str]] = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            rows[number] = line.rstrip().split("\t" if "\t" in line else None)[:_FIELDS]
    for number, fields in rows.items():
        if len(fields) != _FIELDS:
            raise InputError(
                f"{path}, line {number}: a run needs five tab-separated fields (id, run tag, post "
                f"id, sentence id, Y or N), and this line has {len(fields)}."
            )
    meanings = label_meanings({spelling(fields[-1]) for fields in rows.values()})
    lines = []
    for position, (number, (running_id, _, post, sentence, label)) in enumerate(rows.items()):
        if vote := meanings.get(spelling(label)):
            found = Prediction(
                "subjective" if vote.subjective else "objective", None, vote.polarity
            )
            lines.append(_Line(running_id.strip(), (_id(post), _id(sentence)), found))
        elif position > 0 or running_id.strip().isdigit():  # Anything else is a header.
            raise unknown_label(f"{path}, line {number}", label)
    return lines


def _numbered_once(lines: Sequence[_Line]) -> bool:
    return len({line.running_id for line in lines}) == len(lines)


def _check_ids(path: Path, lines: Sequence[_Line], keys: list[Key], labelled: list[bool]) -> None:
    """A gold row without a label may be in the run or not."""
    given, allowed = Counter(line.key for line in lines), Counter(keys)
    needed = Counter(key for key, has_label in zip(keys, labelled, strict=True) if has_label)
    faults = {
        "missing": list(needed - given),
        "extra": [key for key in given if key not in allowed],
        "duplicate": [key for key in given - allowed if key in allowed],
    }
    found = [f"{len(ids):,} {kind} ({_name(ids)})" for kind, ids in faults.items() if ids]
    if found:
        raise InputError(
            f"{path} does not match the gold ids (post:sentence), with {' and '.join(found)}; "
            "give one line for each gold sentence, as `subjx tag --no-split --format run` does."
        )


def _by_key(path: Path, lines: Sequence[_Line]) -> dict[Key, Prediction]:
    found: defaultdict[Key, set[Prediction]] = defaultdict(set)
    for line in lines:
        found[line.key].add(line.prediction)
    if unclear := [key for key, predictions in found.items() if len(predictions) > 1]:
        raise InputError(
            f"{path} labels ids that recur in the gold files ({_name(unclear)}), so its order "
            "must decide: number its lines in the order of the gold sentences."
        )
    return {key: predictions.pop() for key, predictions in found.items()}


def _name(keys: Sequence[Key]) -> str:
    named = ", ".join(f"{post:.80}:{sentence:.20}" for post, sentence in keys[:_IDS_NAMED])
    return named + (f" and {len(keys) - _IDS_NAMED:,} more" if len(keys) > _IDS_NAMED else "")
