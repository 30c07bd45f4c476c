"""The columns of the output."""

from collections.abc import Sequence
from dataclasses import dataclass

from subjx.formats.rows.fields import Field, headings
from subjx.job.summaries import TOTALS, Summary
from subjx.results import Sentence

FIELDS = ("id", *Sentence._fields)


@dataclass(frozen=True)
class Layout:
    """What a record is about, and what it carries from the input."""

    by: str | None = None
    keep: Sequence[str] = ()
    name_files: bool = False

    @property
    def unit(self) -> str:
        """`sentence`, `post`, `thread`, or `column` for a summary by any other column."""
        if self.by is None:
            return "sentence"
        return self.by.lower() if self.by.lower() in ("post", "thread") else "column"

    def carried(self) -> list[Field]:
        """In a summary, the columns that name a group come first, and the kept ones last."""
        file = [Field("file")] if self.name_files else []
        own = {
            "thread": [*file, Field("thread", "--by"), Field("title")],
            "column": [Field(self.by or "", "--by")],
        }.get(self.unit, file)
        taken = {column.name for column in own}
        kept = [name for name in dict.fromkeys(self.keep) if name not in taken]
        return own + [Field(name, "--keep") for name in kept]

    def carried_names(self) -> list[str]:
        """The heading of each carried column; one that a result field has becomes `input_NAME`."""
        names = [column.name for column in self.carried()]
        results = {"sentence": FIELDS, "post": ("id", *TOTALS)}.get(self.unit, TOTALS)
        return headings(names, results)

    def summary(self, has_polarity: bool) -> Summary:
        names = self.carried_names()
        if self.unit == "post":
            return Summary(["id", *names], None, 1, has_polarity)
        if self.unit == "thread":
            return Summary(names, self.name_files + 1, self.name_files + 2, has_polarity)
        return Summary(names, 1, 1, has_polarity)
