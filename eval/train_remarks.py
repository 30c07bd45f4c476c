"""Rebuilds the bundled remarks: python -m eval.train_remarks DATA

With --hold-out it leaves a source out and writes the model elsewhere, to be scored on that source.
"""

import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from eval import remark_lessons
from eval.corpora import Row, read_rows
from eval.personal_names import possible_names, spell_names
from subjx.chinese.analysis import Analyser
from subjx.chinese.keys import name_entry, split_keys
from subjx.chinese.model import BUNDLED_MODEL, Model
from subjx.chinese.remarks.bundled import BUNDLED_REMARKS, save_remarks
from subjx.chinese.remarks.clauses import ASKED_CONTEXT, CLASS, CONTEXT, TEMPLATES
from subjx.chinese.training.design import widespread_words
from subjx.chinese.training.remarks.learning import fitter_for
from subjx.chinese.training.remarks.lessons import Lesson
from subjx.chinese.training.remarks.tables import Tables
from subjx.chinese.training.remarks.urgency import fit_urgency
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.learning import numbered

FEWEST_TOPICS = 3
LEAST_WEIGHT = 0.12
_NICKNAME = re.compile(r"\w \+ (?:[爷哥姐叔总老导]|[男女]神|爷爷|奶奶)")
_FORUMS = ("penn-translated", "tsinghua-piazza")


def lessons_in(data: Path, themes: list[str], is_held_out: Callable[[Row], bool]) -> list[Lesson]:
    # Urgency builds on the needs, so no sentence of the posts that score it may teach them.
    scored = "\n".join(
        f"{row['title']}\n{row['text']}" for row in read_rows(data / "zh", "triage-dev")
    )

    def usable(name: str) -> list[Row]:
        return [
            row
            for row in read_rows(data / "zh", name)
            if not is_held_out(row) and not (row["source"] in _FORUMS and row["text"] in scored)
        ]

    labelled = usable("remarks-train")
    known = {row["text"] for row in labelled}
    written = [
        lesson
        for path in sorted(remark_lessons.WRITTEN.glob("*.tsv"))
        for lesson in remark_lessons.written_lessons(path)
    ]
    return [
        *map(remark_lessons.labelled_lesson, labelled),
        *(answer for row in labelled for answer in remark_lessons.as_answers(row)),
        *(
            remark_lessons.teacher_lesson(row)
            for row in usable("remarks-teacher")
            if row["text"] not in known
        ),
        *remark_lessons.other_text(data),
        *remark_lessons.against_the_question(labelled),
        *remark_lessons.written_without_remarks(),
        *written,
        *remark_lessons.lexicon_lessons(themes),
    ]


def vocabulary(knowledge: Knowledge, lessons: Sequence[Lesson], names: set[str]) -> list[str]:
    """The words that several topics use, and those of the lexicons and the model, but no name."""
    texts = [lesson.text for lesson in lessons]
    analyser = Analyser(knowledge)
    groups = numbered([lesson.group or row for row, lesson in enumerate(lessons)])
    words = set(widespread_words(analyser.table, analyser.analyse(texts), groups, FEWEST_TOPICS))
    words -= names
    return sorted(words.union(knowledge.lexicon, knowledge.words))


def prune(tables: Tables) -> None:
    """Drop the entries that weigh next to nothing in every table."""
    heaviest = np.max([np.abs(rows).max(axis=1) for rows in tables.rows.values()], axis=0)
    general = np.isin(split_keys(tables.keys)[0], (CONTEXT, ASKED_CONTEXT, CLASS))
    tables.keep(general | (heaviest >= LEAST_WEIGHT))


def drop_names(tables: Tables, knowledge: Knowledge, names: set[str]) -> None:
    """Also the nicknames that students give teachers: one character before 爷, 哥 or the like."""
    entries = [name_entry(key, TEMPLATES, tables.words) for key in tables.keys.tolist()]
    nicknames = [bool(_NICKNAME.fullmatch(entry)) for _, entry in entries]
    tables.keep(~(spell_names(entries, tables.words, knowledge.lexicon, names) | nicknames))


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--hold-out", multiple=True, metavar="SOURCE", help="Of a forum, a quarter is left out."
)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write a whole model here.")
def main(data: Path, hold_out: tuple[str, ...], output: Path | None) -> None:
    if hold_out and not output:
        raise click.UsageError("--hold-out needs -o.")

    def is_held_out(row: Row) -> bool:
        in_quarter = zlib.crc32(row["topic"].encode()) % 4 == 0
        return row["source"] in hold_out and (in_quarter or row["source"] not in _FORUMS)

    model, tables = Model.load(BUNDLED_MODEL), Tables.empty()
    lessons = lessons_in(data, tables.themes, is_held_out)
    names = possible_names([lesson.text for lesson in lessons], model.knowledge.lexicon)
    tables.words = vocabulary(model.knowledge, lessons, names)
    fitter = fitter_for(tables, model.knowledge, lessons, FEWEST_TOPICS, adapting=False)
    fitter.fit()
    posts = [row for row in read_rows(data / "zh", "triage-train") if not is_held_out(row)]
    assert fitter.traits is not None
    fit_urgency(
        tables, model.knowledge, list(map(remark_lessons.triaged_post, posts)), fitter.traits
    )
    prune(tables)
    drop_names(tables, model.knowledge, names)
    if output:
        replace(model, remarks=tables.stored()).save(output)
    else:
        save_remarks(BUNDLED_REMARKS, tables.stored())
    click.echo(
        f"{len(tables.keys):,} entries, {(output or BUNDLED_REMARKS).stat().st_size:,} bytes"
    )


if __name__ == "__main__":
    main()
