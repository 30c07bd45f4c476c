"""The corrections file: a user's own verdicts, one sentence a row. See docs/corrections.md.

Version 1 had no `needs`, `remarks` or `column`, so one reader serves both versions.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from subjx.errors import InputError
from subjx.formats.options import Notify, ReadOptions, ignore
from subjx.formats.post import Post
from subjx.formats.reading import read_posts
from subjx.formats.rows.cells import cell_text, typed_text
from subjx.formats.rows.columns import MissingColumnError, name_key
from subjx.results import Label, Need, Polarity, RemarkKind

Name = TypeVar("Name")

MAX_CORRECTIONS = 100_000
VERDICT_FIELDS = ("label", "polarity", "needs", "remarks")

# Each value with the Chinese word that a user may type for it.
_LABELS: dict[Label, str] = {"subjective": "主观", "objective": "客观"}
_POLARITIES: dict[Polarity, str] = {"positive": "正面", "negative": "负面", "neutral": "中性"}
_NEEDS: dict[Need, str] = {"question": "提问", "confusion": "困惑", "trouble": "故障"}
_KINDS: dict[RemarkKind, str] = {"praise": "表扬", "complaint": "批评", "request": "建议"}
SPELLINGS: Mapping[str, Mapping[Any, str]] = {
    "label": _LABELS,
    "polarity": _POLARITIES,
    "need": _NEEDS,
    "kind": _KINDS,
}
_NONE = ("none", "无", "無")
_BETWEEN_NEEDS = re.compile(r"[\s,;，；、]+")
_BETWEEN_REMARKS = re.compile(r"[;；\r\n]")
_REMARK = re.compile(r"([^:：]*)[:：]?(?:([^|]*)\|)?(.*)")


class CorrectedRemark(NamedTuple):
    theme: str
    kind: RemarkKind
    target: str | None = None
    words: str | None = None


class Correction(NamedTuple):
    """None stands for a field that the user did not check."""

    text: str
    label: Label | None = None
    polarity: Polarity | None = None
    needs: tuple[Need, ...] | None = None
    remarks: tuple[CorrectedRemark, ...] | None = None
    column: str = ""
    """The survey question under which it holds; empty for any."""
    id: str = ""
    sentence: str = ""
    row: int = 0
    """Its row in the file."""


def read_corrections(path: str | os.PathLike[str], notify: Notify = ignore) -> list[Correction]:
    """The rows that correct something, from the file as any spreadsheet may have saved it."""
    corrections: list[Correction] = []
    blank = 0
    for post in _rows(path):
        cells = {name_key(name): _typed(value) for name, value in post.fields.items()}
        if not cells.keys() & VERDICT_FIELDS:
            raise _not_corrections(path)
        try:
            correction = _correction(cells, post.row)
        except InputError as error:
            raise InputError(f"{post.source}, row {post.row}: {error}") from error
        if correction:
            corrections.append(correction)
        else:
            blank += any(cells.values())
        if len(corrections) + blank > MAX_CORRECTIONS:
            raise InputError(
                f"{path} has more than {MAX_CORRECTIONS:,} rows: keep only those that you changed, "
                "or give it to `subjx train`."
            )
    if blank:
        notify(f"{path}: passed over {blank:,} row(s) with no text or no verdict.")
    return corrections


def parse_needs(cell: str) -> tuple[Need, ...] | None:
    """`question trouble`, or `none`. An empty cell gives None."""
    words = list(filter(None, _BETWEEN_NEEDS.split(cell)))
    named = {_named(word, _NEEDS, "need") for word in words if word.lower() not in _NONE}
    return tuple(need for need in _NEEDS if need in named) if words else None


def parse_remarks(cell: str) -> tuple[CorrectedRemark, ...] | None:
    """`pace complaint: 语速|太快; subtitles request`, or `none`. An empty cell gives None."""
    parts = [part.strip() for part in _BETWEEN_REMARKS.split(cell) if part.strip()]
    return tuple(_remark(part) for part in parts if part.lower() not in _NONE) if parts else None


def _rows(path: str | os.PathLike[str]) -> Iterable[Post]:
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder: give one corrections file.")
    try:
        yield from read_posts(path, ReadOptions(columns=("text",), markup="plain"))
    except MissingColumnError as error:
        raise _not_corrections(path) from error


def _not_corrections(path: str | os.PathLike[str]) -> InputError:
    return InputError(
        f"{path} is not a corrections file: it needs a column named text, and one named label, "
        "polarity, needs or remarks."
    )


def _typed(value: Any) -> str:
    return typed_text(cell_text(value)).strip()


def _correction(cells: Mapping[str, str], row: int) -> Correction | None:
    def cell(name: str, parse: Callable[[str], Any] = str) -> Any:
        return parse(cells[name]) if cells.get(name) else None

    # Rows may have been copied from the output of `subjx tag`, where `skipped` is no verdict.
    label = cell(
        "label", lambda word: None if word == "skipped" else _named(word, _LABELS, "label")
    )
    polarity = cell("polarity", lambda word: _named(word, _POLARITIES, "polarity"))
    if label == "objective":
        polarity = None
    elif polarity:
        label = "subjective"
    verdict = (label, polarity, cell("needs", parse_needs), cell("remarks", parse_remarks))
    if not cells.get("text") or verdict == (None, None, None, None):
        return None
    column, id_, sentence = (cells.get(name, "") for name in ("column", "id", "sentence"))
    return Correction(cells["text"], *verdict, column, id_, sentence, row)


def _remark(text: str) -> CorrectedRemark:
    match = _REMARK.match(text)
    assert match
    head, target, words = (part.strip() for part in match.groups(""))
    *theme, kind = head.split() or [""]
    if not theme:
        raise InputError(f"write the remark {text!r} as a theme and a kind, such as `pace praise`.")
    return CorrectedRemark(
        " ".join(theme), _named(kind, _KINDS, "kind of remark"), target or None, words or None
    )


def _named(word: str, names: Mapping[Name, str], what: str) -> Name:
    for name, chinese in names.items():
        if name_key(word) in (name, chinese):
            return name
    raise InputError(f"{word[:40]!r} is not a {what}: write one of {', '.join(map(str, names))}.")
