"""Brings text to the one form that the model knows, one character for one character."""

import re
import unicodedata
from functools import cache
from itertools import chain

import numpy as np
import opencc
from numpy.typing import NDArray

from subjx.chinese.characters import HAN
from subjx.chinese.codec import from_characters, to_characters

# The blocks that hold capitals, full-width forms, radicals and other look-alikes.
_FOLDED_BLOCKS = (
    range(0x530),
    range(0x2000, 0x2190),
    range(0x2F00, 0x3001),
    range(0xFE10, 0xFFF0),
    range(0x1D400, 0x1D800),
)
_SAME_AS = {"妳": "你", "‼": "!", "⁉": "?", "⁇": "?", "⁈": "?", "〜": "~", "⋯": "…"}
_JOINERS = "\n\u200d"
# Taiwan writes the particle 着 as 著, which OpenCC's general table leaves alone.
_PARTICLE_ZHE = re.compile("著(?<![显原名土编巨专所卓昭论译合]著)(?![名作称述者书])")
_SPACE_AS_COMMA = re.compile(rf" (?<=[{HAN}] )(?= *+[{HAN}])")


@cache
def _folding_table() -> NDArray[np.uint32]:
    table = np.arange(0x110000, dtype="<u4")
    for char in map(chr, chain(*_FOLDED_BLOCKS)):
        folded = unicodedata.normalize("NFKC", char).lower()
        if not char.isprintable() and char not in _JOINERS:
            table[ord(char)] = ord(" ")
        elif folded != char and len(folded) == 1:
            table[ord(char)] = ord(folded)
    for char, folded in _SAME_AS.items():
        table[ord(char)] = ord(folded)
    table[0xD800:0xE000] = ord(" ")
    return table


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s", include_tofu_risk_dictionaries=False)


def normalise(text: str) -> str:
    """Simplified script, half width and lower case, at the same length so that offsets hold.

    Control characters become spaces, and a space between Chinese characters becomes the comma
    that it stands for.
    """
    folded = to_characters(_folding_table().take(from_characters(text)))
    return _SPACE_AS_COMMA.sub(",", _PARTICLE_ZHE.sub("着", _simplifier().convert(folded)))


def normalise_each(texts: list[str]) -> list[str]:
    """Normalise many texts in one pass, each as a single line."""
    return normalise(as_lines(texts)).split("\n")[:-1]


def as_lines(texts: list[str]) -> str:
    """One line for each text, with the line breaks inside it turned into spaces."""
    return "\n".join([*[text.replace("\n", " ") for text in texts], ""])
