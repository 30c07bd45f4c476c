"""An export with its verdicts, as the data that the page's scripts read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, get_args

from subjx.findings import Inbox, Masker, Phrase, masking_note, periods
from subjx.findings.threads import Status
from subjx.formats.post import Post
from subjx.formats.reading import ReadOptions
from subjx.job import Done, Pipeline
from subjx.report import posts as limits
from subjx.report.first_release import OldLabels
from subjx.report.posts import Export, Held, PostTable, Selection, clock_seconds, too_large
from subjx.report.sentences import Part, PartMaker, correction_row

LANGUAGES = ("zh", "en")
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
    """Reads and judges an export. `data` and `parts` are then all that the page holds of it."""

    def __init__(
        self,
        posts: Iterable[Post],
        pipeline: Pipeline,
        options: ReportOptions,
        reading: ReadOptions,
        replaced: Mapping[str, Any] | None = None,
    ) -> None:
        """`posts` are read with `reading.with_context()`. See `OldLabels` for `replaced`."""
        export = Export(posts, options.by, options.keep, options.url)
        cells = export.cells
        self.masker = Masker(export.names) if options.mask else None
        self.labels = Counter[str]()
        self.parts: list[bytes] = []
        self.data: dict[str, Any] = {}
        last_time = max(filter(None, (cell.time for cell in cells)), default=None)
        self.has_times = last_time is not None
        selection = self._select(reading, last_time)

        questions = list(dict.fromkeys(cell.column for cell in cells if cell.text_columns > 1))
        if questions:
            questions = list(dict.fromkeys([*questions, *(cell.column for cell in cells)]))
        table = PostTable(export, selection, self.masker)
        self.data |= table.columns(questions)
        self._left_out, self._withheld_links = table.left_out, table.withheld_links
        files = sorted(Path(source).name for source in {cell.source for cell in cells})
        is_forum = bool(self.data["threads"]["size"]) or any(cell.staff for cell in cells)
        self.data |= {
            "questions": questions,
            "isForum": is_forum,
            # Many files are often named after their authors.
            "file": self._masked(files[0]) if len(files) == 1 else None,
        }
        held = [cell for cell in cells if selection.of(cell.time, cell.staff) is not Held.NOTHING]
        self._old = OldLabels(held, options.title, files, replaced)
        self._inbox = Inbox() if is_forum else None
        self._sizes: list[int] = []
        self._urgency: list[float] = []
        self._phrases: dict[Phrase | None, int] = {None: -1}
        self._phrase_of_remark: list[int] = []
        self._corrections: dict[tuple[str, str], dict[str, Any]] = {}

        spans = list(pairwise([*export.starts, len(cells)]))
        spans, stream = [spans[number] for number in table.numbers], _emptied(cells)
        del export, table, held
        numbers = {question: number for number, question in enumerate(questions)}
        maker = PartMaker(list(pipeline.tagger.themes), numbers, selection, self.masker)
        pipeline = replace(pipeline, apply_corrections=False)
        with closing(pipeline.run(stream, maker, facts=maker.facts)) as batches:
            for done in batches:
                self._add(done, done.result)
        self._finish(spans, pipeline, reading)

    def notes(self) -> Iterator[str]:
        """What the user should know of the page."""
        sentences = self.labels.total()
        yield (
            f"{sentences:,} sentence{'' if sentences == 1 else 's'}: "
            f"{self.labels['subjective']:,} subjective, {self.labels['objective']:,} objective, "
            f"{self.labels['skipped']:,} skipped."
        )
        if self._left_out:
            yield f"The page leaves out {self._left_out:,} post(s) by staff or outside the dates."
        if self._withheld_links:
            yield f"{self._withheld_links:,} link(s) may hold a personal detail, and are left out."
        yield self.data["masking"]["en"] if self.masker else "Nothing is masked."

    def _select(self, reading: ReadOptions, last_time: datetime | None) -> Selection:
        period, before = periods(reading.since or last_time, reading.until, last_time)
        earliest = before.start if before and reading.since else None
        offset = last_time and last_time.utcoffset()
        self.data |= {
            "zone": str(reading.zone),
            "offset": offset.total_seconds() if offset else 0,
            **{
                name: clock_seconds(time and time.astimezone(reading.zone))
                for name, time in {
                    "since": reading.since,
                    "until": reading.until,
                    "end": period.end,
                    "heldSince": earliest,
                }.items()
            },
        }
        return Selection(reading, earliest)

    def _masked(self, text: str) -> str:
        return self.masker.mask(text) if self.masker else text

    def _add(self, done: Done, part: Part) -> None:
        self.labels += done.labels
        if self.labels.total() > limits.MAX_SENTENCES:
            raise too_large(done.posts[-1], f"{limits.MAX_SENTENCES:,} sentences")
        self.parts.append(part.json)
        sizes = Counter(part.posts)
        self._sizes += map(sizes.__getitem__, range(len(done.posts)))
        self._urgency += (urgency or 0 for urgency in part.urgency)
        phrases = self._phrases
        self._phrase_of_remark += (
            phrases.setdefault(phrase, len(phrases) - 1) for phrase in part.phrases
        )
        self._corrections |= {(row["text"], row["column"]): row for row in part.corrections}
        self._old.add(done.posts, part.posts, part.plain)
        for text in part.personal:
            self._masked(text)
        if self._inbox:
            for cell, call in zip(done.posts, part.calls, strict=True):
                self._inbox.add(cell, call)

    def _finish(
        self, spans: Sequence[tuple[int, int]], pipeline: Pipeline, reading: ReadOptions
    ) -> None:
        """`spans` are the first cell of each post that the page holds, and the one after it."""
        before = [0, *accumulate(self._sizes)]
        inbox, phrases = self._inbox, list(filter(None, self._phrases))
        keys: dict[str, int] = {}
        self.data["posts"] |= {
            "first": [before[start] for start, _ in spans],
            "urgency": [max(self._urgency[start:end]) for start, end in spans] if inbox else [],
            "status": [_STATUSES.index(inbox.status(start)) for start, _ in spans] if inbox else [],
        }
        self.data |= {
            "statuses": _STATUSES,
            "assumptions": {name: inbox.assumptions(name) for name in LANGUAGES} if inbox else {},
            **self._faults(spans, reading),
            "phrases": {
                "key": [keys.setdefault(phrase.key, len(keys)) for phrase in phrases],
                "wording": [phrase.wording for phrase in phrases],
            },
            "phraseOfRemark": self._phrase_of_remark,
            "corrections": self._all_corrections(pipeline),
            "firstRelease": self._old.reports(),
        }
        self.data["masking"] = self.masker and {
            name: masking_note(self.masker.counts, name) for name in LANGUAGES
        }

    def _faults(self, spans: Sequence[tuple[int, int]], reading: ReadOptions) -> dict[str, Any]:
        entries = self._inbox.entries(reading.in_period) if self._inbox else []
        fault_of = {entry.position: entry.fault for entry in entries if entry.fault}
        numbers = {
            post: fault_of[cell].number
            for post, (start, end) in enumerate(spans if fault_of else ())
            for cell in range(start, end)
            if cell in fault_of
        }
        faults = {
            fault.number: {"students": fault.students, "posts": posts}
            | {"en": fault.label, "zh": fault.label_zh}
            for fault, posts in Counter(fault_of.values()).items()
        }
        return {"faults": faults, "faultOfPost": numbers}

    def _all_corrections(self, pipeline: Pipeline) -> list[dict[str, Any]]:
        """Those that matched nothing go in too, so that the next download loses none."""
        if not pipeline.corrections:
            return []
        rows = list(self._corrections.values())
        matched = {row["row"] for row in rows}
        for correction in pipeline.corrections.matcher.corrections:
            if correction.row not in matched:
                rows.append(
                    correction_row(
                        correction._replace(id=self._id(correction.id)),
                        partial(self._cut, correction.text),
                    )
                )
        # In the page, the later of two corrections of one sentence holds.
        time = int(pipeline.corrections.path.stat().st_mtime * 1000)
        return [row | {"time": time} for row in rows]

    def _id(self, id: str) -> str:
        return "" if self.masker and self.masker.mask_id(id) != id else id

    def _cut(self, text: str, start: int, end: int) -> str:
        return self.masker.mask(text, start, end) if self.masker else text[start:end]


def _emptied(cells: list[Post]) -> Iterator[Post]:
    """Let go of each post as it is judged, so that the page can take its place in memory."""
    cells.reverse()
    while cells:
        yield cells.pop()
