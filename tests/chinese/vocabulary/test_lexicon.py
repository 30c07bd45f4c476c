from collections import Counter
from itertools import product

import pytest

from subjx import InputError, Tagger
from subjx.chinese.model import Model
from subjx.chinese.vocabulary.lexicon import bundled_lexicon, parse_entries
from subjx.files.bundled import LEXICONS


def tagger_with(tmp_path, *rows, **options):
    path = tmp_path / "mine.tsv"
    path.write_text("\n".join(["\ufeffword\tkind\tpolarity", *rows]), "utf-8")
    return Tagger(lexicons=[path], **options)


def test_the_bundled_model_holds_the_current_lexicons():
    assert Model.default().knowledge.lexicon == bundled_lexicon()


def test_no_word_is_listed_twice():
    words = Counter(
        entry.word
        for path in (LEXICONS / "zh").glob("*.tsv")
        for entry in parse_entries(path.read_text("utf-8").splitlines(), path.name)
    )
    assert [word for word, count in words.items() if count > 1] == []


@pytest.mark.parametrize("polarity", ["positive", "negative"])
def test_an_added_word_decides_the_verdict(tmp_path, polarity):
    words = ["咕噜咕", "蓝瘦菇", "ZZQ", "开卷", "進程"]
    tagger = tagger_with(tmp_path, *(f"{word}\tevaluation\t{polarity}" for word in words))
    for frame, word in product(["{}", "这门课{}", "这次的实验很{}。", "第三周的内容{}"], words):
        [verdict] = tagger.tag(frame.format(word))
        assert (verdict.label, verdict.polarity) == ("subjective", polarity), verdict
        assert word in verdict.cues[0]


def test_an_added_word_is_negated_like_any_other(tmp_path):
    assert (
        tagger_with(tmp_path, "咕噜咕\tevaluation\tnegative").tag("一点也不咕噜咕")[0].polarity
        == "positive"
    )


def test_an_added_word_counts_in_the_papers_rules(tmp_path):
    assert (
        tagger_with(tmp_path, "咕噜咕\tevaluation\tnegative", method="rule2").tag("咕噜咕")[0].label
        == "subjective"
    )


def test_a_users_polarity_beats_the_learned_one(tmp_path, tagger):
    assert (
        tagger_with(tmp_path, "枯燥\tevaluation\tpositive").tag("这门课很枯燥")[0].polarity
        == "positive"
    )
    assert tagger.tag("这门课很枯燥")[0].polarity == "negative"


def test_an_entry_can_be_switched_off(tmp_path, tagger):
    assert tagger.tag("第三章 垃圾")[0].label == "subjective"
    assert tagger_with(tmp_path, "垃圾\toff").tag("第三章 垃圾")[0].label == "objective"


def test_a_sentiment_list_cannot_undo_negation(tmp_path):
    assert (
        tagger_with(tmp_path, "不\tevaluation\tnegative").tag("这门课不枯燥")[0].polarity
        == "positive"
    )


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["好\tevaluation", "差\tevaluation"], "the header needs"),
        (["word\tkind", "好\tnice"], "line 2: the kind 'nice'"),
        (["word\tkind", "\tslang"], "word is missing"),
    ],
)
def test_a_bad_row_is_named(lines, message):
    with pytest.raises(InputError, match=message):
        list(parse_entries(lines, "mine.tsv"))
