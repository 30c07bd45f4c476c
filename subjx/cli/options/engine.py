"""The options of every command that runs the Chinese engine."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from subjx.cli.progress import showing_log
from subjx.results import INTENSITIES, METHODS, SEGMENTERS

Command = Callable[..., Any]


def _say_how_lexicons_are_read(
    context: click.Context, _option: click.Parameter, paths: tuple[Path, ...]
) -> tuple[Path, ...]:
    if paths:
        context.with_resource(showing_log())
    return paths


model_option = click.option(
    "--model",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    callback=lambda _context, _option, path: None if path == Path("default") else path,
    help="A model from `subjx train`. Default: the bundled model.",
)
lexicon_option = click.option(
    "--lexicon",
    "lexicons",
    multiple=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    callback=_say_how_lexicons_are_read,
    help="Add your own words, or switch entries off. Repeatable.",
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1, max=256),
    metavar="N",
    help="Processes to use. Default: every core for a large input.",
)
_OPTIONS = {
    "model": model_option,
    "method": click.option(
        "--method",
        type=click.Choice(METHODS, case_sensitive=False),
        default="joint",
        show_default=True,
        help="How to decide. All but joint are Wang & Li's.",
    ),
    "lexicons": lexicon_option,
    "themes": click.option(
        "--themes",
        type=click.Path(path_type=Path, readable=False),
        metavar="FILE",
        help="Rename, merge and add themes, by this table.",
    ),
    "segmenter": click.option(
        "--segmenter",
        type=click.Choice(SEGMENTERS, case_sensitive=False),
        help="Default: the one that trained the model.",
    ),
    "threshold": click.option(
        "--threshold",
        type=float,
        metavar="P",
        help="For joint: the probability from which a sentence is subjective.",
    ),
    "delta": click.option(
        "--delta", type=int, metavar="N", help="For rule1 and rule3: opinion indicators needed."
    ),
    "mu": click.option(
        "--mu", type=int, metavar="N", help="For rule2 and rule3: sentiment words needed."
    ),
    "min_intensity": click.option(
        "--min-intensity",
        type=click.Choice(INTENSITIES, case_sensitive=False),
        help="For the rules: the lowest intensity that counts.",
    ),
}


def engine_options(command: Command) -> Command:
    """Add the options; the command receives `engine`, the arguments for a Tagger."""

    @wraps(command)
    def gathered(**arguments: Any) -> Any:
        engine = {name: arguments.pop(name) for name in _OPTIONS}
        return command(engine=engine, **arguments)

    decorated: Command = gathered
    for option in reversed(_OPTIONS.values()):
        decorated = option(decorated)
    return decorated
