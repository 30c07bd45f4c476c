"""`subjx steps`"""

from pathlib import Path
from typing import Any

import click

from subjx.cli.learning import working
from subjx.cli.options.gold import gold_options
from subjx.cli.options.output import output_options
from subjx.cli.options.reading import notify
from subjx.cli.paper_options import paper_options
from subjx.evaluation.gold import Gold
from subjx.evaluation.steps import STAGES, Steps
from subjx.formats.writing import open_writer, refuse_overwrite


@click.command("steps")
@click.argument("stage", metavar="STAGE", type=click.Choice(list(STAGES), case_sensitive=False))
@click.option("-t", "--text", metavar="TEXT", help="List only what bears on this sentence.")
@click.option(
    "--plot",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Draw the stage as .png, .svg or .pdf.",
)
@paper_options
@output_options
@gold_options
def command(
    stage: str,
    gold: Gold,
    files: list[Path],
    seed: int,
    text: str | None,
    plot: Path | None,
    paper: dict[str, Any],
    output_format: str | None,
    output: Path | None,
) -> None:
    """Show one stage of Wang & Li's method, learned from labelled sentences.

    \b
    STAGE is one of:
      counts   how often each candidate word is in each class (n_ij)
      weights  its log-linear weight γ, and whether it is retained
      centres  the three centres that the SOM finds among the weights
      sets     each word's membership of the low, medium and high sets
      mined    the POS patterns before rough-set reduction
      reduced  and after it

    \b
    Examples:
      subjx steps sets gold.csv --som all --plot sets.png
      subjx steps mined gold.csv --beta 0.7 --support 5 -t "我特别喜欢这部电影"
    """
    if plot:
        refuse_overwrite(plot, files)
    with open_writer(output, output_format, STAGES[stage], inputs=files) as writer:
        with working(f"Learning from {len(gold.scored):,} sentences"):
            steps = Steps(gold.examples(), seed=seed, **paper)
        if plot:
            steps.plot(stage, plot)
        records = steps.table(stage)
        if text is not None:
            records = steps.trace(stage, text.encode(errors="replace").decode())
        writer.write({name: [each[name] for each in records] for name in STAGES[stage]})
    if not records:
        notify("Nothing reaches this stage." if text is None else "Nothing here bears on the text.")
    if plot:
        notify(f"Wrote {plot}.")
