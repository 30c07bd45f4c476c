"""The remarks under one theme and kind, as workers report them and as a tally keeps them."""

from array import array
from collections import defaultdict
from collections.abc import Sequence

from subjx.findings.phrases import phrase_of
from subjx.findings.posts import fingerprint
from subjx.findings.quotes import Place, Shortlist, fitness
from subjx.job import JudgedBatch
from subjx.results import RemarkKind

Topic = tuple[str, RemarkKind]
"""A theme and a kind."""
Mention = tuple[Topic, int, bytes, float, Place]
"""A remark's topic, its phrase's number and wording, and its score and place as a quote.

A plain tuple is several times quicker to make and to pickle than a named one.
"""

_END = "\0"
_NO_PHRASE = 0, _END.encode("utf-16-le")


class Mentions:
    """Every remark of one topic, in about 25 bytes each."""

    def __init__(self) -> None:
        self.entries = array("i")
        self.phrases = array("q")
        """0 for a remark without a phrase."""
        self.encoded_wordings = bytearray()
        self.quotes = defaultdict[int, Shortlist](Shortlist)
        """The best few of each group."""

    def wordings(self) -> list[str]:
        return self.encoded_wordings.decode("utf-16-le", "surrogatepass").split(_END)[:-1]

    def merge(self, other: "Mentions", entries: int, posts: int, groups: Sequence[int]) -> None:
        """Add those of a tally that follows `entries` and `posts`, and has these `groups`."""
        self.entries.extend(entries + entry for entry in other.entries)
        self.phrases += other.phrases
        self.encoded_wordings += other.encoded_wordings
        for group, shortlist in other.quotes.items():
            for candidate in shortlist.candidates():
                self.quotes[groups[group]].add(candidate._replace(post=posts + candidate.post))


def find_mentions(judged: JudgedBatch) -> list[list[Mention] | None]:
    """Each post's remarks, or None if it has no sentence that was judged."""
    batch, verdicts = judged.posts, judged.verdicts
    found: list[list[Mention] | None] = [None] * len(batch.texts)
    rows = zip(verdicts.post, verdicts.label, verdicts.remarks, strict=True)
    for row, (post, label, remarks) in enumerate(rows):
        if label == "skipped":
            continue
        if (own := found[post]) is None:
            own = found[post] = []
        if not remarks:
            continue
        title = batch.frames[post].title if verdicts.sentence[row] == 0 else ""
        text, start, end = title or batch.texts[post], verdicts.start[row], verdicts.end[row]
        fit = fitness(verdicts.text[row], remarks)
        for remark in remarks:
            number, wording = _NO_PHRASE
            # A correction that names no words has its whole sentence for them.
            is_wordless = row in judged.corrected and remark.words == verdicts.text[row]
            phrase = None if is_wordless else phrase_of(remark, text)
            if phrase and _END not in phrase.wording:
                number = fingerprint(phrase.key)
                wording = (phrase.wording + _END).encode("utf-16-le", "surrogatepass")
            topic, score = (remark.theme, remark.kind), remark.probability * fit
            place = bool(title), start, end, remark.start, remark.end
            own.append((topic, number, wording, score, place))
    return found
