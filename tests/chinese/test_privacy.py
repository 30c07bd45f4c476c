import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx import Tagger
from subjx.chinese.keys import name_entry
from subjx.chinese.methods.features import TEMPLATES
from subjx.chinese.model import Model
from subjx.chinese.privacy import sentence_digests
from subjx.chinese.training.adaptation import adapt
from subjx.chinese.training.example import Example
from subjx.chinese.training.train import train

CORRECTED = Path(__file__).with_name("version-1-corrected.subjx")
"""Trained by the first release with these among its corrections. Never regenerate it."""
PERSONAL = [
    Example(
        "我是张小虚，学号2023010101，电话13800000000，邮箱zxx@example.com，王某某老师打分太不公平了！",
        False,
    ),
    Example("李小构13900000000周五交作业。", True, "negative"),
]
DETAILS = "张小|小虚|李小|小构|欧阳锋|孙之|之涵|骁骐|2023010101|00000000|zxx|example|wx88|s2023"


def digest(tagger, text):
    return sentence_digests(tagger.engine.analyser.analyse([text]))[0]


def spelled(model, tmp_path):
    """The file's text, and each entry with its words run together."""
    model.save(tmp_path / "model")
    with zipfile.ZipFile(tmp_path / "model") as archive:
        manifest = archive.read("manifest.json").decode()
    names = [name_entry(key, TEMPLATES, model.knowledge.words)[1] for key in model.weights.keys]
    return "\n".join([manifest, *names]).replace(" + ", "")


def repeated(examples):
    """No rule of rarity protects a detail that many sentences hold."""
    frames = "{}欧阳锋和孙之涵也是|骁骐同学说{}|{}加我wx88或s2023001|"
    frames += "孙之涵，欧阳锋问骁骐同学{}|{}s2023001,wx88|{}"
    return [e._replace(text=frame.format(e.text)) for e in examples for frame in frames.split("|")]


@pytest.mark.parametrize("way", ["afresh", "corrections", "sample"])
def test_no_name_or_contact_detail_enters_a_model(way, written_examples, tmp_path):
    examples = repeated(PERSONAL) + written_examples[::20]
    if way == "afresh":
        model = train(examples)
    else:
        model = adapt(train(written_examples[1::20]), examples, redefine=way == "sample")
    assert re.findall(DETAILS, spelled(model, tmp_path)) == []


def test_pairs_do_not_spell_out_a_sentence(written_examples, tmp_path):
    model = train([*written_examples[::50], *[Example("昨晚我在宿舍偷偷哭泣", True)] * 3])
    assert "宿舍偷偷" not in spelled(model, tmp_path)


@given(
    st.from_regex("[张李王陈][芳娜磊若之建][华杰军英]", fullmatch=True),
    st.from_regex("1[0-9]{10}|[a-z]{2}[0-9]{4,9}|zx[a-z]{4}@qq[.]com", fullmatch=True),
)
def test_a_digest_cannot_confirm_a_guess(tagger, name, contact):
    masked = digest(tagger, "我是[姓名]，请联系[电话]")
    assert digest(tagger, f"我是{name}，请联系{contact}") == masked


def test_other_wording_gives_another_digest(tagger):
    texts = ["这章难", "这章棒", "这章很难", "很难这章", "这章很难？", "讲得慢", "写得慢"]
    texts += ["那张不难", "那张很难"]
    assert len({digest(tagger, text) for text in texts}) == len(texts)


def test_stored_digests_stay_findable():
    tagger = Tagger(CORRECTED)
    assert [digest(tagger, example.text) for example in PERSONAL] == [292986702760, 1098016228003]


def test_version_1_keeps_its_corrections_and_adapting_takes_its_details_out(tmp_path):
    old = Model.load(CORRECTED)
    new = adapt(old, [Example("很好", False)])
    for model in (old, new):
        verdicts = Tagger(model).tag_batch([example.text for example in PERSONAL], split=False)
        assert (verdicts.label, verdicts.polarity[1]) == (["objective", "subjective"], "negative")
    assert re.findall(DETAILS, spelled(old, tmp_path))
    assert re.findall(DETAILS, spelled(new, tmp_path)) == []
