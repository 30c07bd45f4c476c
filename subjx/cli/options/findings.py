"""The options and the plain-text output that `findings`, `inbox` and `report` share."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from subjx.files.atomic import atomic_write
from subjx.findings.unanswered import check_template
from subjx.formats.terminal import safe
from subjx.formats.writing import choose_format

_WIDTH_OF_A_FILE = 120
_NARROWEST = 20


def _checked_template(
    _context: click.Context, _option: click.Parameter, url: str | None
) -> str | None:
    if url is not None:
        check_template(url)
    return url


mask_option = click.option(
    "--no-mask",
    is_flag=True,
    help="Leave in names, student numbers, contact details and passwords.",
)
language_option = click.option(
    "--lang",
    type=click.Choice(("zh", "en"), case_sensitive=False),
    help="The language of a list (default: en) or a memo (default: zh).",
)
url_option = click.option(
    "--url",
    metavar="TEMPLATE",
    callback=_checked_template,
    help="Link each post, as in 'https://example.edu/t/{thread}#{id}'. Any {column} works.",
)


def hide_method_options(command: click.Command) -> None:
    """Remarks and needs come from the joint method alone."""
    for option in command.params:
        if isinstance(option, click.Option) and option.name in (
            "method",
            "delta",
            "mu",
            "min_intensity",
        ):
            option.hidden = True


def shown_format(output: Path | None, format: str | None) -> str:
    return choose_format(output, format) or (
        "table" if not output and sys.stdout.isatty() else "jsonl"
    )


def wrapped(text: str, indent: int = 0) -> Iterator[str]:
    """Users' text as indented lines that fit the terminal."""
    from subjx.formats.writers.wrapping import wrap

    width = shutil.get_terminal_size((_WIDTH_OF_A_FILE, 0)).columns
    line = safe(text)
    for start, end, _ in wrap(line, max(width - indent, _NARROWEST)):
        yield " " * indent + line[start:end].strip()


def write_lines(lines: Iterable[str], output: Path | None) -> None:
    content = "".join(f"{safe(line)}\n" for line in lines)
    if output:
        with atomic_write(output) as file:
            file.write(content.encode())
    else:
        click.echo(content, nl=False)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
