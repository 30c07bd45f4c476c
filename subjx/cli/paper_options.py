"""The settings of Wang & Li's method, for the commands that learn it."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from subjx.chinese.model import Model
from subjx.chinese.training.example import Example

Learn = Callable[[Sequence[Example]], Model]

_OPTIONS = {
    "beta": click.option(
        "--beta",
        type=click.FloatRange(0.5, 1, min_open=True),
        metavar="SHARE",
        help="For patterns: the least share of occurrences in subjective sentences. "
        "[default: 0.85]",
    ),
    "support": click.option(
        "--support",
        type=click.FloatRange(0, min_open=True),
        metavar="N",
        help="For patterns: the fewest such occurrences, or below 1 a share of the subjective "
        "sentences. [default: 0.003]",
    ),
    "som": click.option(
        "--som",
        type=click.Choice(["retained", "all"], case_sensitive=False),
        help="For the rules: the candidate words among which the centres are found. "
        "[default: retained]",
    ),
}


def paper_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command receives `paper`: those of the arguments of `Steps` that the user gave."""

    @wraps(command)
    def gathered(**arguments: Any) -> Any:
        given = {name: value for name in _OPTIONS if (value := arguments.pop(name)) is not None}
        return command(paper=given, **arguments)

    decorated: Callable[..., Any] = gathered
    for option in reversed(_OPTIONS.values()):
        decorated = option(decorated)
    return decorated


def with_paper(learn: Learn, paper: dict[str, Any], seed: int) -> Learn:
    """`learn`, followed by a new fit of the paper's methods if any of their settings is given."""
    if not paper:
        return learn
    from subjx.evaluation.steps import Steps

    return lambda examples: Steps(examples, seed=seed, base=learn(examples), **paper).model
