"""Learns remarks and needs from lessons."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from subjx.chinese.analysis import Analyser
from subjx.chinese.keys import TEMPLATE_SHIFT
from subjx.chinese.remarks.clauses import WORD, find_clauses
from subjx.chinese.remarks.headings import find_sections
from subjx.chinese.training.remarks.design import entry_keys, shared_traits
from subjx.chinese.training.remarks.fitting import Fitter
from subjx.chinese.training.remarks.lessons import Lesson
from subjx.chinese.training.remarks.tables import Tables
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.learning import numbered
from subjx.results import Frame


def fitter_for(
    tables: Tables,
    knowledge: Knowledge,
    lessons: Sequence[Lesson],
    least: int,
    classes: Mapping[str, Collection[str]] | None = None,
) -> Fitter:
    """Give `tables` an entry for each pair of its words that `least` groups of lessons use."""
    texts = [lesson.text for lesson in lessons]
    analysis = Analyser(knowledge, remark_words=tables.words).analyse(texts)
    frames = [Frame(question=lesson.question) for lesson in lessons]
    sections = find_sections(texts, range(len(texts)), frames)
    clauses = find_clauses(analysis, sections)
    groups = numbered([lesson.group or row for row, lesson in enumerate(lessons)])
    words = np.arange(1, len(tables.words) + 1) + (WORD << TEMPLATE_SHIFT)
    found = entry_keys(analysis, clauses, groups, least)
    tables.add_keys(np.concatenate([words, found]))
    tables.add_themes([mark.theme for lesson in lessons for mark in lesson.marks or ()])
    traits = None if classes is None else shared_traits(tables.keys, tables.words, classes)
    return Fitter(tables, lessons, analysis, clauses, sections, traits)
