"""The text files of the COAE tasks: `<Doc1>text</Doc1>`, which a label may follow."""

import re
from collections.abc import Iterable, Iterator

from subjx.errors import InputError
from subjx.formats.limits import POST_CHARACTERS, too_long
from subjx.formats.rows.table import Row, Table

COAE_START = re.compile(r"\s*<(doc_?\d+)>", re.IGNORECASE)


def coae_table(lines: Iterable[str], source: str) -> Table:
    return Table(source, _rows(lines, source), {"text": "text", "id": "id"})


def _rows(lines: Iterable[str], source: str) -> Iterator[Row]:
    """The files are not XML: the text holds bare `&` and `<`, and may run over several lines."""
    name, first, text = "", 0, ""
    for number, line in enumerate(lines, 1):
        while line.strip() or (name and line):
            if not name:
                if not (opening := COAE_START.match(line)):
                    raise InputError(
                        f"{source}, line {number} is outside every <DocN>…</DocN>: mend it there."
                    )
                name, first, text, line = opening[1], number, "", line[opening.end() :]
            closing = re.search(r"</doc_?\d+>", line, re.IGNORECASE)
            text += line[: closing.start()] if closing else line
            if len(text) > POST_CHARACTERS:
                raise too_long(f"{source}, line {first}", POST_CHARACTERS)
            if not closing:
                break
            if closing[0][2:-1].lower() != name.lower():
                raise _unclosed(source, first, name)
            line, record = line[closing.end() :], {"id": name, "text": text.strip()}
            if line.strip() and not COAE_START.match(line):
                line, record["label"] = "", line.strip().lstrip(",").strip()
            yield first, record
            name = ""
    if name:
        raise _unclosed(source, first, name)


def _unclosed(source: str, line: int, name: str) -> InputError:
    return InputError(f"{source}, line {line}: <{name}> has no </{name}>; add it.")
