import io
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from subjx.errors import InputError
from subjx.formats.reading import ReadOptions, read_posts


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods(*texts, rows=1, columns=1):
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell>"
        '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
        for text in texts
    )
    padding = '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/>'
    table = f'<table:table table:name="s">{body}{padding}</table:table-row></table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>",
        }
    )


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "book").write_bytes(content)
        read.said = []
        return list(read_posts([tmp_path / "book"], ReadOptions(**options), read.said.append))

    return read


def test_rows_keep_the_numbers_that_the_sheet_shows(read):
    rows = [[], ["课程导出"], [], ["序号", "内容"], [1, "好"], [], [2, 666], [3, 0], [4, "'=1+1"]]
    posts = read(xlsx(a=[[None, *row] for row in rows]))
    assert [(post.row, post.text) for post in posts] == [
        (5, "好"),
        (6, ""),
        (7, "666"),
        (8, "0"),
        (9, "=1+1"),
    ]
    assert "the header is in row 4" in read.said[0]


def test_every_sheet_of_posts_is_read_and_the_others_are_named(read):
    book = xlsx(
        notes=[["本表由教务处导出。"]],
        one=[["text"], ["好"]],
        empty=[],
        hidden=[["text"], ["旧"]],
        two=[["内容", "打分"], ["坏", 1]],
    )
    posts = read(book)
    assert [(post.id, post.text, post.fields["sheet"]) for post in posts] == [
        (1, "好", "one"),
        (2, "坏", "two"),
    ]
    assert "'notes', 'hidden'" in read.said[0]
    assert [post.text for post in read(book, sheet="Hidden")] == ["旧"]
    assert [post.text for post in read(book, sheet="2")] == ["好"]
    with pytest.raises(InputError, match="--sheet one of 'notes', 'one'"):
        read(book, sheet="three")


def test_xls_and_ods(read):
    first, second = read((Path(__file__).parent / "samples/forum.xls").read_bytes())
    assert (first.id, first.text) == (1, "这次作业太难了，\n完全看不懂！")
    assert (second.text, second.time.replace(tzinfo=None)) == ("666", datetime(2026, 9, 23, 9))
    assert [post.text for post in read(ods("内容", "好"))] == ["好"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (xlsx(a=[["text"], ["好"]])[:-99], "damaged"),
        (xlsx(a=[["text"]]).replace(b"workbook.xml", b"book.xml", 1), "damaged"),
        (zipped({"word/document.xml": ""}), "is not a workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(999), "damaged"),
        (zipped({"xl/worksheets/sheet1.xml": '<c r="CA1048576"><v>1</v></c>'}), "30,000,000 cells"),
        (ods("好", rows=10**6, columns=100), "30,000,000 cells"),
        (ods("好" * 3000, rows=10**4, columns=100), "512 MiB"),
    ],
    ids=range(7),
)
def test_a_damaged_or_oversized_workbook_is_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_the_unpacked_size_is_limited(read, monkeypatch):
    monkeypatch.setattr("subjx.formats.readers.workbooks.WORKBOOK_BYTES", 100_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read(xlsx(a=[["text"], *([f"{n}" + "好" * 9000] for n in range(9))]))
