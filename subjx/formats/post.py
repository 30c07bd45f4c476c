"""One post, row or document, whatever file it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any


@dataclass(slots=True)
class Post:
    id: str | int
    """The post's own id, else its row number."""
    text: str
    """What the author wrote, without markup. Empty for a row that has no text."""
    source: str = ""
    """The file, as messages name it."""
    row: int = 0
    """The row or line in that file, as messages name it."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """Every column of the input row, under its own name."""
    thread: str | None = None
    title: str | None = None
    parent: str | None = None
    time: datetime | None = None
    """In the zone of the run, `ReadOptions.zone`."""
    author: str | None = None
    staff: bool | None = None
    """None where the export does not say who is staff."""
    sentence: int | None = None
    """Set when the row is already one numbered sentence, which must not be split again."""
    opens_thread: bool = False
    """Whether this is the one post of its thread with which the title is judged."""
    accepted: bool = False
    """Whether the platform marks this post as an accepted answer, or its question as resolved."""
    unjudged: Sequence[tuple[int, int]] = ()
    """The start and end of each piece of code or quotation in `text`, in order."""
    column: str = ""
    """The heading of the column that holds `text`. A row gives one post for each such column."""
    text_columns: int = 1
    """How many columns of text are read from its table."""
    no_answer: bool = False
    """Whether the text only says that there is no answer, such as 无."""
    rating: float | None = None
    is_rated: bool = False
    """Whether its table has a column of ratings, even if this row has none."""
