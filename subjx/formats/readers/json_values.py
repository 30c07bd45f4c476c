"""JSON and JSON Lines, told apart by their content."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import orjson

from subjx.errors import InputError
from subjx.formats.limits import JSON_DEPTH, JSON_VALUES
from subjx.formats.options import Failure, Notify
from subjx.formats.readers.decoding import join_text

# An escaped backslash or a whole pair, which are kept, or else half of a pair.
_SURROGATE = re.compile(
    r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f][0-9a-f]{2}", re.IGNORECASE | re.ASCII
)
_SPACE = re.compile(r"[\s\ufeff]*")


def json_values(lines: Iterable[str], source: str, notify: Notify) -> Iterator[tuple[int, Any]]:
    """Each top-level value with its line. JSON Lines is streamed; a document is held whole."""
    lines = iter(lines)
    first_lines = list(islice(lines, 2))
    lines = chain(first_lines, lines)
    # Two lines that each open an object are JSON Lines, even if the first is damaged.
    streaming = len(first_lines) == 2 and all(line.startswith('{"') for line in first_lines)
    for number, line in enumerate(lines, 1):
        try:
            if len(line) > JSON_VALUES:
                _check_size(line, source)
            try:
                yield number, orjson.loads(line)
            except orjson.JSONDecodeError:
                if not line.strip():
                    continue
                text = line if streaming else _first_value(line, lines, source)
                yield from _parse(text, number, source)
        except InputError as error:
            if not streaming:
                raise
            notify(Failure(error))
        streaming = True


def _first_value(line: str, rest: Iterator[str], source: str) -> str:
    """The first line if it is a whole value, else the whole document that it opens."""
    try:
        json.loads(line, strict=False)
    except (ValueError, RecursionError):
        document = join_text(chain([line], islice(rest, JSON_VALUES)), source)
        _check_size(document, source)
        return document
    return line


def _check_size(text: str, source: str) -> None:
    if max(sum(map(text.count, "[{,")), text.count("\n")) >= JSON_VALUES:
        raise InputError(
            f"{source} holds more than the limit of {JSON_VALUES:,} values in one JSON document: "
            "save it as JSON Lines."
        )


def _parse(text: str, line: int, source: str) -> Iterator[tuple[int, Any]]:
    """Also takes what other programs write as JSON: NaN, raw controls, half of an emoji."""
    try:
        yield line, orjson.loads(text)
        return
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg:
            raise _too_deep(source, line) from error
    text = _SURROGATE.sub(lambda match: match[1] or "\ufffd", text)
    decoder = json.JSONDecoder(strict=False)
    end = 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            value, end = decoder.raw_decode(text, space.end())
            yield line, value
    except json.JSONDecodeError as error:
        cause = f"{error.msg.lower().removesuffix(' at')} at character {error.colno}"
        line += min(error.lineno - 1, text.rstrip().count("\n"))
        raise InputError(
            f"{source}, line {line}: this is not valid JSON ({cause}); "
            "mend the line or export the file again."
        ) from error
    except RecursionError as error:
        raise _too_deep(source, line) from error
    except ValueError as error:
        raise InputError(f"{source}, line {line}: a number is too long; quote it.") from error


def _too_deep(source: str, line: int) -> InputError:
    return InputError(
        f"{source}, line {line}: the JSON nests deeper than the limit of {JSON_DEPTH:,} levels; "
        "flatten it."
    )
