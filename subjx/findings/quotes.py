"""Chooses the few sentences that best stand for a finding."""

import re
from bisect import insort
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from subjx.formats.post import Post
from subjx.results import Remark

KEPT = 4
"""Candidates for each finding, while the posts stream by."""
QUOTES = 3

_GOOD_LENGTH = range(10, 81)
_LONGEST = 200
_CONTEXT = 24
_LATIN = re.compile(r"[0-9A-Za-z０-９]")
_ABUSE = re.compile(
    "傻[逼比屄Bb]|[煞沙][笔比]|[脑腦][残殘瘫]|智障|[他你尼][妈媽玛]|去死|狗屁|[我卧][靠操槽]|💩|屎"
    "|sb(?<!usb)|SB(?<!USB)|tm[的d]|TM[的D]|fuck"
)
_score = attrgetter("score")

Place = tuple[bool, int, int, int, int]
"""Whether a sentence is the title, its start and end, and those of a remark's words."""


class Candidate(NamedTuple):
    """A sentence that may be quoted: `context[start:end]`."""

    score: float
    context: str
    """Enough around it to hold the label of a password in it."""
    start: int
    end: int
    words_start: int
    words_end: int
    phrase: int
    post: int
    """Its post's number in the tally: several posts may share an id."""
    id: str | int

    @property
    def text(self) -> str:
        return self.context[self.start : self.end]

    @property
    def words(self) -> str:
        return self.context[max(self.start, self.words_start) : min(self.end, self.words_end)]


def fitness(sentence: str, remarks: Sequence[Remark]) -> float:
    """How well a sentence would serve as a quote, up to 1. It weighs a remark's probability."""
    # A very short sentence adds nothing to its phrase, and a long one buries it.
    fit = 1.0 if len(sentence) in _GOOD_LENGTH else 0.75 if len(sentence) <= _LONGEST else 0.4
    if len(remarks) > 1 and len({remark.kind == "praise" for remark in remarks}) > 1:
        fit *= 0.85
    return fit * 0.6 if _ABUSE.search(sentence) else fit


def excerpt(post: Post, place: Place) -> tuple[str, int, int, int, int]:
    """A candidate's context, with the start and end of its sentence and of its words."""
    in_title, start, end, words_start, words_end = place
    text = (post.title or "") if in_title else post.text
    if end - start > _LONGEST:
        start = max(start, words_start - _LONGEST // 2)
        end = min(end, start + _LONGEST)
    margin = _CONTEXT if _LATIN.search(text, start, end) else 0
    first = start - margin if start > margin else 0
    context = text[first : end + margin]
    return context, start - first, end - first, words_start - first, words_end - first


def keep(kept: list[Candidate], candidate: Candidate) -> None:
    """Add to the best few different sentences, which are in falling order of score."""
    text = candidate.text
    for other in kept:
        if text in other.context and other.text == text:
            return
    insort(kept, candidate, key=lambda one: -one.score)
    del kept[KEPT:]


def choose(kept: Iterable[Candidate], common_phrases: Iterable[int]) -> list[Candidate]:
    """The best sentence for each common phrase, then the best others; one from a post."""
    ranked = sorted(kept, key=_score, reverse=True)
    if len(ranked) < 2:
        return ranked
    best = {candidate.phrase: candidate for candidate in reversed(ranked)}
    by_post: dict[int, Candidate] = {}
    for candidate in [best[key] for key in common_phrases if key in best] + ranked:
        by_post.setdefault(candidate.post, candidate)
    return list(by_post.values())[:QUOTES]
