"""Knowing subjx's own results, which a run must not take for posts."""

import codecs
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

_START_BYTES = 1 << 16
# Fields that only subjx's records have together: sentences, sums, findings, the inbox, and the
# English measures. A table for the terminal has its own headings for sentences.
_SIGNATURES = [
    set(fields.split())
    for fields in (
        "sentence start end label probability",
        "id # text label prob",
        "posts sentences opinion praise complaint",
        "theme kind posts share",
        "id thread urgency needs",
        "id fw:a fw:the",
        "words adjective adverb f_score",
    )
]
_CORRECTIONS = re.compile(r"id,sentence,text,label,polarity\b")
_RUN_LINE = re.compile(r"[^\t]*\tsubjx\t[^\t]*\t\d+\t[YN]\b")
# How the findings and the inbox start when they are written for people, in either language.
_LISTING = re.compile(
    r"\w+  [\d,]+(/| of )[\d,]+(条，| posts, )[\d.]+% \("
    r"|1\. (.+\n){1,4} +(urgency |紧急程度)\d+%"
)
_FIELD_LINE = re.compile(r"^([\w#]+)(?:  |$)", re.MULTILINE)
_JSON_KEY = re.compile(r'(?<!\\)"([\w:]+)": ?')
_SHEET_PARTS = ("xl/sharedStrings.xml", "xl/worksheets/sheet1.xml")


def is_result(path: Path) -> bool:
    """Whether a file starts with the fields of a result. One that cannot be read does not."""
    with suppress(OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error):
        with path.open("rb") as file:
            start = file.read(_START_BYTES)
        if start.startswith(b"PK"):
            return _has_signature(_first_strings(path))
        if start.startswith(b"\x1f\x8b"):
            start = zlib.decompressobj(31).decompress(start, _START_BYTES)
        text = start.removeprefix(codecs.BOM_UTF8).decode(errors="replace")
        if text.lstrip().startswith(("{", "[")):
            return _has_signature(_JSON_KEY.findall(text.partition("}\n")[0][:20_000]))
        heading = text.partition("\n")[0]
        if _CORRECTIONS.match(heading) or _RUN_LINE.match(heading) or _LISTING.match(text):
            return True
        # A table that would be too wide has a line for each field instead.
        listed = _FIELD_LINE.findall(text.partition("\n\n")[0])
        return _has_signature(re.findall(r"[\w:#]+", heading)) or _has_signature(listed)
    return False


def _has_signature(fields: list[str]) -> bool:
    return any(map(set(fields).issuperset, _SIGNATURES))


def _first_strings(path: Path) -> list[str]:
    with zipfile.ZipFile(path) as book:
        parts = [
            book.open(name).read(_START_BYTES) for name in _SHEET_PARTS if name in book.namelist()
        ]
    return re.findall(r"<t>([\w:]+)</t>", b"".join(parts).decode(errors="replace"))
