import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count, islice

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import subjx
from subjx import InputError, Tagger
from subjx.results import METHODS, POLARITIES

PIECES = [
    *["作业", "老师", "收获", "不", "没有", "太", "有点", "非常", "难", "好", "多", "枯燥"],
    *["但是", "虽然", "我觉得", "希望", "吗", "难道", "复杂度", "的", "了", "難"],
    *[
        "，",
        "。",
        "？",
        " ",
        "\n",
        "[捂脸]",
        "👍🏻",
        "666",
        "Lab",
        "ＰＰＴ",
        "\x00",
        "\ud83d",
        "\x1b[2J",
    ],
]
POSTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30)


@cache
def tagger_for(method):
    return Tagger(method=method)


def test_one_line_to_a_result():
    notice, complaint = subjx.tag("周五截止。 这次作业太难了！")
    assert notice[:5] == (1, "周五截止。", 0, 5, "objective")
    assert (notice.polarity, notice.intensity) == (None, None)
    assert complaint[:5] == (2, "这次作业太难了！", 6, 14, "subjective")
    assert (complaint.polarity, complaint.intensity, complaint.cues[0]) == (
        "negative",
        "high",
        "太难",
    )


@given(POSTS, st.sampled_from(METHODS), st.booleans())
def test_the_evidence_adds_up_to_the_verdict(post, method, split):
    for verdict, _, evidence, score, threshold, *_ in tagger_for(method).explain(post, split):
        assert sum(found.weight for found in evidence) == pytest.approx(score, abs=1e-9)
        if verdict.label != "skipped":
            assert (verdict.label == "subjective") == (score >= threshold)
        if verdict.probability is not None:
            assert verdict.probability == pytest.approx(1 / (1 + np.exp(-score)), abs=5.1e-5)
        if verdict.polarity:
            sides = np.sum([found.polarity_weights for found in evidence], axis=0)
            assert sides[POLARITIES.index(verdict.polarity)] == pytest.approx(sides.max())


@given(st.lists(POSTS, max_size=6), st.sampled_from(METHODS), st.booleans())
def test_a_verdict_does_not_depend_on_its_batch(posts, method, split):
    tagger = tagger_for(method)
    assert list(tagger.tag_many(posts, split)) == [tagger.tag(post, split) for post in posts]


@given(post=POSTS)
def test_offsets_and_cues_point_into_the_users_text(tagger, post):
    for verdict in tagger.tag(post):
        assert post[verdict.start : verdict.end] == verdict.text
        assert all(cue and cue in verdict.text for cue in verdict.cues)
        assert (verdict.intensity is not None) == (verdict.label == "subjective")


@pytest.mark.parametrize(
    "text",
    [
        "This homework is really hard.",
        "Great!",
        "この授業はとても難しいです",
        "숙제가 너무 어려워요",
        "Очень сложно",
    ],
)
def test_other_languages_are_skipped(tagger, text):
    assert tagger.tag(text)[0][4:] == ("skipped", None, None, None, [], [], [])


@pytest.mark.parametrize(
    "text", ["666", "yyds", "YYDS！", "👍", "👍🏽", "[捂脸]", "这个lab太hard了"]
)
def test_forum_usage_is_judged(tagger, text):
    assert tagger.tag(text)[0].label == "subjective"


def test_degree_words_move_the_intensity(tagger):
    verdicts = tagger.tag_batch(["作业有点难", "作业很难", "作业非常难"])
    assert verdicts.intensity == ["low", "medium", "high"]


def test_the_threshold_can_be_set(tagger):
    text = "这个例子可以看看"
    probability = tagger.tag(text)[0].probability
    assert Tagger(threshold=probability / 2).tag(text)[0].label == "subjective"
    assert Tagger(threshold=(1 + probability) / 2).tag(text)[0].label == "objective"


def test_empty_text(tagger):
    assert tagger.tag("") == tagger.tag(" \n") == []
    assert tagger.tag("", split=False)[0].label == "skipped"


@pytest.mark.parametrize(
    "column",
    [
        pd.Series(["太难了", np.nan, 666.0, ""], index=[9, 3, 5, 1]),
        pd.Series(["太难了", pd.NA, "666", ""], dtype="string"),
        pl.Series(["太难了", None, "666", ""]),
        np.array(["太难了", None, 666, ""], object),
    ],
)
def test_columns_with_gaps(tagger, column):
    assert [[verdict.text for verdict in post] for post in tagger.tag_many(column)] == [
        ["太难了"],
        [],
        ["666"],
        [],
    ]


@pytest.mark.parametrize("wrong", ["太难了", pd.DataFrame({"text": ["好"]}), [["好"]], [b"x"]])
def test_what_is_no_column_of_texts_is_refused(tagger, wrong):
    with pytest.raises(InputError, match="Expected"):
        list(tagger.tag_many(wrong))


def test_tag_many_streams(tagger):
    endless = (f"第{number}题太难了" for number in count())
    assert [post[0].text for post in islice(tagger.tag_many(endless), 2)] == [
        "第0题太难了",
        "第1题太难了",
    ]


def test_threads_and_pickles_agree(written_examples):
    texts = [example.text for example in written_examples]
    shared = Tagger()
    with ThreadPoolExecutor(8) as pool:
        threaded = list(pool.map(shared.tag, texts))
    assert threaded == list(pickle.loads(pickle.dumps(shared)).tag_many(texts))


def test_the_original_jieba_gives_the_same_labels(tagger, written_examples):
    texts = [example.text for example in written_examples]
    labels = Tagger(segmenter="jieba").tag_batch(texts).label
    assert np.mean(np.array(labels) == tagger.tag_batch(texts).label) > 0.98


@pytest.mark.parametrize(
    "text",
    ["好" * 100_000, "不" * 50_000 + "好", "！" * 50_000, "（" * 50_000, "a." * 30_000],
    ids=range(5),
)
def test_long_repetitive_posts(tagger, text):
    [verdict] = tagger.tag(text)
    assert (verdict.start, verdict.end) == (0, len(text))


def test_tagging_imports_no_training_library():
    code = "import subjx, sys; subjx.tag('好'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"sklearn", "scipy", "skfuzzy", "minisom", "jieba"} & set(loaded.stdout.split())


def test_a_post_longer_than_a_batch(tagger):
    verdicts = tagger.tag("太难了！Plain English. 周五截止。" * 6000)
    assert [verdict.label for verdict in verdicts] == ["subjective", "skipped", "objective"] * 6000


def test_a_sentence_past_the_limit_is_refused(tagger):
    with pytest.raises(InputError, match="limit of 2,000,000"):
        tagger.tag("短句。" + "好" * 2_000_001)
