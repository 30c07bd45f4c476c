"""A batch of verdicts as the columns that the page reads. This runs where the batch is judged."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import orjson

from subjx.findings import Call, Masker, Phrase, calls, phrase_of
from subjx.findings.quotes import fitness
from subjx.formats.corrections import Correction
from subjx.formats.rows.cells import cell_text
from subjx.job import JudgedBatch
from subjx.job.correcting import Corrections
from subjx.job.matching import locate
from subjx.report.posts import Held, Selection
from subjx.results import INTENSITIES, NEEDS, POLARITIES, REMARK_KINDS, Remark, Verdicts

LABELS = ("objective", *POLARITIES, "skipped", "unjudged")
"""An opinion goes by its polarity. `unjudged` is code, a quotation or a non-answer."""
LEVELS = (None, *INTENSITIES)

# Any other field of the record is shown on the sentence's card, as text.
_WITH_A_VIEW = {"post", "sentence", "text", "start", "end", "label", "probability", "polarity"}
_WITH_A_VIEW |= {"intensity", "cues", "needs", "remarks"}
_LABEL_CODES = {label: code for code, label in enumerate(LABELS)}
_LEVEL_CODES = {level: code for code, level in enumerate(LEVELS)}
_NEED_BITS = {need: 1 << bit for bit, need in enumerate(NEEDS)}
_KIND_CODES = {kind: code for code, kind in enumerate(REMARK_KINDS)}

Cut = Callable[[int, int], str]
"""Gives a stretch of one text, masked."""


class Part(NamedTuple):
    """What a batch adds to the page."""

    json: bytes
    posts: list[int]
    """For each sentence, the position of its cell in the batch."""
    plain: list[str | None]
    """Each sentence unmasked, which goes no further than a digest; None for a title or code."""
    urgency: list[float | None]
    calls: list[Call | None]
    phrases: list[Phrase | None]
    """Of each remark."""
    corrections: list[dict[str, Any]]
    personal: list[str]
    """The texts in which something was masked, to be counted."""


@dataclass(frozen=True)
class PartMaker:
    themes: Sequence[str]
    questions: Mapping[str, int]
    selection: Selection
    masker: Masker | None

    @property
    def facts(self) -> tuple[str, ...]:
        """The attributes of `Post` that it needs."""
        return () if self.selection.takes_all else ("time", "staff")

    def __call__(self, judged: JudgedBatch) -> Part:
        batch, facts = judged.posts, judged.posts.facts
        held = [Held.WHOLE] * len(batch.texts)
        if self.facts:
            held = list(map(self.selection.of, facts["time"], facts["staff"]))
        rows = [row for row, at in enumerate(judged.verdicts.post) if held[at] is not Held.NOTHING]
        table = _Table(judged, rows, self)
        for at, row in enumerate(rows):
            # A corrected sentence keeps its text, by which the page applies the correction.
            is_shown = held[judged.verdicts.post[row]] is Held.WHOLE or row in judged.matched
            table.finish(at, judged.matched.get(row), is_shown)

        # The page applies corrections itself, but faults are grouped here.
        urgency = list(judged.urgency)
        content = as_json(table.columns())
        Corrections.apply(judged)
        return Part(
            content,
            table.verdicts.post,
            table.plain,
            urgency,
            calls(batch.texts, judged),
            table.phrases,
            table.corrections,
            list(table.personal),
        )


class _Table:
    """Texts and not offsets into posts, because masking changes their length."""

    def __init__(self, judged: JudgedBatch, rows: Sequence[int], maker: PartMaker) -> None:
        verdicts = judged.verdicts
        if len(rows) < len(verdicts.post):
            verdicts = Verdicts(*([column[row] for row in rows] for column in verdicts))
        self.verdicts, self._batch, self._maker = verdicts, judged.posts, maker
        self._theme_codes = {theme: code for code, theme in enumerate(maker.themes)}
        self.plain: list[str | None] = list(verdicts.text)
        self.phrases: list[Phrase | None] = []
        self.corrections: list[dict[str, Any]] = []
        self.personal: dict[str, None] = {}
        self._remarks: list[tuple[Any, ...]] = []
        self._text: list[str] = list(verdicts.text)
        self._gap = [""] * len(rows)
        self._cues = list(map("\n".join, verdicts.cues))
        self._label = [
            _LABEL_CODES[(polarity or "neutral") if label == "subjective" else label]
            for label, polarity in zip(verdicts.label, verdicts.polarity, strict=True)
        ]
        self._others = {
            name: list(map(_as_text, getattr(verdicts, name)))
            for name in verdicts._fields
            if name not in _WITH_A_VIEW
        }

    def finish(self, at: int, correction: Correction | None, is_shown: bool) -> None:
        """Do what depends on a sentence's post: its gap, its remarks' phrases, and masking."""
        verdicts, masker = self.verdicts, self._maker.masker
        post, start, remarks = verdicts.post[at], verdicts.start[at], verdicts.remarks[at]
        frame = self._batch.frames[post]
        in_title = verdicts.sentence[at] == 0 and bool(frame.title)
        text = frame.title if in_title else self._batch.texts[post]
        if in_title:
            self.plain[at] = None
        elif frame.unjudged and any(first <= start < last for first, last in frame.unjudged):
            self._label[at] = _LABEL_CODES["unjudged"]
            self.plain[at] = None
        if not is_shown:
            self._blank(at)
            return
        if at and verdicts.post[at - 1] == post and verdicts.sentence[at - 1]:
            self._gap[at] = text[verdicts.end[at - 1] : start]

        cut = None
        if masker and masker.spans(text):
            self.personal[text] = None
            cut = partial(masker.mask, text)
            self._mask(at, text, cut)
        for remark in remarks:
            phrase = phrase_of(remark, text)
            if cut:
                self._add_masked(remark, phrase, at, text, cut)
            else:
                self._add(remark, remark.target, remark.start - start, remark.end - start, phrase)
        if correction:
            whole = verdicts.text[at]
            within: Cut = lambda first, last: whole[first:last]  # noqa: E731
            if cut:
                within = lambda first, last: cut(start + first, start + last)  # noqa: E731
            self.corrections.append(correction_row(correction._replace(text=whole, id=""), within))

    def _blank(self, at: int) -> None:
        self._text[at] = self._cues[at] = ""
        for column in self._others.values():
            column[at] = ""
        for remark in self.verdicts.remarks[at]:
            self._add(remark, None, 0, 0, None)

    def _mask(self, at: int, text: str, cut: Cut) -> None:
        start, end = self.verdicts.start[at], self.verdicts.end[at]
        masked = self._text[at] = cut(start, end)
        if masked != self.verdicts.text[at]:
            self._cues[at] = "\n".join(cue for cue in self.verdicts.cues[at] if cue in masked)
            # What another field has taken from the sentence cannot be known.
            for column in self._others.values():
                column[at] = ""

    def _add_masked(
        self, remark: Remark, phrase: Phrase | None, at: int, text: str, cut: Cut
    ) -> None:
        start, target = self.verdicts.start[at], remark.target
        if target:
            found = text.find(target, start)
            found = found if found >= 0 else text.find(target)
            target = cut(found, found + len(target)) if found >= 0 else None
        words = cut(remark.start, remark.end)
        end = len(cut(start, remark.end))
        if phrase and (words, target) != (remark.words, remark.target):
            phrase = Phrase(phrase.key, words if not target or target in words else target + words)
        elif phrase and (found := text.find(phrase.wording, start)) >= 0:
            phrase = Phrase(phrase.key, cut(found, found + len(phrase.wording)))
        self._add(remark, target, end - len(words), end, phrase)

    def _add(
        self, remark: Remark, target: str | None, start: int, end: int, phrase: Phrase | None
    ) -> None:
        theme, kind = self._theme_codes[remark.theme], _KIND_CODES[remark.kind]
        self._remarks.append((theme, kind, target, start, end, round(100 * remark.probability)))
        self.phrases.append(phrase)

    def columns(self) -> dict[str, Any]:
        verdicts, questions = self.verdicts, self._maker.questions
        asked = [questions.get(frame.question, 0) for frame in self._batch.frames]
        names = ("theme", "kind", "target", "start", "end", "probability")
        remarks = list(zip(*self._remarks, strict=True)) or [()] * len(names)
        return {
            "sentences": {
                "number": verdicts.sentence,
                "question": [asked[post] for post in verdicts.post],
                "gap": self._gap,
                "text": self._text,
                "label": self._label,
                "probability": [p and round(1000 * p) / 10 for p in verdicts.probability],
                "intensity": [_LEVEL_CODES[level] for level in verdicts.intensity],
                "cues": self._cues,
                "needs": [sum(map(_NEED_BITS.__getitem__, needs)) for needs in verdicts.needs],
                "remarks": list(map(len, verdicts.remarks)),
                "fitness": [
                    round(100 * fitness(text, remarks)) if remarks else 0
                    for text, remarks in zip(self._text, verdicts.remarks, strict=True)
                ],
            },
            "remarks": dict(zip(names, remarks, strict=True)),
            "others": self._others,
        }


def correction_row(correction: Correction, cut: Cut) -> dict[str, Any]:
    """A correction as the page holds it. `cut` gives the stretches of its text."""

    def stretch(words: str | None) -> str | None:
        span = locate(words, correction.text) if words else None
        return cut(*span) if span else None

    remarks = correction.remarks and [
        {**remark._asdict(), "target": stretch(remark.target), "words": stretch(remark.words)}
        for remark in correction.remarks
    ]
    return {**correction._asdict(), "text": cut(0, len(correction.text)), "remarks": remarks}


def _as_text(value: Any) -> str:
    return ", ".join(map(cell_text, value)) if isinstance(value, list) else cell_text(value)


def as_json(value: Any) -> bytes:
    """With no "<" left in it, nothing in the data can end its element."""
    try:
        content = orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)
    except orjson.JSONEncodeError:
        # A lone surrogate, which becomes its JSON escape.
        content = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
    return content.replace(b"<", b"\\u003c")
