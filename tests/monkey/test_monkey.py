"""Random users cannot break the bot. HARDTACK_MONKEY=2:20:500 plays seeds 2 to 19 for 500 steps each."""

import os

import pytest

from bot.odds import study
from bot.play import service
from cogs import courses
from tests.monkey import promises
from tests.monkey.monkey import Monkey
from tests.tabletop import no_picture

FIRST, END, STEPS = map(int, os.environ.get("HARDTACK_MONKEY", "0:2:60").split(":"))
RULE_SETS = ("gritty", "5e-2024", "simple", "5e-2014")


@pytest.mark.parametrize("seed", range(FIRST, END))
async def test_random_users_break_no_promise(table, worker_in_process, monkeypatch, seed):
    monkeypatch.setattr(service, "new_seed", (f"{seed}/{n}" for n in range(1000)).__next__)
    monkeypatch.setattr(courses, "map_of_party", no_picture)
    monkeypatch.setattr(study, "RUNS", 40)
    monkey = Monkey(table, seed, RULE_SETS[seed % len(RULE_SETS)])
    await monkey.set_up()
    try:
        for _ in range(STEPS):
            await monkey.step()
        for channel in monkey.channels:
            await promises.can_move_and_go_on(table, channel)
        await promises.forgets(table, monkey.players[0], monkey.channels)
    finally:
        print(*monkey.log, monkey.done, sep="\n")  # shown if it fails
