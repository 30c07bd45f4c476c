"""Turning rows of named cells into posts, a batch at a time."""

from collections.abc import Iterable, Iterator
from itertools import count, islice, repeat
from operator import attrgetter

from subjx.errors import InputError
from subjx.formats.limits import POST_CHARACTERS, too_long
from subjx.formats.markup import ColumnMarkup
from subjx.formats.options import Failure, Notify, ReadOptions
from subjx.formats.post import Post
from subjx.formats.rows.answers import LONGEST_NO_ANSWER, is_no_answer
from subjx.formats.rows.cells import cell_text, typed_text
from subjx.formats.rows.columns import (
    MissingColumnError,
    family_key,
    is_text_name,
    listed,
    named_columns,
)
from subjx.formats.rows.exclusion import Exclusion
from subjx.formats.rows.layout import Layout
from subjx.formats.rows.roles import describe, hide_anonymous, unread_times
from subjx.formats.rows.table import Row, Table
from subjx.formats.rows.threads import Openings

_BATCH_ROWS = 1000
_BATCH_CHARACTERS = 1_000_000
_ROWS_A_MEASURE = 25
_POST_VALUES = attrgetter(*Post.__slots__)


class PostMaker:
    """Makes the posts of one run over any number of files, and reports what it could not use."""

    def __init__(self, options: ReadOptions, notify: Notify, is_one_file: bool) -> None:
        self._options = options
        self._notify = notify
        self._is_one_file = is_one_file
        self._exclusion = Exclusion(options)
        self._has_read = False
        self._announced: set[str] = set()
        self._unfound = list(options.columns)
        self._names: list[str] = []
        self._undated = _Tally()
        self._textless = _Tally()

    def batches(self, table: Table, first_number: int) -> Iterator[tuple[int, list[Post]]]:
        """For each batch of a table's rows, how many they are, and their posts."""
        layout = None
        openings = Openings()
        markups: dict[str, ColumnMarkup] = {}
        for rows, is_last in _row_batches(table.rows):
            records = [record for _, record in rows]
            if is_new := layout is None:
                layout = Layout(table, self._options, records, is_last)
                self._check(table, layout, rows)
            assert layout is not None
            if is_new or layout.revise(records):
                self._announce(table, layout)
                rules = self._exclusion.rules(layout.names, layout.roles, table.source)
            places = [row for row, _ in rows]
            source = repeat(table.source)
            posts = list(map(Post, count(first_number), repeat(""), source, places, records))
            first_number += len(rows)
            describe(posts, layout, table.spreadsheet, self._options)
            if layout.has_own_titles:
                for post in posts:
                    post.opens_thread = post.title is not None
            elif layout.is_forum and "opens" not in layout.roles:
                openings.mark(posts, layout.roles, is_last)
            for value in unread_times(posts, layout):
                self._undated.add(f"{cell_text(value)[:40]!r} in {table.source}")
            if rules:
                posts = self._exclusion.kept(posts, rules)
            hide_anonymous(posts, layout)
            yield (
                len(rows),
                self._with_text(_for_each_column(posts, layout), table, layout, markups),
            )
        if unjudged := len(openings.unopened):
            self._notify(
                f"{table.source} lacks the opening post of {unjudged:,} thread(s), "
                "whose titles are not judged."
            )
        if layout is None:
            self._notify(f"{table.source} holds no posts that can be read.")
        elif any(markup.has_typed_tags for markup in markups.values()):
            self._say_once(table, "tags are kept as they were typed; --markup html removes them.")

    def report(self) -> None:
        """Say what was left out of the whole run."""
        if not self._has_read:
            return
        self._exclusion.report(self._notify)
        if self._textless.count:
            self._notify(f"There is no text in {self._textless.describe('row')}.")
        if self._undated.count:
            self._notify(
                f"Could not be sure of {self._undated.describe('time')}: write dates as "
                "2026-02-01, or give --date-order for dates like 01/02/26."
            )
        if self._unfound and self._names:
            self._notify(Failure(self._no_such_column("The input")))

    def _check(self, table: Table, layout: Layout, rows: list[Row]) -> None:
        """Refuse a table that cannot be read as the options ask."""
        self._names = self._names or layout.names
        self._unfound = [name for name in self._unfound if not named_columns(layout.names, name)]
        if self._unfound and self._is_one_file and "sheet" not in layout.names:
            raise MissingColumnError(self._no_such_column(table.source))
        if (staff := layout.roles.get("staff")) and layout.is_staff is None:
            self._exclusion.refuse_codes(table.source, staff, [row[1].get(staff) for row in rows])

    def _no_such_column(self, source: str) -> str:
        choices = listed(self._names)
        return f"{source} has no column {self._unfound[0]!r}: give --column one of {choices}."

    def _announce(self, table: Table, layout: Layout) -> None:
        self._has_read = True
        if table.roles is not None or self._options.columns:
            return
        columns = f"column{'s' * (len(layout.texts) > 1)} {_listed_by_heading(layout.texts)}"
        rating = f", and the rating in {listed([layout.rating])}" if layout.rating else ""
        self._say_once(table, f"reading the text in the {columns}{rating}.")
        if others := layout.passed_over:
            self._say_once(
                table,
                f"passed over {listed(others)} as not free text; --column names what to read.",
            )

    def _say_once(self, table: Table, message: str) -> None:
        """The files of a folder are mostly alike."""
        if message not in self._announced:
            self._announced.add(message)
            self._notify(f"{table.source}: {message}")

    def _with_text(
        self, posts: list[Post], table: Table, layout: Layout, markups: dict[str, ColumnMarkup]
    ) -> list[Post]:
        """Fill in the text of each post from its column, and drop those where that fails."""
        marked_up = []
        always, spreadsheet, only = layout.has_light_markup, table.spreadsheet, layout.texts[0]
        for post in posts:
            text = post.fields.get(post.column or only)
            if type(text) is not str:
                text = "" if isinstance(text, dict | list) else cell_text(text)
            if spreadsheet and ("'" in text or "_x000D_" in text):
                text = typed_text(text)
            post.text = text
            is_odd = not text or len(text) > POST_CHARACTERS
            if is_odd or always or "<" in text or "&" in text or "[/" in text:
                marked_up.append(post)
        if failed := self._remove_markup(marked_up, layout, markups):
            posts = [post for post in posts if id(post) not in failed]
        if layout.has_non_answers:
            is_headed = layout.is_headed
            for post in [post for post in posts if len(post.text) <= LONGEST_NO_ANSWER]:
                post.no_answer = is_no_answer(post.text) if post.text else is_headed
        if layout.question:
            for post in posts:
                post.column = cell_text(post.fields.get(layout.question))
        return posts

    def _remove_markup(
        self, posts: list[Post], layout: Layout, markups: dict[str, ColumnMarkup]
    ) -> set[int]:
        """Return the identities of the posts that could not be read."""
        known = list(map(layout.markup_of, posts))
        for post, markup in zip(posts, known, strict=True):
            if post.column not in markups:
                markups[post.column] = ColumnMarkup(self._options.keep_unjudged)
            if markup is None and len(post.text) <= POST_CHARACTERS:
                markups[post.column].observe(post.text)
        failed = set()
        counts_empty = layout.is_headed and not self._options.one_column
        for post, markup in zip(posts, known, strict=True):
            try:
                if not 0 < len(post.text) <= POST_CHARACTERS:
                    _check_cell(post)
                post.text, post.unjudged = markups[post.column].read(post.text, markup)
            except InputError as error:
                self._notify(Failure(f"{post.source}, row {post.row}: {error}"))
                failed.add(id(post))
                continue
            if not post.text and counts_empty and not (post.opens_thread and post.title):
                self._textless.add(f"{post.source}, row {post.row}")
        return failed


def _listed_by_heading(columns: list[str]) -> str:
    """Many columns that are headed alike are named once."""
    families: dict[str, list[str]] = {}
    for name in columns:
        families.setdefault(family_key(name) if is_text_name(name) else name, []).append(name)
    return ", ".join(
        listed(names) if len(names) < 4 else f"{names[0]!r} to {names[-1]!r}"
        for names in families.values()
    )


def _check_cell(post: Post) -> None:
    if isinstance(post.fields.get(post.column), dict | list):
        raise InputError(
            f"{post.column!r} holds a list or an object; give --column a column of text."
        )
    if len(post.text) > POST_CHARACTERS:
        raise too_long("", POST_CHARACTERS)


def _for_each_column(rows: list[Post], layout: Layout) -> list[Post]:
    """A post for each filled cell of text, and one for a row that has none."""
    columns = layout.texts
    if len(columns) == 1:
        for post in rows if layout.is_headed else ():
            post.column = columns[0]
        return rows
    posts = []
    for row in rows:
        get = row.fields.get
        filled = [name for name in columns if (cell := get(name)) != "" and cell is not None]
        row.column, *others = filled or columns[:1]
        row.text_columns = len(columns)
        posts.append(row)
        for name in others:
            post = Post(*_POST_VALUES(row))
            post.column, post.opens_thread = name, False
            posts.append(post)
    return posts


def _row_batches(rows: Iterable[Row]) -> Iterator[tuple[list[Row], bool]]:
    """Each batch, and whether it is the last. The rows before a fault come before its error."""
    rows = iter(rows)
    batch: list[Row] = []
    characters = 0
    try:
        while True:
            held = len(batch)
            # Measuring every row would take as long as reading it.
            batch.extend(islice(rows, _ROWS_A_MEASURE))
            if len(batch) == held:
                break
            if held >= _BATCH_ROWS or characters > _BATCH_CHARACTERS:
                yield batch[:held], False
                batch, characters = batch[held:], 0
            cells = batch[-1][1].values()
            size = len(cells) + sum(len(cell) for cell in cells if type(cell) is str)
            characters += _ROWS_A_MEASURE * size
    except InputError:
        if batch:
            yield batch, True
        raise
    if batch:
        yield batch, True


class _Tally:
    def __init__(self) -> None:
        self.count = 0
        self._first = ""

    def add(self, example: str) -> None:
        self.count += 1
        self._first = self._first or example

    def describe(self, unit: str) -> str:
        if self.count == 1:
            return f"1 {unit} ({self._first})"
        return f"{self.count:,} {unit}s (the first is {self._first})"
