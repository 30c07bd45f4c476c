import json
from math import log
from pathlib import Path
from statistics import mean

import pytest
from click.testing import CliRunner

from subjx import InputError, Tagger
from subjx.chinese.model import Model
from subjx.chinese.training.train import train
from subjx.cli.main import main
from subjx.evaluation import Steps
from subjx.evaluation.steps import STAGES

GOLD = Path(__file__).parents[2] / "examples" / "labelled.csv"


@pytest.fixture(scope="module")
def trained(written_examples):
    return train(written_examples)


@pytest.fixture(scope="module")
def steps(written_examples, trained):
    return Steps(written_examples, base=trained)


def test_the_stages_are_those_of_training(steps, trained):
    assert steps.model.fingerprint == trained.fingerprint
    assert len(steps.table("mined")) == trained.patterns_mined
    assert sum(each["replaces"] for each in steps.table("reduced")) == trained.patterns_mined


def test_the_weights_follow_from_the_counts_shown(steps):
    words = [each for each in steps.table("weights") if each["kind"] == "sentiment"]
    halves = [log((each["subjective"] + 0.5) / (each["objective"] + 0.5)) / 2 for each in words]
    expected = [half - mean(halves) for half in halves]
    assert [each["gamma"] for each in words] == pytest.approx(expected, abs=1e-4)


def test_a_som_over_all_candidates_has_a_negative_centre(written_examples, trained, steps):
    wider = Steps(written_examples, base=trained, som="all")
    assert all(each["low"] < 0 for each in wider.table("centres"))
    assert all(each["low"] > 0 for each in steps.table("centres"))
    texts = [each.text for each in written_examples[::20]]
    before, after = (Tagger(each).tag_batch(texts).probability for each in (trained, wider.model))
    assert before == after


def test_a_text_is_traced_through_the_stages(steps):
    text = "我特别喜欢这部电影"
    assert [each["word"] for each in steps.trace("sets", text)] == ["特别", "喜欢"]
    whole = steps.trace("mined", text)[0]
    assert whole["pattern"] == "r d v r n"
    assert whole["reduced_to"].startswith("not mined")
    text = "这本书非常枯燥"
    [explained] = Tagger(steps.model, method="patterns").explain(text)
    matched = {each["pattern"] for each in steps.trace("reduced", text)}
    assert set() < {each.entry for each in explained.evidence} <= matched


@pytest.mark.parametrize("stage", STAGES)
def test_every_stage_is_drawn(steps, stage, tmp_path):
    steps.plot(stage, tmp_path / "stage.svg")
    assert "<svg" in (tmp_path / "stage.svg").read_text("utf-8")


@pytest.mark.parametrize("setting", [{"beta": 0.5}, {"support": 0}, {"som": "some"}])
def test_a_bad_setting_is_refused(setting):
    with pytest.raises(InputError, match=f"(?i){min(setting)}"):
        Steps([], **setting)


def test_the_commands_agree_on_the_settings(tmp_path):
    settings = [str(GOLD), "--beta", "0.7", "--support", "4", "--som", "all"]
    listed = CliRunner().invoke(main, ["steps", "reduced", *settings]).stdout
    found = list(map(json.loads, listed.splitlines()))
    assert 0.7 <= min(each["precision"] for each in found) < 0.85
    assert min(each["support"] for each in found) >= 4
    CliRunner().invoke(main, ["train", *settings, "-o", str(tmp_path / "m.subjx")])
    model = Model.load(tmp_path / "m.subjx")
    assert [each.tags for each in model.knowledge.patterns] == [each["pattern"] for each in found]
    assert model.grading["sentiment"].centres[0] < 0
