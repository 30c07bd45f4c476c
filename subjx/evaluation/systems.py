"""A system under test: its predictions, and the settings that made them."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from subjx import __version__
from subjx.errors import InputError
from subjx.evaluation.folds import Fold
from subjx.evaluation.gold import Gold, GoldRow, Marks
from subjx.evaluation.gold.rows import UNMARKED
from subjx.evaluation.runs import read_run
from subjx.evaluation.scores import Prediction
from subjx.evaluation.targets import remark_targets
from subjx.formats.rows.columns import name_key
from subjx.job.correcting import theme_names
from subjx.parallel.batching import batched_by_size
from subjx.results import Frame
from subjx.tagger import Tagger


class System(NamedTuple):
    name: str
    predictions: list[Prediction]
    """One for each of `Gold.scored`."""
    settings: Mapping[str, object]
    """What the signature says about the system."""
    taggers: Sequence[tuple[Tagger, Sequence[int]]] = ()
    """Who judged which sentences: one tagger, one for each fold, or none for a run file."""
    gives: Collection[str] = ("label", *Marks._fields)
    """What it can be scored on."""
    themes: Mapping[str, str] = {}
    """Its theme for each name that the gold may use: a Chinese name, or one that was merged."""

    def gold_marks(self, row: GoldRow) -> Marks:
        """The row's marks, with the themes under this system's names."""
        if not row.marks.remarks:
            return row.marks
        renamed = (
            each._replace(theme=self.themes.get(name_key(each.theme), each.theme))
            for each in row.marks.remarks
        )
        return row.marks._replace(remarks=tuple(renamed))


def run_system(path: Path, gold: Gold) -> System:
    predictions, gives = read_run(path, gold)
    if not (("label" in gives and any(gold.answers)) or gives & gold.marked):
        raise InputError(
            f"{path} gives {' and '.join(sorted(gives))} alone, which the gold files do not: "
            "score it against the files that it was made for."
        )
    return System(path.name, predictions, {"run": _digest(predictions)}, gives=gives)


def model_system(name: str, gold: Gold, folds: Sequence[Fold], **engine: Any) -> System:
    """Tag each fold's sentences with its model. `engine` holds the other arguments of Tagger."""
    taggers = [(Tagger(fold.model, **engine), fold.positions) for fold in folds]
    predictions = [Prediction("skipped")] * len(gold.scored)
    for tagger, positions in taggers:
        rows = (gold.scored[position] for position in positions)
        for position, found in zip(positions, _judge_rows(tagger, rows), strict=True):
            predictions[position] = found
    if all(found.label == "skipped" and found.urgency is None for found in predictions):
        raise InputError(
            f"{gold.scored[0].source}: no labelled row is Chinese, so there is nothing to score; "
            "check --column and --encoding, or use `subjx style cv` for English."
        )
    settings = _settings([tagger for tagger, _ in taggers])
    themes = theme_names(taggers[0][0].themes, taggers[0][0].own_themes)
    return System(f"{settings['method']}, {name}", predictions, settings, taggers, themes=themes)


def predict(tagger: Tagger, texts: Sequence[str]) -> list[Prediction]:
    """The label, probability and polarity of each text, judged whole as its gold label is."""
    return list(_judge_rows(tagger, (GoldRow(text, 0, "", 0, {}) for text in texts)))


def _judge_rows(tagger: Tagger, rows: Iterable[GoldRow]) -> Iterator[Prediction]:
    # Most rows need only one of a few thousand predictions, which they share.
    shared, frame = cache(Prediction), lru_cache(maxsize=1024)(Frame)
    for batch in batched_by_size(rows, lambda row: len(row.text)):
        frames = [frame(question=row.question) for row in batch]
        found = tagger.engine.verdicts([row.text for row in batch], False, frames)
        urgencies = _urgencies(tagger, [row for row in batch if row.marks.needs_reply is not None])
        labels = map(shared, found.label, found.probability, found.polarity)
        for row, label, needs, remarks in zip(
            batch, labels, found.needs, found.remarks, strict=True
        ):
            yield (
                label
                if row.marks is UNMARKED
                else label._replace(
                    needs=needs or (),
                    remarks=remarks or (),
                    targets=() if row.marks.targets is None else remark_targets(row, remarks),
                    urgency=None if row.marks.needs_reply is None else next(urgencies),
                )
            )


def _urgencies(tagger: Tagger, posts: Sequence[GoldRow]) -> Iterator[float | None]:
    """Urgency is that of a whole post with its title, as `subjx tag --by post` gives it."""
    frames = [Frame(post.title, post.question) for post in posts]
    yield from tagger.judge([post.text for post in posts], True, frames).urgency


def _settings(taggers: Sequence[Tagger]) -> dict[str, object]:
    first, fingerprints = taggers[0], [tagger.model.fingerprint for tagger in taggers]
    settings: dict[str, object] = {"model": fingerprints[0]}
    if len(taggers) > 1:
        settings = {"cv": len(taggers), "models": _digest(fingerprints)}
    # A threshold that each fold fitted for itself is covered by the fingerprints.
    for name, value in first.settings.items():
        if all(tagger.settings[name] == value for tagger in taggers):
            settings[name] = value
    if first.user_entries:
        settings["lexicon"] = _digest(first.user_entries)
    if first.own_themes:
        settings["themes"] = _digest(first.own_themes)
    if first.own_themes:
        settings["themes"] = _digest(first.own_themes)
    return settings


def signature(gold: Gold, system: System, seed: int) -> str:
    """All that decides a score. Files stand in it by their content, not their name or format."""
    # The strings are joined first, or each would keep the UTF-8 copy that orjson asks it for.
    content = (
        (f"{row.text}\0{row.document}", row.answer, row.topic, row.question, row.title)
        + (() if row.marks is UNMARKED else row.marks)
        for row in gold.scored
    )
    parts = {"subjx": __version__, "gold": _digest(content), "standard": gold.standard}
    return "|".join(
        f"{name}:{value}" for name, value in {**parts, **system.settings, "seed": seed}.items()
    )


def _digest(items: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for item in items:
        digest.update(orjson.dumps(item, default=tuple))
    return digest.hexdigest()[:12]
