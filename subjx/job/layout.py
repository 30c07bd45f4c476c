"""The columns of the output."""

from collections.abc import Sequence
from dataclasses import dataclass

from subjx.job.batches import Carried
from subjx.job.summaries import TOTALS, Summary
from subjx.results import Sentence

FIELDS = ("id", *Sentence._fields)


@dataclass(frozen=True)
class Layout:
    """What a record is about, and what it carries from the input."""

    split: bool = True
    by: str | None = None
    keep: Sequence[str] = ()
    name_files: bool = False

    @property
    def unit(self) -> str:
        """`sentence`, `post`, `thread`, or `column` for a summary by any other column."""
        if self.by is None:
            return "sentence"
        return self.by.lower() if self.by.lower() in ("post", "thread") else "column"

    def carried(self) -> list[Carried]:
        """In a summary, the columns that name a group come first, and the kept ones last."""
        file = [Carried("file", requested=False)] if self.name_files else []
        own = {
            "thread": [*file, Carried("thread"), Carried("title", requested=False)],
            "column": [Carried(self.by or "")],
        }.get(self.unit, file)
        taken = {column.name for column in own}
        return own + [Carried(name) for name in dict.fromkeys(self.keep) if name not in taken]

    def carried_names(self) -> list[str]:
        """The heading of each carried column; one that a result field has becomes `input_NAME`."""
        names = [column.name for column in self.carried()]
        results = {"sentence": FIELDS, "post": ("id", *TOTALS)}.get(self.unit, TOTALS)
        for index, name in enumerate(names):
            if name.lower() in results:
                while name.lower() in results or name in names:
                    name = f"input_{name}"
                names[index] = name
        return names

    def summary(self, has_polarity: bool) -> Summary:
        names = self.carried_names()
        if self.unit == "post":
            return Summary(["id", *names], None, 1, has_polarity)
        if self.unit == "thread":
            return Summary(names, self.name_files + 1, self.name_files + 2, has_polarity)
        return Summary(names, 1, 1, has_polarity)
