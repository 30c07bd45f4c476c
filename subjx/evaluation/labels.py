"""Labels as people write them."""

import unicodedata
from collections.abc import Collection, Mapping
from typing import NamedTuple

from subjx.errors import InputError
from subjx.results import Polarity


class Vote(NamedTuple):
    """What one annotator or system says about one sentence."""

    subjective: bool
    polarity: Polarity | None = None


_LABEL_EXAMPLES = "Y/N, 1/0, subjective/objective, 主观/客观, POS/NEG/NEU/OTHER or O/P/N/M"
POLARITY_EXAMPLES = "POS/NEG/NEU/OTHER, positive/negative/neutral, 正面/负面/中性 or 1/0/-1"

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
_LABELS = {
    **dict.fromkeys(_SUBJECTIVE.split(), Vote(True)),
    **dict.fromkeys(_OBJECTIVE.split(), Vote(False)),
    **{word: Vote(True, polarity) for word, polarity in _POLARITIES.items()},
}
# `skipped` is what `subjx tag` writes, and its output is often corrected into a gold file.
_BLANKS = frozenset(["", "-", "na", "n/a", "nan", "null", "skipped"])


def spelling(cell: object) -> str:
    """A cell without its case, width, full stop or `.0`; "" when it says nothing."""
    if cell is None:
        return ""
    text = unicodedata.normalize("NFKC", str(cell)).strip().casefold()
    text = text.removesuffix(".0").rstrip(".。")
    return "" if text in _BLANKS else text


def label_meanings(spellings: Collection[str]) -> Mapping[str, Vote]:
    """What each label means in a column that holds `spellings`.

    N is "no", except beside O, P or M, where it is "negative". Beside both kinds of letter it
    has no meaning, so that it is reported.
    """
    if not any(letter in spellings for letter in "opm"):
        return _LABELS
    if "y" in spellings:
        return {word: vote for word, vote in _LABELS.items() if word != "n"}
    return _LABELS | {"n": Vote(True, "negative")}


def unknown_label(place: str, cell: object) -> InputError:
    if spelling(cell) == "n":
        return InputError(
            f"{place}: the label {cell!r} could mean 'no' or 'negative' in a column that mixes "
            "Y/N with O/P/N/M; keep to one of the two."
        )
    return InputError(f"{place}: the label {cell!r:.60} is unknown; write {_LABEL_EXAMPLES}.")


def polarity_meanings(spellings: Collection[str]) -> Mapping[str, Polarity | None]:
    """What each value means in a polarity column that holds `spellings`."""
    meanings: dict[str, Polarity | None] = {**_POLARITIES, "n": "negative"}
    meanings |= dict.fromkeys(["", "none", "o", "无", "無"])
    # Without a -1 in the column, 0 could be either negative or neutral.
    if "-1" in spellings:
        meanings |= {"1": "positive", "+1": "positive", "0": "neutral", "-1": "negative"}
    return meanings
