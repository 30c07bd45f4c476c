"""What a sentence praises, criticises or asks for."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from subjx.chinese.context import ROLES_IN_MOODS, SET_ASIDE
from subjx.chinese.engine import Engine
from subjx.chinese.lookup import Memo
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.readings import COURSE_KINDS, MARKS, reading_of
from subjx.files.bundled import LEXICONS
from subjx.results import POLARITIES

_STANCES = Memo(ROLES_IN_MOODS.names)
_VALUES = {"praise": 2, "mild praise": 1, "complaint": -2, "mild complaint": -1, "bad event": -1}
_ASSERTING = ("statement", "exposition", "notice", "rhetorical question", "guess", *SET_ASIDE)
_RANKS = ("thing", "general", "vague")
_ADDRESSEES = ("老师", "课程", "助教")
_CHANGE = re.compile(
    "希望.{0,4}[能可]|改[成为]|能不能|可不可以|能否|"
    "增加|加[上个点些入强]|添加|补充|提供|开放|[改更][进善正新]|修[改正复]|优化|完善|调整|延长|缩短|推迟|"
    "提前|减少|取消|上传|公布|放宽|[再能以师]多|多[讲给出举加放一点些]|少[一点些布]|[慢快细]一?[点些]"
)
# Advice to classmates and hopes for oneself ask nothing of the course.
_FOR_OTHERS = re.compile("自己|自学|大家|同学们|学[弟妹]|[你我](?!们)|[别要不来去议]选|祝")


class Remark(NamedTuple):
    topic: str
    stance: str


class _Clause(NamedTuple):
    text: str
    nouns: list[str]
    value: int
    asks: bool


def find_remarks(engine: Engine, sentences: list[str]) -> list[list[Remark]]:
    """The remarks in each sentence. An objective sentence has none."""
    analysis = engine.analyser.analyse(sentences)
    decision = engine.method.decide(analysis)
    sides = [-1] * len(sentences) if decision.polarities is None else decision.polarities.tolist()
    readings, stances = analysis.columns[[column.READING, column.ROLE_IN_MOOD]].tolist()
    words = list(zip(analysis.words(), readings, stances, strict=True))
    bounds = pairwise([*analysis.starts.tolist(), len(words)])
    return [
        list(dict.fromkeys(_remarks(words[start:end], POLARITIES[side]))) if subjective else []
        for (start, end), side, subjective in zip(bounds, sides, decision.subjective, strict=True)
    ]


def _clauses(words: list[tuple[str, int, int]]) -> Iterator[_Clause]:
    text, nouns, value, asks = "", list[str](), 0, False
    for word, reading, stance in words:
        kind, (mood, role) = reading_of(reading).kind, _STANCES[stance]
        if kind in MARKS:
            yield _Clause(text, nouns, value, asks)
            text, nouns, value, asks = "", [], 0, False
            continue
        text += word
        nouns += [word] * (kind in COURSE_KINDS)
        value += _VALUES.get(role, 0) * (mood in _ASSERTING)
        asks = asks or role in ("wish", "request")


def _remarks(words: list[tuple[str, int, int]], polarity: str) -> Iterator[Remark]:
    """A clause that names nothing goes on about the thing before it."""
    topic, remarked = "", False
    for clause in _clauses(words):
        topic = _topic(clause.nouns) or topic
        if clause.asks:
            remarked = True
            wanted = _topic([noun for noun in clause.nouns if _topic([noun]) not in _ADDRESSEES])
            if (wanted or _CHANGE.search(clause.text)) and not _FOR_OTHERS.search(clause.text):
                yield Remark(wanted or ("" if topic in _ADDRESSEES else topic), "request")
        elif (
            topic and clause.value and polarity != ("negative" if clause.value > 0 else "positive")
        ):
            remarked = True
            yield Remark(topic, "praise" if clause.value > 0 else "complaint")
    if topic and not remarked and polarity != "neutral":
        yield Remark(topic, "praise" if polarity == "positive" else "complaint")


def _topic(nouns: list[str]) -> str:
    """The first thing, else the last general noun: 老师的讲解 is about the 讲解."""
    ranked = [_topics().get(noun, (0, noun)) for noun in nouns]
    things = [topic for rank, topic in ranked if rank == 0]
    general = [topic for rank, topic in ranked if rank == 1]
    return things[0] if things else general[-1] if general else ""


@cache
def _topics() -> dict[str, tuple[int, str]]:
    lines = (LEXICONS / "zh" / "report" / "topics.tsv").read_text("utf-8").splitlines()
    _header, *rows = (line.split("\t") for line in lines if not line.startswith("# "))
    return {
        word: (_RANKS.index(rank), topic)
        for topic, rank, others in rows
        for word in (topic, *others.split())
    }
