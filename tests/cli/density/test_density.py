import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from subjx.cli.main import main
from subjx.english import measure

ORDER = ["conversation", "fiction", "news", "academic"]


@pytest.fixture(autouse=True)
def rows(tmp_path, monkeypatch, pytestconfig):
    shutil.copy(pytestconfig.rootpath / "examples" / "genres.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    return list(csv.DictReader(Path("genres.csv").read_text().splitlines()))


def run(line, stdin=None):
    result = CliRunner().invoke(main, ["density", *line.split()], stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def records(line, stdin=None):
    return [json.loads(record) for record in run(line, stdin).splitlines()]


def test_each_row_gets_what_python_gives(rows):
    expected = measure([row["text"] for row in rows])
    assert records("genres.csv --keep LABEL") == [
        {"id": row["id"], **measures, "LABEL": row["label"]}
        for row, measures in zip(rows, expected, strict=True)
    ]


def test_stdin_is_one_text():
    (record,) = records("", "The old dog sleeps.\nIt is tired.\n")
    assert (record["words"], record["adjective"]) == (7, pytest.approx(200 / 7, abs=1e-4))


def test_foreign_and_empty_rows_get_nulls():
    Path("a.csv").write_text("id,text\n1,It works.\n2,这次作业太难了\n3,\n", "utf-8")
    found = [(one["words"], one["verb"], one["f_score"]) for one in records("a.csv")]
    assert found == [(2, 50, 0), (None, None, None), (0, None, None)]


def test_damaged_tagged_files_are_named_and_the_rest_is_measured():
    Path("a.conllu").write_text("1\tThe\t_\tDET\n")
    Path("b.txt").write_text("The/DT cat/XYZ sat/VBD on/IN the/DT mat/NN and/CC slept/VBD")
    result = CliRunner().invoke(main, ["density", "a.conllu", "b.txt", "genres.csv"])
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 40)
    assert "Not read: a.conllu, line 1" in result.stderr
    assert "Not read: b.txt" in result.stderr
    chosen = CliRunner().invoke(main, ["density", "a.conllu", "--only", "genre=news"])
    assert "a.conllu is read whole" in chosen.stderr


def test_only_the_authors_own_prose_is_measured():
    post = "<p>It works.</p><blockquote>Some quoted words</blockquote><pre>print(x)</pre>"
    Path("a.csv").write_text(f"subject,message\nA long title,{post}\n")
    assert [one["words"] for one in records("a.csv")] == [2]


def test_rows_of_several_tables_name_their_file():
    shutil.copy("genres.csv", "more.csv")
    assert {one["file"] for one in records("genres.csv more.csv")} == {"genres.csv", "more.csv"}


def test_a_folder_for_each_class_is_the_same_corpus(rows):
    for row in rows:
        Path("corpus", row["label"]).mkdir(parents=True, exist_ok=True)
        Path("corpus", row["label"], f"{row['id']}.txt").write_text(row["text"])
    groups = records("genres.csv --by label")
    assert [(one["id"], one["texts"]) for one in groups] == [(name, 10) for name in ORDER]
    assert records("corpus --by folder") == sorted(groups, key=lambda one: one["id"])
    assert run("rank corpus") == run("rank genres.csv")


def test_labels_ignore_case_and_spaces():
    Path("a.csv").write_text("kind,text\nNews,It rained.\n news,It snowed.\n,We left.\n")
    found = [(one["id"], one["texts"]) for one in records("a.csv --by Kind")]
    assert found == [("News", 2), (None, 1)]


def test_by_is_repeatable_and_counts_each_member_of_a_list():
    rows = [{"text": "It rained.", "year": 1, "tags": tags} for tags in (["a", "b"], ["A"])]
    Path("a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    found = records("a.jsonl --by tags --by year")
    assert [(one["id"], one["tags"], one["texts"]) for one in found] == [
        ("a / 1", "a", 2),
        ("b / 1", "b", 1),
    ]


@pytest.mark.parametrize("name", ["rank", "classify --cv 2", "fractions"])
def test_a_summary_is_written_in_the_format_of_its_extension(name):
    for file, asked in ("r.json", "json"), ("r.txt", "table"):
        assert run(f"{name} genres.csv -o {file}") == ""
        assert Path(file).read_text("utf-8") == run(f"{name} genres.csv --format {asked}")
    run(f"{name} genres.csv -o r.csv")
    rows = csv.DictReader(Path("r.csv").read_text("utf-8-sig").splitlines())
    assert {row["label"] for row in rows} == set(ORDER)


def test_the_table_has_one_line_for_each_group(monkeypatch):
    monkeypatch.delenv("COLUMNS", raising=False)
    lines = run("genres.csv --by label --format table").splitlines()
    assert "95% interval" in lines[0]
    assert [line.split()[0] for line in lines[2:]] == ORDER


def test_a_fitted_scale_ranks_new_text():
    line = f"rank genres.csv --human {','.join(ORDER)} --save-scale own --plot r.svg --format json"
    result = json.loads(run(line))
    assert [one["label"] for one in result["categories"]] == ORDER
    assert result["spearman"] == 1
    assert f"Y = {result['intercept']:.3f}" in Path("r.svg").read_text()
    last = records("genres.csv --by label --scale own")[-1]
    expected = (last["adjective"] - result["intercept"]) / result["slope"]
    assert (last["rank"], last["category"]) == (pytest.approx(expected, abs=1e-3), "academic")


def test_human_ratings():
    assert "ranking: -1.000" in run("rank genres.csv --human news=1.5,fiction=2,conversation=9")


def test_classify():
    whole = json.loads(run("classify genres.csv --features noun --format json"))
    assert whole["weighted_f1"] > 0.6
    assert whole["costs"] == []
    line = "classify genres.csv --features upos --excerpt-words 20 --excerpt-words 40 --splits 2"
    short, long = json.loads(run(f"{line} --format json"))
    assert short["classes"][0]["texts"] > long["classes"][0]["texts"] == 10
    assert (long["accuracy"] > 0.7, len(long["costs"])) == (True, 2)
    assert "Excerpts of 40 words" in run(line)


def test_fractions():
    found = json.loads(run("fractions genres.csv --excerpt-words 520 --plot f.png --format json"))
    assert sum(one["fraction"] for one in found[:5]) == pytest.approx(1)
    assert [(one["excerpts"], one["sd"]) for one in found[::15]] == [(1, None), (0, None)]
    assert Path("f.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-t 这次作业太难了", "not English"),
        ("missing.txt", "missing.txt does not exist"),
        ("genres.csv --by kind", "no column 'kind'"),
        ("genres.csv --keep kind", "no column 'kind'"),
        ("genres.csv -o genres.csv", "both an input"),
        ("genres.csv --scale genres.csv", "not a subjx model"),
        ("rank genres.csv --save-scale genres.csv", "both an input"),
        ("rank genres.csv --label kind", "no column 'kind'"),
        ("rank genres.csv --human news,poems", "'poems'"),
        ("rank genres.csv --human news=1,fiction=nan", "ratings"),
        ("rank genres.csv --plot r.doc", "use .png"),
        ("classify genres.csv --excerpt-words 9999", "lower --excerpt-words"),
        ("classify genres.csv --group label", "both sides"),
    ],
)
def test_refusals(line, message):
    before = Path("genres.csv").read_bytes()
    result = CliRunner().invoke(main, ["density", *line.split()], catch_exceptions=False)
    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert message in result.stderr
    assert Path("genres.csv").read_bytes() == before


def test_measuring_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "subjx", "density", "genres.csv"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "numpy" in imported
    assert [name for name in ("sklearn", "scipy", "matplotlib", "langid") if name in imported] == []


@pytest.mark.parametrize("line", ["{} --keep label", "rank {}", "classify {}", "fractions {}"])
def test_an_annotated_database_gives_what_its_file_gives(line):
    CliRunner().invoke(main, ["style", "annotate", "genres.csv", "-o", "genres.db"])
    assert run(line.format("genres.db")) == run(line.format("genres.csv"))
