"""Teaches a model remarks and needs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from subjx.chinese.analysis import Analyser
from subjx.chinese.keys import TEMPLATE_SHIFT
from subjx.chinese.model import Model
from subjx.chinese.privacy import sentence_digests, without_names
from subjx.chinese.remarks.bundled import bundled_remarks
from subjx.chinese.remarks.clauses import WORD, find_clauses
from subjx.chinese.remarks.headings import find_sections
from subjx.chinese.remarks.themes import theme_keys
from subjx.chinese.training.corpus import teaching_remarks
from subjx.chinese.training.design import FEWEST_USES, widespread_words
from subjx.chinese.training.example import Example
from subjx.chinese.training.remarks.design import entry_keys, shared_traits
from subjx.chinese.training.remarks.fitting import Fitter
from subjx.chinese.training.remarks.lessons import Lesson
from subjx.chinese.training.remarks.tables import Tables
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.learning import numbered
from subjx.results import Frame

FEWEST_AFRESH = 2_000
"""With fewer sentences than this, remarks that start from nothing are of no use."""
_CORRECTION_WEIGHT = 2.0


def learn_remarks(model: Model, examples: Sequence[Example], *, afresh: bool = False) -> Model:
    """The model with its remarks, or else the bundled ones, adapted to the examples.

    It then keeps each example's own remarks and needs. `afresh` starts from nothing instead, for
    whichever of the two has FEWEST_AFRESH examples. Urgency is never relearned.
    """
    examples = teaching_remarks(examples)
    if not examples:
        return model
    tables = Tables.of(model.remarks or bundled_remarks())
    lessons = _lessons(examples, tables.themes)
    new_remarks = afresh and sum(each.marks is not None for each in lessons) >= FEWEST_AFRESH
    new_needs = afresh and sum(each.needs is not None for each in lessons) >= FEWEST_AFRESH
    tables.forget(remarks=new_remarks, needs=new_needs)
    adapting = not (new_remarks or new_needs)
    if adapting:
        lessons = [each._replace(weight=each.weight * _CORRECTION_WEIGHT) for each in lessons]

    analyser = Analyser(model.knowledge)
    analysis = analyser.analyse([lesson.text for lesson in lessons])
    digests = sentence_digests(analysis)
    met = widespread_words(analyser.table, analysis, digests, FEWEST_USES)
    # New words go at the end, which leaves every old key as it is.
    tables.words += sorted(set(met) - set(tables.words))
    lessons = [each._replace(group=str(key)) for each, key in zip(lessons, digests, strict=True)]
    fitter = fitter_for(tables, model.knowledge, lessons, FEWEST_USES, adapting=adapting)
    fitter.fit()
    if adapting:
        fitter.keep_corrections()
    return replace(model, remarks=tables.stored())


def fitter_for(
    tables: Tables, knowledge: Knowledge, lessons: Sequence[Lesson], least: int, *, adapting: bool
) -> Fitter:
    """Give `tables` an entry for each of its words, and each pair that `least` groups use."""
    texts = [lesson.text for lesson in lessons]
    analysis = Analyser(knowledge, remark_words=tables.words).analyse(texts)
    frames = [Frame(question=lesson.question) for lesson in lessons]
    sections = find_sections(texts, range(len(texts)), frames)
    clauses = find_clauses(analysis, sections)
    groups = numbered([lesson.group or row for row, lesson in enumerate(lessons)])
    tables.add_keys(entry_keys(without_names(analysis), clauses, groups, least))
    tables.add_themes([mark.theme for lesson in lessons for mark in lesson.marks or ()])
    if adapting:
        # A few corrections would show a name by the weights that its characters had moved.
        return Fitter(tables, lessons, without_names(analysis), clauses, sections, None)
    tables.add_keys(np.arange(1, len(tables.words) + 1) + (WORD << TEMPLATE_SHIFT))
    traits = shared_traits(tables.keys, tables.words)
    return Fitter(tables, lessons, analysis, clauses, sections, traits)


def _lessons(examples: Sequence[Example], themes: Sequence[str]) -> list[Lesson]:
    """A theme may be given by either of the names that readers see."""
    keys = theme_keys(themes)
    return [
        lesson._replace(
            marks=lesson.marks
            and [
                mark._replace(theme=keys.get(mark.theme.casefold(), mark.theme))
                for mark in lesson.marks
            ]
        )
        for lesson in map(Lesson.of, examples)
    ]
