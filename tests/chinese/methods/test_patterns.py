import re

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from subjx.chinese.training.pattern_mining import PatternMiner
from subjx.chinese.vocabulary.patterns import COARSE_TAGS, Pattern, PatternMatcher


def tags_of(sentences):
    return np.array([COARSE_TAGS.index(tag) for line in sentences for tag in [*line.split(), "$"]])


def mine(subjective, objective, **options):
    labels = [line in subjective for line in subjective + objective for _ in [*line.split(), "$"]]
    return PatternMiner(tags_of(subjective + objective), np.array(labels), **options)


def first_matches(patterns, sentences):
    return PatternMatcher(list(map(Pattern, patterns))).match(tags_of(sentences)).tolist()


def test_the_papers_example_reduces_to_one_pattern():
    subjective = ["r r d v i n", "r r v i n"] * 2
    # Every word of the pattern is needed to tell it from these, but the adverb is not.
    objective = ["r r v i", "r r d v i", "r v i n", "r d v i n"] * 2
    miner = mine(subjective, objective)
    assert miner.kept == [Pattern("r r v i n", 4, 1.0)]
    reductions = {mined.tags: kept.tags for mined, kept in miner.reductions().items()}
    assert reductions == {"r r d v i n": "r r v i n", "r r v i n": "r r v i n"}


def test_a_pattern_matches_across_a_dropped_modifier():
    assert first_matches(["r r v i n"], ["r r d v i n"]) == [0, 0, 0, 0, 0, 1, 0]


def test_an_adverb_that_separates_the_classes_is_kept():
    patterns = mine(["n d a"] * 3, ["n a"] * 3).kept
    assert [pattern.tags for pattern in patterns] == ["d a"]


def test_beta_settles_a_pattern_found_in_both_classes():
    subjective, objective = ["i"] * 9, ["i n"]
    assert mine(subjective, objective, beta=0.9).kept == [Pattern("i", 9, 0.9)]
    assert mine(subjective, objective, beta=1).kept == []


def test_a_shortened_pattern_is_judged_by_its_own_sentence():
    # Each objective `a` comes just before a subjective sentence, which must not speak for it.
    sentences = ["n v", "a", "a n v"] * 3
    labels = [line == "a n v" for line in sentences for _ in [*line.split(), "$"]]
    miner = PatternMiner(tags_of(sentences), np.array(labels))
    assert min(pattern.precision for pattern in miner.kept) == 1


def test_the_support_is_a_count_or_a_share():
    subjective = ["i"] * 6 + ["a"] * 4
    found = [len(mine(subjective, ["n"], support=each).kept) for each in (4, 5, 0.4, 0.5, 7)]
    assert found == [2, 1, 2, 1, 0]


STEPS = st.sampled_from(["n", "v", "d v", "a", "d a"])
PATTERNS = st.lists(st.lists(STEPS, min_size=1, max_size=5).map(" ".join), max_size=70)
SENTENCES = st.lists(st.lists(st.sampled_from("nvad"), max_size=9).map(" ".join), min_size=1)


@given(PATTERNS, SENTENCES)
def test_matching_agrees_with_regular_expressions(patterns, sentences):
    text = "".join(line.replace(" ", "") + "$" for line in sentences)
    ends = [re.compile("d*".join(pattern.split()) + r"\Z") for pattern in patterns]
    expected = [
        next((number for number, end in enumerate(ends, 1) if end.search(text[: last + 1])), 0)
        for last in range(len(text))
    ]
    assert first_matches(patterns, sentences) == expected


@given(SENTENCES, SENTENCES)
def test_what_a_pattern_is_reduced_to_matches_wherever_it_did(subjective, objective):
    miner = mine([*subjective, "n"], objective, support=1)
    assert set(miner.reductions().values()) == set(miner.kept)
    for mined, kept in miner.reductions().items():
        assert any(first_matches([kept.tags], [mined.tags]))
