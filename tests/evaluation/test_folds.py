from hypothesis import assume, given
from hypothesis import strategies as st

from subjx.evaluation.folds import cross_validate, split_folds
from subjx.evaluation.gold import Gold, GoldRow
from subjx.evaluation.gold.standards import Answer


def gold_of(texts, topics):
    rows = [
        GoldRow(text, number, "", number, {"": None}, Answer(True), topic)
        for number, (text, topic) in enumerate(zip(texts, topics, strict=True))
    ]
    return Gold(rows, "lenient")


@given(st.lists(st.tuples(st.integers(0, 30), st.sampled_from("abcdefg")), min_size=3))
def test_no_fold_learns_from_a_topic_or_a_text_that_it_judges(pairs):
    gold = gold_of([str(text) for text, _ in pairs], [topic for _, topic in pairs])
    assume(len(gold.topics) > 1 and gold.groups("topic").max() >= 2)
    # The "model" is the examples that it was given.
    folds = list(cross_validate(gold, 3, list))
    assert sorted(i for fold in folds for i in fold.positions) == list(range(len(pairs)))
    for seen, positions in folds:
        held = [gold.scored[each] for each in positions]
        assert {each.group for each in seen}.isdisjoint(row.topic for row in held)
        assert {each.text for each in seen}.isdisjoint(row.text for row in held)


def test_copies_stay_in_one_fold_however_they_are_written():
    texts = ["作业太多了", "周五交", "讲得好", "作業太多了！", "周五 交。", "讲得好"]
    assert sorted(split_folds(gold_of(texts, [None] * 6), 3)) == [[0, 3], [1, 4], [2, 5]]


def test_a_stock_phrase_joins_no_topics():
    gold = gold_of(["谢谢", "甲", "谢谢", "乙", "谢谢", "丙"], "aabbcc")
    assert gold.groups("topic").tolist() == [0, 0, 1, 1, 2, 2]
