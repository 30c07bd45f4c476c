from itertools import product

import pytest
from click.testing import CliRunner

from subjx import Tagger
from subjx.cli.main import main

DUTIR = "词语,词性种类,词义数,词义序号,情感分类,强度,极性\n"
FILLER = [f"咕{chr(code)}噜" for code in range(0x6C00, 0x6E00)]
SENTENCES = ["这门课让我很失望", "老师讲得很好", "作业太多了", "一点也不枯燥", "这门课很精彩"]


@pytest.fixture
def lexicon(tmp_path):
    def write(name, *lines):
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
        return tmp_path / name

    return write


def polarity(tagger, text):
    return tagger.tag(text)[0].polarity


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("a.csv", [DUTIR, "失望,verb,1,1,NJ,5,0", "精彩,adj,1,1,NN,9,2", "很好,adj,1,1,NN,9,2"]),
        ("a.txt", ["中文程度级别词语\t219", "2. “很|very”\t42", "好", "多", "太", "不过"]),
        ("正面.txt", ["失望", "让我很失望", "太多", "不", *FILLER]),
        ("NTUSD_negative.txt", ["精彩", "不枯燥", "讲得很好"]),
        ("a.txt", ["失望 5.5", "精彩 -6", *(f"{word} -3" for word in FILLER)]),
    ],
    ids=["DUTIR", "HowNet", "a long list", "a known name", "many scores"],
)
def test_a_general_dictionary_changes_nothing_that_the_model_knows(lexicon, tagger, name, lines):
    informed = Tagger(lexicons=lexicon(name, *lines))
    assert informed.tag_batch(SENTENCES) == tagger.tag_batch(SENTENCES)


def test_a_general_dictionary_adds_new_words_and_gives_way_to_an_own_list(lexicon):
    dutir = lexicon("a.csv", DUTIR, "咘噜咘,adj,1,1,NJ,5,0", "噜咕噜,adj,1,1,NN,5,2")
    informed = Tagger(lexicons=[lexicon("mine.txt", "噜咕噜 positive"), dutir])
    assert polarity(informed, "这门课很咘噜咘") == "negative"
    assert polarity(informed, "这门课很噜咕噜") == "positive"


def test_dictionaries_that_disagree_add_nothing(lexicon):
    files = [lexicon(f"NTUSD_{side}.txt", "咕噜咕") for side in ("positive", "negative")]
    assert Tagger(lexicons=files).user_entries == []


def test_a_long_table_with_kinds_is_the_users_own(lexicon):
    rows = [f"{word}\tevaluation\tpositive" for word in ["枯燥", *FILLER]]
    own = Tagger(lexicons=lexicon("a.tsv", "word\tkind\tpolarity", *rows))
    assert polarity(own, "这门课很枯燥") == "positive"


def test_a_neutral_entry_never_yields_praise(lexicon):
    words = ["失望", "精彩", "咕噜咕"]
    own = Tagger(lexicons=lexicon("a.txt", *(f"{word} neutral" for word in words)))
    for frame, word in product(["{}", "这门课让我很{}", "老师讲得非常{}！", "一点也不{}"], words):
        [verdict] = own.tag(frame.format(word))
        assert verdict.polarity in ("neutral", None), verdict
        assert "praise" not in [remark.kind for remark in verdict.remarks], verdict
    assert polarity(own, "虽然咕噜咕，但是老师非常棒") == "positive"


def test_the_command_says_how_it_read_each_file(lexicon):
    files = [
        lexicon("mine.txt", "咕噜咕 negative", "噜咕噜 negative", "枯燥 positive"),
        lexicon("NTUSD_positive.txt", "失望", "噜噜咕"),
        lexicon("counts.txt", "咕咕噜 8"),
    ]
    options = [part for file in files for part in ("--lexicon", str(file))]
    own, general, counts = (
        CliRunner().invoke(main, ["tag", "-t", "好", *options]).stderr.splitlines()[:3]
    )
    assert "took 3 of 3 entries (1 positive, 2 negative" in own
    assert "took 1 of 2 entries (1 positive, 0 negative" in general and "general" in general
    assert "Jieba" in counts and "if they are scores" in counts
