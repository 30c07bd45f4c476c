"""Printing results, for a terminal or for the docs."""

from collections.abc import Iterable, Sequence
from typing import Any

from subjx.formats.writers.grid import render_table


def show(title: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    print(f"\n{title}\n{render_table(header, rows)}", flush=True)


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
