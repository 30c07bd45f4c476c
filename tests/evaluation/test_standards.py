import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.evaluation.gold.labels import Vote
from subjx.evaluation.gold.standards import STANDARDS, Answer, settle

VOTES = {
    "o": Vote(False),
    "y": Vote(True),
    "+": Vote(True, "positive"),
    "-": Vote(True, "negative"),
    "=": Vote(True, "neutral"),
}


def answer(votes, standard="lenient"):
    return settle([VOTES[vote] for vote in votes], standard)


@pytest.mark.parametrize(
    ("votes", "polarity"),
    [
        ("+=o", "positive"),
        ("-=o", "negative"),
        ("+-o", "neutral"),
        ("+-=", "neutral"),
        ("++-", "positive"),
        ("==-", "neutral"),
        ("--==", "negative"),
    ],
)
def test_lenient_polarity(votes, polarity):
    assert answer(votes) == Answer(True, polarity)


def test_an_even_split_is_objective_or_unscored():
    assert [answer("yyoo", each) for each in STANDARDS] == [Answer(False), None, Answer(False)]


def test_a_disputed_polarity_follows_the_strict_convention():
    assert answer("++=", "strict") == Answer(True, None, polarity_scored=False)
    assert answer("++=", "strict-all") == Answer(True, None, polarity_scored=True)


@given(st.text("oy+-=", min_size=1, max_size=7), st.sampled_from(STANDARDS))
def test_the_order_of_annotators_does_not_matter(votes, standard):
    assert answer(votes, standard) == answer(sorted(votes), standard)


@given(st.text("oy+-=", min_size=1, max_size=7))
def test_standards_count_the_votes(votes):
    assert answer(votes).subjective == (votes.count("o") < len(votes) / 2)
    assert answer(votes, "strict-all").subjective == ("o" not in votes)
    assert (answer(votes, "strict") is None) == (0 < votes.count("o") < len(votes))
