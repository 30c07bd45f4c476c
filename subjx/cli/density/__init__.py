"""`subjx density`"""

from subjx.cli.groups import LazyGroup

SUBCOMMANDS = ("rank", "classify", "fractions")

command = LazyGroup("density", package=__name__, names=SUBCOMMANDS, default="measure")
