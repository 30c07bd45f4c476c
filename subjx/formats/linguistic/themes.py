"""A user's file of themes: a small table that renames, merges and adds them."""

import os
import re
from pathlib import Path

from subjx.chinese.remarks.themes import OwnTheme
from subjx.errors import InputError
from subjx.formats.options import ReadOptions
from subjx.formats.reading import read_posts
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.columns import MissingColumnError, name_key

MAX_THEMES, MAX_PHRASES = 200, 5_000
# A space parts Chinese phrases, but not the words of online judge.
_BETWEEN_ITEMS = re.compile(r"[,;，；、|\n]|(?<![!-~])\s|\s(?![!-~])")
_LAYOUT = "give it the header theme,includes,phrases"


def read_themes(path: str | os.PathLike[str]) -> list[OwnTheme]:
    """The rows of any table with the column `theme`, and any of the others of OwnTheme."""
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder: give one file of themes.")
    themes: list[OwnTheme] = []
    phrases = 0
    try:
        for post in read_posts(path, ReadOptions(columns=("theme",), markup="plain")):
            cells = {name_key(name): cell_text(cell).strip() for name, cell in post.fields.items()}
            if any(cells.values()):
                themes.append(_theme(cells, f"{path}, row {post.row}"))
                phrases += len(themes[-1].phrases)
            if len(themes) > MAX_THEMES or phrases > MAX_PHRASES:
                raise InputError(
                    f"{path} is past the limit of {MAX_THEMES} rows and {MAX_PHRASES:,} phrases: "
                    "keep the ones that matter."
                )
    except MissingColumnError as error:
        raise InputError(f"{path} has no column 'theme': {_LAYOUT}.") from error
    if not themes:
        raise InputError(f"{path} holds no theme: {_LAYOUT}, and a row for each theme.")
    return themes


def _theme(cells: dict[str, str], place: str) -> OwnTheme:
    if unknown := [name for name, cell in cells.items() if cell and name not in OwnTheme._fields]:
        raise InputError(
            f"{place}: the column {unknown[0]!r} is not one of {', '.join(OwnTheme._fields)}."
        )
    theme, includes, phrases, zh, en = (cells.get(name, "") for name in OwnTheme._fields)
    if not theme or re.search("[;；:：|\n]", theme):
        raise InputError(f"{place}: give the theme a name, without any of ; : and |.")
    if not (includes or phrases or zh or en):
        raise InputError(f"{place}: {theme!r} needs themes that it includes, or phrases.")
    included = re.findall(r"\w+", includes)
    listed = filter(None, map(str.strip, _BETWEEN_ITEMS.split(phrases)))
    return OwnTheme(theme, tuple(included), tuple(listed), zh, en)
