"""Lays out a batch of posts as rows: titles, sentences, and the code and quotes between them."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from operator import add

from subjx.chinese.splitting import SENTENCE, WHOLE_TEXT, sentence_spans
from subjx.results import Frame, Verdicts


def place_sentences(
    verdicts: Verdicts, posts: Sequence[str], split: bool, frames: Sequence[Frame | None] | None
) -> list[str]:
    """Fill in where each row is, and return the text to judge for it."""
    rows: list[tuple[int, int, str, int, str]] = []
    find = (SENTENCE if split else WHOLE_TEXT).finditer
    for index, (post, frame) in enumerate(zip(posts, frames or repeat(None), strict=False)):
        if frame and (frame.title or frame.unjudged):
            rows += [(index, *row) for row in _framed_rows(post, frame, split)]
            continue
        for number, match in enumerate(find(post), 1):
            text = match[0].rstrip()
            rows.append((index, number, text, match.start(), text))
    if not rows:
        return []
    verdicts.post[:], verdicts.sentence[:], verdicts.text[:], verdicts.start[:], judged = zip(
        *rows, strict=True
    )
    verdicts.end[:] = map(add, verdicts.start, map(len, verdicts.text))
    return list(judged)


def _framed_rows(post: str, frame: Frame, split: bool) -> Iterator[tuple[int, str, int, str]]:
    """Each row's number, text and start, and its text with blanks for what is not judged."""
    if frame.title.strip() and (split or not post.strip()):
        [(start, end)] = sentence_spans(frame.title, False)
        yield 0, frame.title[start:end], start, frame.title[start:end]
        if not split:
            return
    pieces, done = [], 0
    for start, end in frame.unjudged:
        pieces += [post[done:start], " " * (end - start)]
        done = end
    judged = "".join([*pieces, post[done:]])
    spans, done = [], 0
    for start, end in [*frame.unjudged, (len(post), len(post))]:
        # A word that is struck out in mid-sentence is blank there, and does not cut the sentence.
        if not (post[start - 1 : start].isalnum() and post[end : end + 1].isalnum()):
            spans += [
                (done + first, done + last) for first, last in sentence_spans(judged[done:start])
            ]
            spans += [(start, end)] * bool(post[start:end].strip())
            done = end
    if not split:
        spans = [(spans[0][0], spans[-1][1]) if spans else (0, 0)]
    for number, (start, end) in enumerate(spans, 1):
        yield number, post[start:end], start, judged[start:end].rstrip()
