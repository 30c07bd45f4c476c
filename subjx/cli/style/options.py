"""The options that several style commands share."""

from collections.abc import Callable, Sequence

import click

from subjx.cli.english.options import FILE, stacked
from subjx.cli.options.output import Command

FEATURES_HELP = (
    "Feature sets joined with +: fw, con, mod, com, att, app, bow, word1 to word4, char1 to char6, "
    "density, pos, upos, or a network's name."
)


def _one_choice(
    context: click.Context, option: click.Parameter, given: Sequence[str]
) -> str | None:
    if len(given) > 1:
        raise click.BadParameter("join sets with +, or compare them with `subjx style compare`.")
    return given[0] if given else None


def features_option(default: str) -> Callable[[Command], Command]:
    """The command receives None if the option is not given. `default` is for the help."""
    return click.option(
        "--features",
        metavar="SETS",
        multiple=True,
        callback=_one_choice,
        help=f"{FEATURES_HELP} [default: {default}]",
    )


most_frequent_option = click.option(
    "--most-frequent",
    type=click.IntRange(min=1),
    metavar="N",
    help="Keep the N commonest of each set of words or n-grams. "
    "[default: 500 for delta, 2000 for cosine, else 3000 of n-grams and all words]",
)
per_token_option = click.option(
    "--per-token", is_flag=True, help="Count per token, and not relative to a condition."
)
model_option = click.option(
    "--model", "model_file", type=FILE, required=True, metavar="FILE", help="From `style train`."
)


def lexicon_options(command: Command) -> Command:
    """Add --lexicon and --network, which `corpus_options` passes to the corpus."""
    return stacked(
        command,
        click.option(
            "--lexicon",
            "lexicons",
            type=FILE,
            multiple=True,
            metavar="FILE",
            help="Add entries: item, pos, network, options. Repeatable.",
        ),
        click.option(
            "--network",
            "networks",
            type=FILE,
            multiple=True,
            metavar="FILE",
            help="Add systems: network, entry, choose, options. Repeatable.",
        ),
    )
