"""`subjx eval`"""

import zipfile
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any

import click
import orjson

from subjx.chinese.model import Model
from subjx.chinese.training.example import Example
from subjx.cli.engine_options import engine_options
from subjx.cli.gold_options import gold_options
from subjx.cli.learning import BUNDLED, learner, load_model, working
from subjx.cli.read_options import notify
from subjx.errors import InputError
from subjx.evaluation.folds import Fold, cross_validate
from subjx.evaluation.gold import Gold
from subjx.evaluation.mistakes import COLUMNS, TERMINAL_COLUMNS, list_mistakes
from subjx.evaluation.summary import summarise
from subjx.evaluation.summary_text import render_summary
from subjx.evaluation.systems import System, model_system, run_system
from subjx.formats.readers.sources import STDIN
from subjx.formats.writing import open_writer
from subjx.results import METHODS
from subjx.tagger import Tagger

_PATH = click.Path(path_type=Path, readable=False)


@click.command("eval")
@click.option("--run", type=_PATH, metavar="FILE", help="Score this run file, not a model.")
@click.option(
    "--cv", type=click.IntRange(min=2), metavar="N", help="Cross-validate in N folds, by topic."
)
@click.option(
    "--from",
    "start",
    metavar="MODEL|default",
    help="With --cv, adapt this model in each fold, in place of training afresh.",
)
@click.option(
    "--against",
    metavar="SYSTEM",
    help="Test against a method of the same model, a model file, default, or a run file.",
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    show_default=True,
)
@click.option("--all-topics", is_flag=True, help="List every topic, even when there are many.")
@click.option(
    "--errors",
    type=_PATH,
    metavar="FILE",
    help="List the errors and their evidence in a .csv, .xlsx or .jsonl file; - prints them.",
)
@click.option("--plots", type=_PATH, metavar="FOLDER", help="Draw the plots into this folder.")
@engine_options
@gold_options
def command(
    gold: Gold,
    files: list[Path],
    seed: int,
    run: Path | None,
    cv: int | None,
    start: str | None,
    against: str | None,
    output_format: str,
    all_topics: bool,
    errors: Path | None,
    plots: Path | None,
    engine: dict[str, Any],
) -> None:
    """Score a model, a method or a run file against labelled Chinese sentences.

    GOLD is any table, JSON Lines or NLPCC XML with one sentence and its labels in each row.

    \b
    Examples:
      subjx eval gold.csv --against rule3 --errors errors.xlsx
      subjx eval gold.csv --cv 5 --from default
      subjx eval gold.csv --run theirs.tsv --standard strict --format json
    """
    model = engine.pop("model")
    _check_choices(model, run, cv, start, against, engine)
    if errors == STDIN and output_format == "json":
        raise InputError("The errors and the JSON cannot share stdout: give --errors a file.")
    errors_file = None if errors == STDIN else errors
    named = (*files, *engine["lexicons"], model, run, start, against)
    inputs = [Path(each) for each in named if each]
    # Whatever can fail quickly comes before the folds are trained.
    with ExitStack() as stack:
        layout = (None, COLUMNS) if errors_file else ("table", TERMINAL_COLUMNS)
        listing = open_writer(errors_file, *layout, inputs=inputs)
        writer = stack.enter_context(listing) if errors else None
        rival = _other_system(against, gold) if against and against not in METHODS else None
        if plots:
            plots.mkdir(parents=True, exist_ok=True)
        if run:
            system = run_system(run, gold)
        else:
            name, folds = (
                _cross_validated(gold, cv, start, seed, engine) if cv else _whole(model, gold)
            )
            system = model_system(name, gold, folds, **engine)
            if against in METHODS:
                rival = model_system(name, gold, folds, method=against)
        if writer:
            writer.write(list_mistakes(gold, system))
    written = [errors_file] if errors_file else []
    if plots:
        from subjx.evaluation.plots import write_plots

        written += write_plots(plots, gold, [system, rival] if rival else [system])
    summary = summarise(gold, system, rival, seed)
    if output_format == "json":
        click.echo(orjson.dumps(summary, option=orjson.OPT_INDENT_2))
    else:
        click.echo(render_summary(summary, all_topics))
    if written:
        notify(f"Wrote {', '.join(map(str, written))}.")


def _check_choices(
    model: Path | None,
    run: Path | None,
    cv: int | None,
    start: str | None,
    against: str | None,
    engine: dict[str, Any],
) -> None:
    if model and cv:
        raise InputError(f"--cv trains its own models: to adapt {model} in each fold, use --from.")
    if start and not cv:
        raise InputError("--from adapts a model in each fold: add --cv N, or use --model.")
    tuned = any(value not in (None, (), METHODS[0]) for value in engine.values())
    if run and (model or cv or tuned):
        raise InputError("--run scores a file and no model: drop --cv and the model's options.")
    if run and against in METHODS:
        raise InputError(
            f"A run has no method {against}: use --method {against} --against {run} instead."
        )


def _whole(model: Path | None, gold: Gold) -> tuple[str, list[Fold]]:
    """One model judges every sentence."""
    fold = Fold(Model.load(model) if model else Model.default(), range(len(gold.scored)))
    return model.name if model else "bundled model", [fold]


def _cross_validated(
    gold: Gold, cv: int, start: str | None, seed: int, engine: dict[str, Any]
) -> tuple[str, list[Fold]]:
    base = load_model(start) if start else None
    Tagger(base, **engine)  # Refuses a bad setting or lexicon before the long work.
    learn, numbers = learner(base, engine["segmenter"], seed), count(1)

    def learn_fold(examples: Sequence[Example]) -> Model:
        with working(f"Fold {next(numbers)} of {cv}: learning from {len(examples):,} sentences"):
            return learn(examples)

    name = f"{'adapted' if base else 'trained'} in {cv} folds"
    return name, list(cross_validate(gold, cv, learn_fold))


def _other_system(name: str, gold: Gold) -> System:
    model = None if name == BUNDLED else Path(name)
    if model and not model.exists():
        raise InputError(
            f"There is no file {name}: give --against a run file, a model file, {BUNDLED} or one "
            f"of {', '.join(METHODS)}."
        )
    if model and not zipfile.is_zipfile(model):
        return run_system(model, gold)
    described, folds = _whole(model, gold)
    return model_system(described, gold, folds)
