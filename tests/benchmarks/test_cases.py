import pytest

from benchmarks import coverage
from benchmarks.cases import CASES
from benchmarks.commands import prepare
from benchmarks.parties import ADVANCE, SMALL
from benchmarks.rig import WrongResult, rigged


async def test_every_command_button_and_autocomplete_has_a_case_that_gets_its_result():
    async with rigged() as rig:
        home, timings = await prepare(rig, SMALL, CASES)
        for timing in timings:
            await timing.sample()
        repeated = [timing for timing in timings if not timing.case.led_up_to]
        rig.records.put_back({timing.table.channel: timing.start for timing in repeated})
        for timing in repeated:  # as the benchmark does, so none may use up what is kept in memory
            await timing.sample()
        with pytest.raises(WrongResult, match="Only a GM"):
            await home.time(ADVANCE.by("Ada"))
    assert await coverage.answered() - {each.reached for each in timings} == set()


def test_every_case_says_what_it_expects():
    assert [case.name for case in CASES if not case.step.expect] == []
