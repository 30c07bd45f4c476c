"""Picks the few words that weighed most in each sentence, and the intensity of the first."""

import numpy as np

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, constant
from subjx.chinese.methods.decision import Decision
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.readings import MARKS, MODIFIER_KINDS, Reading, ReadingTable
from subjx.results import INTENSITIES, Intensity

MOST_CUES = 3
_SHARE_OF_BEST = constant(0.45)
_ONE = constant(1)
_LEADS, _PASSES, _STOPS = 1, 2, 3
_STEPS = {"mild degree": -1, "high degree": 1, "excess": 1, "modifier": -3}
_LEVELS: tuple[Intensity, ...] = ("low", "low", "low", *INTENSITIES, "high")


def _shift(reading: Reading) -> int:
    """How far degree words move a word's intensity, plus three."""
    if "negation" in reading.rule and reading.strength:
        return INTENSITIES.index(reading.strength) + 2
    return _STEPS.get(reading.rule, 0) + 3


def _reach(reading: Reading) -> int:
    if reading.kind in MARKS:
        return _STOPS
    if reading.kind in (*MODIFIER_KINDS, "modal") or reading[:3] == ("rhetorical", "", "low"):
        return _LEADS
    return _PASSES * (reading.kind == "link")


_SHIFTS, _REACHES = ReadingTable(_shift), ReadingTable(_reach)


def _leading_on(analysis: Analysis) -> Bools:
    """The words, like 别 and 非常, that mean nothing without the word after them."""
    reaches = _REACHES.take(analysis.columns[column.READING])
    leads = reaches == _LEADS
    leads[1:] |= leads[:-1] & (reaches[1:] == _PASSES)
    leads[:-1] &= reaches[1:] != _STOPS
    return leads


def pick_cues(analysis: Analysis, decision: Decision) -> tuple[list[list[str]], list[Intensity]]:
    joins = decision.joins_next
    # Wang & Li's methods cite exactly the words that they counted.
    if decision.probabilities is not None:
        joins = joins | _leading_on(analysis)
    lasts = np.logical_not(joins).nonzero()[0]
    firsts = np.zeros(len(lasts), np.int64)
    np.add(lasts[:-1], _ONE, out=firsts[1:])
    phrase_of = np.arange(len(lasts)).repeat(lasts - firsts + _ONE)
    credit = np.bincount(phrase_of, decision.credit)
    sentences = analysis.sentence_of.take(firsts)
    best = np.maximum.reduceat(credit, firsts.searchsorted(analysis.starts))
    chosen = (credit > (best * _SHARE_OF_BEST).take(sentences)).nonzero()[0]
    chosen = chosen.take(np.lexsort((-credit.take(chosen), sentences.take(chosen))))

    columns = analysis.columns
    levels = np.zeros(len(firsts), np.int64)
    np.maximum.at(
        levels, phrase_of, columns[column.INTENSITY] + _SHIFTS.take(columns[column.READING])
    )
    cues: list[list[str]] = [[] for _ in range(len(best))]
    intensities: list[Intensity] = ["low"] * len(best)
    text = analysis.text
    for sentence, start, end, level in zip(
        sentences.take(chosen).tolist(),
        (analysis.ends - columns[column.LENGTH]).take(firsts.take(chosen)).tolist(),
        analysis.ends.take(lasts.take(chosen)).tolist(),
        levels.take(chosen).tolist(),
        strict=True,
    ):
        found = cues[sentence]
        if not found:
            intensities[sentence] = _LEVELS[level]
            found.append(text[start:end])
        elif len(found) < MOST_CUES and (cue := text[start:end]) not in found:
            found.append(cue)
    return cues, intensities
