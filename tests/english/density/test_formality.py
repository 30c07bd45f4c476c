import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from subjx import InputError, ModelError
from subjx.english import Scale, measure
from subjx.english.density.formality import MEASURES
from subjx.english.density.scale import FANG_CAO
from subjx.english.word_classes import density_interval, design_effects
from subjx.files.archive import write_archive

WORDS = "Oh , the old dog is sleeping quietly in this London ."
TAGS = "INTJ PUNCT DET ADJ NOUN AUX VERB ADV ADP DET PROPN PUNCT"
TAGGED = list(zip(WORDS.split(), TAGS.split(), strict=True))


def test_measures_follow_their_definitions():
    (found,) = measure([TAGGED])
    assert tuple(found) == MEASURES
    assert [found[name] for name in MEASURES[:6]] == [10, 10, 20, 20, 10, 0]
    # Two nouns, an adjective, a preposition and one article, against four contextual words.
    assert found["f_score"] == (50 - 40 + 100) / 2
    assert found["rank"] == pytest.approx((10 - 2.998) / 0.841, abs=1e-4)
    assert (found["category"], found["formality"]) == (None, None)
    assert found["rank_low"] < 1 < 8 < found["rank_high"]


def test_undefined_values_are_none():
    _, *others = measure(["It works.", "", "...", "这次作业太难了"])
    assert others == [dict.fromkeys(MEASURES) | {"words": words} for words in (0, 0, None)]


def test_wholly_foreign_input_is_refused():
    with pytest.raises(InputError, match="not English"):
        measure(["这次作业太难了"])


@pytest.mark.parametrize(
    ("rank", "category"),
    [(-3, "conversation"), (1.49, "conversation"), (2.6, "fiction"), (40, "academic prose")],
)
def test_nearest_category(rank, category):
    assert FANG_CAO.category(rank) == category


def tagged(hundreds, **per_hundred):
    return [
        (WORD_OF[tag], tag) for tag, count in per_hundred.items() for _ in range(count)
    ] * hundreds


WORD_OF = {"ADJ": "good", "NOUN": "room", "ADP": "of", "DET": "the", "VERB": "see"}
WORD_OF |= {"PRON": "it", "ADV": "very"}
PROSE = {"ADJ": 10, "NOUN": 34, "ADP": 15, "DET": 21, "VERB": 14, "PRON": 3, "ADV": 3}
GUSH = {"ADJ": 10, "NOUN": 18, "ADP": 8, "DET": 20, "VERB": 22, "PRON": 14, "ADV": 8}


def test_a_category_needs_the_interval_and_the_other_word_classes_to_agree():
    beyond = tagged(30, **PROSE | {"ADJ": 20, "DET": 11})
    found = measure([tagged(30, **PROSE), tagged(30, **GUSH), tagged(1, **PROSE), beyond])
    assert [one["category"] for one in found] == ["academic prose", None, None, None]
    assert found[0]["rank"] == found[1]["rank"] == found[2]["rank"]
    assert found[1]["formality"] < 4 < 7 < found[0]["formality"]


@given(st.fixed_dictionaries({tag: st.integers(0, 30) for tag in WORD_OF}), st.integers(1, 20))
def test_the_level_is_on_its_scale_and_a_category_touches_the_interval(counts, hundreds):
    (found,) = measure([tagged(hundreds, **counts)])
    assert found["formality"] is None if found["words"] < 20 else 1 <= found["formality"] <= 8
    if found["category"]:
        place = FANG_CAO.categories.index(found["category"]) + 1
        assert found["rank_low"] - 0.501 <= place <= found["rank_high"] + 0.501


def test_a_scale_file_without_levels_opens_and_goes_by_the_interval(tmp_path):
    content = {"intercept": 2, "slope": 4, "categories": ["talk", "print"]}
    write_archive(tmp_path / "old", "formality-scale", 1, content, {})
    found = measure([tagged(30, **GUSH), TAGGED], Scale.load(tmp_path / "old"))
    assert [one["category"] for one in found] == ["print", None]


@given(st.integers(0, 500), st.integers(1, 5000))
def test_the_interval_is_wilsons(adjectives, others):
    expected = binomtest(adjectives, adjectives + others).proportion_ci(method="wilson")
    found = density_interval(adjectives, adjectives + others)
    assert found == pytest.approx(100 * np.array(expected), abs=1e-4)


def test_a_groups_interval_covers_the_truth_when_texts_differ():
    chance = np.random.default_rng(0)
    groups, words = np.repeat(np.arange(1000), 40), np.full(40_000, 2000)
    adjectives = chance.binomial(words, chance.uniform(0.03, 0.11, len(words)))
    totals = np.bincount(groups, adjectives), np.bincount(groups, words)
    low, high = density_interval(*totals, design_effects(adjectives, words, groups))
    assert 0.92 < np.mean((low < 7) & (high > 7)) < 0.97


def test_a_scale_is_saved_and_a_flat_one_is_refused(tmp_path):
    FANG_CAO.save(tmp_path / "good")
    assert Scale.load(tmp_path / "good") == FANG_CAO
    Scale(3, 0, ("a", "b")).save(tmp_path / "flat")
    with pytest.raises(ModelError):
        Scale.load(tmp_path / "flat")
