"""Code and quotes: text that stays in its place in a post, but is not its author's opinion."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

# Unicode keeps these code points for a program's own use.
_OPEN, _CLOSE, _NEWLINE = "\ufdd0", "\ufdd1", "\ufdd2"
_UNJUDGED_PART = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*+){_CLOSE}")
_CHINESE = re.compile("[\u4e00-\u9fff]")
_CODE_LINE = re.compile(r"(?<!:)//|/\*|^\s*[#*$%>]|\s#|[;{}]\s*$|[=(]\s*[\"']")
_LEAST_CHINESE_SHARE = 0.2
_SENTENCE_CHARACTERS = 12


class Marked(NamedTuple):
    text: str
    unjudged: Sequence[tuple[int, int]] = ()
    """The start and end of each piece of code or quotation."""


class Blocks:
    """Marks the code and quotes of a post while its markup is removed, or cuts them out."""

    def __init__(self, keep: bool) -> None:
        self._keep = keep

    def struck(self, text: str) -> str:
        """What to put in place of words within a line."""
        return _unjudged(tidy_lines(text)) if self._keep else ""

    def quote(self, text: str) -> str:
        """What to put in place of a quotation, which may hold other blocks."""
        return f"\n{self.struck(text)}\n"

    def code(self, text: str) -> str:
        """What to put in place of preformatted text. Chinese prose in it is still the author's."""
        if not self._keep:
            return "\n"
        lines = [line.rstrip() for line in text.replace("\xa0", " ").split("\n")]
        chinese = [_chinese_outside_code(line) for line in lines]
        # Among many lines of code, a few Chinese words are a comment or a message.
        is_mostly_code = 3 * sum(map(bool, chinese)) < sum(map(bool, lines))
        least = _SENTENCE_CHARACTERS if is_mostly_code else 2
        runs = groupby(zip(lines, chinese, strict=True), lambda pair: pair[1] >= least)
        parts = [
            (is_prose, "\n".join(line for line, _ in run).strip("\n")) for is_prose, run in runs
        ]
        marked = (part if is_prose else _unjudged(part) for is_prose, part in parts)
        return "\n" + "\n".join(marked) + "\n"

    def finish(self, text: str) -> Marked:
        """The tidied post, and where its blocks are."""
        text = tidy_lines(text)
        if _OPEN not in text:
            return Marked(text)
        parts = _UNJUDGED_PART.split(text.replace(_NEWLINE, "\n"))
        spans, position = [], 0
        for index, part in enumerate(parts):
            if index % 2:
                spans.append((position, position + len(part)))
            position += len(part)
        return Marked("".join(parts), spans)


def tidy_lines(text: str) -> str:
    """Without blank lines, no-break spaces, or space around a line."""
    return "\n".join(filter(None, map(str.strip, text.replace("\xa0", " ").split("\n"))))


def _unjudged(text: str) -> str:
    """The text as one marked line, so that tidying leaves its indentation alone."""
    inner = text.replace(_OPEN, "").replace(_CLOSE, "").replace("\n", _NEWLINE)
    return f"{_OPEN}{inner}{_CLOSE}" if inner else ""


def _chinese_outside_code(line: str) -> int:
    """How many Chinese characters a line has; 0 if it is code, even with a comment."""
    if line.isascii() or _CODE_LINE.search(line):
        return 0
    count = len(_CHINESE.findall(line))
    return count if count > _LEAST_CHINESE_SHARE * len(line.strip()) else 0
