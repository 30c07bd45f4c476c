"""Small integers for what the lexicon says of a word, and for what the rules make of it.

A sense packs a kind, a polarity and a strength. A reading is a sense after composition, with the
rule that applied. Both fit in a code point, so a sentence's senses are a string that a regular
expression can search.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from subjx.chinese.arrays import Ints, constant
from subjx.chinese.memo import Memo
from subjx.chinese.vocabulary.entry import KINDS
from subjx.results import INTENSITIES, POLARITIES

# Every order and size in this module is part of the model format.
MARKS = ("end", "comma", "question-mark", "exclamation-mark")
_KINDS = (*MARKS, *KINDS)
_POLARITIES = ("", *POLARITIES)
_STRENGTHS = ("", *INTENSITIES)
RULES = (
    *("", "mild degree", "degree", "high degree", "excess", "shortfall"),
    *("negation", "distant negation", "double negation", "removal", "holder", "modifier"),
)
TARGETS = ("", "course", "technical", "reader")

SENSES = 1024
READINGS = SENSES * len(RULES) * len(TARGETS)
JOINS_NEXT = 1 << 16
"""Set on a reading whose word forms one cue with the word after it."""

OPINION_KINDS = ("evaluation", "emotion", "slang", "emoji", "good-or-very")
MODIFIER_KINDS = ("negator", "degree", "excess", "shortfall")
SCALAR_KINDS = ("more", "less")
COURSE_KINDS = ("benefit", "burden", "measure", "aspect")
FLIPPING_RULES = ("shortfall", "negation", "distant negation", "removal")


class Reading(NamedTuple):
    kind: str = "word"
    polarity: str = ""
    strength: str = ""
    rule: str = ""
    target: str = ""

    @property
    def code(self) -> int:
        sense = _KINDS.index(self.kind) * 16
        sense += _POLARITIES.index(self.polarity) * 4 + _STRENGTHS.index(self.strength)
        return (RULES.index(self.rule) * len(TARGETS) + TARGETS.index(self.target)) * SENSES + sense

    @classmethod
    def of(cls, code: int) -> "Reading":
        applied, sense = divmod(code % JOINS_NEXT, SENSES)
        rule, target = divmod(applied, len(TARGETS))
        kind, polarity, strength = _KINDS[sense // 16], sense // 4 % 4, sense % 4
        return cls(kind, _POLARITIES[polarity], _STRENGTHS[strength], RULES[rule], TARGETS[target])

    def __str__(self) -> str:
        sense = " ".join(filter(None, (self.strength, self.polarity, self.kind)))
        target = f" ({self.target})" if self.target else ""
        return f"{self.rule} → {sense}{target}" if self.rule else sense + target


END = constant(Reading("end").code)
code_of: Callable[[Reading], int] = Memo(attrgetter("code")).__getitem__
reading_of = Memo(Reading.of).__getitem__


def kind_range(*kinds: str) -> str:
    """The senses of these kinds, as the inside of a regular-expression character class."""
    firsts = [Reading(kind).code for kind in kinds]
    return "".join(f"\\u{first:04x}-\\u{first + 15:04x}" for first in firsts)


class ReadingTable:
    """Applies a function of one reading to an array of them, computing each value only once."""

    def __init__(self, function: Callable[[Reading], int]) -> None:
        self._function = function
        self._values = np.zeros(READINGS, np.int64)
        self._known = np.zeros(READINGS, bool)

    def take(self, readings: Ints) -> Ints:
        known = self._known.take(readings)
        if b"\0" in known.tobytes():
            for code in set(readings[~known].tolist()):
                self._values[code] = self._function(Reading.of(code))
                self._known[code] = True
        return self._values.take(readings)
