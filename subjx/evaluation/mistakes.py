"""The sentences that a system got wrong, each with the evidence that misled it."""

from collections import defaultdict
from typing import Any

from subjx.evaluation.gold import Gold
from subjx.evaluation.scores import Prediction
from subjx.evaluation.standards import Answer
from subjx.evaluation.systems import System
from subjx.results import POLARITIES, Explanation

COLUMNS = (
    *("error", "id", "text", "gold", "gold_polarity", "predicted", "predicted_polarity"),
    *("probability", "evidence", "topic", "file", "row"),
)
TERMINAL_COLUMNS = ("error", "id", "probability", "text", "evidence")
_KINDS = ("false positive", "false negative", "wrong polarity")
_ENTRIES_SHOWN = 6


def list_mistakes(gold: Gold, system: System) -> dict[str, list[Any]]:
    """One list for each of COLUMNS. The mistakes come by kind, the most confident first."""
    judges = {position: tagger for tagger, positions in system.taggers for position in positions}
    records: list[dict[str, Any]] = []
    for position, (answer, found) in enumerate(zip(gold.answers, system.predictions, strict=True)):
        if kind := _kind(answer, found):
            row, tagger = gold.scored[position], judges.get(position)
            explained = tagger.explain(row.post.text, split=False)[0] if tagger else None
            records.append(
                {
                    "error": kind,
                    "id": row.post.id,
                    "text": row.post.text,
                    "gold": "subjective" if answer.subjective else "objective",
                    "gold_polarity": answer.polarity,
                    "predicted": found.label,
                    "predicted_polarity": found.polarity,
                    "probability": found.probability,
                    "evidence": _evidence(explained, kind, answer) if explained else None,
                    "topic": row.topic,
                    "file": row.post.source,
                    "row": row.post.row,
                }
            )
    records.sort(key=lambda each: (_KINDS.index(each["error"]), -_confidence(each["probability"])))
    return {name: [record[name] for record in records] for name in COLUMNS}


def _kind(answer: Answer, found: Prediction) -> str | None:
    if answer.subjective != found.subjective:
        return "false negative" if answer.subjective else "false positive"
    if answer.polarity and found.polarity and answer.polarity != found.polarity:
        return "wrong polarity"
    return None


def _confidence(probability: float | None) -> float:
    return 0.0 if probability is None else abs(probability - 0.5)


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
