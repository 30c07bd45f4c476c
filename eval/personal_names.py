"""Keeps personal names out of the bundled model.

Needing an entry in several topics is not enough: a popular teacher is named in many courses.
The tests here err on the side of calling something a name, which costs a few harmless entries.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np
import rjieba

from subjx.chinese.arrays import Bools
from subjx.chinese.keys import name_entry
from subjx.chinese.methods.features import TEMPLATES
from subjx.chinese.model import Model
from subjx.chinese.normalising import normalise

_TITLES = "老师|教授|助教|同学|先生|女士|学长|学姐|院士|博士"
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁"
    "沈姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱尹薛闫雷侯陶贺顾毛郝龚邵钱戴翁嵩寇童任傅金石白江段史黎"
)
_BEFORE_TITLE = re.compile(f"(?=([{_SURNAMES}][\u4e00-\u9fff]{{1,2}})(?:{_TITLES}))")
_BOUND_TAGS = ("nr", "nrt", "nrfg", "ns", "nz", "x", "j", "a", "g", "ag", "ng", "tg", "vg", "zg")
_SPELLED_PAIRS = ("phrase", "characters")


def possible_names(texts: Iterable[str], lexicon: Collection[str]) -> set[str]:
    """What Jieba takes for a name, a surname and more before a title, and unlisted Latin words."""
    text = normalise("\n".join(texts))
    names = {word for word, tag in rjieba.tag(text, True) if tag.startswith("nr")}
    names.update(re.findall("[a-z]+[a-z0-9]*", text))
    titled = set(_BEFORE_TITLE.findall(text))
    names.update(name for name in titled if len(name) == 3 or len(rjieba.cut(name, False)) == 2)
    return {name for name in names if len(name) > 1 and name not in lexicon}


def without_names(model: Model, names: Collection[str]) -> Model:
    """Drop the label's entries that spell a name."""
    knowledge, weights = model.knowledge, model.weights
    entries = [name_entry(key, TEMPLATES, knowledge.words) for key in weights.keys.tolist()]
    named = spell_names(entries, knowledge.words, knowledge.lexicon, names)
    return replace(model, weights=weights.only(~named))


def spell_names(
    entries: Sequence[tuple[str, str]],
    words: Iterable[str],
    lexicon: Collection[str],
    names: Collection[str],
) -> Bools:
    """Whether each named entry is two words that spell part of a name, or address someone."""
    parts = {name[at : at + 2] for name in names for at in range(len(name) - 1)} | set(names)
    # A given name alone has no surname or title to betray it, but is made of characters like these.
    bound = {
        word
        for word in words
        if len(word) == 1 and word.isalpha() and word not in lexicon
        if rjieba.tag(word, False)[0][1] in _BOUND_TAGS
    }
    pairs = (entry.split(" + ") for kind, entry in entries if kind == "phrase")
    parts.update("".join(pair) for pair in pairs if bound.issuperset(pair))

    def is_name(kind: str, entry: str) -> bool:
        first, _, second = entry.partition(" + ")
        titled = first in _SURNAMES and re.fullmatch(f"{_TITLES}|老", second)
        thanked = first.endswith("谢") and second in _SURNAMES
        return kind in _SPELLED_PAIRS and (first + second in parts or thanked or bool(titled))

    return np.array([is_name(*entry) for entry in entries])
