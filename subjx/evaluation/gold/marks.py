"""The columns of a gold file that hold needs, remarks, triage and targets."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

import orjson

from subjx.chinese.training.example import GoldRemark
from subjx.errors import InputError
from subjx.evaluation.gold.labels import polarity_meanings, spelling, unknown_polarity
from subjx.evaluation.gold.rows import UNMARKED, Marks, Target
from subjx.formats.corrections import parse_needs, parse_remarks
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.columns import find_column
from subjx.results import NEEDS, REMARK_KINDS, Need, RemarkKind

Choice = TypeVar("Choice", bound=str)

_TARGET_WORD = re.compile(r"target_word(_?\d+)?", re.IGNORECASE)
_TARGET_PARTS = ("word", "begin", "polarity")
_SIDES = polarity_meanings((), {})
_YES_OR_NO = dict.fromkeys(["true", "yes", "y", "1", "是"], True)
_YES_OR_NO |= dict.fromkeys(["false", "no", "n", "0", "否"], False)
_LIKELY = 0.5
"""Where a model gave the gold a probability in place of a label, the cut between no and yes."""


class MarkColumns:
    def __init__(self, names: Sequence[str]) -> None:
        self._needs, self._remarks, self._kinds, self._needs_reply = (
            find_column(names, name) for name in ("needs", "remarks", "remark_kinds", "needs_reply")
        )
        self._targets = [
            [find_column(names, f"target_{part}{found[1] or ''}") for part in _TARGET_PARTS]
            for found in filter(None, map(_TARGET_WORD.fullmatch, names))
        ]
        self.has_targets = bool(self._targets)
        self.has_remarks_or_needs = bool(self._needs or self._remarks)
        self.found = any([self.has_remarks_or_needs, self._kinds, self._needs_reply, self._targets])

    def read(self, post: Post) -> Marks:
        if not self.found:
            return UNMARKED
        cell: Mapping[Any, Any] = post.fields
        try:
            remarks = _remarks(_listed(cell.get(self._remarks)), post.text)
            kinds = _kinds(_listed(cell.get(self._kinds)))
            if kinds is None and remarks is not None:
                kinds = tuple(dict.fromkeys(remark.kind for remark in remarks))
            return Marks(
                _needs(_listed(cell.get(self._needs))),
                remarks,
                kinds,
                _yes_or_no(cell.get(self._needs_reply)),
                tuple(self._read_targets(post)) or None,
            )
        except InputError as error:
            raise InputError(f"{post.source}, row {post.row}: {error}") from error

    def _read_targets(self, post: Post) -> Iterator[Target]:
        """NLPCC's offsets point into the whole post, and include the last character."""
        for columns in self._targets:
            word, begin, side = (cell_text(post.fields.get(name or "")) for name in columns)
            if not word.strip():
                continue
            if spelling(side) not in _SIDES:
                raise unknown_polarity(f"the target {word!r:.40}", side)
            start = int(begin) if begin.strip().isdecimal() and len(begin) < 10 else -1
            if start < 0 or not ("offset" in post.fields or post.text.startswith(word, start)):
                # A table holds no whole post, so its target may stand nowhere.
                found = post.text.find(word)
                start = found + post.fields.get("offset", 0) if found >= 0 else -len(word)
            yield Target(start, start + len(word), _SIDES[spelling(side)])


def _listed(cell: Any) -> Any:
    """A list that was saved in a table as JSON is a list again."""
    if not (isinstance(cell, str) and cell.startswith("[")):
        return cell
    try:
        return orjson.loads(cell if '"' in cell else cell.replace("'", '"'))
    except orjson.JSONDecodeError:
        return cell


def _needs(cell: Any) -> tuple[Need, ...] | None:
    if isinstance(cell, dict):
        cell = [need for need, probability in cell.items() if _is_likely(probability)]
    if isinstance(cell, list):
        return tuple(_one_of(NEEDS, each, "need") for each in cell)
    return parse_needs(cell_text(cell))


def _kinds(cell: Any) -> tuple[RemarkKind, ...] | None:
    if not isinstance(cell, list):
        if not (text := spelling(cell)):
            return None
        cell = [] if text in ("none", "无") else re.findall(r"\w+", text)
    return tuple(_one_of(REMARK_KINDS, each, "kind") for each in cell)


def _remarks(cell: Any, text: str) -> tuple[GoldRemark, ...] | None:
    if not isinstance(cell, list):
        parsed = parse_remarks(cell_text(cell))
        if parsed is None:
            return None
        return tuple(GoldRemark(r.theme, r.kind, r.target or None, r.words or "") for r in parsed)
    if not all(isinstance(each, dict) and each.get("theme") for each in cell):
        raise InputError("each of the remarks must be an object with a theme and a kind.")
    return tuple(_remark(each, text) for each in cell if _is_likely(each.get("p", 1)))


def _remark(given: Mapping[str, Any], text: str) -> GoldRemark:
    start, end = given.get("start"), given.get("end")
    placed = text[start:end] if isinstance(start, int) and isinstance(end, int) else ""
    return GoldRemark(
        cell_text(given["theme"]).strip(),
        _one_of(REMARK_KINDS, given.get("kind"), "kind"),
        cell_text(given.get("target")) or None,
        cell_text(given.get("words")) or placed,
    )


def _is_likely(probability: Any) -> bool:
    if not isinstance(probability, int | float):
        raise InputError(f"{probability!r:.40} is not a probability; write a number.")
    return probability >= _LIKELY


def _one_of(choices: tuple[Choice, ...], value: Any, what: str) -> Choice:
    for choice in choices:
        if spelling(value) == choice:
            return choice
    raise InputError(f"the {what} {value!r:.40} is unknown; write {', '.join(choices)}.")


def _yes_or_no(cell: Any) -> bool | None:
    if (text := spelling(cell)) and text not in _YES_OR_NO:
        raise InputError(f"needs_reply is {cell!r:.40}; write true or false.")
    return _YES_OR_NO.get(text)
