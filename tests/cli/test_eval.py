import csv
import json
import random
from pathlib import Path

import pytest
from click.testing import CliRunner
from sklearn.metrics import f1_score

from subjx.chinese.model import Model
from subjx.cli.main import main
from subjx.evaluation.gold import read_gold
from subjx.tagger import Tagger

GOLD = Path(__file__).parents[2] / "examples" / "labelled.csv"
WRONG = """text,label
这门课太棒了，强烈推荐！,N
作业在周五截止。,Y
作业太难了，烦死了,POS
This is a bad course.,Y
"""


def subjx(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def summary(*arguments):
    result = subjx("eval", *arguments, "--format", "json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wrong.csv").write_text(WRONG, "utf-8")


@pytest.mark.parametrize("method", ["joint", "rule1", "patterns"])
def test_scores_are_those_of_the_tagger(method):
    gold = read_gold([GOLD])
    verdicts = Tagger(method=method).tag_many(gold.texts, split=False)
    found = [verdict.label == "subjective" for (verdict,) in verdicts]
    truth = [answer.subjective for answer in gold.answers]
    scores = summary(GOLD, "--method", method)
    assert scores["n"] == 60
    assert scores["f1"] == pytest.approx(f1_score(truth, found))
    assert scores["macro_f1"] == pytest.approx(f1_score(truth, found, average="macro"))
    assert (
        (scores["polarity"] is None) == (scores["calibration_error"] is None) == (method != "joint")
    )


def test_standards_choose_the_sentences_and_their_labels():
    found = [summary(GOLD, "--standard", each) for each in ("lenient", "strict", "strict-all")]
    assert [(each["n"], each["subjective"]) for each in found] == [(60, 30), (54, 26), (60, 26)]


def test_text_output_has_every_section():
    text = subjx("eval", GOLD, "--against", "baseline").stdout
    expected = ["all-subjective baseline  0.500", "95% interval", "Paired test", "negative", "答疑"]
    expected += ["macro average", "Calibration error", "label1 and label3", "method:baseline"]
    assert [part for part in expected if part not in text] == []


def test_skipped_sentences_are_counted_as_not_subjective():
    found = summary("wrong.csv")
    assert (found["skipped"], found["confusion"]) == (1, {"tn": 0, "fp": 1, "fn": 2, "tp": 1})
    assert "1 skipped" in subjx("eval", "wrong.csv").stdout


def test_the_signature_follows_content_and_settings():
    Path("copy.tsv").write_text(GOLD.read_text("utf-8").replace(",", "\t"), "utf-16")
    Path("words.tsv").write_text("word\tpolarity\n开窍\tpositive\n", "utf-8")
    assert summary("copy.tsv") == summary(GOLD)
    variants = [[], ["--threshold", 0.7], ["--lexicon", "words.tsv"], ["--label", "label3"]]
    assert len({summary(GOLD, *each)["signature"] for each in variants}) == len(variants)


def test_a_shuffled_run_of_files_that_share_ids_scores_as_the_model_does():
    Path("gold").mkdir()
    for name, text in [("a", "这门课太棒了！"), ("b", "作业在周五截止。")]:
        Path(f"gold/{name}.xml").write_text(
            f"<Result><weibo id='1'><sentence id='1' opinionated='Y'>{text}</sentence>"
            "<sentence id='2' opinionated='N'>今天周三。明天周四。</sentence></weibo></Result>",
            "utf-16",
        )
    lines = subjx("tag", "gold", "--format", "run").stdout.splitlines()
    random.Random(0).shuffle(lines)
    Path("ours.run").write_text("\n".join(lines))
    found = summary("gold", "--run", "ours.run", "--against", "default")
    assert found["topics"] == summary("gold")["topics"]
    assert found["against"]["test"]["f1"] == {"difference": 0, "interval": [0, 0], "p": 1}


def test_cross_validation_lists_each_folds_topics():
    found = summary(GOLD, "--cv", 2, "--from", "default", "--against", "rule3")
    first, second = (set(fold["topics"]) for fold in found["folds"])
    assert first.isdisjoint(second)
    assert first | second == set(found["topics"]["each"])
    assert "cv:2" in found["against"]["signature"]


def test_another_model_file_as_the_rival():
    Model.default().save("copy.subjx")
    found = summary(GOLD, "--against", "copy.subjx")
    assert found["against"]["signature"] == found["signature"]


def test_errors_come_with_their_evidence():
    subjx("eval", "wrong.csv", "--errors", "errors.csv")
    with Path("errors.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [(row["error"], row["row"]) for row in rows] == [
        ("false positive", "2"),
        ("false negative", "3"),
        ("false negative", "5"),
        ("wrong polarity", "4"),
    ]
    assert [bool(row["evidence"]) for row in rows] == [True, True, False, True]
    assert "false positive" in subjx("eval", "wrong.csv", "--errors", "-").stdout


@pytest.mark.filterwarnings("error:Glyph")
def test_plots_need_no_chinese_font():
    Model.default().save("模型.subjx")
    subjx("eval", GOLD, "--model", "模型.subjx", "--plots", "plots")
    plots = {path.stem: path.read_bytes()[1:4] for path in Path("plots").iterdir()}
    assert plots == dict.fromkeys(["precision-recall", "sweep", "fuzzy-sets"], b"PNG")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--from default", "add --cv N"),
        ("--cv 2 --model x", "use --from"),
        ("--run x --method rule1", "--run scores a file"),
        ("--run x --against rule1", "use --method rule1 --against x"),
        ("--against rule4", "There is no file rule4"),
        ("--cv 9", "9 folds need 9 documents, and the gold files have 4"),
        ("--cv 2", "With fold 1 of 2 held out: Training needs"),
        ("--errors wrong.csv", "both an input and the output"),
        ("--errors - --format json", "cannot share stdout"),
        ("-o wrong.csv", "both an input and the output"),
        ("-o a.csv --errors a.csv", "a file of their own"),
        ("--by school", "no column 'school'"),
        ("--label-map Y=good", "--label-map cannot read 'Y=good'"),
    ],
)
def test_bad_choices_get_one_sentence(options, message):
    result = subjx("eval", "wrong.csv", *options.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert Path("wrong.csv").read_text("utf-8") == WRONG


def test_a_file_with_no_chinese_is_refused():
    Path("en.csv").write_text("text,label\nThis is a bad course.,Y\nIt is due on Friday.,N")
    result = subjx("eval", "en.csv", "-o", "scores.json")
    assert (result.exit_code, Path("scores.json").exists()) == (1, False)
    assert "no labelled row is Chinese" in result.stderr


def test_copies_do_not_make_random_labels_learnable():
    texts, chance = read_gold([GOLD]).texts, random.Random(0)
    rows = [f"{text},{chance.choice('YN')}" for text in texts]
    Path("twice.csv").write_text("\n".join(["text,label", *rows, *rows]), "utf-8")
    found = summary("twice.csv", "--cv", 3)
    assert (found["n"], found["copies"], found["resampling"]["units"]) == (120, 60, 60)
    assert found["macro_f1"] < 0.7


@pytest.mark.parametrize("ids", ["", "id,"])
def test_our_run_keeps_the_gold_numbers_and_the_polarity(ids):
    texts = [("0001", "这门课太棒了！", "POS"), ("0003", "作业太难了，烦死了", "NEG")]
    rows = [f"D1,{number},{text},{label},{who}" for number, text, label in texts for who in "AB"]
    rows = [f"{n}," * bool(ids) + row for n, row in enumerate(rows, 1)]
    Path("votes.csv").write_text("\n".join([f"{ids}doc,sentence,text,label,annotator", *rows]))
    subjx("tag", "votes.csv", "--no-split", "--format", "run", "-o", "ours.run")
    last = Path("ours.run").read_text().splitlines()[-1].split("\t")
    assert last[2:] == ["4" if ids else "D1", "3", "Y", "NEG"]
    found = summary("votes.csv", "--run", "ours.run")
    assert (found["n"], found["polarity"]["all"]["f1"]) == (2, 1)


def test_scores_go_to_a_file_in_its_format():
    for name in ("a.json", "a.csv", "a.txt"):
        assert subjx("eval", GOLD, "--group", "topic", "-o", name).stdout == ""
    expected = summary(GOLD)
    assert json.loads(Path("a.json").read_text("utf-8")) == expected
    assert Path("a.txt").read_text("utf-8") == subjx("eval", GOLD).stdout
    rows = dict(csv.reader(Path("a.csv").read_text("utf-8-sig").splitlines()))
    assert float(rows["polarity.negative.f1"]) == expected["polarity"]["negative"]["f1"]


def test_one_plot_goes_to_a_file():
    subjx("eval", GOLD, "--plot", "curve.svg")
    assert "<svg" in Path("curve.svg").read_text("utf-8")


def test_a_run_of_targets_is_scored_on_targets_alone():
    Path("a.csv").write_text("id,text,label,target_word\n7,这次作业太多,Y,作业\n8,收到,N,", "utf-8")
    Path("x.run").write_text("1\tx\t7\t1\t这次作业\t0\t3\tNEG", "utf-8")
    found = summary("a.csv", "--run", "x.run")
    assert (found["f1"], *(found["targets"][n]["f1"] for n in ("strict", "overlap"))) == (
        None,
        0,
        1,
    )
    assert "overlap with polarity" in subjx("eval", "a.csv", "--run", "x.run").stdout


def write_rows(*rows):
    Path("gold.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return "gold.jsonl"


def test_remarks_and_needs_are_scored_by_any_column():
    fast = {"theme": "pace", "kind": "complaint", "target": "语速", "words": "太快"}
    gold = write_rows(
        {"source": "a", "text": "老师的语速太快了", "needs": [], "remarks": [fast]},
        {"source": "b", "text": "请问第二题怎么做？", "needs": ["question"], "remarks": [fast]},
    )
    options = ["--by", "source", "--against", "default"]
    found = summary(gold, *options, "--errors", "errors.jsonl")
    assert (found["n"], found["remarks"]["pairs"]["recall"]) == (0, 0.5)
    assert (found["needs"]["question"]["f1"], found["remarks"]["words_overlap"]) == (1, 1)
    assert [each["kinds"]["exact"] for each in found["by"]["source"].values()] == [1, 0]
    assert found["against"]["pairs_test"]["f1"]["p"] == 1
    error = json.loads(Path("errors.jsonl").read_text("utf-8"))
    assert (error["error"], error["row"], error["gold"]) == ("missed remark", 2, "pace complaint")
    text = subjx("eval", gold, *options).stdout
    assert (text.count("(theme, kind) pairs"), text.count("\nsource ")) == (1, 1)


def test_an_answer_is_scored_under_its_question():
    rows = [
        {"question": question, "text": "作业量", "remark_kinds": [kind]}
        for question, kind in [("最不满意的地方", "complaint"), ("最满意的地方", "praise")]
    ]
    assert summary(write_rows(*rows))["kinds"]["exact"] == 1


def test_gold_themes_follow_their_other_names():
    Path("themes.csv").write_text("theme,includes\ndelivery,pace", "utf-8")
    name = Tagger().themes["pace"].zh
    gold = write_rows({"text": "老师的语速太快了", "remarks": f"{name} complaint"})
    assert summary(gold)["remarks"]["themes"]["pace"]["f1"] == 1
    assert summary(gold, "--themes", "themes.csv")["remarks"]["themes"]["delivery"]["f1"] == 1


def test_urgency_is_judged_with_the_title():
    gold = write_rows(
        {"topic": 1, "title": "提交页面打不开，怎么办？", "text": "如题", "needs_reply": True},
        {"topic": 2, "title": None, "text": "如题", "needs_reply": False},
    )
    assert summary(gold)["urgency"] == {"n": 2, "needs_reply": 1, "auc": 1}
