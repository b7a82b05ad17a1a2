"""The demo keeps answering however long it is open, and nobody moves but the visitor."""

import asyncio
import gc
import threading

import pytest

from bot.demo import stand_ins, story
from bot.demo.opening import play_opening
from bot.demo.simulator import STEP_SECONDS
from bot.demo.stage import GM, staged
from bot.odds import study, tally
from bot.workers import Worker
from tests.demo.browsing import eventually
from tests.demo.tab import opened
from tests.tabletop import QUIET_SEED


@pytest.fixture
async def stage(monkeypatch):
    monkeypatch.setattr("bot.workers.PICTURE_PLACES", 0)
    async with staged() as stage:
        await play_opening(stage)
        yield stage


@pytest.fixture
def odds_may_start(monkeypatch):
    """Hold the jobs of the odds in a thread, as a busy worker would, until this event is set."""
    event, run = threading.Event(), Worker.run

    async def run_late(self, asker, job, *arguments, **options):
        if job is tally.tally_some:
            await asyncio.to_thread(event.wait, 120)
        return await run(self, asker, job, *arguments, **options)

    monkeypatch.setattr(Worker, "run", run_late)
    monkeypatch.setattr(study, "RUNS", study.FEWEST_RUNS)
    return event


def arm_timers(stage, rung):
    """Have the bot start each kind of wait at the next interaction, and count those that end."""

    def every_seven_seconds():
        rung.append("timer")
        asyncio.get_running_loop().call_later(7, every_seven_seconds)

    async def start(_interaction):
        stage.bot.remove_listener(start, "on_interaction")
        every_seven_seconds()
        await asyncio.sleep(25)
        rung.append("sleep")
        await asyncio.Event().wait()

    stage.bot.add_listener(start, "on_interaction")


async def test_every_action_is_answered_for_three_minutes_while_slow_odds_are_worked_out(
    stage, odds_may_start, caplog
):
    rung = []
    arm_timers(stage, rung)
    async with opened(stage) as tab:
        try:
            await tab.do("press", **await tab.button("roll"))
            await tab.do("send", text="/travel odds")
            for _ in range(180 // 7):
                stage.env.skip(7)
                assert (await tab.do("send", text="/rules"))["reply"]
                await asyncio.sleep(2 * STEP_SECONDS)
            await tab.do("sit", seat=GM)
            await tab.do("send", text="/travel schedule at:18:00 timezone:UTC")
            assert "still working" in (await tab.attempt("jump"))["problem"]
        finally:
            odds_may_start.set()
        await tab.wait_for("· odds")
    assert "sleep" in rung and rung.count("timer") > 15
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def test_the_story_opens_on_a_forced_march_short_of_water_that_waits_for_the_visitor_alone(stage):
    card = str(stage.cards()[-1].embeds[0].to_dict()).lower()
    assert "desert" in card and "forced march" in card and "water runs out" in card
    assert await stand_ins.waiting_for(stage) == [story.VISITOR]


async def test_the_storys_new_course_ends_the_warning_on_its_first_card(stage):
    await stage.press(story.VISITOR, "roll")
    assert "⚠️ Water runs out" in stage.cards()[-1].embeds[0].description
    await stage.run(GM, next(step.move.what for step in story.STEPS if step.title == "Change course"))
    assert "⚠️" not in stage.cards()[-1].embeds[0].description


async def test_the_guide_can_make_every_move_and_a_refused_one_does_not_count(stage, monkeypatch):
    monkeypatch.setattr(study, "RUNS", study.FEWEST_RUNS)

    async def idle():
        return not any(card.flags.loading for card in stage.cards())

    async with opened(stage) as tab:
        await tab.do("sit", seat="Tam")
        await tab.do("press", **await tab.button("roll"))
        assert (await tab.look())["step"]["move"] == {"kind": "sit", "what": story.VISITOR}
        await tab.do("follow_guide", zone="UTC")
        for at in range(len(story.STEPS)):
            assert (await tab.look())["story"]["at"] == at
            await eventually(idle)
            await tab.do("follow_guide", zone="Asia/Calcutta")


async def test_the_story_goes_on_when_its_button_has_gone_by_other_play(stage):
    await stage.press(GM, "rest")
    async with opened(stage) as tab:
        await tab.do("follow_guide", zone="UTC")
        assert (await tab.look())["story"]["at"] == 1


async def test_the_story_ends_even_if_the_visitors_own_play_brings_no_encounter(stage, monkeypatch):
    monkeypatch.setattr(story, "STEPS", story.STEPS[-2:])
    async with opened(stage) as tab:
        await tab.do("follow_guide", zone="UTC")
        assert (await tab.look())["step"]["move"] is None


async def test_the_others_roll_only_when_asked_and_never_give_an_order(stage):
    async with opened(stage) as tab:
        await tab.do("begin_empty")
        for move in ("type", "others-join"):
            assert (await tab.look())["step"]["move"]["kind"] == move
            await tab.do("follow_guide", zone="UTC")
        await stage.fix_dice(QUIET_SEED)
        await tab.do("send", text="/travel advance until:camp\n/travel push hours:1")
        before = await stage.record()
        stage.env.skip(3600)
        await asyncio.sleep(10 * STEP_SECONDS)
        assert await stage.record() == before and len(before.rollers) == len(story.CHARACTERS)
        await tab.do("follow_guide", zone="UTC")
        journey = (await stage.record()).party.journey
        assert not journey.checks and journey.now - before.party.journey.now <= 3600


async def test_a_scheduled_tick_comes_by_itself_when_its_time_does(stage):
    await stage.run(GM, "/travel schedule at:18:00 timezone:UTC")
    cards, due = len(stage.cards()), (await stage.record()).next_tick

    async def ticked():
        return (
            any(card.interaction_metadata is None for card in stage.cards()[cards:])
            and (await stage.record()).next_tick > due
        )

    async with opened(stage):
        stage.env.skip(due - stage.env.now().timestamp() - 0.2)
        await eventually(ticked)


async def test_an_idle_demo_keeps_nothing_more_as_the_hours_pass(stage):
    async def objects_after(hours):
        for _ in range(hours):
            stage.env.skip(3600)
            await asyncio.sleep(0.05)
            await tab.look()
        await asyncio.sleep(0.2)
        gc.collect()
        return len(gc.get_objects())

    def put_off_a_timer():
        loop = asyncio.get_running_loop()
        for _ in range(50):
            loop.call_later(10**6, print).cancel()
        rung.append(loop.call_later(60, put_off_a_timer).when())

    async def start(_interaction):
        put_off_a_timer()

    rung = []
    stage.bot.add_listener(start, "on_interaction")
    async with opened(stage) as tab:
        await tab.do("send", text="/rules")
        before = await objects_after(5)
        # Libraries sweep their own leavings in batches, so the count swings by a few hundred.
        assert await objects_after(30) - before < 1000
        assert len(rung) > 15
        assert not stage.env.backend.transcript
