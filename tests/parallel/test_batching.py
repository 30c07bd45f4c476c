import itertools
import multiprocessing
import operator
import os
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.errors import InputError, SubjxError
from subjx.parallel import workers
from subjx.parallel.batching import batched_by_size, ordered_map


@pytest.fixture(
    params=sorted({*workers.START_METHODS} & {*multiprocessing.get_all_start_methods()})
)
def start_method(request, monkeypatch):
    monkeypatch.setattr(workers, "start_method", lambda: request.param)
    return request.param


def process_ids(count, jobs):
    return list(ordered_map(operator.call, [os.getpid] * count, jobs))


@given(st.lists(st.integers(0, 300)))
def test_batches_keep_every_item_and_stop_growing_at_the_limit(sizes):
    batches = list(batched_by_size(sizes, int, limit=200))
    assert [size for batch in batches for size in batch] == sizes
    assert all(batch and sum(batch[:-1]) < 200 and len(batch) < 200 for batch in batches)


def test_results_larger_than_a_pipe_come_in_order(start_method):
    batches = [bytes([number]) * 300_000 for number in range(30)]
    results = ordered_map(partial(operator.add, b"+"), batches, 3)
    assert list(results) == [b"+" + batch for batch in batches]
    assert not multiprocessing.active_children()


def test_only_a_long_input_starts_workers():
    assert set(process_ids(4, 2)) == set(process_ids(50, 1)) == {os.getpid()}
    assert len(set(process_ids(50, 2)) - {os.getpid()}) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs CPU affinity")
@pytest.mark.parametrize(("cores", "processes"), [(1, 1), (3, 1 + 3), (64, 1 + 8)])
def test_automatic_jobs_follow_the_affinity(monkeypatch, cores, processes):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores))
    assert len(set(process_ids(60, None))) == processes


def test_reading_stays_just_ahead_and_closing_ends_the_workers():
    source = itertools.count()
    results = ordered_map(abs, source, 2)
    assert list(itertools.islice(results, 100)) == list(range(100))
    assert next(source) < 110
    results.close()
    assert not multiprocessing.active_children()


def test_an_error_in_a_worker_is_raised_as_it_is():
    with pytest.raises(ValueError, match="'x'"):
        list(ordered_map(int, [*["1"] * 20, "x"], 2))


def test_a_killed_worker_is_an_error(start_method):
    batches = [*[os.getpid] * 9, partial(signal.raise_signal, signal.SIGKILL), *[os.getpid] * 9]
    with pytest.raises(SubjxError, match="killed by signal 9"):
        list(ordered_map(operator.call, batches, 2))
    assert not multiprocessing.active_children()


def test_a_worker_killed_while_it_writes_is_an_error():
    results = ordered_map(bytes, [5_000_000] * 20, 2)
    next(results), next(results)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(SubjxError, match="killed"):
        list(results)


def test_busy_workers_do_not_outlive_a_killed_parent(start_method):
    program = (
        "import multiprocessing, time; from subjx.parallel.batching import ordered_map\n"
        f"multiprocessing.set_start_method({start_method!r})\n"
        "for _ in ordered_map(time.sleep, [0] * 3 + [600] * 9, 2): print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        assert [parent.stdout.readline() for _ in range(3)] == [b"\n"] * 3
        assert len(psutil.Process(parent.pid).children(recursive=True)) >= 2
        parent.kill()
        # The workers share this pipe, so it ends only when they all have.
        assert parent.communicate(timeout=30)[0] == b""


def test_jobs_must_be_positive():
    with pytest.raises(InputError, match="at least 1"):
        ordered_map(abs, [], 0)
