"""A labelled sentence to learn from."""

from typing import NamedTuple

from subjx.results import Need, Polarity, RemarkKind


class GoldRemark(NamedTuple):
    """A remark as a labeller gives it: the target and words are copied from the sentence."""

    theme: str
    kind: RemarkKind
    target: str | None = None
    words: str = ""
    """Empty where the labeller did not say which words carry it."""


class Example(NamedTuple):
    text: str
    subjective: bool | None
    """None where only its needs or remarks were labelled."""
    polarity: Polarity | None = None
    group: str | None = None
    """The topic or document. Held-out folds keep a group together."""
    weight: float = 1.0
    needs: tuple[Need, ...] | None = None
    """None where they were not labelled; the same holds for `remarks`."""
    remarks: tuple[GoldRemark, ...] | None = None
    question: str = ""
    """The survey question that it answers."""


class Hint(NamedTuple):
    """Extra training text, such as a teacher model's. It has no say in calibration."""

    text: str
    probabilities: tuple[float, ...]
    """Of objective, positive, negative and neutral."""
    weight: float = 1.0
    group: str | None = None
    polarity_weight: float = 1.0
