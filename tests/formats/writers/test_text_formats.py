import csv
import io
import json
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.formats.writers.delimited import CsvWriter
from subjx.formats.writers.json_lines import JsonLinesWriter, JsonWriter
from subjx.formats.writers.run import RunWriter

TEXT = st.text(st.characters(codec="utf-8") | st.sampled_from('好"\n\r,\\\x85\u2028'))


def written(kind, columns, *batches):
    file = io.BytesIO()
    writer = kind(file, columns)
    for batch in batches:
        writer.write(dict(zip(columns, batch, strict=True)))
    writer.finish()
    return file.getvalue().decode()


def csv_cells(values):
    text = written(CsvWriter, ["a"], [values])
    assert text.startswith("\ufeffa\r\n")
    return [cell for (cell,) in csv.reader(io.StringIO(text, newline=""))][1:]


@given(st.lists(st.lists(TEXT | st.none() | st.integers(-9, 9) | st.lists(TEXT), max_size=3)))
def test_json_reads_back_exactly(batches):
    records = [{"值": value} for batch in batches for value in batch]
    batches = [[batch] for batch in batches]
    lines = written(JsonLinesWriter, ["值"], *batches).splitlines()
    assert list(map(json.loads, lines)) == records
    assert json.loads(written(JsonWriter, ["值"], *batches)) == records


def test_json_holds_what_a_kept_column_may():
    lines = written(JsonLinesWriter, ["a"], [[datetime(2026, 3, 1), 2**70, {1: 2}]]).splitlines()
    assert [json.loads(line)["a"] for line in lines] == [
        "2026-03-01T00:00:00",
        str(2**70),
        {"1": 2},
    ]


@given(st.lists(TEXT.map("好{}".format)))
def test_csv_reads_back_exactly(texts):
    assert csv_cells(texts) == texts


@pytest.mark.parametrize("text", ["=SUM(1,2)", "+1", "-1+A1", "@老师", "\t=A1", " =A1", "＝A1"])
def test_a_formula_stays_text_in_csv(text):
    assert csv_cells([text, [text]]) == [f"'{text}"] * 2
    assert f"'{text}" in written(CsvWriter, [text])


def test_numbers_stay_numbers_in_csv():
    assert csv_cells([-1, -0.5, -1e-7, "-3", None, 0]) == ["-1", "-0.5", "-1e-07", "-3", "", "0"]


def test_a_run_numbers_its_lines_across_batches():
    first, second = (["a\tb", 7], [1, 2], ["subjective", "objective"]), ([7], [3], ["skipped"])
    assert written(RunWriter, ["id", "sentence", "label"], first, second) == (
        "1\tsubjx\ta b\t1\tY\t\n2\tsubjx\t7\t2\tN\t\n3\tsubjx\t7\t3\tN\t\n"
    )


@pytest.mark.parametrize("count", [0, 63, 64, 65, 200])
def test_json_records_keep_their_own_values_in_a_long_batch(count):
    text = written(JsonLinesWriter, ["a", "b"], [range(count), [["“"] * n for n in range(count)]])
    assert list(map(json.loads, text.splitlines())) == [
        {"a": n, "b": ["“"] * n} for n in range(count)
    ]
