"""`subjx style`"""

import click

from subjx.cli.groups import LazyGroup

SUBCOMMANDS = (
    "cv", "compare", "train", "predict", "cluster", "pca", "top", "oppositions", "features",
    "annotate", "passages", "expand",
)  # fmt: skip


@click.group("style", cls=LazyGroup, package=__name__, names=SUBCOMMANDS)
def command() -> None:
    """Classify English texts by style, with systemic functional features or by Delta.

    A corpus is a table with a column of labels, a folder of text files for each class, or a
    database made by `subjx style annotate`.

    \b
    Example:
      subjx style cv examples/reviews.csv --features app
    """
