from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.english import Document, analyse
from subjx.english.style import FeatureSets
from subjx.english.style.passages import PassageFinder
from subjx.english.systemic import bundled_lexicon


def shares(name, texts):
    documents = [Document.from_tagged([[(word, "X") for word in words]]) for words in texts]
    table = FeatureSets(name).table(documents)
    rows = table.matrix().toarray().tolist()
    return [{n: value for n, value in zip(table.names, row, strict=True) if value} for row in rows]


def counted(name, words):
    length, is_words = int(name[-1]), name.startswith("word")
    symbols = words if is_words else "_".join(["", *words, ""])
    runs = [symbols[start : start + length] for start in range(len(symbols) - length + 1)]
    counts = Counter((" " if is_words else "").join(run) for run in runs)
    return {f"{name}:{run}": count / len(runs) for run, count in counts.items()}


@given(
    st.sampled_from(["word1", "word2", "word4", "char1", "char3", "char6"]),
    st.lists(
        st.lists(st.text("ab,好😀", min_size=1, max_size=3), max_size=8), min_size=1, max_size=4
    ),
)
def test_shares_are_those_of_plain_counting(name, texts):
    assert shares(name, texts) == [counted(name, words) for words in texts]


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        ("word2:of the", ["Of the", "of\nthe"]),
        ("word1:,", [","]),
        ("char4:_the", ["the", "the", "theme"]),
        ("char3:f_t", ["Of the", "of\nthe"]),
        ("char3:me_", ["theme"]),
    ],
)
def test_passages_show_the_tokens_behind_a_run(feature, expected):
    (document,) = analyse(["Of the rest, and of\nthe theme"])
    found = PassageFinder(feature, bundled_lexicon()).passages(document)
    assert [passage.words for passage in found] == expected
