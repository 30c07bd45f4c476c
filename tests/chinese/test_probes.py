from collections import defaultdict
from pathlib import Path
from statistics import mean

import opencc
import pytest

LETTERS = {None: "O", "positive": "P", "negative": "N", "neutral": "M"}
PROBES = [
    line.split("\t")
    for line in Path(__file__).with_name("probes.tsv").read_text("utf-8").splitlines()[2:]
]
TEXTS = [text for _, _, text in PROBES]


@pytest.fixture(scope="module")
def passes(tagger):
    by_kind = defaultdict(list)
    for (kind, letter, _), polarity in zip(
        PROBES, tagger.tag_batch(TEXTS, False).polarity, strict=True
    ):
        by_kind[kind].append(LETTERS[polarity] == letter)
    return by_kind


@pytest.mark.parametrize("kind", sorted({kind for kind, _, _ in PROBES}))
def test_each_kind(passes, kind):
    assert mean(passes[kind]) >= 0.8


def test_all_kinds_together(passes):
    assert mean(passed for kind in passes.values() for passed in kind) >= 0.93


@pytest.mark.parametrize("script", ["s2t", "s2tw", "s2hk"])
def test_traditional_script_gets_the_same_labels(tagger, script):
    converted = list(map(opencc.OpenCC(script).convert, TEXTS))
    pairs = zip(
        tagger.tag_batch(TEXTS, False).label, tagger.tag_batch(converted, False).label, strict=True
    )
    assert mean(first == second for first, second in pairs) >= 0.99


HARD = {
    "这门课难道不值得推荐吗？": "P",
    "这么用心的课件谁不爱啊": "P",
    "对这门课没什么可抱怨的": "P",
    "我从没听得这么明白过": "P",
    "真是精品课！": "P",
    "不算最差的课，但肯定是最无聊的": "N",
    "课件里存在较多错别字": "N",
    "麻烦老师别再念课件了": "M",
    "非常抱歉": "O",
    "老师助教好": "O",
    "占坑": "O",
}


@pytest.mark.parametrize(("text", "letter"), HARD.items())
def test_misleading_wording(tagger, text, letter):
    assert LETTERS[tagger.tag(text, False)[0].polarity] == letter


def test_cues_carry_the_meaning(tagger):
    shown = {cue for cues in tagger.tag_batch([*TEXTS, *HARD], False).cues for cue in cues}
    assert shown & {*"啊吗呢吧了谁我别", "这课", "这门课", "老师"} == set()
    assert tagger.tag("麻烦老师别再念课件了")[0].cues == ["别再念课件"]


def test_no_probe_is_a_training_sentence():
    folder = Path(__file__).parents[2] / "eval" / "sentences"
    lines = [line for path in folder.glob("*.tsv") for line in path.read_text("utf-8").splitlines()]
    trained = {line.partition("\t")[2].rstrip("。！？") for line in lines}
    assert not trained & {text.rstrip("。！？") for text in [*TEXTS, *HARD]}
