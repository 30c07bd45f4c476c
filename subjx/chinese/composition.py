"""Phrase rules: what negation, degree, a target or a holder makes of a word."""

import re
from functools import partial
from itertools import pairwise

import numpy as np

from subjx.chinese.arrays import Ints, constant
from subjx.chinese.codec import from_characters, to_characters
from subjx.chinese.constants import Constants
from subjx.chinese.lookup import Memo
from subjx.chinese.vocabulary.readings import (
    COURSE_KINDS,
    MARKS,
    MODIFIER_KINDS,
    SCALAR_KINDS,
    Reading,
    code_of,
    kind_range,
    reading_of,
)

_GRADABLE = ("evaluation", "emotion", "slang", "property", *SCALAR_KINDS)
_HEADS = (*_GRADABLE, "good-or-very", "event", "thanks")
_ABSORBED = (*MODIFIER_KINDS, "degree-after", "question")
_COUNTED_KINDS = ("benefit", "burden")
_TARGETS = (*COURSE_KINDS, "technical")
_TRANSPARENT = ("link", "belief", "hedge", "modal", "self", "addressee", "question")
_BARRIERS = (*MARKS, "emoji", "contrast", "concession", "condition", "request", "wish", "advice")
_OPPOSITE = {"positive": "negative", "negative": "positive"}
_DEGREE_RULES = {"low": "mild degree", "high": "high degree"}
_DEGREES = ("mild degree", "degree", "high degree", "excess")
_NEGATIONS = ("negation", "distant negation")
_JOINS_NEXT = 1 << 19
"""Added to the reading of a word that forms one cue with the word after it."""
_JOIN_SHIFT, _READING_BITS = constant(19), constant(_JOINS_NEXT - 1)

_HEAD, _NOUN, _MARK = kind_range(*_HEADS), kind_range(*COURSE_KINDS), kind_range(*MARKS)
_LINK, _TAIL, _NOT = kind_range("link"), kind_range("degree-after"), kind_range("negator", "never")
_HOLDER = kind_range("self", "addressee")
_SO = Reading("link", strength="high")
_TURN = chr(Reading("contrast", strength="low").code)
_COUNTED = f"%(counting)s(?<=[{kind_range('more')}]) [{_LINK}]? [{kind_range(*_COUNTED_KINDS)}]"
_PHRASE = f"""(
      [{kind_range(*MODIFIER_KINDS, *_TARGETS, *_HEADS)}{_HOLDER}{_TURN}]
      (?: (?<=[{kind_range(*MODIFIER_KINDS, *_TARGETS)}])
          [^{_HEAD}{kind_range(*_BARRIERS)}]{{0,%(reach)d}}+
          [{_HEAD}]{{1,3}} [{_TAIL}]?                                  # 作业 不 太 难
          (?:{_COUNTED})?
        | {_COUNTED}                                                   # 很多 错别字
        | (?<=[{_HEAD}{_NOUN}]) [{_LINK}]? [{_NOT}] (?=[{_MARK}])      # 一点 收获 都 没有
        | (?<=[{kind_range("good-or-very")}]) [{kind_range(*_GRADABLE)}]     # 好 难
        | (?<=[{_HEAD}]) [{_HEAD}]{{0,2}} [{_TAIL}]                    # 难 死了
        | (?<=[{_NOT}{kind_range("shortfall")}])
          [{kind_range("link", "question", "belief")}]{{0,4}} [{_NOUN}]     # 没有 字幕
        | (?<=[{_HOLDER}]) [{kind_range("link", "degree")}]{{0,2}}
          [{kind_range("belief", "wish", "advice")}]                   # 我 也 觉得
        | (?<=[{kind_range("comma")}]{_TURN})                          # ， 就是
      ))"""


class PhraseRules:
    """Finds phrases with one regular expression, and works each distinct one out only once."""

    def __init__(self, constants: Constants) -> None:
        counting = "" if constants.amounts_look_ahead else "(?!)"
        settings = {"reach": constants.phrase_reach, "counting": counting}
        self._phrase = re.compile(_PHRASE % settings, re.VERBOSE)
        self._composed = Memo(partial(_read_phrase, constants.negation_reach), limit=50_000)

    def read(self, bare_readings: Ints) -> tuple[Ints, Ints]:
        """Each word's reading, and whether it forms one cue with the word after it."""
        parts = self._phrase.split(to_characters(bare_readings))
        parts[1::2] = map(self._composed.__getitem__, parts[1::2])
        codes = from_characters("".join(parts)).astype(np.int64)
        return codes & _READING_BITS, codes >> _JOIN_SHIFT


def _read_phrase(reach: int, phrase: str) -> str:
    words = [reading_of(ord(code)) for code in phrase]
    for index, (word, following) in enumerate(pairwise(words)):
        if word.kind == "good-or-very" and following.kind in _GRADABLE:
            words[index] = Reading("degree", strength="medium")
    _read_nevers(words)
    first, last = words[0], words[-1]
    head = next((index for index, word in enumerate(words) if word.kind in _HEADS), None)
    start = 0
    if first.kind == "contrast":
        # 就是 and 结果 mark a contrast only where they open a clause.
        words = [first._replace(strength="high")]
    elif last.kind == "negator":
        words[0] = _read_lack(first, last) if head is None else _read_head(first, [last], "", False)
    elif head is not None:
        start = _read_heads(words, head, reach)
    elif last.kind in COURSE_KINDS:
        words[-1] = _read_lack(last, first)
    else:
        # 我觉得 states a view, and 你觉得 asks for one.
        words[-1] = last._replace(rule="holder", target="" if first.kind == "self" else "reader")
    for index in range(start, len(words)):
        if words[index].kind in _ABSORBED:
            words[index] = words[index]._replace(rule="modifier")
    joined = range(start, len(words) - 1)
    return "".join(
        [chr(code_of(word) + _JOINS_NEXT * (i in joined)) for i, word in enumerate(words)]
    )


def _read_nevers(words: list[Reading]) -> None:
    """从没见过这么差的 says "very bad". Without 这么, 从没 is a negator like any other."""
    for index, word in enumerate(words):
        if word.kind == "never" and _SO in words[index:]:
            words[index] = words[words.index(_SO, index)] = Reading("degree", strength="high")
        elif word.kind == "never":
            words[index] = word._replace(kind="negator")


def _read_lack(noun: Reading, denial: Reading) -> Reading:
    """没有收获 is a complaint, and 没有广告 is not."""
    if denial.kind == "shortfall":
        return noun._replace(rule="shortfall", polarity="negative")
    polarity = {"benefit": "negative", "burden": "positive"}.get(noun.kind, "")
    return noun._replace(rule="negation", polarity=polarity)


def _read_heads(words: list[Reading], head: int, reach: int) -> int:
    """Rewrite the run of heads that begins at `head`, and return where their cue starts."""
    first = words[head]
    reach *= first.kind not in ("slang", *SCALAR_KINDS)
    start, modifiers, distant = _modifiers_in_scope(words[:head], reach)
    target = next((word.kind for word in reversed(words[:head]) if word.kind in _TARGETS), "")
    if words[-1].kind in _COUNTED_KINDS:
        target = words[-1].kind
    elif words[-1].kind == "degree-after":
        modifiers.append(Reading("degree", strength="high"))
    for index, word in enumerate(words[head:], head):
        if word.kind in _HEADS:
            # 不枯燥乏味 denies both words; in 不难好懂 the second stands alone.
            shares = word.polarity == first.polarity or first.kind in SCALAR_KINDS
            words[index] = _read_head(word, modifiers if shares else [], target, distant)
    if first.kind in SCALAR_KINDS and start and words[start - 1].kind in COURSE_KINDS:
        return start - 1
    return start


def _modifiers_in_scope(before: list[Reading], reach: int) -> tuple[int, list[Reading], bool]:
    """Walk back from a head: where its modifiers start, which they are, and if one is distant."""
    start, modifiers, distant = len(before), list[Reading](), False
    passed, reachable, believed = 0, True, False
    for index, word in reversed(list(enumerate(before))):
        if word.kind in _TRANSPARENT:
            believed = believed or word.kind == "belief"
        elif word.kind not in MODIFIER_KINDS:
            passed, believed = passed + 1, False
            # A degree word or a noun opens a new predicate: 不点名 很好, 没有作业 轻松
            opens = modifiers or (passed == 1 and word.kind in _TARGETS)
            reachable = reachable and not opens and passed <= reach
        elif word.kind == "retort" or (
            word.kind == "negator" and (believed or word.polarity == "neutral")
        ):
            # 难道…, 不觉得… and 看不出… deny all the rest of their clause.
            start = index
            modifiers.append(word._replace(kind="negator", polarity=""))
        elif not passed or (word.kind == "negator" and reachable):
            start, distant = index, distant or bool(passed)
            modifiers.append(word)
    return start, modifiers, distant


def _read_head(head: Reading, modifiers: list[Reading], target: str, distant: bool) -> Reading:
    scalar = head.kind in SCALAR_KINDS
    polarity = _scalar_polarity(head.kind, target) if scalar else head.polarity
    rule, strength = "", head.strength
    # From the head outwards, so that 太不清楚 and 不太清楚 come out differently.
    for modifier in modifiers:
        if modifier.kind == "negator" and modifier.polarity in _OPPOSITE:
            if polarity == _OPPOSITE[modifier.polarity]:
                polarity, rule = modifier.polarity, "removal"
        elif modifier.kind == "negator":
            polarity = _OPPOSITE.get(polarity, polarity)
            # 不太好 and 不是很好 deny the degree, which is milder than denying the word.
            strength = "low" if rule in _DEGREES else modifier.strength or "medium"
            rule = "double negation" if rule in _NEGATIONS else _NEGATIONS[distant]
        elif modifier.kind == "shortfall":
            polarity, rule = "negative", "shortfall"
        elif rule in _NEGATIONS:
            strength = modifier.strength or strength
        elif modifier.kind == "excess" and rule in ("", *_DEGREES):
            rule = "excess"
            if modifier.polarity or (scalar and not polarity):
                polarity = "negative"
        elif not rule:
            rule = _DEGREE_RULES.get(modifier.strength, "degree")
            # 有点 grumbles: 有点多, 有点少 and 有点简单 are all complaints.
            if (scalar and not polarity) or (head.kind == "property" and modifier.polarity):
                polarity = modifier.polarity
    about = "course" if target in COURSE_KINDS else target
    return Reading(head.kind, polarity, strength, rule, about)


def _scalar_polarity(direction: str, target: str) -> str:
    """收获多 is praise, 作业多 is a complaint, and 语速 is criticised at either extreme."""
    if target == "measure":
        return "negative"
    if target not in ("benefit", "burden"):
        return ""
    return "positive" if (target == "benefit") == (direction == "more") else "negative"
