"""Fits the weights for urgency to posts that are labelled with whether they need a reply."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subjx.chinese.analysis import Analyser
from subjx.chinese.engine import is_skipped
from subjx.chinese.placing import place_sentences
from subjx.chinese.remarks.finder import RemarkFinder
from subjx.chinese.remarks.scoring import FOR_URGENCY
from subjx.chinese.remarks.themes import Themes
from subjx.chinese.remarks.urgency import CLUES, post_signs
from subjx.chinese.training.remarks.design import Design, Matrix, selecting
from subjx.chinese.training.remarks.fitting import Block, fit_blocks
from subjx.chinese.training.remarks.tables import Tables
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.results import Frame, no_verdicts

_ENTRY_VARIANCE, _CLUE_VARIANCE = 0.025, 1.0


class TriagedPost(NamedTuple):
    title: str
    text: str
    needs_reply: float
    """From 0 to 1."""
    weight: float = 1.0


def fit_urgency(
    tables: Tables, knowledge: Knowledge, posts: Sequence[TriagedPost], traits: Matrix
) -> None:
    """Fit it after the needs and kinds, which are among its clues."""
    rows = no_verdicts()
    frames = [Frame(post.title) for post in posts]
    texts = place_sentences(rows, [post.text for post in posts], True, frames)
    analysis = Analyser(knowledge, remark_words=tables.words).analyse(texts)
    skipped = is_skipped(analysis)
    found = RemarkFinder(tables.stored(), Themes(tables.themes)).find(analysis, [], skipped)
    signs = post_signs(found.signs(analysis, rows.post))
    sentences = Design(analysis, found.clauses, tables.keys).sentences(scaled=False)
    summing = selecting(np.array(rows.post), len(posts), ~skipped).T.tocsr()
    entries = selecting(signs.post, len(posts), signs.scale) @ summing @ sentences
    blocks = [
        Block(
            Matrix(signs.clues, dtype=np.float32),
            tables.unkeyed["urgency clues"][:, None],
            np.full(len(CLUES), 1 / _CLUE_VARIANCE),
        ),
        Block(
            entries,
            tables.rows["kinds"][:, FOR_URGENCY, None],
            np.full(len(tables.keys), 1 / _ENTRY_VARIANCE),
            traits,
            _ENTRY_VARIANCE,
        ),
    ]
    labels = np.array([(post.needs_reply, post.weight) for post in posts])[signs.post]
    fit_blocks(blocks, labels[:, :1], labels[:, 1])
