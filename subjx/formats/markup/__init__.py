"""From HTML, Markdown or BBCode to the text that its author wrote."""

from subjx.formats.markup.blocks import Marked
from subjx.formats.markup.choice import ColumnMarkup, title_text

__all__ = ["ColumnMarkup", "Marked", "title_text"]
