"""The bundled weights for remarks. They have a file of their own, since any model may use them."""

from functools import cache
from pathlib import Path
from typing import Any

from subjx.chinese.keys import KeyedWeights, current_names
from subjx.files.archive import Arrays, read_archive, write_archive
from subjx.files.bundled import LEXICONS

BUNDLED_REMARKS = LEXICONS / "zh" / "remarks" / "default.subjx"
_KIND, _VERSION = "remarks", 1


@cache
def bundled_remarks() -> KeyedWeights:
    return load_remarks(BUNDLED_REMARKS)


def load_remarks(path: Path) -> KeyedWeights:
    def build(content: dict[str, Any], arrays: Arrays) -> KeyedWeights:
        return KeyedWeights.restored(_KIND, content, arrays, content["names"])

    return read_archive(path, _KIND, _VERSION, build)


def save_remarks(path: Path, weights: KeyedWeights) -> None:
    content, arrays = weights.stored(_KIND)
    write_archive(path, _KIND, _VERSION, {**content, "names": current_names()}, arrays)
