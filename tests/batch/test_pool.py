import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, islice

import psutil
import pytest
from batch import calls

from rubricate.batch import pool as pools
from rubricate.batch.extraction import run
from rubricate.batch.pool import Pool
from rubricate.batch.worker import WorkerError
from rubricate.document import Document
from rubricate.errors import ReadError


@pytest.fixture(scope="module")
def pool():
    with Pool(2) as pool:
        yield pool


def is_gone(pid):
    for _ in range(400):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def test_map_keeps_the_order_when_a_later_call_ends_first(pool):
    assert [item for item, _ in pool.map(calls.slow_pid, [0.2, 0, 0.01])] == [0.2, 0, 0.01]


def test_map_takes_no_items_while_its_reader_waits(pool):
    numbers = count()
    results = pool.map(str, numbers)
    assert [future.result() for _, future in islice(results, 3)] == ["0", "1", "2"]
    taken = next(numbers)
    time.sleep(0.05)
    assert next(numbers) == taken + 1


def test_behind_a_slow_call_the_others_go_on_until_their_results_grow_too_large(pool, tmp_path):
    def items():
        yield tmp_path / "go"
        for number in count(1):
            taken.append(number)
            if number == 25:
                threading.Timer(0.5, (tmp_path / "go").touch).start()
            yield 1 << 20

    taken = []
    next(pool.map(calls.await_or_fill, items()))
    assert 25 <= len(taken) <= 32 + 8


def test_threads_share_a_pool(pool):
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda n: pool.submit(pow, n, 2).result(), range(200))) == [n * n for n in range(200)]


def test_a_users_error_arrives_as_it_is(pool):
    with pytest.raises(ReadError, match=r"^cv\.pdf: the file is damaged\.$"):
        pool.submit(calls.refuse).result()


def test_an_unforeseen_error_names_its_place_and_quotes_nothing(pool):
    message = str(pool.submit(calls.slip).exception())
    assert "KeyError in calls.py" in message
    assert "Asha" not in message


def test_what_a_library_prints_goes_nowhere(capfd):
    with Pool(1) as pool:
        assert pool.submit(calls.chatter).result() == "answer"
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("call", "limits", "cause"),
    [
        (calls.crash, {}, "crashed|internal error"),  # on Windows ctypes turns the fault into an OSError
        (calls.hang, {"seconds": 0.3}, "not done after 0.3 seconds"),
        (calls.hoard, {"memory": 150 << 20}, "more than 150 MB"),
    ],
)
def test_a_call_fails_alone(call, limits, cause):
    with Pool(1, load=calls.chatter, **limits) as pool:
        bad, good = pool.submit(call), pool.submit(calls.chatter)
        with pytest.raises((WorkerError, OSError), match=cause):
            bad.result()
        assert good.result() == "answer"


@pytest.mark.skipif(sys.platform == "win32", reason="ctypes catches the fault there")
def test_a_crash_in_a_batch_costs_one_document():
    batch = [Document(text, source=f"{n}.pdf") for n, text in enumerate(["chatter", "crash", "chatter"])]
    with Pool(1) as pool:
        ((_, outcomes),) = run(pool, calls.obey, [batch])
    assert [outcome[:2] for outcome in outcomes] == [
        ("0.pdf", "answer"),
        ("1.pdf", "1.pdf: the worker process crashed (segmentation fault)."),
        ("2.pdf", "answer"),
    ]


def test_the_time_starts_again_with_each_child_process():
    with Pool(1, load=calls.chatter, seconds=2.5) as pool:
        assert pool.submit(calls.scan, 4).result() == 4


def test_one_worker_warms_before_the_others_begin(tmp_path):
    with Pool(3, warm=partial(calls.log_warming, tmp_path / "log")) as pool:
        for future in [pool.submit(os.getpid) for _ in range(3)]:
            future.result()
    assert (tmp_path / "log").read_text().split()[:3] == ["begin", "end", "begin"]


def test_a_failed_start_is_the_error_of_each_call():
    with Pool(1, load=calls.refuse) as pool:
        assert [type(pool.submit(os.getpid).exception()) for _ in range(2)] == [ReadError, ReadError]


def test_by_default_workers_are_added_only_while_calls_wait(monkeypatch):
    monkeypatch.setattr(pools, "cores", lambda: 2)
    with Pool() as pool:
        assert len({pool.submit(os.getpid).result() for _ in range(20)}) == 1
        pids = set()
        for _, future in pool.map(calls.slow_pid, [0.05] * 600):
            pids.add(future.result())
            if len(pids) == 2:
                break
        assert len(pids) == 2


def test_closing_ends_running_and_waiting_calls():
    with Pool(1) as pool:
        pid = pool.submit(os.getpid).result()
        futures = [pool.submit(time.sleep, 600) for _ in range(2)]
    assert all(future.done() for future in futures)
    assert is_gone(pid)


def test_no_worker_outlives_a_killed_parent():
    script = (
        "import os, time; from rubricate.batch.pool import Pool; pool = Pool(1);"
        "print(pool.submit(os.getpid).result(), flush=True); pool.submit(time.sleep, 600).result()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        pid = int(parent.stdout.readline())
        parent.kill()
    assert is_gone(pid)
