"""A batch of verdicts as columns, still unmasked. This runs where the batch is judged."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from subjx.findings import Call, calls, phrase_of
from subjx.findings.quotes import fitness
from subjx.formats.corrections import Correction
from subjx.formats.rows.cells import cell_text
from subjx.job import JudgedBatch
from subjx.job.correcting import Corrections
from subjx.report.selection import Held, Selection
from subjx.results import INTENSITIES, NEEDS, POLARITIES, REMARK_KINDS, Verdicts

LABELS = ("objective", *POLARITIES, "skipped", "unjudged", "unanswered")
"""An opinion goes by its polarity. `unjudged` is code or a quotation."""
LEVELS = (None, *INTENSITIES)
REMARK_COLUMNS = ("theme", "kind", "probability", "start", "end", "target", "phrase", "wording")

# Any other field of the record is shown on the sentence's card, as text.
_WITH_A_VIEW = {"post", "sentence", "text", "start", "end", "label", "probability", "polarity"}
_WITH_A_VIEW |= {"intensity", "cues", "needs", "remarks"}
_LABEL_CODES = {label: code for code, label in enumerate(LABELS)}
_LEVEL_CODES = {level: code for code, level in enumerate(LEVELS)}
_NEED_BITS = {need: 1 << bit for bit, need in enumerate(NEEDS)}
_KIND_CODES = {kind: code for code, kind in enumerate(REMARK_KINDS)}


@dataclass
class Draft:
    """A batch's part of the page, waiting for the last author's name so that it can be masked."""

    sources: list[str]
    """For each sentence, the whole cell or title that it is cut from; empty if that is withheld."""
    starts: list[int]
    ends: list[int]
    questions: list[str]
    in_first_release: list[bool]
    """Whether version 0.1 had the sentence, as it had no titles and no code."""
    sentences: dict[str, list[Any]]
    others: dict[str, list[str]]
    remarks: dict[str, list[Any]]
    """In the order of their sentences, into which their offsets point."""
    corrections: dict[int, Correction]


class Judgement(NamedTuple):
    """What comes back from a batch. The lists have an entry for each cell."""

    draft: bytes
    """Pickled, so that the calling process need only store it."""
    held: list[Held]
    sentences: list[int]
    urgency: list[float]
    calls: list[Call | None]


def judgement(themes: Sequence[str], selection: Selection, judged: JudgedBatch) -> Judgement:
    batch, verdicts, matched = judged.posts, judged.verdicts, judged.matched
    held = [Held.WHOLE] * len(batch.texts)
    if not selection.takes_all:
        held = list(map(selection.held, batch.facts["time"], batch.facts["staff"]))
        rows = [row for row, cell in enumerate(verdicts.post) if held[cell] is not Held.NOTHING]
        verdicts = Verdicts(*([column[row] for row in rows] for column in verdicts))
        matched = {at: matched[row] for at, row in enumerate(rows) if row in matched}
    draft = _draft(themes, judged._replace(verdicts=verdicts, matched=matched), held)
    sentences = [0] * len(held)
    for cell in verdicts.post:
        sentences[cell] += 1
    content, urgency = pickle.dumps(draft), [value or 0 for value in judged.urgency]
    # The page applies corrections itself, but faults are grouped here.
    Corrections.apply(judged)
    return Judgement(content, held, sentences, urgency, calls(batch.texts, judged))


def _draft(themes: Sequence[str], judged: JudgedBatch, held: Sequence[Held]) -> Draft:
    batch, verdicts = judged.posts, judged.verdicts
    frames = [batch.frames[cell] for cell in verdicts.post]
    draft = Draft(
        [batch.texts[cell] for cell in verdicts.post],
        verdicts.start,
        verdicts.end,
        [frame.question for frame in frames],
        [True] * len(frames),
        _sentence_columns(verdicts),
        {
            name: list(map(_as_text, getattr(verdicts, name)))
            for name in verdicts._fields
            if name not in _WITH_A_VIEW
        },
        {},
        judged.matched,
    )
    for row, frame in enumerate(frames):
        if frame.title and verdicts.sentence[row] == 0:
            draft.sources[row], draft.in_first_release[row] = frame.title, False
        elif frame.unjudged and any(a <= verdicts.start[row] < b for a, b in frame.unjudged):
            no_answer = batch.facts["no_answer"][verdicts.post[row]]
            draft.sentences["label"][row] = _LABEL_CODES["unanswered" if no_answer else "unjudged"]
            draft.in_first_release[row] = no_answer
    for row, cell in enumerate(verdicts.post if Held.COUNTS in held else ()):
        # A corrected sentence keeps its text, by which the page applies the correction.
        if held[cell] is Held.COUNTS and row not in judged.matched:
            draft.sources[row] = draft.sentences["cues"][row] = ""
            for column in draft.others.values():
                column[row] = ""
    draft.remarks = _remark_columns(themes, verdicts, draft.sources)
    return draft


def _sentence_columns(verdicts: Verdicts) -> dict[str, list[Any]]:
    return {
        "number": verdicts.sentence,
        "label": [
            _LABEL_CODES[(polarity or "neutral") if label == "subjective" else label]
            for label, polarity in zip(verdicts.label, verdicts.polarity, strict=True)
        ],
        "probability": [share and round(1000 * share) for share in verdicts.probability],
        "intensity": list(map(_LEVEL_CODES.__getitem__, verdicts.intensity)),
        "cues": list(map("\n".join, verdicts.cues)),
        "needs": [sum(map(_NEED_BITS.__getitem__, own)) if own else 0 for own in verdicts.needs],
        "remarks": list(map(len, verdicts.remarks)),
        "fitness": [
            round(100 * fitness(text, remarks)) if remarks else 0
            for text, remarks in zip(verdicts.text, verdicts.remarks, strict=True)
        ],
    }


def _remark_columns(
    themes: Sequence[str], verdicts: Verdicts, sources: Sequence[str]
) -> dict[str, list[Any]]:
    codes = {theme: code for code, theme in enumerate(themes)}
    rows: list[tuple[Any, ...]] = []
    for remarks, source, start in zip(verdicts.remarks, sources, verdicts.start, strict=True):
        for remark in remarks:
            gist = codes[remark.theme], _KIND_CODES[remark.kind], round(100 * remark.probability)
            if source:
                place = remark.start - start, remark.end - start, remark.target or ""
                rows.append(gist + place + (phrase_of(remark, source) or ("", "")))
            else:
                rows.append((*gist, 0, 0, "", "", ""))
    return {name: [row[at] for row in rows] for at, name in enumerate(REMARK_COLUMNS)}


def _as_text(value: Any) -> str:
    return ", ".join(map(cell_text, value)) if isinstance(value, list) else cell_text(value)
