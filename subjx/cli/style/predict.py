"""`subjx style predict`"""

from collections.abc import Sequence
from pathlib import Path

import click

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.options import (
    corpus_options,
    keep_option,
    text_option,
)
from subjx.cli.english.records import Batch, each_text, kept_fields
from subjx.cli.options.output import output_options
from subjx.cli.options.reading import notify
from subjx.cli.style.options import model_option
from subjx.english.document import Document
from subjx.english.style.model import StyleModel
from subjx.formats.writing import open_writer

_FIELDS = ("label", "probability", "unlike_any")


@click.command("predict")
@model_option
@text_option
@keep_option
@output_options
@corpus_options
def command(
    corpus: Corpus,
    model_file: Path,
    keep: tuple[str, ...],
    output_format: str | None,
    output: Path | None,
) -> None:
    """Label texts with a trained model.

    `probability` is that of the label, if the text is of one of the model's classes.
    `unlike_any` is true if it seems to be of none. A text that is empty or not English gets
    no label.

    \b
    Examples:
      subjx style predict --model reviews.model -t "A warm and witty book."
      subjx style predict examples/reviews.csv --model reviews.model --keep text
    """
    model = StyleModel.load(model_file)
    if not model.doubt:
        notify(
            f"{model_file} is from subjx 0.1 or from too few texts, so it gives no probability "
            "and no unlike_any: train it again to have them."
        )
    kept = kept_fields(keep, _FIELDS, corpus.ids_can_repeat())
    results = each_text(corpus.entries(), kept, lambda _, documents: _judged(model, documents))
    inputs = [*corpus.inputs, model_file]
    with open_writer(output, output_format, ["id", *_FIELDS, *kept], inputs=inputs) as writer:
        for batch in results:
            writer.write(batch)


def _judged(model: StyleModel, documents: Sequence[Document | None]) -> Batch:
    found = model.judge_documents(documents)
    return {
        "label": [each.label for each in found],
        "probability": [each.probability and round(each.probability, 4) for each in found],
        "unlike_any": [each.unlike_any for each in found],
    }
