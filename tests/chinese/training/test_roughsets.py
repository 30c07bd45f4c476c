import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from subjx.chinese.training.roughsets import DecisionTable

# The decision is "a or b". Column c repeats a, and rows 4 and 5 contradict each other.
ROWS = [[0, 0, 0], [0, 1, 0], [1, 0, 1], [1, 1, 1], [2, 0, 2], [2, 0, 2]]
DECISIONS = [0, 1, 1, 1, 1, 0]
TABLES = st.lists(
    st.tuples(st.lists(st.integers(0, 2), min_size=3, max_size=3), st.booleans()),
    min_size=1,
    max_size=70,
)


def test_indiscernibility():
    table = DecisionTable(ROWS, DECISIONS)
    assert table.indiscernibility([0]).tolist() == [0, 0, 1, 1, 2, 2]
    assert table.indiscernibility([0, 1]).tolist() == [0, 1, 2, 3, 4, 4]


def test_positive_region():
    table = DecisionTable(ROWS, DECISIONS)
    assert table.positive_region([0, 1]).nonzero()[0].tolist() == [0, 1, 2, 3]
    assert table.positive_region([0]).nonzero()[0].tolist() == [2, 3]


def test_reducts():
    assert DecisionTable(ROWS, DECISIONS).reducts() == [(0, 1), (1, 2)]


def test_variable_precision_admits_a_nearly_pure_class():
    rows, decisions = [[0]] * 10, [1] * 9 + [0]
    assert not DecisionTable(rows, decisions).positive_region([0]).any()
    assert DecisionTable(rows, decisions, beta=0.9).positive_region([0]).all()


def test_value_reduct_keeps_only_what_the_rule_needs():
    assert DecisionTable(ROWS, DECISIONS).value_reduct({0: 0, 1: 1, 2: 0}, list) == {1: 1}


@given(TABLES, st.dictionaries(st.integers(0, 2), st.integers(0, 2)))
def test_support_matches_plain_counting(rows, description):
    fitting = [
        yes for row, yes in rows if all(row[key] == value for key, value in description.items())
    ]
    assert DecisionTable(*zip(*rows, strict=True)).support(description) == (
        len(fitting),
        sum(fitting),
    )


@given(TABLES)
def test_a_reduct_keeps_the_region_and_has_nothing_to_spare(rows):
    table = DecisionTable(*zip(*rows, strict=True))
    region = table.positive_region(table.attributes)
    assert table.reducts()
    for reduct in table.reducts():
        assert np.array_equal(table.positive_region(reduct), region)
        for dropped in reduct:
            assert not np.array_equal(table.positive_region(set(reduct) - {dropped}), region)
