"""The columns of the row of integers that describes a word. In each, 0 means nothing or unknown."""

NAMES: list[str] = []
"""What a model file calls each column."""


def _column(name: str) -> int:
    NAMES.append(name)
    return len(NAMES) - 1


NOTHING = _column("nothing")
WORD = _column("word")
"""The word's place in `Knowledge.words`, from 1."""
REMARK_WORD = _column("remark word")
"""Its place in the remarks' own list of words, so that any model can use another's remarks."""
LEANING = _column("leaning")
FIRST = _column("first character")
LAST = _column("last character")
TAG = _column("tag")
GRADE = _column("grade")
"""Its fuzzy set in Wang & Li's rules."""
COARSE = _column("coarse tag")
BARE_READING = _column("bare reading")
"""Its reading before any rule, or SILENT."""
LENGTH = _column("length")
CHINESE = _column("votes for Chinese")
INTENSITY = _column("intensity")
SALIENCE = _column("salience")
IDENTITY = _column("identity")
"""A checksum, and whether the word could be personal."""
# These two depend on the words around it, and are filled in by the rules.
READING = _column("reading")
ROLE_IN_MOOD = _column("role in mood")

WIDTH = len(NAMES)

OUTLINE = _column("outline")
"""Not in the row: what a template reads to have one entry for a whole sentence."""

SILENT = -1
"""In place of a reading, for a word that carries nothing, such as a space."""
DENIABLE = slice(WORD, LAST + 1)
DENIED = 1 << 23
"""Added to those columns where a rule reverses a word, so that 不枯燥 has entries of its own."""
