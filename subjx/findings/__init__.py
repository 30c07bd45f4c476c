"""What to act on, as plain data: findings by group and theme, the inbox, and masking."""

from subjx.findings.api import read_findings, read_inbox
from subjx.findings.faults import Fault
from subjx.findings.figures import Finding, Findings, Group, Share
from subjx.findings.masking import Masker, masking_note
from subjx.findings.names import student_names
from subjx.findings.phrases import Phrase, phrase_of
from subjx.findings.posts import author_of, copy_key, course_column
from subjx.findings.statistics import wilson
from subjx.findings.summary import periods
from subjx.findings.tally import Grouping
from subjx.findings.unanswered import (
    URGENT,
    Call,
    Entry,
    Inbox,
    calls,
    link,
)
from subjx.formats.rows.units import same_post

__all__ = [
    "URGENT",
    "Call",
    "Entry",
    "Fault",
    "Finding",
    "Findings",
    "Group",
    "Grouping",
    "Inbox",
    "Masker",
    "Phrase",
    "Share",
    "author_of",
    "calls",
    "copy_key",
    "course_column",
    "link",
    "masking_note",
    "periods",
    "phrase_of",
    "read_findings",
    "read_inbox",
    "same_post",
    "student_names",
    "wilson",
]
