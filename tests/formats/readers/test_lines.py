import re

from hypothesis import given
from hypothesis import strategies as st

from subjx.formats.readers.lines import split_lines


@given(st.lists(st.text("a好\r\n\u2028")))
def test_lines_do_not_depend_on_where_the_pieces_are_cut(pieces):
    expected = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", "".join(pieces))
    assert list(split_lines(pieces, "a.txt", 1000)) == expected
