import io
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.formats.terminal import safe
from subjx.formats.writers.delimited import CsvWriter, TsvWriter
from subjx.formats.writers.grid import render_table
from subjx.formats.writers.json_lines import JsonLinesWriter, JsonWriter
from subjx.formats.writers.table import TableWriter

BIDI = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
CONTROLS = BIDI + "".join(
    character
    for character in map(chr, range(0x2100))
    if unicodedata.category(character) in ("Cc", "Zl", "Zp")
)


class Screen(io.BytesIO):
    def isatty(self):
        return True


@given(st.text(st.characters() | st.sampled_from(CONTROLS + "\ud800")))
def test_safe_text_has_no_controls(text):
    assert not set(safe(text).encode().decode()) & set(CONTROLS)


def test_safe_keeps_emoji_sequences_and_word_breaks():
    assert safe("👨‍👩‍👧\u3000a\nb\x1b") == "👨‍👩‍👧\u3000a b"


@pytest.mark.parametrize("kind", [TableWriter, JsonLinesWriter, JsonWriter, CsvWriter, TsvWriter])
def test_no_format_lets_a_control_reach_a_terminal(kind):
    def controls_shown(text):
        screen = Screen()
        writer = kind(screen, [text, "list"])
        writer.write({text: [text], "list": [[text]]})
        writer.finish()
        return [character for character in screen.getvalue().decode() if character in CONTROLS]

    assert controls_shown(f"好{CONTROLS}") == controls_shown("好")


def test_render_table():
    assert render_table(["词", "weight"], [["作业", 0.5], ["ok👍🏽", None]]).split("\n") == [
        "词    weight",
        "----  ------",
        "作业   0.500",
        "ok👍🏽",
    ]
    assert render_table(["a"], []) == "a\n-"
