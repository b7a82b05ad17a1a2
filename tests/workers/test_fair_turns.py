"""Whose job runs next, on a clock that only the jobs move."""

import asyncio

from bot.workers.turns import HALF_LIFE_SECONDS, Asker, FairTurns, RecentUse

ORDINARY = Asker(1, 1)


class Schedule:
    def __init__(self, slots):
        self.now, self.ran = 0.0, []
        self.use = RecentUse(lambda: self.now)
        self.turns = FairTurns(slots, self.use)

    async def work(self, asker, jobs=1, seconds=1.0):
        for _ in range(jobs):
            async with self.turns.turn(asker):
                self.ran.append(asker)
                await asyncio.sleep(0)
                self.now += seconds

    async def hold(self, *askers, brief=False):
        """Start a job for each that never ends, and return the tasks."""

        async def forever(asker):
            async with self.turns.turn(asker, brief=brief):
                self.ran.append(asker)
                await asyncio.Event().wait()

        tasks = [asyncio.create_task(forever(asker)) for asker in askers]
        await asyncio.sleep(0)
        return tasks


async def cancel(*tasks):
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    await asyncio.sleep(0.001)


async def share_beside(others):
    schedule = Schedule(1)
    await asyncio.gather(*(schedule.work(asker, jobs=20) for asker in (*others, ORDINARY)))
    return schedule.ran[:20].count(ORDINARY) / 20


async def test_many_users_in_one_server_get_little_more_than_one_share():
    assert await share_beside([Asker(2, user) for user in range(2, 10)]) >= 0.35


async def test_one_user_in_many_servers_gets_little_more_than_one_share():
    assert await share_beside([Asker(server, 2) for server in range(2, 10)]) >= 0.35


async def test_users_of_one_server_share_alike():
    assert await share_beside([Asker(1, 2)]) == 0.5


async def test_a_run_of_short_jobs_does_not_wait_for_a_long_job_between_each():
    schedule, heavy = Schedule(1), Asker(2, 2)
    await asyncio.gather(schedule.work(heavy, jobs=5, seconds=5), schedule.work(ORDINARY, 10, seconds=0.25))
    assert schedule.ran[:11] == [heavy] + [ORDINARY] * 10


async def test_use_of_one_pool_counts_in_another():
    schedule, heavy = Schedule(1), Asker(2, 2)
    async with FairTurns(1, schedule.use).turn(Asker(heavy.server, None)):
        schedule.now += 20
    await asyncio.gather(schedule.work(heavy, jobs=5), schedule.work(ORDINARY, jobs=5))
    assert schedule.ran[:6] == [heavy] + [ORDINARY] * 5


async def test_old_use_is_forgotten():
    schedule, other = Schedule(1), Asker(2, 2)
    await schedule.work(ORDINARY, seconds=60)
    schedule.now += 10 * HALF_LIFE_SECONDS
    await asyncio.gather(schedule.work(other, jobs=2), schedule.work(ORDINARY))
    assert schedule.ran[1:] == [other, ORDINARY, other]


async def test_a_user_holds_one_slot_and_a_server_never_holds_them_all():
    schedule = Schedule(3)
    tasks = await schedule.hold(Asker(2, 2), Asker(3, 2), Asker(2, 3), Asker(2, 4), Asker(2, None), ORDINARY)
    assert schedule.ran == [Asker(2, 2), Asker(2, 3), ORDINARY]
    await cancel(*tasks)


async def test_a_cancelled_job_gives_up_its_slot_or_its_place_in_the_queue():
    schedule = Schedule(1)
    running, waiting, last = await schedule.hold(Asker(2, 2), Asker(3, 3), ORDINARY)
    await cancel(waiting, running)
    assert schedule.ran == [Asker(2, 2), ORDINARY]
    await cancel(last)


async def test_brief_jobs_borrow_every_idle_slot_and_give_way_even_to_a_heavier_neighbour():
    schedule, borrower = Schedule(2), Asker(2, 2)
    await schedule.work(ORDINARY, seconds=10)
    first, *others = await schedule.hold(*[borrower] * 4, brief=True)
    others += await schedule.hold(ORDINARY)
    await cancel(first)
    assert schedule.ran[1:] == [borrower, borrower, ORDINARY]
    await cancel(*others)


async def test_borrowing_never_lets_a_server_fill_the_slots_with_longer_jobs():
    schedule = Schedule(2)
    borrowed = await schedule.hold(Asker(2, 2), Asker(2, 2), brief=True)
    longer = await schedule.hold(Asker(2, 3), Asker(2, 4))
    await cancel(*borrowed)
    assert schedule.ran[2:] == [Asker(2, 3)]
    await cancel(*longer)
