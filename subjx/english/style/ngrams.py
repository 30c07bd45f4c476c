"""Runs of tokens or of characters, each as its share of a text's runs of that length."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from subjx.english.style.table import Cells, Indices
from subjx.english.systemic.stream import Stream

NGRAM_SET = re.compile(r"word[1-4]|char[1-6]")
SPACE = "_"
"""Stands for the gap between tokens in a run of characters, where a space would not be seen."""


class NGrams:
    """A set such as `word2` or `char4`. Tokens are in lower case, and punctuation counts."""

    names: Sequence[str] = ()

    def __init__(self, name: str) -> None:
        self._name, self._length = name, int(name[-1])

    def measure(self, stream: Stream) -> tuple[Sequence[str], Cells]:
        length = self._length
        if self._name.startswith("word"):
            firsts, cells = _shares(stream.order, stream.lengths, length)
            runs = [" ".join(stream.words[first : first + length]) for first in firsts.tolist()]
        else:
            texts = [spelled_out(stream.words[a:b]) for a, b in pairwise(stream.text_bounds)]
            whole = "".join(texts)
            codes = np.frombuffer(whole.encode("utf-32-le", "surrogatepass"), np.uint32)
            firsts, cells = _shares(codes.astype(np.intp), np.array([*map(len, texts)]), length)
            runs = [whole[first : first + length] for first in firsts.tolist()]
        return [f"{self._name}:{run}" for run in runs], cells


def spelled_out(words: Sequence[str]) -> str:
    """The characters that runs are taken from. Layout, such as line breaks, plays no part."""
    return SPACE.join(["", *words, ""])


def _shares(symbols: Indices, lengths: Indices, length: int) -> tuple[Indices, Cells]:
    """Where each distinct run first starts, and its cells. No run crosses the end of a text."""
    texts = np.repeat(np.arange(len(lengths)), lengths)
    starts = np.flatnonzero(np.arange(len(symbols)) + length <= lengths.cumsum()[texts])
    base = int(symbols.max(initial=0)) + 1
    keys = symbols[starts]
    for offset in range(1, length):
        if int(keys.max(initial=0)) >= 2**62 // base:  # Number the runs so far anew, to make room.
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * base + symbols[starts + offset]
    _, firsts, runs = np.unique(keys, return_index=True, return_inverse=True)
    pairs, counts = np.unique(texts[starts] * len(firsts) + runs, return_counts=True)
    rows, columns = np.divmod(pairs, max(len(firsts), 1))
    return starts[firsts], (rows, columns, counts / (lengths[rows] - length + 1))
