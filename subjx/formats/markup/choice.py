"""Deciding how a column is written: by the user's word, the platform's, or its own cells."""

import re
from collections.abc import Callable

from subjx.formats.markup.blocks import Marked
from subjx.formats.markup.html import decode_entities, html_evidence, html_text
from subjx.formats.markup.markdown import bbcode_text, markdown_text, moodle_text

_READERS: dict[str, Callable[[str, bool], Marked]] = {
    "plain": lambda text, keep: Marked(text),
    "html": html_text,
    "markdown": markdown_text,
    "bbcode": bbcode_text,
    "moodle": moodle_text,
}
_BBCODE_END = re.compile(r"\[/(?:quote|code|url|img|color|size|[bisu])\]", re.IGNORECASE)
_ENOUGH_EVIDENCE = 50


class ColumnMarkup:
    """Reads the cells of one column.

    Editors write HTML and students type tags, so the cells that hold tags vote on which it is.
    """

    def __init__(self, keep_unjudged: bool) -> None:
        self._keep = keep_unjudged
        self._votes = 0
        self.has_typed_tags = False
        """Whether a cell that could be HTML has been left as it was typed."""

    def observe(self, text: str) -> None:
        """Count the vote of a cell that is about to be read."""
        if self._votes < _ENOUGH_EVIDENCE:
            self._votes = max(self._votes + html_evidence(text), -_ENOUGH_EVIDENCE)

    def read(self, text: str, markup: str | None) -> Marked:
        """The text of a cell whose `markup` is known, or else is the column's."""
        if markup:
            return _READERS[markup](text, self._keep)
        marked = Marked(text)
        if self._votes > 0:
            marked = html_text(text, self._keep)
        elif not self.has_typed_tags:
            self.has_typed_tags = html_evidence(text) != 0
        if "[/" in text and not marked.unjudged and _BBCODE_END.search(marked.text):
            return bbcode_text(marked.text, self._keep)
        return marked


def title_text(title: str) -> str:
    """A title is text, but exports escape it."""
    return decode_entities(title) if html_evidence(title) > 0 else title
