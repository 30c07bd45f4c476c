"""Every feature through every interface, at one size of input."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from eval.speed import peers
from eval.speed.inputs import (
    INPUTS,
    Rows,
    as_forum,
    as_one_thread,
    as_posts,
    as_survey,
    chinese_sentences,
    english_texts,
    json_lines,
    write_csv,
)
from eval.speed.timing import seconds, subjx
from subjx import SubjectivityClassifier, Tagger, english

FEWEST_TO_LEARN_FROM = 100
MOST_FOR_SLOW_JOBS = 100_000
"""Learning, which holds its corpus in memory, and the slowest ways to tag get no more."""
WORDS_A_SENTENCE = 20
"""English input is sized in words, at this many for a sentence."""
_PEER_WORDS = 200_000
_MOST_TO_REPEAT = 50_000


class Timing(NamedTuple):
    name: str
    seconds: float
    megabytes: float | None = None
    share: float = 1.0
    """The part of the input that was timed."""


def chinese_survey(data: Path, folder: Path, size: int) -> Iterator[Timing]:
    sentences = list(islice(chinese_sentences(data), size))
    posts = as_posts(sentences)
    repeats = 3 if size < _MOST_TO_REPEAT else 1
    for name, rate in peers.chinese_peers(sentences).items():
        yield Timing(name, size / rate)

    def command(name: str, *arguments: object) -> Timing:
        return Timing(name, *subjx(*arguments, repeats=repeats))

    for name, (file, write) in INPUTS.items():
        write(folder / file, posts)
        yield command(f"`tag` from {name}", "tag", folder / file)
    source = folder / "posts.jsonl"
    for form in ("csv", "xlsx", "table", "run"):
        yield command(
            f"`tag --format {form}`", "tag", source, "--format", form, "-o", folder / "out"
        )
    yield command("`tag --by thread`", "tag", source, "--by", "thread")
    yield command("`tag --method rule3`", "tag", source, "--method", "rule3")
    yield from _decisions(sentences, folder, repeats)
    part = folder / "part.jsonl"
    share = _write_part(part, posts, size)
    yield Timing("`tag --segmenter jieba`", *subjx("tag", part, "--segmenter", "jieba"), share)

    # Labels for timing only: the model's own, with every tenth one reversed.
    tagger, gold = Tagger(), folder / "gold.jsonl"
    labels = [
        (verdict.label == "subjective") != (number % 10 == 0)
        for number, [verdict] in enumerate(tagger.tag_many(sentences, split=False))
    ]
    rows = [{"text": text, "label": label} for text, label in zip(sentences, labels, strict=True)]
    gold.write_bytes(json_lines(rows))
    yield command("`eval`", "eval", gold)
    share = _write_part(gold, rows, size)
    training = ("train", gold, "-o", folder / "model")
    yield Timing("`train --from default`", *subjx(*training, "--from", "default"), share)
    if size >= FEWEST_TO_LEARN_FROM:
        yield Timing("`train`", *subjx(*training), share)

    estimator = SubjectivityClassifier(start_from="default").fit(["很好", "第一章"], [1, 0])
    estimator.predict(sentences[:1])
    loop = seconds(lambda: peers.drain(map(tagger.tag, sentences[:MOST_FOR_SLOW_JOBS])), repeats)
    yield Timing("`Tagger.tag` in a loop", loop, None, share)
    calls = {
        "`Tagger.tag_many`": lambda: peers.drain(tagger.tag_many(sentences)),
        "`SubjectivityClassifier.predict`": lambda: estimator.predict(sentences),
    }
    for name, call in calls.items():
        yield Timing(name, seconds(call, repeats))


def _decisions(sentences: list[str], folder: Path, repeats: int) -> Iterator[Timing]:
    """The commands that build on `tag`, each after `tag` on the same file."""
    memo, page = folder / "memo.docx", folder / "report.html"
    by_course = ("findings", "--by", "course")
    commands: dict[str, tuple[object, ...]] = {
        "`tag`": ("tag",),
        "`findings`": by_course,
        "`inbox`": ("inbox",),
        "the memo": (*by_course, "-o", memo),
        "`report`": ("report", "-o", page),
    }
    for shape, rows, names in (
        ("Forum", as_forum, tuple(commands)),
        ("One thread", as_one_thread, ("`inbox`", "`report`")),
        ("Wide survey", as_survey, ("`tag`", "`findings`", "`report`")),
    ):
        write_csv(folder / "export.csv", rows(sentences))
        for name in names:
            run = subjx(*commands[name], folder / "export.csv", repeats=repeats)
            yield Timing(f"{shape}: {name}", *run)


def english_survey(data: Path, folder: Path, size: int) -> Iterator[Timing]:
    rows, left, texts = [], size * WORDS_A_SENTENCE, english_texts(data)
    while left:
        row = next(texts)
        words = row["text"].split()[: min(left, 25 * WORDS_A_SENTENCE)]
        rows.append({**row, "text": " ".join(words)})
        left -= len(words)
    source, model = folder / "english.jsonl", folder / "style.model"
    source.write_bytes(json_lines(rows))
    documents = [row["text"] for row in rows]
    sample = documents[:: max(1, size * WORDS_A_SENTENCE // _PEER_WORDS)]
    yield Timing(
        "spaCy", peers.spacy_seconds(sample) * sum(map(len, documents)) / sum(map(len, sample))
    )
    yield Timing("`density`", *subjx("density", source))
    yield Timing("`style features`", *subjx("style", "features", source))
    part = folder / "part.jsonl"
    share = _write_part(part, rows, size)
    yield Timing("`style annotate`", *subjx("style", "annotate", part, "-o", folder / "db"), share)
    if size >= FEWEST_TO_LEARN_FROM:
        yield Timing("`style train`", *subjx("style", "train", part, "-o", model), share)
        yield Timing("`style predict`", *subjx("style", "predict", source, "--model", model))
    transformer = english.Densities().fit(documents[:1])
    transformer.transform(documents[:1])
    yield Timing("`Densities.transform`", seconds(partial(transformer.transform, documents)))


def _write_part(path: Path, rows: Rows, size: int) -> float:
    share = min(1.0, MOST_FOR_SLOW_JOBS / size)
    path.write_bytes(json_lines(rows[: round(len(rows) * share)]))
    return share
