"""What a caller can choose about reading, and how the readers talk back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from typing import Literal

from subjx.formats.zones import find_zone

Notify = Callable[[str], None]
DateOrder = Literal["day-first", "month-first", "year-first"]
Markup = Literal["plain", "html", "markdown", "bbcode"]


class Failure(str):
    """A message to `Notify` about a file or a post that could not be read, and was passed over."""


def ignore(message: str) -> None:
    """The `Notify` that says nothing."""


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    columns: tuple[str, ...] = ()
    """The columns that hold text. By default, every column of free text."""
    markup: Markup | None = None
    """How the text is written. By default the platform says, or each column's own content."""
    encoding: str | None = None
    sheet: str | None = None
    """The one sheet of a workbook to read, by name or number. By default all are read."""
    date_order: DateOrder | None = None
    """How to read 01/02/2026 where the file itself does not settle it."""
    timezone: str | None = None
    """The zone of every time, such as Asia/Shanghai or +08:00. By default, this computer's."""
    since: datetime | None = None
    """The first instant of the period to read, with its zone."""
    until: datetime | None = None
    """The first instant after that period."""
    staff: tuple[str, ...] = ()
    """Authors who are staff, whatever the export says."""
    exclude_staff: bool = False
    exclude_authors: tuple[str, ...] = ()
    exclude: tuple[tuple[str, str], ...] = ()
    """Pairs of a column and a value: a row that has the value there is left out."""
    only: tuple[tuple[str, str], ...] = ()
    """Likewise: a row is read only if each column named has one of its values."""
    include_private: bool = False

    # The rest are a program's choices, and not its user's.
    whole_files: bool = False
    """Take a text file as one post, and not as one post a line."""
    one_column: bool = False
    """Read one column of text, so that a row is one post."""
    keep_unjudged: bool = False
    """Leave code and quotes in the text, marked by `Post.unjudged`, and do not cut them out."""
    known_staff: tuple[str, ...] = ()
    """Piazza user ids that files read elsewhere, as on a cluster, show to be staff's."""
    keep_going: bool = False
    """Pass a `Failure` to `notify` and read on, unless nothing at all can be read."""

    @property
    def zone(self) -> tzinfo:
        """The zone of every `Post.time`. `str(zone)` is its name."""
        return find_zone(self.timezone)

    @property
    def selects_posts(self) -> bool:
        """Whether any option leaves out posts."""
        by_author = self.exclude_staff or self.exclude_authors
        return bool(by_author or self.exclude or self.only or self.since or self.until)

    def in_period(self, time: datetime | None) -> bool:
        """Whether `time` is from `since` up to `until`. An unknown time is in no period."""
        if time is None:
            return not (self.since or self.until)
        return not ((self.since and time < self.since) or (self.until and time >= self.until))

    def with_context(self) -> "ReadOptions":
        """For a caller that needs staff's posts and all times, and then chooses for itself."""
        return replace(self, since=None, until=None, exclude_staff=False)

    def one_text_a_row(self) -> "ReadOptions":
        """For gold files and English corpora: one column, without its code and quotes."""
        return replace(self, one_column=True, keep_unjudged=False)
