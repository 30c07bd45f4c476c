"""What a survey question, or a label inside a post such as 不足：, says of the text under it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from subjx.chinese.characters import HAN
from subjx.chinese.normalising import normalise
from subjx.files.bundled import LEXICONS, read_tsv
from subjx.results import Frame

ASKS = ("opinion", "praise", "complaint", "request", "improve")
"""`opinion` is either side on one theme. Under `improve`, a bare noun is a complaint."""

_LONGEST_LABEL = 12
_LABEL_END = re.compile(f"[:：】](?<=[{HAN}].)")
_LETTERS = re.compile(r"\w+")
_AROUND_LABEL = re.compile(
    "^[0-9]*(?:关于|对于|至于|唯一|主要|最大|最|一点|一些|个人|课程(?![内特])|本课|需要|可以|的)*"
    "|(?:方面|部分|情况|之处|的?地方|在于|如下|就?是|的)*$"
)


class Heading(NamedTuple):
    asks: str = ""
    theme: str = ""


class Section(NamedTuple):
    """Where a heading takes over. Its own words, if it has any, are `start` to `end` of the row."""

    row: int
    start: int
    end: int
    heading: Heading


_NO_HEADING = Heading()


@lru_cache(maxsize=4096)
def read_question(question: str) -> Heading:
    """A question that asks for both sides, or names several themes, settles neither."""
    pattern, headings = _phrases()
    found = [headings[phrase] for phrase in pattern.findall(normalise(question))]
    asks = {heading.asks for heading in found} - {""}
    themes = {heading.theme for heading in found} - {""}
    theme = themes.pop() if len(themes) == 1 else ""
    if not asks or "either" in asks or ("praise" in asks and len(asks) > 1):
        return Heading("opinion" if theme else "", theme)
    return Heading(asks.pop() if len(asks) == 1 else "improve", theme)


def find_sections(
    texts: Sequence[str], post_of: Sequence[int], frames: Sequence[Frame | None] | None
) -> list[Section]:
    """Where each heading of a batch's rows takes over, in order. A heading ends with its post."""
    asked = {frame.question for frame in frames or () if frame}
    has_questions = any(read_question(question) != _NO_HEADING for question in asked)
    rows = [row for row, text in enumerate(texts) if "：" in text or ":" in text or "】" in text]
    labels = [Section(row, *label) for row in rows for label in _labels(texts[row])]
    # A post opens with its question's heading, or with none after a post that had a label.
    posts = set(post_of) if has_questions else {post_of[label.row] + 1 for label in labels}
    sections = labels
    for row in {bisect_left(post_of, post) for post in posts} - {len(texts)}:
        frame = frames[post_of[row]] if frames else None
        sections.append(Section(row, 0, 0, read_question(frame.question if frame else "")))
    return sorted(sections)


def sections_within(sections: Sequence[Section], rows: slice) -> list[Section]:
    """The sections for some of the rows, counted from the first of those."""
    first, stop = (bisect_left(sections, (row,)) for row in (rows.start, rows.stop))
    if not rows.start:
        return list(sections[:stop])
    carried = [Section(0, 0, 0, sections[first - 1].heading)] if first else []
    return carried + [each._replace(row=each.row - rows.start) for each in sections[first:stop]]


def _labels(text: str) -> Iterator[tuple[int, int, Heading]]:
    for mark in _LABEL_END.finditer(text):
        end = mark.start()
        backwards = _LETTERS.match(text[max(end - _LONGEST_LABEL, 0) : end][::-1])
        start = end - backwards.end() if backwards else end
        if (heading := _read_label(text[start:end])) is not None:
            yield start, end + 1, heading


@lru_cache(maxsize=4096)
def _read_label(words: str) -> Heading | None:
    """None unless the words are a label and no more: 作业太多了： is not one."""
    core = _AROUND_LABEL.sub("", normalise(words))
    if core not in _phrases()[1]:
        return None
    heading = read_question(core)
    # In a review, 建议： is as often advice to classmates, so the words after it must decide.
    return _NO_HEADING if heading.asks == "request" else heading


@cache
def _phrases() -> tuple[re.Pattern[str], dict[str, Heading]]:
    headings = {
        phrase.replace("_", " "): Heading(row["asks"], row["theme"])
        for row in read_tsv(LEXICONS / "zh" / "remarks" / "headings.tsv")
        for phrase in row["phrases"].split()
    }
    # The longest first, so that 不满意 is not read as 满意.
    choices = [
        rf"(?<![a-z]){phrase}(?![a-z])" if phrase.isascii() else phrase
        for phrase in sorted(headings, key=len, reverse=True)
    ]
    return re.compile("|".join(choices)), headings
