import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
import rjieba

from eval.remark_lessons import WRITTEN, written_examples
from subjx import Tagger
from subjx.chinese.model import BUNDLED_MODEL, Model
from subjx.chinese.remarks.bundled import BUNDLED_REMARKS, bundled_remarks
from subjx.chinese.training.example import Example, GoldRemark
from subjx.chinese.training.remarks import learning
from subjx.chinese.training.remarks.learning import learn_remarks


def pairs(tagger, texts, question=""):
    found = tagger.remarks(texts, question=question)
    return [{(remark.theme, remark.kind) for remark in remarks} for remarks in found]


def corrected(text, *remarks, **fields):
    return Example(text, None, remarks=tuple(GoldRemark(*each) for each in remarks), **fields)


def test_corrections_are_kept_without_their_text_and_change_little_else(tagger, tmp_path):
    examples = [
        corrected("内容不错，但是老师语速太快了", ("pace", "complaint")),
        corrected("给分很好"),
        corrected("周五在三教上课，电话13812345678", ("时间安排", "request"), needs=("question",)),
        corrected("课件", ("materials", "praise"), question="不足"),
    ]
    learn_remarks(Model.default(), examples).save(tmp_path / "model")
    ours = Tagger(tmp_path / "model")
    assert pairs(ours, [example.text for example in examples]) == [
        {("pace", "complaint")},
        set(),
        {("schedule", "request")},
        set(),
    ]
    assert pairs(ours, ["课件"], "最不满意的地方") == [{("materials", "praise")}]
    assert ours.tag(examples[0].text)[0].remarks[0].words == "太快"
    assert ours.tag(examples[2].text)[0].needs == ["question"]
    manifest = zipfile.ZipFile(tmp_path / "model").read("manifest.json").decode()
    assert "13812345678" not in manifest and "老师语速" not in manifest
    others = [example.text for example in written_examples(WRITTEN / "campus.tsv")]
    changed = sum(a != b for a, b in zip(pairs(ours, others), pairs(tagger, others), strict=True))
    assert changed < len(others) * 0.02


def test_a_new_theme_is_learned_for_other_sentences(tagger):
    faults = ("太冷了", "太吵了", "太挤了", "很难找", "太远了", "太闷了", "很脏", "太暗了")
    examples = [
        corrected(f"自习室{words}", ("rooms", "complaint", "自习室", words)) for words in faults
    ]
    ours = Tagger(learn_remarks(Model.default(), examples))
    assert pairs(ours, ["自习室太破了"]) == [{("rooms", "complaint")}]
    assert "rooms" in ours.themes and "rooms" not in tagger.themes


def test_enough_examples_are_learned_afresh(monkeypatch):
    monkeypatch.setattr(learning, "FEWEST_AFRESH", 100)
    swapped = {"praise": "complaint", "complaint": "praise", "request": "request"}
    examples = [
        each._replace(remarks=tuple(one._replace(kind=swapped[one.kind]) for one in each.remarks))
        for each in written_examples(WRITTEN / "campus.tsv")
    ]
    ours = Tagger(learn_remarks(Model.default(), examples, afresh=True))
    assert pairs(ours, ["老师讲得非常清楚"]) == [{("clarity", "complaint")}]


def test_a_model_without_remarks_takes_the_bundled_ones(tagger):
    old = Model.load(Path(__file__).parents[2] / "version-1.subjx")
    assert old.remarks is None
    assert pairs(Tagger(old), ["语速太快了"]) == [{("pace", "complaint")}]
    assert learn_remarks(old, [Example("很好", True)]) is old
    assert replace(old, remarks=bundled_remarks()).fingerprint != old.fingerprint


def test_the_bundled_files_are_small_and_hold_no_name():
    assert BUNDLED_MODEL.stat().st_size + BUNDLED_REMARKS.stat().st_size < 8_000_000
    words = set(bundled_remarks().words) - Model.default().knowledge.lexicon.keys()
    tagged = [rjieba.tag(word, False) for word in words if len(word) > 2]
    assert [word for (word, tag), *rest in tagged if not rest and tag in ("nr", "nrt")] == []


@pytest.mark.parametrize("path", sorted(WRITTEN.glob("*.tsv")), ids=lambda path: path.name)
def test_written_remarks_are_well_formed(tagger, path):
    for example in written_examples(path):
        for remark in example.remarks:
            assert remark.theme in tagger.themes
            assert remark.words in example.text and (remark.target or "") in example.text
