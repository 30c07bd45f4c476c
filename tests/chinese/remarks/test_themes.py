import pytest

from subjx import InputError, Tagger

THEMES = """Theme,includes,phrases,en
视听,video 声音 subtitles,,Media
成绩,grading,,
机房,,机房、online judge,
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    path = tmp_path_factory.mktemp("themes") / "themes.csv"
    path.write_text(THEMES, "gbk")
    return Tagger(themes=path)


def themes_of(tagger, text):
    return [(remark.theme, remark.kind) for remark in tagger.remarks([text])[0]]


def test_renaming_and_merging(own):
    assert themes_of(own, "给分很好") == [("成绩", "praise")]
    assert themes_of(own, "画面太模糊，声音也太小") == [("视听", "complaint")]
    assert own.themes["视听"] == ("视听", "Media")
    assert not {"video", "audio", "subtitles", "grading"} & own.themes.keys()


def test_a_phrase_adds_a_theme(own):
    assert themes_of(own, "機房太破了，语速也太快") == [
        ("机房", "complaint"),
        ("pace", "complaint"),
    ]
    assert themes_of(own, "Online Judge太难用了") == [("机房", "complaint")]
    assert themes_of(own, "下周在机房上课") == []
    assert "机房" in [reason.subject for reason in own.explain("机房太破了")[0].reasons]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("theme,includes\n视听,vidoe\n", "'vidoe', which is not a theme"),
        ("theme,includes\n甲,video\n乙,video\n", "Both '甲' and '乙'"),
        ("theme,words\n机房,机房\n", "the column 'words'"),
        ("name,phrases\n机房,机房\n", "no column 'theme'"),
        ("theme,phrases\n机房,\n", "needs themes that it includes, or phrases"),
        ("theme,phrases\n", "holds no theme"),
        ("theme,phrases\n" + "".join(f"主题{n},词{n}\n" for n in range(201)), "past the limit"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, content, message):
    (tmp_path / "themes.csv").write_text(content, "utf-8")
    with pytest.raises(InputError, match=message):
        Tagger(themes=tmp_path / "themes.csv")
