"""Findings and the inbox as the columns that their commands write."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any

from subjx.findings.figures import Finding, Findings, Group
from subjx.findings.posts import course_of
from subjx.findings.unanswered import Entry, link
from subjx.formats.rows.fields import headings

_BATCH = 250


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


Getter = Callable[[Finding, Group], Any]
_FIELDS: dict[str, Getter] = {
    "theme": lambda one, _: one.theme,
    "kind": lambda one, _: one.kind,
    "posts": lambda one, _: one.share.posts,
    "share": lambda one, _: _rounded(one.share.value),
    "phrases": lambda one, _: one.phrases,
    "quotes": lambda one, _: one.quotes,
    "quote_ids": lambda one, _: None,
    "low": lambda one, _: _rounded(one.share.low),
    "high": lambda one, _: _rounded(one.share.high),
    "total": lambda _, group: group.total,
    "respondents": lambda _, group: group.respondents,
}
_RATED: dict[str, Getter] = {"mean_rating": lambda _, group: _rounded(group.rating)}
_GROUPED: dict[str, Getter] = {"against_rest": lambda one, _: one.against_rest}
_COMPARED: dict[str, Getter] = {
    "previous_posts": lambda one, _: one.previous and one.previous.posts,
    "previous_total": lambda one, _: one.previous and one.previous.total,
    "previous_share": lambda one, _: one.previous and _rounded(one.previous.value),
    "against_previous": lambda one, _: one.against_previous,
}


def record_batches(findings: Findings, flat: bool = False) -> Iterator[dict[str, list[Any]]]:
    """At least one batch of columns, ranked. `flat` puts phrases and quotes in one cell each."""
    fields = (
        _FIELDS
        | (_RATED if findings.whole.ratings else {})
        | (_GROUPED if findings.by else {})
        | (_COMPARED if findings.previous else {})
    )
    ranked = findings.ranked()
    group_of = {group.values: group for group in findings.groups}
    by = headings(findings.by, fields)
    for start in range(0, len(ranked) or 1, _BATCH):
        batch = ranked[start : start + _BATCH]
        groups = [group_of[finding.group] for finding in batch]
        yield _spelled_out(
            flat,
            {
                **{name: [one.group[at] or None for one in batch] for at, name in enumerate(by)},
                **{name: list(map(get, batch, groups)) for name, get in fields.items()},
            },
        )


def _spelled_out(flat: bool, batch: dict[str, list[Any]]) -> dict[str, list[Any]]:
    phrases, quotes = batch["phrases"], batch["quotes"]
    batch["quote_ids"] = [[quote.id for quote in own] for own in quotes]
    batch["quotes"] = [[quote.text for quote in own] for own in quotes]
    if flat:
        batch["phrases"] = ["; ".join(map(str, own)) for own in phrases]
        batch["quotes"] = list(map("\n".join, batch["quotes"]))
    else:
        batch["phrases"] = [[{"phrase": text, "posts": n} for text, n in own] for own in phrases]
    return batch


def inbox_records(
    entries: Sequence[Entry], url: str | None, now: datetime, name_files: bool
) -> dict[str, list[Any]]:
    hours = [entry.hours_waited(now) for entry in entries]
    records: dict[str, list[Any]] = {
        "id": [entry.id for entry in entries],
        "thread": [entry.thread for entry in entries],
        "time": [entry.time for entry in entries],
        "urgency": [entry.urgency for entry in entries],
        "needs": [entry.needs for entry in entries],
        "text": [entry.post.text for entry in entries],
        "title": [entry.post.title for entry in entries],
        "reason": [entry.reason for entry in entries],
        "status": [entry.status for entry in entries],
        "replies": [entry.replies for entry in entries],
        "hours_waited": [None if waited is None else round(waited, 1) for waited in hours],
        "fault": [entry.fault and entry.fault.number for entry in entries],
        "fault_students": [entry.fault and entry.fault.students for entry in entries],
        "fault_summary": [entry.fault and str(entry.fault) for entry in entries],
    }
    if any(courses := [course_of(entry.post) for entry in entries]):
        records["course"] = courses
    if name_files:
        records["file"] = [entry.post.source for entry in entries]
    if url:
        records["url"] = [link(url, entry) for entry in entries]
    return records
