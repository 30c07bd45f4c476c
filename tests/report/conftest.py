"""Remarks and needs come from a table of phrases here, so that no retraining moves these tests."""

import csv
import json
from itertools import count
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from eval.browser import chromium, find_chromium
from subjx.cli.main import main
from subjx.results import Remark
from subjx.tagger import Tagger

REMARKS = [
    ("pace", "complaint", "语速", "太快", 0.9),
    ("pace", "complaint", None, "有点快", 0.55),
    ("workload", "complaint", "作业", "太多", 0.95),
    ("grading", "complaint", "给分", "太低", 0.8),
    ("platform", "complaint", None, "登录不上", 0.9),
    ("overall", "complaint", None, "太差", 0.55),
    ("subtitles", "request", "字幕", "加上字幕", 0.9),
    ("content", "praise", "内容", "不错", 0.9),
    ("clarity", "praise", None, "很清楚", 0.55),
]
NEEDS = [("question", "请问", 0.7), ("confusion", "不懂", 0.1), ("trouble", "登录不上", 0.95)]
_judge = Tagger.judge
# Building an engine for each command would take most of the time.
_SHARED = Tagger()


def judge_by_table(tagger, texts, split=True, frames=None):
    tagger = _SHARED if tagger.model.fingerprint == _SHARED.model.fingerprint else tagger
    verdicts, _ = judged = _judge(tagger, texts, split, frames)
    judged.urgency[:] = [0.01] * len(texts)
    for row, (post, text, start) in enumerate(
        zip(verdicts.post, verdicts.text, verdicts.start, strict=True)
    ):
        text = "" if verdicts.label[row] == "skipped" else text
        verdicts.remarks[row] = [
            Remark(theme, kind, target, words, start + at, start + at + len(words), probability)
            for theme, kind, target, words, probability in REMARKS
            if (at := text.find(words)) >= 0
            for target in [target if target and target in text else None]
        ]
        needs = {need: urgency for need, words, urgency in NEEDS if words in text}
        verdicts.needs[row] = list(needs)
        judged.urgency[post] = max([judged.urgency[post], *needs.values()])
    return judged


@pytest.fixture(scope="session")
def subjx():
    """Runs a command. With `real`, the model's own remarks stand."""

    def run(*arguments, real=False):
        with patch.object(Tagger, "judge", _judge if real else judge_by_table):
            result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        if result.stdout.startswith("{"):
            result.records = list(map(json.loads, result.stdout.splitlines()))
        return result

    return run


@pytest.fixture(scope="session")
def export(tmp_path_factory):
    """Writes a list of texts or records as a file."""

    def export(rows, name="forum.jsonl"):
        path = tmp_path_factory.mktemp("export") / name
        rows = [{"text": row} if isinstance(row, str) else row for row in rows]
        path.write_text("\n".join(map(json.dumps, rows)))
        return path

    return export


@pytest.fixture(scope="session")
def build(subjx, export, tmp_path_factory):
    """Makes the report on a file, or on a list of texts or records."""
    folder, numbers = tmp_path_factory.mktemp("reports"), count()

    def build(source, *options, output=None, real=False):
        output = output or folder / f"{next(numbers)}.html"
        source = export(source) if isinstance(source, list) else source
        result = subjx("report", source, "-o", output, *options, real=real)
        assert result.exit_code == 0, result.output
        return output

    return build


# Not for the session: Playwright's event loop would stand in the way of later tests.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("Chromium is not on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def shared_page(browser):
    """A new page starts a new process, which takes longer than most tests."""
    return browser.new_context(locale="en").new_page()


@pytest.fixture
def visit(browser, shared_page):
    """Opens a report. Any script error, broken policy or request fails the test."""
    contexts, faults = [], []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message),
        "request": lambda request: request.is_navigation_request() or faults.append(request),
    }

    def visit(report, address="", *, beside=None, before=None, **options):
        page = shared_page
        if beside or before or options:
            context = (
                beside.context if beside else browser.new_context(**{"locale": "en"} | options)
            )
            page = context.new_page()
            contexts.append(page if beside else context)
        for event, listener in listeners.items():
            page.on(event, listener)
        page.set_default_timeout(10_000)
        if before:
            page.add_init_script(before)
        # Or a change of the address alone would not load the page again.
        page.goto(f"{report.as_uri()}?{next(_visits)}#{address}")
        return page

    yield visit
    for context in contexts:
        context.close()
    if shared_page.url.startswith("file:"):
        shared_page.evaluate("localStorage.clear()")
    assert not faults


_visits = count()


@pytest.fixture
def unfold():
    """Presses every "Show more" of the view."""
    return lambda page: page.evaluate(
        "() => { for (let more; (more = document.querySelector('.pager .more')); ) more.click() }"
    )


@pytest.fixture
def download(tmp_path):
    """Presses a button, and returns the file that it saves."""

    def download(page, button="#download"):
        with page.expect_download() as started:
            page.click(button)
        path = tmp_path / started.value.suggested_filename
        started.value.save_as(path)
        return path

    return download


@pytest.fixture
def downloaded_rows(download):
    def rows(page):
        with download(page).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return rows
