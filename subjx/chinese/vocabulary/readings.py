"""A word's reading: its kind, polarity and strength, and the rule that changed them, if any.

Each reading has a code, so that a sentence is a string that a regular expression can search.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from subjx.chinese.arrays import Ints, constant
from subjx.chinese.codec import Numbering
from subjx.chinese.lookup import Memo
from subjx.results import INTENSITIES, POLARITIES

KINDS = (
    *("word", "off", "plain"),
    *("evaluation", "emotion", "slang", "emoji", "property", "event", "more", "less"),
    *("benefit", "burden", "measure", "aspect", "technical"),
    *("negator", "never", "retort", "degree", "excess", "shortfall", "degree-after", "link"),
    *("belief", "speech", "hedge", "modal", "wish", "advice"),
    *("contrast", "concession", "condition"),
    *("question", "request", "rhetorical", "courtesy", "thanks", "notice"),
    *("self", "addressee", "particle", "good-or-very"),
)
MARKS = ("end", "comma", "question-mark", "exclamation-mark")
RULES = (
    *("", "mild degree", "degree", "high degree", "excess", "shortfall"),
    *("negation", "distant negation", "double negation", "removal", "holder", "modifier"),
)
TARGETS = ("", "course", "technical", "reader")
READINGS = Numbering(RULES, TARGETS, (*MARKS, *KINDS), ("", *POLARITIES), ("", *INTENSITIES))

OPINION_KINDS = ("evaluation", "emotion", "slang", "emoji", "good-or-very")
MODIFIER_KINDS = ("negator", "never", "retort", "degree", "excess", "shortfall")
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
        return READINGS.code(self.rule, self.target, self.kind, self.polarity, self.strength)

    @classmethod
    def of(cls, code: int) -> "Reading":
        rule, target, kind, polarity, strength = READINGS.names(code)
        return cls(kind, polarity, strength, rule, target)

    def __str__(self) -> str:
        bare = " ".join(filter(None, (self.strength, self.polarity, self.kind)))
        target = f" ({self.target})" if self.target else ""
        return f"{self.rule} → {bare}{target}" if self.rule else bare + target


END = constant(Reading("end").code)
code_of: Callable[[Reading], int] = Memo(attrgetter("code")).__getitem__
reading_of = Memo(Reading.of).__getitem__


def kind_range(*kinds: str) -> str:
    """The bare readings of these kinds, as the inside of a regular-expression character class."""
    ends = [(Reading(kind), Reading(kind, POLARITIES[-1], INTENSITIES[-1])) for kind in kinds]
    return "".join(f"\\u{first.code:04x}-\\u{last.code:04x}" for first, last in ends)


class ReadingTable:
    """Applies a function of one reading to an array of them, computing each value only once."""

    def __init__(self, function: Callable[[Reading], int]) -> None:
        self._function = function
        self._values = np.zeros(READINGS.size, np.int64)
        self._known = np.zeros(READINGS.size, bool)

    def take(self, readings: Ints) -> Ints:
        known = self._known.take(readings)
        if b"\0" in known.tobytes():
            for code in set(readings[~known].tolist()):
                self._values[code] = self._function(Reading.of(code))
                self._known[code] = True
        return self._values.take(readings)
