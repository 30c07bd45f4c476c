import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.errors import InputError
from subjx.formats.readers.decoding import decode, split_lines

SIMPLIFIED = "这次作业太难了，完全看不懂！\n老师讲得非常清楚，收获很大。\n"
TRADITIONAL = "這次作業太難了，完全看不懂！\n老師講得非常清楚，收穫很大。\n"


def decoded(data, encoding=None, block=4096):
    blocks = (data[start : start + block] for start in range(0, len(data), block))
    return "".join(decode(blocks, "a.txt", encoding))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, name) for name in ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
        (SIMPLIFIED + "😀𠮷", "gb18030"),
        (TRADITIONAL * 9, "gbk"),
        (TRADITIONAL + "～裏", "cp950"),
        ("好难", "gbk"),
        ("太難了", "big5"),
        ("Only English, with no mark.", "utf-16-le"),
        ("I don’t like the café.", "cp1252"),
        ("a\0b\x1b$B", "ascii"),
    ],
)
def test_the_encoding_is_detected(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"), [(SIMPLIFIED, "utf-8"), (SIMPLIFIED, "gbk"), (TRADITIONAL, "big5")]
)
def test_chinese_that_comes_late_is_read(text, encoding):
    text = "A line of plain English.\n" * 20_000 + text
    assert decoded(text.encode(encoding), block=65_536) == text


def test_a_named_encoding_means_its_superset():
    assert decoded("镕😀".encode("gb18030"), "GB2312") == "镕😀"
    assert decoded("裏€".encode("cp950"), "big5") == "裏€"


@pytest.mark.parametrize(("encoding", "named"), [("utf-8", None), ("utf-16", "utf-16")])
def test_half_an_emoji_does_not_stop_the_run(encoding, named):
    text = f"{SIMPLIFIED}\ud83d好\ude00\0\x1b[2J"
    assert decoded(text.encode(encoding, "surrogatepass"), named) == text


@pytest.mark.parametrize(("rare", "encoding"), [("€", "cp950"), ("嘅", "big5hkscs")])
def test_rare_big5_is_refused_until_it_is_named_and_never_garbled(rare, encoding):
    data = (TRADITIONAL + rare).encode(encoding)
    with pytest.raises(InputError, match="--encoding"):
        decoded(data)
    assert decoded(data, encoding) == TRADITIONAL + rare


def test_a_damaged_file_is_refused_at_its_line_and_not_garbled():
    with pytest.raises(InputError, match=r"a\.txt, line 3: .* --encoding"):
        decoded(SIMPLIFIED.encode() + b"\xff" + SIMPLIFIED.encode())


@pytest.mark.parametrize("name", ["klingon", "zlib", "\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(InputError, match="is not an encoding"):
        decoded(b"a", name)


@pytest.mark.parametrize("named", [None, "gbk"])
def test_windows_gbk_has_a_euro_sign(named):
    data = SIMPLIFIED.encode("gbk") + b"\x8050" + "纮€".encode("gb18030")
    assert decoded(data, named) == f"{SIMPLIFIED}€50纮€"
    assert decoded("It’s €50, isn’t it?".encode("cp1252")) == "It’s €50, isn’t it?"


@given(st.lists(st.text("a好\r\n\u2028")))
def test_lines_do_not_depend_on_where_the_pieces_are_cut(pieces):
    expected = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", "".join(pieces))
    assert list(split_lines(pieces, "a.txt", 1000)) == expected
