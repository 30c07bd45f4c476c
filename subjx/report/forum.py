"""An export with its verdicts, as the data that the page's scripts read.

A name must be masked even where it comes before its owner's first post. So the posts are judged
as they stream by, and their drafts wait in a temporary file until all can be masked.
"""

import gc
import pickle
import sys
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, get_args

from subjx.errors import InputError
from subjx.findings import Inbox, Masker, masking_note, periods
from subjx.findings.threads import Status
from subjx.formats.post import Post
from subjx.formats.reading import ReadOptions
from subjx.job import Done, Pipeline
from subjx.parallel.batching import ordered_map
from subjx.report.first_release import OldLabels
from subjx.report.parts import correction_row, make_part
from subjx.report.posts import PostTable, clock_seconds
from subjx.report.selection import Held, Selection
from subjx.report.sentences import Judgement, judgement

LANGUAGES = ("zh", "en")
# A browser has to hold the whole page, which takes about 200 MB for a million sentences.
MAX_CHARACTERS = 100_000_000
MAX_SENTENCES = 2_000_000
_WORTH_COLLECTING = 100_000
_STATUSES = (None, *get_args(Status))


@dataclass(frozen=True, kw_only=True)
class ReportOptions:
    title: str | None = None
    language: str | None = None
    """Without one, the page opens in that of the reader's browser."""
    by: Sequence[str] = ()
    """The columns that group the posts; by default one that names their course."""
    keep: Sequence[str] = ()
    url: str | None = None
    mask: bool = True
    model_file: str | None = None


class Forum:
    """Call `judge`, then `parts`, then `data`, and at last `close`."""

    def __init__(
        self,
        pipeline: Pipeline,
        options: ReportOptions,
        reading: ReadOptions,
        replaced: Mapping[str, Any] | None = None,
    ) -> None:
        """See `OldLabels` for `replaced`."""
        self.pipeline, self.options = replace(pipeline, apply_corrections=False), options
        self.labels = Counter[str]()
        self.last_time: datetime | None = None
        self._inbox: dict[str, Any] | None = None
        self._selection = Selection.of(reading)
        self._table = PostTable(options.by, options.keep, options.url)
        self._old = OldLabels(options.title, replaced)
        self._drafts = TemporaryFile()  # noqa: SIM115
        self._batches = self._characters = 0
        self._sources: set[str] = set()
        self._corrections: dict[tuple[str, str], dict[str, Any]] = {}
        self._masker: Masker | None = None

    def close(self) -> None:
        self._drafts.close()

    def judge(self, posts: Iterable[Post]) -> None:
        """`posts` are read with `reading.with_context()`."""
        step = partial(judgement, list(self.pipeline.tagger.themes), self._selection)
        facts = ["no_answer", *([] if self._selection.takes_all else ["time", "staff"])]
        batches = self.pipeline.run(posts, step, facts=facts, carried=self._table.fields)
        inbox = Inbox()
        with closing(batches):
            for done in batches:
                self._add(done, done.result, inbox)
        self.last_time = inbox.last_time
        if self._table.is_forum:
            self._inbox = self._inbox_data(inbox)
        # It is the largest thing in memory, and its threads are cycles that only this frees.
        del inbox
        if self._table.sentences > _WORTH_COLLECTING:
            gc.collect()
        if self.options.mask:
            self._masker = Masker(self._table.names)

    def _add(self, done: Done, judged: Judgement, inbox: Inbox) -> None:
        self.labels += done.labels
        pickle.dump(judged.draft, self._drafts)
        self._batches += 1
        for cell, held, sentences, urgency, call, *values in zip(
            done.posts, *judged[1:], *done.batch.carried, strict=True
        ):
            self._sources.add(cell.source)
            cell.author = cell.author and sys.intern(cell.author)
            inbox.add(cell, call)
            self._table.add(cell, held, values, sentences, urgency)
            if held is Held.WHOLE:
                self._old.add_cell(cell)
                self._characters += len(cell.text)
        for count, limit, unit in (
            (self._table.sentences, MAX_SENTENCES, "sentences"),
            (self._characters, MAX_CHARACTERS, "characters"),
        ):
            if count > limit:
                raise InputError(
                    f"{cell.source}, row {cell.row}: a report holds at most {limit:,} {unit}; "
                    "make one for each part of the export, or use `subjx findings`."
                )

    def parts(self) -> Iterator[bytes]:
        """The sentences of each batch, as JSON."""
        self._drafts.seek(0)
        drafts = (pickle.load(self._drafts) for _ in range(self._batches))
        make = partial(make_part, self._masker, self._table.questions)
        files = self._files()
        with closing(ordered_map(make, drafts, self.pipeline.jobs)) as parts:
            for part in parts:
                self._corrections |= {(row["text"], row["column"]): row for row in part.corrections}
                self._old.add_sentences(files, part.questions, part.unmasked)
                for text in part.personal:
                    self._masked(text)
                yield part.json

    def data(self) -> dict[str, Any]:
        """All the rest."""
        files = self._files()
        data = self._table.columns(self._masker) | self._dates()
        data |= {
            "isForum": self._table.is_forum,
            # Many files are often named after their authors.
            "file": self._masked(files[0]) if len(files) == 1 else None,
            "inbox": self._inbox,
            "corrections": self._all_corrections(),
            "firstRelease": self._old.reports(),
        }
        counts = self._masker.counts if self._masker else None
        notes = None if counts is None else {name: masking_note(counts, name) for name in LANGUAGES}
        return data | {"masking": notes}

    def notes(self) -> Iterator[str]:
        """What the user should know of the finished page."""
        labels, table = self.labels, self._table
        yield (
            f"{labels.total():,} sentence{'' if labels.total() == 1 else 's'}: "
            f"{labels['subjective']:,} subjective, {labels['objective']:,} objective, "
            f"{labels['skipped']:,} skipped."
        )
        if table.left_out:
            yield f"The page leaves out {table.left_out:,} post(s) by staff or outside the dates."
        if table.withheld_links:
            yield f"{table.withheld_links:,} link(s) may hold a personal detail, and are left out."
        yield masking_note(self._masker.counts, "en") if self._masker else "Nothing is masked."

    def _files(self) -> list[str]:
        return sorted(Path(source).name for source in self._sources)

    def _masked(self, text: str) -> str:
        return self._masker.mask(text) if self._masker else text

    def _dates(self) -> dict[str, Any]:
        reading, last = self._selection.reading, self.last_time
        period, _ = periods(reading.since or last, reading.until, last)
        offset = last and last.utcoffset()
        times: dict[str, datetime | None] = {
            "since": reading.since,
            "until": reading.until,
            "end": period.end,
            "heldSince": self._selection.earliest,
        }
        return {
            "zone": str(reading.zone),
            "offset": offset.total_seconds() if offset else 0,
            **{key: clock_seconds(t and t.astimezone(reading.zone)) for key, t in times.items()},
        }

    def _inbox_data(self, inbox: Inbox) -> dict[str, Any]:
        first_cells = self._table.first_cells
        fault_of = {
            bisect_right(first_cells, entry.position) - 1: entry.fault
            for entry in inbox.entries(self._selection.reading.in_period)
            if entry.fault
        }
        return {
            "statuses": _STATUSES,
            "status": [_STATUSES.index(inbox.status(cell)) for cell in first_cells],
            "assumptions": {language: inbox.assumptions(language) for language in LANGUAGES},
            "faultOfPost": {post: fault.number for post, fault in fault_of.items()},
            "faults": {
                fault.number: {
                    "students": fault.students,
                    "posts": posts,
                    "en": fault.label,
                    "zh": fault.label_zh,
                }
                for fault, posts in Counter(fault_of.values()).items()
            },
        }

    def _all_corrections(self) -> list[dict[str, Any]]:
        """Those that matched nothing go in too, so that the next download loses none."""
        corrections, masker = self.pipeline.corrections, self._masker
        if not corrections:
            return []
        rows = list(self._corrections.values())
        matched = {row["row"] for row in rows}
        for other in corrections.matcher.corrections:
            if other.row not in matched:
                row = correction_row(other, other.text, 0, len(other.text), masker)
                rows.append(
                    row | {"id": ""} if masker and masker.mask_id(other.id) != other.id else row
                )
        # In the page, the later of two corrections of one sentence holds.
        time = int(corrections.path.stat().st_mtime * 1000)
        return [row | {"time": time} for row in rows]
