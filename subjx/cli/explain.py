"""`subjx explain`"""

from collections.abc import Sequence
from typing import Any

import click
import orjson

from subjx.cli.options.engine import engine_options
from subjx.errors import InputError
from subjx.formats.terminal import safe
from subjx.formats.writers.base import as_cell
from subjx.formats.writers.grid import render_table
from subjx.results import POLARITIES, Explanation, Reason
from subjx.tagger import Tagger

_HEAVIEST = 6


@click.command("explain")
@click.argument("text")
@click.option("--no-split", is_flag=True, help="Judge the text whole.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "json", "jsonl"], case_sensitive=False),
    default="table",
    help="json and jsonl both give one object a line, for each sentence.",
)
@click.option("--question", default="", metavar="TEXT", help="The survey question that it answers.")
@click.option("--all", "in_full", is_flag=True, help="List the lightest entries of remarks too.")
@engine_options
def command(
    text: str,
    no_split: bool,
    question: str,
    in_full: bool,
    output_format: str,
    engine: dict[str, Any],
) -> None:
    """List every entry and rule behind each sentence's label, remarks and needs.

    The weights add up to the score.

    \b
    Examples:
      subjx explain "这门课一点也不枯燥"
      subjx explain "作业量" --question "最不满意的地方"
    """
    if not text.strip():
        raise InputError("The text is empty: put a sentence between the quotes.")
    # Bytes that were not valid on the command line arrive as surrogates, which cannot be printed.
    text, question = (each.encode(errors="replace").decode() for each in (text, question))
    explanations = Tagger(**engine).explain(text, not no_split, question=question)
    urgency = explanations[0].urgency if explanations else None
    if output_format == "table":
        parts = []
        for explanation in explanations:
            parts.append(_as_table(explanation))
            parts += [_reason_table(reason, in_full) for reason in explanation.reasons]
        click.echo("\n\n".join([*parts, _reason_table(urgency, in_full)] if urgency else parts))
    else:
        # The post's urgency can be as long as the post, so it is given once.
        for number, explanation in enumerate(explanations):
            click.echo(_as_json(explanation._replace(urgency=None) if number else explanation))


def _as_json(explanation: Explanation) -> str:
    record = explanation._asdict()
    record = record.pop("verdict")._asdict() | record
    return safe(orjson.dumps(record, default=lambda named: named._asdict()).decode())


def _reason_table(reason: Reason, in_full: bool) -> str:
    shown = reason.evidence if in_full else reason.evidence[:_HEAVIEST]
    rows: list[Sequence[Any]] = [found[:4] for found in shown]
    if rest := reason.evidence[len(shown) :]:
        rows.append(
            ["others", f"{len(rest)} lighter entries", "", sum(each.weight for each in rest)]
        )
    rows.append(["total", "", "", reason.score])
    where = f" in {reason.clause}" if reason.clause else ""
    title = safe(f"{reason.subject}{where}: probability {reason.probability:.3f}")
    return f"{title}\n{render_table(['kind', 'entry', 'text', 'weight'], rows)}"


def _as_table(explanation: Explanation) -> str:
    verdict, evidence = explanation.verdict, explanation.evidence
    if verdict.label == "skipped":
        return f"{safe(verdict.text)}\nskipped: this is not Chinese text"
    summary = [
        verdict.label,
        verdict.polarity,
        verdict.intensity and f"{verdict.intensity} intensity",
    ]
    if verdict.probability is not None:
        summary.append(f"probability {verdict.probability:.3f}")
    rows = [
        [found.kind, found.entry, found.text, found.weight, *found.polarity_weights]
        for found in evidence
    ]
    sides = [
        sum(side) for side in zip(*(found.polarity_weights for found in evidence), strict=True)
    ]
    rows.append(
        ["total", f"subjective from {explanation.threshold:.3g}", "", explanation.score, *sides]
    )
    rules = [f"{found.text} ({found.entry})" for found in evidence if found.kind == "rule"]
    lines = [
        verdict.text,
        ", ".join(filter(None, summary)),
        "cues: " + (" ".join(verdict.cues) or "none"),
        "remarks: " + (as_cell(verdict.remarks) or "none"),
        "needs: " + (" ".join(verdict.needs) or "none"),
        "rules: " + ("; ".join(dict.fromkeys(rules)) or "none"),
        "words: " + " ".join(f"{word}/{tag}" for word, tag in explanation.words),
    ]
    header = ["kind", "entry", "text", "weight", *POLARITIES[: len(sides)]]
    return "\n".join([*map(safe, lines), "", render_table(header, rows)])
