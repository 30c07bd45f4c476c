"""Time the report's page in headless Chromium: python -m eval.report_speed DATA [SENTENCES]"""

import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import orjson
from playwright.sync_api import CDPSession, Page

from eval.browser import chromium
from subjx.chinese.splitting import sentence_spans
from subjx.formats.reading import read_posts

_RUNS = 5
_AFTER_PAINT = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("sentences", default=50_000)
@click.option("--slower", default=1, help="Slow the processor by this; 4 stands for a phone.")
def main(data: Path, sentences: int, slower: int) -> None:
    """Print each action's median seconds to the next frame, and of the page's thread."""
    with TemporaryDirectory() as folder, chromium() as browser:
        forum, report = Path(folder) / "forum.jsonl", Path(folder) / "report.html"
        _write_forum(data / "zh" / "posts.jsonl.gz", forum, sentences)
        command = [sys.executable, "-m", "subjx", "report", str(forum), "-o", str(report)]
        subprocess.run(command, check=True)
        actions: dict[str, Callable[[Page], object]] = {
            "open": lambda page: page.goto(report.as_uri()),
            "set a date": lambda page: page.fill("#from", "2026-02-01"),
            "list the complaints": lambda page: page.click("#complaint .figure"),
            "search": lambda page: page.fill("#search", "作业"),
            "open the review": lambda page: page.click("nav [data-view=review]"),
            "correct a sentence": lambda page: page.click(".card .confirm"),
        }
        seconds = defaultdict[str, list[tuple[float, float]]](list)
        for _ in range(_RUNS):
            with browser.new_page() as page:
                session = page.context.new_cdp_session(page)
                session.send("Performance.enable", {"timeDomain": "threadTicks"})
                session.send("Emulation.setCPUThrottlingRate", {"rate": slower})
                for name, action in actions.items():
                    busy, start = 0 if name == "open" else _busy(session), time.perf_counter()
                    action(page)
                    page.evaluate(_AFTER_PAINT)
                    seconds[name].append((time.perf_counter() - start, _busy(session) - busy))
        print(f"Chromium {browser.version}, a page of {report.stat().st_size / 1e6:.1f} MB")
    for name, runs in seconds.items():
        wall, thread = map(statistics.median, zip(*runs, strict=True))
        print(f"{name:20} {wall:.2f} s, {thread:.2f} s of the thread")


def _busy(session: CDPSession) -> float:
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def _write_forum(corpus: Path, forum: Path, sentences: int) -> None:
    """The corpus's posts, repeated as needed, with made-up times so that the chart is drawn."""
    with forum.open("wb") as file:
        for number, post in enumerate(cycle(read_posts([corpus]))):
            when = datetime(2026, 1, 1) + timedelta(minutes=10 * number)
            file.write(orjson.dumps({**post.fields, "id": number, "time": when}) + b"\n")
            sentences -= len(sentence_spans(post.text))
            if sentences <= 0:
                return


if __name__ == "__main__":
    main()
