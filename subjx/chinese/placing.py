"""Lays out a batch of posts as rows: titles, sentences, and the code and quotes between them."""

from collections.abc import Iterator, Sequence
from itertools import repeat

from subjx.chinese.splitting import sentence_spans
from subjx.results import Frame, Verdicts


def place_sentences(
    verdicts: Verdicts, posts: Sequence[str], split: bool, frames: Sequence[Frame | None] | None
) -> list[str]:
    """Fill in where each row is, and return the text to judge for it."""
    post_of, numbers, texts = verdicts.post, verdicts.sentence, verdicts.text
    starts, ends = verdicts.start, verdicts.end
    partly_judged: dict[int, str] = {}
    for index, (post, frame) in enumerate(zip(posts, frames or repeat(None), strict=False)):
        if frame and (frame.title or frame.unjudged):
            for number, text, start, end, judged in _framed_rows(post, frame, split):
                partly_judged[len(texts)] = judged.rstrip()
                post_of.append(index)
                numbers.append(number)
                texts.append(text)
                starts.append(start)
                ends.append(end)
            continue
        for number, (start, end) in enumerate(sentence_spans(post, split), 1):
            post_of.append(index)
            numbers.append(number)
            texts.append(post[start:end])
            starts.append(start)
            ends.append(end)
    judged_texts = texts.copy()
    for row, judged in partly_judged.items():
        judged_texts[row] = judged
    return judged_texts


def _framed_rows(post: str, frame: Frame, split: bool) -> Iterator[tuple[int, str, int, int, str]]:
    """Each row's number, text, start and end, and its text with blanks for what is not judged."""
    if frame.title.strip() and (split or not post.strip()):
        [(start, end)] = sentence_spans(frame.title, False)
        yield 0, frame.title[start:end], start, end, frame.title[start:end]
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
        yield number, post[start:end], start, end, judged[start:end]
