from pathlib import Path

import pytest
from click.testing import CliRunner

from subjx.chinese.model import Model
from subjx.cli.main import main
from subjx.tagger import Tagger

GOLD = Path(__file__).parents[2] / "examples" / "labelled.csv"
CORRECTIONS = (
    "id,sentence,text,label,polarity\n"
    "4,1,截止时间改到了周五。,subjective,negative\n"
    "4,2,这个例子很经典。,objective,\n"
)


def train(*arguments):
    return CliRunner().invoke(main, ["train", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("corrections.csv").write_text(CORRECTIONS, "utf-8-sig")


def test_the_same_files_and_seed_give_the_same_model():
    result = train(GOLD, "-o", "first.subjx", "--seed", 3)
    train(GOLD, "-o", "second.subjx", "--seed", 3)
    assert Path("first.subjx").read_bytes() == Path("second.subjx").read_bytes()
    assert result.stdout == ""
    assert "60 sentences (30 subjective, 30 objective)" in result.stderr
    assert Model.load("first.subjx").fingerprint in result.stderr


def test_the_reports_corrections_are_learned():
    result = train("corrections.csv", "--from", "default", "-o", "ours.subjx")
    verdicts = Tagger("ours.subjx").tag("截止时间改到了周五。这个例子很经典。")
    assert [(each.label, each.polarity) for each in verdicts] == [
        ("subjective", "negative"),
        ("objective", None),
    ]
    assert "2 of 2" in result.stderr


def test_it_says_which_way_it_adapts_and_how_to_choose_the_other():
    said = train(GOLD, "--from", "default", "-o", "a").stderr
    assert "as corrections, because a sample needs 200" in said
    assert "--as sample" in said
    said = train(GOLD, "--from", "default", "--as", "sample", "-o", "b").stderr
    assert "redefines opinion, because you gave --as sample" in said
    assert "as the report saves" in train("corrections.csv", "--from", "default", "-o", "c").stderr


def test_conflicting_labels_are_reported():
    Path("later.csv").write_text("text,label\n这个例子很经典,positive\n", "utf-8")
    said = train("corrections.csv", "later.csv", "--from", "default", "-o", "ours.subjx").stderr
    assert "这个例子很经典。: objective, then positive" in said


def test_an_earlier_round_is_never_lost_unasked():
    Path("later.csv").write_text("text,label\n讲得真好,objective\n", "utf-8")
    train("corrections.csv", "--from", "default", "-o", "ours.subjx")
    before = Path("ours.subjx").read_bytes()
    result = train("later.csv", "--from", "default", "-o", "ours.subjx")
    assert (result.exit_code, Path("ours.subjx").read_bytes()) == (1, before)
    assert "holds 2 label(s) of an earlier round" in result.stderr
    both = train("corrections.csv", "later.csv", "--from", "default", "-o", "ours.subjx")
    assert "3 of 3" in both.stderr


@pytest.mark.parametrize("options", [[], ["--from", "default"]])
def test_english_is_refused(options):
    rows = [f"The lecture number {n} was held today,{n % 2}" for n in range(10)]
    Path("english.csv").write_text("\n".join(["text,label", *rows]), "utf-8")
    result = train("english.csv", "-o", "ours.subjx", *options)
    assert result.exit_code == 1
    assert "10 of the 10 sentences are not Chinese" in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o corrections.csv", "both an input and the output"),
        ("-o start.subjx --from start.subjx", "both an input and the output"),
        ("-o missing/ours.subjx", "create its folder first"),
        ("-o .", "give the name of a file"),
        ("-o ours.subjx --from start.subjx", "not a subjx model"),
        ("-o ours.subjx --from default --segmenter jieba", "drop --segmenter"),
        ("-o ours.subjx", "--from default"),
        ("-o ours.subjx --as sample", "drop --as"),
    ],
)
def test_a_refusal_leaves_the_folder_as_it_was(options, message):
    Path("start.subjx").write_text("not a model")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = train("corrections.csv", *options.split())
    assert result.exit_code == 1
    assert message in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
