"""What each column of one table is for, settled from its first rows and revised as more come."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from subjx.errors import InputError
from subjx.formats.limits import COLUMNS
from subjx.formats.options import ReadOptions
from subjx.formats.post import Post
from subjx.formats.rows.answers import promises_rating, rating_column
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.columns import (
    is_text_name,
    listed,
    named_columns,
    require_column,
    role_columns,
)
from subjx.formats.rows.exclusion import staff_reader
from subjx.formats.rows.free_text import (
    Cells,
    asks_for_text,
    filled_cells,
    free_text_columns,
    is_worth_naming,
    may_be_text,
    only_text_column,
    question_column,
)
from subjx.formats.rows.headings import Asks, asks
from subjx.formats.rows.table import Record, Table
from subjx.formats.rows.times import date_order

_MOODLE_FORMATS = {"0": "html", "1": "html", "2": "plain", "4": "markdown"}
"""The values of Moodle's column `messageformat`, which Piazza's records take over."""


class Layout:
    def __init__(
        self, table: Table, options: ReadOptions, sample: Sequence[Record], is_whole: bool
    ) -> None:
        """`sample` is the first records, and `is_whole` says that there are no more."""
        self._table, self._options = table, options
        self.names = list(dict.fromkeys(chain.from_iterable(sample)))
        self.texts: list[str] = []
        """The columns of text."""
        self.passed_over: list[str] = []
        """Other columns of words, which a user might miss."""
        self.rating: str | None = None
        self.question: str | None = None
        """The column that holds each answer's question."""
        self.date_order = options.date_order
        self.is_staff: Callable[[Any], bool] | None = None
        self._undecided: list[str] = []
        if table.roles is None or options.columns:
            self._choose_columns(sample, is_whole)
        else:
            self.texts = [table.roles["text"]]
        self.roles = self._roles()
        self._study_roles(sample)

    def revise(self, records: Sequence[Record]) -> bool:
        """Take in later rows, which may fill a column or bring a new one; say if that mattered."""
        before = (len(self.texts), len(self.passed_over), self.roles, self.rating)
        new = set().union(*records).difference(self.names) if len(self.names) < COLUMNS else ()
        if new:
            ordered = [name for name in dict.fromkeys(chain.from_iterable(records)) if name in new]
            self.names += ordered
            if self._options.columns and not self._options.one_column:
                self.texts = self._named()
            elif self._finds_columns:
                self._undecided += ordered
            self.roles = self._roles()
            if self.rating is None and self._table.roles is None:
                others = [n for n in ordered if n not in self.texts and not is_text_name(n)]
                self.rating = rating_column(filled_cells(records, others))
        if self._undecided and (cells := filled_cells(records, self._undecided)):
            self.texts = self.texts + free_text_columns(cells, self.texts)
            self._note_others(self._undecided, cells)
        self._study_roles(records)
        return before != (len(self.texts), len(self.passed_over), self.roles, self.rating)

    @property
    def is_forum(self) -> bool:
        return not self.roles.keys().isdisjoint(("thread", "title", "parent"))

    @property
    def has_own_titles(self) -> bool:
        """Reviews may have the same title, and are no thread for that."""
        return self.rating is not None and self._has_only_titles

    @property
    def has_non_answers(self) -> bool:
        """In a forum, 没有 answers the post before it."""
        if not self.is_forum or len(self.texts) > 1 or self.has_own_titles:
            return True
        return self._has_only_titles and asks(self.texts[0]) in (Asks.OWN_WORDS, Asks.VIEW)

    @property
    def _has_only_titles(self) -> bool:
        return "title" in self.roles and self.roles.keys().isdisjoint(("thread", "parent", "floor"))

    @property
    def is_headed(self) -> bool:
        """Not so for plain text, whose one column has no heading."""
        return bool(self._table.roles is None or self._table.markup or self._options.columns)

    @property
    def has_light_markup(self) -> bool:
        """Whether a cell may hold markup without any bracket or entity in it."""
        return "markup" in self.roles or "markdown" in (self._options.markup, self._table.markup)

    def markup_of(self, post: Post) -> str | None:
        """How a post is written, if the user or the platform says."""
        options, table = self._options, self._table
        if options.markup:
            return options.markup
        if table.roles and post.column != table.roles["text"]:
            return None
        column = self.roles.get("markup")
        stored_as = column and _MOODLE_FORMATS.get(cell_text(post.fields.get(column)))
        if stored_as == "plain" and "thread" in self.roles:
            return "moodle"
        # Essays and books mention no tags, and are too few in a file to vote.
        return stored_as or table.markup or ("html" if options.whole_files else None)

    @property
    def _finds_columns(self) -> bool:
        return not (self._table.roles or self._options.columns or self._options.one_column)

    def _choose_columns(self, sample: Sequence[Record], is_whole: bool) -> None:
        options, source = self._options, self._table.source
        cells = dict(filled_cells(sample, self.names))
        if options.columns:
            self.texts = self._named()
        question = question_column({n: cells[n] for n in cells if n not in self.texts})
        answers = {name: values for name, values in cells.items() if name != question}
        if self._finds_columns:
            found = set(free_text_columns(answers))
            if found and not is_whole:
                found.update(n for n in self.names if n not in cells and asks_for_text(n))
            self.texts = [name for name in self.names if name in found]
        if not self.texts:
            self.texts = [only_text_column(self.names, answers or cells, source)]
        if len(self.texts) == 1 and question not in self.texts:
            self.question = question
        self.rating = rating_column({n: cells[n] for n in cells if n not in self.texts})
        if self.rating is None and not is_whole:
            empty = (name for name in self.names if name not in cells)
            self.rating = next(filter(promises_rating, empty), None)
        if self._finds_columns:
            titles = role_columns(self.names).get("title")
            used = (self.question, self.rating, titles)
            self._note_others([name for name in self.names if name not in used], cells)

    def _named(self) -> list[str]:
        """The columns that the user named. One that only other tables have is no fault."""
        wanted = self._options.columns
        if self._options.one_column and len(wanted) > 1:
            raise InputError(
                f"This command reads one column: give --column one of {listed(wanted)}."
            )
        found = {name for column in wanted for name in named_columns(self.names, column)}
        if not found:
            require_column(self.names, wanted[0], self._table.source, "--column")
        return [name for name in self.names if name in found][
            : 1 if self._options.one_column else None
        ]

    def _note_others(self, names: Sequence[str], cells: Cells) -> None:
        read = set(self.texts)
        others = [name for name in names if name not in read]
        named = [name for name in others if is_worth_naming(name, cells.get(name, ()))]
        self.passed_over = [n for n in dict.fromkeys(self.passed_over + named) if n not in read]
        self._undecided = [name for name in others if may_be_text(name, cells.get(name, ()))]

    def _roles(self) -> dict[str, str]:
        roles = self._table.roles or role_columns(n for n in self.names if n not in self.texts)
        roles = {role: name for role, name in roles.items() if name not in self.texts}
        # Beside a column `text`, a column `sentence` numbers the sentences of a post.
        if "sentence" in self.names and "sentence" not in self.texts:
            roles.setdefault("sentence", "sentence")
        return roles

    def _study_roles(self, records: Sequence[Record]) -> None:
        """Learn how dates and staff are written, from the first rows that show it."""
        time, staff = self.roles.get("time"), self.roles.get("staff")
        if time and self.date_order is None and self._table.roles is None:
            values = [record.get(time) for record in records]
            # ISO dates and numbers need no order, and are by far the commonest.
            self.date_order = date_order(
                value for value in values if type(value) is str and value[:4].strip("0123456789")
            )
        if staff and self.is_staff is None:
            self.is_staff = staff_reader(staff, filled_cells(records, [staff]).get(staff, ()))
