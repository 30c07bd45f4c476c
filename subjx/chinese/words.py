"""Describes a word as a row of integers, so that a batch of words is one flat array."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from subjx.chinese.characters import HAN
from subjx.chinese.codec import pack_row, unpack_rows
from subjx.chinese.lookup import Memo
from subjx.chinese.segmenting import Segmenter
from subjx.chinese.vocabulary import column, identity
from subjx.chinese.vocabulary.knowledge import LEANINGS, WORD_KINDS, Knowledge, candidate_kind
from subjx.chinese.vocabulary.lexicon import Entry, user_overrides
from subjx.chinese.vocabulary.patterns import COARSE_TAGS
from subjx.chinese.vocabulary.readings import (
    COURSE_KINDS,
    MODIFIER_KINDS,
    OPINION_KINDS,
    Reading,
    code_of,
)
from subjx.results import INTENSITIES

TAGS = (
    *("", "$", "w", "emoji", "a", "ad", "ag", "an", "b", "c", "d", "df", "dg", "e", "eng", "f"),
    *("g", "h", "i", "j", "k", "l", "m", "mg", "mq", "n", "ng", "nr", "nrfg", "nrt", "ns", "nt"),
    *("nz", "o", "p", "q", "r", "rg", "rr", "rz", "s", "t", "tg", "u", "ud", "ug", "uj", "ul"),
    *("uv", "uz", "v", "vd", "vg", "vi", "vn", "vq", "x", "y", "z", "zg"),
)
_TAG_IDS = {tag: number for number, tag in enumerate(TAGS)}
_COARSE_OF_TAG = {"": "x", "eng": "x", "emoji": "e"}
_TAG_OF_KIND = {
    **dict.fromkeys((*OPINION_KINDS, "property", "more", "less"), "a"),
    **dict.fromkeys((*MODIFIER_KINDS, "degree-after", "hedge"), "d"),
    **dict.fromkeys(("belief", "speech", "modal", "wish", "advice", "event", "thanks"), "v"),
    **dict.fromkeys(("contrast", "concession", "condition"), "c"),
    **dict.fromkeys(("question", "request", "rhetorical", "courtesy", "link"), "l"),
}
_MARKS = {
    **dict.fromkeys(",;:.。…~", "comma"),
    **{"\n": "end", "?": "question-mark", "!": "exclamation-mark"},
}
_EMPTY_KINDS = ("link", "self", "addressee", "particle", "aspect", "contrast", "concession")
_SILENT = re.compile(r"[\s\ufe0f\u200d]+")
_HAN = re.compile(f"[{HAN}]")
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7a3]")
_PIECE_LENGTH = 1000
NUMBER = "0"
"""The spelling that every number shares."""


class WordTable:
    """Segments text, and remembers the row of each word that it meets."""

    def __init__(
        self,
        knowledge: Knowledge,
        user_entries: Iterable[Entry] = (),
        remark_words: Sequence[str] = (),
    ) -> None:
        self._overrides = user_overrides(knowledge.lexicon, user_entries)
        self.lexicon = {**knowledge.lexicon, **self._overrides}
        self.segmenter = Segmenter(
            knowledge.segmenter,
            {
                word: entry.tag or _TAG_OF_KIND.get(entry.kind, "n")
                for word, entry in self.lexicon.items()
            },
            knowledge.compounds,
        )
        self._knowledge = knowledge
        self._ids = {word: number for number, word in enumerate(knowledge.words, 1)}
        self._remark_ids = {word: number for number, word in enumerate(remark_words, 1)}
        self._rows: Memo[str, str] = Memo(lambda word: pack_row(self.describe(word)))

    def rows(self, text: str) -> NDArray[np.int32]:
        """A row for each word of normalised text."""
        rows: list[str] = []
        start = 0
        # A few lines at a time, so that words are looked up while still in the CPU cache.
        while start < len(text):
            end = text.find("\n", start + _PIECE_LENGTH) + 1 or len(text)
            rows += map(self._rows.__getitem__, self.segmenter.cut(text[start:end]))
            start = end
        return unpack_rows(rows, column.WIDTH)

    def tag_of(self, word: str) -> str:
        """Jieba's tag, with punctuation and emoji told apart and Jieba's stray `zg` mended."""
        entry = self.lexicon.get(word)
        if entry and entry.kind == "emoji":
            return "emoji"
        if len(word) == 1 and not word.isalnum():
            return "$" if word == "\n" else "w"
        tag = self.segmenter.tag_of(word)
        return _TAG_OF_KIND.get(entry.kind, tag) if entry and tag in _DOUBTFUL_TAGS else tag

    def spelling(self, word: str) -> str:
        return NUMBER if word.isascii() and word.isdigit() and word not in self.lexicon else word

    def may_be_stored(self, spelling: str) -> bool:
        """Whether a model may list it: not if it could be a name, an id or part of an address."""
        if len(spelling) <= 1 or spelling in self.lexicon:
            return True
        kind = identity.could_be(spelling, self.tag_of(spelling), None)
        return kind not in (identity.FULL_NAME, identity.DETAIL)

    def describe(self, word: str) -> list[int]:
        row = [0] * column.WIDTH
        row[column.LENGTH] = len(word)
        if _SILENT.fullmatch(word) and word != "\n":
            row[column.BARE_READING] = column.SILENT
            return row
        # An emoji with a skin tone or a joined part is looked up by its first picture.
        known = word if word in self.lexicon or word[0].isalnum() or word[0] == "[" else word[0]
        entry = self.lexicon.get(known)
        hanzi = len(_HAN.findall(word))
        row[column.CHINESE] = _chinese_votes(word, hanzi, self._is_forum_usage(known))
        row[column.BARE_READING] = code_of(_bare_reading(word, entry))
        row[column.COARSE] = COARSE_TAGS.index("x")
        tag = self.tag_of(known)
        row[column.IDENTITY] = identity.identity(known, tag, self._knowledge.lexicon.get(known))
        if entry and entry.kind == "off":
            return row
        coarse = _COARSE_OF_TAG.get(tag, tag[0]) if tag in _TAG_IDS else "x"
        row[column.TAG], row[column.COARSE] = _TAG_IDS.get(tag, 0), COARSE_TAGS.index(coarse)
        row[column.SALIENCE] = _salience(word, coarse, entry)
        row[column.INTENSITY] = INTENSITIES.index(entry.strength or "medium") if entry else 0
        if self._redefined(known):
            row[column.GRADE] = _user_grade(self._overrides[known])
            return row
        spelling = self.spelling(known)
        row[column.WORD] = self._ids.get(spelling, 0)
        row[column.REMARK_WORD] = self._remark_ids.get(spelling, 0)
        if leaning := self._knowledge.leanings.get(word):
            listed = "in the lexicon" * (word in self._knowledge.lexicon)
            row[column.LEANING] = LEANINGS.code(leaning, listed)
        if hanzi == len(word):
            row[column.FIRST], row[column.LAST] = ord(word[0]), ord(word[-1])
        kind = candidate_kind(coarse)
        if (
            kind
            and kind in self._knowledge.grading
            and word in self._knowledge.grading[kind].grades
        ):
            row[column.INTENSITY] = self._knowledge.grading[kind].grades[word]
            row[column.GRADE] = grade_code(kind, row[column.INTENSITY])
        return row

    def _is_forum_usage(self, word: str) -> bool:
        """Whether the word is judged even with no Chinese around it, like yyds."""
        entry = self.lexicon.get(word)
        kinds = OPINION_KINDS if word in self._overrides else ("slang", "emoji")
        return entry is not None and entry.kind in kinds

    def _redefined(self, word: str) -> bool:
        """Whether a user's entry contradicts what was learned of the word, and so replaces it."""
        override, written = self._overrides.get(word), self._knowledge.lexicon.get(word)
        if override is None:
            return False
        if written is None:
            return override.kind not in ("word", *COURSE_KINDS, "technical")
        return written.polarity != override.polarity


_DOUBTFUL_TAGS = ("zg", "x", "eng", "nr", "nrt", "nrfg", "ns", "nz")


def grade_code(kind: str, grade: int) -> int:
    """1 to 3 for an opinion indicator of low to high intensity, 4 to 6 for a sentiment word."""
    return WORD_KINDS.index(kind) * 3 + grade + 1


def grade_name(code: int) -> str:
    kind, grade = divmod(code - 1, 3)
    return f"{INTENSITIES[grade]} {WORD_KINDS[kind]}"


def _user_grade(entry: Entry) -> int:
    kind = "sentiment" if entry.kind in OPINION_KINDS else "indicator" * (entry.kind == "belief")
    return grade_code(kind, INTENSITIES.index(entry.strength or "high")) if kind else 0


def _bare_reading(word: str, entry: Entry | None) -> Reading:
    if entry is None or entry.kind == "off":
        return Reading(_MARKS.get(word, "word"))
    strength = entry.strength or ("medium" if entry.kind in OPINION_KINDS else "")
    return Reading(entry.kind, entry.polarity, strength)


def _salience(word: str, coarse_tag: str, entry: Entry | None) -> int:
    """How readily a word is shown as a cue. One that means nothing by itself never is."""
    if entry is None or entry.kind == "word":
        if len(word) == 1:
            return int(coarse_tag == "a")
        return 0 if coarse_tag in "cefmpqruwy$" else 4
    if entry.kind in _EMPTY_KINDS or (entry.kind == "question" and len(word) == 1):
        return 0
    return 2 if entry.kind in COURSE_KINDS else 8


def _chinese_votes(word: str, hanzi: int, forum_usage: bool) -> int:
    """A sentence is skipped when its words' votes add up to less than zero."""
    if hanzi or forum_usage:
        return 3 * hanzi
    if _KANA_OR_HANGUL.match(word):
        return -6
    return -1 if word[0].isalpha() and "://" not in word else 0
