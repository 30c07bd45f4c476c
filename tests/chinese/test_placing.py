from subjx import Frame


def rows(tagger, post, frame, split=True):
    verdicts = tagger.judge([post], split, [frame]).verdicts
    return list(zip(verdicts.sentence, verdicts.text, verdicts.label, strict=True))


def test_a_title_is_sentence_0_and_code_keeps_its_place(tagger):
    post = "这样写：\n  太差了()\n讲得真好"
    assert rows(tagger, post, Frame("视频太卡了", unjudged=[(5, 12)])) == [
        (0, "视频太卡了", "subjective"),
        (1, "这样写：", "objective"),
        (2, "  太差了()", "skipped"),
        (3, "讲得真好", "subjective"),
    ]


def test_without_splitting_a_title_only_stands_in_for_an_empty_post(tagger):
    assert rows(tagger, "第三章", Frame("视频太卡了"), False) == [(1, "第三章", "objective")]
    assert rows(tagger, " ", Frame("视频太卡了"), False) == [(0, "视频太卡了", "subjective")]


def test_a_word_struck_out_in_mid_sentence_is_passed_over(tagger):
    verdicts = tagger.judge(["老师讲得很烂很好"], True, [Frame(unjudged=[(4, 6)])]).verdicts
    assert (verdicts.text, verdicts.polarity) == (["老师讲得很烂很好"], ["positive"])
