"""The lexicons and models that ship with subjx, and the one reader of their TSV layout."""

from collections.abc import Iterable, Iterator
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent

# The wheel holds lexicons/ inside the package; a checkout holds it beside the package.
LEXICONS = (
    _PACKAGE / "lexicons" if (_PACKAGE / "lexicons").is_dir() else _PACKAGE.parent / "lexicons"
)


def tsv_rows(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number, and its cells under the header's names in lower case.

    A line that starts with `# ` is a comment. A short row is filled out with empty cells.
    """
    header: list[str] = []
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith("# "):
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        if header:
            yield number, dict(zip(header, cells + [""] * len(header), strict=False))
        else:
            header = [cell.lower() for cell in cells]


def read_tsv(path: Path) -> list[dict[str, str]]:
    """The rows of a bundled file."""
    return [row for _, row in tsv_rows(path.read_text("utf-8").splitlines())]
