"""`subjx style expand`"""

from pathlib import Path

import click

from subjx.cli.english.options import (
    FILE,
)
from subjx.cli.english.records import write_rows
from subjx.cli.options.output import output_options
from subjx.cli.options.reading import notify
from subjx.english.systemic.expansion import Candidate, expand, seed_tag
from subjx.english.systemic.lexicon import bundled_lexicon
from subjx.english.systemic.wordnet import WordNet
from subjx.errors import InputError
from subjx.formats.systemic import read_entries, read_thesaurus


@click.command("expand")
@click.argument("seeds", type=FILE)
@click.option(
    "--thesaurus",
    "thesauri",
    type=FILE,
    multiple=True,
    metavar="FILE",
    help="A table of word, pos and synonyms, or a MyThes .dat file. Repeatable.",
)
@click.option("--wordnet", type=FILE, metavar="FOLDER", help="[default: where it is installed]")
@click.option("--no-wordnet", is_flag=True, help="Use only the thesaurus files.")
@click.option("--min-votes", type=click.IntRange(min=1), default=1, show_default=True)
@output_options
def command(
    seeds: Path,
    thesauri: tuple[Path, ...],
    wordnet: Path | None,
    no_wordnet: bool,
    min_votes: int,
    output_format: str | None,
    output: Path | None,
) -> None:
    """Propose lexicon entries from seed terms, ranked by votes for you to review.

    SEEDS is a lexicon file. Each pair of a seed and a resource votes once for each related word
    of the seed's part of speech. Delete the rows that you reject; the rest is a --lexicon file.

    \b
    Example:
      subjx style expand examples/seeds.tsv -o candidates.tsv
    """
    if no_wordnet and not thesauri:
        raise InputError("There is nothing to look the seeds up in: add a --thesaurus.")
    rows = read_entries(seeds, optional=("network", "options"))
    untagged = [place for place, seed in rows if not seed_tag(seed)]
    if len(untagged) == len(rows):
        raise InputError(f"{untagged[0]}: a seed needs a part of speech; write one such as ADJ.")
    if untagged:
        notify(f"Passed over {len(untagged):,} seeds with no one tag (the first: {untagged[0]}).")
    resources = list(map(read_thesaurus, thesauri))
    if not no_wordnet:
        resources.append(WordNet(wordnet))
    candidates = (
        (*candidate, bundled_lexicon().has_item(candidate.item))
        for candidate in expand((seed for _, seed in rows), resources)
        if candidate.votes >= min_votes
    )
    columns = (*Candidate._fields, "bundled")
    write_rows(candidates, columns, output, output_format, [seeds, *thesauri])
