"""The layouts of the published Chinese sentiment dictionaries that are more than a list."""

import re
from collections.abc import Iterator

from subjx.chinese.vocabulary.lexicon import Entry
from subjx.formats.readers.tables import labels
from subjx.results import INTENSITIES

_NUMBER = r"[-+]?\d{1,12}(?:\.\d+)?(?:[eE][-+]?\d{1,2})?"
SCORED = re.compile(rf"(?:(.*)[\s,])?({_NUMBER})")
ANTUSD = re.compile(rf"(.*)[,\t]\s*({_NUMBER})((?:[,\t]\s*\d{{1,9}}){{5}})")
_DUTIR_POLARITIES = {"1": "positive", "2": "negative", "3": "neutral"}
_DUTIR_TAGS = {"noun": "n", "verb": "v", "adj": "a", "adv": "d", "idiom": "i"}
_DUTIR_PRAISE_AND_BLAME = ("PH", "NN")
DUTIR_COLUMNS = ("词语", "词性种类", "情感分类", "强度", "极性")


def _strength(value: float, medium: float, high: float) -> str:
    return INTENSITIES[(abs(value) >= medium) + (abs(value) >= high)]


def dutir_entries(lines: list[str]) -> Iterator[Entry]:
    header = labels(lines[0].split("\t"))
    # 强度 and 极性 come twice; the first pair belongs to the main emotion.
    positions = [header.index(name) for name in DUTIR_COLUMNS]
    seen = set()
    for line in lines[1:]:
        cells = labels(line.split("\t")) + [""] * len(header)
        word, word_class, emotion, strength, polarity = (cells[n] for n in positions)
        if word and word not in seen:  # A word's first row is its main sense.
            seen.add(word)
            # 极性 0 means that the word itself blames nobody, which is true of 失望 too.
            unblaming = "negative" if emotion.upper().startswith("N") else "neutral"
            by_emotion = "positive" if emotion.upper().startswith("P") else "negative"
            polarities = {**_DUTIR_POLARITIES, "0": unblaming}
            yield Entry(
                word,
                "evaluation" if emotion.upper() in _DUTIR_PRAISE_AND_BLAME else "emotion",
                polarities.get(polarity.removesuffix(".0"), by_emotion),
                _strength(float(strength), 5, 7) if re.fullmatch(_NUMBER, strength) else "",
                _DUTIR_TAGS.get(word_class.lower(), ""),
            )


def antusd_entries(lines: list[str]) -> Iterator[Entry]:
    for match in filter(None, map(ANTUSD.fullmatch, lines)):
        word, score = match[1].strip(), float(match[2])
        positive, neutral, negative, plain, no_word = map(int, re.findall(r"\d+", match[3]))
        opinions = positive + neutral + negative
        if not word or no_word > opinions + plain:
            continue
        if plain > opinions:
            yield Entry(word, "word")
            continue
        # The score settles a tie between the votes.
        votes = {
            "neutral": (neutral, 0.0),
            "positive": (positive, score),
            "negative": (negative, -score),
        }
        yield Entry(
            word, "evaluation", max(votes, key=votes.__getitem__), _strength(score, 0.2, 0.5)
        )


def scored_entries(lines: list[str]) -> Iterator[Entry]:
    """BosonNLP scores every token it saw, from about -6 to 6; those near 0 are not opinions."""
    matches = [match for match in map(SCORED.fullmatch, lines) if match and match[1]]
    scores = {match[1].strip(): float(match[2]) for match in matches}
    unit = min(1.0, max(map(abs, scores.values())) / 6)
    for word, score in scores.items():
        if word and score and abs(score) >= unit:
            polarity = "positive" if score > 0 else "negative"
            yield Entry(word, "evaluation", polarity, _strength(score, 2 * unit, 3 * unit))
