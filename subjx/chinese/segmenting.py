"""Words and POS tags from Jieba, through its Rust port or the original package."""

import logging
import re
import sys
import threading
import warnings
from collections.abc import Iterable, Mapping
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Protocol

from subjx.chinese.characters import EMOJI_TAIL, EMOTE_TAIL, PICTURES, URL
from subjx.errors import InputError
from subjx.results import SEGMENTERS

_JIEBA_CAN_HOLD = re.compile(r"[a-z0-9]*[\u4e00-\u9fd5][\u4e00-\u9fd5a-z0-9]*")
_LOADING = threading.Lock()


class _Backend(Protocol):
    def cut(self, text: str, hmm: bool) -> list[str]: ...
    def tag(self, text: str, hmm: bool) -> list[tuple[str, str]]: ...
    def add_word(self, word: str, freq: int | None, tag: str | None) -> object: ...


class _OriginalJieba:
    """The jieba package behind rjieba's interface."""

    def __init__(self) -> None:
        # The package predates current Python, which warns about its source.
        with warnings.catch_warnings(action="ignore"):
            import jieba.posseg

        jieba.setLogLevel(logging.WARNING)
        self._words = jieba.Tokenizer()
        # Built here because Jieba's own loader trusts a cache file in the shared temp folder.
        self._words.FREQ, self._words.total = self._words.gen_pfdict(self._words.get_dict_file())
        self._words.initialized = True
        self._tags = jieba.posseg.POSTokenizer(self._words)

    def cut(self, text: str, hmm: bool) -> list[str]:
        return self._words.lcut(text, HMM=hmm)

    def tag(self, text: str, hmm: bool) -> list[tuple[str, str]]:
        return [(pair.word, pair.flag) for pair in self._tags.cut(text, HMM=hmm)]

    def add_word(self, word: str, freq: int | None, tag: str | None) -> None:
        if freq == 0:
            # add_word would also split the word for every other user of the package.
            self._words.FREQ[word] = 0
        else:
            self._words.add_word(word, freq, None if word in self._tags.word_tag_tab else tag)


def checked_segmenter(name: str) -> str:
    if name not in SEGMENTERS:
        raise InputError(f"There is no segmenter {name!r}: choose {' or '.join(SEGMENTERS)}.")
    return name


def _backend(name: str) -> _Backend:
    if checked_segmenter(name) == "jieba":
        return _OriginalJieba()
    return _rjieba_extension().Jieba()


def _rjieba_extension() -> ModuleType:
    """rjieba's compiled module alone. Its package would load a second dictionary, of 30 MB."""
    name = "rjieba.rjieba"
    with _LOADING:
        if name not in sys.modules:
            package = find_spec("rjieba")
            spec = package and PathFinder.find_spec(name, package.submodule_search_locations)
            if not (spec and spec.loader):
                return import_module("rjieba")
            module = module_from_spec(spec)
            spec.loader.exec_module(module)
            sys.modules[name] = module
    return sys.modules[name]


def _unbroken_pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    """Matches what Jieba would break up: emoji, codes, addresses and the given phrases."""
    endings: dict[str, list[str]] = {"[": [EMOTE_TAIL], "h": [f"ttps?{URL}"]}
    for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)):
        before = "(?<![a-z0-9].)" if phrase[0].isascii() else ""
        after = "(?![a-z0-9])" if phrase[-1].isascii() else ""
        bracketed = phrase[0] + phrase[-1] == "[]"
        ending = re.escape(phrase[1:])
        endings.setdefault(phrase[0], []).append(ending if bracketed else before + ending + after)
    branches = [f"(?<={re.escape(first)})(?:{'|'.join(rest)})" for first, rest in endings.items()]
    # Opening with one character class lets the regex engine skip ahead quickly.
    firsts = re.escape("".join(endings))
    # No phrase starts inside a Latin word, and saying so first spares trying each of them there.
    return re.compile(
        f"([{PICTURES}{firsts}](?<![a-z0-9][a-gi-z0-9])(?:(?<=[{PICTURES}]){EMOJI_TAIL}|{'|'.join(branches)}))"
    )


class Segmenter:
    """A private Jieba that keeps `words` (word -> tag, if Jieba has none) whole.

    `compounds` are dictionary words to take apart, such as 不太好. Jieba's guessing of unknown
    words is off: it would glue 课很水 into one word, and hide it from the rules.
    """

    def __init__(
        self,
        name: str = "rjieba",
        words: Mapping[str, str] | None = None,
        compounds: Iterable[str] = (),
    ) -> None:
        self._jieba = _backend(name)
        for compound in compounds:
            self._jieba.add_word(compound, 0, None)
        phrases = []
        # Shortest first, so that each word gets a frequency that beats its own parts.
        for word, tag in sorted((words or {}).items(), key=lambda item: len(item[0])):
            if len(word) == 1 or (word.isascii() and word.isalnum()):
                continue
            if _JIEBA_CAN_HOLD.fullmatch(word):
                self._jieba.add_word(word, None, tag)
            elif not re.fullmatch(rf"\[{EMOTE_TAIL}", word):
                phrases.append(word)
        self._unbroken = _unbroken_pattern(phrases)

    def cut(self, text: str) -> list[str]:
        """The words of normalised text. Joined, they give the text again."""
        parts = self._unbroken.split(text)
        words = self._jieba.cut(parts[0], False)
        for index in range(1, len(parts), 2):
            words.append(parts[index])
            words += self._jieba.cut(parts[index + 1], False)
        return words

    def tag_of(self, word: str) -> str:
        """Jieba's tag, which depends on the word alone."""
        pieces = self._jieba.tag(word, False)
        return pieces[0][1] if len(pieces) == 1 else "x"
