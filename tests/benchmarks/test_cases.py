import pytest

from benchmarks import coverage
from benchmarks.cases import CASES
from benchmarks.commands import prepare
from benchmarks.parties import ADVANCE, SMALL
from benchmarks.rig import WrongResult, rigged


async def test_every_command_button_and_autocomplete_has_a_case_that_gets_its_result():
    # The odds take seconds each, so they are left to the benchmark, which makes the same check.
    quick = [case for case in CASES if "odds" not in case.name.lower()]
    async with rigged() as rig:
        home, timings = await prepare(rig, SMALL, quick)
        for timing in timings:
            await timing.sample()
        with pytest.raises(WrongResult, match="Only a GM"):
            await home.time(ADVANCE.by("Ada"))
    assert await coverage.answered() - {each.reached for each in timings} == {"/travel odds", "odds", "risks"}


def test_every_case_says_what_it_expects():
    assert [case.name for case in CASES if not case.step.expect] == []
