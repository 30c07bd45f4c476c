"""The themes that remarks are about, as a user may have renamed, merged and added to them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Ints
from subjx.chinese.normalising import normalise
from subjx.chinese.remarks.clauses import NOUN, Clauses
from subjx.errors import InputError
from subjx.files.bundled import LEXICONS, read_tsv

OVERALL = "overall"
"""The course as a whole, with nothing more particular."""


class Theme(NamedTuple):
    """What readers see a theme called, in each language."""

    zh: str
    en: str


class OwnTheme(NamedTuple):
    """One row of a user's file of themes."""

    theme: str
    includes: tuple[str, ...] = ()
    """The model's themes that it replaces."""
    phrases: tuple[str, ...] = ()
    """A remark in a clause that holds one of these is about this theme."""
    zh: str = ""
    en: str = ""


@cache
def bundled_themes() -> Mapping[str, Theme]:
    rows = read_tsv(LEXICONS / "zh" / "remarks" / "themes.tsv")
    return {row["theme"]: Theme(row["zh"], row["en"]) for row in rows}


class Themes:
    """Turns the probabilities of the model's themes into those of the user's."""

    def __init__(self, learned: Sequence[str], own: Sequence[OwnTheme] = ()) -> None:
        known = {name: bundled_themes().get(name, Theme(name, name)) for name in learned}
        renamed = _renamings(known, own)
        self.shown = {name: titles for name, titles in known.items() if name not in renamed}
        for each in own:
            name = renamed.get(each.theme, each.theme)
            zh, en = self.shown.get(name, Theme(name, name))
            self.shown[name] = Theme(each.zh or zh, each.en or en)
        self.names = list(self.shown)
        self._learned = learned
        self.number_of = np.array([self.names.index(renamed.get(name, name)) for name in learned])
        """For each of the model's themes, the place in `names` of the theme that holds it."""
        self._phrases = {
            normalise(phrase): self.names.index(renamed.get(each.theme, each.theme))
            for each in own
            for phrase in each.phrases
        }
        self._pattern = re.compile(
            "|".join(map(_whole_phrase, sorted(self._phrases, key=len, reverse=True)))
        )

    def merged(self, chances: NDArray[np.float32]) -> NDArray[np.float32]:
        if self.names == self._learned:
            return chances
        merged = np.zeros((len(chances), len(self.names)), np.float32)
        for learned, number in enumerate(self.number_of.tolist()):
            merged[:, number] += chances[:, learned]
        return merged

    def by_phrase(self, analysis: Analysis, clauses: Clauses) -> Ints | None:
        """For each clause, the theme that a user's phrase gives it, or -1; None if none does."""
        matches = list(self._pattern.finditer(analysis.normalised)) if self._phrases else []
        if not matches:
            return None
        words = analysis.ends.searchsorted([match.start() for match in matches], "right")
        themes = np.full(len(clauses.starts), -1)
        themes[clauses.clause_of.take(words)] = [self._phrases[match[0]] for match in matches]
        # In 机房很旧，还总断网 the second clause names nothing else, so it goes on about the first.
        names_its_own = np.logical_or.reduceat(clauses.parts == NOUN, clauses.starts)
        goes_on = clauses.follows & ~names_its_own & (themes < 0)
        return np.where(goes_on, np.roll(themes, 1), themes)


def theme_keys(themes: Iterable[str]) -> dict[str, str]:
    """Each theme by its key and by either name, in lower case."""
    return {
        name.casefold(): key for key in themes for name in (*bundled_themes().get(key, ()), key)
    }


def _whole_phrase(phrase: str) -> str:
    """The phrase oj is not in project."""
    return f"(?<![a-z]){re.escape(phrase)}(?![a-z])" if phrase.isascii() else re.escape(phrase)


def _renamings(known: Mapping[str, Theme], own: Sequence[OwnTheme]) -> dict[str, str]:
    """The user's theme for each of the model's that one includes, by its key or either name."""
    keys = theme_keys(known)
    renamed: dict[str, str] = {}
    for each in own:
        # A row that is called 给分 is about the theme that readers know by that name.
        same = [each.theme] if each.theme.casefold() in keys else []
        for name in (*same, *each.includes):
            if (key := keys.get(name.casefold())) is None:
                raise InputError(
                    f"The theme {each.theme!r} includes {name!r}, which is not a theme: choose "
                    f"from {', '.join(known)}."
                )
            if renamed.setdefault(key, each.theme) != each.theme:
                raise InputError(
                    f"Both {renamed[key]!r} and {each.theme!r} take the theme {key!r}: keep one."
                )
    return {key: theme for key, theme in renamed.items() if key != theme}
