"""The sentences that a system got wrong, each with the evidence that misled it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from subjx.evaluation.gold import Gold, GoldRow, Marks
from subjx.evaluation.gold.standards import Answer
from subjx.evaluation.scores import Prediction
from subjx.evaluation.systems import System
from subjx.results import NEEDS, POLARITIES, Explanation
from subjx.tagger import Tagger

COLUMNS = (
    *("error", "id", "text", "gold", "gold_polarity", "predicted", "predicted_polarity"),
    *("probability", "evidence", "topic", "file", "row"),
)
TERMINAL_COLUMNS = ("error", "id", "probability", "text", "evidence")
_KINDS = (
    *("false positive", "false negative", "wrong polarity"),
    *("false remark", "missed remark", "false need", "missed need"),
)
_ENTRIES_SHOWN = 6


def list_mistakes(gold: Gold, system: System) -> dict[str, list[Any]]:
    """One list for each of COLUMNS. The mistakes come by kind, the most confident first."""
    records: list[dict[str, Any]] = []
    no_model: Sequence[tuple[Tagger | None, Sequence[int]]] = [(None, range(len(gold.scored)))]
    for tagger, positions in system.taggers or no_model:
        for position in positions:
            row, found = gold.scored[position], system.predictions[position]
            place = {"id": row.id, "text": row.text, "topic": row.topic}
            place |= {"file": row.source, "row": row.row}
            if "label" in system.gives and (mistake := _label_mistake(row, found, tagger)):
                records.append(place | mistake)
            if "remarks" in system.gives:
                records += [place | each for each in _mark_mistakes(system.gold_marks(row), found)]
    records.sort(key=lambda each: (_KINDS.index(each["error"]), -_confidence(each)))
    return {name: [record.get(name) for record in records] for name in COLUMNS}


def _label_mistake(row: GoldRow, found: Prediction, tagger: Tagger | None) -> dict[str, Any] | None:
    if not row.answer or not (kind := _kind(row.answer, found)):
        return None
    explained = tagger.explain(row.text, split=False, question=row.question)[0] if tagger else None
    return {
        "error": kind,
        "gold": "subjective" if row.answer.subjective else "objective",
        "gold_polarity": row.answer.polarity,
        "predicted": found.label,
        "predicted_polarity": found.polarity,
        "probability": found.probability,
        "evidence": _evidence(explained, kind, row.answer) if explained else None,
    }


def _mark_mistakes(marks: Marks, found: Prediction) -> Iterator[dict[str, Any]]:
    """A remark's evidence is its words. Gold that has only kinds is matched by kind."""
    right: dict[str, str] = dict.fromkeys(marks.kinds or (), "")
    if marks.remarks is not None:
        right = {f"{each.theme} {each.kind}": each.words for each in marks.remarks}
    if marks.kinds is not None:
        given = {
            each.kind if marks.remarks is None else f"{each.theme} {each.kind}": each
            for each in found.remarks
        }
        sides = {"gold": "; ".join(right), "predicted": "; ".join(given)}
        for name, each in given.items():
            if name not in right:
                said = {"probability": each.probability, "evidence": f"{name}: {each.words}"}
                yield {"error": "false remark", **sides, **said}
        for name, words in right.items():
            if name not in given:
                evidence = f"{name}: {words}" if words else name
                yield {"error": "missed remark", **sides, "evidence": evidence}
    if marks.needs is not None:
        sides = {"gold": " ".join(marks.needs), "predicted": " ".join(found.needs)}
        for need in NEEDS:
            if (need in marks.needs) != (need in found.needs):
                error = "false need" if need in found.needs else "missed need"
                yield {"error": error, **sides, "evidence": need}


def _kind(answer: Answer, found: Prediction) -> str | None:
    if answer.subjective != found.subjective:
        return "false negative" if answer.subjective else "false positive"
    if answer.polarity and found.polarity and answer.polarity != found.polarity:
        return "wrong polarity"
    return None


def _confidence(mistake: dict[str, Any]) -> float:
    if (probability := mistake.get("probability")) is None:
        return 0.0
    return float(probability if mistake["error"] == "false remark" else abs(probability - 0.5))


def _evidence(explanation: Explanation, kind: str, answer: Answer) -> str:
    """The weightiest entries. For a wrong polarity, a weight favours it over the right one."""
    weights: defaultdict[str, float] = defaultdict(float)
    for each in explanation.evidence:
        weight = each.weight
        if kind == "wrong polarity":
            sides = dict(zip(POLARITIES, each.polarity_weights, strict=False))
            weight = sum(
                sign * sides.get(side, 0.0)
                for side, sign in ((explanation.verdict.polarity, 1), (answer.polarity, -1))
                if side
            )
        quoted = (
            f" [{each.text}]"
            if each.text and each.text not in each.entry.replace(" + ", "")
            else ""
        )
        weights[f"{each.kind}: {each.entry}{quoted}"] += weight
    heaviest = sorted(weights.items(), key=lambda pair: -abs(pair[1]))[:_ENTRIES_SHOWN]
    return "; ".join(f"{entry} {weight:+.2f}" for entry, weight in heaviest)
