"""Assembling the page from its assets and a forum."""

import hashlib
import html
import json
import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import chain
from pathlib import Path
from string import Template
from typing import Any

from subjx import __version__
from subjx.chinese.normalising import normalise_each
from subjx.errors import InputError
from subjx.findings import URGENT
from subjx.formats import corrections
from subjx.job.correcting import NEEDED, NOT_NEEDED
from subjx.personal import PLACEHOLDERS
from subjx.report.forum import Forum, ReportOptions
from subjx.report.parts import as_json
from subjx.report.sentences import LABELS, LEVELS
from subjx.results import NEEDS, REMARK_KINDS
from subjx.tagger import Tagger

_STYLES = ("controls", "page", "summary", "chart", "sentences", "card", "print")
# The scripts share one scope, and each builds on those before it.
_SCRIPTS = {
    "base": ("lists", "elements", "wording", "navigation"),
    "model": ("forum", "statistics", "counting", "differences", "inbox", "search", "doubts"),
    "wording": ("en", "zh"),
    "corrections": ("file", "matching", "verdicts", "store", "first-release", "sharing"),
    "views": (
        *("sentence", "card", "post", "scope", "summary", "timeline", "rankings", "inbox"),
        *("posts", "thread", "review"),
    ),
    ".": ("main",),
}
# Full-width forms, and the Chinese characters that have another script.
_FOLDED = (range(0xFF01, 0xFF5F), range(0x4E00, 0xA000))
_LONGEST_HEAD = 100_000


def render_page(forum: Forum) -> Iterator[bytes]:
    """The page in UTF-8, in pieces."""
    style = "\n".join(_asset("styles", f"{name}.css") for name in _STYLES)
    script = "\n".join(
        _asset(folder, f"{name}.js") for folder, names in _SCRIPTS.items() for name in names
    )
    fields = {
        "title": html.escape(forum.options.title or "subjx"),
        "style": style,
        "style_hash": _digest(style.encode()),
        "script": script,
        "script_hash": _digest(script.encode()),
    }
    before, after = (
        Template(part).substitute(fields).encode(errors="backslashreplace")
        for part in _asset(".", "page.html").split("$data")
    )
    yield before + b'{"batches":['
    key = hashlib.sha256()
    for number, part in enumerate(forum.parts()):
        key.update(part)
        yield b"," + part if number else part
    yield b"]"
    for name, value in (_settings(forum.pipeline.tagger, forum.options) | forum.data()).items():
        content = as_json(value)
        key.update(content)
        yield b',"%s":' % name.encode()
        yield content
    yield b',"key":"%s"}' % key.hexdigest().encode() + after


def _settings(tagger: Tagger, options: ReportOptions) -> dict[str, Any]:
    """All that the page needs to know besides the posts."""
    spellings = {name: list(words.items()) for name, words in corrections.SPELLINGS.items()}
    return {
        "title": options.title,
        "language": options.language,
        "version": __version__,
        "model": tagger.model.fingerprint,
        "modelFile": options.model_file,
        "threshold": tagger.settings["threshold"],
        "themes": [[key, {"zh": theme.zh, "en": theme.en}] for key, theme in tagger.themes.items()],
        "kinds": REMARK_KINDS,
        "needs": NEEDS,
        "labels": LABELS,
        "intensities": LEVELS,
        "variants": _variants(),
        "rules": {
            "urgent": URGENT,
            "needed": NEEDED,
            "notNeeded": NOT_NEEDED,
            "placeholders": list(PLACEHOLDERS.values()),
            "maxCorrections": corrections.MAX_CORRECTIONS,
            "spellings": spellings
            | {"theme": [[key, theme.zh, theme.en] for key, theme in tagger.themes.items()]},
        },
    }


@cache
def _variants() -> list[str]:
    """Each set of characters that the model reads as one, so that search can do the same."""
    characters = list(map(chr, chain(*_FOLDED)))
    alike: dict[str, str] = {}
    for character, plain in zip(characters, normalise_each(characters), strict=True):
        if plain != character:
            alike[plain] = alike.get(plain, plain) + character
    return list(alike.values())


def replaced_page(path: Path) -> dict[str, Any] | None:
    """The data of the page of subjx 0.1 at `path`, if that is what is there.

    Refuses a copy that a reader saved with their corrections, which may be nowhere else.
    """
    if not path.is_file():
        return None
    with path.open("rb") as file:
        head = file.read(_LONGEST_HEAD)
        if b'<script id="saved" type="application/json">{"' in head:
            raise InputError(
                f"{path} is a copy with corrections saved inside, which would be lost: "
                "write to another name."
            )
        if b'id="saved"' in head or b'<script id="data"' not in head:
            return None
        match = re.search(rb'<script id="data"[^>]*>([^<]*)', head + file.read())
    try:
        data = json.loads(match[1] if match else "")
        return {"key": data["key"], "sentences": {"text": data["sentences"]["text"]}}
    except (ValueError, KeyError, TypeError):
        return None


def _asset(folder: str, name: str) -> str:
    return (files("subjx.report") / "assets" / folder / name).read_text(encoding="utf-8")


def _digest(content: bytes) -> str:
    return b64encode(hashlib.sha256(content).digest()).decode()
