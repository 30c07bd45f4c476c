"""Another system's answers, in NLPCC's layouts.

Each line starts with a running id, a run tag, a post id and a sentence id. A label follows, which
a polarity may follow; or else a target, its first and last offsets in the post, and its polarity.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from subjx.errors import InputError
from subjx.evaluation.gold import Gold, GoldRow, Target
from subjx.evaluation.gold.labels import Spellings, polarity_meanings, spelling, unknown_polarity
from subjx.evaluation.gold.reading import id_key
from subjx.evaluation.scores import Prediction
from subjx.formats.reading import read_text
from subjx.results import Polarity

_LABEL_FIELDS, _TARGET_FIELDS = (5, 6), (7, 8)
_IDS_NAMED = 10
_SIDES = polarity_meanings(["-1"], {})

Key = tuple[str, str]
"""A post id and a sentence id."""

_Record = tuple[str, list[str]]
"""A line's place, for messages, and its fields."""


class Run(NamedTuple):
    predictions: list[Prediction]
    """One for each of `Gold.scored`."""
    gives: frozenset[str]
    """`label`, `targets` or both."""


class _Line(NamedTuple):
    running_id: str
    key: Key
    prediction: Prediction


def read_run(path: Path, gold: Gold) -> Run:
    """The lines may come in any order."""
    labelled: list[_Record] = []
    targeted: list[_Record] = []
    for place, fields in _records(path):
        (labelled if len(fields) in _LABEL_FIELDS else targeted).append((place, fields))
    if not labelled and not targeted:
        raise InputError(f"{path} is empty: give a run with a line for each gold sentence.")
    in_run = {_key(*fields[2:4]) for _, fields in (*labelled, *targeted)}
    keys = min(_namings(gold), key=lambda keys: _misfit(in_run, set(keys), bool(labelled)))
    found = [Prediction("objective")] * len(keys)
    if labelled:
        found = _labels(path, list(_label_lines(labelled, gold)), keys, gold.rows)
    for position, targets in _targets(targeted, keys, gold.rows).items():
        found[position] = found[position]._replace(targets=tuple(targets))
    return Run(
        [each for each, row in zip(found, gold.rows, strict=True) if row.is_scored],
        frozenset(["label"] * bool(labelled) + ["targets"] * bool(targeted)),
    )


def _namings(gold: Gold) -> Iterator[list[Key]]:
    """What a run may call the gold rows, the likeliest first. Without an id, a row has its number.

    A system that saw one sentence in each row calls them all sentence 1.
    """
    posts = [attrgetter("id"), attrgetter("document")][:: 1 if gold.has_ids else -1]
    for numbered, post in product((True, False), posts):
        yield [
            _key(post(row), row.sentence if numbered and row.sentence is not None else 1)
            for row in gold.rows
        ]


def _misfit(in_run: set[Key], in_gold: set[Key], lists_every_row: bool) -> int:
    return len(in_run ^ in_gold if lists_every_row else in_run - in_gold)


def _key(post: object, sentence: object) -> Key:
    return id_key(post), id_key(sentence)


def _records(path: Path) -> Iterator[_Record]:
    """Each line, but for a header."""
    is_first = True
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        fields = line.rstrip().split("\t" if "\t" in line else None)
        if len(fields) not in (*_LABEL_FIELDS, *_TARGET_FIELDS):
            raise InputError(
                f"{path}, line {number}: a run needs five tab-separated fields (id, run tag, post "
                f"id, sentence id, Y or N), or eight for a target, and this line has {len(fields)}."
            )
        if not is_first or re.search(r"\d", fields[0] + fields[3]):
            yield f"{path}, line {number}", fields
        is_first = False


def _polarity(place: str, cells: Sequence[str]) -> Polarity | None:
    if (side := spelling(cells[0]) if cells else "") not in _SIDES:
        raise unknown_polarity(place, cells[0])
    return _SIDES[side]


def _label_lines(records: Sequence[_Record], gold: Gold) -> Iterator[_Line]:
    column = Spellings()
    for place, fields in records:
        column.add(fields[4], place)
    # A run may use the gold files' own labels, but Y and N are always NLPCC's.
    meanings = column.meanings({} if column.counts.keys() <= {"y", "n"} else gold.meanings)
    for place, (running_id, _, post, sentence, label, *rest) in records:
        if not (vote := meanings.get(spelling(label))):
            raise InputError(f"{place} gives no label: write Y or N.")
        found = Prediction("objective")
        if vote.subjective:
            found = Prediction("subjective", None, vote.polarity or _polarity(place, rest))
        yield _Line(running_id.strip(), _key(post, sentence), found)


def _labels(
    path: Path, lines: list[_Line], keys: list[Key], rows: Sequence[GoldRow]
) -> list[Prediction]:
    """A prediction for each gold row."""
    lines = _without_repeats(lines, keys, rows)
    _check_ids(path, lines, keys, rows)
    # Where gold files share an id, only the order can tell their sentences apart.
    by_running_id = sorted(lines, key=lambda line: (len(line.running_id), line.running_id))
    numbered_once = len({line.running_id for line in lines}) == len(lines)
    for order in [by_running_id, lines] if numbered_once else [lines]:
        if [line.key for line in order] == keys:
            return [line.prediction for line in order]
    found: defaultdict[Key, set[Prediction]] = defaultdict(set)
    for line in lines:
        found[line.key].add(line.prediction)
    if unclear := [key for key, predictions in found.items() if len(predictions) > 1]:
        raise InputError(
            f"{path} labels ids that recur in the gold files ({_name(unclear)}), so its order "
            "must decide: number its lines in the order of the gold sentences."
        )
    return [next(iter(found[key]), Prediction("objective")) for key in keys]


def _without_repeats(lines: list[_Line], keys: list[Key], rows: Sequence[GoldRow]) -> list[_Line]:
    """A run over a gold file with a row for each annotator has a line for each of those rows."""
    repeated = {key for key, row in zip(keys, rows, strict=True) if row.repeats}
    other_ids = {
        (id_key(other), key[1])
        for key, row in zip(keys, rows, strict=True)
        for other in row.repeats
    }.difference(keys)
    allowed, seen, kept = Counter(keys), Counter[tuple[Key, Prediction]](), []
    for line in lines:
        if line.key in repeated:
            seen[line.key, line.prediction] += 1
            if allowed[line.key] == 1 and seen[line.key, line.prediction] > 1:
                continue
        if line.key not in other_ids:
            kept.append(line)
    return kept


def _check_ids(path: Path, lines: list[_Line], keys: list[Key], rows: Sequence[GoldRow]) -> None:
    """A gold row without a label may be in the run or not."""
    given = Counter(line.key for line in lines)
    needed = Counter(key for key, row in zip(keys, rows, strict=True) if row.votes)
    allowed = Counter(keys)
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


def _targets(
    records: Sequence[_Record], keys: list[Key], rows: Sequence[GoldRow]
) -> dict[int, list[Target]]:
    """The targets, by the position of their gold row."""
    positions, posts = defaultdict(list), defaultdict[tuple[str, str], str](str)
    for position, (key, row) in enumerate(zip(keys, rows, strict=True) if records else ()):
        positions[key].append(position)
        posts[row.source, row.document] += row.text
    found = defaultdict(list)
    for place, (_, _, post, sentence, word, begin, end, *rest) in records:
        if not all(re.fullmatch(r"\s*\d{1,9}\s*", each) for each in (begin, end)):
            raise InputError(f"{place}: give the target's first and last offsets as numbers.")
        if not (candidates := positions.get(_key(post, sentence))):
            raise InputError(f"{place}: the gold files have no sentence {post:.80}:{sentence:.20}.")
        target = Target(int(begin), int(end) + 1, _polarity(place, rest))
        # Where gold files share an id, the post that has the word there is the one meant.
        holding = (
            each
            for each in candidates
            if posts[rows[each].source, rows[each].document].startswith(word, target.start)
        )
        found[next(holding, candidates[0])].append(target)
    return found


def _name(keys: Sequence[Key]) -> str:
    named = ", ".join(f"{post:.80}:{sentence:.20}" for post, sentence in keys[:_IDS_NAMED])
    return named + (f" and {len(keys) - _IDS_NAMED:,} more" if len(keys) > _IDS_NAMED else "")
