import pytest

from subjx.errors import InputError
from subjx.evaluation.gold import read_gold
from subjx.evaluation.runs import read_run


@pytest.fixture
def labels(tmp_path):
    """Score a run, written with spaces for tabs, against gold rows of `id,sentence,label`."""

    def labels(run, gold=("7,1,Y", "7,2,N", "8,1,Y")):
        rows = ["id,sentence,label,text", *(f"{row},作业太多了" for row in gold)]
        (tmp_path / "gold.csv").write_text("\n".join(rows), "utf-8")
        (tmp_path / "x.run").write_text("\r\n".join(run).replace(" ", "\t"), "utf-8")
        found = read_run(tmp_path / "x.run", read_gold([tmp_path / "gold.csv"]))
        return [each.polarity or each.label[0] for each in found.predictions]

    return labels


def test_lines_may_come_in_any_order_under_a_header(labels):
    run = ["id run post sentence label", "1 x 8 1 N", "", "2 x 7 2 N", "3 x 7 1 Y"]
    assert labels(run) == ["s", "o", "o"]


def test_a_run_may_give_polarity(labels):
    assert labels(["1 x 7 1 POS", "2 x 7 2 N", "3 x 8 1 NEG"]) == ["positive", "o", "negative"]


def test_a_run_may_call_every_row_sentence_one(labels):
    assert labels(["1 x 7 1 Y", "2 x 7 1 N", "3 x 8 1 N"]) == ["s", "o", "o"]


def test_the_running_id_tells_repeated_gold_ids_apart(labels):
    gold = ("7,1,Y", "8,1,N", "7,1,Y")
    assert labels(["10 x 7 1 N", "9 x 8 1 N", "8 x 7 1 Y"], gold) == ["s", "o", "o"]
    assert labels(["1 x 8 1 N", "2 x 7 1 Y", "3 x 7 1 Y"], gold) == ["s", "o", "s"]
    with pytest.raises(InputError, match=r"recur in the gold files \(7:1\)"):
        labels(["1 x 8 1 N", "2 x 7 1 Y", "3 x 7 1 N"], gold)


@pytest.mark.parametrize("optional", [[], ["2 x 8 1 N"]])
def test_an_unlabelled_gold_row_is_optional(labels, optional):
    assert labels(["1 x 7 1 Y", *optional], ("7,1,N", "8,1,")) == ["s"]


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ([], r"1 missing \(8:1\)"),
        (["3 x 8 1 Y", "4 x 9 1 Y"], r"1 extra \(9:1\)"),
        (["3 x 8 1 Y", "4 x 7 2 N"], r"1 duplicate \(7:2\)"),
        (["3 x 9 1 Y"], r"1 missing \(8:1\) and 1 extra \(9:1\)"),
        (["3 x 8 1 maybe"], r"x\.run, line 3: the label 'maybe' is unknown"),
        (["8 1 Y"], "line 3: a run needs five tab-separated fields"),
    ],
)
def test_faults_are_named(labels, last, message):
    with pytest.raises(InputError, match=message):
        labels(["1 x 7 1 Y", "2 x 7 2 N", *last])


def test_polarity_may_follow_the_label(labels):
    assert labels(["1 x 7 1 Y POS", "2 x 7 2 N ", "3 x 8 1 Y "]) == ["positive", "o", "s"]


def test_numbers_match_whatever_their_zeros(labels):
    assert labels(["1 x 007 0001 Y", "2 x 7 02 N", "3 x Doc8 1 N"]) == ["s", "o", "o"]


def test_a_stray_letter_is_refused(labels):
    with pytest.raises(InputError, match="line 3: the label 'P' is unlike"):
        labels(["1 x 7 1 NEG", "2 x 7 2 N", "3 x 8 1 P"])


def read(tmp_path, run, *gold):
    (tmp_path / "x.run").write_text("\n".join(run), "utf-8")
    return read_run(tmp_path / "x.run", read_gold(gold))


def test_a_run_may_name_the_document(tmp_path):
    gold = tmp_path / "gold.csv"
    gold.write_text("id,doc,sentence,text,label\na,D1,0001,太差,Y\nb,D1,0002,收到,N", "utf-8")
    found = read(tmp_path, ["1 x D1 2 Y", "2 x D1 1 N"], gold)
    assert [each.label for each in found.predictions] == ["objective", "subjective"]


def test_a_numbered_document_is_not_taken_for_a_row_number(tmp_path):
    gold = tmp_path / "gold.csv"
    gold.write_text("doc,text,label\n2,太差,Y\n1,收到,N", "utf-8")
    found = read(tmp_path, ["1 x 1 1 N", "2 x 2 1 Y"], gold)
    assert [each.label for each in found.predictions] == ["subjective", "objective"]


def test_a_target_goes_to_the_post_that_holds_it(tmp_path):
    for name, text in [("a", "作业太多"), ("b", "老师真好")]:
        (tmp_path / f"{name}.xml").write_text(
            "<Result><weibo id='1'><sentence id='1' opinionated='N'>周一。</sentence>"
            f"<sentence id='2' opinionated='Y'>{text}</sentence></weibo></Result>",
            "utf-8",
        )
    files = sorted(tmp_path.glob("*.xml"))
    found = read(tmp_path, ["1 x 1 2 老师 3 4 POS"], *files)
    assert found.gives == {"targets"}
    assert [each.targets for each in found.predictions] == [(), (), (), ((3, 5, "positive"),)]
    with pytest.raises(InputError, match="line 1: the gold files have no sentence 1:9"):
        read(tmp_path, ["1 x 1 9 老师 3 4 POS"], *files)
