import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from subjx.chinese import codec


@given(st.lists(st.integers(0, 0x10FFFF)))
@example([0xD800, 0xDC00, 0xFEFF, 0])
def test_numbers_come_back_from_characters(numbers):
    text = codec.to_characters(np.array(numbers, np.int64))
    assert list(map(ord, text)) == codec.from_characters(text).tolist() == numbers


@given(st.lists(st.lists(st.integers(-(2**31), 2**31 - 1), min_size=3, max_size=3)))
def test_rows_come_back_from_strings(rows):
    assert codec.unpack_rows(list(map(codec.pack_row, rows)), 3).tolist() == rows


@given(st.permutations("abcde"), st.permutations("xyz"))
def test_recoding_keeps_the_names(first, second):
    old, new = codec.Numbering("abc", "xy"), codec.Numbering(first, second)
    codes = new.recode(np.arange(old.size), old).tolist()
    assert [new.names(code) for code in codes] == [old.names(code) for code in range(old.size)]
    assert [new.code(*new.names(code)) for code in codes] == codes


def test_a_name_that_is_gone_is_never_guessed():
    with pytest.raises(codec.UnknownNameError, match="c"):
        codec.Numbering("ab").recode(np.arange(2), codec.Numbering("abc"))
