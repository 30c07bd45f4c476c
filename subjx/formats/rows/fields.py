"""A column that the user names, read from posts that may come from many files."""

from pathlib import Path
from typing import Any

from subjx.formats.linguistic.documents import is_whole_file
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.columns import find_column, require_column


class Field:
    """`file` and `folder` are fields of every post, unless its table has such a column."""

    def __init__(self, name: str, option: str) -> None:
        self.name = name
        self.found = False
        """Whether any post so far has had the column; a JSON field may come late."""
        self._option = option
        self._others: dict[str, None] = {}
        self._source = ""

    def value(self, post: Post) -> Any:
        wanted = self.name.lower()
        column = self.name if self.name in post.fields else find_column(post.fields, self.name)
        if wanted in ("file", "folder") and (column is None or is_whole_file(post)):
            self.found = True
            return post.source if wanted == "file" else Path(post.source).absolute().parent.name
        if column is not None:
            self.found = True
            return post.fields[column]
        if not self.found:
            self._others |= dict.fromkeys(post.fields)
            self._source = self._source or post.source
        return None

    def text(self, post: Post) -> str:
        return cell_text(self.value(post)).strip()

    def require(self) -> None:
        """Fail, with the choices, if no post has had the column."""
        if not self.found:
            choices = list({**self._others, "file": None, "folder": None})
            require_column(choices, self.name, self._source, self._option)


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
