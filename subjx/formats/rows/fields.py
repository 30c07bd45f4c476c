"""A column that the user names, as with --keep or --by, read from the posts of many files."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.columns import find_column, require_column

Batch = TypeVar("Batch")


@lru_cache(maxsize=256)
def _folder(source: str) -> str:
    return Path(source).absolute().parent.name


# What the readers know about a post, whatever the export calls it.
_FACTS: dict[str, Callable[[Post], Any]] = {
    "file": attrgetter("source"),
    "folder": lambda post: _folder(post.source),
    "column": lambda post: post.column or None,
    **{
        name: attrgetter(name)
        for name in ("thread", "title", "parent", "time", "author", "staff", "rating")
    },
}
_BATCHES_HELD_BACK = 20


class Field:
    """The input column of this name or, in a table without one, the fact of this name.

    `option` is the flag with which the user named it. With none, the field is always the fact,
    and need not exist.
    """

    def __init__(self, name: str, option: str | None = None) -> None:
        self.name = name
        self.found = option is None
        """Whether any post so far has had it; a JSON field may come late."""
        self._option = option
        self._fact_name = find_column(_FACTS, name)
        self._choices: dict[str, None] = {}
        self._source = ""

    def values(self, posts: Sequence[Post]) -> list[Any]:
        if self._option is None:
            return list(map(_FACTS[self.name], posts))
        return list(map(self.value, posts))

    def value(self, post: Post) -> Any:
        fields = post.fields
        column = self.name if self.name in fields else _spelling(tuple(fields), self.name)
        if column is not None:
            self.found = True
            if not self._fact_is_better(post):
                return fields[column]
        if self._fact_name and (value := _FACTS[self._fact_name](post)) is not None:
            self.found = True
            return value
        if not self.found:
            facts = [name for name, fact in _FACTS.items() if fact(post) is not None]
            self._choices |= dict.fromkeys([*fields, *facts])
            self._source = self._source or post.source
        return None

    def _fact_is_better(self, post: Post) -> bool:
        # A time is in the run's zone, an anonymous author is hidden, and a file has its path.
        name = self._fact_name
        return name in ("time", "author") or (name == "file" and is_whole_file(post))

    def text(self, post: Post) -> str:
        return cell_text(self.value(post)).strip()

    def require(self) -> None:
        """Fail, with the choices, if there were posts and none had the column."""
        if not self.found and self._choices:
            require_column(list(self._choices), self.name, self._source, self._option or "")


def once_found(batches: Iterable[Batch], fields: Collection[Field]) -> Iterator[Batch]:
    """Pass on batches from which `fields` were read, and fail if one was in none of them.

    A JSON field may first appear on any row, so only the end of the input proves it absent.
    Batches are held back for a while, so that a slip of the keyboard rarely prints any results.
    """
    held: list[Batch] = []
    for number, batch in enumerate(batches):
        held.append(batch)
        if number >= _BATCHES_HELD_BACK or all(field.found for field in fields):
            yield from held
            held.clear()
    for field in fields:
        field.require()
    yield from held


def headings(names: Sequence[str], taken: Collection[str]) -> list[str]:
    """The heading of each copied column: one that a result has `taken` becomes `input_NAME`."""
    result = list(names)
    for index, name in enumerate(names):
        if name.lower() in taken:
            while name.lower() in taken or name in result:
                name = f"input_{name}"
            result[index] = name
    return result


def members(value: Any) -> list[Any]:
    """The groups that a value puts its post in: one for each member of a list, else one."""
    if not isinstance(value, list | tuple):
        return [value]
    return list({cell_text(member).strip(): member for member in value}.values()) or [None]


def is_whole_file(post: Post) -> bool:
    return "file" in post.fields and "folder" in post.fields


_spelling = lru_cache(maxsize=256)(find_column)


class Labels:
    """Each post's class: the column named, else the column `label`, else a text file's folder."""

    def __init__(self, column: str | None, option: str = "--label") -> None:
        self._is_named = column is not None
        self._column, self._folder = Field(column or "label", option), Field("folder", option)
        self._spellings: dict[str, str] = {}

    def of(self, post: Post) -> str:
        """Labels that differ only in letter case are one class, spelt as it first was."""
        label = self._column.text(post)
        if not label and not self._is_named and is_whole_file(post):
            label = self._folder.text(post)
        return self._spellings.setdefault(label.casefold(), label)

    def require(self) -> None:
        if not self._folder.found:
            self._column.require()
