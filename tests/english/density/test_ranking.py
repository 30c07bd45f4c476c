import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from eval.density_papers import published
from subjx import InputError
from subjx.english import rank, spearman
from subjx.english.density.formality import FANG_CAO
from subjx.english.density.level import JUDGES_ORDER
from subjx.english.density.ranking import rank_counts


def test_table_3():
    found = {one.label: round(one.density, 2) for one in published.training_ranking().categories}
    assert list(found.values()) == [3.49, 4.67, 5.87, 6.74, 6.80, 8.37, 8.69, 9.63]
    assert tuple(found) == FANG_CAO.categories


def test_table_4():
    ranking = published.training_ranking()
    assert [one.human_rank for one in ranking.categories] == [1, 2, 4, 6, 3, 7, 5, 8]
    assert round(ranking.agreement.r_s, 3) == 0.833
    assert 0.01 < ranking.agreement.p < 0.02


def test_the_regression():
    ranking = published.printed_ranking()
    found = ranking.scale.intercept, ranking.scale.slope, ranking.r, ranking.r**2
    assert [round(value, 3) for value in found] == [2.998, 0.841, 0.988, 0.977]


def test_table_6():
    ranks = list(published.expected_ranks().values())
    assert [round(value) for value in ranks] == [1, 2, 3, 5, 5, 6, 7, 7]
    assert [round(ranks[place], 1) for place in (3, 4, 6, 7)] == [4.6, 4.9, 6.6, 7.4]


def test_the_correlations_of_table_6():
    expected = published.expected_ranks()
    rounded = {name: round(value) for name, value in expected.items()}
    assert round(published.equation_3(rounded, tuple(published.TRAINING)), 3) == 0.976
    assert round(published.equation_3(rounded, tuple(published.TEST)), 3) == 0.976
    assert (
        round(spearman([expected[name] for name in published.TRAINING], range(8)).r_s, 3) == 0.976
    )
    # The paper prints 0.869, which needs squared differences that sum to 11. Its own sum to 12.
    against_judges = published.equation_3(rounded, JUDGES_ORDER)
    assert round(against_judges, 3) == 0.857
    assert round(against_judges + 6 / (8 * 63), 3) == 0.869


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=3, max_size=12))
def test_spearman_agrees_with_scipy(pairs):
    first, second = zip(*pairs, strict=True)
    assume(len(set(first)) > 1 and len(set(second)) > 1)
    assert spearman(first, second).r_s == pytest.approx(spearmanr(first, second).statistic)


def test_three_items_in_order_are_no_proof():
    assert spearman([1, 2, 3], [1, 2, 3]) == pytest.approx((1, 1 / 3))


def test_texts_are_pooled_and_foreign_ones_left_out():
    texts = ["It is a big red bus.", "We left.", "这次作业太难了", "I went home."]
    ranking = rank(texts, ["a", "a", "a", "b"], {"A": 4.5, "b": 1})
    assert [one[:4] for one in ranking.categories] == [("b", 1, 3, 0), ("a", 2, 8, 25)]
    assert ranking.agreement.r_s == 1


@pytest.mark.parametrize(
    ("labels", "human", "message"),
    [
        ("aaa", None, "two categories"),
        ("ab", None, "3 texts but 2 labels"),
        ("abc", ["a", "z"], "'z'"),
        ("abc", ["a", "b", "a"], "once"),
        ("abc", {"a": 1, "b": 1}, "ties"),
    ],
)
def test_refusals(labels, human, message):
    with pytest.raises(InputError, match=message):
        rank_counts([1, 2, 3], [10, 10, 10], list(labels), human)
