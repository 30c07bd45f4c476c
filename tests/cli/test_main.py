"""How the real process starts and ends."""

import ctypes
import json
import os
import pty
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from subprocess import PIPE

import psutil
import pytest

SUBJX = [sys.executable, "-m", "subjx"]
LINES = "这次作业太难了！截止时间是周五。\n".encode() * 3_000
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


@pytest.fixture
def output(tmp_path):
    """An earlier result, which must be all that its folder holds afterwards."""
    path = tmp_path / "out"
    path.write_text("earlier")
    yield path
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "earlier"


def run(*arguments, **options):
    return subprocess.run([*SUBJX, *arguments], **{"stdout": PIPE, "stderr": PIPE, **options})


def assert_one_sentence(status, stderr, cause):
    assert status == 1
    assert len(stderr.splitlines()) == 1
    assert cause in stderr.decode()


def feed(process):
    with suppress(BrokenPipeError):
        process.stdin.write(LINES)


@pytest.fixture
def midway(output):
    """A run with two workers, whose input has not ended."""
    with subprocess.Popen(
        [*SUBJX, "tag", "-o", output, "--jobs", "2"],
        bufsize=0,
        stdin=PIPE,
        stderr=PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while len(workers := psutil.Process(process.pid).children(recursive=True)) < 2:
            assert process.poll() is None
            feed(process)
            time.sleep(0.02)
        yield process, workers
        process.kill()


def test_ctrl_c(midway):
    process, _ = midway
    os.killpg(process.pid, signal.SIGINT)
    assert (process.wait(30), process.stderr.read()) == (130, b"Interrupted.\n")


def test_sigterm(midway):
    process, _ = midway
    process.terminate()
    assert (process.wait(30), process.stderr.read()) == (143, b"")


def test_a_killed_worker(midway):
    process, workers = midway
    workers[-1].kill()
    _, stderr = process.communicate(LINES * 5, timeout=30)
    assert_one_sentence(process.returncode, stderr, "worker process")


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_file_that_cannot_grow(output, format):
    result = run(
        *("tag", "-o", output, "--format", format),
        input=LINES,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert_one_sentence(result.returncode, result.stderr, "free some space")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("command", ["tag", "explain"])
def test_a_full_disk_behind_stdout(command):
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        result = run(command, *["-t"] * (command == "tag"), "太难了", stdout=full)
    assert_one_sentence(result.returncode, result.stderr, "No space left")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_fails(tmp_path, unbuffered):
    with (tmp_path / "out").open("wb") as file:
        result = run(
            *("tag", "-t", "太难了！" * 100),
            stdout=file,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        )
    assert_one_sentence(result.returncode, result.stderr, "Cannot finish the output")


def test_a_closed_stdout_fails():
    result = run("tag", "-t", "太难了", preexec_fn=lambda: os.close(1))
    assert_one_sentence(result.returncode, result.stderr, "Cannot finish the output")


@pytest.mark.parametrize("protected", ["folder", "file"])
def test_read_only(output, protected):
    def obey_permissions():
        if os.geteuid() == 0:
            assert ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0) == 0

    (output.parent if protected == "folder" else output).chmod(0o555)
    result = run("tag", "-t", "太难了", "-o", output, preexec_fn=obey_permissions)
    assert_one_sentence(result.returncode, result.stderr, f"Cannot write {output}")


def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    result = run("tag", input=LINES, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_appending_to_the_input_is_refused(output):
    with output.open("ab") as file:
        result = run("tag", output, stdout=file)
    assert_one_sentence(result.returncode, result.stderr, "both an input and the output")


def test_an_ascii_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "latin-1"}
    result = run("tag", "-t", "太难了", "-o", "/dev/stdout", env=os.environ | ascii_only)
    assert json.loads(result.stdout)["text"] == "太难了"


def test_a_terminal_gets_a_highlighted_table_and_start_up_stays_light():
    screen, terminal = pty.openpty()
    settings = {"TERM": "xterm", "NO_COLOR": "", "PYTHONPROFILEIMPORTTIME": "1"}
    result = run("tag", "-t", "太难了\x1b[2J", stdout=terminal, env=os.environ | settings)
    shown = os.read(screen, 4096).decode()
    os.close(screen), os.close(terminal)
    assert "subjective" in shown and "\x1b[1;4;31m" in shown and "\x1b[2J" not in shown
    imported = {line.split()[-1] for line in result.stderr.decode().splitlines()}
    assert "numpy" in imported
    assert not imported & {"multiprocessing", "tqdm", "xlsxwriter", "distributed", "scipy"}
