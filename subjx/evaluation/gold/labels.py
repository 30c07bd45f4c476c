"""Labels as people write them."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from subjx.errors import InputError
from subjx.results import Polarity


class Vote(NamedTuple):
    """What one annotator or system says about one sentence."""

    subjective: bool
    polarity: Polarity | None = None


Meanings = Mapping[str, Vote | None]
"""What each spelling of a label means. None is no label."""

_LABEL_EXAMPLES = "Y/N, 1/0, subjective/objective, 主观/客观, POS/NEG/NEU/OTHER or O/P/N/M"
_POLARITY_EXAMPLES = "POS/NEG/NEU/OTHER, positive/negative/neutral, 正面/负面/中性 or 1/0/-1"

_SUBJECTIVE = """y yes 1 true s sub subj subjective opinion opinionated
    主观 主觀 主观句 主觀句 观点句 觀點句 是"""
_OBJECTIVE = """n no 0 false o obj objective fact none
    客观 客觀 客观句 客觀句 非观点句 非觀點句 否"""
_POLAR: dict[Polarity, str] = {
    "positive": "p pos positive 正面 正向 积极 積極 褒义 褒義",
    "negative": "neg negative 负面 負面 负向 負向 消极 消極 贬义 貶義",
    "neutral": "m neu neutral other mixed 中性 中立 其他",
}
_POLARITIES = {word: polarity for polarity, words in _POLAR.items() for word in words.split()}
_LABELS: dict[str, Vote | None] = {
    **dict.fromkeys(_SUBJECTIVE.split(), Vote(True)),
    **dict.fromkeys(_OBJECTIVE.split(), Vote(False)),
    **{word: Vote(True, polarity) for word, polarity in _POLARITIES.items()},
}
# `skipped` is what `subjx tag` writes, and its output is often corrected into a gold file.
_BLANKS = frozenset(["", "-", "na", "n/a", "nan", "null", "skipped"])
_LETTERS = frozenset("opm")
_SIGNS: Meanings = {"1": _LABELS["pos"], "0": _LABELS["objective"], "-1": _LABELS["neg"]}
SMP2019_LABELS: Meanings = {"0": _LABELS["objective"], "1": _LABELS["pos"], "2": _LABELS["neg"]}
SIGNS_NOTE = (
    "reading -1 as negative, 0 as objective and 1 as positive; --label-map can say otherwise."
)
_MEANINGS = "objective, subjective, positive, negative, neutral or skip"


def spelling(cell: object) -> str:
    """A cell without its case, width, sign of plus, full stop or `.0`; "" when it says nothing."""
    if cell is None:
        return ""
    text = unicodedata.normalize("NFKC", str(cell)).strip().casefold().replace("−", "-")
    text = text.removesuffix(".0").rstrip(".。")
    if text[1:].isdecimal():
        text = text.removeprefix("+")
    return "" if text in _BLANKS else text


def parse_map(pairs: Iterable[str], option: str) -> dict[str, Vote | None]:
    """The meanings in pairs such as `2=negative`, or `0=objective,1=positive`."""
    meanings: dict[str, Vote | None] = {}
    for pair in (pair for listed in pairs for pair in listed.replace("，", ",").split(",")):
        label, _, meaning = map(spelling, pair.rpartition("="))
        if not label or meaning not in (*_LABELS, "skip"):
            raise InputError(
                f"{option} cannot read {pair!r}: write LABEL=MEANING with {_MEANINGS}."
            )
        if meanings.setdefault(label, _LABELS.get(meaning)) != _LABELS.get(meaning):
            raise InputError(f"{option} gives {label!r} two meanings: keep one.")
    return meanings


class Spellings:
    """The labels of a column: how often each occurs, and where it first does."""

    def __init__(self) -> None:
        self.counts = Counter[str]()
        self._first: dict[str, tuple[str, object]] = {}

    def add(self, cell: object, place: str, count: int = 1) -> None:
        if spelt := spelling(cell):
            self.counts[spelt] += count
            self._first.setdefault(spelt, (place, cell))

    def settles_itself(self) -> bool:
        """Whether the column shows that its N, 0 and 1 are no and yes, as Y or POS do."""
        found = self.counts.keys()
        return found.isdisjoint({*_LETTERS, "-1"}) and bool(found - {"n", "0", "1"})

    def meanings(self, given: Meanings) -> Meanings:
        """What the labels mean, where `given` does not say. Unknown or doubtful ones are refused.

        N is "no", except among O, P and M, where it is "negative". 1 is "yes", except among 0 and
        -1, where it is "positive". A stray label may not change what the others mean.
        """
        found = [each for each in self.counts if each not in given]
        meanings = dict(_LABELS)
        if "-1" in found and "0" in self.counts and self.counts.keys() <= _SIGNS.keys():
            if "1" in found and self._are_strays(["-1"], "1"):
                raise self._doubt(["-1"], "1", "'yes' or 'positive'", "1=subjective,-1=skip")
            meanings |= _SIGNS
        for each in found:
            if each not in meanings:
                place, cell = self._first[each]
                raise InputError(
                    f"{place}: the label {cell!r:.60} is unknown; write {_LABEL_EXAMPLES}, or say "
                    f"what it means with --label-map LABEL=MEANING ({_MEANINGS})."
                )
        if "n" in found and (letters := [each for each in found if each in _LETTERS]):
            others = [each for each in found if each not in (*_LETTERS, "n")]
            if others or self._are_strays(letters, "n"):
                rarer = min(letters, others or letters, key=self._total)
                raise self._doubt(rarer, "n", "'no' or 'negative'", "N=objective")
            meanings["n"] = _LABELS["negative"]
        return {**meanings, **given}

    def _total(self, labels: Iterable[str]) -> int:
        return sum(self.counts[each] for each in labels)

    def _are_strays(self, labels: Collection[str], changed: str) -> bool:
        """One row against four or more, or under one in fifty."""
        few, many = self._total(labels), self.counts[changed]
        return (few == 1 and many > 3) or few * 50 < many

    def _doubt(self, odd: list[str], changed: str, readings: str, example: str) -> InputError:
        place, cell = self._first[odd[0]]
        return InputError(
            f"{place}: the label {cell!r:.60} is unlike the others, and beside it "
            f"{changed.upper()!r} could mean {readings}; correct it, or say which with "
            f"--label-map, such as {example}."
        )


def polarity_meanings(spellings: Collection[str], given: Meanings) -> Mapping[str, Polarity | None]:
    """What each value means in a polarity column that holds `spellings`."""
    meanings: dict[str, Polarity | None] = {**_POLARITIES, "n": "negative"}
    meanings |= dict.fromkeys(["", "none", "o", "无", "無"])
    # Without a -1 in the column, 0 could be either negative or neutral.
    if "-1" in spellings:
        meanings |= {"1": "positive", "0": "neutral", "-1": "negative"}
    return meanings | {label: vote.polarity if vote else None for label, vote in given.items()}


def unknown_polarity(place: str, cell: object) -> InputError:
    return InputError(
        f"{place}: the polarity {cell!r:.60} is unknown; write {_POLARITY_EXAMPLES}, or say what "
        "it means with --polarity-map, such as 1=positive,0=negative."
    )
