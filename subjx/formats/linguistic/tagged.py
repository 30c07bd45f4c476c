"""English that is already tagged: CoNLL-U, and text of word/tag pairs."""

import re
from collections.abc import Iterator

from subjx.english.document import Document
from subjx.english.tags import KNOWN_TAGS
from subjx.errors import InputError

_CONLLU_START = re.compile(r"(?:(?:#.*)?\r?\n)*+\d[\d.-]*(?:\t[^\t\n]*){9}$", re.MULTILINE)
_SAMPLE_CHARACTERS = 1000
_FEW_ITEMS = 8


def is_conllu(text: str) -> bool:
    return _CONLLU_START.match(text) is not None


def parse_conllu(text: str, source: str) -> Iterator[tuple[dict[str, str], Document]]:
    """Each document that `# newdoc` starts, with its `id` and its `# meta::NAME` comments."""
    fields: dict[str, str] = {}
    sentences: list[list[tuple[str, str]]] = [[]]
    written: list[str] = []
    # The words of a multiword token such as "don't" have no space between them.
    glued_until, space_after_glued = 0, " "

    def finish() -> tuple[dict[str, str], Document]:
        try:
            return fields, Document.from_tagged(sentences, "".join(written).rstrip())
        except InputError as error:
            raise InputError(f"{source}: {error}") from error

    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("#"):
            key, _, value = (part.strip() for part in line[1:].partition("="))
            if key.startswith("newdoc"):
                if written:
                    yield finish()
                fields, sentences, written = {"id": value} if value else {}, [[]], []
            elif key.startswith("meta::"):
                fields[key.removeprefix("meta::")] = value
        elif not line.strip():
            sentences.append([])
            glued_until = 0
        elif len(columns := line.split("\t")) != 10:
            raise InputError(
                f"{source}, line {number}: a CoNLL-U line has 10 columns with tabs between them, "
                f"but this one has {len(columns)}: mend the line."
            )
        else:
            index, word, _, upos, penn = columns[:5]
            space = "" if "SpaceAfter=No" in columns[9] else " "
            if (last := index.partition("-")[2]).isdecimal():
                glued_until, space_after_glued = int(last), space
            elif index.isdecimal():
                if int(index) <= glued_until:
                    space = space_after_glued if int(index) == glued_until else ""
                sentences[-1].append((word, penn if upos == "_" else upos))
                written.append(word + space)
    if written:
        yield finish()


def parse_word_tags(text: str) -> Document | None:
    """The document that `The/DT cat/NN` or `The_DET cat_NOUN` spells, or None for plain text."""
    head = text[:_SAMPLE_CHARACTERS]
    for separator in "/_":
        if head.count(separator) >= 2 and _is_tagged(head.split(), separator):
            return Document.from_tagged(
                [_pair(item, separator) for item in line.split()] for line in text.splitlines()
            )
    return None


def _is_tagged(items: list[str], separator: str) -> bool:
    tags = [tag for word, _, tag in (item.rpartition(separator) for item in items) if word]
    known = sum(tag.upper() in KNOWN_TAGS for tag in tags)
    if len(items) < _FEW_ITEMS:
        return known == len(items) > 1
    # A quarter is enough, so that a foreign tag set is refused rather than read as words.
    return len(tags) >= 0.8 * len(items) and known >= len(tags) / 4


def _pair(item: str, separator: str) -> tuple[str, str]:
    word, _, tag = item.rpartition(separator)
    if not word:
        raise InputError(f"{item!r} has no tag, unlike the words around it: tag every word.")
    return word, tag
