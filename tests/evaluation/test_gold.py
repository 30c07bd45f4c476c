import json

import pytest

from subjx.chinese.training.example import Example, GoldRemark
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
        (table("label", "Y", "O", "N"), "row 3: the label 'O' is unlike the others"),
        (table("label", "1", "-1"), "row 3: the label '-1' is unknown.*--label-map"),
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


def column(*labels):
    return "\n".join(["text,label", *(f"第{n}句,{label}" for n, label in enumerate(labels))])


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("N N N POS NEG P", "row 7: the label 'P'"),
        ("N N N N m", "row 6: the label 'm'"),
        ("主观 主观 N o", "row 5: the label 'o'"),
        ("O O P N NEG", "row 6: the label 'NEG'"),
        ("1 1 0 1 -1 1 0", "row 6: the label '-1'"),
    ],
)
def test_a_stray_label_cannot_change_what_the_others_mean(read, labels, message):
    with pytest.raises(InputError, match=f"{message} is unlike the others"):
        read(column(*labels.split()))


@pytest.mark.parametrize(
    ("labels", "label_map", "expected"),
    [
        ("−1 0 +1", (), ["negative", False, "positive"]),
        ("-1 0 1", ("0=neutral",), ["negative", "neutral", "positive"]),
        ("-1 1", ("-1=objective",), [False, True]),
        ("0 1 2", ("1=positive,2=negative",), [False, "positive", "negative"]),
        (
            "喜 怒 ? 无",
            ("喜=POS", "怒=负面", "?=skip", "无=objective"),
            ["positive", "negative", False],
        ),
        ("N NEG P", ("N=objective",), [False, "negative", "positive"]),
    ],
)
def test_any_labels_can_be_explained(read, labels, label_map, expected):
    assert answers(read(column(*labels.split()), label_map=label_map)) == expected


def test_any_polarities_can_be_explained(read):
    gold = read(table("label,polarity", "1,1", "0,", "1,0"), polarity_map=("1=pos,0=neg",))
    assert answers(gold) == ["positive", False, "negative"]


VOTES = [(1, "A", "Y"), (1, "B", "Y"), (2, "A", "N"), (3, "A", "Y"), (1, "C", "N")]
VOTES += [(2, "B", "Y"), (2, "C", "N"), (3, "B", "Y"), (3, "C", "Y")]


@pytest.mark.parametrize(
    "keys",
    ["doc sentence annotator", "doc sentence", "id", "标注者", "row_id coder"],
)
def test_a_row_for_each_annotator(read, keys):
    rows = []
    for position, (number, who, label) in enumerate(VOTES):
        cells = {"doc": "D1", "sentence": f"000{number}", "id": number, "row_id": position}
        given = {key.removeprefix("row_"): cells.get(key, who) for key in keys.split()}
        rows.append({"text": TEXTS[number - 1], "label": label, **given})
    gold = read(rows)
    assert (gold.texts, answers(gold)) == (TEXTS, [True, False, True])
    assert [len(row.votes) for row in gold.rows] == [3, 3, 3]
    assert read(rows, standard="strict").texts == TEXTS[2:]


def test_a_text_that_recurs_elsewhere_is_another_sentence(read):
    assert len(read([{"id": n, "text": "同问", "label": "N"} for n in range(9)]).rows) == 9
    rows = [{"text": "同问", "label": "N", "annotator": who} for who in "ABAB"]
    assert [len(row.votes) for row in read(rows).rows] == [2, 2]


@pytest.mark.parametrize(
    "frame", ["{}", "<SMP2019-ECISA>\n{}</SMP2019-ECISA>", "<?xml version='1.0'?>\n{}"]
)
def test_smp2019(tmp_path, frame):
    docs = (
        '<Doc ID="1"><Sentence ID="1">前文。</Sentence><Sentence ID="2" label="2">桌上一层灰。'
        '</Sentence></Doc>\n<Doc ID="2"><Sentence ID="1" label="0">周一开会。</Sentence>'
        '<Sentence ID="2" label="1">下次还来。</Sentence></Doc>'
    )
    (tmp_path / "smp.txt").write_text(frame.format(docs), "utf-8")
    gold = read_gold([tmp_path / "smp.txt"])
    assert (answers(gold), gold.unlabelled) == (["negative", False, "positive"], 1)
    assert [(row.id, row.sentence) for row in gold.scored] == [("1", 2), ("2", 1), ("2", 2)]
    assert answers(read_gold([tmp_path], GoldOptions(label_map=("0=neutral",))))[1] == "neutral"


def test_coae_with_labels_on_its_lines_or_in_a_file(tmp_path):
    texts, key = tmp_path / "coae.txt", tmp_path / "key.txt"
    texts.write_text("<Doc1>A<B & 太差</Doc1>\t-1\n\n<DOC2>周一\n开会</DOC2> 0\n", "gb18030")
    gold = read_gold([texts])
    assert (gold.texts, answers(gold)) == (["A<B & 太差", "周一\n开会"], ["negative", False])
    texts.write_text("<Doc1>太差</Doc1>\n<Doc2>周一开会</Doc2><Doc3>收到</Doc3>", "utf-8")
    with pytest.raises(InputError, match="--answers FILE"):
        read_gold([texts])
    key.write_text("id,label\nDoc2,N\n001,NEG\n", "utf-8")
    assert answers(read_gold([texts], GoldOptions(answers=key))) == ["negative", False]
    key.write_text("4\tY\n", "utf-8")
    with pytest.raises(InputError, match="ids that no text has"):
        read_gold([texts], GoldOptions(answers=key))
    texts.write_text("<Doc1>太差\n<Doc2>周一开会</Doc2>", "utf-8")
    with pytest.raises(InputError, match="line 1: <Doc1> has no </Doc1>"):
        read_gold([texts])


def test_remarks_needs_and_questions_reach_the_examples(read):
    pace = {"theme": "pace", "kind": "complaint"}
    rows = [
        {"text": "语速太快", "label": "NEG", "needs": [], "remarks": [pace | {"words": "太快"}]},
        {"text": "语速", "question": "最不满意的地方", "remarks": [pace]},
        {
            "text": "语速太快",
            "needs": {"trouble": 0.9, "question": 0.1},
            "remarks": [pace | {"start": 2, "end": 4, "p": 0.8}, pace | {"p": 0.2}],
        },
    ]
    fast = (GoldRemark("pace", "complaint", None, "太快"),)
    assert [(e.subjective, e.needs, e.remarks, e.question) for e in read(rows).examples()] == [
        (True, (), fast, ""),
        (None, None, (GoldRemark("pace", "complaint"),), "最不满意的地方"),
        (None, ("trouble",), fast, ""),
    ]


def test_a_corrections_file_tells_none_from_not_checked(read):
    gold = read(
        "id,sentence,text,label,polarity,needs,remarks,column\n"
        "1,1,语速太快,,negative,none,pace complaint: 语速|太快,不足\n"
        "2,1,交不了,,,question trouble,,\n"
    )
    assert [(*e[1:3], e.needs, e.remarks, e.question) for e in gold.examples()] == [
        (True, "negative", (), (GoldRemark("pace", "complaint", "语速", "太快"),), "不足"),
        (None, None, ("question", "trouble"), None, ""),
    ]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"needs": ["help"]}, "the need 'help' is unknown"),
        ({"remarks": [{"theme": "pace", "kind": "+"}]}, "the kind '\\+' is unknown"),
        ({"remarks": ["pace"]}, "each of the remarks must be an object"),
        ({"needs_reply": "maybe"}, "needs_reply is 'maybe'"),
    ],
)
def test_unusable_marks_are_named(read, cells, message):
    with pytest.raises(InputError, match=f"row 1: {message}"):
        read([{"text": TEXTS[0], **cells}])


def test_a_key_that_comes_late_is_read(read):
    rows = [{"text": "收到", "label": "N"}] * 1000 + [{"text": "交不了", "needs": ["trouble"]}]
    assert read(rows).scored[-1].marks.needs == ("trouble",)
