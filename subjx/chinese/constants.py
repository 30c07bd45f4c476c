"""The settings of the rules. A model stores those it was trained with, and is run with them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

RULES_REVISION = 2
"""Part of every model's fingerprint. Raise it when the code of a rule changes: a test checks."""

_MOOD_SIGNS = {
    "request": "request",
    "enquiry": "question",
    "rhetorical": "rhetorical question",
    "asked view": "asked view",
    "wish": "wish",
    "concession": "concession",
    "guess particle": "guess",
    "question": "question",
    "question mark": "question",
    "condition": "condition",
    "notice": "notice",
    "technical": "exposition",
}
OUTLINES = {
    "balance": "praise, complaint, mild praise, mild complaint, set-aside praise, "
    "set-aside complaint, wish",
    "opinion": "praise, complaint, attitude, happy emoji, unhappy emoji, own view, belief, hedge, "
    "wish, request, rhetorical, warm thanks",
    "subject": "mild praise, mild complaint, technical, course, self, amount, degree",
    "asking": "question, question mark, enquiry, asked view, rhetorical, request, surprise, "
    "guess particle, hedge",
    "register": "praise, complaint, technical, notice, courtesy, thanks, question mark, "
    "exclamation",
    "modality": "possibility, obligation, modal, guess particle, self, technical, notice, "
    "question mark",
}


@dataclass(frozen=True)
class Constants:
    negation_reach: int = 2
    """Ordinary words that may stand between a negator and the word that it denies."""
    phrase_reach: int = 7
    """Words of any kind that may stand between the start of a phrase and its head."""
    amounts_look_ahead: bool = True
    """Whether an amount takes its polarity from a noun after it, as in 很多错别字."""
    mood_signs: Mapping[str, str] = field(default_factory=_MOOD_SIGNS.copy)
    """The roles that give their clause a mood. Of those in a clause, the first listed decides."""
    outlines: Mapping[str, str] = field(default_factory=OUTLINES.copy)
    """The roles that each outline looks for."""
    set_aside_scale: float = 0.35
    """What a word counts towards polarity in a concession, or before a contrast."""
    typical_length: float = 12.0
    """In a sentence of this many words, each counts once."""
    clause_length: float = 3.0
    """A quarter of that, so that the strongest clause adds half of a sentence's weight."""

    def __post_init__(self) -> None:
        reaches: Sequence[int] = (self.negation_reach, self.phrase_reach)
        if not all(reach in range(100) for reach in reaches) or not (
            min(self.set_aside_scale, self.typical_length, self.clause_length) > 0
        ):
            raise ValueError("a rule's constant is out of range")
