"""`subjx tag --scheduler` on a real cluster of two worker processes, on loopback."""

import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from click.testing import CliRunner
from distributed import LocalCluster

from subjx.cli.main import main


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path_factory.mktemp("dask")),
    ) as cluster:
        yield cluster


@pytest.fixture
def tag(cluster, tmp_path):
    def run(*options):
        places = [tmp_path / "in", "--scheduler", cluster.scheduler_address, "-o", tmp_path / "out"]
        return CliRunner().invoke(main, ["tag", *map(str, [*places, *options])])

    return run


def write_inputs(folder, count, lines):
    """Files of one name in different folders."""
    paths = [folder / "in" / str(number) / "posts.txt" for number in range(count)]
    for path in paths:
        path.parent.mkdir(parents=True)
        path.write_text("这次作业太难了！\n" * lines, encoding="utf-8")
    return paths


def results(folder):
    return sorted((folder / "out").glob("[!.]*"))


def worker_that_is_writing(cluster):
    for nanny in cluster.workers.values():
        if any(file.path.endswith(".part") for file in psutil.Process(nanny.pid).open_files()):
            return nanny.pid
    return None


def test_no_row_is_lost_or_doubled_when_a_worker_is_killed(tag, cluster, tmp_path):
    inputs = write_inputs(tmp_path, 4, 20_000)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(tag)
        while not (victim := worker_that_is_writing(cluster)):
            assert not running.done(), running.result().stderr
            time.sleep(0.005)
        os.kill(victim, signal.SIGKILL)
        assert "80,000 sentences" in running.result().stderr
    rows = [
        json.loads(line) for path in results(tmp_path) for line in path.read_bytes().splitlines()
    ]
    assert sorted((row["file"], row["id"]) for row in rows) == [
        (str(path), number) for path in inputs for number in range(1, 20_001)
    ]
    assert not list(tmp_path.rglob("*.part"))


def test_a_rerun_redoes_only_what_is_stale(tag, tmp_path):
    def redone(*options):
        before = {(path, path.stat().st_mtime_ns) for path in results(tmp_path)}
        assert tag(*options).exit_code == 0
        assert len(results(tmp_path)) == 3
        return len({(path, path.stat().st_mtime_ns) for path in results(tmp_path)} - before)

    inputs = write_inputs(tmp_path, 3, 2)
    assert redone() == 3
    assert redone() == 0
    inputs[0].write_text("这次作业太好了！\n" * 2, encoding="utf-8")
    assert redone() == 1
    results(tmp_path)[0].write_text("damaged")
    results(tmp_path)[1].unlink()
    assert redone() == 2
    lexicon = tmp_path / "words.tsv"
    for word in ("内卷", "摆烂"):
        lexicon.write_text(f"word\tpolarity\n{word}\tnegative\n", encoding="utf-8")
        assert redone("--lexicon", lexicon) == 3
    assert redone("--lexicon", lexicon) == 0
    assert redone("--lexicon", lexicon, "--threshold", "0.9") == 3
    assert redone("--lexicon", lexicon, "--threshold", "0.9", "--format", "csv") == 3


def test_a_bad_file_does_not_stop_the_others(tag, tmp_path):
    write_inputs(tmp_path, 2, 1)
    (tmp_path / "in" / "broken.jsonl").write_text('{"text": ')
    result = tag()
    assert result.exit_code == 1
    assert "broken.jsonl" in result.stderr and "could not be read" in result.stderr
    assert len(results(tmp_path)) == 2


def test_a_file_that_was_read_in_part_fails_again_in_a_rerun(tag, tmp_path):
    write_inputs(tmp_path, 1, 1)
    (tmp_path / "in" / "broken.jsonl").write_text('{"text": "好"}\n{"text": \n{"text": "差"}\n')
    for result in (tag(), tag()):
        assert (result.exit_code, len(results(tmp_path))) == (1, 2)
        assert "Not read: " in result.stderr and "broken.jsonl" in result.stderr


def test_corrections_are_counted_over_all_files(tag, tmp_path):
    write_inputs(tmp_path, 2, 1)
    (tmp_path / "mine.csv").write_text("text,label\n这次作业太难了！,objective\n别的,objective\n")
    for _ in ("first", "from the receipts"):
        stderr = tag("--corrections", tmp_path / "mine.csv").stderr
        assert "1 correction(s) to 2 sentence(s); 1 matched nothing" in stderr
        assert "2 objective" in stderr
