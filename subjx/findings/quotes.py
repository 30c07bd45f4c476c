"""Chooses the few sentences that best stand for a finding."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from subjx.findings.figures import PhraseCount, Quote
from subjx.findings.masking import Masker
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
    text, place = candidate.text, 0
    for other in kept:
        if text in other.context and other.text == text:
            return
        place += other.score >= candidate.score
    kept.insert(place, candidate)
    del kept[KEPT:]


class Quoter:
    """Chooses and masks the words that findings show."""

    def __init__(self, masker: Masker | None) -> None:
        self._masker = masker

    def phrases(self, counts: Iterable[PhraseCount]) -> list[PhraseCount]:
        listed = list(counts)
        if self._masker and self._masker.may_change("\n".join([count[0] for count in listed])):
            return [PhraseCount(self._masker.mask(text), posts) for text, posts in listed]
        return listed

    def quotes(self, kept: Sequence[Candidate], phrases: Mapping[int, PhraseCount]) -> list[Quote]:
        """The best sentence for each common phrase, then the best others; one from a post."""
        if len(kept) > 1:
            best = {candidate.phrase: candidate for candidate in reversed(kept)}
            typical = [best[key] for key in phrases if key in best and phrases[key].posts > 1]
            by_post: dict[int, Candidate] = {}
            for candidate in (*typical, *kept):
                by_post.setdefault(candidate.post, candidate)
            kept = list(by_post.values())[:QUOTES]
        return list(map(self._quote, kept))

    def _quote(self, candidate: Candidate) -> Quote:
        _, context, start, end, words_start, words_end, _, _, id = candidate
        words = context[words_start:words_end]
        if self._masker is None:
            text = context[start:end]
        else:
            text = self._masker.mask(context, start, end)
            if (masked_id := self._masker.mask_id(id)) != str(id):
                id = masked_id
        return Quote(text, id, words if words in text else "")
