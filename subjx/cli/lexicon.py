"""`subjx lexicon`"""

from pathlib import Path

import click

from subjx.chinese.inspection import WordFacts, describe_words
from subjx.chinese.normalising import normalise
from subjx.chinese.vocabulary.knowledge import WORD_KINDS
from subjx.chinese.vocabulary.readings import KINDS
from subjx.cli.options.engine import lexicon_option, model_option
from subjx.cli.options.output import output_options
from subjx.cli.options.reading import notify
from subjx.errors import InputError
from subjx.formats.writing import open_writer
from subjx.results import INTENSITIES, POLARITIES
from subjx.tagger import Tagger


@click.command("lexicon")
@click.argument("words", nargs=-1)
@click.option(
    "--kind",
    type=click.Choice([*WORD_KINDS, *KINDS], case_sensitive=False),
    metavar="KIND",
    help="Only indicator or sentiment candidates, or one lexicon kind, such as slang or negator.",
)
@click.option(
    "--intensity",
    type=click.Choice(INTENSITIES, case_sensitive=False),
    help="Only this fuzzy set, or this written strength for a word that has no fuzzy set.",
)
@click.option(
    "--polarity", type=click.Choice(POLARITIES, case_sensitive=False), help="Only this polarity."
)
@model_option
@lexicon_option
@output_options
def command(
    words: tuple[str, ...],
    kind: str | None,
    intensity: str | None,
    polarity: str | None,
    model: Path | None,
    lexicons: tuple[Path, ...],
    output_format: str | None,
    output: Path | None,
) -> None:
    """Look up WORDS in a model, or list its words, the most subjective first.

    \b
    Examples:
      subjx lexicon 枯燥 觉得
      subjx lexicon --kind indicator --intensity high
      subjx lexicon -o words.tsv
    """
    tagger = Tagger(model, lexicons=lexicons)
    known = {facts.word: facts for facts in describe_words(tagger.model, tagger.user_entries)}
    if words:
        found = [known[word] for word in map(normalise, words) if word in known]
        if missing := " ".join(word for word in words if normalise(word) not in known):
            message = f"The model has no entry for {missing}: `subjx explain` shows how it is read."
            if not found:
                raise InputError(message)
            notify(message)
    else:
        found = sorted(known.values(), key=lambda facts: (facts.gamma is None, -(facts.gamma or 0)))
    rows = [
        facts
        for facts in found
        if kind in (None, facts.kind, facts.candidate)
        and intensity in (None, facts.intensity or (None if kind in WORD_KINDS else facts.strength))
        and polarity in (None, facts.polarity)
    ]
    inputs = [*lexicons, *filter(None, [model])]
    with open_writer(output, output_format, WordFacts._fields, inputs=inputs) as writer:
        writer.write({name: [getattr(row, name) for row in rows] for name in WordFacts._fields})
