"""The gold files and their options, for every command that reads labels."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from subjx.cli.options.reading import notify, read_options
from subjx.evaluation.gold import GoldOptions, read_gold
from subjx.evaluation.gold.standards import STANDARDS
from subjx.formats.reading import ReadOptions, input_files

_OPTIONS = (
    click.argument(
        "paths",
        metavar="GOLD...",
        nargs=-1,
        required=True,
        type=click.Path(path_type=Path, readable=False),
    ),
    click.option(
        "--standard",
        type=click.Choice(STANDARDS, case_sensitive=False),
        default="lenient",
        show_default=True,
        help="lenient: more than half of the annotators. strict: only unanimous sentences count. "
        "strict-all: the others count as objective.",
    ),
    click.option(
        "--label",
        "labels",
        metavar="COLUMN",
        multiple=True,
        help="The column of labels. Repeat it for each annotator. [default: by its name]",
    ),
    click.option(
        "--polarity",
        "polarities",
        metavar="COLUMN",
        multiple=True,
        help="The column of polarity, or one for each --label. [default: by its name]",
    ),
    click.option(
        "--label-map",
        metavar="LABEL=MEANING",
        multiple=True,
        help="What your own labels mean: objective, subjective, positive, negative, neutral or "
        "skip, as in 0=objective,1=positive,2=negative. Repeatable.",
    ),
    click.option(
        "--polarity-map",
        metavar="VALUE=MEANING",
        multiple=True,
        help="The same for the column of polarity.",
    ),
    click.option(
        "--answers",
        type=click.Path(path_type=Path, readable=False),
        metavar="FILE",
        help="The labels of texts that have none, such as COAE's: an id and a label on each line.",
    ),
    click.option(
        "--group",
        "--topic",
        "topic",
        metavar="COLUMN",
        help="What folds and resamples keep together. [default: topic]",
    ),
    click.option(
        "--seed",
        type=click.IntRange(0, 2**32 - 1),
        default=0,
        metavar="N",
        help="The same files and seed give the same result. [default: 0]",
    ),
    read_options,
)


def gold_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add GOLD... and its options; the command receives `gold`, the `files` read and `seed`."""

    @wraps(command)
    def with_gold(paths: tuple[Path, ...], reading: ReadOptions, **others: Any) -> Any:
        names = [each.name for each in fields(GoldOptions) if each.name in others]
        options = GoldOptions(**{name: others.pop(name) for name in names})
        files = input_files(paths, notify, results=True)
        gold = read_gold(files, options, reading, notify)
        answers = [Path(options.answers)] if options.answers else []
        return command(gold=gold, files=[*files, *answers], **others)

    for option in reversed(_OPTIONS):
        with_gold = option(with_gold)
    return with_gold
