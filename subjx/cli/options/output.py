"""The options of every command that writes records."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from subjx.formats.writing import FORMATS

Command = Callable[..., Any]


def output_options(command: Command, formats: Sequence[str] = FORMATS) -> Command:
    """Add --format and -o; the command receives `output_format` and `output`."""
    command = click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path, readable=False),
        metavar="FILE",
        callback=lambda _context, _option, path: None if path == Path("-") else path,
        help="Write to this file, in the format that its extension names.",
    )(command)
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(formats, case_sensitive=False),
        help="Default: a table on a terminal, JSON Lines in a pipe.",
    )(command)
