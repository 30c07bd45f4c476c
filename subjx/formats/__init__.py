"""Readers and writers. Nothing here knows any linguistics."""

from typing import TYPE_CHECKING

from subjx.lazy import lazy_names

if TYPE_CHECKING:
    from subjx.formats.options import Failure, ReadOptions
    from subjx.formats.post import Post
    from subjx.formats.reading import input_files, read_posts, read_text

__all__ = ["Failure", "Post", "ReadOptions", "input_files", "read_posts", "read_text"]
__getattr__ = lazy_names(
    __name__,
    dict.fromkeys(__all__, "reading")
    | {"Failure": "options", "ReadOptions": "options", "Post": "post"},
)
