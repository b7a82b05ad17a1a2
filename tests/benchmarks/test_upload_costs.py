import sys

import pytest

from benchmarks.parties import SMALL
from benchmarks.rig import rigged
from benchmarks.steps import Table
from benchmarks.upload_costs import Cost, cost_of
from benchmarks.usage import Usage
from bot.workers import OverLimit


@pytest.mark.parametrize(
    ("usage", "answer", "within"),
    [
        (Usage(0.5, 1.5, 100 * 10**6, 200 * 10**6), "Read", True),
        (Usage(0.6, 1.5, 0, 0), "Read", False),
        (Usage(0, 0, 101 * 10**6, 200 * 10**6), "Read", False),
        (Usage(0, 0, 0, 0), str(OverLimit("300 MB of memory")), False),
    ],
)
def test_an_upload_is_charged_for_both_processes_and_may_not_be_stopped_at_a_limit(usage, answer, within):
    assert Cost(usage, answer).within_limits == within


@pytest.mark.skipif(sys.platform != "linux", reason="Usage is read from /proc")
async def test_each_upload_is_measured_by_itself_in_the_worker_that_reads_it():
    async with rigged() as rig:
        await SMALL.gather(table := Table(rig, rig.channels[0]))
        large = await cost_of(table, "party import", "large.json", b"[" + b'"abcdefghij",' * 390_000 + b"1]")
        small = await cost_of(table, "party import", "small.json", b"[1]")
    assert large.answer == small.answer
    assert large.usage.worker_seconds > 0
    assert large.usage.worker_peak > small.usage.worker_peak + 10**7
