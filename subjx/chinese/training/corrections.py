"""The labels that a model keeps for single sentences, whatever its weights make of them."""

from collections.abc import Sequence

from subjx.chinese.analysis import Analyser
from subjx.chinese.model import Model
from subjx.chinese.privacy import sentence_digests
from subjx.chinese.training.corpus import labelled, teaching_remarks
from subjx.chinese.training.example import Example


def label_of(example: Example) -> str:
    return (example.polarity or "subjective") if example.subjective else "objective"


def digests_of(model: Model, examples: Sequence[Example]) -> list[int]:
    texts = [example.text for example in examples]
    return sentence_digests(Analyser(model.knowledge).analyse(texts)).tolist() if texts else []


def conflicts(model: Model, examples: Sequence[Example]) -> list[tuple[Example, Example]]:
    """Each example that a later one contradicts, with the later one."""
    digests = digests_of(model, examples)
    last = dict(zip(digests, examples, strict=True))
    return [
        (example, later)
        for example, later in zip(examples, map(last.__getitem__, digests), strict=True)
        if example.subjective != later.subjective
        or (example.polarity and later.polarity and example.polarity != later.polarity)
    ]


def labels_lost(old: Model, start: Model | None, examples: Sequence[Example]) -> int:
    """How many of the labels in `old` are in neither `start` nor `examples`."""
    given = set(digests_of(old, labelled(examples))) | set(
        start.weights.corrections if start else ()
    )
    remarked = teaching_remarks(examples)
    lost_remarks = _remarked(old) - _remarked(start) - set(digests_of(old, remarked))
    return len(old.weights.corrections.keys() - given | lost_remarks)


def _remarked(model: Model | None) -> set[int]:
    """The digests of the sentences whose remarks or needs it keeps."""
    keys = model.remarks.content["corrections"] if model and model.remarks else ()
    return {int(key.partition(" ")[0]) for key in keys}
