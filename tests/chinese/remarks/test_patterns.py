import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("作业太多了", [("作业", "complaint")]),
        ("字幕很清楚，但是语速太快", [("字幕", "praise"), ("语速", "complaint")]),
        ("這次作業太難了，完全看不懂", [("作业", "complaint")]),
        ("希望能加上字幕", [("字幕", "request")]),
        ("作业一点也不枯燥", [("作业", "praise")]),
        ("希望能把最后三题改成选做", [("", "request")]),
        ("希望自己能坚持下去", []),
        ("建议老师多举例子", [("例子", "request")]),
        ("字幕错别字太多", [("字幕", "complaint")]),
        ("這個影片很無聊", [("视频", "complaint")]),
        ("作业周五截止", []),
        ("太棒了", []),
        ("", []),
    ],
)
def test_remarks(tagger, text, expected):
    assert tagger.remarks([text]) == [expected]
