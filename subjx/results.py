"""The record. A field of `Sentence` reaches every writer, the API and the report from here."""

from collections import namedtuple
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

Label = Literal["subjective", "objective", "skipped"]
Polarity = Literal["positive", "negative", "neutral"]
Intensity = Literal["low", "medium", "high"]
Need = Literal["question", "confusion", "trouble"]
RemarkKind = Literal["praise", "complaint", "request"]

METHODS = ("joint", "rule1", "rule2", "rule3", "rule3-both", "patterns", "baseline")
SEGMENTERS = ("rjieba", "jieba")
POLARITIES: tuple[Polarity, ...] = ("positive", "negative", "neutral")
INTENSITIES: tuple[Intensity, ...] = ("low", "medium", "high")
NEEDS: tuple[Need, ...] = ("question", "confusion", "trouble")
REMARK_KINDS: tuple[RemarkKind, ...] = ("praise", "complaint", "request")


# Without slots, since orjson writes it several times faster so.
@dataclass
class Remark:
    """One thing that a sentence praises, criticises or asks for. `words` is `post[start:end]`."""

    theme: str
    kind: RemarkKind
    target: str | None
    """The words that name the thing judged, if the sentence names it."""
    words: str
    start: int
    end: int
    probability: float
    """That the theme and the kind are both right."""


class Sentence(NamedTuple):
    """The verdict on one sentence. `text` is `post[start:end]`, and `sentence` counts from 1.

    A title is sentence 0, and its offsets point into the title.
    """

    sentence: int
    text: str
    start: int
    end: int
    label: Label
    probability: float | None
    polarity: Polarity | None
    intensity: Intensity | None
    cues: list[str]
    """The few words that weighed most, strongest first, spelled as in `text`."""
    needs: list[Need]
    remarks: list[Remark]


# A batch's verdicts as columns: `post`, the position of each sentence's post in the batch, and
# a list for each field of Sentence. Its fields are not known to the type checker.
if TYPE_CHECKING:
    Verdicts = Any
else:
    Verdicts = namedtuple("Verdicts", ["post", *Sentence._fields])


def no_verdicts() -> Verdicts:
    """Empty columns to fill."""
    return Verdicts(*[[] for _ in Verdicts._fields])


class Frame(NamedTuple):
    """What is known of a post besides its text."""

    title: str = ""
    """A title to judge with it."""
    question: str = ""
    """The survey question that it answers."""
    unjudged: Sequence[tuple[int, int]] = ()
    """The start and end of each piece of code or quotation in it, in order."""


class Judged(NamedTuple):
    """A batch of posts, judged."""

    verdicts: Verdicts
    urgency: list[float | None]
    """For each post, the probability that staff should respond; None if nothing was judged."""


class Evidence(NamedTuple):
    """One model entry or rule that a sentence matched."""

    kind: str
    entry: str
    text: str
    """The part of the sentence that matched; empty for an entry about the whole sentence."""
    weight: float
    """What it adds to the score."""
    polarity_weights: tuple[float, ...] = ()
    """What it adds to the positive, negative and neutral scores."""


class Reason(NamedTuple):
    """Why a kind of remark, a theme, a need or an urgency is as likely as it is."""

    subject: str
    """The kind, theme or need, or `urgency`."""
    clause: str
    """Empty for what is said of a whole sentence or post."""
    score: float
    """The sum of the weights of `evidence`."""
    probability: float
    evidence: list[Evidence]


class Explanation(NamedTuple):
    """A verdict with all that is behind it: the weights of `evidence` add up to `score`."""

    verdict: Sentence
    words: list[tuple[str, str]]
    """The normalised words with their Jieba tags."""
    evidence: list[Evidence]
    score: float
    threshold: float
    """The score at which a sentence becomes subjective."""
    reasons: Sequence[Reason] = ()
    """For its remarks and needs."""
    urgency: Reason | None = None
    """For its whole post."""
