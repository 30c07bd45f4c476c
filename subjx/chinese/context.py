"""Clause and sentence rules: questions, wishes, contrast, and what a sentence holds overall."""

import numpy as np

from subjx.chinese.arrays import Ints, constant
from subjx.chinese.codec import Numbering, places
from subjx.chinese.constants import OUTLINES, Constants
from subjx.chinese.vocabulary.readings import (
    COURSE_KINDS,
    END,
    OPINION_KINDS,
    SCALAR_KINDS,
    Reading,
    ReadingTable,
)

_VALUED_ROLES = (
    *("praise", "complaint", "mild praise", "mild complaint", "good event", "bad event"),
    *("happy emoji", "unhappy emoji", "attitude"),
)
ROLES = (
    *("", "request", "enquiry", "rhetorical", "asked view", "wish", "concession"),
    *("guess particle", "question", "question mark", "condition", "notice", "technical"),
    *_VALUED_ROLES,
    *("own view", "belief", "hedge", "possibility", "obligation", "modal", "speech", "surprise"),
    *("contrast", "turn", "courtesy", "thanks", "warm thanks", "course", "lack", "self"),
    *("reader", "exclamation", "particle", "degree", "negator", "amount"),
    *("set-aside praise", "set-aside complaint"),
)
MOODS = (
    *("statement", "rhetorical question", "request", "asked view", "question", "wish"),
    *("condition", "concession", "notice", "exposition", "guess", "before contrast"),
)
_UNASSERTED = ("request", "asked view", "question", "wish", "condition")
SET_ASIDE = ("concession", "before contrast")
ROLES_IN_MOODS = Numbering(MOODS, ROLES)

_ROLE_OF_KIND = {
    **dict.fromkeys(COURSE_KINDS, "course"),
    **dict.fromkeys(SCALAR_KINDS, "amount"),
    **dict.fromkeys(("degree", "excess", "degree-after"), "degree"),
    **{"never": "negator", "advice": "wish", "addressee": "reader", "shortfall": "mild complaint"},
    **{"question-mark": "question mark", "exclamation-mark": "exclamation"},
}
_ROLE_WHEN_LOW = {
    **{"hedge": "possibility", "contrast": "turn", "rhetorical": "surprise", "modal": "modal"},
    **{"particle": "question"},
}


def role_of(reading: Reading) -> int:
    """The part that a word plays in its sentence, as an index into ROLES."""
    name = _valued_role(reading) or _grammar_role(reading)
    return ROLES.index(name) if name in ROLES else 0


def _valued_role(reading: Reading) -> str:
    kind, side = reading.kind, {"positive": 0, "negative": 1}.get(reading.polarity)
    if kind in OPINION_KINDS and side is None:
        return "attitude"
    if side is None or kind not in (
        *OPINION_KINDS,
        *SCALAR_KINDS,
        *COURSE_KINDS,
        "property",
        "event",
    ):
        return ""
    if kind == "emoji":
        return ("happy emoji", "unhappy emoji")[side]
    if kind == "event":
        return ("good event", "bad event")[side]
    if reading.rule == "distant negation":
        return ("mild praise", "mild complaint")[side]
    judged = reading.rule in ("excess", "shortfall") or reading.target == "course"
    if judged or (kind in OPINION_KINDS and (reading.rule or reading.strength != "low")):
        return ("praise", "complaint")[side]
    return ("mild praise", "mild complaint")[side]


def _grammar_role(reading: Reading) -> str:
    kind = reading.kind
    if kind == "retort":
        return "rhetorical"
    if reading.rule == "modifier":
        return ""
    if reading.rule == "holder" and kind == "belief":
        return "asked view" if reading.target else "own view"
    if reading.rule and kind in COURSE_KINDS:
        return "lack"
    if reading.rule and kind == "thanks":
        return "warm thanks"
    if kind == "particle" and reading.polarity:
        return "guess particle"
    if reading.strength == "low" and kind in _ROLE_WHEN_LOW:
        return _ROLE_WHEN_LOW[kind]
    if kind == "question" and reading.strength == "high":
        return "enquiry"
    return "obligation" if kind == "modal" else _ROLE_OF_KIND.get(kind, kind)


def bits_of(*roles: str) -> int:
    return sum(1 << ROLES.index(role) >> 1 for role in roles)


def roles_in(bits: int) -> list[str]:
    return [role for role in ROLES if bits & bits_of(role)]


def _outline_role(mood: str, role: str) -> str:
    """What a word adds to its sentence's outlines: a value counts only where it is asserted."""
    if role not in _VALUED_ROLES or "emoji" in role:
        return role
    if mood in SET_ASIDE:
        return f"set-aside {role}" if role in ("praise", "complaint") else ""
    return "" if mood in _UNASSERTED else role


_CONTRAST = constant(ROLES.index("contrast"))
_BEFORE_CONTRAST = ROLES_IN_MOODS.code("before contrast", "")
_OUTLINE_BITS = np.array([bits_of(_outline_role(mood, role)) for mood in MOODS for role in ROLES])
_ROLES = ReadingTable(role_of)


class ClauseRules:
    def __init__(self, constants: Constants) -> None:
        self.constants = constants
        self.polarity_scales = np.repeat(
            [constants.set_aside_scale if mood in SET_ASIDE else 1.0 for mood in MOODS], len(ROLES)
        )
        """What a word counts towards polarity, by its role in its mood."""
        signs = constants.mood_signs
        self._sign_ranks = np.full(len(ROLES), len(signs))
        self._sign_ranks[places(list(signs), ROLES)] = range(len(signs))
        self._moods_by_rank = places([*signs.values(), "statement"], MOODS) * len(ROLES)
        sought = [constants.outlines.get(name, "").split(", ") for name in OUTLINES]
        self._outline_bits = np.array([[bits_of(*roles)] for roles in sought])

    def read(
        self, readings: Ints, starts: Ints, sentence_of: Ints, clause_starts: Ints, clause_of: Ints
    ) -> tuple[Ints, Ints]:
        """Each word's role in its clause's mood, and each outline of each sentence."""
        roles = _ROLES.take(readings)
        first_signs = np.minimum.reduceat(self._sign_ranks.take(roles), clause_starts)
        moods = self._moods_by_rank.take(first_signs).take(clause_of)
        contrasts = (roles == _CONTRAST).nonzero()[0]
        if len(contrasts):
            last_contrast = np.zeros(len(starts), np.int64)
            np.maximum.at(last_contrast, sentence_of.take(contrasts), contrasts)
            moods[np.arange(len(roles)) < last_contrast.take(sentence_of)] = _BEFORE_CONTRAST
        roles += moods
        # An end mark is also the word before the next sentence, which must not inherit a mood.
        roles[readings == END] = 0
        held = np.bitwise_or.reduceat(_OUTLINE_BITS.take(roles), starts)
        return roles, held & self._outline_bits
