"""The Chinese engine: split, normalise, segment, match entries, score; and its training."""

from typing import TYPE_CHECKING

from subjx.lazy import lazy_names

if TYPE_CHECKING:
    from subjx.chinese.model import Model

__all__ = ["Model"]
__getattr__ = lazy_names(__name__, {"Model": "model"})
