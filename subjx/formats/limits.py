"""The sizes past which input is refused. Each is far above what a real forum or book needs."""

from subjx.errors import InputError

POST_CHARACTERS = 10_000_000
DOCUMENT_CHARACTERS = 250_000_000
"""For a file that has to be held whole: one JSON value, or a lexicon."""
JSON_DEPTH = 1024
"""Set by orjson."""
JSON_VALUES = 10_000_000
"""In one document or line, counted by its brackets and commas."""
MARKUP_DEPTH = 512
MARKDOWN_MARKS = 50_000
WORKBOOK_BYTES = 512 << 20
SHEET_CELLS = 30_000_000
COLUMNS = 16_384


def too_long(place: str, limit: int) -> InputError:
    """The refusal of a post or a document of more than `limit` characters."""
    problem = f"the text is longer than the limit of {limit:,} characters; split it up."
    return InputError(f"{place}: {problem}" if place else problem)
