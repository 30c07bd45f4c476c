"""The options that density and style commands both have."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from subjx.cli.english.corpus import Corpus
from subjx.cli.options.output import Command
from subjx.cli.options.reading import read_options
from subjx.formats.options import ReadOptions

FILE = click.Path(path_type=Path, readable=False)
label_option = click.option(
    "--label",
    metavar="COLUMN",
    help="The column of classes, or folder or file. [default: label; for text files, folder]",
)
output_option = click.option(
    "-o",
    "--output",
    type=FILE,
    metavar="FILE",
    callback=lambda _context, _option, path: None if path == Path("-") else path,
    help="Write to this file.",
)
text_option = click.option(
    "-t", "--text", "texts", multiple=True, help="Take this text in place of PATHS. Repeatable."
)
group_option = click.option(
    "--group", metavar="COLUMN", help="Keep texts that share this on one side of any split."
)
keep_option = click.option(
    "--keep", multiple=True, metavar="COLUMN", help="Copy an input column. Repeatable."
)
plot_option = click.option(
    "--plot", type=FILE, metavar="FILE", help="Draw into this .png, .svg or .pdf file."
)


def stacked(command: Command, *options: Callable[[Command], Command]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def corpus_options(command: Command) -> Command:
    """Add PATHS and the options for reading them; the command receives `corpus: Corpus`."""

    @wraps(command)
    def with_corpus(
        paths: Sequence[Path],
        reading: ReadOptions,
        lexicons: Sequence[Path] = (),
        networks: Sequence[Path] = (),
        texts: Sequence[str] = (),
        **others: Any,
    ) -> Any:
        return command(corpus=Corpus(paths, reading, lexicons, networks, texts), **others)

    return stacked(with_corpus, click.argument("paths", nargs=-1, type=FILE), read_options)
