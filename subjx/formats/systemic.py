"""Users' system networks, systemic lexicons and thesauri, in any table format."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from subjx.english.systemic.expansion import Resource
from subjx.english.systemic.items import folded
from subjx.english.systemic.lexicon import EntryRow, Lexicon, bundled_lexicon
from subjx.english.systemic.networks import SystemRow
from subjx.english.tags import TAG_INDEX
from subjx.errors import InputError
from subjx.formats.readers.sources import PathLike, suffix
from subjx.formats.reading import ReadOptions, read_posts, read_text
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.columns import MissingColumnError, find_column

_TAG_NAMES = {
    name: tag
    for tag, names in {
        "ADJ": "a s adjective",
        "ADV": "r adverb",
        "NOUN": "n",
        "VERB": "v",
        "ADP": "prep preposition",
    }.items()
    for name in names.split()
}
# MyThes marks a word that is not a plain synonym: "(antonym)", "(similar term)".
_NOTE = re.compile(r"\s*\([^()]*\)\s*$")


def load_lexicon(lexicons: Iterable[PathLike] = (), networks: Iterable[PathLike] = ()) -> Lexicon:
    """The bundled lexicon with these files added. A later file's entries take precedence."""
    systems = [
        (place, SystemRow(*cells))
        for path in networks
        for place, cells in _rows(path, SystemRow._fields, optional=("entry", "choose"))
    ]
    return bundled_lexicon().extended(systems, map(read_entries, lexicons))


def read_entries(path: PathLike, optional: Sequence[str] = ("pos",)) -> list[tuple[str, EntryRow]]:
    """The rows of a lexicon file, each with its place."""
    return [(place, EntryRow(*cells)) for place, cells in _rows(path, EntryRow._fields, optional)]


def read_thesaurus(path: PathLike) -> Resource:
    """A table of `word`, `pos` and `synonyms`, or a MyThes `.dat` file as LibreOffice has."""
    related: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for word, tag, synonyms in _mythes(path) if suffix(Path(path)) == ".dat" else _table(path):
        related[folded(word), tag] += filter(None, map(str.strip, synonyms))
    if not related:
        raise InputError(f"{path} holds no synonyms with a part of speech: give a thesaurus.")
    return lambda word, tag: related.get((word, tag), ())


def _table(path: PathLike) -> Iterator[tuple[str, str, list[str]]]:
    for place, (word, pos, synonyms) in _rows(path, ("word", "pos", "synonyms")):
        if (tag := _tag(pos)) is None:
            raise InputError(f"{place}: {pos!r} is not a part of speech; write one such as ADJ.")
        yield word, tag, re.split("[,;|]", synonyms)


def _mythes(path: PathLike) -> Iterator[tuple[str, str, list[str]]]:
    word = ""
    for line in read_text(path).splitlines()[1:]:
        first, *others = line.split("|")
        if len(others) == 1 and others[0].strip().isdigit():
            word = first
        elif tag := _tag(first):
            yield word, tag, [_NOTE.sub("", other) for other in others if "(antonym)" not in other]


def _tag(name: str) -> str | None:
    name = name.strip("(). ").lower()
    return name.upper() if name.upper() in TAG_INDEX else _TAG_NAMES.get(name)


def _rows(
    path: PathLike, columns: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[str, list[str]]]:
    """The place and cells of each row that is neither blank nor a # comment."""
    layout = f"its first line must name {', '.join(columns)}, with tabs between"
    wrong_header = InputError(f"{path} lacks a column: {layout}.")
    empty = True
    try:
        for post in read_posts(path, ReadOptions(columns=(columns[0],))):
            names = [find_column(post.fields, column) for column in columns]
            if {c for c, name in zip(columns, names, strict=True) if not name} - set(optional):
                raise wrong_header
            cells = [cell_text(post.fields.get(name or "")).strip() for name in names]
            if any(cells) and not cells[0].startswith("#"):
                empty = False
                yield f"{post.source}, line {post.row}", cells
    except MissingColumnError:
        # The readers' advice to choose a --column does not fit a file whose columns are fixed.
        raise wrong_header from None
    if empty:
        raise InputError(f"{path} has no rows below a header: {layout}.")
