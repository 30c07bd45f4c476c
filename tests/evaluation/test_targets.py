from subjx.evaluation.gold import GoldRow, Target, read_gold
from subjx.evaluation.targets import remark_targets, target_scores
from subjx.results import Remark


def test_gold_offsets_point_into_the_whole_post(tmp_path):
    (tmp_path / "a.xml").write_text(
        "<Result><weibo id='1'><sentence id='1' opinionated='N'>发了讲义。</sentence>"
        "<sentence id='2' opinionated='Y' polarity='NEG' target_word_1='讲义' target_begin_1='2' "
        "target_end_1='3' target_polarity_1='NEG'>太乱了</sentence></weibo></Result>",
        "utf-8",
    )
    rows = read_gold([tmp_path]).rows
    assert [(r.offset, r.marks.targets) for r in rows] == [(0, ()), (5, ((2, 4, "negative"),))]


def test_a_remarks_target_is_the_mention_nearest_its_words():
    row = GoldRow("老师说完了，老师真好", 1, "", 1, {}, offset=10)
    remarks = [
        Remark(theme, "praise", "老师", "真好", 8, 10, 1) for theme in ("teacher", "overall")
    ]
    assert remark_targets(row, remarks) == (Target(16, 18, "positive"),)


def test_each_way_to_match():
    gold = [[Target(0, 2, "negative")], [Target(0, 2, "negative"), Target(4, 6, "negative")], None]
    found = [[Target(0, 2, "positive")], [Target(0, 9, "negative")], [Target(0, 2, "negative")]]
    scores = target_scores(gold, found)
    assert {name: (each["precision"], each["recall"]) for name, each in scores.items()} == {
        "strict": (1 / 2, 1 / 3),
        "overlap": (1, 2 / 3),
        "strict_with_polarity": (0, 0),
        "overlap_with_polarity": (1 / 2, 1 / 3),
    }
