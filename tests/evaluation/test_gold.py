import json

import pytest

from subjx.chinese.training.example import Example
from subjx.errors import InputError
from subjx.evaluation.gold import GoldOptions, read_gold

TEXTS = ["老师讲得很清楚", "周五交作业", "作业太多了"]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        is_table = isinstance(content, str)
        path = tmp_path / ("gold.csv" if is_table else "gold.jsonl")
        path.write_text(content if is_table else "\n".join(map(json.dumps, content)), "utf-8")
        return read_gold([path], GoldOptions(**options))

    return read


def table(header, *rows):
    return "\n".join([f"text,{header}", *(f"{t},{r}" for t, r in zip(TEXTS, rows, strict=False))])


def answers(gold):
    return [answer.polarity or answer.subjective for answer in gold.answers]


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("Y", "N"),
        ("YES", "no"),
        ("1", "0"),
        ("1.0", "0.0"),
        ("TRUE", "FALSE"),
        (" Subjective ", "OBJECTIVE"),
        ("主观", "客观"),
        ("主觀", "客觀"),
        ("观点句", "非观点句"),
        ("Ｙ", "Ｎ"),
        ("S", "O"),
        ("Yes.", "否。"),
    ],
)
def test_labels_as_people_write_them(read, yes, no):
    assert answers(read(table("Label", yes, no, yes))) == [True, False, True]


def test_json_numbers_and_booleans_are_labels(read):
    rows = [{"text": TEXTS[0], "label": label} for label in (1, 0, True, False)]
    assert answers(read(rows)) == [True, False, True, False]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (("POS", "N", "NEG"), ["positive", False, "negative"]),
        (("NEU", "objective", "OTHER"), ["neutral", False, "neutral"]),
        (("P", "O", "N"), ["positive", False, "negative"]),
        (("M", "O", "N"), ["neutral", False, "negative"]),
        (("N", "N", "N"), [False, False, False]),
    ],
)
def test_the_whole_column_decides_what_n_means(read, labels, expected):
    assert answers(read(table("label", *labels))) == expected


def test_a_column_of_only_n_follows_the_other_columns(read):
    assert answers(read(table("a1,a2", "N,N", "O,N"))) == ["negative", False]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table("label", "Y", "maybe"), r"gold\.csv, row 3: the label 'maybe' is unknown"),
        (table("label", "Y", "O", "N"), "row 4: the label 'N' could mean 'no' or 'negative'"),
        (table("label,polarity", "Y,good"), "row 2: the polarity 'good' is unknown"),
        (table("label,polarity", "Y,1", "Y,0"), "the polarity '1' is unknown"),
        (table("first,second", "Y,N", "N,Y"), "--label 'first' --label 'second'"),
        (table("label", "POS", "", "NEG"), "row 3: the label is blank"),
        (table("label", "Y;" * 100 + "Y"), "row 2 has 101 labels"),
        (table("label", "", ""), "no row has both a text and a label"),
        (table("a1,a2,a3,pol1,pol2", "Y,Y,Y,POS,POS"), "2 polarities do not pair with 3 labels"),
    ],
)
def test_unusable_labels_are_named(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    "header",
    [
        "label1,label2,label3",
        "A1,A2,A3",
        "Annotator A,Annotator B,Annotator C",
        "annotator_1_label,annotator_2_label,annotator_3_label",
        "标注1,标注2,标注3",
    ],
)
def test_annotator_columns_are_found_by_name(read, header):
    content = table(header, "Y,Y,N", "N,N,Y", "Y,Y,Y")
    assert answers(read(content)) == [True, False, True]
    assert answers(read(content, standard="strict-all")) == [False, False, True]
    strict = read(content, standard="strict")
    assert (strict.texts, strict.disputed) == (TEXTS[2:], 2)


def test_columns_about_the_annotator_are_not_labels(read):
    assert answers(read(table("annotator_id,annotator_name,label", "0,x,Y"))) == [True]


def test_other_columns_are_chosen_by_option(read):
    content = table("x,y,z,side", "Y,Y,N,-1", "N,N,Y,")
    assert answers(read(content, labels=("X", "y", "z"), polarities=("side",))) == [
        "negative",
        False,
    ]
    with pytest.raises(InputError, match="no column 'w': give --label one of"):
        read(content, labels=("w",))


@pytest.mark.parametrize(
    "annotations",
    [
        ["POS", "NEU", "N"],
        "['POS', 'NEU', 'N']",
        "POS;NEU;N",
        {"x": "POS", "y": "NEU", "z": "N"},
        [{"label": "Y", "polarity": "POS"}, {"label": "Y", "polarity": "NEU"}, {"label": "N"}],
    ],
)
def test_annotations_list(read, annotations):
    gold = read([{"text": TEXTS[0], "annotations": annotations}])
    assert (answers(gold), len(gold.rows[0].votes)) == (["positive"], 3)


def test_a_row_without_annotations_uses_its_label(read):
    rows = [
        {"text": TEXTS[0], "label": "Y", "polarity": "positive", "annotations": ["Y", "Y", "N"]},
        {"text": TEXTS[2], "label": "Y", "polarity": "negative"},
    ]
    assert answers(read(rows)) == ["positive", "negative"]
    assert answers(read(rows, standard="strict")) == ["negative"]


def test_only_those_who_see_an_opinion_vote_on_its_polarity(read):
    header = "label1,polarity1,label2,polarity2,label3,polarity3"
    assert answers(read(table(header, "Y,POS,Y,NEU,N,NEG"))) == ["positive"]


def test_rows_without_a_label_or_a_text_are_counted(read):
    gold = read(table("label", "Y", "", "skipped") + "\n,N")
    assert (gold.texts, gold.unlabelled) == (TEXTS[:1], 3)


def test_corrections_become_examples_grouped_by_post(read):
    content = (
        "id,sentence,text,label,polarity\n7,1,作业太多了,subjective,negative\n"
        "7,2,周五交,objective,negative\n8,1,也许吧,subjective,\n"
    )
    assert read(content).examples() == [
        Example("作业太多了", True, "negative", "7"),
        Example("周五交", False, None, "7"),
        Example("也许吧", True, None, "8"),
    ]


@pytest.mark.parametrize(("topics", "groups"), [("ab", ["a", "b"]), ("aa", ["d1", "d2"])])
def test_examples_are_grouped_by_topic_or_else_by_document(read, topics, groups):
    gold = read(table("label,topic,doc", f"Y,{topics[0]},d1", f"N,{topics[1]},d2"))
    assert [example.group for example in gold.examples()] == groups


def test_nlpcc_xml(tmp_path):
    (tmp_path / "course.xml").write_text(
        "<?xml version='1.0' encoding='utf-16' ?><Result><weibo id='5'>"
        "<sentence id='1' opinionated='N'>周五交作业</sentence>"
        "<sentence id='2' opinionated='Y' polarity='OTHER'>也许太多了</sentence></weibo></Result>",
        "utf-16",
    )
    gold = read_gold([tmp_path])
    assert (answers(gold), gold.topics) == ([False, "neutral"], ["course"])


@pytest.mark.parametrize("name", ["是否主观", "人工標註"])
def test_columns_with_chinese_names_are_found(read, name):
    gold = read(table(f"{name},情感倾向", "是,正面", "否,", "是,负面"))
    assert answers(gold) == ["positive", False, "negative"]
