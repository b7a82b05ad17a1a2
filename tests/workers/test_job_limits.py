"""Real worker processes: their limits, their deaths, and who waits for whom."""

import asyncio
import os
import signal
import sys
import time
import unicodedata
from contextlib import suppress

import pytest

from bot.rules.refusal import Refusal
from bot.rules.words import tidy_name
from bot.warm_up import warm_up
from bot.workers import SERVER_PLACES, Asker, Busy, JobLimits, OverLimit, Worker, WorkerDied, Workers, process
from bot.workers.child import MOST_IDLE_MEGABYTES

ASKER = Asker(1, 1)
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on memory")


@pytest.fixture
def worker():
    worker = Worker(limits=JobLimits(seconds=0.2, megabytes=200))
    yield worker
    worker.stop()


@pytest.fixture
def workers():
    workers = Workers()
    yield workers
    workers.stop()


async def cancel(tasks):
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def test_a_job_that_is_stuck_in_one_call_into_c_is_ended_and_the_next_one_runs(worker):
    with pytest.raises(OverLimit, match=r"0\.2 seconds of processor time"):
        await worker.run(ASKER, unicodedata.normalize, "NFC", "\u0301\u0316" * 500_000)
    assert await worker.run(ASKER, abs, -1) == 1


async def test_waiting_for_the_processor_does_not_count_as_using_it(worker):
    assert await worker.run(ASKER, time.sleep, 0.4) is None


async def test_a_job_that_hangs_is_ended_by_the_wall_clock(worker, monkeypatch):
    monkeypatch.setattr(process, "WALL_SECONDS", -0.9)
    with pytest.raises(OverLimit):
        await worker.run(ASKER, time.sleep, 600)


@linux
async def test_a_job_that_takes_too_much_memory_is_refused_and_the_next_one_runs(worker):
    with pytest.raises(OverLimit, match="200 MB of memory"):
        await worker.run(ASKER, eval, "len(bytes(200 * 10**6))")
    assert await worker.run(ASKER, eval, "len(bytes(50 * 10**6))") == 50 * 10**6


@linux
async def test_memory_that_one_job_leaves_behind_is_not_taken_from_the_next(worker):
    await worker.run(Asker(2, 2), exec, "import sys; sys.kept = bytes(80 * 10**6)")
    assert await worker.run(ASKER, eval, "len(bytes(80 * 10**6))") == 80 * 10**6
    with pytest.raises(OverLimit, match="200 MB of memory"):
        await worker.run(ASKER, eval, "len(bytes(200 * 10**6))")


@linux
async def test_a_process_that_a_job_has_left_large_ends_when_it_is_idle():
    worker = Worker()
    try:
        await worker.run(ASKER, exec, "import bot.workers.child as child; child.LINGER_SECONDS = 0")
        first = await worker.run(ASKER, os.getpid)
        assert await worker.run(ASKER, os.getpid) == first
        await worker.run(ASKER, exec, f"import sys; sys.kept = b'x' * {MOST_IDLE_MEGABYTES} * 10**6")
        with suppress(ChildProcessError):
            await asyncio.to_thread(os.waitid, os.P_PID, first, os.WEXITED | os.WNOWAIT)
        assert await worker.run(ASKER, os.getpid) != first
    finally:
        worker.stop()


async def test_an_error_crosses_with_the_place_where_it_was_raised(worker):
    with pytest.raises(Refusal, match="blank") as raised:
        await worker.run(ASKER, tidy_name, "")
    assert "in tidy_name" in str(raised.value.__cause__)


async def test_a_process_that_dies_is_replaced(worker):
    killed = await worker.run(ASKER, os.getpid)
    os.kill(killed, signal.SIGKILL)
    assert await worker.run(ASKER, os.getpid) != killed
    with pytest.raises(WorkerDied, match="status 7"):
        await worker.run(ASKER, os._exit, 7)


async def test_a_cancelled_job_does_not_hand_its_result_to_the_next(worker):
    await worker.run(ASKER, abs, 0)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(worker.run(ASKER, time.sleep, 0.3), 0.01)
    assert await worker.run(ASKER, abs, -1) == 1


async def test_a_job_that_is_stopped_is_not_started_again(worker):
    job = asyncio.create_task(worker.run(ASKER, time.sleep, 600))
    await asyncio.sleep(0)
    worker.stop()
    with pytest.raises(WorkerDied):
        await job


async def test_an_order_waits_neither_for_uploads_and_odds_nor_for_another_servers_order(workers):
    kinds = [workers.files, workers.odds] * 4 + [workers.orders]
    stuck = [asyncio.create_task(kind.run(Asker(n, n), time.sleep, 600)) for n, kind in enumerate(kinds, 2)]
    await asyncio.sleep(0)
    assert await workers.orders.run(Asker(1, None), abs, -1) == 1
    assert not any(task.done() for task in stuck)
    await cancel(stuck)


async def test_a_server_that_fills_its_places_is_refused_and_no_other_is(workers):
    users = [2, 2, *range(3, SERVER_PLACES + 1)]
    stuck = [asyncio.create_task(workers.odds.run(Asker(2, user), time.sleep, 600)) for user in users]
    await asyncio.sleep(0)
    with pytest.raises(Busy, match="your earlier odds"):
        await workers.odds.run(Asker(3, 2), abs, -1)
    with pytest.raises(Busy, match="in this server"):
        await workers.odds.run(Asker(2, 99), abs, -1)
    assert await workers.odds.run(ASKER, abs, -1) == 1
    await cancel(stuck)
    assert await workers.odds.run(Asker(2, 2), abs, -1) == 1


async def test_the_bots_own_work_is_never_refused():
    with Worker(places=0).place(Asker(1, None)), pytest.raises(Busy), Worker(places=0).place(ASKER):
        pass


async def test_the_jobs_of_a_request_that_has_a_place_need_no_other():
    worker = Worker(places=1)
    try:
        with worker.place(ASKER):
            assert await worker.run(ASKER, abs, -1) == 1
            assert await asyncio.gather(*(worker.run(ASKER, abs, -n) for n in (1, 2, 3))) == [1, 2, 3]
    finally:
        worker.stop()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
async def test_a_worker_is_below_the_bot_from_its_start():
    worker = process.WorkerProcess(spare=False)
    try:
        below = min(19, os.getpriority(os.PRIO_PROCESS, 0) + process.NICENESS)
        assert os.getpriority(os.PRIO_PROCESS, worker._process.pid) == below
    finally:
        worker.stop()


async def test_both_workers_that_are_kept_ready_can_be_warmed_up_before_anyone_asks(workers):
    await workers.start(warm_up)
    loaded = "__import__('os').getpid(), 'bot.pictures.chart' in __import__('sys').modules"
    found = dict(await asyncio.gather(*(workers.odds.run(ASKER, eval, loaded, brief=True) for _ in range(2))))
    assert list(found.values()) == [True, True]
