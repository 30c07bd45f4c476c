"""Reading a treebank, and scoring the English tagger on it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from subjx.english.document import Document
from subjx.english.tagging.crf import Crf
from subjx.english.tagging.tokens import Tokens
from subjx.english.tags import TAG_INDEX
from subjx.formats.linguistic.tagged import parse_conllu
from subjx.formats.reading import read_text


def read_treebank(path: Path) -> list[Document]:
    return [document for _, document in parse_conllu(read_text(path), path.name)]


def score(crf: Crf, documents: Sequence[Document]) -> tuple[float, float]:
    """UPOS accuracy and adjective F1, on the treebank's own tokens and sentences."""
    sentences = [[word for word, _ in pairs] for one in documents for pairs in one.sentences()]
    ours = crf.tag(Tokens.of_sentences(sentences))
    gold = np.concatenate([document.tags for document in documents])
    found, wanted = ours == TAG_INDEX["ADJ"], gold == TAG_INDEX["ADJ"]
    return (ours == gold).mean(), 2 * (found & wanted).sum() / (found.sum() + wanted.sum())
