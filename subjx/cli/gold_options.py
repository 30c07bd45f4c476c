"""What `train` and `eval` share: the gold files, and the model to start from."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from subjx.cli.read_options import notify, read_options
from subjx.evaluation.gold import GoldOptions, read_gold
from subjx.evaluation.standards import STANDARDS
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
        "--topic", metavar="COLUMN", help="What held-out folds keep together. [default: topic]"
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
        options = GoldOptions(**{each.name: others.pop(each.name) for each in fields(GoldOptions)})
        files = input_files(paths, notify, results=True)
        return command(gold=read_gold(files, options, reading, notify), files=files, **others)

    for option in reversed(_OPTIONS):
        with_gold = option(with_gold)
    return with_gold
