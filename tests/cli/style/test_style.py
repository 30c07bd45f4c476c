import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from subjx.cli.main import main
from subjx.cli.style import SUBCOMMANDS
from subjx.english.systemic.lexicon import bundled_lexicon

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLES / "reviews.csv", tmp_path)


def style(line, exit_code=0):
    result = CliRunner().invoke(main, ["style", *line.split()], catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def records(line):
    return [json.loads(each) for each in style(line).stdout.splitlines()]


def reviews():
    with Path("reviews.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_help_has_an_example(name):
    assert f"subjx style {name} " in style(f"{name} --help").stdout.partition("Example")[2]


def test_cv_takes_a_folder_for_each_class():
    for row in reviews():
        Path("corpus", row["label"]).mkdir(parents=True, exist_ok=True)
        Path("corpus", row["label"], f"{row['id']}.txt").write_text(row["text"])
    summary = json.loads(style("cv corpus --features app --format json").stdout)
    assert (summary["folds"], list(summary["classes"])) == (10, ["negative", "positive"])
    assert summary["accuracy"] > 0.9


def test_cv_groups_by_a_column_and_merges_labels_that_differ_in_case():
    text = Path("reviews.csv").read_text().replace("r03,positive", "r03, Positive")
    Path("reviews.csv").write_text(text.replace("r05,positive", "r05,"))
    result = style("cv reviews.csv --features app --group Subject")
    assert "over 39 texts in 4 folds" in result.stdout
    assert "Positive" not in result.stdout
    assert "Left out 1" in result.stderr


@pytest.mark.parametrize("options", ["--cv 2 --plot", "--folds 2 --chart"])
def test_compare_draws_a_chart(options):
    rows = records(f"compare reviews.csv --features com --features app {options} c.svg")
    assert [row["features"] for row in rows] == ["com", "app"]
    assert f"{rows[1]['accuracy']:.3f}" in Path("c.svg").read_text()


def test_delta_compares_words_unless_told_otherwise():
    style("cv reviews.csv --classifier cosine --cv 2 -o cv.json")
    summary = json.loads(Path("cv.json").read_text())
    assert (summary["features"], summary["folds"]) == ("bow", 2)


def test_predict_takes_text_and_gives_its_doubt():
    style("train reviews.csv --features app -o m")
    good, foreign = records("predict --model m -t wonderful -t 这次作业太难了")
    assert (good["label"], 0.5 < good["probability"] <= 1) == ("positive", True)
    assert isinstance(good["unlike_any"], bool)
    assert foreign == {"id": 2, "label": None, "probability": None, "unlike_any": None}


def test_a_version_1_model_says_that_it_has_no_doubt():
    shutil.copy(EXAMPLES.parent / "tests/english/style/version-1.model", "old")
    result = style("predict --model old -t up")
    assert list(json.loads(result.stdout).values()) == [1, "rise", None, None]
    assert "train it again" in result.stderr


def test_cluster_and_pca_list_and_draw_every_text_or_pool():
    found = records("cluster reviews.csv --plot t.svg")
    assert sorted(row["id"] for row in found) == [row["id"] for row in reviews()]
    assert all(row["nearest"] != row["id"] for row in found)
    assert "r40 (" in Path("t.svg").read_text()
    pools = records("pca reviews.csv --by subject --features char3 --plot p.svg")
    assert {row["id"] for row in pools} == {row["subject"] for row in reviews()}
    assert sum(row["pc1"] for row in pools) == pytest.approx(0, abs=1e-3)
    assert "First component" in Path("p.svg").read_text()


def test_a_model_outlives_the_files_of_its_network_and_lexicon(monkeypatch):
    Path("n.tsv").write_text("network\toptions\nTrend\tUp Down\n")
    Path("l.tsv").write_text("item\tnetwork\toptions\nrose\tTrend\tUp\nfell\tTrend\tDown\n")
    Path("t.csv").write_text(
        "label,text\nup,Sales rose.\nup,The river rose.\ndown,Sales fell.\ndown,The river fell.\n"
    )
    style("train t.csv --network n.tsv --lexicon l.tsv --features trend -o m")
    Path("n.tsv").unlink()
    Path("l.tsv").unlink()
    bundled_lexicon.cache_clear()
    monkeypatch.setattr("subjx.english.systemic.lexicon.LEXICONS", Path("gone"))
    Path("new.csv").write_text(
        "id,text\na,Prices fell.\nb,这次作业太难了\nc,Prices rose.\n", "utf-8"
    )
    assert [row["label"] for row in records("predict new.csv --model m")] == ["down", None, "up"]
    assert records("top --model m")[0]["feature"].startswith("Trend:")
    assert records("oppositions --model m")[0]["prefers"] == ["Down"]


def test_a_database_gives_what_its_files_give_without_the_tagger(monkeypatch):
    style("train reviews.csv --features app -o m")
    commands = (
        "features {} --features fw+con+mod+com+app+bow+upos",
        "cv {} --features con --group subject --format json",
        "predict {} --model m",
        "passages {} --feature Appraisal:Marked|Polarity",
    )
    expected = [style(command.format("reviews.csv")).stdout for command in commands]
    assert "40 texts added" in style("annotate reviews.csv -o r.db").stderr
    assert "0 texts added, 40 already" in style("annotate ./reviews.csv -o r.db").stderr
    monkeypatch.delattr("subjx.english.document._tag_batch")
    assert [style(command.format("r.db")).stdout for command in commands] == expected
    assert json.loads(expected[-1].splitlines()[0])["words"] == "not very funny"


def test_reviewed_candidates_serve_as_a_lexicon():
    shutil.copy(EXAMPLES / "seeds.tsv", ".")
    Path("t.csv").write_text("word,pos,synonyms\nclever,ADJ,whizzy;on the ball\nadept,ADJ,whizzy\n")
    style("expand seeds.tsv --thesaurus t.csv --no-wordnet -o new.tsv")
    Path("a.txt").write_text("She is really on the ball today.")
    (found,) = records("passages a.txt --lexicon new.tsv --feature Appraisal:Capacity")
    assert found["words"] == "really on the ball"
    best = records("expand seeds.tsv --thesaurus t.csv --no-wordnet --min-votes 2")
    assert [(row["item"], row["bundled"]) for row in best] == [("whizzy", False)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cv reviews.csv --label stars", "no column 'stars'"),
        ("cv reviews.csv --group shop", "no column 'shop'"),
        ("cv reviews.csv --label id", "too many to learn"),
        ("cv reviews.csv --group label", "only one text or group"),
        ("cv reviews.csv --excerpt-words 5000", "too little text"),
        ("cv reviews.csv --cost nan", "cost cannot be"),
        ("train reviews.csv -o reviews.csv", "both an input and the output"),
        ("annotate reviews.csv -o reviews.csv", "both an input and the output"),
        ("features reviews.csv -o reviews.csv", "both an input and the output"),
        ("features reviews.csv -o f.xlsx", "use .csv or .arff"),
        ("features reviews.csv --label stars -o f.csv", "no column 'stars'"),
        ("compare reviews.csv --chart c.gif -o f.csv", "use .png"),
        ("cv reviews.csv -o reviews.csv", "both an input and the output"),
        ("cv reviews.csv --classifier delta --cost 1", "has no cost"),
        ("cluster reviews.csv --by label", "takes 3 to 5,000 texts"),
        ("pca reviews.csv --by shop", "no column 'shop'"),
        ("predict reviews.csv -t good --model m", "not both"),
        ("predict reviews.csv --model reviews.csv", "not a subjx model"),
        ("passages reviews.csv --feature Comment:Rude", "no option 'Rude'"),
        ("passages reviews.csv --feature upon", "not a feature"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(line, message):
    assert message in style(line, exit_code=1).stderr
    assert [path.name for path in Path().iterdir()] == ["reviews.csv"]
    assert len(reviews()) == 40


def test_features_and_predict_do_not_load_scikit_learn():
    style("train reviews.csv --features app -o m")
    program = (
        "import sys; from subjx.cli.main import main\n"
        "for line, heavy in ('features', 'scipy'), ('predict --model m', 'sklearn'):\n"
        "    main.main(['style', *line.split(), 'reviews.csv'], standalone_mode=False)\n"
        "    assert heavy not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


def test_predict_keeps_columns_beside_its_own_label():
    style("train reviews.csv --features app -o m")
    found = records("predict reviews.csv --model m --keep text --keep label")
    assert [(each["text"], each["input_label"]) for each in found] == [
        (row["text"], row["label"]) for row in reviews()
    ]
    assert not style("predict reviews.csv --model m --keep txet", exit_code=1).stdout


@pytest.mark.parametrize("paths", ["a.csv b.csv", "both.db"])
def test_predict_tells_the_rows_of_several_tables_apart(paths):
    style("train reviews.csv --features app -o m")
    Path("a.csv").write_text("text\nWhat a lovely room.\n")
    Path("b.csv").write_text("text\nThe food was awful.\n")
    style("annotate a.csv b.csv -o both.db")
    found = records(f"predict {paths} --model m")
    assert [(each["id"], Path(each["file"]).name) for each in found] == [(1, "a.csv"), (1, "b.csv")]
