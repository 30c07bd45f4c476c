"""Reducing Markdown to the text that the author wrote."""

import re
from collections.abc import Callable
from functools import cache

from subjx.errors import InputError
from subjx.formats.limits import MARKDOWN_MARKS
from subjx.formats.rows.markup import html_text, tidy_lines

_MARK = re.compile(r"[*_`\[\\<&~]|\n(?: {4}|\t| *(?:[-+#>=]|\d{1,9}[.)]\s))")
# Chinese writers indent a paragraph with spaces, which would make it a code block.
_PARAGRAPH_INDENT = re.compile(r"^[ \t]++(?=[\u3400-\u9fff])", re.MULTILINE)
# CommonMark leaves `**太难了！**完全` as it is, for want of a space; forums show it in bold.
# The first group skips inline code and escapes.
_BOLD = re.compile(r"(`[^`\n]*`|\\.)|\*\*(?=\S)([^*\n]++)(?<=\S)\*\*")


def markdown_text(text: str) -> str:
    """The text of a post in Markdown, without its code blocks and quotes."""
    if "**" in text:
        text = _BOLD.sub(lambda match: match[1] or match[2], text)
    marks = len(_MARK.findall(f"\n{text}"))
    if not marks:
        return tidy_lines(text)
    if marks + text.count("\n") > MARKDOWN_MARKS:
        raise InputError(
            f"the post has more than the limit of {MARKDOWN_MARKS:,} Markdown marks and lines; "
            "split it up."
        )
    html = _renderer()(_PARAGRAPH_INDENT.sub("", text))
    return html_text(f"<div>{html}</div>")


@cache
def _renderer() -> Callable[[str], str]:
    from markdown_it import MarkdownIt

    return (
        MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100}).enable("strikethrough").render
    )
