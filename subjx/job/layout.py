"""The columns of the output of `subjx tag`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from subjx.formats.post import Post
from subjx.formats.readers.sources import JSON_SUFFIXES, source_name, suffix
from subjx.formats.rows.fields import Field, headings
from subjx.job.summaries import POST_TOTALS, TOTALS, Summary
from subjx.parallel.batching import BATCH_SIZE, batched_by_size
from subjx.results import Sentence

FIELDS = ("id", *Sentence._fields)
_CHARACTERS_SEEN_AHEAD = 1_000_000


@dataclass(frozen=True)
class Layout:
    """What a record is about, and what it carries from the input."""

    by: Sequence[str] = ()
    keep: Sequence[str] = ()
    name_files: bool = False
    name_columns: bool = False
    rated: bool = False
    corrected: bool = False

    def fitted(
        self, posts: Iterable[Post], files: Sequence[Path]
    ) -> tuple["Layout", Iterator[Post]]:
        """The layout with the columns that these posts call for, and the posts again.

        Headings are written first, so a later table that cannot be seen in time gets `column`
        whether it needs it or not.
        """
        posts = iter(posts)
        ahead = list(islice(posts, 1))
        # The source of a workbook with several sheets names the sheet too.
        one_table = len({*map(source_name, files), *(post.source for post in ahead)}) < 2
        # In JSON, a second column of text may first appear on any row.
        has_heading = one_table and not any(suffix(file) in JSON_SUFFIXES for file in files)
        limit = BATCH_SIZE if has_heading else _CHARACTERS_SEEN_AHEAD
        ahead += next(batched_by_size(posts, lambda post: len(post.text), limit), [])
        following = list(islice(posts, 1))
        several = (
            any(post.text_columns > 1 for post in ahead)
            or len({post.column for post in ahead} - {""}) > 1
            or bool(following and not one_table)
        )
        rated = any(post.is_rated for post in ahead)
        return replace(self, name_columns=several, rated=rated), chain(ahead, following, posts)

    @property
    def unit(self) -> str:
        """`sentence`, `post`, `thread`, or `column` for a summary by other columns alone."""
        asked = [name.lower() for name in self.by]
        units = [unit for unit in ("post", "thread") if unit in asked]
        return units[0] if units else "column" if asked else "sentence"

    def results(self) -> list[str]:
        """The fields that subjx itself fills in."""
        if self.unit == "sentence":
            return [*FIELDS, *["corrected"] * self.corrected]
        if self.unit == "post":
            return ["id", *TOTALS, *POST_TOTALS]
        return [*TOTALS, *["mean_rating"] * self.rated]

    def carried(self) -> dict[str, Field]:
        """The copied columns by their headings: first those that name a group, last the kept."""
        fields = self._keys()
        if self.unit == "thread":
            fields.append(Field("title"))
        for name, wanted in (("column", self.name_columns), ("rating", self.rated)):
            if wanted and self.unit in ("sentence", "post"):
                fields.append(Field(name))
        own = {field.name: field for field in fields}
        for name in self.keep:
            if name not in own or name in ("column", "rating"):
                own[name] = Field(name, "--keep")
        return dict(zip(headings(list(own), self.results()), own.values(), strict=True))

    def _keys(self) -> list[Field]:
        """Ids and threads are only unique within their file, and a column is summed across."""
        names = ["thread" if name.lower() == "thread" else name for name in self.by]
        file = self.name_files and self.unit != "column" and "file" not in names
        asked = [Field(name, "--by") for name in dict.fromkeys(names) if name.lower() != "post"]
        return [Field("file"), *asked] if file else asked

    def summary(self, has_remarks: bool) -> Summary:
        names, totals = list(self.carried()), [name for name in self.results() if name != "id"]
        if self.unit == "post":
            return Summary(["id", *names], totals, None, 1, has_remarks)
        keys = len(self._keys())
        return Summary(names, totals, keys, keys + (self.unit == "thread"), has_remarks)
