"""The verdicts on these tests' sentences are fixed by a corrections file, whatever the model."""

import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from subjx.cli.main import main
from subjx.job import Pipeline
from subjx.job.correcting import Corrections

VERDICTS = {
    "语速太快。": ("none", "pace complaint: 语速|太快"),
    "讲得有点快。": ("none", "pace complaint: 有点快"),
    "老师的语速实在太快，根本来不及记。": ("none", "pace complaint: 语速|太快"),
    "作业太多。": ("none", "workload complaint: 作业|太多"),
    "教室的空调太冷。": ("none", "platform complaint: 空调|太冷"),
    "这门课太差了。": ("none", "overall complaint: 这门课|太差"),
    "希望加上字幕。": ("none", "subtitles request: 字幕|加上字幕"),
    "讲得很清楚。": ("none", "clarity praise: 很清楚"),
    "今天是星期三。": ("none", "none"),
    "张小虚的给分太低，请打13800000000。": ("none", "grading complaint: 张小虚的给分|太低"),
    "=1+1<b>给分太低\u202e&。": ("none", "grading complaint: 给分|太低"),
    "请问第二题怎么做？": ("question", "none"),
    "平台登录不上。": ("trouble", "platform complaint: 平台|登录不上"),
    "我一直无法登陆。": ("trouble", "platform complaint: 无法登陆"),
    "有待商榷。": ("none", "exams complaint"),
    "同问。": ("question", "none"),
    "已解决。": ("none", "none"),
}


@pytest.fixture(scope="session")
def verdicts(tmp_path_factory):
    path = tmp_path_factory.mktemp("verdicts") / "verdicts.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [(text, "subjective", *verdict) for text, verdict in VERDICTS.items()]
        csv.writer(file).writerows([("text", "label", "needs", "remarks"), *rows])
    return path


@pytest.fixture(scope="session")
def pipeline(tagger, verdicts):
    return Pipeline(tagger, corrections=Corrections(verdicts, tagger.themes), jobs=1)


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(header, rows, name="posts.csv"):
        with Path(name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header.split(), *rows])
        return name

    return write


@pytest.fixture
def subjx(verdicts):
    def run(*arguments):
        result = CliRunner().invoke(
            main, [*arguments, "--corrections", str(verdicts)], catch_exceptions=False
        )
        if result.stdout.startswith("{"):
            result.records = list(map(json.loads, result.stdout.splitlines()))
        return result

    return run
