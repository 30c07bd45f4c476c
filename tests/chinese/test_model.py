import shutil
import subprocess
import sys
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import orjson
import pytest
import rjieba

import subjx
from subjx import ModelError, Tagger
from subjx.chinese.analysis import Analyser
from subjx.chinese.constants import RULES_REVISION
from subjx.chinese.context import ROLES_IN_MOODS
from subjx.chinese.keys import BEFORE_SHIFT, TEMPLATE_SHIFT, KeyedWeights, Template, name_entry
from subjx.chinese.model import BUNDLED_MODEL, Model
from subjx.chinese.training.scrubbing import scrubbed
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.readings import READINGS, Reading
from subjx.chinese.words import TAGS
from subjx.files import archive
from subjx.files.bundled import LEXICONS

FOLDER = Path(__file__).parent
VERSION_1 = FOLDER / "version-1.subjx"
STORED = orjson.loads((FOLDER / "version-1.json").read_bytes())


def rewritten(path, change):
    Model.load(VERSION_1).save(path.with_name("whole"))
    with zipfile.ZipFile(path.with_name("whole")) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name == "manifest.json":
                manifest = orjson.loads(data)
                change(manifest)
                data = orjson.dumps(manifest)
            target.writestr(name, data)
    return path


def test_saving_and_loading_changes_nothing(tmp_path):
    Model.default().save(tmp_path / "copy")
    assert Model.load(tmp_path / "copy").fingerprint == Model.default().fingerprint


def test_the_bundled_model_is_small():
    assert BUNDLED_MODEL.stat().st_size < 3_000_000


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: manifest.update(version=99), "upgrade subjx"),
        (lambda manifest: manifest.update(kind="style"), "of the kind 'style'"),
        (lambda manifest: manifest["content"]["label"].pop("words"), "damaged"),
        (lambda manifest: manifest["content"]["names"]["tag"][0].append("new"), "'new'.*upgrade"),
        (lambda manifest: manifest["content"]["constants"].update(new=1), "'new'.*upgrade"),
        (lambda manifest: manifest["content"]["constants"].update(phrase_reach=-1), "damaged"),
        (lambda manifest: manifest["content"]["label"]["content"].update(threshold=7), "damaged"),
        (lambda manifest: manifest["content"]["label"]["content"].update(bias=[0]), "damaged"),
        (lambda manifest: manifest["content"].update(patterns=[["? ?"]]), "damaged"),
    ],
)
def test_a_wrong_manifest_is_refused(tmp_path, change, message):
    with pytest.raises(ModelError, match=message):
        Model.load(rewritten(tmp_path / "model", change))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:5000],
        lambda data: data[:9000] + b"x" * 9 + data[9009:],
        lambda data: b"\x80\x04N.",
    ],
)
def test_a_damaged_file_is_refused(tmp_path, spoil):
    (tmp_path / "model").write_bytes(spoil(BUNDLED_MODEL.read_bytes()))
    with pytest.raises(ModelError, match="damaged or is not a subjx model"):
        Model.load(tmp_path / "model")


def test_a_missing_file(tmp_path):
    with pytest.raises(ModelError, match="No such file"):
        Model.load(tmp_path / "absent")


def test_a_model_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(ModelError, match="limit"):
        Model.load(BUNDLED_MODEL)


def test_the_bundled_model_holds_no_word_that_jieba_takes_for_a_name():
    knowledge = Model.default().knowledge
    words = {*knowledge.words, *knowledge.leanings} - knowledge.lexicon.keys()
    assert [
        w for w in words if len(w) > 2 and rjieba.tag(w, False)[0] in [(w, "nr"), (w, "nrt")]
    ] == []


def test_the_bundled_model_holds_nothing_that_adapting_would_scrub(tagger):
    model = Model.default()
    clean = scrubbed(model, tagger.engine.analyser.table)
    assert clean.knowledge.words == model.knowledge.words
    assert len(clean.weights.keys) == len(model.weights.keys)


def test_a_stored_version_1_model_still_gives_its_scores():
    """Never regenerate these files: they stand for the models that users have stored."""
    for method, expected in STORED["scores"].items():
        assert scores(VERSION_1, method) == pytest.approx(expected, abs=1e-3)
    assert Tagger(VERSION_1).tag_batch(STORED["texts"], False).polarity == STORED["polarities"]


def scores(model, method="joint"):
    tagger = Tagger(model, method=method)
    return [tagger.explain(text, split=False)[0].score for text in STORED["texts"]]


# Each goes at the front of its table, and so moves every number after it.
NEW_RULES = [
    ("methods/features.py", "_WORD_TEMPLATES = (", 'Template("new", column.TAG),'),
    ("context.py", '    *("statement", ', '"new", '),
    ("context.py", 'ROLES = (\n    *("", ', '"new", '),
    ("constants.py", "_MOOD_SIGNS = {", '"exclamation": "new",'),
    ("constants.py", "OUTLINES = {", '"new": "praise, new",'),
    ("constants.py", "negation_reach: int = ", "7 * "),
    ("constants.py", "typical_length: float = ", "2 * "),
    ("vocabulary/readings.py", '*("word", ', '"new", '),
    ("vocabulary/readings.py", 'TARGETS = ("", ', '"new", "newer", '),
    ("vocabulary/column.py", 'NOTHING = _column("nothing")', '\nNEW = _column("new")'),
    ("words.py", 'TAGS = (\n    *("", ', '"new", '),
]
SCORE_EACH = """
import sys, orjson, subjx
texts = orjson.loads(sys.stdin.buffer.read())
for tagger in map(subjx.Tagger, sys.argv[1:]):
    print([tagger.explain(text, False)[0].score for text in texts])
    print(tagger.model.fingerprint)
"""


def test_stored_models_outlive_new_templates_moods_kinds_and_constants(tmp_path):
    shutil.copytree(Path(subjx.__file__).parent, tmp_path / "subjx")
    for name, anchor, addition in NEW_RULES:
        source = tmp_path / "subjx" / "chinese" / name
        assert anchor in source.read_text("utf-8")
        source.write_text(source.read_text("utf-8").replace(anchor, anchor + addition, 1), "utf-8")
    model = Model.load(VERSION_1)
    model.save(tmp_path / "current")
    (tmp_path / "lexicons").symlink_to(LEXICONS)
    lines = subprocess.check_output(
        [sys.executable, "-c", SCORE_EACH, VERSION_1, "current"],
        input=orjson.dumps(STORED["texts"]),
        cwd=tmp_path,
    ).splitlines()
    assert list(map(orjson.loads, lines[::2])) == [pytest.approx(scores(model))] * 2
    assert lines[1].decode() != model.fingerprint


@pytest.mark.parametrize("change", [{"negation_reach": 0}, {"typical_length": 9.0}])
def test_a_model_is_run_with_its_own_constants(tmp_path, change):
    model = Model.default()
    constants = replace(model.knowledge.constants, **change)
    replace(model, knowledge=replace(model.knowledge, constants=constants)).save(tmp_path / "other")
    other = Model.load(tmp_path / "other")
    assert other.fingerprint != model.fingerprint
    assert len({Tagger(each).explain("没学过有用的")[0].score for each in (model, other)}) == 2


def test_a_change_to_the_rules_raises_their_revision():
    """If the digest moves, raise RULES_REVISION, so that fingerprints move too, and pin both."""
    texts = [
        line.split("\t")[-1] for line in (FOLDER / "probes.tsv").read_text("utf-8").splitlines()
    ]
    analysis = Analyser(Model.load(VERSION_1).knowledge).analyse(texts[2:642])
    found = analysis.columns[[column.READING, column.ROLE_IN_MOOD]].T.tolist()
    named = [(READINGS.names(reading), ROLES_IN_MOODS.names(role)) for reading, role in found]
    assert (RULES_REVISION, zlib.crc32(orjson.dumps(named))) == (2, 2368022788)


def test_remarks_are_stored_with_their_own_templates_and_words(tmp_path):
    single, pair = Template("a", column.READING), Template("b", column.TAG, column.REMARK_WORD)
    keys = np.array(
        [Reading("emoji").code, 1 << TEMPLATE_SHIFT | 1 << BEFORE_SHIFT | TAGS.index("a")]
    )
    remarks = KeyedWeights([single, pair], ["作业"], keys, {"rows": np.array([1, 2])}, {"cut": 0.3})
    plain = Model.load(VERSION_1)
    replace(plain, remarks=remarks).save(tmp_path / "model")
    loaded = Model.load(tmp_path / "model")
    table = loaded.remarks.under([pair, Template("c", column.LAST), single])
    assert [name_entry(key, table.templates, table.words) for key in table.keys] == [
        ("b", "作业 + a"),
        ("a", "emoji"),
    ]
    assert (table.arrays["rows"].tolist(), table.content) == ([2, 1], {"cut": 0.3})
    assert loaded.fingerprint != plain.fingerprint
