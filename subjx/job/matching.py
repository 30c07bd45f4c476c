"""Finds the sentences that a user's corrections are about.

A correction follows its text, wherever that stands. The text in the file may have gaps:
placeholders from a masked page, and question marks where saving as GBK lost an emoji.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from subjx.formats.corrections import VERDICT_FIELDS, Correction
from subjx.formats.rows.columns import name_key
from subjx.personal import PLACEHOLDER, PLACEHOLDERS

_NAME = PLACEHOLDERS["name"]
_GAPS = re.compile(rf"((?:(?:{PLACEHOLDER.pattern}|\?)\s*)+)")
_LONGEST_NAME = 40
_LOST = r"[^!->@-~\u3000-\u303f\u4e00-\u9fa5]"
# A name may be any characters, so that [姓名]好 would also fit 非常不好. Outside its own post, such
# a text needs this many other characters, or the fewer if the name is an author's.
_SURE_LENGTH, _LEAST_LENGTH = 10, 2
_INDEXED = 3


def text_key(text: str) -> str:
    """A text without the differences of width and spacing that exports make."""
    return "".join(unicodedata.normalize("NFKC", text).split())


@dataclass
class _Wanted:
    """The rows about one text under one question, merged."""

    correction: Correction
    column: str
    ids: set[str] = field(default_factory=set)

    @cached_property
    def pieces(self) -> list[str]:
        """The text around the gaps."""
        return list(map(text_key, _GAPS.split(self.correction.text)[::2]))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        gaps = _GAPS.findall(self.correction.text)
        # Atomic groups, or a long list of masked numbers could take exponential time to fail.
        groups = [
            f"(?>{_filling(gap, at_end=not piece)}{re.escape(piece)}"
            for gap, piece in zip(gaps, self.pieces[1:], strict=True)
        ]
        return re.compile(re.escape(self.pieces[0]) + ")".join(groups) + r"\Z)")

    def fits(self, key: str, post_id: object, authors: str) -> bool:
        match = all(piece in key for piece in self.pieces) and self.pattern.match(key)
        if not match:
            return False
        length = sum(map(len, self.pieces))
        return (
            str(post_id) in self.ids
            or length >= _SURE_LENGTH
            or (
                length >= _LEAST_LENGTH
                and all(_is_author(name, authors) for name in match.groups())
            )
        )


def _filling(gap: str, at_end: bool) -> str:
    """A pattern for what may have stood in a gap; a group if it held a name."""
    if _NAME in gap:
        return f"(.{{1,{_LONGEST_NAME * gap.count('[')}}}?)"
    if "?" not in gap:
        return "[!-~]{3,}?"
    if "[" in gap:
        return f"(?:[!-~]|{_LOST})+?"
    # Inside a sentence, what was lost may be a no-break space, which a key does not hold.
    return f"{_LOST}+?" if at_end else f"{_LOST}*?"


def _is_author(name: str, authors: str) -> bool:
    return len(name) > 1 and name in authors


class Matcher:
    def __init__(self, corrections: Iterable[Correction]) -> None:
        self.conflicts: list[tuple[int, int]] = []
        """Pairs of rows that say different things of one sentence. The later one holds."""
        self._exact: dict[str, dict[str, _Wanted]] = defaultdict(dict)
        for correction in corrections:
            self._add(correction)
        every = [wanted for by_column in self._exact.values() for wanted in by_column.values()]
        self.corrections = [wanted.correction for wanted in every]
        """One for each text and question."""
        self.has_names = any(_NAME in correction.text for correction in self.corrections)
        # Texts with gaps, by how they start or else by how they end, so that few need be tried.
        self._by_start: dict[str, list[_Wanted]] = {}
        self._by_end: dict[str, list[_Wanted]] = {}
        self._others: list[_Wanted] = []
        for wanted in every:
            if len(wanted.pieces) > 1:
                self._index(wanted)

    def _add(self, correction: Correction) -> None:
        column = name_key(correction.column)
        by_column = self._exact[text_key(correction.text)]
        wanted = by_column.setdefault(column, _Wanted(correction, column))
        earlier = wanted.correction
        said = {name: getattr(earlier, name) for name in VERDICT_FIELDS}
        now = {name: value for name in said if (value := getattr(correction, name)) is not None}
        if any(said[name] not in (None, value) for name, value in now.items()):
            self.conflicts.append((earlier.row, correction.row))
        if correction.label == "objective":
            now["polarity"] = None
        wanted.correction = correction._replace(**said | now)
        wanted.ids.add(correction.id)

    def _index(self, wanted: _Wanted) -> None:
        start, end = wanted.pieces[0][:_INDEXED], wanted.pieces[-1][-_INDEXED:]
        if len(start) == _INDEXED:
            self._by_start.setdefault(start, []).append(wanted)
        elif len(end) == _INDEXED:
            self._by_end.setdefault(end, []).append(wanted)
        else:
            self._others.append(wanted)

    def find(self, text: str, column: str, post_id: object, authors: str) -> Correction | None:
        """The correction of one sentence. `authors` holds the `text_key` of each known author."""
        key = text_key(text)
        found = dict(self._exact.get(key, ()))
        for wanted in (
            *self._by_start.get(key[:_INDEXED], ()),
            *self._by_end.get(key[-_INDEXED:], ()),
            *self._others,
        ):
            if wanted.fits(key, post_id, authors):
                found.setdefault(wanted.column, wanted)
        best = found and (found.get(name_key(column)) or found.get(""))
        return best.correction if best else None


def locate(words: str, text: str) -> tuple[int, int] | None:
    """Where `words` stand in a sentence, though masking or GBK may have left gaps in them."""
    if (start := text.find(words)) >= 0:
        return start, start + len(words)
    pieces = [re.escape(piece) for piece in _GAPS.split(words)[::2] if piece]
    if not pieces:
        return None
    match = re.search(pieces[0] + "".join(f"(?>.*?{piece})" for piece in pieces[1:]), text)
    return match.span() if match else None
