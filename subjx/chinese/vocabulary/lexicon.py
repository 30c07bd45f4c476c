"""Lexicon entries: reading them from TSV, and laying a user's over the bundled ones."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from subjx.chinese.normalising import normalise_each
from subjx.chinese.vocabulary.readings import (
    COURSE_KINDS,
    KINDS,
    MODIFIER_KINDS,
    OPINION_KINDS,
    SCALAR_KINDS,
)
from subjx.errors import InputError
from subjx.files.bundled import LEXICONS, tsv_rows
from subjx.results import INTENSITIES, POLARITIES

COLUMNS = ("word", "kind", "polarity", "strength", "tag")
_CHOICES = {"kind": KINDS, "polarity": POLARITIES, "strength": INTENSITIES}
_HEAD_KINDS = (*OPINION_KINDS, *SCALAR_KINDS, "property", "thanks", "belief", "benefit")
_MIDDLE_KINDS = (*MODIFIER_KINDS, "link")
_OPENING_KINDS = (*MODIFIER_KINDS, *COURSE_KINDS, "belief", "wish", "contrast")
_OPEN_KINDS = (*OPINION_KINDS, *COURSE_KINDS, "word", "plain", "property", "event", "technical")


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
    for number, cells in tsv_rows(lines):
        word = cells.get("word")
        if not word:
            fault = "the header needs a column 'word'" if word is None else "the word is missing"
            raise InputError(f"{source}, line {number}: {fault}.")
        row = {name: cells[name].lower() for name in COLUMNS[1:] if cells.get(name)}
        for name, choices in _CHOICES.items():
            if name in row and row[name] not in choices:
                raise InputError(
                    f"{source}, line {number}: the {name} {row[name]!r} is not one of "
                    f"{', '.join(choices)}."
                )
        yield Entry(word, **row)


def normalised(entries: Iterable[Entry]) -> list[Entry]:
    """The entries, spelled as the segmenter will meet them."""
    listed = list(entries)
    words = (word.strip() for word in normalise_each([entry.word for entry in listed]))
    return [Entry(word, *entry[1:]) for word, entry in zip(words, listed, strict=True) if word]


@cache
def bundled_lexicon() -> Mapping[str, Entry]:
    """Every entry in lexicons/zh, by word."""
    return {
        entry.word: entry
        for path in sorted((LEXICONS / "zh").glob("*.tsv"))
        for entry in normalised(parse_entries(path.read_text("utf-8").splitlines(), path.name))
    }


def user_overrides(lexicon: Mapping[str, Entry], entries: Iterable[Entry]) -> dict[str, Entry]:
    """The user's entries that change something, by word. A later entry beats an earlier one."""
    overrides: dict[str, Entry] = {}
    for entry in normalised(entries):
        known = lexicon.get(entry.word)
        if entry.kind == "word" and (known or entry.word in overrides):
            continue
        # Sentiment dictionaries list 不 and 没有 as negative words, which would undo negation.
        if known and known.kind not in _OPEN_KINDS and entry.kind in OPINION_KINDS:
            continue
        overrides[entry.word] = entry
    return {word: entry for word, entry in overrides.items() if entry != lexicon.get(word)}


@cache
def bundled_compounds() -> list[str]:
    """The words of Jieba's dictionary that the rules should see in parts, such as 不太好."""
    kinds = {word: entry.kind for word, entry in bundled_lexicon().items()}

    def is_compound(word: str, allowed: tuple[str, ...]) -> bool:
        return any(
            kinds.get(word[cut:])
            in (_HEAD_KINDS if len(word) == 2 else (*_HEAD_KINDS, *_MIDDLE_KINDS))
            or is_compound(word[cut:], _MIDDLE_KINDS)
            for cut in range(1, len(word))
            if kinds.get(word[:cut]) in allowed
        )

    spec = find_spec("jieba")
    assert spec and spec.origin
    lines = Path(spec.origin).with_name("dict.txt").read_text("utf-8").splitlines()
    initials = {word[0] for word, kind in kinds.items() if kind in _OPENING_KINDS}
    words = {line.partition(" ")[0] for line in lines} - kinds.keys()
    modified = {word for word in words if word[0] in initials and is_compound(word, _OPENING_KINDS)}
    judging = {word for word, kind in kinds.items() if kind in (*OPINION_KINDS, "property")}
    paired = {word for word in words if len(word) == 4 and {word[:2], word[2:]} <= judging}
    return sorted(modified | paired)
