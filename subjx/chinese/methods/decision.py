"""What every method makes of an analysed batch."""

from typing import NamedTuple, Protocol

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, Floats, Ints
from subjx.results import Evidence


class Decision(NamedTuple):
    scores: Floats
    subjective: Bools
    credit: Floats
    """For each word, how much it pulled towards its sentence's verdict."""
    joins_next: Ints
    """For each word, whether it forms one cue with the word after it."""
    probabilities: Floats | None = None
    polarities: Ints | None = None


class Method(Protocol):
    cutoff: float
    """The score at which a sentence becomes subjective."""

    def decide(self, analysis: Analysis) -> Decision: ...

    def evidence(self, analysis: Analysis) -> list[Evidence]:
        """All that makes up the score of the one sentence in `analysis`."""
        ...
