"""`subjx explain`"""

from typing import Any

import click
import orjson

from subjx.cli.engine_options import engine_options
from subjx.errors import InputError
from subjx.formats.terminal import safe
from subjx.formats.writers.grid import render_table
from subjx.results import POLARITIES, Explanation
from subjx.tagger import Tagger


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
@engine_options
def command(text: str, no_split: bool, output_format: str, engine: dict[str, Any]) -> None:
    """List every entry and rule behind each sentence's verdict.

    The weights add up to the score.

    \b
    Example:
      subjx explain "这门课一点也不枯燥"
    """
    if not text.strip():
        raise InputError("The text is empty: put a sentence between the quotes.")
    # Bytes that were not valid on the command line arrive as surrogates, which cannot be printed.
    explanations = Tagger(**engine).explain(text.encode(errors="replace").decode(), not no_split)
    if output_format == "table":
        click.echo("\n\n".join(map(_as_table, explanations)))
    else:
        click.echo("\n".join(map(_as_json, explanations)))


def _as_json(explanation: Explanation) -> str:
    record = explanation._asdict()
    record["evidence"] = [found._asdict() for found in explanation.evidence]
    return safe(orjson.dumps(record.pop("verdict")._asdict() | record).decode())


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
        "rules: " + ("; ".join(dict.fromkeys(rules)) or "none"),
        "words: " + " ".join(f"{word}/{tag}" for word, tag in explanation.words),
    ]
    header = ["kind", "entry", "text", "weight", *POLARITIES[: len(sides)]]
    return "\n".join([*map(safe, lines), "", render_table(header, rows)])
