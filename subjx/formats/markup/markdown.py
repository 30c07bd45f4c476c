"""Markdown, BBCode, and what Moodle's "Remove HTML" writes."""

import re
from collections.abc import Callable
from functools import cache

from subjx.errors import InputError
from subjx.formats.limits import MARKDOWN_MARKS
from subjx.formats.markup.blocks import Blocks, Marked, tidy_lines
from subjx.formats.markup.html import html_evidence, html_text

_MARK = re.compile(r"[*_`\[\\<&~]|\n(?: {4}|\t| *(?:[-+#>=]|\d{1,9}[.)]\s))")
_FENCED = re.compile(r"(^ {0,3}(?:```(?![^\n]*`)|~~~).*?(?:\n {0,3}(?:```|~~~)|\Z))", re.M | re.S)
# Chinese writers indent a paragraph with spaces, which would make it a code block.
_PARAGRAPH_INDENT = re.compile(r"^[ \t]++(?=[\u3400-\u9fff])", re.MULTILINE)
_FACE = re.compile(r"^ {0,3}(?=>[^\s<>]{0,3}<|>=)", re.MULTILINE)
# In CommonMark a quote swallows the line below it, which a writer means as the reply.
_QUOTE_END = re.compile(r"^( {0,3}>.*+\n)(?! {0,3}>)", re.MULTILINE)
# Inline code or an escape, a formula, or bold. CommonMark leaves `**太难了！**完全` as it is,
# for want of a space; forums show it in bold.
_INLINE = re.compile(
    r"(`[^`\n]*`|\\.)|(\$(?=\S)[^$\n\u4e00-\u9fff]++\$)|\*\*(?=\S)([^*\n]++)(?<=\S)\*\*"
)
_SIGN = re.compile(r"[*_\\\[~`]")

_BB_DEPTH = 32
"""Tags that nest deeper are text."""
_BB_TAG = re.compile(
    r"\[(/?)(quote|code|s|b|i|u|url|img|color|size|font|align|center|list|attach|\*)"
    r"(?:[= ][^\[\]\n]{0,500})?\]",
    re.IGNORECASE,
)

_MOODLE_QUOTE = re.compile(r"(?:^>(?: .*|>.*)?$\n?)+", re.MULTILINE)
_MOODLE_ITALICS = re.compile(r"(?<![A-Za-z0-9_>^-])_(?=[^\W_])([^_\n]++)(?<!\s)_(?![A-Za-z0-9_<^])")
_MOODLE_STRUCK = re.compile("(?:.\u0336)+")
_QUOTE_MARK = re.compile(r"^>[> ]*", re.MULTILINE)


def markdown_text(text: str, keep: bool) -> Marked:
    """The text of a post in Markdown. `keep` leaves its code and quotes in place."""
    marks = len(_MARK.findall(f"\n{text}"))
    if not marks:
        return Marked(tidy_lines(text))
    if marks + text.count("\n") > MARKDOWN_MARKS:
        raise InputError(
            f"the post has more than the limit of {MARKDOWN_MARKS:,} Markdown marks and lines; "
            "split it up."
        )
    parts = _FENCED.split(text)
    parts[::2] = map(_as_meant, parts[::2])
    has_html = "<" in text and html_evidence("".join(parts[::2])) > 0
    return html_text(f"<div>{_renderer(has_html)(''.join(parts))}</div>", keep)


def _as_meant(text: str) -> str:
    """Rewrite what CommonMark would read otherwise than its writer meant."""
    text = _PARAGRAPH_INDENT.sub("", text)
    if ">" in text:
        text = _QUOTE_END.sub("\\1\n", _FACE.sub(r"\\", text))
    return _INLINE.sub(lambda match: match[1] or match[3] or _SIGN.sub(r"\\\g<0>", match[2]), text)


@cache
def _renderer(html: bool) -> Callable[[str], str]:
    from markdown_it import MarkdownIt

    settings = {"breaks": True, "maxNesting": 100, "html": html}
    return MarkdownIt("commonmark", settings).enable("strikethrough").render


def bbcode_text(text: str, keep: bool) -> Marked:
    """The text of a post in BBCode. A tag that is never closed, as in `a[i]`, is text."""
    blocks = Blocks(keep)
    wrappers = {"quote": blocks.quote, "code": blocks.code, "s": blocks.struck}
    parts: list[str] = []
    opened: list[tuple[str, int]] = []
    done = 0
    for tag in _BB_TAG.finditer(text):
        closes, name = tag[1], tag[2].lower()
        names = [name for name, _ in opened]
        parts += [text[done : tag.start()], tag[0]]
        done = tag.end()
        if closes and name in names and ("code" not in names or name == "code"):
            depth = len(names) - 1 - names[::-1].index(name)
            start = opened[depth][1]
            inner = "" if name in ("img", "attach") else "".join(parts[start + 1 : -1])
            parts[start:] = [wrappers.get(name, str)(inner)]
            del opened[depth:]
        elif not closes and "code" not in names:
            if name == "*":
                parts[-1] = "\n"
            elif len(opened) < _BB_DEPTH:
                opened.append((name, len(parts) - 1))
    return blocks.finish("".join(parts) + text[done:])


def moodle_text(text: str, keep: bool) -> Marked:
    """The text of a post that Moodle has taken out of HTML: `> ` quotes, and `_x_` is italic."""
    blocks = Blocks(keep)
    text = _MOODLE_ITALICS.sub(r"\1", text)
    text = _MOODLE_STRUCK.sub(lambda match: blocks.struck(match[0][::2]), text)
    text = _MOODLE_QUOTE.sub(lambda match: blocks.quote(_QUOTE_MARK.sub("", match[0])), text)
    return blocks.finish(text)
