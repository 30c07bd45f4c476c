"""The themes that remarks are about."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from subjx.files.bundled import LEXICONS, read_tsv

OVERALL = "overall"
"""The course as a whole, with nothing more particular."""


class Theme(NamedTuple):
    """What readers see a theme called, in each language."""

    zh: str
    en: str


@cache
def bundled_themes() -> Mapping[str, Theme]:
    rows = read_tsv(LEXICONS / "zh" / "remarks" / "themes.tsv")
    return {row["theme"]: Theme(row["zh"], row["en"]) for row in rows}
