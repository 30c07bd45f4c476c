"""`subjx eval`"""

import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import count
from pathlib import Path
from typing import Any

import click
import orjson

from subjx.chinese.model import Model
from subjx.chinese.training.example import Example
from subjx.cli.learning import BUNDLED, learner, load_model, working
from subjx.cli.options.engine import engine_options
from subjx.cli.options.gold import gold_options
from subjx.cli.options.reading import notify
from subjx.cli.paper_options import Learn, paper_options, with_paper
from subjx.errors import InputError
from subjx.evaluation.folds import Fold, cross_validate
from subjx.evaluation.gold import Gold
from subjx.evaluation.mistakes import COLUMNS, TERMINAL_COLUMNS, list_mistakes
from subjx.evaluation.summary import Section, flatten, split_by, summarise
from subjx.evaluation.summary_text import render_summary
from subjx.evaluation.systems import System, model_system, run_system
from subjx.files.atomic import atomic_write
from subjx.formats.readers.sources import STDIN
from subjx.formats.writing import FORMATS, choose_format, open_writer, refuse_overwrite
from subjx.results import METHODS
from subjx.tagger import Tagger

_PATH = click.Path(path_type=Path, readable=False)
_FOR_READING = ("text", "table")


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
    "--as",
    "purpose",
    type=click.Choice(["corrections", "sample"], case_sensitive=False),
    help="With --from: how to adapt, as in subjx train. [default: judged from the labels]",
)
@click.option(
    "--against",
    metavar="SYSTEM",
    help="Test against a method of the same model, a model file, default, or a run file.",
)
@click.option("--by", metavar="COLUMN", multiple=True, help="Also score each value. Repeatable.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", *FORMATS], case_sensitive=False),
    help="json is nested; the other formats but text give a row for each figure. [default: text]",
)
@click.option(
    "-o",
    "--output",
    type=_PATH,
    metavar="FILE",
    help="Write the scores to this file, in the format that its extension names.",
)
@click.option("--all-topics", is_flag=True, help="List every topic, even when there are many.")
@click.option(
    "--errors",
    type=_PATH,
    metavar="FILE",
    help="List the errors and their evidence in a .csv, .xlsx or .jsonl file; - prints them.",
)
@click.option(
    "--plot",
    "--plots",
    type=_PATH,
    metavar="FILE|FOLDER",
    help="Draw precision and recall as .png, .svg or .pdf, or every plot into a folder.",
)
@engine_options
@paper_options
@gold_options
def command(
    gold: Gold,
    files: list[Path],
    seed: int,
    run: Path | None,
    cv: int | None,
    start: str | None,
    purpose: str | None,
    against: str | None,
    output_format: str | None,
    output: Path | None,
    all_topics: bool,
    errors: Path | None,
    plot: Path | None,
    engine: dict[str, Any],
    paper: dict[str, Any],
) -> None:
    """Score a model, a method or a run file against labelled Chinese sentences.

    GOLD is any table or JSON Lines with one sentence and its labels in each row, or a file of
    NLPCC 2012, SMP2019 or COAE. Remarks, needs, urgency and targets are scored where it has them.

    \b
    Examples:
      subjx eval gold.csv --against rule3 --errors errors.xlsx
      subjx eval gold.csv --cv 5 --from default
      subjx eval gold.jsonl --by source -o scores.csv --plot curve.png
      subjx eval gold.csv --run theirs.tsv --standard strict --format json
    """
    model = engine.pop("model")
    _check_choices(model, run, cv, start, against, engine)
    if purpose and not start:
        raise InputError("--as says how to adapt a model: add --from default, or drop --as.")
    if paper and not cv:
        raise InputError(
            f"--{min(paper)} is a setting of training: add --cv N, or give it to subjx train."
        )
    output = None if output == STDIN else output
    output_format = choose_format(output, output_format) or "text"
    if errors == STDIN and not output and output_format not in _FOR_READING:
        raise InputError("The errors and the scores cannot share stdout: give --errors a file.")
    errors_file = None if errors == STDIN else errors
    named = (*files, *engine["lexicons"], engine["themes"], model, run, start, against)
    inputs = [Path(each) for each in named if each]
    # Whatever can fail quickly comes before the folds are trained.
    _check_outputs([output, errors_file, plot], inputs)
    split_by(gold)
    with _scores_writer(output, output_format, all_topics) as write_scores:
        layout = (None, COLUMNS) if errors_file else ("table", TERMINAL_COLUMNS)
        with open_writer(errors_file, *layout) if errors else nullcontext() as writer:
            rival = None
            if against and against not in METHODS:
                rival = _other_system(against, gold, engine["themes"])
            if plot:
                from subjx.evaluation import plots

                plots.prepare(plot, gold)
            if run:
                system = run_system(run, gold)
            else:
                if cv:
                    learn = with_paper(_learner(start, purpose, seed, engine), paper, seed)
                    name = f"{'adapted' if start else 'trained'} in {cv} folds"
                    folds = list(cross_validate(gold, cv, _announced(learn, cv), seed))
                else:
                    name, folds = _whole(model, gold)
                system = model_system(name, gold, folds, **engine)
                if against in METHODS:
                    rival = model_system(name, gold, folds, method=against, themes=engine["themes"])
            if writer:
                writer.write(list_mistakes(gold, system))
        write_scores(summarise(gold, system, rival, seed))
    written = [each for each in (output, errors_file) if each]
    if plot:
        written += plots.write_plots(plot, gold, [system, rival] if rival else [system])
    if written:
        notify(f"Wrote {', '.join(map(str, written))}.")


def _check_outputs(outputs: Sequence[Path | None], inputs: Sequence[Path]) -> None:
    for output in outputs:
        refuse_overwrite(output, inputs)
    paths = [each.resolve() for each in outputs if each]
    if len(set(paths)) < len(paths):
        raise InputError("-o, --errors and --plot each need a file of their own.")


@contextmanager
def _scores_writer(
    output: Path | None, format: str, all_topics: bool
) -> Iterator[Callable[[Section], object]]:
    if format not in (*_FOR_READING, "json"):
        with open_writer(output, format, ["measure", "value"]) as writer:

            def write(summary: Section) -> None:
                measures, values = zip(*flatten(summary), strict=True)
                writer.write({"measure": list(measures), "value": list(values)})

            yield write
        return
    with atomic_write(output) if output else nullcontext(sys.stdout.buffer) as file:
        yield lambda summary: file.write(
            orjson.dumps(summary, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
            if format == "json"
            else f"{render_summary(summary, all_topics)}\n".encode()
        )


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


def _learner(start: str | None, purpose: str | None, seed: int, engine: dict[str, Any]) -> Learn:
    base = load_model(start) if start else None
    Tagger(base, **engine)  # Refuses a bad setting or lexicon before the long work.
    return learner(base, engine["segmenter"], seed, purpose == "sample" if purpose else None)


def _announced(learn: Learn, folds: int) -> Learn:
    numbers = count(1)

    def learn_fold(examples: Sequence[Example]) -> Model:
        step = f"Fold {next(numbers)} of {folds}: learning from {len(examples):,} sentences"
        with working(step):
            return learn(examples)

    return learn_fold


def _other_system(name: str, gold: Gold, themes: Path | None) -> System:
    model = None if name == BUNDLED else Path(name)
    if model and not model.exists():
        raise InputError(
            f"There is no file {name}: give --against a run file, a model file, {BUNDLED} or one "
            f"of {', '.join(METHODS)}."
        )
    if model and not zipfile.is_zipfile(model):
        return run_system(model, gold)
    described, folds = _whole(model, gold)
    return model_system(described, gold, folds, themes=themes)
