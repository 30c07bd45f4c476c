import subprocess
import sys
import tempfile

import pytest
import rjieba
from hypothesis import given
from hypothesis import strategies as st

from subjx import InputError
from subjx.chinese.segmenting import Segmenter

WORDS = {"绝绝子": "a", "念ppt": "v", "t_t": "x", "not bad": "a", "ta": "n"}


@pytest.fixture(scope="module", params=["rjieba", "jieba"])
def segmenter(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("temp")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tempfile, "tempdir", str(folder))
        made = Segmenter(request.param, WORDS, ["不太好"])
        made.cut("很好")
    assert not list(folder.iterdir()), "the segmenter left a cache file in the temp folder"
    return made


@pytest.mark.parametrize(
    "words",
    [
        ["我", "喜欢", "电影"],
        ["老师", "念ppt", "绝绝子"],
        ["不", "太", "好"],
        ["又", "错", "了", "[捂脸]", "[doge]"],
        ["👨‍💻", "👍🏻", "❤️", "🇨🇳"],
        ["唉", "t_t", ",", "not bad"],
        ["table", "见", "https://example.com/a?b=1"],
    ],
)
def test_words(segmenter, words):
    assert segmenter.cut("".join(words)) == words


def test_tags(segmenter):
    assert [segmenter.tag_of(word) for word in ("我", "喜欢", "电影", "绝绝子")] == [
        "r",
        "v",
        "n",
        "a",
    ]


@given(text=st.text("我很好绝子[]捂脸t_ 👍🏻\u200d\nhttp:/.") | st.text())
def test_words_join_into_the_text(segmenter, text):
    assert "".join(segmenter.cut(text)) == text


def test_added_words_stay_private(segmenter):
    assert segmenter.cut("绝绝子") == ["绝绝子"]
    assert rjieba.cut("绝绝子", False) != ["绝绝子"]
    assert Segmenter().cut("不太好") == ["不太好"]


def test_unknown_segmenter():
    with pytest.raises(InputError, match="rjieba or jieba"):
        Segmenter("other")


def test_a_program_can_still_import_rjieba_after_subjx_has_loaded_part_of_it():
    script = (
        "import sys, subjx; subjx.tag('很好'); assert 'rjieba' not in sys.modules\n"
        "import rjieba; assert rjieba.cut('中国人民') and subjx.Tagger().tag('很好')"
    )
    subprocess.run([sys.executable, "-X", "utf8", "-c", script], check=True)
