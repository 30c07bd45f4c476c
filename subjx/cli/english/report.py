"""The result of a command that sums a corpus up: text to read, JSON, or a table's rows."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click
import orjson

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.options import output_option, stacked
from subjx.cli.english.records import write_rows
from subjx.cli.options.output import Command
from subjx.files.atomic import atomic_write
from subjx.formats.writing import FORMATS, choose_format


class Report(NamedTuple):
    text: str
    whole: Any
    """Everything, for JSON."""
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    """The main table, for the other formats."""


def report_options(command: Command) -> Command:
    """Add --format and -o to a command that takes a `corpus` and returns a `Report`."""

    @wraps(command)
    def writing(
        corpus: Corpus, output_format: str | None, output: Path | None, **others: Any
    ) -> None:
        chosen = choose_format(output, output_format) or "table"
        corpus.protect(output)
        report = command(corpus=corpus, **others)
        if chosen not in ("table", "json"):
            write_rows(report.rows, report.columns, output, chosen, ())
            return
        as_json = orjson.dumps(
            report.whole, option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY
        )
        with atomic_write(output) if output else nullcontext(sys.stdout.buffer) as file:
            file.write((as_json if chosen == "json" else report.text.encode()) + b"\n")

    format_option = click.option(
        "--format",
        "output_format",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="Default: by the extension of -o, else table.",
    )
    return stacked(writing, format_option, output_option)
