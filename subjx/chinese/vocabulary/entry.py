"""A lexicon entry, and the TSV layout that holds entries."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from subjx.errors import InputError
from subjx.results import INTENSITIES, POLARITIES

# The order is part of the model format: add new kinds at the end.
KINDS = (
    *("word", "off", "plain"),
    *("evaluation", "emotion", "slang", "emoji", "property", "event", "more", "less"),
    *("benefit", "burden", "measure", "aspect", "technical"),
    *("negator", "degree", "excess", "shortfall", "degree-after", "link"),
    *("belief", "speech", "hedge", "modal", "wish", "advice"),
    *("contrast", "concession", "condition"),
    *("question", "request", "rhetorical", "courtesy", "thanks", "notice"),
    *("self", "addressee", "particle", "good-or-very"),
)
COLUMNS = ("word", "kind", "polarity", "strength", "tag")


class Entry(NamedTuple):
    word: str
    kind: str = "evaluation"
    """One of KINDS. `word` only guides segmentation, and `off` switches the word off."""
    polarity: str = ""
    strength: str = ""
    tag: str = ""
    """The Jieba tag for a word that Jieba does not know."""


def parse_entries(lines: Iterable[str], source: str) -> Iterator[Entry]:
    """Read TSV whose header names `word` and any other COLUMNS; `# ` starts a comment."""
    allowed = {"kind": KINDS, "polarity": POLARITIES, "strength": INTENSITIES}
    header: list[str] = []
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith("# "):
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        if not header:
            header = [cell.lower() for cell in cells]
            if "word" not in header:
                raise InputError(f"{source}, line {number}: the header needs a column 'word'.")
            continue
        row = {
            name: cell if name == "word" else cell.lower()
            for name, cell in zip(header, cells, strict=False)
            if cell and name in COLUMNS
        }
        if "word" not in row:
            raise InputError(f"{source}, line {number}: the word is missing.")
        for name, choices in allowed.items():
            if name in row and row[name] not in choices:
                raise InputError(
                    f"{source}, line {number}: the {name} {row[name]!r} is not one of "
                    f"{', '.join(choices)}."
                )
        yield Entry(**row)
