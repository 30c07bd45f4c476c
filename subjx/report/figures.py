"""Making and saving a Matplotlib figure, with no display."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from matplotlib import font_manager, rc_context
from matplotlib.figure import Figure

from subjx.errors import InputError
from subjx.files.atomic import atomic_write
from subjx.formats.terminal import safe

_FORMATS = ("png", "svg", "pdf")
_LONGEST_LABEL = 30
# Matplotlib's own font first, and then whichever of these can draw a Chinese label.
_FONTS = (
    "DejaVu Sans", "Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC",
    "Hiragino Sans GB", "WenQuanYi Zen Hei",
)  # fmt: skip


@contextmanager
def drawing(path: str | os.PathLike[str], width: float, height: float) -> Iterator[Figure]:
    """Yield a figure of this size in inches, and save it in the format of the extension."""
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in _FORMATS:
        raise InputError(f"Cannot tell the format of the plot {path}: use .png, .svg or .pdf.")
    installed = font_manager.get_font_names()
    fonts = [font for font in _FONTS if font in installed]
    with rc_context({"font.family": fonts, "text.parse_math": False}):
        figure = Figure((width, height), dpi=130, layout="constrained")
        yield figure
        with atomic_write(path) as file:
            figure.savefig(file, format=format)


def label_text(text: str, keep_end: bool = False) -> str:
    """A user's label, on one short line. Paths differ at the end, which `keep_end` keeps."""
    plain = safe(text)
    if len(plain) <= _LONGEST_LABEL:
        return plain
    return f"…{plain[1 - _LONGEST_LABEL :]}" if keep_end else f"{plain[: _LONGEST_LABEL - 1]}…"


def refuse_crowd(count: int, limit: int, things: str, remedy: str) -> None:
    if count > limit:
        raise InputError(
            f"This plot shows up to {limit:,} {things}, and there are {count:,}: {remedy}."
        )
