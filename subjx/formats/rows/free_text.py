"""Which columns of a table hold what people wrote, judged by their headings and their cells."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from subjx.errors import InputError
from subjx.formats.rows.answers import is_no_answer, is_placeholder
from subjx.formats.rows.choices import (
    SENTENCE_END,
    are_options,
    are_scale_points,
    are_ticked,
    repeat_a_phrase,
)
from subjx.formats.rows.columns import (
    family_key,
    heading_key,
    is_metadata_name,
    is_text_name,
    listed,
    name_key,
    names_text,
)
from subjx.formats.rows.headings import Asks, asks, invites_opinion

Cells = Mapping[str, Sequence[Any]]
"""The filled cells of each column, among some rows."""

_QUESTION_NAMES = ("question", "questiontext", "问题", "题目", "题干")
_ADDRESSES_READER = re.compile(r"[你您]|\byour?\b", re.IGNORECASE)

_LETTER = re.compile(r"[^\W\d_]")
_CHINESE = re.compile("[\u4e00-\u9fff]")
_NOT_WORDS = re.compile(
    r"\s*(?:https?://\S+|\S+@\S+|\d[\d.:/ -]*(?:\(.*\)|[-~\d秒分钟小时天周年月日次个人以上下内]*)"
    r"|[A-Za-z_-]*\d[\w:.+-]*)\s*",
    re.ASCII,
)
# What a remark has, and a name or a title lacks.
_REMARK = re.compile(
    r"[\u4e00-\u9fff][，。！？…!?]|[很挺太](?![极極空阳陽原平])|非常|[没沒]有|希望|建[议議]|[觉覺]得|可以"
    r"|[应應][该該]|有[点點]|一[点點些]|喜[欢歡]|不[错錯好够夠懂会會能清上到多行]|[讲講说說教做写寫]得"
    r"|[了吗嗎呢吧啊]$|(?:[a-z]{2},? .*?){4}"
)
_TYPED = re.compile(r"[，。！？…,.!? ]|.{9}")
_MAY_RATE = re.compile("(?<!主观)(?<!文字)评价")
_USUAL_OPTIONS = 5
_LOOK_AT = 300
_ENOUGH_TO_NAME = 100
_ENOUGH_CELLS = 8


def filled_cells(records: Iterable[Mapping[str, Any]], names: Collection[str]) -> Cells:
    """The first filled cells of those of `names` that have any."""
    cells: dict[str, list[Any]] = defaultdict(list)
    wanted = set(names)
    for record in records:
        for name in wanted.intersection(record):
            if (value := record[name]) is not None and value != "":
                cells[name].append(value)
                if len(cells[name]) == _LOOK_AT:
                    wanted.remove(name)
    return {name: cells[name] for name in names if name in cells}


def free_text_columns(cells: Cells, known: Sequence[str] = ()) -> list[str]:
    """The columns of free text, besides those already `known` to be."""
    found = [name for name, values in cells.items() if _is_free_text(name, values)]
    # One more column headed 评价 is like the others, however little it holds.
    families = {family_key(name) for name in (*known, *found) if names_text(name)}
    chosen: list[str] = []
    # So is one without a heading that follows them, as under a merged cell.
    follows_text = any(map(names_text, known))
    for name, values in cells.items():
        is_sibling = follows_text if name.isdigit() else family_key(name) in families
        # A further review may be just 6 or 💩, while a first column of numbers is a rating.
        is_further = not name.isdigit() and family_key(name) != heading_key(name)
        has_little = len(values) < _ENOUGH_CELLS and (is_further or _answers(values))
        if name in found or (is_sibling and has_little):
            chosen.append(name)
        if not name.isdigit():
            follows_text = name in chosen[-1:] and names_text(name)
    chosen.sort(key=lambda name: not is_text_name(name))
    for name in chosen[1:]:
        if _is_copy(name, chosen[0], cells):
            chosen.remove(name)
    return [name for name in cells if name in chosen]


def may_be_text(name: str, values: Sequence[Any]) -> bool:
    """Whether later rows could still show a column to be free text."""
    answers = (value for value in values if not is_no_answer(str(value)))
    return not is_metadata_name(name) and len([*islice(answers, _ENOUGH_CELLS)]) < _ENOUGH_CELLS


def asks_for_text(name: str) -> bool:
    """Whether a heading alone promises free text."""
    return asks(name) in (Asks.TEXT, Asks.OWN_WORDS)


def is_worth_naming(name: str, values: Sequence[Any]) -> bool:
    """Whether a user might miss a column that is passed over: it has words, and no plain role."""
    answers = _answers(values[:_ENOUGH_TO_NAME])
    if is_metadata_name(name) or (asks(name) is Asks.FACT and not invites_opinion(name)):
        return _share(_REMARK, answers) >= 0.3
    return any(_CHINESE.search(answer) or " " in answer for answer in answers)


def question_column(cells: Cells) -> str | None:
    """In a survey with a row for each answer, the column that repeats the question."""
    for name, values in cells.items():
        if heading_key(name) in _QUESTION_NAMES and (questions := _answers(values)):
            is_repeated = 2 * len(set(questions)) <= len(questions)
            if is_repeated or _share(_ADDRESSES_READER, questions) > 0.8:
                return name
    return None


def only_text_column(names: Sequence[str], cells: Cells, source: str) -> str:
    """The one column that holds the text. It never picks between equals."""
    if len(names) == 1:
        return names[0]
    worded = [name for name in cells if any(map(_has_letters, cells[name]))]
    usual = [name for name in names if is_text_name(name)]
    unknown = [name for name in worded if not is_metadata_name(name)]
    likely = [name for name in unknown if names_text(name)]
    # A column such as 评论 that has no words may count the comments, if another holds prose.
    prose = [name for name in unknown if _share(_REMARK, _answers(cells[name]))]
    candidates = [name for name in usual if name in worded] or likely
    candidates = candidates or ([*usual, *prose] if usual else unknown)
    if [name_key(name) for name in candidates if family_key(name) == "text"] == ["text"]:
        return next(name for name in candidates if name_key(name) == "text")
    candidates = free_text_columns({name: cells.get(name, ()) for name in candidates}) or candidates
    if len(candidates) == 1:
        return candidates[0]
    if candidates and (usual or likely):
        raise InputError(
            f"{source}: the text could be in {listed(candidates)}; choose one with --column."
        )
    raise InputError(
        f"{source} has no column with a usual name for text: give --column one of {listed(names)}."
    )


def _is_free_text(name: str, values: Sequence[Any]) -> bool:
    asked = asks(name)
    if asked is Asks.NOT_TEXT:
        return False
    given = [value for value in values if not is_no_answer(str(value))]
    # People type 无 under an open question; a list of options rarely offers it.
    typed_nothing = any(is_no_answer(v) and not is_placeholder(v) for v in map(str, values))
    if not given:
        return asks_for_text(name) or (asked is Asks.VIEW and typed_nothing)
    answers = _answers(given)
    may_rate = _MAY_RATE.search(name_key(name)) and len(set(answers)) <= _USUAL_OPTIONS
    is_open = asks_for_text(name) and not may_rate
    if len(answers) < 0.3 * len(given) or are_scale_points(answers, is_open):
        return False
    if any("┋" in answer for answer in answers):  # Between the options ticked in 问卷星.
        return False
    if asked is Asks.FACT:
        # A heading such as 老师 may yet ask for a view of the teacher.
        distinct = list(set(answers))
        is_varied = len(distinct) > 2 and not are_options(answers)
        return _share(_REMARK, distinct) > 0.5 and (
            is_varied or _share(SENTENCE_END, distinct) > 0.5
        )
    if asked is Asks.TEXT or are_ticked(answers, name):
        return asked is Asks.TEXT
    if asked is Asks.OWN_WORDS or (asked is Asks.VIEW and typed_nothing):
        return True
    if are_options(answers):
        return False
    if asked is Asks.CHOICE and len(set(answers)) <= _USUAL_OPTIONS:
        is_typed = _share(_TYPED, answers) > 0 and _share(_REMARK, answers) >= 0.25
        return is_typed and not repeat_a_phrase(answers)
    has_words = any(" " in answer or not answer.isascii() for answer in answers)
    return (has_words and (asked in (Asks.VIEW, Asks.CHOICE) or typed_nothing)) or _share(
        _REMARK, answers
    ) >= 0.25


def _is_copy(name: str, original: str, cells: Cells) -> bool:
    """Whether a program's field such as `raw` or `content_html` holds the same posts again."""
    if not name.isascii() or " " in name or family_key(name) == family_key(original):
        return False
    if not is_text_name(original):
        return False
    own, other = (
        {"".join(_CHINESE.findall(str(value)[:2000])[:8]) for value in cells[column]} - {""}
        for column in (name, original)
    )
    return len(own & other) > 0.8 * len(own)


def _answers(values: Iterable[Any]) -> list[str]:
    """The start and end of each cell that holds words."""
    texts = (value for value in values if _has_letters(value) and not is_no_answer(value))
    short = (text if len(text) < 200 else f"{text[:180]} {text[-20:]}" for text in texts)
    return [text.strip() for text in short if not _NOT_WORDS.fullmatch(text)]


def _has_letters(value: Any) -> bool:
    return isinstance(value, str) and _LETTER.search(value) is not None


def _share(pattern: re.Pattern[str], texts: Sequence[str]) -> float:
    return sum(pattern.search(text) is not None for text in texts) / max(len(texts), 1)
