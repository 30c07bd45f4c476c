"""Chooses the few sentences that best stand for a finding."""

import re
from collections.abc import Iterable, Sequence
from struct import Struct
from typing import NamedTuple

from subjx.findings.figures import Quote
from subjx.findings.masking import Masker
from subjx.formats.post import Post
from subjx.formats.rows.cells import identifier
from subjx.results import Remark

KEPT = 4
"""Candidates for each finding, while the posts stream by."""
QUOTES = 3

_GOOD_LENGTH = range(10, 81)
_LONGEST = 200
_CONTEXT = 24
_LATIN = re.compile(r"[0-9A-Za-z０-９]")
_ABUSE = re.compile(
    "傻逼|傻比|傻屄|傻B|煞笔|沙比|脑残|腦殘|脑瘫|智障|他妈|他媽|你妈|你媽|尼玛|去死|狗屁|我靠|我操|卧槽"
    "|💩|屎|sb(?<!usb)|SB(?<!USB)|tmd|TMD|tm的|fuck"
)
_SCORE = Struct("=d")
_NUMBERS = Struct("=diq5i")
_CODEC = "utf-16-le", "surrogatepass"

Place = tuple[bool, int, int, int, int]
"""Whether a sentence is the title, its start and end, and those of a remark's words."""


class Candidate(NamedTuple):
    """A sentence that may be quoted: `context[start:end]`."""

    score: float
    post: int
    """Its post's number in the tally: several posts may share an id."""
    phrase: int
    start: int
    end: int
    words_start: int
    words_end: int
    context: str
    """Enough around it to hold the label of a password in it."""
    id: str


class Shortlist(list[bytes]):
    """The best few different sentences for one finding, best first.

    A thousand groups have 200,000 between them, so each is packed into a third of the memory.
    """

    __slots__ = ()

    def wants(self, score: float) -> bool:
        return len(self) < KEPT or score > _SCORE.unpack_from(self[-1])[0]

    def add(self, candidate: Candidate) -> None:
        text = candidate.context.encode(*_CODEC)
        place = 0
        for other in self:
            if other.endswith(text) and _unpacked(other).context == candidate.context:
                return
            place += _SCORE.unpack_from(other)[0] >= candidate.score
        id = candidate.id.encode(*_CODEC)
        self.insert(place, _NUMBERS.pack(*candidate[:-2], len(candidate.id)) + id + text)
        del self[KEPT:]

    def candidates(self) -> list[Candidate]:
        return list(map(_unpacked, self))


def _unpacked(packed: bytes) -> Candidate:
    numbers, texts = _NUMBERS.unpack_from(packed), packed[_NUMBERS.size :].decode(*_CODEC)
    return Candidate._make((*numbers[:-1], texts[numbers[-1] :], texts[: numbers[-1]]))


def fitness(sentence: str, remarks: Sequence[Remark]) -> float:
    """How well a sentence would serve as a quote, up to 1. It weighs a remark's probability."""
    # A very short sentence adds nothing to its phrase, and a long one buries it.
    fit = 1.0 if len(sentence) in _GOOD_LENGTH else 0.75 if len(sentence) <= _LONGEST else 0.4
    if len(remarks) > 1 and len({remark.kind == "praise" for remark in remarks}) > 1:
        fit *= 0.85
    return fit * 0.6 if _ABUSE.search(sentence) else fit


def excerpt(post: Post, place: Place) -> tuple[int, int, int, int, str]:
    """The start and end of a sentence and of its words, in the context that follows them."""
    in_title, start, end, words_start, words_end = place
    text = (post.title or "") if in_title else post.text
    if end - start > _LONGEST:
        start = max(start, words_start - _LONGEST // 2)
        end = min(end, start + _LONGEST)
    margin = _CONTEXT if _LATIN.search(text, start, end) else 0
    first = start - margin if start > margin else 0
    context = text[first : end + margin]
    return start - first, end - first, words_start - first, words_end - first, context


def choose(
    shortlist: Shortlist, common_phrases: Iterable[int], masker: Masker | None
) -> list[Quote]:
    """The best sentence for each common phrase, then the best others; one from a post."""
    candidates = shortlist.candidates()
    if len(candidates) > 1:
        best = {candidate.phrase: candidate for candidate in reversed(candidates)}
        candidates = [best[phrase] for phrase in common_phrases if phrase in best] + candidates
    quotes: dict[str, Quote] = {}
    posts = set()
    for _, post, _, start, end, words_start, words_end, context, id in candidates:
        if len(quotes) < QUOTES and post not in posts:
            posts.add(post)
            text = masker.mask(context, start, end) if masker else context[start:end]
            words, shown_id = context[words_start:words_end], masker.mask_id(id) if masker else id
            quote = Quote(text, _as_read(shown_id), words if words in text else "")
            quotes.setdefault(text, quote)
    return list(quotes.values())


def _as_read(id: str) -> str | int:
    number = identifier(id) if id.isdecimal() else None
    return id if number is None else number
