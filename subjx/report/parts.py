"""Masks a draft, and writes it as a part of the page's data."""

import json
import pickle
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import orjson

from subjx.findings import Masker
from subjx.formats.corrections import Correction
from subjx.job.matching import locate
from subjx.report.sentences import Draft

_PHRASE_REACH = 40

Cut = Callable[[int, int], str]
"""Gives a stretch of one text, masked."""


class Part(NamedTuple):
    json: bytes
    corrections: list[dict[str, Any]]
    personal: list[str]
    """The texts in which something was masked, to be counted."""
    questions: list[str]
    unmasked: list[str | None]
    """For `OldLabels`: each sentence that version 0.1 had."""


def make_part(masker: Masker | None, questions: Mapping[str, int], content: bytes) -> Part:
    """The page gets texts and not offsets into posts, because masking changes their length."""
    draft: Draft = pickle.loads(content)
    places = list(zip(draft.sources, draft.starts, draft.ends, strict=True))
    plain = [source[start:end] for source, start, end in places]
    texts, gaps = plain.copy(), [""] * len(places)
    personal: dict[str, None] = {}
    last, done, is_personal, first_remark = None, 0, False, 0
    for row, (source, start, end) in enumerate(places):
        if source is not last:
            is_personal = bool(masker and masker.spans(source))
        elif source[done:start].isspace():
            gaps[row] = source[done:start]
        remarks = draft.sentences["remarks"][row]
        if masker and is_personal:
            personal[source] = None
            texts[row] = masker.mask(source, start, end)
            if texts[row] != plain[row]:
                _forget_details(draft, row, texts[row])
            for remark in range(first_remark, first_remark + remarks):
                _mask_remark(draft.remarks, remark, source, start, partial(masker.mask, source))
        last, done, first_remark = source, end, first_remark + remarks

    asked = [questions.get(question, -1) for question in draft.questions]
    sentences = draft.sentences | {"question": asked, "gap": gaps, "text": texts}
    corrections = [
        correction_row(correction._replace(id=""), *places[row], masker)
        for row, correction in draft.corrections.items()
    ]
    return Part(
        as_json({"sentences": sentences, "remarks": draft.remarks, "others": draft.others}),
        corrections,
        list(personal),
        draft.questions,
        [text if had else None for text, had in zip(plain, draft.in_first_release, strict=True)],
    )


def _forget_details(draft: Draft, row: int, masked: str) -> None:
    cues = draft.sentences["cues"]
    cues[row] = "\n".join(cue for cue in cues[row].split("\n") if cue in masked)
    # What another field has taken from the sentence cannot be known.
    for column in draft.others.values():
        column[row] = ""


def _mask_remark(remarks: dict[str, list[Any]], at: int, source: str, start: int, cut: Cut) -> None:
    """`start` is that of the remark's sentence."""
    first, last = start + remarks["start"][at], start + remarks["end"][at]
    words, end = cut(first, last), len(cut(start, last))
    if target := remarks["target"][at]:
        found = source.find(target, start)
        found = found if found >= 0 else source.find(target)
        target = cut(found, found + len(target)) if found >= 0 else ""
    # A phrase may take in the clause around the words, and its key spells all of that out.
    around = cut(max(0, first - _PHRASE_REACH), min(len(source), last + _PHRASE_REACH))
    wording = remarks["wording"][at]
    is_intact = (words, target) == (source[first:last], remarks["target"][at])
    if wording and not (is_intact and wording.removeprefix(target) in around):
        remarks["phrase"][at] = remarks["wording"][at] = (
            words if target in words else target + words
        )
    remarks["start"][at], remarks["end"][at], remarks["target"][at] = end - len(words), end, target


def correction_row(
    correction: Correction, source: str, start: int, end: int, masker: Masker | None
) -> dict[str, Any]:
    """A correction of the sentence `source[start:end]`, as the page holds it."""

    def cut(first: int, last: int) -> str:
        first, last = start + first, start + last
        return masker.mask(source, first, last) if masker else source[first:last]

    def stretch(words: str | None) -> str | None:
        span = locate(words, source[start:end]) if words else None
        return cut(*span) if span else None

    remarks = correction.remarks and [
        {**remark._asdict(), "target": stretch(remark.target), "words": stretch(remark.words)}
        for remark in correction.remarks
    ]
    return {**correction._asdict(), "text": cut(0, end - start), "remarks": remarks}


def compact_json(value: Any) -> bytes:
    try:
        return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)
    except orjson.JSONEncodeError:
        # A lone surrogate, which becomes its JSON escape.
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        return text.encode(errors="backslashreplace")


def as_json(value: Any) -> bytes:
    """With no "<" left in it, nothing in the data can end its element."""
    return compact_json(value).replace(b"<", b"\\u003c")
