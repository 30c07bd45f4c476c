import io
from datetime import datetime
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from subjx.formats.writers import xlsx


def workbook(*batches, columns=("text",)):
    file = io.BytesIO()
    writer = xlsx.XlsxWriter(file, columns)
    for batch in batches:
        writer.write(dict(zip(columns, batch, strict=True)))
    writer.finish()
    writer.release()
    file.seek(0)
    return file


def test_frozen_header_filters_and_widths():
    file = workbook([[1, 2], ["好" * 10, "好"], ["好" * 99, ""]], columns=["id", "short", "long"])
    sheet = openpyxl.load_workbook(file).active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:C3")
    assert [int(sheet.column_dimensions[letter].width) for letter in "ABC"] == [6, 22, 80]
    assert sheet["A1"].font.bold


def test_each_value_keeps_its_type():
    time = datetime(2026, 3, 1, 8, 30)
    values = ["=SUM(1,2)", "007", 7, 0.25, True, time, None, 10**17 + 1, ["太", "难"], float("inf")]
    cells = openpyxl.load_workbook(workbook([values])).active["A"][1:]
    assert [cell.value for cell in cells] == [*values[:7], str(10**17 + 1), "太 难", "inf"]
    assert "".join(cell.data_type for cell in cells) == "ssnnbdnsss"


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from([*"好<&> \n\r\t\x00\x1b😀_", "_x0041_", "<r>", "</r>"]), min_size=1)
)
@example(["<r><t>好</t></r>"])
def test_text_reads_back_exactly(pieces):
    text = "".join(pieces)
    book = CalamineWorkbook.from_filelike(workbook([[text]]))
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python() == [["text"], [text]]


@pytest.mark.parametrize("text", ["好" * 32_767, "好" * 70_000, "😀" * 20_000], ids=len)
def test_text_past_the_cell_limit_goes_on_to_the_right(text):
    file = workbook([[text, "短"], [1, 2]], columns=["text", "n"])
    _, (first, number, *rest), short = openpyxl.load_workbook(file).active.values
    assert (first + "".join(rest), number, short[:2]) == (text, 1, ("短", 2))
    assert all(len(piece.encode("utf-16-le")) <= 2 * 32_767 for piece in [first, *rest])


def test_rows_past_the_limit_go_on_in_new_sheets(monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 4)
    sheets = openpyxl.load_workbook(workbook([[1, 2]], [[3]], [[4, 5, 6, 7]])).worksheets
    assert [[value for (value,) in sheet.values] for sheet in sheets] == [
        ["text", 1, 2, 3],
        ["text", 4, 5, 6],
        ["text", 7],
    ]
    assert [sheet.auto_filter.ref for sheet in sheets] == ["A1:A4", "A1:A4", "A1:A2"]


def test_a_time_shows_its_zone():
    time = datetime(2026, 3, 1, 8, 30, tzinfo=ZoneInfo("Asia/Shanghai"))
    cell = openpyxl.load_workbook(workbook([[time]])).active["A2"]
    assert cell.value == datetime(2026, 3, 1, 8, 30)
    assert cell.number_format.endswith('"Asia/Shanghai"')


def test_no_records_give_a_header():
    assert list(openpyxl.load_workbook(workbook()).active.values) == [("text",)]
